#include <fmt/format.h>
#include <gtest/gtest.h>

#include "farshore/core/random.hpp"
#include "farshore/core/shapes.hpp"
#include "farshore/marine/boat_polar.hpp"
#include "farshore/marine/ocean.hpp"
#include "farshore/marine/wind.hpp"
#include "sailing/boats.hpp"
#include "support/error_message.hpp"
#include "support/reference_data.hpp"
#include "support/sanitized.hpp"
#include "support/temporary_folder.hpp"

namespace farshore {
namespace {

float knots(const BoatDesign& design, float wind_knots, float angle) {
    return steady_sailing(design, wind_knots * knot, radians(angle)).speed / knot;
}

/// From a light sportboat to a heavy cruiser, 7 to 12 m long.
BoatSettings random_boat(Random& random) {
    BoatSettings boat = usual_boat(random.uniform(7, 12));
    boat.beam *= random.uniform(0.8F, 1.1F);
    boat.draft *= random.uniform(0.8F, 1.25F);
    boat.mass *= random.uniform(0.4F, 1.4F);
    boat.crew_mass *= random.uniform(0, 1.3F);
    boat.main.area *= random.uniform(0.6F, 1.3F);
    boat.jib.area *= random.uniform(0.6F, 1.4F);
    boat.spinnaker.area *= random.uniform(0.6F, 1.5F);
    return boat;
}

TEST(LoftedHull, IsClosedOutwardAndOfTheSizeAskedFor) {
    const HullLines lines;
    const Solid solid(LoftedHull(lines).mesh());
    EXPECT_EQ(solid.repairs().openings + solid.repairs().turned + solid.repairs().buried, 0);
    EXPECT_NEAR(solid.bounds().size().z, lines.length, 1e-4);
    EXPECT_NEAR(solid.bounds().size().x, lines.beam, 0.005);
    const Hydrostatics wet = hydrostatics(solid, 0);
    const DVec3 size = wet.bounds.size();
    EXPECT_LT(glm::distance(size, DVec3(lines.waterline_beam, lines.depth, lines.waterline_length)), 0.05);
    EXPECT_NEAR(wet.volume / (size.x * size.y * size.z), 0.39, 0.02);
    EXPECT_NEAR(wet.centre_of_buoyancy.x, 0, 1e-6);
    // The Delft series' regression for the wetted area of its own hulls.
    EXPECT_NEAR(
        wet.wetted_area / ((1.97 + 0.171 * size.x / size.y) * std::cbrt(0.65 / 0.7) * std::sqrt(wet.volume * size.z)),
        1, 0.03);
}

TEST(BoatFile, WhatIsLeftOutFollowsTheLengthAndWhatIsGivenIsKept) {
    EXPECT_EQ(boat_from("{}").mass, 4500);
    EXPECT_GT(boat_from(R"({"length": 12})").mass, 6000);
    EXPECT_EQ(boat_from(R"({"sails": {"main": 20, "jib": 20}})").spinnaker.area, 0);

    const BoatDesign design(boat_from(R"({"length": 10, "draft": 2, "gravity_height": -0.3, "max_heel": 15,
        "hull": {"waterline_length": 9.5, "freeboard": 1.2}, "keel": {"area": 1.5, "position": 5},
        "rudder": {"area": 0.6, "draft": 1.7}, "rig": {"mast_height": 16, "mast_position": 4}})"));
    EXPECT_NEAR(design.hydrostatics().bounds.size().z, 9.5, 0.02);
    EXPECT_NEAR(design.freeboard(), 1.2, 0.06);
    EXPECT_LT(glm::distance(design.keel().shape.along_span(1), Vec3(0, -2, 0)), 1e-5);
    EXPECT_NEAR(design.rudder().shape.along_span(1).y, -1.7, 1e-5);
    EXPECT_FLOAT_EQ(design.keel().shape.area + design.rudder().shape.area, 2.1F);
    EXPECT_LT(glm::distance(design.rig().masthead, Vec3(0, 16, -1)), 1e-5);
    EXPECT_FLOAT_EQ(design.at_rest().centre_of_mass.y, -0.3F);
    EXPECT_NEAR(degrees(steady_sailing(design, 10, radians(60)).heel), 14.8, 0.2);
}

TEST(BoatFile, AnImpossibleBoatIsRefusedByName) {
    const TemporaryFolder folder;
    const auto fails = [&](std::string_view json, std::initializer_list<std::string_view> phrases) {
        return fails_with([&] { read_boat_design(folder.write("b.json", json)); }, phrases);
    };
    EXPECT_TRUE(fails(R"({"lenght": 8})", {"b.json", "lenght", "did you mean \"length\""}));
    EXPECT_TRUE(fails(R"({"sails": {"spinaker": 8}})", {"sails.spinaker", "\"spinnaker\""}));
    EXPECT_TRUE(fails(R"({"format": "farshore.world"})", {"format", "farshore.boat"}));
    EXPECT_TRUE(fails(R"({"mass": "4.5 t"})", {"mass", "a number"}));
    EXPECT_TRUE(fails(R"({"mass": 4.5})", {"b.json", "mass", "4.5", "kg"}));
    EXPECT_TRUE(fails(R"({"mass": 90000})", {"mass", "90000"}));
    EXPECT_TRUE(fails(R"({"beam": 9})", {"beam", "is 9"}));
    EXPECT_TRUE(fails(R"({"draft": 0.5})", {"draft is 0.5", "keel"}));
    EXPECT_TRUE(fails(R"({"sails": {"main": -3}})", {"sails.main", "-3"}));
    EXPECT_TRUE(fails(R"({"sails": {"main": 0, "jib": 0}})", {"sails.main and sails.jib"}));
    EXPECT_TRUE(fails(R"({"gravity_height": 2})", {"capsize", "gravity_height"}));
    EXPECT_TRUE(fails(R"({"keel": {"section": "none.csv"}})", {"keel.section", "none.csv"}));
    EXPECT_TRUE(fails(R"({"hull": {"mesh": "hull.stl"}})", {"hull.mesh", "reads no meshes"}));
}

TEST(BoatFile, AHullGivenAsAMeshInOtherAxesAndUnitsSailsAsTheLoftedOne) {
    const BoatDesign lofted;
    const auto read_mesh = [&](const std::filesystem::path& path) {
        MeshData mesh = path.filename() == "hull.stl" ? lofted.hull_mesh() : box_mesh({8.5F, 2.9F, 0.2F});
        for (Vertex& vertex : mesh.vertices) {
            const Vec3 at = vertex.position;
            vertex.position = path.filename() == "hull.stl" ? 1000.0F * Vec3(at.z + 4, at.x, at.y + 1) : at;
        }
        return mesh;
    };
    const auto design_with = [&](std::string_view hull) {
        return BoatDesign(read_boat(Json::parse(fmt::format(R"({{"hull": {}}})", hull), "b.json"), "", read_mesh));
    };
    const BoatDesign meshed = design_with(R"({"mesh": "hull.stl", "up": "z", "bow": "-x"})");
    EXPECT_FALSE(meshed.lofted_hull());
    EXPECT_NEAR(knots(meshed, 12, 60), knots(lofted, 12, 60), 0.01);
    EXPECT_TRUE(fails_with([&] { design_with(R"({"mesh": "hull.stl"})"); }, {"hull.mesh", "axes"}));
    EXPECT_TRUE(fails_with([&] { design_with(R"({"mesh": "raft.stl", "up": "z"})"); }, {"sink"}));
}

TEST(BoatFile, SectionsAndSailPolarsReplaceTheUsualOnes) {
    const TemporaryFolder folder;
    folder.write("fouled.csv", "alpha,cl,cd\n0,0,0.08\n12,1.1,0.1");
    folder.write("wing.csv", "alpha,cl,cd\n0,0,0.01\n18,2.2,0.04");
    const auto speed = [&](std::string_view json) {
        return knots(read_boat_design(folder.write("b.json", json)), 6, 70);
    };
    EXPECT_LT(speed(R"({"keel": {"section": "fouled.csv"}})"), 0.9 * speed("{}"));
    EXPECT_GT(speed(R"({"sails": {"main": {"area": 27, "polar": "wing.csv"}}})"), 1.02 * speed(R"({"sails": {}})"));
}

TEST(BoatPolar, TheJ24IsWithinTenPercentOfItsCertificate) {
    const auto path = reference_data("boats/j24_orc_certificate.json");
    if (!path) {
        GTEST_SKIP() << no_reference_data;
    }
    const BoatDesign design(j24());
    const Json vpp = Json::read(*path).at("vpp");
    const std::vector<Json> winds = vpp.at("speeds").items();
    int points = 0;
    for (const Json& angle : vpp.at("angles").items()) {
        const std::vector<Json> speeds = vpp.at(fmt::format("{}", angle.number())).items();
        for (std::size_t column = 0; column < winds.size() && winds[column].number() <= 16; ++column, ++points) {
            const double wind = winds[column].number();
            EXPECT_NEAR(
                knots(design, static_cast<float>(wind), static_cast<float>(angle.number())) / speeds[column].number(),
                1, 0.1)
                << wind << " kn at " << angle.number();
        }
    }
    EXPECT_EQ(points, 56);
}

void check_polar(const BoatDesign& design, float wind) {
    const float hull_speed = 1.25F * std::sqrt(static_cast<float>(design.hydrostatics().bounds.size().z));
    float last = 0;
    for (int angle = 50; angle <= 180; angle += 10) {
        const SteadySailing point = steady_sailing(design, wind, radians(static_cast<float>(angle)));
        SCOPED_TRACE(fmt::format("{} m/s at {} degrees", wind, angle));
        EXPECT_GT(point.speed, std::min(0.3F * wind, 0.5F * hull_speed));
        EXPECT_LE(point.heel, design.settings().max_heel);
        EXPECT_NEAR(last > 0 ? point.speed / last : 1, 1, 0.25);
        last = point.speed;
    }
    EXPECT_EQ(steady_sailing(design, wind, radians(15)).speed, 0);
}

TEST(BoatPolar, EveryKindOfBoatFloatsOnItsLinesAndHasAFairPolar) {
    constexpr int boats = sanitized ? 3 : 40;
    Random random(11);
    for (int boat = 0; boat < boats; ++boat) {
        SCOPED_TRACE(boat);
        const BoatDesign design(random_boat(random));
        EXPECT_NEAR(design.hydrostatics().waterline, 0, 0.003);
        EXPECT_NEAR(design.hydrostatics().volume * 1025 / design.at_rest().mass, 1, 1e-4);
        check_polar(design, random.uniform(1, 6));
        check_polar(design, random.uniform(6, 16));
    }
}

TEST(BoatPolar, ShowsAHullSpeedDepowersAndChoosesItsSails) {
    const BoatDesign design;
    const float hull_speed = 2.43F * std::sqrt(static_cast<float>(design.hydrostatics().bounds.size().z));
    EXPECT_GT(knots(design, 6, 90) / knots(design, 3, 90), 1.6);
    EXPECT_LT(knots(design, 24, 70) / knots(design, 12, 70), 1.15);
    EXPECT_NEAR(knots(design, 16, 70) / hull_speed, 1, 0.1);
    EXPECT_EQ(knots(design, 0, 90), 0);
    EXPECT_NEAR(knots(design, 10, 270), knots(design, 10, 90), 1e-3);

    EXPECT_GT(steady_sailing(design, 4, radians(60)).plan.power, 0.9);
    EXPECT_LT(steady_sailing(design, 10, radians(60)).plan.power, 0.6);
    EXPECT_LT(steady_sailing(design, 18, radians(60)).plan.size, 0.8);
    EXPECT_FALSE(steady_sailing(design, 6, radians(70)).plan.spinnaker);
    EXPECT_TRUE(steady_sailing(design, 6, radians(140)).plan.spinnaker);
    EXPECT_FALSE(steady_sailing(design, 18, radians(140)).plan.spinnaker);
}

TEST(BoatForces, AKeelDoesNothingInAirNorASailUnderWater) {
    const BoatDesign design;
    const Ocean ocean;
    const Wind wind({.speed = 10}, &ocean);
    BoatTrim trim{.rudder = 0.2F};
    trim.sails.values.fill({.angle = 0.5F, .hoist = 1});
    BodyState body = design.at_rest();
    body.velocity = {0.5F, 0, -3};
    const BoatForces sailing = boat_forces(design, trim, body, ocean, wind);
    EXPECT_LT(sailing.keel.force.x, -1000);
    EXPECT_GT(sailing.sails[Sail::main].force.x, 500);

    body.pose.rotation = glm::angleAxis(radians(170), Vec3(0, 0, -1));
    body.pose.position.y = 0.4;
    const BoatForces capsized = boat_forces(design, trim, body, ocean, wind);
    EXPECT_EQ(capsized.keel.force, Vec3(0));
    EXPECT_EQ(capsized.rudder.force, Vec3(0));
    for (const Sail sail : all_sails) {
        EXPECT_EQ(capsized.sails[sail].force, Vec3(0));
    }
}

}  // namespace
}  // namespace farshore
