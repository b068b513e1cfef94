#include "scenes/sculpt/command.hpp"

#include "commands/elevation_options.hpp"
#include "scenes/scene_options.hpp"
#include "scenes/sculpt/document.hpp"
#include "scenes/sculpt/scene.hpp"

namespace farshore {
namespace {

struct Request {
    std::optional<std::string> file;
    bool fly = false;
    ElevationOptions elevation;
    SceneOptions options{.app = {.title = "Farshore: sculpt", .scene = "sculpt"}};
};

void sculpt(const Request& request) {
    // Read first, so that a bad file is refused before a window opens.
    std::optional<TerrainFile> terrain;
    if (request.file) {
        terrain = open_terrain_with_notes(*request.file, request.elevation);
    }
    run_scene(request.options, [&](App& app, const SceneOptions& options) {
        build_sculpt_scene(app, {std::move(terrain), request.file.value_or(""), options.seed, options.autoplay,
                                 autosave_folder_for(app.settings(), options.autoplay), request.fly});
    });
}

}  // namespace

void add_sculpt_command(CLI::App& program) {
    const auto request = std::make_shared<Request>();
    CLI::App& command = *program.add_subcommand("sculpt", "Reshape, paint, save and export a landscape");
    command.add_option("FILE", request->file, "An elevation file or a saved terrain; without one, a generated field")
        ->type_name("");
    command.add_flag("--fly", request->fly, "Start with the fly camera; --autoplay then tours the map");
    add_scene_options(command, request->options);
    add_elevation_options(command, request->elevation);
    command.footer(
        "Examples:\n"
        "  farshore sculpt\n"
        "  farshore sculpt N43E006.hgt\n"
        "  farshore sculpt --headless --autoplay --seconds 20 --screenshot s.png --report r.json");
    command.callback([request] { sculpt(*request); });
}

}  // namespace farshore
