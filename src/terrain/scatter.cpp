#include "farshore/terrain/scatter.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>

#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "scatter_placer.hpp"

namespace farshore {
namespace {

static_assert(Scatter::tile_capacity == ScatterPlacer::candidates);
// Fewer tiles are placed before other threads would wake.
constexpr int least_shared_tiles = 24;

std::uint64_t new_revision() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

void measure(ScatterTile& tile) {
    Vec3 low(infinity);
    Vec3 high(-infinity);
    for (const ScatterInstance& instance : tile.instances) {
        low = glm::min(low, instance.position);
        high = glm::max(high, instance.position);
    }
    tile.bounds = {tile.origin + DVec3(low), tile.origin + DVec3(high)};
}

void for_each_tile(SampleRect tiles, const auto& visit) {
    for (int z = tiles.z; z < tiles.end_z(); ++z) {
        for (int x = tiles.x; x < tiles.end_x(); ++x) {
            visit(IVec2(x, z));
        }
    }
}

/// Enough to give each tile within the radius its own, wherever the viewer is.
IVec2 slots_needed(const ScatterPlacer& placer) {
    const SampleRect all = placer.tiles_within(DVec2(-infinity), DVec2(infinity));
    const double across = std::ceil(2.0 * placer.settings().radius / placer.tile_size() + 1e-3) + 1;
    const DVec2 slots = glm::min(DVec2(all.width, all.depth), across);
    if (slots.x * slots.y > Scatter::max_tiles) {
        throw Error("a scatter of density {} and radius {} needs {} tiles, and at most {} are allowed; lower either",
                    placer.settings().density, placer.settings().radius, slots.x * slots.y, Scatter::max_tiles);
    }
    return slots;
}

}  // namespace

/// Keeps the tiles in a window around the viewer. Slots wrap round, so a tile that leaves frees the one that enters.
class Scatter::Streamer {
public:
    Streamer(const Terrain& terrain, ScatterSettings settings)
        : terrain_(&terrain),
          placer_(terrain, std::move(settings)),
          slots_(slots_needed(placer_)),
          sites_(slots_.x * slots_.y),
          tiles_(sites_.size()),
          changed_(terrain.on_changed.connect([this](const TerrainChange& change) {
              if (change.aspect != TerrainAspect::no_data) {
                  follow_edit(change.rect);
              }
          })),
          layers_changed_(terrain.on_layers_changed.connect([this] {
              placer_.find_layers();
              move_window({});
              look_around();
          })),
          destroyed_(terrain.on_destroyed.connect([this] {
              move_window({});
              terrain_ = nullptr;
          })) {
        in_range_.reserve(sites_.size());
        spare_.reserve(sites_.size());
        queued_.reserve(sites_.size());
    }

    void follow(const DVec3& viewer) {
        const double slack = std::min(radius() / 32, placer_.tile_size() / 4);
        if (terrain_ && (!viewer_ || glm::distance(viewer, *viewer_) > slack)) {
            viewer_ = viewer;
            look_around();
        }
    }

    const ScatterPlacer& placer() const { return placer_; }
    std::span<const ScatterTile> tiles() const { return tiles_; }
    int count() const { return count_; }

private:
    /// What is known of the tile in a slot.
    struct Site {
        IVec2 coordinates{0};
        Bounds ground;
        bool placed = false;
        ScatterPlacer::Standing standing;
        int wanted = 0;  ///< How many stand; the cap may keep fewer.
    };

    /// Ties go by place, so that the order does not depend on the way here.
    struct Ranked {
        double distance;
        int z;
        int x;
        int slot;

        auto operator<=>(const Ranked&) const = default;
    };

    double radius() const { return placer_.settings().radius; }
    int slot_of(IVec2 tile) const { return tile.y % slots_.y * slots_.x + tile.x % slots_.x; }
    Ranked rank(int slot) const {
        const Site& site = sites_[slot];
        return {site.ground.distance_to(*viewer_), site.coordinates.y, site.coordinates.x, slot};
    }

