#include "farshore/terrain/chunks.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"

namespace farshore {
namespace {

constexpr int page_texels = TerrainChunks::page_side * TerrainChunks::page_side;
constexpr int shading_levels = 2;
// Each level's pages are found through a table that wraps around, and that is wider than any level's range.
constexpr int table_side = 32;
constexpr int pages_a_batch = 64;
// Keeps sample coordinates exact as floats.
constexpr double max_reach_samples = 1 << 22;

SampleRect square(IVec2 first, int samples) {
    return {first.x, first.y, samples, samples};
}

IVec2 first_of(SampleRect rect) {
    return {rect.x, rect.z};
}

IVec2 last_of(SampleRect rect) {
    return {rect.x + rect.width - 1, rect.z + rect.depth - 1};
}

SampleRect page_samples(IVec2 first, int level) {
    return square(first, (TerrainChunks::page_cells << level) + 1).grown(TerrainChunks::page_apron << level);
}

constexpr SampleRect whole_page{0, 0, TerrainChunks::page_side, TerrainChunks::page_side};

/// The sample at a page's first texel in `texels`.
IVec2 first_sample(IVec2 page_first, int level, SampleRect texels) {
    return page_first + (first_of(texels) - TerrainChunks::page_apron) * (1 << level);
}

/// Beyond the terrain there is nothing.
template <class T>
std::span<const T> gather(const SparseGrid<T>& grid, IVec2 first, int level, SampleRect texels,
                          std::vector<T>& values) {
    values.resize(page_texels);
    for (int index = 0; index < texels.width * texels.depth; ++index) {
        const IVec2 at = first + (IVec2(index % texels.width, index / texels.width) << level);
        values[index] = at.x >= 0 && at.y >= 0 ? grid.at(at.x, at.y) : T{};
    }
    return std::span(values).first(texels.area());
}

}  // namespace

TerrainChunks::TerrainChunks(const Terrain& terrain, const ChunkSettings& settings)
    : terrain_(&terrain), settings_(settings), drawn_(terrain.samples()), staging_(pages_a_batch * page_texels) {
    if ((settings.cells != 8 && settings.cells != 16) || settings.range < 5 || settings.range > 10) {
        throw Error("chunks have {} cells and a range of {}; cells must be 8 or 16, and the range from 5 to 10",
                    settings.cells, settings.range);
    }
    if (settings.surroundings) {
        surroundings_.emplace(terrain, *settings.surroundings);
        const IVec2 reach(glm::min(settings.surroundings->reach / terrain.cell_size(), max_reach_samples));
        drawn_ = {-reach.x, -reach.y, drawn_.width + 2 * reach.x, drawn_.depth + 2 * reach.y};
    }
    while ((settings.cells * settings.range << top_level_) < std::max(drawn_.width, drawn_.depth)) {
        ++top_level_;
    }
    pages_.reserve(page_slots);
    page_table_.resize((top_level_ + 1) * table_side * table_side);
    to_fill_.reserve(page_slots);
    on_change_ = terrain.on_changed.connect([this](const TerrainChange& change) { mark_stale(change.rect); });
    on_destroyed_ = terrain.on_destroyed.connect([this] { terrain_ = nullptr; });
}

float TerrainChunks::morph_start() const {
    // A chunk can reach its parent's diagonal past its range, and there the coarser level must not have begun to move.
    return 0.5F + std::numbers::sqrt2_v<float> / static_cast<float>(settings_.range);
}

void TerrainChunks::begin_frame(const DVec3& viewer) {
    ++frame_;
    viewer_ = terrain_->world_to_sample(horizontal(viewer));
    // Ground nearby may be higher than the ground straight below, so count only part of the height.
    constexpr double counted = 0.6;
    const double above_ground = std::max(viewer.y - terrain_->height_at(horizontal(viewer)), 0.0);
    altitude_ = counted * above_ground / std::max(terrain_->cell_size().x, terrain_->cell_size().y);
}

void TerrainChunks::select(std::span<ChunkView> views) {
    require_within("the number of views", static_cast<double>(views.size()), 1, 32);
    for (ChunkView& view : views) {
        view.chunks.clear();
    }
    // Two roots a side cover any rectangle that is no wider than one.
    const int root_level = top_level_ + 4;
    const int root_side = settings_.cells << root_level;
    const IVec2 first = first_of(drawn_) & -root_side;
    const std::uint32_t all = ~0U >> (32 - views.size());
    for (int root = 0; root < 4; ++root) {
        visit(views, {all, all}, first + IVec2(root & 1, root >> 1) * root_side, root_level);
    }
}

Bounds TerrainChunks::bounds_of(SampleRect cells) const {
    const bool on_terrain = cells.intersection(terrain_->samples()) == cells;
    const Range heights = on_terrain ? terrain_->height_range(cells) : surroundings_->height_range(cells);
    const DVec2 low = terrain_->sample_to_world(first_of(cells));
    const DVec2 high = terrain_->sample_to_world(last_of(cells));
    return {{low.x, heights.low, low.y}, {high.x, heights.high, high.y}};
}

void TerrainChunks::visit(std::span<ChunkView> views, Sight sight, IVec2 first, int level) {
    const int side = settings_.cells << level;
    const SampleRect cells = square(first, side + 1).intersection(drawn_);
    if (cells.width < 2 || cells.depth < 2) {
        return;
    }
    const Bounds bounds = sight.cutting != 0 ? bounds_of(cells) : Bounds{};
    for (std::uint32_t left = sight.cutting; left != 0; left &= left - 1) {
        const int view = std::countr_zero(left);
        const Overlap overlap = views[view].frustum.overlap(bounds);
        sight.seeing ^= overlap == Overlap::none ? 1U << view : 0;
        sight.cutting ^= overlap == Overlap::part ? 0 : 1U << view;
    }
    if (sight.seeing == 0) {
        return;
    }

    const DVec2 gap = viewer_ - glm::clamp(viewer_, DVec2(first), DVec2(first + side));
    const double finer_range = 0.5 * settings_.range * side;
    if (level > top_level_ || (level > 0 && glm::dot(gap, gap) + altitude_ * altitude_ < finer_range * finer_range)) {
        const IVec2 middle = first + side / 2;
        const int nearest = (viewer_.x > middle.x ? 1 : 0) | (viewer_.y > middle.y ? 2 : 0);
        for (int order = 0; order < 4; ++order) {
            const int child = nearest ^ order;
            visit(views, sight, first + IVec2(child & 1, child >> 1) * (side / 2), level - 1);
        }
        return;
    }

    const int page_level = std::max(level - shading_levels, 0);
    const IVec2 page_first = first & -(page_cells << page_level);
    if (const auto page = acquire_page(page_first, page_level)) {
        for (std::uint32_t left = sight.seeing; left != 0; left &= left - 1) {
            views[std::countr_zero(left)].chunks.push_back(
                {first, level, *page, page_first, page_level, pages_[*page].marks});
        }
    }
}

std::optional<int> TerrainChunks::acquire_page(IVec2 first, int level) {
    const IVec2 place = (first / (page_cells << level)) & (table_side - 1);
    std::uint16_t& slot = page_table_[(level * table_side + place.y) * table_side + place.x];
    if (slot >= pages_.size() || pages_[slot].first != first || pages_[slot].level != level) {
        if (pages_.size() < page_slots) {
            slot = static_cast<std::uint16_t>(pages_.size());
            pages_.emplace_back();
        } else {
            int tried = 0;
            for (; tried < page_slots && pages_[next_victim_].last_used + 1 >= frame_; ++tried) {
                next_victim_ = (next_victim_ + 1) % page_slots;
            }
            if (pages_[next_victim_].last_used == frame_) {
                return std::nullopt;
            }
            slot = static_cast<std::uint16_t>(next_victim_);
        }
        pages_[slot] = {.first = first, .level = level, .stale = whole_page};
    }

    Page& page = pages_[slot];
    page.last_used = frame_;
    if (const SampleRect stale = std::exchange(page.stale, {}); !stale.empty()) {
        const SampleRect samples = page_samples(first, level).intersection(terrain_->samples());
        const std::uint32_t marks = (terrain_->data().paint.any_near(samples) ? Chunk::painted : 0) |
                                    (terrain_->data().holes.any_near(samples) ? Chunk::holed : 0);
        to_fill_.push_back({slot, std::exchange(page.marks, marks) == marks ? stale : whole_page});
    }
    return slot;
}

void TerrainChunks::fill(const Refill& refill, std::span<float> heights) const {
    const auto& [slot, texels] = refill;
    const int level = pages_[slot].level;
    const IVec2 first = first_sample(pages_[slot].first, level, texels);
    const SampleRect samples = page_samples(pages_[slot].first, level);
    if (surroundings_ && texels == whole_page && samples.intersection(terrain_->samples()) != samples) {
        surroundings_->fill(first, 1 << level, page_side, heights);
        return;
    }
    const IVec2 last = last_of(terrain_->samples());
    for (int z = 0; z < texels.depth; ++z) {
        const std::size_t row = std::clamp(first.y + (z << level), 0, last.y);
        const float* source = &terrain_->heights()[row * terrain_->columns()];
        for (int x = 0; x < texels.width; ++x) {
            heights[z * texels.width + x] = source[std::clamp(first.x + (x << level), 0, last.x)];
        }
    }
}

void TerrainChunks::upload_pages(FunctionRef<void(const ChunkPage&)> upload) {
    for (std::size_t done = 0; done < to_fill_.size(); done += pages_a_batch) {
        const auto batch =
            std::span(to_fill_).subspan(done, std::min<std::size_t>(pages_a_batch, to_fill_.size() - done));
        const auto staged = [&](std::size_t index) {
            return std::span(staging_).subspan(index * page_texels, batch[index].texels.area());
        };
        // Parts of pages are too little work to share out.
        const bool any_whole = std::ranges::find(batch, whole_page, &Refill::texels) != batch.end();
        parallel_for(static_cast<int>(batch.size()), any_whole ? 4 : pages_a_batch, [&](int begin, int end) {
            for (int index = begin; index < end; ++index) {
                fill(batch[index], staged(index));
            }
        });
        for (std::size_t index = 0; index < batch.size(); ++index) {
            ChunkPage filled{batch[index].slot, batch[index].texels, staged(index)};
            const Page& page = pages_[filled.slot];
            const IVec2 first = first_sample(page.first, page.level, filled.texels);
            if ((page.marks & Chunk::painted) != 0) {
                filled.paint = gather(terrain_->data().paint, first, page.level, filled.texels, staged_paint_);
            }
            if ((page.marks & Chunk::holed) != 0) {
                filled.holes = gather(terrain_->data().holes, first, page.level, filled.texels, staged_holes_);
            }
            upload(filled);
        }
    }
    to_fill_.clear();
}

void TerrainChunks::mark_stale(SampleRect rect) {
    // What lies beyond an edge follows the samples on it.
    const bool at_edge = rect.intersection(terrain_->samples().grown(-1)) != rect;
    const SampleRect affected = surroundings_ && at_edge ? rect.grown(Surroundings::seam_samples) : rect;
    for (Page& page : pages_) {
        const SampleRect samples = page_samples(page.first, page.level);
        if (const SampleRect part = samples.intersection(affected); !part.empty()) {
            const IVec2 first = (first_of(part) - first_of(samples) + ((1 << page.level) - 1)) >> page.level;
            const IVec2 end = ((last_of(part) - first_of(samples)) >> page.level) + 1;
            page.stale = at_edge ? whole_page : page.stale.united(SampleRect::between(first.x, first.y, end.x, end.y));
        }
    }
}

}  // namespace farshore
