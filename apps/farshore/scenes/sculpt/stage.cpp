#include "scenes/sculpt/stage.hpp"

#include <fmt/base.h>

#include <algorithm>
#include <cmath>

#include "farshore/engine/engine.hpp"
#include "farshore/terrain/landscape.hpp"

namespace farshore {
namespace {

constexpr float field_view_distance = 56;
constexpr float mountain_height = 1300;
// Smaller ground than this gets mountains around it, as its own edges would not fill the view.
constexpr double small_ground_metres = 3000;

Stage generated_field(Entity ground, std::uint64_t seed) {
    const Terrain& terrain = ground.add<Terrain>(
        TerrainSettings{.size = {96, 96},
                        .height = 16,
                        .resolution = 129,
                        .noise = {.seed = seed, .octaves = 4, .frequency = 0.022F, .persistence = 0.45F},
                        .layers = landscape_layers({.relief = 0.62F * mountain_height})});
    return {.ground = ground,
            .view = {{0, terrain.height_at({0, 0}) + 9, 0}, radians(-24), radians(10), field_view_distance},
            .playground = {1, 3},
            .scatters = landscape_scatters(terrain.layers(), seed + 2)};
}

Stage from_file(Entity ground, TerrainFile file) {
    const Terrain& terrain = ground.add<Terrain>(std::move(file.terrain));

    // Far enough to take in the rise ahead, and near enough that a cell is more than a speck.
    const double cell = std::max(terrain.cell_size().x, terrain.cell_size().y);
    const double span = std::min(terrain.size().x, terrain.size().y);
    const auto distance_for = [&](double rise) {
        return std::max(std::min(std::clamp(5 * rise, 70 * cell, 600 * cell), 0.55 * span), 4 * cell);
    };
    const Vista first_look = find_vista(terrain, distance_for(terrain.bounds().size().y));
    const double distance = distance_for(terrain.height_at(first_look.summit) - terrain.height_at(first_look.foot));
    const auto [foot, summit] = find_vista(terrain, 0.8 * distance);
    const DVec2 ahead = summit - foot;
    const DVec2 target = glm::mix(foot, summit, 0.85);
    // The camera stays under a high summit, so that it stands against the sky, and well over a low one.
    const double low = terrain.height_at(foot);
    const double eye_height = low + std::max(0.8 * (terrain.height_at(summit) - low), 0.17 * distance);
    constexpr float pitch = radians(6);

    const auto radius = static_cast<float>(std::max(0.055 * distance, 2 * cell));
    return {.ground = ground,
            .view = {{target.x, eye_height - distance * std::sin(pitch), target.y},
                     static_cast<float>(std::atan2(ahead.x, -ahead.y)),
                     pitch,
                     static_cast<float>(distance)},
            .playground = glm::mix(foot, summit, 0.45),
            .scale = 0.55F * static_cast<float>(distance) / field_view_distance,
            .brush = {.radius = radius, .strength = 0.6F * radius},
            .scatters = std::move(file.scatters)};
}

}  // namespace

void add_scatters(Entity ground, std::span<const ScatterSettings> scatters) {
    for (const ScatterSettings& scatter : scatters) {
        const Entity child = ground.world().create(scatter.name);
        child.set_parent(ground);
        try {
            child.add<TerrainScatter>(scatter);
        } catch (const Error& error) {
            fmt::println(stderr, "note: the scatter '{}' is not shown: {}", scatter.name, error.what());
        }
    }
}

Stage set_stage(App& app, std::optional<TerrainFile> file, std::optional<std::uint64_t> chosen_seed) {
    const Entity ground = app.world().create("Ground");
    const std::uint64_t seed = chosen_seed.value_or(4);
    Stage stage = file ? from_file(ground, std::move(*file)) : generated_field(ground, seed);
    const Terrain& terrain = ground.get<Terrain>();

    // Gravity grows with the balls, so that they fall and roll at the same pace on any map.
    app.physics().configure({.gravity = up * (-9.81F * stage.scale), .length_scale = stage.scale});
    ground.add<HeightfieldCollider>(TerrainBodySettings{.walls = true});
    add_scatters(ground, stage.scatters);
    stage.brush.height = terrain.height_at(stage.playground);
    stage.brush.layer = std::min(1, static_cast<int>(terrain.layers().size()) - 1);

    const double extent = std::max(terrain.size().x, terrain.size().y);
    const bool small = extent < small_ground_metres && !find_sea_level(terrain);
    const double reach = small ? 14'000 : std::max(3 * extent, 30'000.0);
    ground.add<TerrainRenderer>(
        {{.surroundings = SurroundingsSettings{reach, small ? mountain_height : 0.0F, seed ^ 5U}}});

    // A low sun from one side shows the shape of the land best.
    Environment& environment = app.environment;
    environment.sun.direction = direction_in_sky(stage.view.bearing + radians(86), radians(15));
    environment.sun.color = {1, 0.95F, 0.85F};
    environment.exposure = 1.8F;
    environment.sky = Sky{.sea_level = static_cast<float>(terrain.bounds().low.y),
                          .haze = 1.5F,
                          .distance_scale = std::clamp(4200 / stage.view.distance, 0.3F, 2.8F),
                          .view_distance = static_cast<float>(reach)};
    // For the light that clouds and nearby ground throw into the shadows.
    environment.hemisphere = {.sky = {0.13F, 0.15F, 0.18F}, .ground = {0.1F, 0.1F, 0.07F}};
    return stage;
}

}  // namespace farshore
