#include "farshore/terrain/scatter.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "farshore/core/error.hpp"
#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/history.hpp"
#include "ground.hpp"
#include "support/count_allocations.hpp"

namespace farshore {
namespace {

Scatter seen_from(const DVec3& viewer, const Terrain& terrain, const ScatterSettings& settings) {
    Scatter scatter(terrain, settings);
    scatter.follow(viewer);
    return scatter;
}

void for_each_instance(const Scatter& scatter, const auto& visit) {
    for (const ScatterTile& tile : scatter.tiles()) {
        for (const ScatterInstance& instance : tile.instances) {
            visit(tile.origin + DVec3(instance.position), instance, tile);
        }
    }
}

bool alike(const Scatter& a, const Scatter& b) {
    return a.count() == b.count() && std::ranges::equal(a.tiles(), b.tiles(), [](const auto& left, const auto& right) {
               return left.instances == right.instances &&
                      (left.instances.empty() || (left.origin == right.origin && left.bounds.low == right.bounds.low &&
                                                  left.bounds.high == right.bounds.high));
           });
}

TEST(Scatter, StandsExactlyOnTheGroundAndObeysItsRules) {
    const Terrain terrain(TerrainSettings{
        .size = {96, 70}, .height = 16, .resolution = 65, .noise = {.frequency = 0.03F}, .centre = {1e6, -1e6}});
    const ScatterSettings settings{.slope = {0.1F, 0.5F}, .height = {6, 11}, .scale = {0.8F, 1.4F}, .alignment = 1};
    const Scatter scatter = seen_from(terrain.bounds().centre(), terrain, settings);
    int count = 0;
    for_each_instance(scatter, [&](const DVec3& root, const ScatterInstance& instance, const ScatterTile& tile) {
        ++count;
        const Vec3 normal = terrain.smooth_normal_at(horizontal(root));
        ASSERT_TRUE(terrain.contains(horizontal(root)));
        ASSERT_EQ(root.y, terrain.height_at(horizontal(root)));
        ASSERT_EQ(tile.bounds.distance_to(root), 0);
        ASSERT_NEAR(std::acos(normal.y), 0.3, 0.2001);
        ASSERT_TRUE(settings.height.contains(instance.position.y) && settings.scale.contains(instance.scale));
        ASSERT_LT(glm::distance(instance.rotation * up, normal), 1e-5);
    });
    EXPECT_GT(count, 1000);
    EXPECT_EQ(count, scatter.count());
}

TEST(Scatter, LayerWeightIsTheChanceOfStanding) {
    // At 30 degrees grass weighs 2/3 and rock 1/3.
    Terrain terrain(field_of(11, 11, {10, 10}, [](DVec2 p) { return p.x * std::tan(radians(30)); }));
    EXPECT_NEAR(seen_from({}, terrain, {.density = 0.9F}).count(), 9000, 30);
    const Scatter on_rock = seen_from({}, terrain, {.density = 0.9F, .layers = {"rock"}});
    EXPECT_NEAR(on_rock.count(), 3000, 150);
    terrain.set_layers({{.name = "rock"}});
    EXPECT_NEAR(on_rock.count(), 9000, 30);
    terrain.set_layers({{.name = "ice"}});
    EXPECT_EQ(on_rock.count(), 0);
}

TEST(Scatter, AfterAnyEditsAndTravelEqualsANewOne) {
    Random random(1);
    for (int trial = 0; trial < 12; ++trial) {
        const DVec2 size{random.uniform(60, 200), random.uniform(60, 200)};
        Terrain terrain(TerrainSettings{.size = size, .height = 10, .resolution = trial % 4 == 0 ? 9 : 129});
        const ScatterSettings settings{.density = 0.9F,
                                       .layers = {"grass"},
                                       .alignment = 0.5F,
                                       .seed = random.bits(),
                                       .max_instances = trial % 3 == 0 ? 500 : 9000,
                                       .radius = trial % 5 == 0 ? 70.0F : 25.0F};
        Scatter scatter(terrain, settings);
        DVec3 viewer{};
        for (int step = 0; step < 24; ++step) {
            if (step % 6 == 0) {
                viewer = {random.uniform(-30, 30), random.uniform(5, 40), random.uniform(-30, 30)};
                scatter.follow(viewer);
            }
            const DVec2 centre = horizontal(viewer) + DVec2{random.uniform(-40, 40), random.uniform(-40, 40)};
            stamp(terrain, {static_cast<BrushMode>(step % 3), random.uniform(1, 0.6F * settings.radius)}, centre,
                  random.uniform(0, 3));
            ASSERT_TRUE(alike(scatter, seen_from(viewer, terrain, settings))) << trial << ' ' << step;
        }
    }
}

TEST(Scatter, AStrokeRewritesOnlyTheTilesThatItTouches) {
    Terrain terrain(flat_field(129, 129));
    const Scatter scatter = seen_from({}, terrain, {});
    std::set<std::uint64_t> revisions;
    for_each_instance(scatter,
                      [&](const DVec3&, const auto&, const ScatterTile& tile) { revisions.insert(tile.revision); });
    EXPECT_EQ(revisions.size(), 64);

    stamp(terrain, {.radius = 4}, {8, 24}, 0.1F);
    for_each_instance(scatter, [&](const DVec3&, const auto&, const ScatterTile& tile) {
        ASSERT_EQ(revisions.contains(tile.revision), tile.origin != DVec3(0, 0, 16));
    });
}

TEST(Scatter, ExistsOnlyNearTheViewerHoweverLargeTheTerrain) {
    const Terrain terrain(flat_field(3, 3, {1e5, 1e5}));
    Scatter scatter(terrain, {.radius = 50});
    EXPECT_LE(scatter.tiles().size(), 64);
    for (const DVec3& viewer : {DVec3(5e4, 2, -7e4), DVec3(5e4 + 20, 40, -7e4)}) {
        scatter.follow(viewer);
        int within = 0;
        for_each_instance(scatter, [&](const DVec3& root, const auto&, const ScatterTile&) {
            within += glm::distance(root, viewer) <= 50 ? 1 : 0;
            ASSERT_LE(glm::distance(root, viewer), 50 + std::numbers::sqrt2 * scatter.tile_size());
        });
        EXPECT_NEAR(within, pi * (50 * 50 - viewer.y * viewer.y), 30);
    }
    scatter.follow({0, 51, 0});
    EXPECT_EQ(scatter.count(), 0);
}

TEST(Scatter, TheCapDropsTheFarthest) {
    const Terrain terrain(flat_field(3, 3, {500, 500}));
    const Scatter scatter = seen_from({1, 2, 1}, terrain, {.max_instances = 1000});
    EXPECT_EQ(scatter.count(), 1000);
    for_each_instance(scatter, [](const DVec3& root, const auto&, const ScatterTile&) {
        ASSERT_LE(std::max(std::abs(root.x), std::abs(root.z)), 16);
    });
}

TEST(Scatter, EveryPrefixOfATileIsEven) {
    const Terrain terrain(flat_field(3, 3, {500, 500}));
    const Scatter scatter = seen_from({}, terrain, {.radius = 20});
    ASSERT_GT(scatter.count(), 0);
    for (const ScatterTile& tile : scatter.tiles()) {
        std::array<int, 16> in_sixteenth{};
        for (const ScatterInstance& instance : tile.instances) {
            ++in_sixteenth.at(static_cast<int>(instance.position.z / 4) * 4 +
                              static_cast<int>(instance.position.x / 4));
            ASSERT_LE(std::ranges::max(in_sixteenth) - std::ranges::min(in_sixteenth), 1);
        }
    }
}

TEST(Scatter, SteadySculptingAndTravelAllocateNothing) {
    Terrain terrain(flat_field(257, 65));
    const TerrainHistory history(terrain);
    Scatter scatter(terrain, {.radius = 20});
    const auto lap = [&] {
        for (int step = 0; step < 60; ++step) {
            const double x = 3.0 * step - 90;
            scatter.follow({x, 2, 0});
            stamp(terrain, {static_cast<BrushMode>(step % 3)}, {x, 0}, 0.01F);
        }
    };
    lap();
    EXPECT_EQ(count_allocations(lap), 0);
    EXPECT_GT(scatter.count(), 1000);
}

TEST(Scatter, DependsOnItsSeedAndOutlivesItsTerrain) {
    std::optional<Terrain> terrain(std::in_place, flat_field(20, 20));
    Scatter scatter = seen_from({}, *terrain, {.seed = 1});
    EXPECT_FALSE(alike(scatter, seen_from({}, *terrain, {.seed = 2})));
    terrain.reset();
    scatter.follow({9, 0, 9});
    EXPECT_EQ(scatter.count(), 0);
}

TEST(Scatter, RefusesBadSettings) {
    const Terrain terrain(flat_field(2, 2, {1e5, 1e5}));
    for (const ScatterSettings& settings : {ScatterSettings{.density = 0},
                                            {.density = NAN},
                                            {.layers = {"gras"}},
                                            {.slope = {1, 0}},
                                            {.scale = {}},
                                            {.max_instances = -1},
                                            {.radius = infinity}}) {
        EXPECT_THROW(Scatter(terrain, settings), Error);
    }
    EXPECT_THROW(seen_from({0, NAN, 0}, terrain, {}), Error);
}

}  // namespace
}  // namespace farshore
