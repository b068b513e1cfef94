#pragma once

#include <filesystem>

#include "farshore/core/json.hpp"
#include "farshore/marine/boat_design.hpp"
#include "farshore/marine/ocean.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "farshore/marine/sum_of_sines.hpp"
#include "farshore/marine/vessel.hpp"
#include "farshore/marine/wind.hpp"
#include "farshore/physics/body.hpp"
#include "farshore/render/material.hpp"
#include "farshore/terrain/terrain_file.hpp"

/// A world as plain data. docs/worlds.md gives the file's keys.
namespace farshore {

struct WorldSea {
    /// Flat water, if none of them. The world's seed replaces theirs.
    std::variant<std::monostate, SpectralWavesSettings, SumOfSinesSettings, RegularWaveSettings> waves;
    OceanSettings water;
};

struct WorldBody {
    std::string name;
    BodySettings body;
    std::vector<Voxels> hulls;
    BuoyancySettings buoyancy;
    VesselSettings vessel;
    bool windage_is_estimate = true;  ///< It is then of the whole body, and shrinks as that sinks.
    MeshHandle mesh;                  ///< Bodies of one shape share it. With none, it is not drawn.
    Vec3 color{0.8F, 0.25F, 0.03F};
};

struct WorldBoat {
    std::string name;
    BoatDesign design;
    DVec2 position{0};
    float heading = 0;
    float speed = 0;
    std::optional<float> course;
    std::vector<DVec2> waypoints;  ///< Sailed to in turn, round and round.
};

/// Standard deviations of what is added to each reading.
struct SensorNoise {
    float position = 0;
    float velocity = 0;
    float acceleration = 0;
    float angle = 0;
    float rate = 0;
    float wind = 0;
};

struct WorldDescription {
    static constexpr std::size_t max_bodies = 10'000;

    std::uint64_t seed = 0;
    std::optional<WorldSea> sea = WorldSea{};
    WindSettings wind{.speed = 0};
    std::optional<TerrainData> terrain;
    Vec3 sun{-0.66F, 0.42F, 0.62F};  ///< Towards it.
    std::vector<WorldBody> bodies;
    std::vector<WorldBoat> boats;
    SensorNoise noise;
};

/// An error names the file and the JSON path.
WorldDescription read_world(const std::filesystem::path& path);
/// Paths in it are relative to `folder`.
WorldDescription read_world(const Json& file, const std::filesystem::path& folder);

}  // namespace farshore
