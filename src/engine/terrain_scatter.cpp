#include <algorithm>
#include <array>

#include "farshore/engine/terrain_components.hpp"
#include "farshore/render/foliage.hpp"
#include "farshore/world/world.hpp"

namespace farshore {
namespace {

const Terrain& terrain_of(Entity entity) {
    return (entity.find<Terrain>() || !entity.parent() ? entity : entity.parent()).get<Terrain>();
}

ScatterLook look_by_name(const Terrain& terrain, const ScatterSettings& settings) {
    if (settings.name.ends_with("trees")) {
        return tree_look(settings.name.ends_with("broadleaf trees") ? TreeKind::broadleaf : TreeKind::conifer);
    }
    if (settings.name.ends_with("palms")) {
        return tree_look(TreeKind::palm);
    }
    return settings.name.ends_with("rocks") ? rock_look(terrain) : grass_look(terrain, settings);
}

}  // namespace

ScatterLook grass_look(const Terrain& terrain, const ScatterSettings& settings) {
    const auto layers = terrain.layers();
    const auto named = std::ranges::find_first_of(layers, settings.layers, {}, &TerrainLayer::name);
    const TerrainLayer& ground = named == layers.end() ? layers.front() : *named;
    // Wide enough to meet its neighbours.
    const float radius = std::min(0.85F / std::sqrt(settings.density), 1.0F);
    return {.mesh = make_mesh(grass_tuft_mesh({.blades = 84, .segments = 2, .radius = radius, .width = 0.036F})),
            .material = make_foliage_material({.color = ground.color,
                                               .wind = {.height = 0.6F},
                                               .ground_tint = ground.pattern == LayerPattern::grass ? 1.0F : 0.0F}),
            .far_mesh = make_mesh(grass_tuft_mesh({.blades = 34, .segments = 1, .radius = radius, .width = 0.085F})),
            .far_distance = 28};
}

ScatterLook rock_look(const Terrain& terrain) {
    const auto layers = terrain.layers();
    const auto rock = std::ranges::find(layers, LayerPattern::rock, &TerrainLayer::pattern);
    return {.mesh = make_mesh(boulder_mesh(1, 6)),
            .material = make_material({.color = rock == layers.end() ? Vec3(0.16F) : rock->color, .roughness = 0.95F}),
            .far_mesh = make_mesh(boulder_mesh(0.95F, 2)),
            .far_distance = 70,
            .casts_shadow = true,
            .thins = false,
            .shadow_mesh = make_mesh(boulder_mesh(0.95F, 1))};
}

ScatterLook tree_look(TreeKind kind) {
    const MaterialHandle leaves =
        make_foliage_material({.wind = {.strength = 0.12F, .frequency = 0.5F, .height = 10}, .ground_tint = 0.6F});
    leaves->translucency = 0.35F;
    leaves->roughness = 1;
    // From near, to far, to the shadow's.
    const auto shape = [kind](std::size_t level) {
        switch (kind) {
            case TreeKind::broadleaf:
                return make_mesh(broadleaf_mesh({.leaves = std::array{600, 63, 18}[level]}));
            case TreeKind::palm:
                return make_mesh(palm_mesh({.fronds = std::array{22, 16, 7}[level], .leaflets = level == 0 ? 16 : 0}));
            default:
                return make_mesh(conifer_mesh({.boughs = std::array{90, 48, 10}[level], .sprays = level == 0 ? 9 : 0}));
        }
    };
    return {.mesh = shape(0),
            .material = leaves,
            .far_mesh = shape(1),
            .far_distance = kind == TreeKind::broadleaf ? 270.0F : 130.0F,
            .casts_shadow = true,
            .thins = false,
            .shadow_mesh = shape(2)};
}

TerrainScatter::TerrainScatter(Entity entity, const ScatterSettings& settings)
    : Scatter(terrain_of(entity), settings), look(look_by_name(terrain_of(entity), settings)) {}

TerrainScatter::TerrainScatter(Entity entity, const ScatterSettings& settings, ScatterLook appearance)
    : Scatter(terrain_of(entity), settings), look(std::move(appearance)) {}

}  // namespace farshore
