#include "scenes/run/command.hpp"

#include <fmt/base.h>
#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "farshore/platform/window.hpp"
#include "scenes/run/viewer.hpp"
#include "scenes/scene_options.hpp"

namespace farshore {
namespace {

constexpr std::size_t max_line_bytes = 1U << 20U;
constexpr int frame_milliseconds = 16;

struct Request {
    std::string file;
    bool control = false;
    SceneOptions options{.app = {.title = "Farshore", .scene = "run"}};
};

void send(const std::string& line) {
    fmt::println("{}", line);
    if (std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the state");
    }
}

/// Answers each line of the standard input, until that ends. A window is kept alive meanwhile.
void serve(App& app, Simulator& simulator) {
    const bool in_window = !app.settings().headless;
    send(simulator.state_line());
    std::string line;
    const auto answer = [&] {
        send(line.size() > max_line_bytes ? R"({"error": "the line is longer than 1 MiB"})" : simulator.answer(line));
        line.clear();
    };
    std::array<char, 4096> bytes{};
    for (auto drawn = std::chrono::steady_clock::time_point(); !app.quitting();) {
        if (in_window && std::chrono::steady_clock::now() - drawn > std::chrono::milliseconds(frame_milliseconds)) {
            app.refresh(frame_milliseconds / 1000.0);
            app.draw();
            drawn = std::chrono::steady_clock::now();
        }
        if (pollfd input{STDIN_FILENO, POLLIN, 0}; poll(&input, 1, frame_milliseconds) <= 0) {
            continue;
        }
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count <= 0) {
            break;
        }
        for (const char letter : std::span(bytes).first(count)) {
            if (letter == '\n') {
                answer();
            } else if (line.size() <= max_line_bytes) {
                line += letter;
            }
        }
    }
    if (!line.empty()) {
        answer();
    }
}

void run(Request& request) {
    WorldDescription description = read_world(request.file);
    // A controller wants its answers, and no picture that it has not asked for.
    request.options.app.headless |= request.control && !Window::display_available();
    run_app(request.options, [&](App& app, const SceneOptions&) {
        Simulator simulator(app, std::move(description));
        const auto dress = [&] {
            if (app.will_draw()) {
                add_viewer(app, simulator);
            }
        };
        dress();
        const Connection redress = simulator.on_reset.connect(dress);
        if (request.control) {
            serve(app, simulator);
            app.finish();
        } else {
            app.run();
        }
    });
}

}  // namespace

void add_run_command(CLI::App& program) {
    const auto request = std::make_shared<Request>();
    CLI::App& command = *program.add_subcommand("run", "Run a world of seas, bodies and boats from a file");
    command.add_option("WORLD.json", request->file, "The world")->type_name("")->required();
    add_scene_options(command, request->options);
    command.add_flag("--control", request->control, "Step in lockstep with lines of JSON on the standard input")
        ->excludes("--seconds", "--frames", "--replay");
    command.footer(
        "Examples:\n"
        "  farshore run worlds/buoy.json\n"
        "  farshore run worlds/iea_sphere.json --headless --seconds 40 --csv heave.csv\n"
        "  echo '{\"steps\": 60, \"set\": {\"usv\": {\"port\": 1}}}' | farshore run worlds/catamaran.json --headless "
        "--control");
    command.callback([request] { run(*request); });
}

}  // namespace farshore
