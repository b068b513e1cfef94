#include "commands/terrain_tools.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <memory>

#include "commands/arguments.hpp"
#include "commands/elevation_options.hpp"
#include "commands/progress_bar.hpp"
#include "farshore/core/json.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/core/text_file.hpp"
#include "farshore/io/terrain_export.hpp"
#include "farshore/terrain/erosion.hpp"
#include "farshore/terrain/landscape.hpp"

namespace farshore {
namespace {

struct Request {
    std::string input;
    ElevationOptions reading;
    TerrainSettings generating{
        .size = {4096, 4096}, .height = 700, .resolution = 1025, .noise = {.persistence = 0.45F}};
    std::optional<double> feature_size;
    bool erodes = false;
    ErosionSettings erosion;
    float talus_degrees = degrees(ErosionSettings().talus);

    std::string output;
    ExportSettings writing;
    std::optional<GameEngine> engine;
    bool json = false;
    int threads = 0;
};

IVec2 parse_size(const std::string& text, std::string_view flag) {
    return parse_pair<int>(flag, "WxH", text.find_first_of("xX") == std::string::npos ? text + "x" + text : text);
}

void choose_size(Request& request, const std::string& text) {
    const std::map<std::string, GameEngine> engines{
        {"godot", GameEngine::godot}, {"unity", GameEngine::unity}, {"unreal", GameEngine::unreal}};
    if (const auto engine = engines.find(lower_case(text)); engine != engines.end()) {
        request.engine = engine->second;
        return;
    }
    try {
        request.writing.size = parse_size(text, "--resample");
    } catch (const Error&) {
        throw Error("--resample is '{}'; it must be N, WxH, godot, unity or unreal", text);
    }
}

WeightMaps parse_weights(const std::string& text) {
    const std::string kind = lower_case(text);
    if (kind != "grey" && kind != "gray" && kind != "rgba") {
        throw Error("--weights is '{}'; it must be grey or rgba", text);
    }
    return kind == "rgba" ? WeightMaps::rgba : WeightMaps::grey;
}

void print_result(const Exported& result, bool json) {
    std::vector<std::string> files;
    files.reserve(result.files.size());
    for (const std::filesystem::path& file : result.files) {
        files.push_back(json ? json_string(file.string()) : file.string());
    }
    if (json) {
        fmt::println(
            R"({{"files": [{}], "columns": {}, "rows": {}, "cell_size_m": [{}, {}], "height_range_m": [{}, {}], )"
            R"("max_error_m": {}, "triangles": {}}})",
            fmt::join(files, ", "), result.size.x, result.size.y, result.cell_size.x, result.cell_size.y,
            result.heights.low, result.heights.high, result.max_error, result.triangles);
        return;
    }
    const auto row = [](std::string_view name, const std::string& value) { fmt::println("{:<15} {}", name, value); };
    const DVec2 extent = result.cell_size * DVec2(result.size - 1);
    for (const std::string& file : files) {
        row("Wrote", file);
    }
    row("Columns x rows", fmt::format("{} x {}", result.size.x, result.size.y));
    row("Cell size", fmt::format("{:g} x {:g} m", result.cell_size.x, result.cell_size.y));
    row("Extent", fmt::format("{:g} x {:g} m", extent.x, extent.y));
    row("Heights", fmt::format("{:g} to {:g} m", result.heights.low, result.heights.high));
    row("Within", fmt::format("{:.3g} m", result.max_error));
    if (result.triangles > 0) {
        row("Triangles", fmt::to_string(result.triangles));
    }
}

/// Before the long part, so that a mistake costs no time.
void prepare(Request& request) {
    set_thread_count(request.threads);
    request.erosion.talus = radians(request.talus_degrees);
    request.writing.source = request.input;
    check_export(request.output, request.writing);
}

void erode_if_asked(const Request& request, Terrain& terrain) {
    if (request.erodes) {
        erode(terrain, request.erosion, ProgressBar("Eroding", true).progress());
    }
}

void write(Request& request, const Terrain& terrain, std::span<const ScatterSettings> scatters) {
    if (request.engine) {
        request.writing.size = size_for(*request.engine, {terrain.columns(), terrain.rows()});
    }
    const Exported result =
        export_terrain(request.output, terrain, request.writing, scatters, ProgressBar("Writing").progress());
    print_notes(request.output, result.notes);
    print_result(result, request.json);
}

void convert(Request& request) {
    prepare(request);
    TerrainFile file = open_terrain_with_notes(request.input, request.reading);
    Terrain terrain(std::move(file.terrain));
    erode_if_asked(request, terrain);
    write(request, terrain, file.scatters);
}

void generate(Request& request) {
    prepare(request);
    TerrainSettings& settings = request.generating;
    const double feature_size = request.feature_size.value_or(std::max(settings.size.x, settings.size.y) / 2);
    require_within("the size of the largest hills in metres", feature_size, 1e-3, 1e9);
    settings.noise.frequency = static_cast<float>(1 / feature_size);
    Terrain terrain(settings);
    erode_if_asked(request, terrain);
    terrain.set_layers(landscape_layers(guess_landscape(terrain.field())));
    write(request, terrain, landscape_scatters(terrain.layers(), settings.noise.seed));
}

/// Adds flags to one group of a command's help.
struct Flags {
    CLI::App& command;
    std::string group;

