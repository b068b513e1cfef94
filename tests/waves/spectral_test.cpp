#include <gtest/gtest.h>

#include <complex>
#include <thread>

#include "farshore/core/tasks.hpp"
#include "farshore/marine/fft.hpp"
#include "farshore/marine/wave_record.hpp"
#include "support/error_message.hpp"
#include "support/sanitized.hpp"
#include "support/simd_targets.hpp"
#include "waves/exact_sea.hpp"

namespace farshore {
namespace {

constexpr double thirty_days = 30 * 86'400;
constexpr DVec2 far_out{1e6, -1e6};

std::vector<float> heights_of(const WaveSurface& surface, std::span<const DVec2> positions) {
    std::vector<float> heights(positions.size());
    surface.sample({.positions = positions, .heights = heights});
    return heights;
}

double largest_difference(std::span<const float> a, std::span<const float> b) {
    Errors errors;
    for (std::size_t index = 0; index < a.size(); ++index) {
        errors.add(a[index] - b[index]);
    }
    return errors.worst;
}

/// Against the exact sum, at the places to which the exact sum moves some grid points.
Errors height_errors(const SpectralWaves& waves, double time, DVec2 centre, int count) {
    const WaveSurface surface = waves.at(time);
    const ExactSea exact(surface, waves.settings().depth);
    Errors errors;
    for (const DVec2 grid_point : scattered_points(count, 5000, centre)) {
        const DVec3 point = exact.point(grid_point);
        errors.add(surface.height_at(horizontal(point)) - point.y);
    }
    return errors;
}

const std::array<SpectralWavesSettings, 7> seas{{
    {},
    {.sea = {.significant_height = 0.02, .peak_period = 0.6}},
    {.sea = {.significant_height = 0.3, .peak_period = 2.5, .from = 1}, .seed = 3},
    {.sea = {.significant_height = 2.4, .peak_period = 4, .spread = 500}},
    {.sea = {.significant_height = 2, .peak_period = 9, .swell = {.height = 1}}, .depth = 8, .time_scale = 0.5},
    {.sea = {.significant_height = 15, .peak_period = 15}, .seed = 9},
    {.sea = {.wind_speed = 7}, .sample_spacing = 0.1, .longest_peak_period = 14},
}};

TEST(SpectralWaves, HeightsAreTheExactSumFromRipplesToAStormFarOutAndLate) {
    for (const SpectralWavesSettings& settings : seas) {
        const SpectralWaves waves(settings);
        const double scale = std::min(1.0, waves.significant_height() / 2.6);
        for (const auto& [time, centre] : {std::pair(-3.7, DVec2(0)), std::pair(thirty_days + 0.9, far_out)}) {
            const Errors errors = height_errors(waves, time, centre, sanitized ? 40 : 800);
            EXPECT_LT(errors.rms(), 0.005 * scale) << waves.significant_height();
            EXPECT_LT(errors.worst, 0.025 * scale) << waves.significant_height();
        }
    }
}

TEST(SpectralWaves, FlowIsAirysAtEveryDepth) {
    for (const SpectralWavesSettings& settings : seas) {
        const SpectralWaves waves(settings);
        const WaveSurface surface = waves.at(12.5);
        const ExactSea exact(surface, settings.depth);
        Errors speed;
        Errors push;
        for (const double share : {0.0, 0.01, 0.03, 0.1, 0.3}) {
            const double below = std::min(settings.depth, share * wavelength(waves.spectrum().peak_period()));
            Errors velocity;
            Errors acceleration;
            for (const DVec2 point : scattered_points(sanitized ? 10 : 100, 5000)) {
                const WaterFlow truth = exact.flow(point, below);
                const WaterFlow found = surface.flow_below(point, static_cast<float>(below));
                velocity.add(glm::distance(found.velocity, truth.velocity));
                acceleration.add(glm::distance(found.acceleration, truth.acceleration));
                if (share == 0) {
                    speed.add(glm::length(truth.velocity));
                    push.add(glm::length(truth.acceleration));
                }
            }
            EXPECT_LT(velocity.rms(), 0.02 * speed.rms()) << waves.significant_height() << " " << below;
            EXPECT_LT(acceleration.rms(), 0.06 * push.rms()) << waves.significant_height() << " " << below;
        }
    }
}

TEST(SpectralWaves, ARecordHasTheHeightsThatPhysicsFeels) {
    SpectralWaves waves(seas[4]);
    waves.set_sea({.significant_height = 1, .peak_period = 5}, 0, 10);
    const WaveRecordSettings settings{.gauges = scattered_points(3, 500), .start = 2, .seconds = 3, .step = 0.5};
    for_each_simd_target([&] {
        const auto records = record_waves(waves, settings);
        for (int step = 0; step < 7; ++step) {
            const WaveSurface surface = waves.at(2 + step * 0.5);
            for (int gauge = 0; gauge < 3; ++gauge) {
                EXPECT_NEAR(records[gauge].at(step), surface.height_at(settings.gauges[gauge]), 1e-5);
            }
        }
    });
}

TEST(SpectralWaves, EveryInstructionSetGivesTheSameSea) {
    for_each_simd_target([] {
        const SpectralWaves waves(seas[4]);
        EXPECT_NEAR(waves.significant_height(), std::hypot(2, 1), 1e-3);
        EXPECT_LT(height_errors(waves, 77.7, far_out, 30).worst, 0.015);
        const WaveSurface surface = waves.at(5);
        const WaterFlow truth = ExactSea(surface, 8).flow({3, 4}, 2);
        EXPECT_LT(glm::distance(surface.flow_below({3, 4}, 2).velocity, truth.velocity), 0.01);
        const float rise = (waves.at(5.01).height_at({3, 4}) - waves.at(4.99).height_at({3, 4})) / 0.02F;
        EXPECT_NEAR(surface.rise_rate_at({3, 4}), rise, 0.02);
    });
}

TEST(SpectralWaves, SignificantHeightDependsOnNeitherSeedNorResolution) {
    Random random(1);
    for (int trial = 0; trial < (sanitized ? 4 : 24); ++trial) {
        const double period = std::pow(2, random.uniform(-1, 4.5F));
        const double depth = trial % 3 == 0 ? 0.2 * wavelength(period) : deep_water;
        const double height = wavelength(period, depth) * random.uniform(0.001F, 0.04F);
        const SpectralWaves waves({.sea = {.significant_height = height,
                                           .peak_period = period,
                                           .from = random.uniform(0, 7),
                                           .gamma = random.uniform(1, 10),
                                           .spread = std::pow(10, random.uniform(-1, 5))},
                                   .depth = depth,
                                   .seed = random.bits(),
                                   .resolution = 64 << (trial % 4)});
        EXPECT_NEAR(waves.significant_height() / height, 1, 0.001) << period;
    }
    const std::vector points = scattered_points(20, 1000);
    const std::vector usual = heights_of(SpectralWaves().at(1), points);
    EXPECT_EQ(heights_of(SpectralWaves({.resolution = 64}).at(1), points), usual);
    EXPECT_GT(largest_difference(heights_of(SpectralWaves({.seed = 1}).at(1), points), usual), 0.5);
}

TEST(SpectralWaves, HalfHourRecordsHaveTheHeightPeriodAndLevelAskedFor) {
    const std::vector<DVec2> asked =
        sanitized ? std::vector<DVec2>{{4, 10}} : std::vector<DVec2>{{1, 4}, {2.6, 6.7}, {4, 10}};
    for (const DVec2 sea : asked) {
        const SpectralWaves waves({.sea = {.significant_height = sea.x, .peak_period = sea.y}, .seed = 5});
        const double step = sea.y / 16;
        WaveStatistics mean;
        for (const auto& record : record_waves(
                 waves, {.gauges = scattered_points(32, 3000), .seconds = sanitized ? 300.0 : 1800.0, .step = step})) {
            const WaveStatistics one = wave_statistics(record, step);
            mean.significant_height += one.significant_height / 32;
            mean.zero_crossing_period += one.zero_crossing_period / 32;
            mean.mean_level += one.mean_level / 32;
        }
        EXPECT_NEAR(mean.significant_height / sea.x, 1, sanitized ? 0.08 : 0.03);
        EXPECT_NEAR(mean.zero_crossing_period / (0.7776 * sea.y), 1, 0.05);
        EXPECT_NEAR(mean.mean_level / sea.x, 0, 0.002);
    }
}

TEST(SpectralWaves, TheModesAreWhatThePhysicsAndThePatchesPromise) {
    for (const SpectralWavesSettings& settings : seas) {
        const SpectralWaves waves(settings);
        const SpectralModes modes = waves.modes_at(0);
        const double peak = wavelength(waves.spectrum().peak_period(), settings.depth);
        EXPECT_GE(modes.patches->front().length, 7.999 * peak);
        EXPECT_LE(modes.felt_wavelength, std::min(2.0, peak / 10));
        double before = 0;
        int faults = 0;
        for (const WavePatch& patch : *modes.patches) {
            for (std::size_t i = 0; i < patch.size(); ++i) {
                const double k = std::hypot(patch.column[i], patch.row[i]) * two_pi / patch.length;
                const bool right =
                    k > before * (1 - 1e-12) && (i < patch.felt_count) == (two_pi / k >= modes.felt_wavelength) &&
                    std::abs(two_pi * patch.frequency[i] / wave_frequency(k, settings.depth) - 1) < 0.00501 &&
                    std::abs(std::remainder(patch.frequency[i] - patch.fraction[i] * 0x1p-32, 1)) < 1e-4;
                faults += right ? 0 : 1;
                before = k;
            }
        }
        EXPECT_EQ(faults, 0);
    }
    const ModeCounts counts = SpectralWaves({.resolution = 512}).mode_counts();
    EXPECT_GT(counts.drawn, 200'000);
    EXPECT_EQ(counts.felt, SpectralWaves().mode_counts().felt);
    EXPECT_EQ(SpectralWaves({.sea = {.significant_height = 0}}).mode_counts().drawn, 0);
}

TEST(SpectralWaves, TheyRunAwayFromTheirBearing) {
    for (const auto& [bearing, towards] : {std::pair(0.0, DVec2(0, 1)), {90.0, {-1, 0}}, {225.0, {1, -1}}}) {
        const WaveSurface surface = SpectralWaves({.sea = {.from = glm::radians(bearing)}}).at(4);
        // A travelling surface rises where it slopes down towards the way that it goes.
        DVec2 drift(0);
        for (const DVec2 position : scattered_points(4000, 2000)) {
            const SurfaceSample at = surface.sample(position);
            drift += DVec2(horizontal(at.normal) * at.rise_rate);
        }
        EXPECT_GT(glm::dot(glm::normalize(drift), glm::normalize(towards)), std::cos(0.1)) << bearing;
    }
}

TEST(SpectralWaves, NothingJittersFarOutOrLate) {
    const SpectralWaves waves({.sea = {.swell = {.height = 1}}});
    for (const bool in_time : {true, false}) {
        std::vector<float> heights;
        for (int step = -20; step < 20; ++step) {
            const double moved = 0.002 * step;
            heights.push_back(
                waves.at(thirty_days + (in_time ? moved : 0)).sample(far_out + (in_time ? 0 : moved)).height);
        }
        for (std::size_t i = 2; i < heights.size(); ++i) {
            EXPECT_NEAR(heights[i] - heights[i - 1], heights[i - 1] - heights[i - 2], 5e-5);
        }
        EXPECT_GT(std::abs(heights.back() - heights.front()), 1e-3);
    }
}

TEST(SpectralWaves, NoPatchsLengthRepeatsTheLookOfTheSea) {
    const WaveSurface surface = SpectralWaves().at(9);
    for (const WavePatch& patch : *spectral_field(surface).modes().patches) {
        double together = 0;
        double alone = 0;
        for (const DVec2 position : scattered_points(2000, 3000)) {
            const Vec2 tilt = horizontal(surface.normal_at(position));
            together += glm::dot(
                tilt, horizontal(surface.normal_at(position + DVec2(0, patch.length * std::ceil(100 / patch.length)))));
            alone += glm::dot(tilt, tilt);
        }
        EXPECT_LT(together / alone, 0.6) << patch.length;
    }
}

TEST(SpectralWaves, ALoopRepeatsAndTimeScales) {
    const std::vector points = scattered_points(20, 1000);
    const SpectralWaves looped({.sea = {.swell = {.height = 1}}, .loop_period = 200.5});
    EXPECT_LT(largest_difference(heights_of(looped.at(3), points), heights_of(looped.at(3 + 10 * 200.5), points)),
              1e-3);
    EXPECT_GT(largest_difference(heights_of(looped.at(3), points), heights_of(looped.at(103), points)), 0.5);
    EXPECT_EQ(heights_of(SpectralWaves({.time_scale = 2, .time_offset = 5}).at(3), points),
              heights_of(SpectralWaves().at(11), points));
}

TEST(SpectralWaves, ChangingTheSeaNeverMakesItJumpAndEndsAtTheSeaAskedFor) {
    const SpectralWavesSettings start{
        .sea = {.wind_speed = 3}, .resolution = 64, .sample_spacing = 0.5, .longest_peak_period = 12};
    SpectralWaves waves(start);
    const std::vector points = scattered_points(30, 1000);
    Random random(2);
    SeaSettings sea;
    double time = 0;
    for (int change = 0; change < (sanitized ? 12 : 100); ++change) {
        time += change % 10 == 9 ? 5 : random.uniform(0, 1);
        sea = {.wind_speed = random.uniform(0, 25),
               .from = random.uniform(0, 7),
               .choppiness = random.uniform(0, 2),
               .swell = {.height = random.uniform(0, 3), .from = std::floor(random.uniform(0, 4))}};
        const std::vector before = heights_of(waves.at(time), points);
        waves.set_sea(sea, time);
        EXPECT_LT(largest_difference(heights_of(waves.at(time), points), before), 0.012) << change;
        EXPECT_LT(largest_difference(heights_of(waves.at(time + 0.001), points), before), 0.02) << change;
    }
    EXPECT_LT(height_errors(waves, time + 1, far_out, 30).worst, 0.02);

    EXPECT_TRUE(fails_with([&] { waves.set_sea({.significant_height = 3, .peak_period = 15}, time); },
                           {"15 s", "at most 12 s", "longest_peak_period"}));
    SpectralWavesSettings end = start;
    end.sea = sea;
    EXPECT_EQ(heights_of(waves.at(time + 8), points), heights_of(SpectralWaves(end).at(time + 8), points));
}

TEST(SpectralWaves, ASeaSetAtEveryStepStillArrivesAndKeepsItsLevel) {
    SpectralWaves waves({.sea = {.significant_height = 0}, .resolution = 64, .longest_peak_period = 8});
    for (int step = 0; step < 60; ++step) {
        waves.set_sea({.significant_height = 4, .peak_period = 8}, step / 60.0, 1);
    }
    const WaveStatistics found = wave_statistics(heights_of(waves.at(1), scattered_points(40'000, 5000)), 1);
    EXPECT_NEAR(found.significant_height, 4 * (1 - std::exp(-2)), 0.15);
    EXPECT_NEAR(found.mean_level, 0, 0.015);
}

TEST(SpectralWaves, WorkingAheadAndOnManyThreadsChangesNoBit) {
    set_thread_count(3);
    SpectralWaves ahead({.resolution = 64});
    SpectralWaves plain({.resolution = 64});
    const std::vector points = scattered_points(20, 1000);
    for (int step = 0; step < 40; ++step) {
        if (step == 20) {
            ahead.set_sea({.wind_speed = 8}, 19);
            plain.set_sea({.wind_speed = 8}, 19);
        }
        EXPECT_EQ(heights_of(ahead.at(step), points), heights_of(plain.at(step), points));
        ahead.prefetch(step % 7 == 0 ? -1 : step + 1);
        std::this_thread::sleep_for(std::chrono::microseconds(step % 3 * 200));
    }
    const WaveRecordSettings record{.gauges = points, .seconds = 130};
    const auto together = record_waves(ahead, record);
    set_thread_count(1);
    EXPECT_EQ(record_waves(plain, record), together);
    set_thread_count(0);
}

/// The worst error of one patch's maps at a few nodes, over each quantity's largest value there.
double map_error(const WaveSurface& surface, int number) {
    using enum PatchQuantity;
    const SpectralModes& modes = spectral_field(surface).modes();
    const WavePatch& patch = (*modes.patches)[number];
    constexpr std::array quantities{shift_x, height, shift_z, rise_rate, slope_x, slope_z, height};
    std::vector values(quantities.size(),
                       std::vector<float>(static_cast<std::size_t>(patch.resolution) * patch.resolution));
    std::array<PatchMap, quantities.size()> maps;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        maps[index] = {quantities[index], values[index]};
    }
    write_patch_maps(modes, number, maps);

    const ExactSea exact(surface, 8, number);
    std::array<Errors, quantities.size()> errors;
    std::array<Errors, quantities.size()> sizes;
    for (const IVec2 node :
         {IVec2(0), IVec2(5, 40), IVec2(patch.resolution - 1, 17), IVec2(33, patch.resolution - 1)}) {
        const DVec2 place = DVec2(node) * (patch.length / patch.resolution);
        const DVec3 shift = exact.point(place) - DVec3(place.x, 0, place.y);
        DVec3 rates(0);
        for (const ExactSea::Mode& mode : exact.modes) {
            rates += DVec3(mode.frequency, -mode.k) * (mode.amplitude * std::sin(ExactSea::angle_of(mode, place)));
        }
        const std::array truth{shift.x, shift.y, shift.z, rates.x, rates.y, rates.z, shift.y};
        for (std::size_t index = 0; index < maps.size(); ++index) {
            errors[index].add(values[index][node.y * patch.resolution + node.x] - truth[index]);
            sizes[index].add(truth[index]);
        }
    }
    Errors shares;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        shares.add(errors[index].worst / sizes[index].worst);
    }
    return shares.worst;
}

TEST(SpectralWaves, PatchMapsAreTheExactSums) {
    for (int resolution = 64; resolution <= (sanitized ? 256 : 512); resolution *= 2) {
        const WaveSurface surface = SpectralWaves({.depth = 8, .resolution = resolution}).at(thirty_days + 0.6);
        for_each_simd_target([&] {
            EXPECT_LT(map_error(surface, 0), 1e-4) << resolution;
            EXPECT_LT(map_error(surface, patch_count - 1), 2e-4) << resolution;
        });
    }
    EXPECT_TRUE(
        fails_with([] { write_patch_maps(SpectralWaves().modes_at(0), 0, std::array{PatchMap()}); }, {"256 x 256"}));
}

TEST(InverseFft, MatchesItsDefinition) {
    for_each_simd_target([] {
        for (int size = 16; size <= (sanitized ? 128 : 512); size *= 2) {
            Random random(size);
            std::vector<float> real(static_cast<std::size_t>(size) * size);
            std::vector<float> imaginary(real.size());
            std::vector<std::complex<double>> spectrum;
            for (std::size_t index = 0; index < real.size(); ++index) {
                real[index] = random.uniform(-1, 1);
                imaginary[index] = random.uniform(-1, 1);
                spectrum.emplace_back(real[index], imaginary[index]);
            }
            inverse_fft_2d(size, real, imaginary);
            for (int trial = 0; trial < 4; ++trial) {
                const int place = static_cast<int>(random.bits() % real.size());
                std::complex<double> sum;
                for (int k = 0; k < size * size; ++k) {
                    sum +=
                        spectrum[k] *
                        std::polar(
                            1.0, two_pi * (((k % size) * (place % size) + (k / size) * (place / size)) % size) / size);
                }
                EXPECT_LT(std::abs(sum - std::complex<double>(real[place], imaginary[place])), 2e-6 * size) << size;
            }
        }
    });
    EXPECT_TRUE(fails_with([] { inverse_fft_2d(48, {}, {}); }, {"48", "power of two"}));
    EXPECT_TRUE(fails_with([] { inverse_fft_2d(16, {}, {}); }, {"256"}));
}

}  // namespace
}  // namespace farshore
