#include "farshore/engine/simulator.hpp"

#include <gtest/gtest.h>

#include "support/error_message.hpp"

namespace farshore {
namespace {

WorldDescription world_of(const std::string& text) {
    return read_world(Json::parse(text, "w.json"), ".");
}

struct Tank {
    explicit Tank(const std::string& text, double step = 0.05)
        : app({.headless = true, .step = step}), simulator(app, world_of(text)) {}

    BodyReading after(double seconds) {
        simulator.step(static_cast<int>(std::lround(seconds / app.settings().step)));
        return simulator.read("a");
    }

    App app;
    Simulator simulator;
};

/// A raft of 1,000 kg, with more keys of its own and of the world.
std::string raft(const std::string& own, const std::string& world = "") {
    return R"({"bodies": [{"name": "a", "box": {"size": [2, 1, 4]}, "cells": 6, "mass": 1000, "position": [0, 0.378, 0])" +
           own + "}]" + world + "}";
}

TEST(WorldFile, AFixedBodyOfSeveralHullsIsOpenBetweenThem) {
    for (const auto& [x, rests_at] : {std::pair("0", 0.0), std::pair("3", 2.5)}) {
        Tank tank(std::string(R"({"bodies": [
            {"fixed": true, "hulls": [{"box": {"size": [2, 4, 2]}, "position": [-3, 0, 0]},
                                      {"box": {"size": [2, 4, 2]}, "position": [3, 0, 0]}], "cells": 2},
            {"name": "a", "sphere": {"radius": 0.5}, "density": 512.5, "position": [)") +
                  x + ", 3, 0]}]}");
        EXPECT_NEAR(tank.after(20).position.y, rests_at, 0.05);
    }
}

TEST(WorldFile, OnlyBodiesOfOneShapeShareCells) {
    const WorldDescription world = world_of(R"({"bodies": [
        {"box": {"size": [2, 1, 4]}, "cells": 3}, {"box": {"size": [2, 1, 4]}, "cells": 3, "mass": 7},
        {"box": {"size": [2, 1, 5]}, "cells": 3}, {"box": {"size": [2, 1, 4]}, "cells": 2},
        {"hulls": [{"box": {"size": [2, 1, 4]}, "position": [9, 0, 0]}], "cells": 3}]})");
    const auto hull = [&](int body) { return world.bodies.at(body).hulls.at(0); };
    EXPECT_EQ(hull(0).cells().data(), hull(1).cells().data());
    EXPECT_EQ(world.bodies[0].mesh, world.bodies[1].mesh);
    EXPECT_NEAR(world.bodies[4].mesh->radius, glm::length(Vec3(10, 0.5F, 2)), 1e-4);
    EXPECT_NEAR(hull(2).volume(), 10, 1e-4);
    EXPECT_EQ(hull(3).cells().size(), 8);
    EXPECT_NEAR(hull(4).centre().x, 9, 1e-4);
    EXPECT_TRUE(fails_with([] { world_of(R"({"bodies": [{"sphere": {"radius": 1}, "friction": -1}, {}]})"); },
                           {"bodies[0].friction"}));
}

TEST(Thrusters, LagToTheirLimitAndGiveNothingOutOfTheWater) {
    Tank tank(raft(R"(, "thrusters": [{"name": "wet", "position": [0, -0.7, 0], "max_force": 300, "lag": 0.5},
                                      {"name": "dry", "position": [0, 1, 0], "max_force": 300}])"));
    tank.simulator.set("a", "dry", 1);
    EXPECT_LT(glm::length(horizontal(tank.after(3).velocity)), 1e-3);
    tank.simulator.set("a", "wet", 1);
    EXPECT_NEAR(tank.after(0.5).actuators.at(0).second, 1 - std::exp(-1), 1e-3);
    EXPECT_LT(tank.after(5).velocity.z, -0.5);
    EXPECT_TRUE(fails_with([&] { tank.simulator.set("a", "wet", 1.5); }, {"a.wet", "1.5"}));
}

TEST(Rudders, SwingAtTheirRateAndTurnTheBoatTheirWay) {
    Tank tank(raft(R"(, "thrusters": [{"name": "screw", "position": [0, -0.7, 0], "max_force": 600}],
                        "rudders": [{"name": "helm", "position": [0, -0.9, 2], "area": 0.3, "max_angle": 20, "max_rate": 10}])"));
    tank.simulator.set("a", "screw", 1);
    tank.after(4);
    tank.simulator.set("a", "helm", 1);
    EXPECT_NEAR(tank.after(1).actuators.at(1).second, 0.5, 1e-4);
    const BodyReading turning = tank.after(3);
    EXPECT_GT(turning.rates.z, 0.02);
    EXPECT_GT(turning.attitude.heading, 0.05);
    EXPECT_LT(turning.attitude.heading, pi);
}

TEST(Moorings, HoldTheWindsForceAtHookesStretch) {
    Tank tank(raft(R"(, "windage": {"area": [2, 2, 2], "centre": [0, 0, 0]})",
                   R"(, "wind": {"speed": 20, "from": 0, "roughness": 0},
                        "moorings": [{"body": "a", "anchor": [0, 0.378, -12], "fairlead": [0, 0, -2], "stiffness": 700, "damping": 1500}])"));
    const BodyReading held = tank.after(30);
    const double force = 0.5 * 1.225 * 2 * 20 * 20;
    EXPECT_NEAR(held.tensions.at(0), force, 0.01 * force);
    EXPECT_NEAR(held.position.z, force / 700, 0.02);
    EXPECT_NEAR(held.wind_speed, 20, 0.05);
    EXPECT_NEAR(held.wind_angle, 0, 0.02);
}

TEST(Moorings, AStiffOneStaysStableAtALongStep) {
    Tank tank(raft("", R"(, "current": {"speed": 1, "towards": 90}, "sea": {"regular": {"height": 0.4, "period": 5}},
                           "moorings": [{"body": "a", "anchor": [-10, 0, 0], "length": 11, "stiffness": 1e9}])"),
              0.1);
    for (int second = 0; second < 30; ++second) {
        EXPECT_LT(glm::distance(tank.after(1).position, DVec3(-10, 0, 0)), 11.2);
    }
    EXPECT_GT(tank.after(0).position.x, 0);
}

TEST(Readings, AFallingBodyAcceleratesAtGravityAndAnglesComeBackAsGiven) {
    Tank tank(R"({"terrain": {"size": 50, "resolution": 9, "height": 1},
                  "bodies": [{"name": "a", "sphere": {"radius": 1}, "position": [0, 90, 0], "heading": 200, "pitch": 10, "roll": -30}]})");
    const BodyReading falling = tank.after(1);
    EXPECT_NEAR(falling.acceleration.y, -9.81, 1e-3);
    EXPECT_NEAR(degrees(falling.attitude.heading), 200, 1e-2);
    EXPECT_NEAR(degrees(falling.attitude.pitch), 10, 1e-2);
    EXPECT_NEAR(degrees(falling.attitude.roll), -30, 1e-2);
    EXPECT_LT((Attitude{.roll = 0.3F}.rotation() * Vec3(1, 0, 0)).y, 0);
    EXPECT_GT((Attitude{.heading = 0.3F}.rotation() * Vec3(0, 0, -1)).x, 0);
    EXPECT_NEAR(tank.after(8).position.y, 1.5, 0.6);
}

TEST(Readings, NoiseHasItsDeviationAndLeavesTheBodyAlone) {
    Tank noisy(raft("", R"(, "noise": {"position": 0.5})"));
    double squares = 0;
    for (int step = 0; step < 400; ++step) {
        squares += std::pow(noisy.after(0.05).position.x, 2);
    }
    EXPECT_NEAR(std::sqrt(squares / 400), 0.5, 0.06);
    EXPECT_NEAR(noisy.simulator.entities().front().transform().position.x, 0, 1e-3);
}

TEST(Control, AResetRepeatsARunAndABadLineChangesNothing) {
    Tank tank(raft(R"(, "thrusters": [{"name": "port", "position": [-1, -0.7, 2]}])",
                   R"(, "sea": {"hs": 1, "tp": 5}, "seed": 3)"));
    Simulator& simulator = tank.simulator;
    const std::string start = simulator.state_line();
    const std::string go = R"({"steps": 6, "set": {"a": {"port": 1}}})";
    const std::string moved = simulator.answer(go);
    EXPECT_NEAR(Json::parse(moved, "").at("time").number(), 0.3, 1e-9);

    EXPECT_NE(simulator.answer(R"({"reset": {"seed": 4}})"), start);
    EXPECT_EQ(simulator.answer(R"({"reset": {"seed": 3}})"), start);
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string_view>>{
             {"", "empty"},
             {"{\"steps\"", "line"},
             {"[1]", "object"},
             {"\xFF\xFE\x01", "line"},
             {R"({"step": 1})", "steps"},
             {R"({"steps": -1})", "steps"},
             {R"({"set": {"b": {}}})", "no body"},
             {R"({"set": {"a": {"prot": 1}}})", "port"},
             {R"({"reset": {}, "set": {"a": {"port": -1, "x": 1}}})", "actuator"},
             {R"({"set": {"a": {"port": "full"}}})", "number"}}) {
        EXPECT_TRUE(mentions(Json::parse(simulator.answer(line), "").at("error").text(), {cause})) << line;
    }
    EXPECT_EQ(simulator.answer(go), moved);
}

TEST(Control, ABoatFollowsItsWaypointsUntilItIsGivenItsRudderAndSheets) {
    Tank tank(
        R"({"wind": {"speed": 7, "from": 0}, "boats": [{"name": "a", "heading": 100, "speed": 2, "waypoints": [[300, 0]]}]})");
    EXPECT_NEAR(degrees(tank.after(10).attitude.heading), 88, 8);
    tank.simulator.set("a", "rudder", 0.5);
    tank.simulator.set("a", "main_sheet", 1);
    const BodyReading turning = tank.after(3);
    EXPECT_GT(degrees(turning.attitude.heading), 120);
    EXPECT_NEAR(turning.actuators.at(0).second, 0.5, 1e-3);
    EXPECT_GT(turning.actuators.at(1).second, 0.8);
}

TEST(WorldFile, AnErrorNamesItsPath) {
    for (const auto& [text, place, cause] : std::vector<std::array<std::string, 3>>{
             {R"({"bodys": []})", "bodys", "bodies"},
             {R"({"format": "farshore.boat"})", "format", "farshore.world"},
             {R"({"sea": {"hs": 2}})", "sea", "tp"},
             {R"({"sea": {"hs": 9, "tp": 3}})", "sea", "steep"},
             {R"({"sea": {"hs": 1, "tp": 6, "wind": 5}})", "sea", "both"},
             {R"({"sea": {"spectrum": "none.txt"}})", "sea.spectrum", "none.txt"},
             {R"({"bodies": [{"name": "a"}]})", "bodies[0]", "sphere"},
             {R"({"bodies": [{"sphere": {"radius": -1}}]})", "bodies[0].sphere.radius", "-1"},
             {R"({"bodies": [{"hulls": [{"mesh": {"file": "none.stl"}}]}]})", "bodies[0].hulls[0].mesh", "none.stl"},
             {R"({"bodies": [{"name": "a", "sphere": {"radius": 1}}], "boats": [{"name": "a"}]})", "boats[0].name",
              "no other"},
             {R"({"boats": [{"design": {"length": 8, "mass": 1}}]})", "boats[0]", "mass"},
             {R"({"moorings": [{"body": "x", "anchor": [0, 0, 0]}]})", "moorings[0].body", "x"},
             {R"({"bodies": [{"name": "x", "sphere": {"radius": 1}, "fixed": true}],
                  "moorings": [{"body": "x", "anchor": [0, 0, 0]}]})",
              "moorings[0].body", "not fixed"},
             {R"({"bodies": [{"sphere": {"radius": 1}, "fixed": true, "thrusters": [{"name": "t"}]}]})",
              "bodies[0].thrusters", "fixed"},
             {R"({"terrain": {"file": "none.tif"}})", "terrain.file", "none.tif"}}) {
        const std::string& file = text;
        EXPECT_TRUE(fails_with([&] { world_of(file); }, {"w.json", place, cause})) << text;
    }
}