    Bounds ground_under(IVec2 tile) const {
        const auto clamped = [&](DVec2 place) {
            return glm::clamp(place, terrain_->origin(), terrain_->origin() + terrain_->size());
        };
        const DVec2 low = clamped(placer_.tile_origin(tile));
        const DVec2 high = clamped(placer_.tile_origin(tile + 1));
        const IVec2 first(terrain_->world_to_sample(low));
        const IVec2 end = IVec2(terrain_->world_to_sample(high)) + 2;
        const Range heights = terrain_->height_range(SampleRect::between(first.x, first.y, end.x, end.y));
        return {{low.x, heights.low, low.y}, {high.x, heights.high, high.y}};
    }

    void move_window(SampleRect window) {
        for_each_tile(window_, [&](IVec2 tile) {
            if (!window.contains(tile.x, tile.y)) {
                drop(slot_of(tile));
            }
        });
        for_each_tile(window, [&](IVec2 tile) {
            if (!window_.contains(tile.x, tile.y)) {
                sites_[slot_of(tile)] = {.coordinates = tile, .ground = ground_under(tile)};
            }
        });
        window_ = window;
        in_range_.clear();
    }

    void look_around() {
        if (!viewer_ || terrain_->bounds().distance_to(*viewer_) > radius()) {
            move_window({});
            return;
        }
        move_window(placer_.tiles_within(horizontal(*viewer_) - radius(), horizontal(*viewer_) + radius()));
        for_each_tile(window_, [&](IVec2 tile) {
            if (const Ranked ranked = rank(slot_of(tile)); ranked.distance <= radius()) {
                in_range_.push_back(ranked);
            } else {
                drop(ranked.slot);
            }
        });
        std::ranges::sort(in_range_);
        share_out();
    }

    void follow_edit(SampleRect rect) {
        if (window_.empty()) {
            look_around();  // The ground may have risen into range.
            return;
        }
        // A sample tilts its neighbours' normals, which reach a cell further still.
        const DVec2 low = terrain_->sample_to_world({rect.x - 2, rect.z - 2});
        const DVec2 high = terrain_->sample_to_world({rect.end_x() + 1, rect.end_z() + 1});

        // `height_range` sees past a tile by up to four cells, or a quarter of the tile's longer side in cells.
        const DVec2 cell = terrain_->cell_size();
        const DVec2 overreach = cell * (4 + placer_.tile_size() / std::min(cell.x, cell.y) / 4);
        for_each_tile(placer_.tiles_within(low - overreach, high + overreach).intersection(window_),
                      [&](IVec2 tile) { rank_again(slot_of(tile)); });

        for_each_tile(placer_.tiles_within(low, high).intersection(window_), [&](IVec2 tile) {
            const int slot = slot_of(tile);
            if (sites_[slot].placed && size_of(slot) == sites_[slot].wanted) {
                queued_.push_back(slot);
            } else {
                drop(slot);
            }
        });
        place_queued(low, high);
        share_out();
    }

    void rank_again(int slot) {
        if (const Ranked old = rank(slot); old.distance <= radius()) {
            in_range_.erase(std::ranges::lower_bound(in_range_, old));
        }
        sites_[slot].ground = ground_under(sites_[slot].coordinates);
        if (const Ranked now = rank(slot); now.distance <= radius()) {
            in_range_.insert(std::ranges::lower_bound(in_range_, now), now);
        } else {
            drop(slot);
        }
    }

