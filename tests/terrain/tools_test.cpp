// The brushes beyond raising and smoothing, paint, holes, erosion, resampling and simplifying.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "farshore/core/random.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/erosion.hpp"
#include "farshore/terrain/resample.hpp"
#include "farshore/terrain/scatter.hpp"
#include "farshore/terrain/simplify.hpp"
#include "ground.hpp"
#include "support/error_message.hpp"
#include "support/simd_targets.hpp"

namespace farshore {
namespace {

TerrainSettings hills(int resolution) {
    return {.size = {512, 400}, .height = 120, .resolution = resolution, .noise = {.seed = 2, .octaves = 3}};
}

double sum_of(std::span<const float> heights) {
    return std::accumulate(heights.begin(), heights.end(), 0.0);
}

double moved_since(const std::vector<float>& before, const Terrain& terrain) {
    return std::inner_product(before.begin(), before.end(), terrain.heights().begin(), 0.0, std::plus(),
                              [](float was, float now) { return std::abs(now - was); });
}

TEST(Brush, HardnessGivesAFlatTopAndACosineRim) {
    for_each_simd_target([] {
        Terrain terrain(flat_field(41, 41));
        stamp(terrain, {.radius = 16, .strength = 2, .hardness = 0.5F}, {0, 0}, 1);
        for (int x = 0; x <= 20; ++x) {
            ASSERT_NEAR(terrain.height_at({x, 0}), 1 + std::cos(pi * std::clamp(x / 8.0 - 1, 0.0, 1.0)), 1e-4);
        }
    });
}

TEST(Brush, ASweepOfAnyLengthLeavesAnEvenRidge) {
    for (const float hardness : {0.0F, 0.9F}) {
        Terrain terrain(flat_field(301, 31));
        // A point gets the brush's cross-section, over its speed.
        sweep(terrain, {.radius = 6, .strength = 1e6F, .hardness = hardness}, {-1e6, 0}, {1e6, 0}, 1);
        const float expected = 0.5F * 6 * (1 + hardness);
        for (int x = -150; x <= 150; ++x) {
            ASSERT_NEAR(terrain.height_at({x, 0}), expected, 0.02 * expected) << x;
        }
    }
}

TEST(Brush, FlattensToWhereTheStrokeBeganAndSetsAHeight) {
    for_each_simd_target([] {
        Terrain terrain(field_of(61, 21, {1, 1}, [](DVec2 p) { return p.x; }));
        const Brush flatten{.mode = BrushMode::flatten, .radius = 4, .strength = 100, .hardness = 0.5F};
        Stroke stroke(terrain, {-20, 0});
        stroke.move_to(flatten, {-10, 0}, 1);
        stroke.move_to(flatten, {0, 0}, 1);
        EXPECT_EQ(terrain.height_at({-3, 1}), 10);
        EXPECT_EQ(terrain.height_at({-3, 5}), 27);

        for (int step = 0; step < 10; ++step) {
            stamp(terrain, {.mode = BrushMode::set_height, .radius = 8, .strength = 1, .height = -50}, {20, 0}, 0.1F);
        }
        EXPECT_NEAR(terrain.height_at({20, 0}), -50 + 100 / std::numbers::e, 0.1);
    });
}

TEST(Brush, LaysARampWhenTheStrokeEnds) {
    Random random(1);
    Terrain terrain(jagged_field(61, 61, {1, 0.5}, random));
    const std::vector<float> before = heights_of(terrain);
    const Brush brush{.mode = BrushMode::ramp, .radius = 6, .hardness = 0.6F};
    const DVec2 from(-20, -8);
    const DVec2 to(20, 7);
    const Vec2 ends(terrain.height_at(from), terrain.height_at(to));
    Stroke stroke(terrain, from);
    stroke.move_to(brush, to, 1);
    EXPECT_EQ(heights_of(terrain), before);
    stroke.finish(brush);
    for (int step = 1; step < 20; ++step) {
        const DVec2 aside = glm::normalize(DVec2(-15, 40)) * (step % 3 - 1.0) * 2.0;
        EXPECT_NEAR(terrain.height_at(glm::mix(from, to, step / 20.0) + aside), glm::mix(ends.x, ends.y, step / 20.0F),
                    1e-4);
    }
}

TEST(Brush, SmoothsTowardsTheMeanOfABoxThatFitsTheMap) {
    const Terrain rough({.size = {36, 28}, .height = 9, .resolution = 37, .noise = {.frequency = 0.2F}});
    for_each_simd_target([&] {
        Terrain terrain(rough.field());
        // One pass, of a tenth of the way, with a box that reaches a quarter of the radius.
        stamp(terrain, {.mode = BrushMode::smooth, .radius = 16, .strength = 0.2F, .hardness = 1}, {9, -8}, 1);
        for (int index = 0; index < 37 * 37; ++index) {
            const IVec2 at(index % 37, index / 37);
            const IVec2 reach = glm::min(IVec2(4, 5), glm::min(at, 36 - at));
            std::vector<float> box(static_cast<std::size_t>(2 * reach.x + 1) * (2 * reach.y + 1));
            rough.get_heights({at.x - reach.x, at.y - reach.y, 2 * reach.x + 1, 2 * reach.y + 1}, box);
            const double share = glm::distance(rough.sample_to_world(at), DVec2(9, -8)) < 16 ? 0.1 : 0;
            ASSERT_NEAR(
                terrain.height(at.x, at.y),
                std::lerp(double{rough.height(at.x, at.y)}, sum_of(box) / static_cast<double>(box.size()), share),
                1e-5);
        }
    });
}

TEST(Brush, NoiseIsFixedToTheWorldAndGoesBothWays) {
    Terrain whole(flat_field(65, 65));
    Terrain shifted(flat_field(65, 65));
    const Brush brush{.mode = BrushMode::noise, .radius = 24, .strength = 1, .hardness = 0.8F};
    stamp(whole, brush, {0, 0}, 1);
    stamp(shifted, brush, {5, 3}, 1);
    EXPECT_NEAR(whole.height_at({4, -2}), shifted.height_at({4, -2}), 1e-4);
    EXPECT_LT(whole.bounds().low.y, -0.15);
    EXPECT_GT(whole.bounds().high.y, 0.15);
}

TEST(Paint, CoversTheRulesCanBeTakenOffAndMovesTheGrass) {
    Terrain terrain(flat_field(65, 65));
    Scatter grass(terrain, {.layers = {"grass"}});
    grass.follow({0, 0, 0});
    const int all = grass.count();
    terrain.set_paint({32, 32, 1, 1}, std::vector(1, Paint{0, 51}));
    EXPECT_NEAR(terrain.layer_weights_at({0.5, 0})[1], 0.1, 1e-6);
    EXPECT_NEAR(terrain.layer_weights_at({0.5, 0})[0], 0.9, 1e-6);

    stamp(terrain, {.mode = BrushMode::paint, .radius = 10, .hardness = 1, .layer = 1}, {0, 0}, 5);
    EXPECT_EQ(terrain.layer_at({6, 6}), 1);
    EXPECT_EQ(terrain.layer_at({9, 9}), 0);
    EXPECT_NEAR(all - grass.count(), pi * 100, 20);
    stamp(terrain, {.mode = BrushMode::unpaint, .radius = 20}, {0, 0}, 50);
    EXPECT_TRUE(terrain.data().paint.empty());
    EXPECT_EQ(grass.count(), all);
    sweep(terrain, {.mode = BrushMode::paint, .layer = 1}, {-40, 9}, {40, 9}, 0.001F);
    for (int x = -32; x <= 32; ++x) {
        ASSERT_GT(terrain.layer_weights_at({x, 9})[1], 0.9) << x;
    }

    EXPECT_TRUE(fails_with([&] { terrain.set_paint({0, 0, 1, 1}, std::vector(1, Paint{200, 56})); }, {"paint", "256"}));
    EXPECT_TRUE(fails_with([&] { stamp(terrain, {.mode = BrushMode::paint, .layer = 2}, {0, 0}, 1); }, {"layer is 2"}));
}

/// One dab, in whole numbers. With no layer, it takes paint away.
Paint dabbed(Paint paint, std::optional<int> layer, int step) {
    const int own = layer ? std::min(std::exchange(paint[*layer], 0) + step, 255) : 0;
    const int others = std::accumulate(paint.begin(), paint.end(), 0);
    if (const int room = layer ? 255 - own : std::max(others - step, 0); others > room) {
        std::ranges::transform(paint, paint.begin(), [&](int share) { return share * room / others; });
    }
    paint[layer.value_or(0)] += own;
    return paint;
}

TEST(Paint, TheOtherLayersGiveWayInProportion) {
    Terrain terrain(flat_field(21, 13), std::vector(max_layers, TerrainLayer{}));
    std::vector<Paint> before(terrain.samples().area());
    std::vector<Paint> after(before.size());
    Random random(5);
    for (int trial = 0; trial <= max_layers; ++trial) {
        for (Paint& paint : before) {
            int left = 255;
            std::ranges::generate(paint, [&] {
                const auto share = static_cast<int>(random.bits() % (left / 3 + 1));
                left -= share;
                return share;
            });
        }
        const std::optional layer = trial < max_layers ? std::optional(trial) : std::nullopt;
        const Brush brush{.mode = layer ? BrushMode::paint : BrushMode::unpaint,
                          .radius = 800,
                          .strength = 100,
                          .hardness = 1,
                          .layer = layer.value_or(0)};
        const int step = 1 + trial * 30;
        for_each_simd_target([&] {
            terrain.set_paint(terrain.samples(), before);
            stamp(terrain, brush, {0, 0}, step / (0.632F * 255));
            terrain.get_paint(terrain.samples(), after);
            for (std::size_t index = 0; index < after.size(); ++index) {
                ASSERT_EQ(after[index], dabbed(before[index], layer, step));
            }
        });
    }
}

TEST(Holes, LetRaysThroughToWhatIsBehindAndBearNoScatter) {
    Random random(2);
    Terrain terrain(jagged_field(40, 37, {1, 0.7}, random));
    Scatter things(terrain, {.density = 4});
    things.follow({0, 0, 0});
    std::vector<std::uint8_t> holes(terrain.cells().area());
    std::ranges::generate(holes, [&] { return random.uniform() < 0.4F; });
    terrain.set_holes(terrain.cells(), holes);
    for_each_simd_target([&] {
        for (int trial = 0; trial < 100; ++trial) {
            const DVec2 place = random_place(terrain, random);
            const Ray ray = ray_between({random.uniform(-30, 30), random.uniform(0, 20), 30}, {place.x, 2, place.y});
            const auto expected = plain_raycast(terrain, ray);
            const auto hit = terrain.raycast(ray);
            ASSERT_EQ(hit.has_value(), expected.has_value());
            ASSERT_NEAR(hit ? hit->distance : 0, expected ? expected->distance : 0, 1e-6);
            ASSERT_NE(terrain.raycast(ray_down(place)).has_value(), terrain.hole_at(place));
            ASSERT_TRUE(terrain.raycast(ray_down(place), infinity, AtHoles::stop));
        }
    });
    EXPECT_NEAR(things.count(), 0.6 * 4 * 39 * 36 * 0.7, 150);
    for (const ScatterTile& tile : things.tiles()) {
        EXPECT_TRUE(std::ranges::none_of(tile.instances, [&](const ScatterInstance& instance) {
            return terrain.hole_at(horizontal(tile.origin + DVec3(instance.position)));
        }));
    }
    stamp(terrain, {.mode = BrushMode::fill_hole, .radius = 100}, {0, 0}, 1);
    EXPECT_FALSE(terrain.has_holes());
    EXPECT_TRUE(
        fails_with([&] { terrain.set_holes({39, 0, 1, 1}, std::array<std::uint8_t, 1>{1}); }, {"cells", "39 x 36"}));
}

TEST(Scatter, PatchesCoverAboutTheShareAsked) {
    const Terrain terrain(flat_field(2, 2, {300, 300}));
    for (const float cover : {0.15F, 0.6F}) {
        Scatter groves(terrain, {.density = 0.2F, .radius = 400, .cover = cover, .patch_size = 8});
        groves.follow({0, 0, 0});
        EXPECT_NEAR(groves.count() / (0.2 * 300 * 300), cover, 0.05);
    }
}

/// Of the tenth of the samples that drain the most, by steepest descent, the share that lie below their neighbours'
/// mean.
double rivers_in_valleys(const Terrain& terrain) {
    const std::span<const float> heights = terrain.heights();
    const int side = terrain.columns();
    std::vector<int> inner;
    for (int index = side; index < side * (side - 1); ++index) {
        if (index % side > 0 && index % side < side - 1) {
            inner.push_back(index);
        }
    }
    std::ranges::sort(inner, std::greater(), [&](int index) { return heights[index]; });
    std::vector<int> drained(heights.size(), 1);
    for (const int index : inner) {
        const int lowest = std::ranges::min({index - 1, index + 1, index - side, index + side}, {},
                                            [&](int at) { return heights[at]; });
        drained[lowest] += heights[lowest] < heights[index] ? drained[index] : 0;
    }
    std::ranges::sort(inner, std::greater(), [&](int index) { return drained[index]; });
    inner.resize(inner.size() / 10);
    return static_cast<double>(std::ranges::count_if(
               inner,
               [&](int at) {
                   return heights[at] + 0.1F <
                          (heights[at - 1] + heights[at + 1] + heights[at - side] + heights[at + side]) / 4;
               })) /
           static_cast<double>(inner.size());
}

TEST(Erosion, CutsValleysWhereWaterGathersAndKeepsAllMaterial) {
    Terrain terrain(field_of(97, 97, {4, 4}, [](DVec2 p) { return 120 - 0.5 * glm::distance(p, DVec2(192)); }));
    const std::vector<float> before = heights_of(terrain);
    EXPECT_LT(rivers_in_valleys(terrain), 0.01);
    erode(terrain, {.iterations = 60});
    EXPECT_GT(rivers_in_valleys(terrain), 0.5);
    EXPECT_LT(std::abs(sum_of(terrain.heights()) - sum_of(before)), 1e-5 * moved_since(before, terrain));
    EXPECT_LE(terrain.bounds().high.y, 120.01);
}

TEST(Erosion, SlumpsACliffToTheTalusAngle) {
    for_each_simd_target([] {
        Terrain terrain(field_of(35, 5, {1, 2}, [](DVec2 p) { return p.x < 17 ? 8 : 0; }));
        const double before = sum_of(terrain.heights());
        erode(terrain, {.iterations = 600, .hydraulic = 0, .thermal = 1, .talus = radians(35)});
        EXPECT_NEAR(degrees(terrain.slope_at({-0.5, 0})), 35, 0.5);
        EXPECT_EQ(terrain.height(0, 0), 8);
        EXPECT_NEAR(sum_of(terrain.heights()), before, 1e-3);
    });
}

TEST(Erosion, GivesTheSameBitsOnAnyThreadsAndLeavesNoDataAlone) {
    HeightField field = Terrain(hills(300)).field();
    field.no_data.resize(field.heights.size());
    std::fill_n(field.no_data.begin(), 4000, true);
    std::vector<std::vector<float>> results;
    for (const int threads : {1, 3}) {
        set_thread_count(threads);
        Terrain terrain(field);
        erode(terrain, {.iterations = 4, .hydraulic = 10});
        results.push_back(heights_of(terrain));
        EXPECT_EQ(terrain.field().no_data, field.no_data);
    }
    set_thread_count(0);
    EXPECT_EQ(results[0], results[1]);
    EXPECT_NE(results[0], field.heights);
}

TEST(Erosion, StopsWithNothingChangedAndRefusesBadSettings) {
    Terrain terrain(hills(33));
    EXPECT_THROW(erode(terrain, {}, Progress([](double done) { done < 0.5 ? void() : throw Error("stop"); })), Error);
    EXPECT_TRUE(fails_with([&] { erode(terrain, {.iterations = 0}); }, {"iterations is 0"}));
    EXPECT_EQ(terrain.revision(), 0);
    Terrain flat(flat_field(2, 2));
    erode(flat);
    EXPECT_EQ(flat.bounds().size().y, 0);
}

TEST(Erosion, AsABrushKeepsAllMaterialWithinItsRing) {
    for (const float radius : {40.0F, 190.0F}) {
        Terrain terrain(hills(257));
        const std::vector<float> before = heights_of(terrain);
        const float outside = terrain.height_at(DVec2(0.75 * radius));
        stamp(terrain, {.mode = BrushMode::erode, .radius = radius, .strength = radius}, {0, 0}, 0.1F);
        EXPECT_GT(moved_since(before, terrain), 10);
        EXPECT_LT(std::abs(sum_of(terrain.heights()) - sum_of(before)), 1e-4 * moved_since(before, terrain));
        EXPECT_EQ(terrain.height_at(DVec2(0.75 * radius)), outside);
    }
}

TEST(Resample, KeepsPlanesCornersPlaceAndMarks) {
    HeightField field = field_of(41, 30, {2, 3}, [](DVec2 p) { return p.x - 0.3 * p.y; });
    field.georeference = Georeference{"", {1000, 2, 0, 5000, 0, -3}};
    Terrain terrain(field);
    stamp(terrain, {.mode = BrushMode::cut_hole, .radius = 12}, {20, 10}, 1);
    stamp(terrain, {.mode = BrushMode::paint, .radius = 20, .layer = 0}, {-20, 10}, 9);
    for (const IVec2 size : {IVec2(129, 77), IVec2(17, 12), IVec2(41, 100)}) {
        const Terrain other(resample(terrain, size));
        EXPECT_LT(glm::distance(other.size(), terrain.size()), 1e-9);
        Random random(3);
        for (int trial = 0; trial < 200; ++trial) {
            const DVec2 place = random_place(terrain, random);
            ASSERT_NEAR(other.height_at(place), terrain.height_at(place), 1e-4);
        }
        EXPECT_TRUE(other.hole_at({20, 10}) && !other.hole_at({0, 10}));
        EXPECT_EQ(other.layer_at({-20, 10}), 0);
        const auto& transform = other.field().georeference->transform;
        EXPECT_NEAR(transform[0] + (size.x - 0.5) * transform[1], 1081, 1e-9);
        EXPECT_NEAR(transform[3] + 0.5 * transform[5], 4998.5, 1e-9);
    }
    const Terrain stripes(field_of(101, 2, {1, 1}, [](DVec2 p) { return std::fmod(p.x, 2); }));
    EXPECT_NEAR(Terrain(resample(stripes, {26, 2})).height(9, 0), 0.5, 1e-6);
}

TEST(Simplify, StaysWithinItsErrorWithNoCracksAndExactHoles) {
    Terrain terrain(resample(Terrain(hills(129)), {300, 270}));
    sweep(terrain, {.mode = BrushMode::cut_hole, .radius = 15}, {150, 100}, {190, 180}, 1);
    std::vector<std::uint8_t> holes(terrain.cells().area());
    terrain.get_holes(terrain.cells(), holes);
    for (const float allowed : {0.2F, 3.0F}) {
        const MeshData mesh = simplify(terrain, allowed);
        const auto [error, area] = error_and_area(mesh, terrain);
        EXPECT_LE(error, allowed + 1e-9);
        EXPECT_GT(error, 0.9 * allowed);
        EXPECT_EQ(area, std::ranges::count(holes, 0));
        EXPECT_LT(mesh.vertices.size(), terrain.heights().size() / 10);

        std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            ++edges[std::minmax(mesh.indices[corner], mesh.indices[corner / 3 * 3 + (corner + 1) % 3])];
        }
        for (const auto& [edge, uses] : edges) {
            const DVec2 middle =
                horizontal(mesh.vertices[edge.first].position + mesh.vertices[edge.second].position) / 2.0F;
            const bool open = terrain.hole_at(middle, 0.01) || !terrain.contains(middle * 1.0001);
            ASSERT_EQ(uses, open ? 1 : 2);
        }
    }
}

TEST(Simplify, WithNoErrorGivesTheTerrainsOwnTriangles) {
    Random random(4);
    const Terrain rough(jagged_field(9, 7, {1, 2}, random));
    const MeshData mesh = simplify(rough, 0);
    ASSERT_EQ(mesh.indices.size(), 8 * 6 * 6);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](int index) { return mesh.vertices[mesh.indices[first + index]].position; };
        const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3.0F;
        EXPECT_NEAR(middle.y, rough.height_at(horizontal(middle)), 1e-5);
    }
    EXPECT_EQ(simplify(Terrain(flat_field(200, 100)), 0).indices.size(), 6);
}

}  // namespace
}  // namespace farshore
