#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "farshore/marine/ocean.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "farshore/marine/wind.hpp"
#include "farshore/physics/keelboat_body.hpp"
#include "farshore/physics/physics.hpp"
#include "sailing/boats.hpp"
#include "support/count_allocations.hpp"
#include "support/sanitized.hpp"

namespace farshore {
namespace {

/// One boat in a wind from the north, so that a course is also its angle to the wind. Angles are degrees.
class Trial {
public:
    Trial(const BoatSettings& settings, double wind_speed, float heading,
          const std::shared_ptr<const Waves>& waves = {})
        : ocean(waves),
          wind({.speed = wind_speed, .from = 0, .gustiness = waves ? 0.1 : 0}, &ocean),
          waters(physics, ocean),
          yacht(physics, waters, ocean, wind, BoatDesign(settings)) {
        yacht.place({0, 0}, radians(heading));
        steer(heading);
    }

    BoatControls& controls() { return yacht.boat().controls; }
    const BoatInstruments& dials() const { return yacht.boat().instruments(); }
    const SailTrim& trim(Sail sail) const { return yacht.boat().trim().sails[sail]; }
    float fill(Sail sail) const { return sail_fill(sail, yacht.boat().forces().sails[sail]); }
    void steer(float course) { controls().course = radians(course); }

    /// Returns the mean velocity, east and north.
    Vec2 sail(float seconds, FunctionRef<void()> watch = [] {}) {
        const DVec3 start = yacht.body().pose().position;
        for (long step = std::lround(seconds / dt); step > 0; --step) {
            ocean.advance_to(ocean.time() + dt);
            wind.advance_to(ocean.time());
            physics.step(dt);
            watch();
        }
        return Vec2(horizontal(yacht.body().pose().position - start)) * Vec2(1, -1) / seconds;
    }