    /// Fills the tiles in range, nearest first, until the cap is reached.
    void share_out() {
        int left = placer_.settings().max_instances;
        const auto place_whole = [this] { return place_queued(DVec2(-infinity), DVec2(infinity)); };
        for (const Ranked& ranked : in_range_) {
            const int slot = ranked.slot;
            // Tiles wait for each other only while they cannot reach the cap.
            const bool near_cap = left <= (std::ssize(queued_) + 1) * Scatter::tile_capacity;
            left -= near_cap ? place_whole() : 0;
            if (left == 0) {
                drop(slot);
                continue;
            }
            if (!sites_[slot].placed || size_of(slot) < std::min(sites_[slot].wanted, left)) {
                drop(slot);
                queued_.push_back(slot);
                if (!near_cap) {
                    continue;
                }
                place_whole();
            }
            if (size_of(slot) > left) {
                begin_change(slot).instances.resize(left);
                measure(tiles_[slot]);
                end_change(slot);
            }
            left -= size_of(slot);
        }
        place_whole();
    }

    int size_of(int slot) const { return static_cast<int>(tiles_[slot].instances.size()); }

    /// Places afresh the part of each queued tile that lies between two corners, and returns how many they then hold.
    int place_queued(DVec2 low, DVec2 high) {
        for (const int slot : queued_) {
            begin_change(slot);
        }
        const auto count = static_cast<int>(queued_.size());
        parallel_for(count, count < least_shared_tiles ? least_shared_tiles : 4, [&](int begin, int end) {
            for (const int slot : std::span(queued_).subspan(begin, end - begin)) {
                placer_.place(sites_[slot].coordinates, low, high, sites_[slot].standing, tiles_[slot]);
                measure(tiles_[slot]);
            }
        });
        const int others = count_;
        for (const int slot : queued_) {
            sites_[slot].placed = true;
            sites_[slot].wanted = size_of(slot);
            end_change(slot);
        }
        queued_.clear();
        return count_ - others;
    }

    void drop(int slot) {
        if (Site& site = sites_[slot]; site.placed) {
            begin_change(slot).instances.clear();
            measure(tiles_[slot]);
            end_change(slot);
            site.placed = false;
            site.standing.reset();
        }
    }

    /// Every change to a tile lies between these two. An empty tile hands its memory on, so travel allocates nothing.
    ScatterTile& begin_change(int slot) {
        ScatterTile& tile = tiles_[slot];
        if (tile.instances.empty() && !spare_.empty()) {
            tile.instances = std::move(spare_.back());
            spare_.pop_back();
        }
        tile.instances.reserve(Scatter::tile_capacity);
        count_ -= size_of(slot);
        return tile;
    }

    void end_change(int slot) {
        count_ += size_of(slot);
        tiles_[slot].revision = new_revision();
        if (tiles_[slot].instances.empty()) {
            spare_.emplace_back().swap(tiles_[slot].instances);
        }
    }

    const Terrain* terrain_;
    ScatterPlacer placer_;
    IVec2 slots_;
    std::vector<Site> sites_;
    std::vector<ScatterTile> tiles_;
    std::optional<DVec3> viewer_;
    SampleRect window_;             ///< In tiles.
    std::vector<Ranked> in_range_;  ///< Nearest first.
    std::vector<std::vector<ScatterInstance>> spare_;
    std::vector<int> queued_;  ///< Slots to place together.
    int count_ = 0;
    Connection changed_;
    Connection layers_changed_;
    Connection destroyed_;
};

Scatter::Scatter(const Terrain& terrain, ScatterSettings settings)
    : streamer_(std::make_unique<Streamer>(terrain, std::move(settings))) {}
Scatter::Scatter(Scatter&&) noexcept = default;
Scatter& Scatter::operator=(Scatter&&) noexcept = default;
Scatter::~Scatter() = default;

void Scatter::follow(const DVec3& viewer) {
    for (int axis = 0; axis < 3; ++axis) {
        require_within("a coordinate of the scatter's viewer", viewer[axis], -1e15, 1e15);
    }
    streamer_->follow(viewer);
}

std::span<const ScatterTile> Scatter::tiles() const {
    return streamer_->tiles();
}

double Scatter::tile_size() const {
    return streamer_->placer().tile_size();
}

int Scatter::count() const {
    return streamer_->count();
}

const ScatterSettings& Scatter::settings() const {
    return streamer_->placer().settings();
}

}  // namespace farshore
