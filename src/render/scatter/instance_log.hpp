#pragma once

#include <map>
#include <vector>

#include "farshore/gpu/resources.hpp"
#include "farshore/terrain/scatter.hpp"

namespace farshore {

/// The instances of scatter tiles on the GPU. New and changed tiles go on the end, in one write a frame, and when the
/// buffer is full it starts again with those still wanted.
class InstanceLog {
public:
    /// Where a tile was put.
    struct Entry {
        std::uint64_t revision = 0;
        std::uint32_t round = 0;
        std::uint32_t first = 0;
    };

    explicit InstanceLog(gpu::Device& device) : buffer_(device, WGPUBufferUsage_Storage, first_bytes) {}

    /// An entry for each of the scatter's tiles, kept while it is asked for in every frame.
    std::span<Entry> entries_of(const Scatter& scatter);
    /// The index of the tile's first instance.
    std::uint32_t place(const ScatterTile& tile, Entry& entry);
    /// If what was placed does not fit, it forgets all tiles and returns false. Placed again, they will.
    bool upload(gpu::Device& device);

    const gpu::Buffer& buffer() const { return buffer_; }

private:
    static constexpr std::size_t first_bytes = std::size_t{4} << 20U;

    struct Known {
        std::vector<Entry> entries;
        bool wanted = false;
    };

    gpu::Buffer buffer_;
    std::map<const Scatter*, Known> known_;
    std::vector<ScatterInstance> pending_;
    std::size_t sent_ = 0;
    std::uint32_t round_ = 1;
};

}  // namespace farshore