    float dt = sanitized ? 1.0F / 20 : 1.0F / 60;
    Ocean ocean;
    Wind wind;
    Physics physics;
    OceanBody waters;
    KeelboatBody yacht;
};

float off_course(Vec2 velocity, float course) {
    return std::abs(std::remainder(degrees(std::atan2(velocity.x, velocity.y)) - course, 360.0F));
}

void expect_polar_speed(const BoatSettings& boat, float wind, float course, float dt) {
    SCOPED_TRACE(fmt::format("{} kg in {} m/s at {} degrees", boat.mass, wind, course));
    Trial trial(boat, wind, course);
    trial.dt = dt;
    trial.sail(70);
    const Vec2 velocity = trial.sail(5);
    const SteadySailing polar = steady_sailing(trial.yacht.boat().design(), wind, radians(course));
    EXPECT_NEAR(glm::length(velocity) / polar.speed, 1, 0.03);
    EXPECT_NEAR(degrees(trial.dials().heel), degrees(course < 0 ? -polar.heel : polar.heel), 3);
    EXPECT_LT(off_course(velocity, course), 1);
}

TEST(Keelboat, SailedFromRestItSettlesWithinThreePercentOfItsPolar) {
    expect_polar_speed({}, 7, 60, 0.1F);
    if (sanitized) {
        return;
    }
    expect_polar_speed({}, 7, 60, 1.0F / 240);
    for (const BoatSettings& boat : {BoatSettings{}, j24(), sportboat()}) {
        for (const float course : {45.0F, -60.0F, 90.0F, -120.0F, 150.0F}) {
            expect_polar_speed(boat, 10 * knot, course, 1.0F / 60);
            expect_polar_speed(boat, 16 * knot, course, 1.0F / 60);
        }
    }
}

TEST(Keelboat, MakesGroundToWindwardAndTacks) {
    Trial trial({}, 7, 45);
    trial.sail(8);
    EXPECT_GT(trial.dials().speed, 1);
    trial.sail(22);
    EXPECT_GT(trial.sail(5).y, 1.8);
    EXPECT_GT(trial.trim(Sail::jib).angle, 0);
    EXPECT_GT(trial.yacht.boat().trim().crew, -1.4F);
    EXPECT_LT(trial.yacht.boat().trim().crew, -1);

    trial.steer(-45);
    float slowest = infinity;
    float emptiest = 1;
    trial.sail(25, [&] {
        slowest = std::min(slowest, trial.dials().speed);
        emptiest = std::min(emptiest, trial.fill(Sail::jib));
    });
    EXPECT_GT(slowest, 1.2);
    EXPECT_LT(emptiest, 0.05);
    const Vec2 velocity = trial.sail(5);
    EXPECT_LT(off_course(velocity, -45), 3);
    EXPECT_GT(velocity.y, 1.8);
    EXPECT_LT(trial.trim(Sail::jib).angle, 0);
    EXPECT_GT(trial.fill(Sail::jib), 0.9);
}

TEST(Keelboat, StallsHeadToWindAndGetsOutOfIrons) {
    Trial trial({}, 7, 45);
    trial.sail(15);
    trial.steer(0);
    trial.sail(40);
    EXPECT_LT(trial.sail(5).y, 0.05);
    EXPECT_TRUE(trial.dials().in_irons);
    EXPECT_LT(trial.fill(Sail::main), 0.1);

    trial.steer(-60);
    trial.sail(30);
    const Vec2 velocity = trial.sail(5);
    EXPECT_LT(off_course(velocity, -60), 5);
    EXPECT_GT(glm::length(velocity), 2.5);
}

TEST(Keelboat, GybesUnderSpinnakerAndDropsItWhenTold) {
    Trial trial({}, 7, 140);
    trial.sail(15);
    EXPECT_GT(trial.trim(Sail::main).angle, radians(45));
    trial.steer(-140);
    trial.sail(20, [&] { ASSERT_GT(std::abs(trial.dials().true_wind_angle), radians(120)); });
    EXPECT_LT(trial.trim(Sail::main).angle, radians(-45));
    EXPECT_EQ(trial.trim(Sail::spinnaker).hoist, 1);
    EXPECT_EQ(trial.trim(Sail::jib).hoist, 0);

    const float with_spinnaker = trial.dials().speed;
    trial.controls().spinnaker = SpinnakerUse::stowed;
    trial.sail(15);
    EXPECT_EQ(trial.trim(Sail::spinnaker).hoist, 0);
    EXPECT_LT(trial.dials().speed, 0.95 * with_spinnaker);
}

TEST(Keelboat, SheetsLimitSailsWhichLuffWhenLetFlyAndStallWhenHauledIn) {
    const auto speed_with = [](float sheet, float fill) {
        Trial trial({}, 5, 60);
        trial.controls() = {.course = radians(60), .automatic_trim = false, .main_sheet = sheet, .jib_sheet = sheet};
        trial.sail(30);
        EXPECT_NEAR(trial.fill(Sail::main), fill, 0.1) << sheet;
        EXPECT_NEAR(trial.dials().main_sheet, sheet, 1e-4);
        return trial.dials().speed;
    };
    const float trimmed = speed_with(0.2F, 1);
    EXPECT_LT(speed_with(0, 1), 0.9 * trimmed);
    EXPECT_LT(speed_with(1, 0), 0.7 * trimmed);
}

TEST(Keelboat, TheRudderTurnsItTheWayThatItIsPut) {
    Trial trial({}, 7, 90);
    trial.sail(10);
    trial.controls() = {.rudder = 0.5F};
    trial.sail(3);
    EXPECT_GT(degrees(trial.dials().heading), 110);
    trial.controls() = {.rudder = NAN, .course = infinity, .main_sheet = 7, .reef = -infinity};
    EXPECT_TRUE(std::isfinite(trial.sail(1).x));
}

TEST(Keelboat, RecoversFromAKnockdownAndSailsOn) {
    for (const float heel : {90.0F, -110.0F}) {
        Trial trial({}, 11, 70);
        trial.sail(5);
        Pose pose = trial.yacht.body().pose();
        pose.rotation = glm::angleAxis(-trial.dials().heading, up) * glm::angleAxis(radians(heel), Vec3(0, 0, -1));
        pose.position.y = 0.4;
        trial.yacht.body().set_pose(pose);
        trial.sail(trial.dt);
        EXPECT_NEAR(degrees(trial.dials().heel), heel, 1);
        trial.sail(25);
        const Vec2 velocity = trial.sail(5);
        EXPECT_NEAR(degrees(trial.dials().heel), 22, 8);
        EXPECT_LT(off_course(velocity, 70), 5);
        EXPECT_GT(glm::length(velocity), 3);
    }
}

TEST(Keelboat, BecalmedFarFromTheOriginItFloatsLevelAndDriftsWithTheCurrent) {
    Trial trial({}, 0, 0);
    trial.ocean.set_settings({.current = {0.01F, 0}});
    trial.yacht.place({1e6, -1e6}, 1);
    EXPECT_NEAR(trial.sail(10).x, 0.01, 0.002);
    EXPECT_NEAR(trial.dials().speed, 0, 0.002);
    EXPECT_NEAR(trial.dials().heel, 0, 0.002);
    EXPECT_NEAR(trial.dials().pitch, 0, 0.002);
    EXPECT_NEAR(trial.yacht.body().pose().position.y, 0, 0.01);
}

void sail_round_a_course(double wind) {
    Trial trial({}, wind, 55,
                std::make_shared<SpectralWaves>(
                    SpectralWavesSettings{.sea = {.wind_speed = wind, .from = 0}, .resolution = 64}));
    trial.dt = 1.0F / 30;
    trial.yacht.place({0, 0}, radians(55), 2);
    for (const float course : {55.0F, -55.0F, -150.0F, 120.0F}) {
        SCOPED_TRACE(fmt::format("{} m/s at {} degrees", wind, course));
        float heel = 0;
        const auto watch = [&] { heel = std::max(heel, std::abs(trial.dials().heel)); };
        trial.steer(course);
        trial.sail(30, watch);
        const Vec2 velocity = trial.sail(20, watch);
        EXPECT_LT(off_course(velocity, course), 15);
        EXPECT_GT(glm::length(velocity), 0.55 * trial.dials().target_speed);
        EXPECT_LT(degrees(heel), 60);
    }
}

TEST(Keelboat, StaysUnderControlInGustsAndWavesFromABreezeToAGale) {
    if (sanitized) {
        GTEST_SKIP() << "too slow under sanitizers";
    }
    for (const double wind : {3, 10, 20}) {
        sail_round_a_course(wind);
    }
}

TEST(Keelboat, AStepAllocatesNothingEvenThroughAChangeOfSails) {
    Trial trial({}, 7, 80);
    trial.sail(1);
    trial.steer(150);
    EXPECT_EQ(count_allocations([&] { trial.sail(20); }), 0);
    EXPECT_EQ(trial.trim(Sail::spinnaker).hoist, 1);
}

}  // namespace
}  // namespace farshore