TEST(Shallows, QuietenWavesByTheStatedGainWithTrueNormals) {
    const auto bed = std::make_shared<DepthMap>(DVec2(0), DVec2(100, 100), IVec2(2));
    for (const int row : {0, 1}) {
        std::ranges::copy(std::array{9.0F, -1.0F}, bed->edit_row(row).begin());
    }
    const WaveSurface open = RegularWave({.height = 2, .period = 7, .choppiness = 0.8}).at(1);
    WaveSurface shoaling = open;
    shoaling.set_shallows({bed, 2});
    for (const double x : {-40.0, 20.0, 63.0, 81.0, 95.0}) {
        const double depth = 9 - std::max(x, 0.0) / 10;
        const DVec3 point = shoaling.surface_point({x, 5});
        EXPECT_NEAR(point.y, open.surface_point({x, 5}).y * std::tanh(0.3 * std::max(depth + 0.25, 0.0)), 1e-5);
        EXPECT_NEAR(shoaling.height_at(horizontal(point)), point.y, 1e-3);
        const Vec3 normal = shoaling.normal_at({x, 5});
        EXPECT_NEAR(-normal.x / normal.y, (shoaling.height_at({x + 0.2, 5}) - shoaling.height_at({x - 0.2, 5})) / 0.4,
                    5e-3);
    }
}

}  // namespace
}  // namespace farshore