    void add(const char* name, const char* type, const char* help, auto& value) const {
        command.add_option(name, value, help)->type_name(type)->group(group);
    }
    void add_text(const char* name, const char* type, const char* help,
                  const std::function<void(const std::string&)>& take) const {
        command.add_option_function(name, take, help)->type_name(type)->group(group);
    }
    void add_switch(const char* name, const char* help, bool& value) const {
        command.add_flag(name, value, help)->group(group);
    }
};

void add_input(CLI::App& command, Request& request) {
    command.add_option("IN", request.input, "An elevation file, or a saved terrain")->type_name("")->required();
    add_elevation_options(command, request.reading);
}

void add_output(CLI::App& command, Request& request) {
    command.add_option("OUT", request.output, ".farshore, .tif, .png, .r16, .raw, .exr, .r32, .glb or .gltf")
        ->type_name("")
        ->required();
    command.add_flag("--json", request.json, "Print one JSON object");
    command
        .add_option("--threads", request.threads, "Threads for parallel work (one a core); results do not depend on it")
        ->type_name("N");
    const Flags flags{command, "Writing"};
    flags.add_text("--resample", "SIZE", "N, WxH, or the size that godot, unity or unreal takes",
                   [&request](const std::string& text) { choose_size(request, text); });
    flags.add_text("--weights", "grey|rgba", "Also write the layers' weights: a PNG for each, or for each four",
                   [&request](const std::string& text) { request.writing.weights = parse_weights(text); });
    flags.add("--max-error", "M", "How far a mesh may be from the ground (a thousandth of its range of heights)",
              request.writing.max_error);
}

void add_erosion(CLI::App& command, Request& request) {
    const Flags flags{command, "Erosion"};
    flags.add("--iterations", "N", "Steps at each scale (100)", request.erosion.iterations);
    flags.add("--hydraulic", "K", "How hard running water cuts, from 0 to 10 (1)", request.erosion.hydraulic);
    flags.add("--thermal", "K", "How fast steep slopes slump, from 0 to 1 (0.3)", request.erosion.thermal);
    flags.add("--talus", "DEG", "The steepest slope that stands (40)", request.talus_degrees);
    flags.add("--scales", "N", "Each one more cuts valleys twice as large (4)", request.erosion.scales);
}

void add_noise(CLI::App& command, Request& request) {
    TerrainSettings& settings = request.generating;
    const Flags flags{command, "The land"};
    flags.add("--resolution", "N", "Samples along each side (1025)", settings.resolution);
    flags.add_text("--extent", "M", "Metres along each side (4096)",
                   [&settings](const std::string& text) { settings.size = DVec2(parse_number("--extent", text)); });
    flags.add("--height", "M", "The ground lies between zero and this (700)", settings.height);
    flags.add("--seed", "N", "Vary the land", settings.noise.seed);
    flags.add("--feature-size", "M", "Across the largest hills (half the extent)", request.feature_size);
    flags.add("--octaves", "N", "Sizes of hill, each half the last (6)", settings.noise.octaves);
    flags.add("--persistence", "K", "Each size's height over the last's (0.45)", settings.noise.persistence);
    flags.add("--terraces", "N", "Cut the heights into steps", settings.noise.terraces);
    flags.add_switch("--ridged", "Sharp crests and smooth valleys", settings.noise.ridged);
    flags.add_switch("--erode", "Erode it too", request.erodes);
}

}  // namespace

void add_terrain_tool_commands(CLI::App& terrain) {
    const auto request = std::make_shared<Request>();

    CLI::App& converting = *terrain.add_subcommand("convert", "Write a terrain in another format");
    add_input(converting, *request);
    add_output(converting, *request);
    converting.footer(
        "Examples:\n"
        "  farshore terrain convert N43E006.hgt coast.tif\n"
        "  farshore terrain convert level.farshore level.png --resample unreal --weights grey\n"
        "  farshore terrain convert level.farshore level.glb --max-error 0.5");
    converting.callback([request] { convert(*request); });

    CLI::App& generating = *terrain.add_subcommand("generate", "Make a terrain from noise");
    add_output(generating, *request);
    add_noise(generating, *request);
    add_erosion(generating, *request);
    generating.footer("Example:\n  farshore terrain generate hills.farshore --seed 7 --ridged --erode");
    generating.callback([request] { generate(*request); });

    CLI::App& eroding = *terrain.add_subcommand("erode", "Cut valleys and slump cliffs, keeping all the material");
    add_input(eroding, *request);
    add_output(eroding, *request);
    add_erosion(eroding, *request);
    eroding.footer("Example:\n  farshore terrain erode hills.tif valleys.tif --iterations 200");
    eroding.callback([request] {
        request->erodes = true;
        convert(*request);
    });
}

}  // namespace farshore
