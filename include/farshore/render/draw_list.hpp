#pragma once

#include <optional>
#include <vector>

#include "farshore/render/lights.hpp"
#include "farshore/render/material.hpp"
#include "farshore/render/particles.hpp"
#include "farshore/render/view.hpp"
#include "farshore/render/water.hpp"
#include "farshore/terrain/surroundings_settings.hpp"

namespace farshore {

class Scatter;
class Terrain;

/// Draws of one mesh and material are instanced together.
struct MeshDraw {
    MeshHandle mesh;
    MaterialHandle material;
    Pose pose;
    std::optional<Pose> previous_pose;  ///< In the last frame, if it has moved.
    Vec3 scale{1};
    bool casts_shadow = true;
    bool rides_camera = false;  ///< As a cockpit does. It then stays sharp however fast the camera moves.
};

/// A circle drawn on the ground, as for a brush. A frame shows one.
struct GroundRing {
    DVec2 centre{0};
    float radius = 1;
    Vec3 color{1};
};

struct TerrainLook {
    /// Scenery from the edges to the horizon, which is drawn but cannot be touched. A line marks the edge.
    std::optional<SurroundingsSettings> surroundings;
    std::optional<GroundRing> ring;
    bool casts_shadow = true;
};

struct TerrainDraw {
    const Terrain* terrain = nullptr;
    TerrainLook look;
};

/// Instances thin out with distance, and have shrunk to nothing at the scatter's radius.
struct ScatterLook {
    MeshHandle mesh;
    MaterialHandle material;
    MeshHandle far_mesh;      ///< Optional; it stands in beyond `far_distance`.
    float far_distance = 40;  ///< Metres, at high quality.
    bool casts_shadow = false;
    /// Whether lower qualities may leave some out, as of grass. Otherwise all stay until near the radius.
    bool thins = true;
    MeshHandle shadow_mesh{};  ///< Optional, and plainer still; it casts the shadows that are too coarse to show more.
};

struct ScatterDraw {
    const Scatter* scatter = nullptr;
    const ScatterLook* look = nullptr;
};

struct PointLightDraw {
    DVec3 position{0};
    PointLight light;
};

/// Everything in one frame. What it points to need only last until `Renderer::render` returns.
struct DrawList {
    View view;
    double time = 0;  ///< Seconds.
    Environment environment;
    std::vector<MeshDraw> meshes;
    std::vector<TerrainDraw> terrains;
    std::vector<ScatterDraw> scatters;
    std::vector<PointLightDraw> lights;  ///< Of those in view, the nearest 256 shine.
    std::vector<ParticleDraw> particles;
    std::optional<WaterDraw> water;
    std::vector<Wake> wakes;         ///< The 64 that show most leave foam, and the first 6 of those waves.
    std::vector<DryHull> dry_hulls;  ///< The nearest 16 keep the water out.

    /// Empties the lists and keeps their memory.
    void clear() {
        meshes.clear();
        terrains.clear();
        scatters.clear();
        lights.clear();
        particles.clear();
        water.reset();
        wakes.clear();
        dry_hulls.clear();
    }
};

}  // namespace farshore
