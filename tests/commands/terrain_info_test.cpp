#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "commands/refused.hpp"
#include "farshore/io/png.hpp"
#include "support/error_message.hpp"
#include "support/program.hpp"
#include "support/reference_data.hpp"

namespace farshore {
namespace {

using Json = nlohmann::json;

constexpr std::string_view small_grid =
    "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 10\nNODATA_value -1\n1 2.5 3\n4 -1 7\n";

TEST(CommandLine, EveryHelpHasAnExample) {
    for (const std::vector<std::string>& command :
         std::vector<std::vector<std::string>>{{"--help"},
                                               {"terrain", "--help"},
                                               {"terrain", "info", "--help"},
                                               {"terrain", "convert", "--help"},
                                               {"terrain", "generate", "--help"},
                                               {"terrain", "erode", "--help"}}) {
        const ProcessResult result = run_farshore(command);
        EXPECT_EQ(result.status, 0);
        EXPECT_TRUE(mentions(result.out, {"Example", "\n  farshore "}));
    }
    EXPECT_TRUE(run_farshore({"--version"}).out.starts_with("farshore 0."));
}

TEST(CommandLine, NamesWhatIsWrongWithIt) {
    EXPECT_TRUE(refused(run_farshore({"terrain", "inf"}), {"'inf'", "farshore terrain --help"}));
    EXPECT_TRUE(refused(run_farshore({"terrain", "info"}), {"FILE", "farshore terrain info --help"}));
    EXPECT_TRUE(refused(run_farshore({"terrain", "info", "absent.tif"}), {"absent.tif", "no such file"}));

    const TemporaryFolder folder;
    const std::string file = folder.write("a.asc", small_grid);
    for (const auto& [flag, value, advice] :
         std::vector<std::array<std::string, 3>>{{"--at", "3,0", "columns 0 to 2"},
                                                 {"--at", "1.5,0", "COLUMN,ROW"},
                                                 {"--cell-size", "0", "--cell-size"},
                                                 {"--cell-size", "nan", "--cell-size"},
                                                 {"--height-range", "5", "LOW,HIGH"},
                                                 {"--height-range", "9,1", "below HIGH"},
                                                 {"--raw-size", "12", "WxH"},
                                                 {"--encoding", "rgb", "terrarium"}}) {
        EXPECT_TRUE(refused(run_farshore({"terrain", "info", file, flag, value}), {advice}));
    }
}

TEST(CommandLine, AnEmptyValueIsNotTakenForZeroOrTheDefault) {
    EXPECT_TRUE(refused(run_farshore({"sea", "--hs", "1", "--tp", "7", "--depth", ""}), {"--depth is empty"}));
    EXPECT_TRUE(refused(run_farshore({"space", "--headless", "--report", ""}), {"--report is empty"}));
}

TEST(CommandLine, AnOutputNeverReplacesAnInputOrAnotherOutput) {
    const TemporaryFolder folder;
    const std::filesystem::path input = folder.write("côte 1", "my work");
    std::filesystem::create_symlink(input, folder / "link");
    for (const std::vector<std::string>& command :
         std::vector<std::vector<std::string>>{{"sea", "--spectrum", input, "--csv", "côte 1"},
                                               {"hull", "côte 1", "--waterline", "0", "--plot", "./côte 1"},
                                               {"foil", input, "--plot", "link"},
                                               {"run", "link", "--headless", "--report", input},
                                               {"sculpt", input, "--headless", "--screenshot", input},
                                               {"space", "--headless", "--replay", input, "--record", input},
                                               {"space", "--headless", "--csv", "new", "--report", "./new"}}) {
        EXPECT_TRUE(refused(run_farshore(command, {folder.path()}), {"also given as"})) << command.front();
    }
    EXPECT_EQ(contents_of(input), "my work");
    EXPECT_EQ(folder.entry_count(), 2);
    const ProcessResult discarded =
        run_farshore({"space", "--headless", "--seconds", "0", "--csv", "/dev/null", "--report", "/dev/null"});
    EXPECT_EQ(discarded.status, 0) << discarded.err;
}

TEST(CommandLine, AnOutputNeverReplacesAFileThatAWorldOrABoatNames) {
    const TemporaryFolder folder;
    const std::filesystem::path polar = folder.write("keel.csv", "my work");
    const std::filesystem::path boat = folder.write("boat", R"({"keel": {"section": "./keel.csv"}})");
    const std::filesystem::path world = folder.write("world.json", R"({"boats": [{"file": "boat"}]})");
    for (const std::vector<std::string>& command :
         std::vector<std::vector<std::string>>{{"run", world, "--headless", "--csv", polar},
                                               {"run", world, "--headless", "--report", boat},
                                               {"sail", boat, "--headless", "--csv", polar},
                                               {"polar", boat, "--plot", polar}}) {
        EXPECT_TRUE(refused(run_farshore(command), {command.back(), "reads it"})) << command.front();
    }
    EXPECT_EQ(contents_of(polar), "my work");

    const ProcessResult unnamed =
        run_farshore({"run", folder.write("calm.json", "{}"), "--headless", "--seconds", "0", "--csv", polar});
    EXPECT_EQ(unnamed.status, 0) << unnamed.err;
}

TEST(CommandLine, AResultThatCannotBeWrittenIsAFailure) {
    const TemporaryFolder folder;
    folder.write("w.json", "{}");
    for (const std::string command : {"sea --regular 1,6", "run w.json --headless --control"}) {
        const ProcessResult result =
            run_process({"sh", "-c", "\"$0\" " + command + " >/dev/full", FARSHORE_PROGRAM}, {folder.path()});
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_TRUE(mentions(result.err, {"cannot write"}));
    }
}

TEST(CommandLine, EndlessZerosAreNotReadToTheirLimit) {
    EXPECT_TRUE(refused(run_farshore({"space", "--headless", "--replay", "/dev/zero"}), {"/dev/zero", "not text"}));
}

TEST(TerrainInfo, PrintsOneJsonObjectAndKeepsNotesApart) {
    const TemporaryFolder folder;
    folder.write("a.asc", small_grid);
    const ProcessResult result =
        run_farshore({"terrain", "info", "--at", "1,0", "a.asc", "--at", "0,1", "--json"}, {.folder = folder.path()});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(Json::parse(result.out), Json::parse(R"({
        "columns": 3, "rows": 2, "cell_size_m": [10, 10], "min": 1, "max": 7, "mean": 3.5, "nodata_count": 1,
        "samples": [{"column": 1, "row": 0, "height": 2.5}, {"column": 0, "row": 1, "height": 4}]})"));
    EXPECT_TRUE(mentions(result.err, {"note: a.asc", "no-data"}));
}

TEST(TerrainInfo, PrintsATable) {
    const TemporaryFolder folder;
    const ProcessResult result = run_farshore({"terrain", "info", folder.write("a.asc", small_grid), "--at", "1,1"});
    EXPECT_TRUE(mentions(result.out, {"Esri ASCII grid", "3 x 2", "10 x 10 m", "3.5 m", "(no-data, filled)"}));
}

TEST(TerrainInfo, PassesEveryFlagToTheReader) {
    const TemporaryFolder folder;
    const auto info = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"terrain", "info", "--json"});
        return Json::parse(run_farshore(arguments).out);
    };
    const std::string raw = folder.write("a.r16", std::string("\0\0\0\1\0\2\0\3\0\4\0\5", 12));
    const Json ramp =
        info({raw, "--raw-size", "3x2", "--big-endian", "--height-range", "-35,65500", "--cell-size", "2,3"});
    EXPECT_EQ(ramp["min"], -35);
    EXPECT_EQ(ramp["max"], -30);
    EXPECT_EQ(ramp["cell_size_m"], Json({2, 3}));

    write_png(folder / "tile.png", {.width = 2, .height = 2, .pixels = std::vector(4, Pixel(129, 2, 128, 255))});
    EXPECT_EQ(info({folder / "tile.png", "--encoding", "terrarium"})["mean"], 258.5);
    EXPECT_EQ(info({folder.write("a.asc", small_grid), "--height-unit", "ft"})["min"], 0.3048);
}

