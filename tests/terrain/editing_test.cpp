#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "farshore/core/error.hpp"
#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/history.hpp"
#include "ground.hpp"
#include "support/simd_targets.hpp"

namespace farshore {
namespace {

constexpr std::size_t tile_bytes = sizeof(SavedTiles::Tile<float>);

float largest_difference(const Terrain& a, const Terrain& b) {
    float largest = 0;
    for (std::size_t index = 0; index < a.heights().size(); ++index) {
        largest = std::max(largest, std::abs(a.heights()[index] - b.heights()[index]));
    }
    return largest;
}

void poke(Terrain& terrain, int x, int z) {
    terrain.set_heights({x, z, 1, 1}, std::array{terrain.height(x, z) + 1});
}

TEST(Brush, RaisesARoundCosineBetweenSamplesOfOblongCells) {
    for_each_simd_target([] {
        Terrain terrain(flat_field(41, 21, {0.5, 1.25}));
        const DVec2 centre{-6.13, 0.4};
        const SampleRect rect = stamp(terrain, {.radius = 7, .strength = 6}, centre, 0.5F);
        EXPECT_EQ(rect, SampleRect::between(0, 5, 22, 16));
        for (int z = 0; z < terrain.rows(); ++z) {
            for (int x = 0; x < terrain.columns(); ++x) {
                const double r = glm::distance(terrain.sample_to_world({x, z}), centre) / 7;
                ASSERT_NEAR(terrain.height(x, z), r < 1 ? 1.5 + 1.5 * std::cos(pi * r) : 0, r < 1 ? 1e-5 : 0);
            }
        }
        stamp(terrain, {BrushMode::lower, 7, 3}, centre, 1);
        EXPECT_LT(terrain.bounds().size().y, 1e-6);
    });
}

TEST(Brush, SmallerThanACellStillDigs) {
    Terrain terrain(flat_field(4, 4, {30, 90}));
    stamp(terrain, {BrushMode::lower, 0.1F, 6}, {0, 0}, 1);
    EXPECT_LT(terrain.height_at({0, 0}), -1);
}

TEST(Brush, DoesTheSameAt30And240Hertz) {
    for (const BrushMode mode : {BrushMode::raise, BrushMode::smooth}) {
        Random random(1);
        Terrain slow(jagged_field(33, 33, {0.75, 0.75}, random));
        Terrain fast(slow.field());
        const Terrain untouched(slow.field());
        for (int frame = 0; frame < 72; ++frame) {
            stamp(fast, {mode}, {1, 2}, 1.0F / 240);
            if (frame % 8 == 0) {
                stamp(slow, {mode}, {1, 2}, 1.0F / 30);
            }
        }
        EXPECT_GT(largest_difference(slow, untouched), 1.5);
        EXPECT_LT(largest_difference(slow, fast), mode == BrushMode::smooth ? 0.06 : 1e-4);
    }
}

TEST(Brush, SmoothingKeepsAPlaneUpToItsEdges) {
    Terrain terrain(field_of(20, 13, {1, 2}, [](DVec2 p) { return p.x - 0.5 * p.y; }));
    const Terrain plane(terrain.field());
    stamp(terrain, {BrushMode::smooth, 30}, {3, 3}, 1e6);
    EXPECT_LT(largest_difference(terrain, plane), 1e-5);
}

TEST(Brush, ALargeOneSmoothsLargeBumpsAtTheStatedRate) {
    // Ripples that are half the radius across: 25 cells.
    Terrain terrain(
        field_of(129, 129, {30, 30}, [](DVec2 p) { return 100 * std::cos((p.x / 30 - 64) * 2 * pi / 25); }));
    const Brush brush{BrushMode::smooth, 1440, 1080};
    for (int frame = 0; frame < 10; ++frame) {
        stamp(terrain, brush, {0, 0}, 1.0F / 60);
    }
    EXPECT_NEAR(terrain.height_at({0, 0}), 100 / std::numbers::e, 4);
}

TEST(Brush, EveryKindRewritesAndKeepsOnlyWhatItCoversOnAnyTerrain) {
    for (int mode = 0; mode <= static_cast<int>(BrushMode::fill_hole); ++mode) {
        const auto cost_on = [&](int side) {
            Terrain terrain(field_of(side, side, {1, 1}, [](DVec2 p) { return std::sin(p.x) + std::sin(p.y); }));
            const TerrainHistory history(terrain);
            std::size_t samples = 0;
            const Connection count =
                terrain.on_changed.connect([&](const TerrainChange& change) { samples += change.rect.area(); });
            stamp(terrain, {.mode = static_cast<BrushMode>(mode), .radius = 10, .layer = 1},
                  terrain.sample_to_world({48, 48}), 0.02F);
            return std::pair(samples, history.bytes());
        };
        const auto cost = cost_on(97);
        EXPECT_EQ(cost_on(289), cost) << mode;
        EXPECT_LE(cost.first, 25 * 25) << mode;
        EXPECT_LE(cost.second, 3 * tile_bytes) << mode;
    }
}

TEST(Brush, MissesQuietlyAndRefusesBadNumbers) {
    Terrain terrain(flat_field(9, 9));
    EXPECT_TRUE(stamp(terrain, {}, {1e11, 0}, 1).empty());
    EXPECT_TRUE(stamp(terrain, {BrushMode::smooth}, {0, 0}, 0).empty());
    EXPECT_THROW(stamp(terrain, {.radius = 0}, {0, 0}, 1), Error);
    EXPECT_THROW(stamp(terrain, {.strength = NAN}, {0, 0}, 1), Error);
    EXPECT_THROW(stamp(terrain, {}, {0, NAN}, 1), Error);
    EXPECT_THROW(stamp(terrain, {}, {0, 0}, -1), Error);
    EXPECT_EQ(terrain.bounds().size().y, 0);
    stamp(terrain, {.strength = 1e9}, {0, 0}, 1);
    EXPECT_EQ(terrain.height_at({0, 0}), Terrain::max_height);
}

TEST(Brush, QueriesAgreeToAMillimetreAfterTenThousandStrokes) {
    Random random(2);
    Terrain terrain(TerrainSettings{.size = {48, 36}, .height = 16, .resolution = 50, .centre = {5e5, -1e6}});
    for (int stroke = 0; stroke < 10000; ++stroke) {
        const Brush brush{static_cast<BrushMode>(stroke % 3), random.uniform(0.5F, 3)};
        stamp(terrain, brush, random_place(terrain, random), stroke % 3 == 2 ? 0.005F : 0.3F);
    }
    for (int trial = 0; trial < 100; ++trial) {
        const DVec2 place = random_place(terrain, random);
        const DVec3 point{place.x, terrain.height_at(place), place.y};
        ASSERT_NEAR(plain_raycast(terrain, ray_down(place))->point.y, point.y, 1e-3);

        const Ray ray = ray_between(point + DVec3{random.uniform(-60, 60), random.uniform(0, 20), 30}, point);
        ASSERT_LT(glm::distance(terrain.raycast(ray).value().point, plain_raycast(terrain, ray).value().point), 1e-3);
    }
}

TEST(History, UndoesAndRedoesWholeStrokesBitForBit) {
    Random random(3);
    Terrain terrain(jagged_field(70, 45, {1, 1}, random));
    TerrainHistory history(terrain);
    std::vector<std::vector<float>> states{heights_of(terrain)};
    std::size_t now = 0;
    for (int action = 0; action < 200; ++action) {
        const int choice = random_int(random, 0, 2);
        if (choice == 0) {
            for (int edit = random_int(random, 1, 3); edit > 0; --edit) {
                stamp(terrain, {}, random_place(terrain, random), 0.1F);
            }
            history.end_stroke();
            states.resize(++now);
            states.push_back(heights_of(terrain));
        } else if (choice == 1) {
            ASSERT_EQ(history.undo(), now > 0);
            now -= now > 0 ? 1 : 0;
        } else {
            ASSERT_EQ(history.redo(), now + 1 < states.size());
            now = std::min(now + 1, states.size() - 1);
        }
        ASSERT_EQ(heights_of(terrain), states[now]);
    }
}

TEST(History, KeepsTheTilesTouchedUnderItsCap) {
    Terrain terrain(flat_field(200, 200));
    TerrainHistory history(terrain, 3 * tile_bytes);
    for (int stroke = 1; stroke <= 5; ++stroke) {
        poke(terrain, 40, 40);
        poke(terrain, 41, 40);
        history.end_stroke();
        EXPECT_EQ(history.bytes(), std::min(stroke, 3) * tile_bytes);
    }
    while (history.undo()) {
    }
    EXPECT_EQ(terrain.height(40, 40), 2);
}

TEST(History, NeverUndoesPartOfAStrokeThatIsTooLarge) {
    Terrain terrain(flat_field(200, 200));
    TerrainHistory history(terrain, 3 * tile_bytes);
    for (int x = 0; x < 200; x += SavedTiles::side) {
        poke(terrain, x, 0);
    }
    EXPECT_EQ(history.bytes(), 0);
    EXPECT_FALSE(history.undo());
    poke(terrain, 0, 0);
    EXPECT_TRUE(history.undo());
    EXPECT_EQ(terrain.height(0, 0), 1);
}

TEST(Snapshot, RestoresOnlyWhatWasTouchedAndCanBeUndone) {
    Random random(4);
    std::optional<Terrain> terrain(std::in_place, jagged_field(130, 100, {1, 1}, random));
    const std::vector<float> loaded = heights_of(*terrain);
    TerrainSnapshot snapshot(*terrain);
    TerrainHistory history(*terrain);
    poke(*terrain, 129, 99);
    poke(*terrain, 0, 0);
    history.end_stroke();
    const std::vector<float> edited = heights_of(*terrain);
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(snapshot.bytes(), 2 * tile_bytes);
        snapshot.restore();
        EXPECT_EQ(heights_of(*terrain), loaded);
        history.undo();
        EXPECT_EQ(heights_of(*terrain), edited);
    }

    terrain.reset();
    snapshot.restore();
    EXPECT_FALSE(history.undo());
}

}  // namespace
}  // namespace farshore
