#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "farshore/terrain/terrain.hpp"

namespace farshore {

struct ScatterSettings {
    std::string name{};                 ///< Says what it is, such as "trees", to whoever opens a saved terrain.
    float density = 1;                  ///< Instances a square metre of the map, where every rule is fully met.
    std::vector<std::string> layers{};  ///< Their summed weight is an instance's chance. None means any ground.
    Range slope{};                      ///< Radians, of the smooth normal.
    Range height{};                     ///< Metres.
    Range scale{1, 1};
    Range yaw{0, 2 * pi};
    float alignment = 0;  ///< From 0, upright, to 1, along the smooth normal.
    std::uint64_t seed = 0;
    int max_instances = 200'000;  ///< The farthest are dropped first.
    float radius = 150;           ///< Metres from the viewer, in three dimensions, to the nearest part of a tile.
    float cover = 1;              ///< About this share of the ground has any, in patches.
    float patch_size = 30;        ///< Metres across those patches.

    bool operator==(const ScatterSettings&) const = default;
};

/// Laid out to be uploaded as it is.
struct ScatterInstance {
    Vec3 position;  ///< From the tile's origin.
    float scale;
    Quat rotation;

    bool operator==(const ScatterInstance&) const = default;
};
static_assert(sizeof(ScatterInstance) == 32);

struct ScatterTile {
    DVec3 origin{0};  ///< The north-west corner, at height zero.
    Bounds bounds;    ///< Of the instances' roots.
    /// Ordered so that every prefix is an even thinning of the tile.
    std::vector<ScatterInstance> instances;
    std::uint64_t revision = 0;  ///< New, and unique in the program, whenever the instances may have changed.
};

/// Places things such as grass on the ground near a viewer, one candidate in each square of a jittered grid.
///
/// What stands where depends on the settings and the ground alone, and nothing stands in a hole. It follows edits as
/// they happen, re-placing only what they touch, and the result is what a new `Scatter` would give. It is empty until
/// the first `follow`, and once the terrain is destroyed.
class Scatter {
public:
    static constexpr int max_tiles = 65536;
    static constexpr int tile_capacity = 256;  ///< The most instances in a tile.

    /// Throws if a layer is unknown, or if the radius and density need more than `max_tiles` on this terrain.
    Scatter(const Terrain& terrain, ScatterSettings settings);
    Scatter(Scatter&&) noexcept;
    Scatter& operator=(Scatter&&) noexcept;
    ~Scatter();

    /// Fills the tiles that have come into range and empties those that have left. It waits until the viewer has moved
    /// a thirty-second of the radius or a quarter of a tile, whichever is less.
    void follow(const DVec3& viewer);

    /// Always as many. A tile keeps its slot while it is in range, and unused slots have no instances.
    std::span<const ScatterTile> tiles() const;
    /// Metres along a tile's side.
    double tile_size() const;
    int count() const;
    const ScatterSettings& settings() const;

private:
    class Streamer;
    std::unique_ptr<Streamer> streamer_;
};

}  // namespace farshore
