#include "scenes/islands/coast.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "farshore/core/error.hpp"
#include "farshore/core/random.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/render/lights.hpp"
#include "farshore/terrain/landscape.hpp"

namespace farshore {
namespace {

constexpr float sailing_depth = 3.5F;
constexpr float shelf_gradient = 0.025F;
constexpr float shelf_depth = 60;

struct Island {
    Vec2 centre;
    float radius;
    float height;
};

void keep_off_beach(std::vector<ScatterSettings>& scatters, float beach) {
    for (ScatterSettings& scatter : scatters) {
        scatter.height.low = std::min(std::max(scatter.height.low, 0.9F * beach), scatter.height.high);
    }
}

/// The landscape's own layers, with a beach that runs on under the water in place of a painted sea.
void dress(TerrainFile& ground, Landscape landscape, float beach, std::uint64_t seed) {
    landscape.base = 0;
    landscape.shore = beach;
    std::vector<TerrainLayer>& layers = ground.terrain.layers = landscape_layers(landscape);
    std::erase_if(layers, [](const TerrainLayer& layer) { return layer.pattern == LayerPattern::water; });
    TerrainLayer& sand = *std::ranges::find(layers, "sand", &TerrainLayer::name);
    sand.color = {0.56F, 0.49F, 0.34F};
    sand.strength = 40;
    ground.scatters = landscape_scatters(layers, seed);
    keep_off_beach(ground.scatters, beach);
}

bool colours_a_sea(const TerrainLayer& layer) {
    return layer.pattern == LayerPattern::water && layer.height.high > -Terrain::max_height;
}

/// Paint goes by the order of the layers, so they all stay. Their rules sink with the ground, and water now lies only
/// where it is painted.
void sink_rules(TerrainFile& ground, float level, float beach) {
    const auto sunk = [level](Range heights) { return Range{heights.low - level, heights.high - level}; };
    for (TerrainLayer& layer : ground.terrain.layers) {
        layer.height =
            layer.pattern == LayerPattern::water ? Range{-infinity, -2 * Terrain::max_height} : sunk(layer.height);
    }
    for (ScatterSettings& scatter : ground.scatters) {
        scatter.height = sunk(scatter.height);
    }
    keep_off_beach(ground.scatters, beach);
}

/// Woods on the hills and palms behind the beaches, in place of conifers.
void plant_tropics(std::vector<ScatterSettings>& scatters, std::uint64_t seed) {
    std::erase_if(scatters, [](const ScatterSettings& scatter) { return scatter.name.ends_with("trees"); });
    scatters.push_back({.name = "broadleaf trees",
                        .density = 0.02F,
                        .layers = {"forest", "grass"},
                        .slope = {0, radians(42)},
                        .height = {5, 68},
                        .scale = {0.55F, 1.2F},
                        .seed = seed + 2,
                        .radius = 1000,
                        .cover = 0.68F,
                        .patch_size = 70});
    scatters.push_back({.name = "palms",
                        .density = 0.014F,
                        .slope = {0, radians(25)},
                        .height = {1.5F, 5},
                        .scale = {0.8F, 1.45F},
                        .seed = seed + 3,
                        .radius = 800,
                        .cover = 0.6F,
                        .patch_size = 35});
}

/// `inland` is 0 on the shore, and 1 in the middle of an island.
float shore_profile(float inland, float summit, float ridges) {
    if (inland < 0) {
        return -2.6F * (1 - std::exp(7 * inland)) - 26 * glm::smoothstep(0.15F, 1.3F, -inland);
    }
    const float hills = std::pow(glm::smoothstep(0.06F, 1.15F, inland), 0.85F);
    return 2.3F * (1 - std::exp(-11 * inland)) + summit * hills * (0.68F + 0.42F * ridges);
}

/// Lowers the sea's samples by their distance from land, which two sweeps find (Rosenfeld and Pfaltz 1966).
void shelve(HeightField& field) {
    const Vec2 fall = Vec2(field.cell_size) * shelf_gradient;
    for (float& height : field.heights) {
        height = height > 0 ? height : -shelf_depth;
    }
    for (const int way : {1, -1}) {
        for (std::size_t visited = 0; visited < field.heights.size(); ++visited) {
            const auto index = static_cast<int>(way > 0 ? visited : field.heights.size() - 1 - visited);
            const IVec2 here(index % field.columns, index / field.columns);
            float& height = field.heights[index];
            for (const IVec2 offset : {IVec2(-1, 0), IVec2(-1, -1), IVec2(0, -1), IVec2(1, -1)}) {
                const IVec2 there = here + offset * way;
                if (height < 0 && there == glm::clamp(there, IVec2(0), IVec2(field.columns, field.rows) - 1)) {
                    const float beside = std::min(field.heights[there.y * field.columns + there.x], 0.0F);
                    height = std::max(height, beside - glm::length(Vec2(offset) * fall));
                }
            }
        }
    }
}

/// Open water with the highest land close ahead, as the boat starts towards the west.
std::optional<DVec2> find_anchorage(const Terrain& terrain) {
    constexpr int probes = 256;
    std::optional<DVec2> best;
    float best_view = -infinity;
    for (int probe = 0; probe < probes * probes; ++probe) {
        const DVec2 spot =
            terrain.origin() + terrain.size() * (DVec2(IVec2(probe % probes, probe / probes)) + 0.5) / double{probes};
        const auto height_towards = [&](float bearing, double distance) {
            return terrain.height_at(spot + DVec2(horizontal(direction_in_sky(bearing, 0))) * distance);
        };
        bool deep = terrain.height_at(spot) < -sailing_depth;
        for (int sounding = 0; deep && sounding < 32; ++sounding) {
            deep = height_towards(static_cast<float>(sounding) * 2.4F,
                                  sailing_room * std::sqrt((sounding + 1) / 32.0)) < -sailing_depth;
        }
        float view = 0;
        for (int sight = 0; deep && sight < 12; ++sight) {
            const double distance = 700.0 * (1 + sight % 4);
            view += height_towards(radians(225 + 25 * static_cast<float>(sight % 3)), distance) /
                    static_cast<float>(distance);
        }
        if (deep && view > best_view) {
            best = spot;
            best_view = view;
        }
    }
    return best;
}

}  // namespace

Coast generate_archipelago(std::uint64_t seed) {
    constexpr int side = 1025;
    constexpr double cell = 2.6;
    // By bearing and distance from the anchorage: a ring of them, with the highest in the first view.
    std::vector<Island> islands;
    Random random(hash(seed));
    for (const Vec4 plan :
         {Vec4(230, 660, 370, 150), Vec4(274, 350, 115, 24), Vec4(325, 680, 250, 75), Vec4(20, 430, 160, 48),
          Vec4(95, 720, 300, 110), Vec4(165, 380, 85, 12), Vec4(283, 1000, 170, 60)}) {
        const Vec3 way = direction_in_sky(radians(plan.x + random.uniform(-5, 5)), 0);
        islands.push_back({horizontal(way) * plan.y, plan.z, plan.w * random.uniform(0.85F, 1.15F)});
    }

    HeightField field{
        .columns = side, .rows = side, .cell_size = DVec2(cell), .heights = std::vector<float>(side * side)};
    std::vector<float> ridges(field.heights.size());
    const NoiseGrid grid{DVec2(-cell * (side - 1) / 2), DVec2(cell), side, side};
    fill_noise({.seed = seed, .octaves = 5, .frequency = 0.0042F, .persistence = 0.45F}, grid, field.heights);
    fill_noise({.seed = seed + 1, .octaves = 6, .frequency = 0.003F, .persistence = 0.47F, .ridged = true}, grid,
               ridges);
    parallel_for(side * side, 1 << 15, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            const Vec2 at(grid.origin + DVec2(IVec2(index % side, index / side)) * cell);
            float height = -infinity;
            for (const Island& island : islands) {
                const float inland =
                    1 - glm::distance(at, island.centre) / island.radius + 0.36F * field.heights[index];
                height = std::max(height, shore_profile(inland, island.height, ridges[index]));
            }
            // The course is dredged, and the edges fall away out of sight.
            const float dredged =
                1 - glm::smoothstep(-30.0F, 30.0F, glm::length(at) - static_cast<float>(sailing_room));
            const float edge = glm::smoothstep(
                0.86F, 1.0F, std::max(std::abs(at.x), std::abs(at.y)) / static_cast<float>(-grid.origin.x));
            field.heights[index] =
                std::lerp(std::lerp(height, std::min(height, -sailing_depth - 0.5F), dredged), -shelf_depth, edge);
        }
    });
    Coast coast{.ground = {.terrain = {.field = std::move(field)}}};
    dress(coast.ground, {.relief = 420, .steep = radians(33)}, 1.7F, seed);
    plant_tropics(coast.ground.scatters, seed);
    return coast;
}

