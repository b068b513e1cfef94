#include "farshore/marine/ocean.hpp"

#include <gtest/gtest.h>

#include <map>

#include "farshore/core/tasks.hpp"
#include "farshore/marine/sum_of_sines.hpp"
#include "farshore/marine/water_mesher.hpp"
#include "farshore/marine/wave_record.hpp"
#include "farshore/marine/wind.hpp"
#include "support/count_allocations.hpp"
#include "support/error_message.hpp"
#include "support/simd_targets.hpp"
#include "waves/exact_sea.hpp"

namespace farshore {
namespace {

constexpr double late = 30 * 86'400 + 0.4;
constexpr DVec2 far_out{-1e6, 1e6};
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::vector<std::shared_ptr<const Waves>> every_kind() {
    return {std::make_shared<SpectralWaves>(SpectralWavesSettings{.sea = {.swell = {.height = 1}}, .resolution = 64}),
            std::make_shared<SumOfSines>(),
            std::make_shared<RegularWave>(RegularWaveSettings{.height = 3, .period = 5, .from = 1, .choppiness = 1})};
}

TEST(RegularWave, IsAirysWave) {
    // 8 s in 10 m of water is 70.9 m long.
    const RegularWave wave({.height = 2, .period = 8, .from = 0, .depth = 10});
    const double k = two_pi / 70.898;
    const double frequency = two_pi / 8;
    for_each_simd_target([&] {
        for (const DVec2 position : scattered_points(20, 100)) {
            const WaveSurface surface = wave.at(late);
            const double angle = k * position.y - frequency * late;
            EXPECT_NEAR(surface.height_at(position), std::cos(angle), 1e-4);
            const WaterFlow flow = surface.flow_below(position, 4);
            const double steady = frequency * k / 2 * std::sinh(6 * k) / std::sinh(10 * k);
            EXPECT_NEAR(flow.velocity.z, steady + frequency * std::cosh(6 * k) / std::sinh(10 * k) * std::cos(angle),
                        1e-4);
            EXPECT_NEAR(flow.velocity.y, frequency * std::sinh(6 * k) / std::sinh(10 * k) * std::sin(angle), 1e-4);
            EXPECT_NEAR(flow.acceleration.z,
                        frequency * frequency * std::cosh(6 * k) / std::sinh(10 * k) * std::sin(angle), 1e-4);
            EXPECT_NEAR(surface.flow_below(position, 50).velocity.y, 0, 1e-6);
        }
    });
    const WaveStatistics found = wave_statistics(record_waves(wave, {.seconds = 799.9, .step = 0.1})[0], 0.1);
    EXPECT_NEAR(found.significant_height, 2 * std::numbers::sqrt2, 1e-4);
    EXPECT_NEAR(found.zero_crossing_period, 8, 1e-4);
    EXPECT_TRUE(fails_with([] { RegularWave({.height = 3, .period = 3}); }, {"too steep", "at most 2 m"}));
    EXPECT_TRUE(fails_with([] { RegularWave({.height = 3, .period = 20, .depth = 2}); }, {"depth", "1.56 m"}));
}

/// The formula in sum_of_sines.hpp, as a shader would follow it: in floats, about an origin.
Vec3 shader_point(const SinesField& field, DVec2 origin, Vec2 p) {
    const SinesField::Shape& shape = field.shape();
    float y = shape.lift;
    for (const WaveComponent& wave : field.waves()) {
        const Vec2 direction(wave.direction);
        const float angle = static_cast<float>(wave.wavenumber) * glm::dot(direction, p) + wave.phase_at(origin);
        const float a = wave.amplitude * wave.fade(shape.sample_spacing);
        const float e = shape.scale * std::exp(shape.sharpness * (std::sin(angle) - 1));
        y += a * (e - shape.mean);
        p += direction * (shape.push * a * e * shape.sharpness * std::cos(angle));
    }
    return {p.x, y, p.y};
}

TEST(SumOfSines, HeightsFollowTheStatedFormulaFarOutAndLate) {
    const WaveSurface surface = SumOfSines({.seed = 4}).at(late);
    const auto& field = dynamic_cast<const SinesField&>(*surface.layers()[0].field);
    EXPECT_EQ(field.waves().size(), 46);
    EXPECT_NEAR(field.waves()[3].wavenumber, two_pi / (90 * std::pow(0.875, 3)), 1e-12);
    for_each_simd_target([&] {
        Errors errors;
        for (const DVec2 offset : scattered_points(1000, 200)) {
            const Vec3 point = shader_point(field, far_out, Vec2(offset));
            errors.add(surface.height_at(far_out + DVec2(horizontal(point))) - point.y);
        }
        EXPECT_LT(errors.worst, 2e-4);
    });
    EXPECT_TRUE(fails_with([] { SumOfSines({.amplitude = 8}); }, {"sine 1", "too steep"}));
    EXPECT_TRUE(fails_with([] { SumOfSines({.count = 0}); }, {"number of sines"}));
}

TEST(SumOfSines, OneWaveSpansTwiceItsAmplitudeAboutALevelMean) {
    const SumOfSines one({.count = 1, .wavelength = wavelength(8), .amplitude = 1.5, .push = 1});
    const WaveStatistics found = wave_statistics(record_waves(one, {.seconds = 7.99, .step = 0.01})[0], 0.01);
    EXPECT_NEAR(found.highest - found.lowest, 3, 1e-3);
    EXPECT_NEAR(found.mean_level, 0, 1e-4);
    EXPECT_GT(found.highest, -2 * found.lowest);
    // At the surface, the water rises with the surface's own point.
    const DVec2 grid_point(7, 0);
    const double rise = (one.at(2.01).surface_point(grid_point).y - one.at(1.99).surface_point(grid_point).y) / 0.02;
    EXPECT_NEAR(one.at(2).flow_below(grid_point, 0).velocity.y, rise, 1e-3);
    const Vec3 change =
        (one.at(2.01).flow_below(grid_point, 5).velocity - one.at(1.99).flow_below(grid_point, 5).velocity) / 0.02F;
    EXPECT_LT(glm::distance(one.at(2).flow_below(grid_point, 5).acceleration, change), 1e-3);
}

TEST(WaveSurface, NormalsAndRiseRatesAreTheHeightsDerivatives) {
    for (const auto& waves : every_kind()) {
        const WaveSurface surface = waves->at(late);
        const WaveSurface before = waves->at(late - 0.005);
        const WaveSurface after = waves->at(late + 0.005);
        Errors tilt;
        Errors rise;
        Errors miss;
        for (const DVec2 position : scattered_points(300, 1000, far_out)) {
            const SurfaceSample at = surface.sample(position);
            const auto drop = [&](DVec2 step) {
                return surface.sample(position - step).height - surface.sample(position + step).height;
            };
            tilt.add(glm::distance(at.normal, glm::normalize(Vec3(drop({0.01, 0}), 0.02, drop({0, 0.01})))));
            rise.add(at.rise_rate - (after.sample(position).height - before.sample(position).height) / 0.01);
            miss.add(glm::distance(surface.surface_point(position + DVec2(at.offset)),
                                   DVec3(position.x, at.height, position.y)));
        }
        EXPECT_LT(tilt.rms(), 0.002);
        EXPECT_LT(rise.rms(), 0.01);
        EXPECT_LT(miss.worst, 0.001);
    }
}

TEST(WaveSurface, ABatchOfAnySizeGivesWhatSingleQueriesGive) {
    for (const auto& waves : every_kind()) {
        const WaveSurface surface = waves->at(3);
        for_each_simd_target([&] {
            for (const std::size_t count : {0, 1, 7, 17, 64, 131}) {
                const std::vector positions = scattered_points(count, 2e6);
                std::vector<float> heights(count);
                surface.sample({.positions = positions, .heights = heights});
                for (std::size_t index = 0; index < count; ++index) {
                    EXPECT_EQ(heights[index], surface.height_at(positions[index]));
                }
            }
        });
    }
}

TEST(WaveSurface, RefusesBadQueriesAndIgnoresBadGuesses) {
    const WaveSurface surface = SumOfSines().at(0);
    EXPECT_TRUE(fails_with([&] { surface.height_at({not_a_number, 0}); }, {"position", "nan"}));
    EXPECT_TRUE(fails_with([&] { surface.surface_point({0, 1e30}); }, {"position", "1e+30"}));
    EXPECT_TRUE(fails_with([&] { surface.flow_at({0, not_a_number, 0}); }, {"depth"}));
    EXPECT_TRUE(fails_with([] { SumOfSines().at(not_a_number); }, {"time"}));
    const std::vector positions = scattered_points(3, 10);
    std::vector<float> heights(2);
    EXPECT_TRUE(fails_with([&] { surface.sample({.positions = positions, .heights = heights}); },
                           {"3 positions", "2 heights"}));

    heights.resize(3);
    std::vector<Vec2> offsets{Vec2(not_a_number), Vec2(1e30F), Vec2(40, -90)};
    surface.sample({.positions = positions, .heights = heights, .offsets = offsets});
    for (std::size_t index = 0; index < 3; ++index) {
        EXPECT_NEAR(heights[index], surface.height_at(positions[index]), 1e-3);
    }
}

TEST(SurfaceGrid, FollowsTheSurfaceAsItMovesGrowsAndJumps) {
    for (const auto& waves : every_kind()) {
        SurfaceGrid grid(0.25);
        SurfaceSampler sampler;
        Errors nodes;
        Errors between;
        for (int step = 0; step < 60; ++step) {
            const WaveSurface surface = waves->at(step / 60.0);
            const DVec2 low = (step < 40 ? DVec2(0) : far_out) + DVec2(0.11, -0.07) * static_cast<double>(step);
            const DVec2 size(2 + std::sin(step), 3);
            grid.update(surface, low, low + size);
            const IVec2 node(step % grid.columns(), step % grid.rows());
            nodes.add(grid.heights()[node.y * grid.columns() + node.x] -
                      surface.height_at(grid.origin() + DVec2(node) * grid.spacing()));
            const std::array positions{low, low + size, low + 0.37 * size};
            sampler.update(surface, positions);
            for (std::size_t index = 0; index < positions.size(); ++index) {
                const SurfaceSample truth = surface.sample(positions[index]);
                nodes.add(sampler.heights()[index] - truth.height);
                between.add(grid.height_at(positions[index]) - truth.height);
                EXPECT_NEAR(sampler.rise_rates()[index], truth.rise_rate, 0.1);
                EXPECT_NEAR(grid.rise_rate_at(positions[index]), truth.rise_rate, 0.15);
            }
        }
        EXPECT_LT(nodes.worst, 0.002);
        EXPECT_LT(between.rms(), 0.005);
    }
    EXPECT_EQ(SurfaceGrid().height_at({1, 2}), 0);
    EXPECT_TRUE(fails_with([] { SurfaceGrid(0.01).update({}, {0, 0}, {1e5, 1e5}); }, {"nodes"}));
}

/// The mean velocity of a speck of water, carried along by Heun's method.
DVec3 mean_velocity(const Waves& waves, DVec3 start, double seconds, double step) {
    DVec3 place = start;
    WaveSurface surface = waves.at(0);
    for (int index = 1; index <= std::lround(seconds / step); ++index) {
        const DVec3 first = surface.flow_at(place).velocity;
        surface = waves.at(index * step);
        place += (first + DVec3(surface.flow_at(place + first * step).velocity)) * (step / 2);
    }
    return (place - start) / seconds;
}

TEST(RegularWave, CarriesItsWaterAtStokessDrift) {
    const double frequency = two_pi / 6;
    for (const double depth : {5.0, 200.0}) {
        const double k = wavenumber(frequency, depth);
        for (const double choppiness : {0.0, 1.0, 1.3}) {
            const RegularWave wave({.height = 0.2, .period = 6, .depth = depth, .choppiness = choppiness});
            for (const double below : {0.2, 3.0}) {
                const double stokes =
                    0.01 * frequency * k * std::cosh(2 * k * (depth - below)) / (2 * std::pow(std::sinh(k * depth), 2));
                EXPECT_NEAR(mean_velocity(wave, {0, -below, 0}, 6, 0.01).x / stokes, 1, 0.06)
                    << depth << " " << choppiness;
            }
        }
    }
}

TEST(Ocean, TheDefaultSeaLeavesNoCurrentUnderItsTroughs) {
    const WaveSurface surface = SpectralWaves({.resolution = 64}).at(3);
    const double patch = spectral_field(surface).modes().patches->front().length;
    constexpr int side = 75;
    DVec3 mean(0);
    for (int index = 0; index < side * side; ++index) {
        const DVec2 place = DVec2(IVec2(index % side, index / side)) * (patch / side);
        mean += surface.flow_at({place.x, -4, place.y}).velocity / float{side * side};
    }
    EXPECT_LT(glm::length(mean), 0.005);
}

TEST(Ocean, FlowIsOrbitalPlusTheCurrent) {
    Ocean ocean(every_kind()[0], {.current = {0.5F, -1}});
    ocean.advance_to(8);
    const DVec3 point(3, -2, 4);
    const Vec3 current(0.5F, 0, -1);
    EXPECT_FLOAT_EQ(ocean.depth_at(point), ocean.surface().height_at({3, 4}) + 2);
    EXPECT_EQ(ocean.velocity_at(point), ocean.surface().flow_at(point).velocity + current);
    EXPECT_EQ(ocean.velocity_at({3, 20, 4}), ocean.velocity_at({3, 90, 4}));
    EXPECT_LT(glm::distance(ocean.velocity_at({3, -2000, 4}), current), 1e-4);
    SurfaceGrid grid;
    grid.update(ocean.surface(), {2.2, 3.1}, {4, 5});
    EXPECT_LT(glm::distance(ocean.flow_at(point, grid).velocity, ocean.velocity_at(point)), 0.005);

    ocean.set_settings({.current = {0.5F, -1}, .orbital_flow = false});
    EXPECT_EQ(ocean.velocity_at(point), current);
    EXPECT_EQ(Ocean().depth_at(point), 2);
    EXPECT_TRUE(fails_with([] { Ocean({}, {.density = -1}); }, {"density"}));
}

TEST(Ocean, FadesBetweenAnySeasWithNoJump) {
    auto seas = every_kind();
    seas.emplace_back();
    Ocean ocean;
    Random random(3);
    float before = 0;
    for (int step = 1; step < 600; ++step) {
        if (random.uniform() < 0.03F) {
            ocean.set_waves(seas[random.bits() % seas.size()], random.uniform(1, 3));
            EXPECT_NEAR(ocean.surface().height_at({5, 6}), before, 1e-3);
        }
        ocean.advance_to(step / 100.0);
        const float height = ocean.surface().height_at({5, 6});
        EXPECT_NEAR(height, before, 0.1) << step;
        before = height;
    }
    ocean.set_waves(seas[1]);
    ocean.advance_to(14);
    EXPECT_EQ(ocean.surface().height_at({5, 6}), seas[1]->at(14).height_at({5, 6}));
}

TEST(Ocean, ASteadyStepAllocatesNothing) {
    for (const auto& waves : every_kind()) {
        Ocean ocean(waves);
        Wind wind({.gustiness = 0.1}, &ocean);
        SurfaceGrid grid;
        int step = 0;
        const auto run = [&] {
            for (const int end = step + 20; step < end; ++step) {
                ocean.advance_to(step / 60.0);
                wind.advance_to(ocean.time());
                const DVec3 point(0.13 * step, -1, 0);
                grid.update(ocean.surface(), horizontal(point) - 1.6, horizontal(point) + 1.6);
                EXPECT_LT(glm::length(ocean.flow_at(point, grid).velocity + wind.velocity_at(point)), 30);
            }
        };
        run();
        EXPECT_EQ(count_allocations(run), 0);
    }
}

TEST(Wind, HasALogarithmicProfileOrNone) {
    const Wind wind({.speed = 10, .from = 0});
    EXPECT_LT(glm::distance(wind.velocity_at({5, 10, 7}), Vec3(0, 0, 10)), 1e-5);
    EXPECT_NEAR(wind.velocity_at({0, 2, 0}).z, 10 * std::log(2 / 0.0002) / std::log(10 / 0.0002), 1e-3);
    EXPECT_GT(wind.velocity_at({0, -1, 0}).z, 0);
    EXPECT_LT(glm::distance(Wind({.roughness = 0}).velocity_at({0, 0.5, 0}), Vec3(8, 0, 0)), 1e-5);

    const Ocean ocean(std::make_shared<RegularWave>());
    EXPECT_NEAR(Wind({}, &ocean).depth_at({0, 2, 0}), 1.5, 1e-5);
    EXPECT_EQ(wind.depth_at({0, -2, 0}), -2);
    EXPECT_TRUE(fails_with([] { Wind({.speed = -1}); }, {"wind's speed", "-1"}));
}

TEST(Wind, GustsHaveTheStrengthAskedForAndDriftDownwind) {
    Wind wind({.speed = 10, .gustiness = 0.12, .seed = 2});
    std::vector<float> speeds;
    for (const DVec2 place : scattered_points(20'000, 1e5)) {
        speeds.push_back(wind.velocity_at({place.x, 10, place.y}).x);
    }
    const WaveStatistics found = wave_statistics(speeds, 1);
    EXPECT_NEAR(found.mean_level, 10, 0.05);
    EXPECT_NEAR(found.significant_height / 4, 1.2, 0.04);
    const Vec3 gust = wind.velocity_at({0, 10, 0});
    wind.advance_to(3);
    EXPECT_LT(glm::distance(wind.velocity_at({30, 10, 0}), gust), 1e-4);
}

TEST(Wind, ChangesSmoothlyAndTurnsTheShorterWay) {
    Wind wind({.speed = 5, .from = glm::radians(350.0), .gustiness = 0.05});
    wind.advance_to(late);
    const DVec3 point(far_out.x, 10, far_out.y);
    Vec3 before = wind.velocity_at(point);
    for (int step = 1; step <= 200; ++step) {
        if (step < 60) {
            wind.set({.speed = 15, .from = glm::radians(20.0), .gustiness = 0.05});
        }
        wind.advance_to(late + step / 60.0);
        const Vec3 velocity = wind.velocity_at(point);
        EXPECT_LT(glm::distance(velocity, before), 0.3);
        EXPECT_GT(glm::normalize(velocity).z, 0.8);
        before = velocity;
    }
    EXPECT_EQ(wind.settings().speed, 15);
}

TEST(WaterMesher, LiesOnTheWaveNearbyAndHasNoCracksOutToItsRim) {
    const WaveSurface surface = RegularWave({.height = 1, .period = 4}).at(0);
    const double wavenumber = std::pow(2 * std::numbers::pi / 4, 2) / 9.81;
    const WaterViewpoint viewpoint{.camera = {1e6 + 0.3, 2, -7e5}, .wave_reach = 1};
    WaterMesher mesher({.spacing = 1, .range = 4, .reach = 200, .chunk_cells = 4});
    mesher.update(surface, viewpoint);
    set_thread_count(1);
    EXPECT_EQ(count_allocations([&] { mesher.update(surface, viewpoint); }), 0);
    set_thread_count(0);

    const auto& [vertices, indices] = mesher.mesh();
    int near = 0;
    for (const Vertex& vertex : vertices) {
        const DVec3 point = mesher.origin() + DVec3(vertex.position);
        if (glm::distance(point, viewpoint.camera) < 12) {
            ++near;
            EXPECT_NEAR(point.y, 0.5 * std::cos(wavenumber * point.x), 1e-3);
            EXPECT_NEAR(vertex.normal.x / vertex.normal.y, 0.5 * wavenumber * std::sin(wavenumber * point.x), 1e-3);
        }
    }
    EXPECT_GT(near, 400);

    // Every edge but the rim's is run once each way.
    std::map<std::array<float, 6>, int> edges;
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const Vec3 from = vertices.at(indices[corner]).position;
        const Vec3 to = vertices.at(indices[corner - corner % 3 + (corner + 1) % 3]).position;
        ++edges[{from.x, from.y, from.z, to.x, to.y, to.z}];
        --edges[{to.x, to.y, to.z, from.x, from.y, from.z}];
    }
    for (const auto& [ends, balance] : edges) {
        EXPECT_TRUE(balance == 0 || std::hypot(ends[0], ends[2]) > 190);
    }
    const Vec3 first = vertices[indices[0]].position;
    EXPECT_GT(glm::cross(vertices[indices[1]].position - first, vertices[indices[2]].position - first).y, 0);
    EXPECT_TRUE(
        fails_with([&] { WaterMesher({.chunk_cells = 256}).update(surface, viewpoint); }, {"vertices", "chunk_cells"}));
}

}  // namespace
}  // namespace farshore
