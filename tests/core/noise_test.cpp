#include "farshore/core/noise.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "farshore/core/error.hpp"
#include "farshore/core/random.hpp"
#include "farshore/core/tasks.hpp"
#include "support/simd_targets.hpp"

namespace farshore {
namespace {

std::vector<float> filled(const NoiseSettings& settings, const NoiseGrid& grid) {
    std::vector<float> values(static_cast<std::size_t>(grid.columns) * grid.rows, NAN);
    fill_noise(settings, grid, values);
    return values;
}

double mean_product(const std::vector<float>& a, const std::vector<float>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
}

TEST(Noise, AGridIsItsPointsOnEveryInstructionSet) {
    for (const NoiseSettings settings : {NoiseSettings{.seed = 3}, {.ridged = true}, {.terraces = 5}}) {
        const NoiseGrid grid{{-1e6, 1e6}, {1.5, -7}, 141, 35};
        const auto expected = filled(settings, grid);
        for_each_simd_target([&] {
            const auto values = filled(settings, grid);
            for (int index = 0; index < grid.columns * grid.rows; ++index) {
                const DVec2 position = grid.origin + grid.step * DVec2(index % grid.columns, index / grid.columns);
                ASSERT_NEAR(values[index], expected[index], 2e-5);
                ASSERT_NEAR(noise_at(settings, position), expected[index], 2e-5);
            }
        });
    }
}

TEST(Noise, FillsItsRangeWithoutBeingCutOff) {
    const auto values = filled({.octaves = 1, .frequency = 1}, {{0, 0}, {0.37, 0.37}, 300, 300});
    const auto [low, high] = std::ranges::minmax(values);
    EXPECT_TRUE(low > -1 && low < -0.95) << low;
    EXPECT_TRUE(high < 1 && high > 0.95) << high;
    EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / values.size(), 0, 0.02);
}

TEST(Noise, SeedsAreUnrelated) {
    const NoiseGrid grid{{0, 0}, {170, 170}, 100, 100};
    const auto first = filled({.seed = 0}, grid);
    for (const std::uint64_t seed : {1ULL, 2ULL, 1ULL << 32U}) {
        EXPECT_LT(std::abs(mean_product(first, filled({.seed = seed}, grid))), 0.05 * mean_product(first, first));
    }
}

TEST(Noise, NoDirectionIsSpecial) {
    const NoiseSettings settings{.octaves = 1, .frequency = 1};
    const auto here = filled(settings, {{0, 0}, {1.3, 1.3}, 200, 200});
    std::vector<double> likeness;
    for (int bearing = 0; bearing < 180; bearing += 15) {
        const DVec2 lag = 0.3 * DVec2(std::cos(radians(bearing)), std::sin(radians(bearing)));
        likeness.push_back(mean_product(here, filled(settings, {lag, {1.3, 1.3}, 200, 200})) /
                           mean_product(here, here));
    }
    const auto [low, high] = std::ranges::minmax(likeness);
    EXPECT_GT(low, 0.5);
    EXPECT_LT(high - low, 0.02);
}

TEST(Noise, IsSmoothAtMillimetreStepsAThousandKilometresOut) {
    const auto values = filled({.frequency = 0.05F}, {{1e6, -1e6}, {0.001, 0}, 2000, 1});
    for (std::size_t index = 2; index < values.size(); ++index) {
        ASSERT_NEAR(values[index] - values[index - 1], values[index - 1] - values[index - 2], 5e-6);
    }
    EXPECT_NE(values.front(), values.back());
}

TEST(Noise, RidgesAreTheFoldedNoise) {
    Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const DVec2 position{random.uniform(-999, 999), random.uniform(-999, 999)};
        const float ridge = 1 - std::abs(noise_at({.octaves = 1}, position));
        EXPECT_NEAR(noise_at({.octaves = 1, .ridged = true}, position), 2 * ridge * ridge - 1, 1e-5);
    }
}

TEST(Noise, TerracesPutHalfTheGroundOnTreads) {
    const auto values = filled({.terraces = 8}, {{0, 0}, {50, 50}, 100, 100});
    EXPECT_NEAR(std::ranges::count_if(values, [](float value) { return value * 4 == std::round(value * 4); }), 5000,
                300);
}

TEST(Noise, DoesNotDependOnTheThreadCount) {
    const NoiseGrid grid{{0, 0}, {1, 1}, 500, 400};
    set_thread_count(1);
    const auto alone = filled({.octaves = 2}, grid);
    set_thread_count(3);
    EXPECT_EQ(alone, filled({.octaves = 2}, grid));
}

TEST(Noise, RefusesBadSettings) {
    for (const NoiseSettings settings : {NoiseSettings{.octaves = 0},
                                         {.octaves = 17},
                                         {.frequency = NAN},
                                         {.lacunarity = infinity},
                                         {.persistence = -1},
                                         {.terraces = -1}}) {
        EXPECT_THROW(noise_at(settings, {0, 0}), Error);
    }
    EXPECT_THROW(noise_at({}, {NAN, 0}), Error);
    EXPECT_THROW(noise_at({}, {0, 1e300}), Error);
    std::vector<float> too_few(5);
    EXPECT_THROW(fill_noise({}, {{0, 0}, {1, 1}, 2, 3}, too_few), Error);
}

}  // namespace
}  // namespace farshore