Coast coast_of(TerrainFile survey) {
    HeightField& field = survey.terrain.field;
    const Landscape landscape = guess_landscape(field);
    const auto sunken = std::ranges::count_if(field.heights, [](float height) { return height < -sailing_depth; });
    const std::vector<TerrainLayer>& layers = survey.terrain.layers;
    const bool has_flat_sea = std::ranges::any_of(layers, colours_a_sea);
    const bool painted = !survey.terrain.paint.empty();
    const float beach = landscape.shore.value_or(2);
    const bool has_depths = !has_flat_sea && static_cast<std::size_t>(sunken) > field.heights.size() / 50;
    if (!has_depths) {
        float level = landscape.base;
        if (!landscape.shore) {
            std::vector<float> heights = field.heights;
            std::ranges::nth_element(heights, heights.begin() + std::ssize(heights) / 4);
            level = heights[heights.size() / 4];
            survey.notes.push_back(
                fmt::format("it has no sea, so the lowest quarter of it is flooded, up to {:g} m", level));
        }
        for (float& height : field.heights) {
            height -= level;
        }
        shelve(field);
        if (painted) {
            sink_rules(survey, level, beach);
        }
        survey.notes.push_back(fmt::format(
            "it has no depths, so its sea bed is made up: it shelves at 1 in {:g} to {:g} m. Do not navigate by it",
            1 / shelf_gradient, shelf_depth));
    }
    const std::optional<DVec2> anchorage = find_anchorage(Terrain(field, default_layers(), survey.terrain.centre));
    if (!anchorage) {
        throw Error("there is no room to sail: it needs water {:g} m deep and {:g} m across", sailing_depth,
                    2 * sailing_room);
    }
    const auto is_beach = [](const TerrainLayer& layer) {
        return layer.pattern == LayerPattern::sand && layer.height.high > 0;
    };
    if (!painted && (!has_depths || std::ranges::none_of(layers, is_beach))) {
        dress(survey, landscape, beach, 0);
    }
    return {std::move(survey), *anchorage};
}

}  // namespace farshore
