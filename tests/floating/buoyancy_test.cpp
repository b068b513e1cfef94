#include <gtest/gtest.h>

#include <numeric>

#include "farshore/core/random.hpp"
#include "farshore/core/text_table.hpp"
#include "farshore/marine/hydrostatics.hpp"
#include "farshore/marine/wave_swell.hpp"
#include "floating/hulls.hpp"
#include "floating/tank.hpp"
#include "support/error_message.hpp"
#include "support/reference_data.hpp"
#include "support/simd_targets.hpp"

namespace farshore {
namespace {

constexpr VoxelizeOptions coarse{.cells_per_axis = 8};
constexpr float sea_water = 1025;

Quat random_turn(Random& random) {
    return glm::normalize(
        Quat{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)});
}

/// Of a body that is held at its pose.
BuoyancyReport held(Buoyancy& buoyancy, const Pose& pose, const Ocean& ocean = Ocean()) {
    buoyancy.reset();
    buoyancy.step({.pose = pose, .mass = 1e12F, .inertia = Mat3(1e18F)}, ocean, 1e-4F);
    return buoyancy.report();
}

Ocean regular_sea(double height, double period) {
    return Ocean(std::make_shared<RegularWave>(RegularWaveSettings{.height = height, .period = period}));
}

/// Half the range of a quantity over the next seconds.
template <class Quantity>
double amplitude(Tank& tank, double seconds, const Quantity& quantity) {
    DVec2 range(infinity, -infinity);
    tank.run(seconds, [&] { range = {std::min<double>(range.x, quantity()), std::max<double>(range.y, quantity())}; });
    return (range.y - range.x) / 2;
}

TEST(Buoyancy, CellsAgreeWithClippingAtAnyAttitude) {
    const MeshData hull = wigley_mesh({8, 1, 3}, 1, 24, 8);
    const Solid solid(hull);
    const Voxels cells = voxelize(solid);
    MeshData closed;
    for (const Facet& facet : solid.facets()) {
        for (const DVec3& corner : facet.corners) {
            closed.indices.push_back(closed.vertices.size());
            closed.vertices.push_back({corner});
        }
    }
    Random random(2);
    for (int trial = 0; trial < 20; ++trial) {
        const Pose pose{{0, random.uniform(-0.5F, 0.5F), 0}, random_turn(random)};
        MeshData posed;
        posed.append(closed, pose);
        const Hydrostatics exact = hydrostatics(Solid(posed), 0);
        for_each_simd_target([&] {
            Buoyancy buoyancy(cells);
            const BuoyancyReport report = held(buoyancy, pose);
            EXPECT_NEAR(report.volume, exact.volume, 1e-3 * solid.volume());
            EXPECT_LT(glm::distance(report.centre_of_buoyancy, exact.centre_of_buoyancy), 5e-3);
        });
    }
}

TEST(Buoyancy, CellsFeelTheWaveOverThem) {
    const Voxels barge = voxelize(box_mesh({20, 4, 5}), {.cell_size = 0.5F});
    const double k = wavenumber(2 * pi / 4);
    for_each_simd_target([&] {
        Buoyancy buoyancy(barge, {.grid_spacing = 0.5F});
        const double volume = held(buoyancy, {{3, 0, 1e6}}, regular_sea(1.5, 4)).volume;
        EXPECT_NEAR(volume, 200 + 5 * 0.75 * (std::sin(13 * k) + std::sin(7 * k)) / k, 0.05);
        const std::vector<float> wetness = buoyancy.wetness();
        EXPECT_NEAR(std::accumulate(wetness.begin(), wetness.end(), 0.0) * 0.125, volume, 1e-2);
        for (std::size_t index = 0; index < wetness.size(); ++index) {
            const Vec3 centre = barge.cells()[index].centre;
            ASSERT_NEAR(wetness[index],
                        std::clamp((0.75 * std::cos(k * (centre.x + 3)) - centre.y) * 2 + 0.5, 0.0, 1.0), 0.01);
        }
    });
}

TEST(Buoyancy, RestsAtArchimedesDraft) {
    for (const MeshData& mesh : {box_mesh({3, 1, 4}), sphere_mesh(0.5F), torus_mesh(2, 0.5F)}) {
        const Solid solid(mesh);
        const Voxels cells = voxelize(solid);
        for (const float relative : {0.02F, 0.3F, 0.75F, 0.98F}) {
            const double rest = -waterline_for(solid, relative * solid.volume());
            Tank tank(cells, relative * sea_water, {{0, rest + 0.05, 0}});
            tank.dt = sanitized ? 0.1F : tank.dt;
            tank.run(90);
            EXPECT_NEAR(tank.body.pose.position.y, rest, 0.01) << relative;
        }
    }
}

TEST(Buoyancy, ASquareBarFindsItsTilt) {
    const Voxels bar = voxelize(box_mesh({1, 1, 8}));
    for (const Vec2 known : {Vec2(0.15F, 0), Vec2(0.25F, 26.6F), Vec2(0.5F, 45)}) {
        const float relative = known.x;
        const float expected = known.y;
        Tank tank(bar, relative * sea_water, {{0, 0.5 - relative, 0}, glm::angleAxis(radians(10), Vec3(0, 0, 1))});
        tank.run(40);
        float worst = 0;
        tank.run(5, [&] {
            const Vec3 top = tank.body.pose.rotation * up;
            worst = std::max(worst, std::abs(degrees(std::atan2(-top.x, top.y)) - expected));
        });
        EXPECT_LT(worst, 2) << relative;
    }
}

/// The time and height of the first peak of the IEA's sphere.
DVec2 first_peak(const BuoyancySettings& settings) {
    Tank tank(voxelize(sphere_mesh(5, 96)), 500, {{0, 1, 0}}, settings);
    tank.ocean.set_settings({.density = 1000});
    tank.run(2.5);
    DVec2 peak(0, -infinity);
    tank.run(3, [&] {
        peak = tank.body.pose.position.y > peak.y ? DVec2(tank.ocean.time(), tank.body.pose.position.y) : peak;
    });
    return peak;
}

TEST(Buoyancy, TheIeaSphereHeavesAsPublished) {
    const DVec2 peak = first_peak({});
    EXPECT_NEAR(peak.x, 4.4, 0.05 * 4.4);
    EXPECT_NEAR(peak.y, 0.64, 0.1);
    const DVec2 bare = first_peak(
        {.drag = Vec3(0), .skin_friction = 0, .wave_damping = 0, .least_damping = 0, .added_mass = Matrix6()});
    EXPECT_NEAR(bare.x, 3.66, 0.04);
    EXPECT_NEAR(bare.y, 1, 0.01);
}

TEST(Buoyancy, AHemisphereFollowsHulmesCoefficients) {
    const auto file = reference_data("reference/hulme1982_hemisphere_heave.csv");
    if (!file) {
        GTEST_SKIP() << no_reference_data;
    }
    const Voxels ball = voxelize(sphere_mesh(1, 64));
    const TextTable table = read_text_table(*file);
    for (const TextRow& row : table.rows) {
        const double ka = row.cells[0].number.value_or(0);
        if (ka != 0.3 && ka != 0.5 && ka != 1 && ka != 2) {
            continue;
        }
        // Forced heave. A body too heavy to yield shows the water's force, but for its added mass.
        constexpr int steps = 400;
        constexpr double stroke = 0.01;
        const double frequency = std::sqrt(9.81 * ka);
        Buoyancy buoyancy(ball, {.drag = Vec3(0), .skin_friction = 0, .slamming = 0});
        const Ocean ocean;
        DVec2 force(0);
        for (int step = 0; step < 4 * steps; ++step) {
            const double phase = 2 * std::numbers::pi * step / steps;
            const BodyState body{.pose = {{0, stroke * std::sin(phase), 0}},
                                 .velocity = Vec3(0, stroke * frequency * std::cos(phase), 0),
                                 .mass = 1e9F,
                                 .inertia = Mat3(1e9F)};
            buoyancy.step(body, ocean, static_cast<float>(2 * pi / frequency / steps),
                          {.wrench = {{0, 1e9 * 9.81F, 0}}});
            const double waves = buoyancy.report().wrench.force.y - buoyancy.report().buoyant_force.y;
            force += DVec2(std::sin(phase), -std::cos(phase)) * (step < 3 * steps ? 0 : 2 * waves / steps);
        }
        const double displaced = sea_water * ball.volume() / 2;
        force /= displaced * frequency * frequency * stroke;
        const double added = force.x + buoyancy.report().added_mass.rows[1][1] / displaced;
        EXPECT_NEAR(added / table.number(row, 1, "added mass"), 1, 0.05) << ka;
        EXPECT_NEAR(force.y / table.number(row, 2, "damping"), 1, 0.2) << ka;
    }
}

TEST(Buoyancy, AddedMassIsLambsForEllipsoids) {
    MeshData spheroid;
    spheroid.append(sphere_mesh(1, 64), {}, {1, 1, 4.99F});
    const Voxels cells = voxelize(spheroid);
    Buoyancy buoyancy(cells);
    const Matrix6 added = held(buoyancy, {{0, -50, 0}, glm::angleAxis(pi / 2, up)}).added_mass;
    const float mass = cells.mass(sea_water);
    EXPECT_NEAR(added.rows[0][0] / mass, 0.059, 0.001);
    EXPECT_NEAR(added.rows[1][1] / mass, 0.895, 0.003);
    EXPECT_NEAR(added.rows[4][4] / cells.inertia(mass)[1][1], 0.701, 0.005);
    EXPECT_NEAR(added.rows[3][3] / mass, 0, 1e-3);
}

TEST(Buoyancy, TwinHullsEachHaveTheirOwnAddedMass) {
    const Bounds port{{-3, -1, -5}, {-2, 1, 5}};
    const Bounds starboard{{2, -1, -5}, {3, 1, 5}};
    Buoyancy single(voxelize(boxes({port})));
    Buoyancy twin({voxelize(boxes({port})), voxelize(boxes({starboard}))});
    Buoyancy joined(voxelize(boxes({port, starboard})));
    const double one = held(single, {}).added_mass.rows[1][1];
    EXPECT_NEAR(held(twin, {}).added_mass.rows[1][1] / one, 2, 1e-4);
    EXPECT_NEAR(twin.report().volume, 20, 1e-4);
    EXPECT_NEAR(twin.report().waterplane_area, 20, 1e-3);
    EXPECT_LT(held(joined, {}).added_mass.rows[1][1] / one, 4) << "one hull as wide as both would have 25 times";
}

/// Drops a body. Returns the most energy that it ever has, over what it began with.
double energy_peak(Tank& tank, double seconds) {
    Buoyancy gauge(tank.buoyancy.hulls()[0]);
    const BodyState& body = tank.body;
    const double start = body.centre().y;
    double most = 0;
    tank.run(seconds, [&] {
        const BuoyancyReport water = held(gauge, body.pose, tank.ocean);
        const Vec3 spin = glm::inverse(body.pose.rotation) * body.angular_velocity;
        const double kinetic =
            (glm::dot(body.velocity, body.velocity) + glm::dot(spin, body.inertia * spin) / body.mass) / 2;
        const double pushed_aside = sea_water * water.volume * -water.centre_of_buoyancy.y / body.mass;
        most = std::max(most, (kinetic / 9.81 + body.centre().y + pushed_aside) / start);
    });
    return most;
}

void expect_calm_drop(const MeshData& shape, float size, float density, float rate, Quat attitude) {
    SCOPED_TRACE(testing::Message() << size << " m, " << density << " kg/m³, " << rate << " Hz");
    MeshData mesh;
    mesh.append(shape, {}, Vec3(size));
    Tank tank(voxelize(mesh, {.cells_per_axis = 6}), density, {{0, size + 1, 0}, attitude});
    tank.dt = 1 / rate;
    EXPECT_LE(energy_peak(tank, 2 + 4 * std::sqrt(size)), 1);
    if (density > sea_water) {
        EXPECT_LT(tank.body.pose.position.y, -2 * size);
        EXPECT_LT(tank.body.velocity.y, 0);
        return;
    }
    tank.run(25 * std::sqrt(size));
    EXPECT_NEAR(tank.buoyancy.report().volume * sea_water / tank.body.mass, 1, 0.05);
    EXPECT_LT(glm::length(tank.body.velocity), 0.03 * std::sqrt(9.81 * size));
}

TEST(Buoyancy, ADroppedBodyNeverGainsEnergyAndSettlesOrSinks) {
    const std::array shapes{box_mesh(Vec3(1)), sphere_mesh(0.5F, 12), box_mesh({1, 0.05F, 0.5F}),
                            cone_mesh(0.4F, 1, 12), capsule_mesh(0.1F, 1, 12)};
    Random random(1);
    for (int corner = 0; corner < 8; ++corner) {
        const bool costly = corner == 3 && sanitized;
        expect_calm_drop(shapes[0], corner % 2 == 0 || costly ? 0.05F : 300, corner < 4 ? 5 : 20'000,
                         corner % 4 < 2 ? 10 : 240, random_turn(random));
    }
    const auto between = [&](float low, float high) { return low * std::pow(high / low, random.uniform()); };
    for (int trial = 0; trial < (sanitized ? 6 : 150); ++trial) {
        const float size = between(0.05F, trial % 4 == 0 ? 300 : 1);
        const float density = trial % 6 == 5 ? between(2000, 20'000) : between(5, 600);
        const float rate = between(10, 240);
        expect_calm_drop(shapes[trial % shapes.size()], size, density, rate,
                         trial % 3 == 0 ? no_rotation : random_turn(random));
    }
}

TEST(Buoyancy, ATopHeavyHullCapsizesCalmly) {
    Tank tank(voxelize(box_mesh({1, 1, 4}), coarse), 100, {{0, 0.4, 0}, glm::angleAxis(0.02F, Vec3(0, 0, 1))});
    tank.body.centre_of_mass = {0, 2, 0};
    tank.dt = 0.1F;
    EXPECT_LE(energy_peak(tank, 60), 1.03) << "it begins with a little in the water that it has pushed aside";
    EXPECT_LT((tank.body.pose.rotation * up).y, -0.99);
}

TEST(Buoyancy, ASmallRaftFollowsALongWaveRoundItsOrbit) {
    for (const float rate : {10.0F, 60.0F}) {
        for (const float density : {20.0F, 600.0F}) {
            Tank tank(voxelize(box_mesh({0.6F, 0.15F, 0.6F}), coarse), density, {{0, 0.5, 0}});
            tank.ocean = regular_sea(1, 8);
            tank.dt = 1 / rate;
            tank.run(40);
            EXPECT_NEAR(amplitude(tank, 8, [&] { return tank.body.pose.position.y; }), 0.5, 0.01);
            EXPECT_NEAR(amplitude(tank, 8, [&] { return tank.body.velocity.x; }) / (pi / 8), 1, 0.05);
            EXPECT_NEAR(
                amplitude(tank, 8, [&] { return (tank.body.pose.rotation * up).x; }) / (0.5 * wavenumber(pi / 4)), 1,
                0.1);
        }
    }
}

TEST(Buoyancy, ACorkGoesDownwindAtStokessDrift) {
    const double frequency = 2 * pi / 6;
    for (const double choppiness : {0.0, 1.3}) {
        Tank tank(voxelize(box_mesh({0.2F, 0.1F, 0.2F}), coarse), 200, {{0, 1, 0}});
        tank.ocean = Ocean(
            std::make_shared<RegularWave>(RegularWaveSettings{.height = 2, .period = 6, .choppiness = choppiness}));
        tank.body.velocity = tank.ocean.velocity_at(tank.body.pose.position);
        tank.run(12);
        // From crest to crest, so that its orbit drops out.
        std::vector<DVec2> crests;
        float rise = 0;
        tank.run(20, [&] {
            if (std::exchange(rise, tank.body.velocity.y) > 0 && rise <= 0) {
                crests.emplace_back(tank.body.pose.position.x, tank.ocean.time());
            }
        });
        const DVec2 gone = crests.back() - crests.front();
        EXPECT_NEAR(gone.x / gone.y / (frequency * wavenumber(frequency)), 1, 0.15) << choppiness;
    }
}

TEST(Buoyancy, ASparFeelsAShortWaveOnlyAtItsFoot) {
    Tank tank(voxelize(cylinder_mesh(0.5F, 25), {.cell_size = 0.5F}), 0.8F * sea_water, {{0, -7.5, 0}});
    const double k = wavenumber(2 * pi / 7);
    const double stiffness = sea_water * 9.81 * tank.buoyancy.hulls()[0].volume() / 25;
    const Ocean crest = regular_sea(0.2, 7);
    const double still = held(tank.buoyancy, tank.body.pose).wrench.force.y;
    const double force = held(tank.buoyancy, tank.body.pose, crest).wrench.force.y - still;
    EXPECT_NEAR(force / (stiffness * 0.1), std::exp(-20 * k), 0.03);
}

TEST(Buoyancy, DriftsWithACurrent) {
    Tank tank(voxelize(box_mesh({2, 1, 3}), coarse), 400);
    tank.ocean.set_settings({.current = {1, -0.5F}});
    tank.dt = 0.1F;
    tank.run(300);
    EXPECT_LT(glm::distance(tank.body.velocity, Vec3(1, 0, -0.5F)), 0.02);
}

TEST(Buoyancy, ABallSinksAtItsTerminalSpeed) {
    Tank tank(voxelize(sphere_mesh(0.5F), coarse), 2 * sea_water, {{0, -2, 0}});
    tank.run(10);
    EXPECT_NEAR(-tank.body.velocity.y / std::sqrt(4 * 9.81 / (3 * 0.47)), 1, 0.05);
}

TEST(Buoyancy, StiffLoadsAreStableAtTenHertz) {
    Tank tank(voxelize(box_mesh(Vec3(1)), coarse), 100, {{1, 0.4, 0}}, {.drag = Vec3(0)});
    tank.dt = 0.1F;
    for (int step = 0; step < 200; ++step) {
        Loads loads;
        loads.add_force(DVec3(0), {-1e7 * tank.body.pose.position.x, 0, 1000 - 1e6 * tank.body.velocity.z});
        loads.add_stiffness(DVec3(0), glm::outerProduct(DVec3(1e7, 0, 0), DVec3(1, 0, 0)));
        loads.add_damping(DVec3(0), glm::outerProduct(DVec3(0, 0, 1e6), DVec3(0, 0, 1)));
        tank.step(loads);
    }
    EXPECT_NEAR(tank.body.pose.position.x, 0, 1e-5);
    EXPECT_NEAR(tank.body.velocity.z, 1e-3, 1e-5);
}

TEST(Buoyancy, GivenAddedMassAndDampingTurnWithTheBody) {
    const BuoyancySettings given{.drag = Vec3(0),
                                 .skin_friction = 0,
                                 .added_mass = Matrix6::diagonal({0, 0, 975}, DVec3(0)),
                                 .damping = Matrix6::diagonal({0, 0, 500}, DVec3(0))};
    Tank tank(voxelize(box_mesh(Vec3(1)), coarse), sea_water, {{0, -5, 0}, glm::angleAxis(pi / 2, up)}, given);
    tank.body.velocity = {1, 0, 0.1F};
    tank.run(4);
    EXPECT_NEAR(tank.body.velocity.x, std::exp(-1), 0.005);
    EXPECT_NEAR(tank.body.velocity.z, 0.1, 1e-4);
}

TEST(Buoyancy, ATumbleInTheAirKeepsItsMomentum) {
    Tank tank(voxelize(box_mesh({1, 0.2F, 2}), coarse), 100, {{0, 100, 0}});
    const BodyState& body = tank.body;
    const auto momentum = [&] {
        return body.pose.rotation * (body.inertia * (body.angular_velocity * body.pose.rotation));
    };
    tank.body.angular_velocity = {2, 0.5F, 0.5F};
    tank.dt = 1.0F / 240;
    const Vec3 start = momentum();
    tank.run(3);
    EXPECT_LT(glm::distance(momentum(), start), 0.02 * glm::length(start));
    EXPECT_LT(glm::length(tank.buoyancy.report().wrench.torque), 1e-6);
}

TEST(Buoyancy, RefusesNonsense) {
    Tank tank(voxelize(box_mesh(Vec3(1)), coarse), 500);
    EXPECT_TRUE(fails_with([&] { tank.buoyancy.configure({.slamming = -1}); }, {"slamming", "-1"}));
    EXPECT_TRUE(fails_with([&] { tank.buoyancy.configure({.added_mass = Matrix6::diagonal(DVec3(-1), DVec3(0))}); },
                           {"added_mass"}));
    EXPECT_TRUE(fails_with([&] { tank.buoyancy.step(tank.body, tank.ocean, 0); }, {"step"}));
    EXPECT_TRUE(fails_with([&] { tank.step({.wrench = {DVec3(std::nan(""))}}); }, {"loads"}));
    tank.body.mass = 0;
    EXPECT_TRUE(fails_with([&] { tank.step(); }, {"mass"}));
}

}  // namespace
}  // namespace farshore
