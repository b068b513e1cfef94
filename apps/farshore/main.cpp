#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "commands/foil.hpp"
#include "commands/hull.hpp"
#include "commands/polar.hpp"
#include "commands/sea.hpp"
#include "commands/slips.hpp"
#include "commands/terrain_info.hpp"
#include "commands/terrain_tools.hpp"
#include "farshore/core/error.hpp"
#include "scenes/islands/command.hpp"
#include "scenes/menu.hpp"
#include "scenes/run/command.hpp"
#include "scenes/sail/command.hpp"
#include "scenes/sculpt/command.hpp"
#include "scenes/space/command.hpp"

namespace {

constexpr int failure = 1;
constexpr int bad_input = 2;

/// Says what is wrong, and which --help to read.
std::string usage_message(const CLI::App& app, const CLI::ParseError& error) {
    std::string command = app.get_name();
    const CLI::App* innermost = &app;
    while (!innermost->get_subcommands().empty()) {
        innermost = innermost->get_subcommands().front();
        command += " " + innermost->get_name();
    }
    // A mistyped word is the cause, though the parser first complains of what it should have been.
    const std::vector<std::string> unknown = app.remaining(true);
    const std::string cause = unknown.empty() ? error.what() : "'" + unknown.front() + "' is not understood here";
    return cause + "\nSee '" + command + " --help'.";
}

/// The package's PROJ has its own database of map projections, and no network code. The user's settings are for
/// another PROJ.
void use_packaged_projections() {
    std::error_code ignored;
    const auto folder =
        std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "../share/farshore/proj";
    if (folder.is_absolute() && std::filesystem::is_directory(folder, ignored)) {
        setenv("PROJ_DATA", folder.c_str(), 1);
        setenv("PROJ_NETWORK", "OFF", 1);
    }
}

/// With no arguments, runs the scene that is chosen in the menu.
void run_command(int argc, char** argv) {
    CLI::App app("Farshore: worlds of land, sea and space.", "farshore");
    app.set_version_flag("--version", "farshore " FARSHORE_VERSION);
    app.get_formatter()->enable_footer_formatting(false);
    app.footer("Examples:\n  farshore sculpt\n  farshore terrain info N43E006.hgt");
    app.require_subcommand(1);

    farshore::add_islands_command(app);
    farshore::add_sculpt_command(app);
    farshore::add_space_command(app);
    farshore::add_sail_command(app);
    farshore::add_run_command(app);
    CLI::App& terrain = *app.add_subcommand("terrain", "Work with elevation files");
    terrain.require_subcommand(1);
    farshore::add_terrain_info_command(terrain);
    farshore::add_terrain_tool_commands(terrain);
    farshore::add_sea_command(app);
    farshore::add_hull_command(app);
    farshore::add_foil_command(app);
    farshore::add_polar_command(app);
    farshore::refuse_slips(app);

    try {
        // Parsing runs the command.
        if (argc > 1) {
            app.parse(argc, argv);
        } else if (const std::optional<std::string> scene = farshore::choose_scene()) {
            app.parse(*scene);
        }
    } catch (const CLI::Success& request) {
        app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw farshore::Error("{}", usage_message(app, error));
    }
    if (std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the result");
    }
}

void run(int argc, char** argv) {
    for (int count = argc;; count = 1) {
        try {
            run_command(count, argv);
            return;
        } catch (const farshore::MenuWanted&) {
            continue;
        }
    }
}

int report(const char* message, int status) noexcept {
    std::fputs("farshore: ", stderr);
    std::fputs(message, stderr);
    std::fputs("\n", stderr);
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        use_packaged_projections();
        run(argc, argv);
        return 0;
    } catch (const farshore::Error& error) {
        return report(error.what(), bad_input);
    } catch (const std::bad_alloc&) {
        return report("out of memory", failure);
    } catch (const std::exception& error) {
        return report(error.what(), failure);
    }
}