void expect_reference_values(const std::filesystem::path& file, const Json& expected) {
    SCOPED_TRACE(file);
    std::vector<std::string> command{"terrain", "info", file, "--json"};
    command.insert(command.end(), expected["flags"].begin(), expected["flags"].end());
    for (const Json& sample : expected["samples"]) {
        command.insert(command.end(), {"--at", sample["column"].dump() + "," + sample["row"].dump()});
    }
    // The program must find PROJ's and GDAL's data by itself.
    const ProcessResult result =
        run_farshore(command, {.environment{{"PROJ_DATA", std::nullopt}, {"GDAL_DATA", std::nullopt}}});
    ASSERT_EQ(result.status, 0) << result.err;

    const Json actual = Json::parse(result.out).flatten();
    const Json wanted = expected.flatten();
    for (const auto& [key, value] : wanted.items()) {
        if (value.is_number() && key != "/tolerance") {
            const bool count = value.is_number_integer();
            EXPECT_NEAR(actual.at(key), value, count ? 0 : expected["tolerance"].get<double>()) << key;
        }
    }
}

TEST(TerrainInfo, AgreesWithGdalAndOpenExrOnRealFiles) {
    const auto folder = reference_data("elevation");
    if (!folder) {
        GTEST_SKIP() << no_reference_data;
    }
    const Json files = Json::parse(contents_of(*folder / "expected.json"));
    ASSERT_FALSE(files.empty());
    for (const auto& [name, expected] : files.items()) {
        expect_reference_values(*folder / name, expected);
    }
}

