#include <algorithm>

#include "farshore/render/foliage.hpp"
#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/scatter.hpp"
#include "studio.hpp"
#include "terrain/ground.hpp"

namespace farshore {
namespace {

constexpr std::array qualities{Quality::low, Quality::medium, Quality::high};

HeightField rough_field(int columns, int rows, DVec2 cell_size, Range heights) {
    Random random(1);
    return field_of(columns, rows, cell_size, [&](DVec2) { return random.uniform(heights); });
}

/// The farthest that any pixel is from the triangle that its ray hits.
double worst_error(const Shot& shot, const Terrain& terrain) {
    double worst = 0;
    for (std::size_t index = 0; index < shot.texels.size(); ++index) {
        const TerrainHit hit = terrain.raycast(shot.ray(index)).value();
        const double error = std::abs(glm::dot(shot.point(index) - hit.point, DVec3(hit.normal)));
        worst = std::max(worst, std::isfinite(error) ? error : infinity);
    }
    return worst;
}

TEST_F(Drawn, GroundIsWithinAMillimetreOfWhatARayHits) {
    for (const DVec3 centre : {DVec3(0), DVec3(1e6 + 0.37, 2000, -1e6)}) {
        const auto base = static_cast<float>(centre.y);
        Terrain terrain(rough_field(131, 134, {0.5, 0.8}, {base, base + 0.3F}), default_layers(), horizontal(centre));
        scene.terrains = {{&terrain}};
        scene.view = view_from(centre + DVec3(1.3, 7.01, 2.9), centre, radians(30));
        for (const Quality quality : qualities) {
            renderer().settings.quality = quality;
            EXPECT_LT(worst_error(shoot(), terrain), 0.001) << name_of(quality) << " at " << centre.x;
            // Where four pages meet.
            terrain.set_heights({62, 63, 4, 3}, std::vector(12, terrain.height(62, 63) + 0.1F));
            EXPECT_LT(worst_error(shoot(), terrain), 0.001) << "edited, " << name_of(quality) << " at " << centre.x;
        }
    }
}

TEST_F(Drawn, TheSmallestAndThinnestGroundEndsAtItsEdges) {
    for (const IVec2 size : {IVec2(2, 2), IVec2(19, 3)}) {
        const Terrain terrain(rough_field(size.x, size.y, 4.0 / DVec2(size - 1), {0, 0.1F}));
        scene.terrains = {{&terrain}};
        scene.view = view_from({0.2, 6, 1}, {0, 0, 0});
        const Shot shot = shoot();
        int wrong = 0;
        for (std::size_t index = 0; index < shot.texels.size(); ++index) {
            wrong += terrain.raycast(shot.ray(index)).has_value() != (shot.texels[index].depth > 0) ? 1 : 0;
        }
        EXPECT_LE(wrong, 2) << "only a ray that grazes the edge may differ";
    }
}

TEST_F(Drawn, NoSkyShowsBetweenLevels) {
    const Terrain terrain(rough_field(700, 650, {1, 1.5}, {0, 8}));
    Random random(2);
    for (const Quality quality : qualities) {
        renderer().settings.quality = quality;
        for (int trial = 0; trial < 4; ++trial) {
            // The last looks out over the edge.
            const bool beyond = trial == 3;
            scene.terrains = {{&terrain, {beyond ? std::optional(SurroundingsSettings{2000}) : std::nullopt}}};
            const DVec3 eye{random.uniform(-40, 40), 40, beyond ? -400 : random.uniform(100, 300)};
            scene.view = view_from(eye, eye + DVec3(0, -0.4, -1), radians(28));
            EXPECT_EQ(std::ranges::count(shoot({160, 120}).texels, 0.0F, &Texel::depth), 0)
                << name_of(quality) << ", " << trial;
        }
    }
}

TEST_F(Drawn, GroundChangesLevelWithoutAPop) {
    constexpr float relief = 1;
    const Terrain terrain(rough_field(129, 129, {1, 1}, {0, relief}));
    scene.terrains = {{&terrain}};
    renderer().settings.quality = Quality::low;
    // Rises through three changes of level, and zooms in so that each pixel keeps its piece of ground.
    std::vector<double> first;
    std::vector<double> last;
    double jump = 0;
    double drift = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const double height = 35 * std::pow(1.022, frame);
        scene.view = view_from({0.3, height, 0.4}, {0.3, 0, 0.4}, static_cast<float>(2 * std::atan(8 / height)));
        const Shot shot = shoot({24, 24});
        for (std::size_t index = 0; index < shot.texels.size(); ++index) {
            const double now = shot.point(index).y;
            if (frame == 0) {
                first.push_back(now);
                last.push_back(now);
            }
            jump = std::max(jump, std::abs(now - std::exchange(last[index], now)));
            drift = std::max(drift, std::abs(now - first[index]));
        }
    }
    EXPECT_GT(drift, 0.6 * relief);
    EXPECT_LT(jump, 0.2 * relief);
}

TEST_F(Drawn, ANewCliffIsRockInTheSameFrame) {
    Terrain terrain(flat_field(33, 33), {{.name = "turf", .color = {0, 1, 0}, .slope = {0, radians(34)}},
                                         {.name = "rock", .color = {1, 0, 0}, .slope = {radians(30), pi / 2}}});
    scene.terrains = {{&terrain}};
    scene.environment.hemisphere = {Vec3(1), Vec3(1)};
    scene.view = view_from({0, 12, 14}, {0, 0, 0});
    const auto rockiness = [](const Texel& texel) { return texel.light.r / (texel.light.r + texel.light.g); };
    EXPECT_LT(rockiness(shoot().middle()), 0.1);

    terrain.set_heights(terrain.samples(), field_of(33, 33, {1, 1}, [](DVec2 at) {
                                               return std::clamp(1.5 * (19 - at.y), 0.0, 9.0);
                                           }).heights);
    const Shot shot = shoot();
    EXPECT_GT(rockiness(shot.over({0, 3, 1})), 0.9);
    EXPECT_LT(rockiness(shot.over({0, 0, 5.5})), 0.1);

    terrain.set_layers({{.name = "turf", .color = {0, 1, 0}}});
    EXPECT_LT(rockiness(shoot().over({0, 3, 1})), 0.1);
}

TEST_F(Drawn, ShadowsFallWhereGeometrySaysFarFromTheOrigin) {
    // A wall 4 m high along the west, and a box 4 m up, under a sun in the west.
    const DVec3 centre(1e6, 0, 1e6);
    const Terrain terrain(field_of(129, 129, {0.25, 0.25}, [](DVec2 at) { return at.x <= 8 ? 4 : 0; }),
                          {{.name = "plain"}}, horizontal(centre));
    scene.terrains = {{&terrain}};
    scene.meshes = {{make_mesh(box_mesh({3, 0.1F, 3})), make_material({}), {centre + DVec3(0, 4, 0)}}};
    scene.environment.sun = {.direction = {-1, 1, 0}};
    scene.view = view_from(centre + DVec3(0, 12, 10), centre);
    for (const Quality quality : qualities) {
        SCOPED_TRACE(name_of(quality));
        renderer().settings.quality = quality;
        const Shot shot = shoot();
        const auto light_at = [&](double x, double z) { return shot.over(centre + DVec3(x, 0, z)).light.g; };
        const float lit = light_at(0, 4);
        EXPECT_GT(lit, 0.5);
        for (const DVec2 spot : {DVec2(-4.7, 1), DVec2(3.2, -0.8), DVec2(4.8, 0.8)}) {
            EXPECT_LT(light_at(spot.x, spot.y), 0.05 * lit) << spot.x << ", " << spot.y;
        }
        for (const DVec2 spot : {DVec2(-3.3, 1), DVec2(1.8, 0.8), DVec2(6.2, 0), DVec2(4, 2.2), DVec2(4, -2.2)}) {
            EXPECT_GT(light_at(spot.x, spot.y), 0.85 * lit) << spot.x << ", " << spot.y;
        }
    }
    scene.meshes[0].casts_shadow = false;
    EXPECT_GT(shoot().over(centre + DVec3(4, 0, 0)).light.g, 0.5);
}

TEST_F(Drawn, ScatteredThingsStandOnTheGroundAndFollowAnEdit) {
    Terrain terrain(flat_field(17, 17));
    Scatter scatter(terrain, {.density = 2});
    const ScatterLook look{make_mesh(box_mesh({0.3F, 1, 0.3F})), make_material({})};
    scene.scatters = {{&scatter, &look}};
    scene.view = view_from({0, 12, 0}, {0, 0, 0});
    scatter.follow(scene.view.pose.position);
    for (const float height : {0.0F, 2.0F}) {
        terrain.set_heights(terrain.samples(), std::vector(17 * 17, height));
        const Shot shot = shoot();
        double top = -infinity;
        for (std::size_t index = 0; index < shot.texels.size(); ++index) {
            top = shot.texels[index].depth > 0 ? std::max(top, shot.point(index).y) : top;
        }
        EXPECT_NEAR(top, height + 0.5, 0.005);
        EXPECT_LE(renderer().stats().draw_calls, 3);
    }
}

TEST_F(Drawn, AScatterLooksAsItsInstancesDoAsMeshesThroughManyEdits) {
    Terrain terrain(flat_field(65, 65));
    Scatter scatter(terrain, {.density = 6, .scale = {0.5F, 1}, .radius = 400});
    const ScatterLook look{.mesh = make_mesh(plane_mesh({0.4F, 0.2F})), .material = make_material({}), .thins = false};
    scene.view = view_from({5, 45, 25}, {8, 0, 0});
    scatter.follow(scene.view.pose.position);
    scene.scatters = {{&scatter, &look}};
    // More than the GPU's copy holds before it starts again.
    Shot scattered;
    for (int edit = 0; edit < 9; ++edit) {
        terrain.set_heights(terrain.samples(), std::vector(65 * 65, 0.3F * static_cast<float>(edit)));
        scattered = shoot();
    }
    scene.scatters.clear();
    for (const ScatterTile& tile : scatter.tiles()) {
        for (const auto& [position, scale, rotation] : tile.instances) {
            scene.meshes.push_back(
                {look.mesh, look.material, {tile.origin + DVec3(position), rotation}, {}, Vec3(scale)});
        }
    }
    const Shot plain = shoot();
    int differing = 0;
    for (std::size_t index = 0; index < plain.texels.size(); ++index) {
        differing += std::abs(plain.texels[index].depth - scattered.texels[index].depth) > 1e-6F ? 1 : 0;
    }
    EXPECT_LT(std::ranges::count(plain.texels, 0.0F, &Texel::depth), 0.9 * static_cast<double>(plain.texels.size()));
    EXPECT_LE(differing, 4) << "only a pixel on an edge may differ";
}

TEST(Trees, AreAsHighAsAskedAndRootedInTheGround) {
    for (const MeshData& tree : {conifer_mesh({.height = 20}), palm_mesh({.height = 20}), palm_mesh({20, 16, 0}),
                                 broadleaf_mesh({.height = 20}), broadleaf_mesh({20, 63})}) {
        const auto [low, high] =
            std::ranges::minmax(tree.vertices, {}, [](const Vertex& each) { return each.position.y; });
        EXPECT_NEAR(high.position.y, 20, 3);
        EXPECT_NEAR(low.position.y, -1, 0.5);
    }
}

TEST_F(Drawn, HolesAreDrawnWhereRaysPassAndLetTheSunThrough) {
    Terrain terrain(rough_field(131, 134, {0.5, 0.5}, {0, 0.1F}), {{.name = "plain"}});
    scene.terrains = {{&terrain}};
    scene.view = view_from({0.2, 14, 1}, {0, 0, 0});
    shoot();
    sweep(terrain, {.mode = BrushMode::cut_hole, .radius = 1.6F}, {-3, -2}, {2, 1}, 1);
    const Shot shot = shoot();
    int wrong = 0;
    for (std::size_t index = 0; index < shot.texels.size(); ++index) {
        wrong += terrain.raycast(shot.ray(index)).has_value() != (shot.texels[index].depth > 0) ? 1 : 0;
    }
    EXPECT_GT(std::ranges::count(shot.texels, 0.0F, &Texel::depth), 400);
    EXPECT_LE(wrong, 4) << "only a ray that grazes a rim may differ";

    scene.meshes = {{make_mesh(plane_mesh({30, 30})), make_material({}), {{0, -5, 0}}}};
    scene.environment.sun = {.direction = up};
    scene.view = view_from({0, -1, 9}, {0, -5, 0});
    const Shot below = shoot();
    EXPECT_GT(below.over({0, -5, 0}).light.g, 0.5);
    EXPECT_LT(below.over({-2, -5, 3}).light.g, 0.05);
}

TEST_F(Drawn, PaintShowsALayerWithItsMapsTheRightWayUp) {
    const Pixel red(255, 0, 0, 255);
    const Pixel blue(0, 0, 255, 255);
    std::vector<TerrainLayer> layers(6, {.name = "unused", .height = {8, 9}});
    layers[0] = {.name = "turf", .color = {0, 1, 0}};
    layers[5].albedo_map = make_texture({1, 6, {red, red, red, blue, blue, blue}});
    layers[5].tiling = 16;
    Terrain terrain(flat_field(17, 17), layers, {1e6, 0});
    scene.terrains = {{&terrain}};
    scene.environment.sun = {.direction = {0, 1, -1}};
    scene.view = view_from({1e6, 20, 1}, {1e6, 0, 0});
    const auto light_at = [&](double x, double z) { return shoot().over({1e6 + x, 0, z}).light; };
    const auto hue_at = [&](double x, double z) { return glm::normalize(light_at(x, z)); };
    EXPECT_GT(hue_at(4, -4).g, 0.98);

    terrain.set_paint({9, 0, 8, 17}, std::vector(8 * 17, Paint{0, 0, 0, 0, 0, 255}));
    EXPECT_GT(hue_at(-4, -4).g, 0.98);
    EXPECT_GT(hue_at(4, -4).r, 0.98);
    EXPECT_GT(hue_at(4, 4).b, 0.98);

    // Green leans the surface to the picture's top, which is north, and so here to the sun.
    const float level = light_at(4, -4).r;
    layers[5].normal_map = make_texture({1, 1, {Pixel(128, 218, 218, 255)}});
    terrain.set_layers(layers);
    EXPECT_NEAR(light_at(4, -4).r / level, std::numbers::sqrt2, 0.06);
}

}  // namespace
}  // namespace farshore
