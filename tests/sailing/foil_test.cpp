#include "farshore/marine/foil.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "farshore/core/random.hpp"
#include "farshore/core/text_table.hpp"
#include "farshore/marine/ocean.hpp"
#include "farshore/marine/vessel.hpp"
#include "farshore/marine/wind.hpp"
#include "support/error_message.hpp"
#include "support/reference_data.hpp"

namespace farshore {
namespace {

FoilCoefficients at_degrees(const Polar& polar, float angle) {
    return polar.at(radians(angle));
}

/// The largest change of either coefficient over a tenth of a degree, all the way round but for the step at 0.
float largest_jump(const Polar& polar) {
    float largest = 0;
    for (int tenth = 1; tenth < 3599; ++tenth) {
        const FoilCoefficients a = at_degrees(polar, 0.1F * static_cast<float>(tenth));
        const FoilCoefficients b = at_degrees(polar, 0.1F * static_cast<float>(tenth + 1));
        EXPECT_GE(a.drag, 0);
        largest = std::max({largest, std::abs(a.lift - b.lift), std::abs(a.drag - b.drag)});
    }
    return largest;
}

TEST(Polar, ASymmetricFoilIsAThinAerofoilAndThenAFlatPlate) {
    const TablePolar polar = symmetric_foil_polar();
    EXPECT_NEAR(at_degrees(polar, 5).lift, 2 * pi * radians(5), 1e-4);
    EXPECT_NEAR(at_degrees(polar, 0).drag, 0.008, 1e-6);
    for (const float angle : {30.0F, 45.0F, 90.0F, 135.0F, 180.0F, -45.0F, 405.0F}) {
        EXPECT_NEAR(at_degrees(polar, angle).lift, std::sin(2 * radians(angle)), 1e-3) << angle;
        EXPECT_NEAR(at_degrees(polar, angle).drag, 1 - std::cos(2 * radians(angle)), 0.01) << angle;
    }
    EXPECT_LT(largest_jump(polar), 0.02);
}

TEST(Polar, ACamberedSailLiftsAlongItsChordAndASoftOneLuffs) {
    const TablePolar cambered = cambered_sail_polar();
    EXPECT_NEAR(cambered.at(0).lift, 0.3, 1e-4);
    EXPECT_NEAR(cambered.at((1.5F - 0.3F) / 3.8F).lift, 1.5, 1e-4);
    EXPECT_NEAR(at_degrees(cambered, 8).lift / at_degrees(cambered, 8).drag, 6, 1);
    EXPECT_NEAR(at_degrees(cambered, -8).lift, -at_degrees(cambered, 8).lift, 1e-5);
    EXPECT_LT(at_degrees(cambered, 30).lift, 1);
    EXPECT_LT(largest_jump(cambered), 0.02);

    EXPECT_NEAR(sail_polar().at(0).lift, 0, 1e-5);
    EXPECT_GT(at_degrees(sail_polar(), 20).lift, 1.4);
    EXPECT_GT(at_degrees(sail_polar(), 90).drag, 1.3);
    EXPECT_LT(largest_jump(sail_polar()), 0.02);
}

TEST(Polar, AnyTableIsKeptAndCompletedWithoutAJump) {
    Random random(3);
    for (int trial = 0; trial < 40; ++trial) {
        const float low = random.uniform(-170, 20);
        const float high = low + random.uniform(1, 155);
        const auto sample = [](float angle) { return PolarSample{radians(angle), std::sin(radians(2 * angle)), 0.3F}; };
        const TablePolar polar({sample(high), sample(low), sample(std::lerp(low, high, 0.3F))});
        EXPECT_NEAR(at_degrees(polar, low).lift, sample(low).lift, 1e-4);
        EXPECT_NEAR(at_degrees(polar, high).lift, sample(high).lift, 1e-4);
        EXPECT_LT(largest_jump(polar), 0.03) << low << " to " << high;
    }
}

TEST(Polar, HalfATableOfACamberedSectionGoesOnThroughZeroLift) {
    const TablePolar polar = parse_polar("0 0.4 0.01\n4 0.8 0.011\n10 1.3 0.02", "half.txt");
    EXPECT_NEAR(at_degrees(polar, -2).lift, 0.2, 1e-4);
    EXPECT_NEAR(at_degrees(polar, -8).lift, -0.4, 1e-4);
}

TEST(PolarFile, ColumnsAreFoundByNameAndAnglesMayBeInAnyOrderOrUnit) {
    for (const std::string_view text :
         {"-10,-1,0.02\n0,0,0.01\n10,1,0.02", "A title\nCd;AoA (deg);C_L\n0,02;10;1\n0,01;0;0\n0,02;350;-1",
          "# alpha [rad] cl cd\n0.17453293 1 0.02\n0 0 0.01\n",
          " Mach = 0.000 Re = 0.5 e 6\n 1 1 fixed\n alpha CL CD CDp\n ----- --- --- ---\n 0 0 0.01 7\n 10 1 0.02 7\n 0 "
          "0 0.01 7"}) {
        const TablePolar polar = parse_polar(text, "polar.txt");
        EXPECT_NEAR(at_degrees(polar, 2.5F).lift, 0.25, 1e-5) << text;
        EXPECT_NEAR(at_degrees(polar, -5).drag, 0.015, 1e-6) << text;
    }
}

TEST(PolarFile, NamesTheLineOfWhatItCannotUse) {
    const auto fails = [](std::string_view text, std::initializer_list<std::string_view> phrases) {
        return fails_with([&] { parse_polar(text, "p.csv"); }, phrases);
    };
    EXPECT_TRUE(fails("alpha,cl,cd\n0,0,0.01\n5,****,0.02", {"p.csv", "line 3", "lift", "****"}));
    EXPECT_TRUE(fails("alpha,cl,cd\n0,0,0.01\nfive,0.5,0.02", {"line 3", "five"}));
    EXPECT_TRUE(fails("alpha,cl,cd\n0,0,0.01\n5,0.5,-0.02", {"line 3", "drag", "-0.02"}));
    EXPECT_TRUE(fails("alpha,cl,cd\n0,0,0.01\n5,0.5,0.02\n5,0.7,0.02", {"lines 3 and 4", "5 degrees"}));
    EXPECT_TRUE(fails("alpha,cl,cd\n0,0,0.01\nalpha,cl,cd\n5,0.5,0.02", {"line 3", "second polar"}));
    EXPECT_TRUE(fails("x,y,z\n0,0,0.01\n5,0.5,0.02", {"line 1", "alpha, cl and cd"}));
    EXPECT_TRUE(fails("alpha,cl,cd\n0,0,0.01", {"p.csv", "at least two"}));
    EXPECT_TRUE(fails("alpha,cl,cd\n", {"no rows"}));
}

TEST(PolarFile, ReadsXfoilAndPastStallFollowsAMeasuredSection) {
    const auto folder = reference_data("polars");
    if (!folder) {
        GTEST_SKIP() << no_reference_data;
    }
    for (const char* name : {"xf-n0012-il-500000-n5.txt", "xf-n0012-il-500000-n5.csv"}) {
        const TablePolar polar = read_polar(*folder / name);
        EXPECT_NEAR(at_degrees(polar, 5).lift, 0.5512, 1e-5);
        EXPECT_NEAR(at_degrees(polar, 5).drag, 0.01046, 1e-6);
        EXPECT_LT(largest_jump(polar), 0.02);
        for (const TextRow& row : read_text_table(*folder / "NACA_0015_cactus.dat").rows) {
            if (row.is_data() && std::abs(*row.cells[0].number) >= 40 && std::abs(*row.cells[0].number) <= 140) {
                const FoilCoefficients ours = at_degrees(polar, static_cast<float>(*row.cells[0].number));
                EXPECT_NEAR(ours.lift, *row.cells[1].number, 0.3) << row.line;
                EXPECT_NEAR(ours.drag, *row.cells[2].number, 0.3) << row.line;
            }
        }
    }
}

TEST(Foil, GivesHalfRhoVSquaredAreaTimesItsCoefficientsAndIgnoresFlowAlongItsSpan) {
    const Ocean ocean;
    const Foil wing(
        ocean, {.shape = {.area = 0.5F, .span = 2, .centre = {0, -1, 1}}, .pivot = {0, -1, 0}, .angle = radians(5)});
    const FoilCoefficients expected = at_degrees(symmetric_foil_polar(), 5);
    const Quat heading = glm::angleAxis(1.0F, up);
    for (const float along_span : {0.0F, 7.0F}) {
        const BodyState body{.pose = {.rotation = heading}, .velocity = heading * Vec3(along_span, 0, -4)};
        const FoilForce force = wing.force(body);
        const Vec3 scaled = glm::conjugate(heading) * force.force / (0.5F * 1025 * 16 * 0.5F);
        EXPECT_LT(glm::distance(scaled, Vec3(0, expected.lift, expected.drag)), 1e-4);
        EXPECT_NEAR(force.arm.y, -1 - std::sin(radians(5)), 1e-5);
        EXPECT_LT(glm::distance(Vec3(wing.loads(body).wrench.torque), glm::cross(force.arm, force.force)), 0.01);
    }
}

TEST(Foil, FeelsOnlyThePartOfItThatIsInItsFluid) {
    const Ocean ocean;
    const Wind wind({.speed = 0}, &ocean);
    const FoilSettings triangle{.shape = {.area = 1, .span = 3, .taper = 0, .centre = {0, 1, 0}, .span_axis = up},
                                .angle = 0.1F};
    const auto at_height = [&](const FluidMedium& medium, double foot) {
        return Foil(medium, triangle).force({.pose = {.position = {0, foot, 0}}, .velocity = {0, 0, -3}});
    };
    EXPECT_EQ(at_height(ocean, 0.1).force, Vec3(0));
    EXPECT_EQ(at_height(wind, -3.1).force, Vec3(0));
    // Cut half-way up, the top of a triangle is a quarter of it.
    EXPECT_NEAR(at_height(wind, -1.5).lift / at_height(wind, 1).lift, 0.25, 1e-5);
    EXPECT_NEAR(at_height(wind, -1.5).arm.y, 2, 1e-5);
    EXPECT_NEAR(at_height(ocean, -1.5).lift / at_height(ocean, -4).lift, 0.75, 1e-5);
    EXPECT_NEAR(at_height(ocean, -4).lift / at_height(wind, 1).lift, 1025 / 1.225, 0.1);
}

TEST(Foil, NeverGivesEnergyToABodyInStillWater) {
    const Ocean ocean;
    Random random(5);
    const auto vector = [&] { return Vec3{random.uniform(-2, 2), random.uniform(-2, 2), random.uniform(-2, 2)}; };
    const auto polar = std::make_shared<TablePolar>(cambered_sail_polar());
    for (int trial = 0; trial < 1000; ++trial) {
        const Foil foil(ocean,
                        {.shape = {.centre = vector(), .span_axis = vector(), .chord_axis = vector()}, .polar = polar});
        const BodyState body{.pose = {.rotation = Quat(vector())}, .velocity = vector(), .angular_velocity = vector()};
        const FoilForce force = foil.force(body);
        EXPECT_LE(glm::dot(force.force, body.velocity_at(force.arm)), 1e-3);
    }
    EXPECT_TRUE(fails_with([&] { Foil(ocean, {.shape = {.chord_axis = {1, 0, 0}}}); }, {"chord axis"}));
}

TEST(Vessel, ARudderHasTheLiftAndInducedDragOfItsAspectRatio) {
    const Ocean water;
    const Wind air;
    for (const float aspect_ratio : {2.0F, 8.0F}) {
        Vessel vessel(
            {.rudders = {{.position = {0, -5, 0}, .area = 2 / aspect_ratio, .span = 1, .max_angle = radians(5)}}});
        vessel.actuators[0].wanted = 1;
        const DVec3 force = vessel.step({.velocity = {0, 0, -1}}, water, air, 1).wrench.force;
        const DVec3 coefficients = force / (0.5 * water.density() * 2 / aspect_ratio);
        const double lift = 2 * pi * radians(5) / (1 + 2 / aspect_ratio);
        EXPECT_NEAR(-coefficients.x, lift, 1e-3);
        EXPECT_NEAR(coefficients.z, 0.008 * (1 + lift * lift) + lift * lift / (pi * aspect_ratio), 1e-4);

        vessel.actuators[0].wanted = NAN;
        EXPECT_TRUE(fails_with([&] { vessel.step({}, water, air, 1); }, {"rudder", "nan"}));
    }
}

}  // namespace
}  // namespace farshore
