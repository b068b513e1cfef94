#include "scatter/instance_log.hpp"

namespace farshore {

std::span<InstanceLog::Entry> InstanceLog::entries_of(const Scatter& scatter) {
    // No two scatters share a revision, so a new one at an old address cannot pass for the old.
    Known& known = known_[&scatter];
    known.entries.resize(scatter.tiles().size());
    known.wanted = true;
    return known.entries;
}

std::uint32_t InstanceLog::place(const ScatterTile& tile, Entry& entry) {
    if (entry.revision != tile.revision || entry.round != round_) {
        entry = {tile.revision, round_, static_cast<std::uint32_t>(sent_ + pending_.size())};
        pending_.insert(pending_.end(), tile.instances.begin(), tile.instances.end());
    }
    return entry.first;
}

bool InstanceLog::upload(gpu::Device& device) {
    const auto bytes = std::as_bytes(std::span(pending_));
    const std::size_t offset = sent_ * sizeof(ScatterInstance);
    if (sent_ > 0 && offset + bytes.size() > buffer_.size()) {
        ++round_;
        sent_ = 0;
        pending_.clear();
        return false;
    }
    if (sent_ == 0) {
        buffer_.reserve(device, 2 * bytes.size());
    }
    buffer_.write_at(device, offset, bytes);
    sent_ += pending_.size();
    pending_.clear();
    std::erase_if(known_, [](const auto& each) { return !each.second.wanted; });
    for (auto& [scatter, known] : known_) {
        known.wanted = false;
    }
    return true;
}

}  // namespace farshore
