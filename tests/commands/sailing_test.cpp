#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "commands/refused.hpp"
#include "support/program.hpp"

namespace farshore {
namespace {

nlohmann::json points_of(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const ProcessResult result = run_farshore(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return nlohmann::json::parse(result.out).at("points");
}

TEST(FoilCommand, PrintsATablesOwnValuesAndExtendsThem) {
    const TemporaryFolder folder;
    const auto file = folder.write("foil.csv", "alpha,cl,cd\n-4,-0.2,0.012\n0,0.2,0.01\n12,1.4,0.022\n");
    const auto points = points_of({"foil", file, "--alpha", "-4,6,90", "--plot", folder / "foil.png"});
    EXPECT_EQ(points[0], R"({"alpha_deg": -4, "lift": -0.2, "drag": 0.012, "extended": false})"_json);
    EXPECT_EQ(points[1], R"({"alpha_deg": 6, "lift": 0.8, "drag": 0.016, "extended": false})"_json);
    EXPECT_EQ(points[2], R"({"alpha_deg": 90, "lift": 0, "drag": 2, "extended": true})"_json);
    EXPECT_TRUE(contents_of(folder / "foil.png").starts_with("\x89PNG"));
    EXPECT_TRUE(refused(run_farshore({"foil", file, "--alpha", "5,ten"}), {"--alpha", "ten"}));
    EXPECT_TRUE(refused(run_farshore({"foil", folder / "none.csv", "--alpha", "5"}), {"none.csv"}));
}

TEST(PolarCommand, PrintsEachWindAtEachAngleAndDrawsThem) {
    const TemporaryFolder folder;
    const auto file = folder.write("boat.json", R"({"format": "farshore.boat", "version": 1, "length": 9})");
    const auto points =
        points_of({"polar", file, "--wind", "6,16", "--angles", "0,60,150", "--plot", folder / "polar.png"});
    ASSERT_EQ(points.size(), 6);
    EXPECT_EQ(points[4]["wind_kn"], 16);
    EXPECT_EQ(points[4]["angle_deg"], 60);
    EXPECT_NEAR(points[4]["speed_kn"], 2.43 * std::sqrt(0.86 * 9), 0.5);
    EXPECT_NEAR(points[4]["heel_deg"], 22, 6);
    EXPECT_EQ(points[3]["speed_kn"], 0);
    EXPECT_TRUE(contents_of(folder / "polar.png").starts_with("\x89PNG"));
    EXPECT_TRUE(mentions(run_farshore({"polar", file}).out, {"Speed (kn)", "spinnaker"}));
    EXPECT_TRUE(refused(run_farshore({"polar", file, "--wind", "-3"}), {"--wind", "-3"}));
    EXPECT_TRUE(
        refused(run_farshore({"polar", folder.write("bad.json", R"({"draught": 2})")}), {"bad.json", "\"draft\""}));
}

TEST(PolarCommand, ReadsAHullMeshBesideTheBoatFile) {
    const TemporaryFolder folder;
    folder.write(
        "boats/dory.obj",
        "v 0 1 -4\nv -1.3 1 0\nv 1.3 1 0\nv -0.9 1 4\nv 0.9 1 4\nv 0 0 -3.5\nv -1 -0.2 0\nv 1 -0.2 0\nv 0 0.2 4\n"
        "f 1 6 7 2\nf 1 3 8 6\nf 6 8 7\nf 7 8 9\nf 2 7 9 4\nf 3 5 9 8\nf 4 9 5\n");
    const auto file = folder.write("boats/dory.json", R"({"length": 8, "beam": 2.6, "hull": {"mesh": "dory.obj"}})");
    EXPECT_NEAR(points_of({"polar", file, "--wind", "10", "--angles", "90"})[0]["speed_kn"], 6, 1);
}

}  // namespace
}  // namespace farshore