TEST(TerrainTools, GenerateErodeAndConvertFollowOneAnother) {
    const TemporaryFolder folder;
    const auto terrain = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "terrain");
        arguments.emplace_back("--json");
        return run_farshore(arguments, {.folder = folder.path()});
    };
    ASSERT_EQ(terrain({"generate", "a.farshore", "--resolution", "65", "--extent", "640", "--seed", "3"}).status, 0);
    const ProcessResult eroded = terrain({"erode", "a.farshore", "b.tif", "--iterations", "20"});
    EXPECT_TRUE(mentions(eroded.err, {"Eroding [", "100%"}));
    const Json before = Json::parse(terrain({"info", "a.farshore"}).out);
    const Json after = Json::parse(terrain({"info", "b.tif"}).out);
    EXPECT_NEAR(after.at("mean"), before.at("mean"), 1e-4);
    EXPECT_LT(after.at("max"), before.at("max"));

    const Json written = Json::parse(terrain({"convert", "b.tif", "c.png", "--resample", "unreal"}).out);
    EXPECT_EQ(written.at("files"), Json({"c.png", "c.png.json"}));
    const Json converted = Json::parse(terrain({"info", "c.png"}).out);
    EXPECT_EQ(converted.at("columns"), 127);
    EXPECT_NEAR(converted.at("cell_size_m").at(0), 640.0 / 126, 1e-9);
    EXPECT_NEAR(converted.at("mean"), after.at("mean"), 1);

    EXPECT_TRUE(refused(terrain({"erode", "b.tif", "b.tif"}), {"b.tif", "never replaced"}));
    EXPECT_TRUE(refused(terrain({"convert", "b.tif", "d.png", "--resample", "big"}), {"--resample", "unity"}));
    EXPECT_TRUE(refused(terrain({"generate", "d.png", "--resolution", "40000"}), {"40000", "32769"}));
}

}  // namespace
}  // namespace farshore
