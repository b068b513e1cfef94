#include "scenes/scene_options.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>

#include "commands/arguments.hpp"
#include "commands/progress_bar.hpp"
#include "farshore/core/error.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/platform/window.hpp"
#include "farshore/world/world.hpp"
#include "scenes/menu.hpp"

namespace farshore {
namespace {

constexpr double seconds_without_display = 10;

/// While it lives, Ctrl-C ends a headless run that has a CSV or a recording to leave, once they are whole.
class Interruption {
public:
    explicit Interruption(App& app) {
        if (const AppSettings& run = app.settings(); run.headless && !(run.csv.empty() && run.record.empty())) {
            running = &app;
            for (const int number : {SIGINT, SIGTERM}) {
                std::signal(number, [](int received) {
                    caught = received;
                    running.load()->quit();
                });
            }
        }
    }
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption() {
        if (running != nullptr) {
            std::signal(SIGINT, SIG_DFL);
            std::signal(SIGTERM, SIG_DFL);
            running = nullptr;
        }
    }

    /// Ends the program as the signal would have.
    static void pass_on() {
        if (caught != 0) {
            std::raise(caught);
        }
    }

private:
    static inline std::atomic<App*> running = nullptr;
    static inline std::atomic<int> caught = 0;
};

std::filesystem::path unused_picture_name(const std::string& scene) {
    std::filesystem::path path = fmt::format("farshore-{}.png", scene);
    for (int number = 2; std::filesystem::exists(path); ++number) {
        path = fmt::format("farshore-{}-{}.png", scene, number);
    }
    return path;
}

}  // namespace

void add_scene_options(CLI::App& command, SceneOptions& options) {
    AppSettings& app = options.app;
    const auto add = [&](const char* name, const char* type, const char* help, auto& value) {
        return command.add_option(name, value, help)->type_name(type);
    };
    const auto add_text = [&](const char* name, const char* type, const char* help,
                              const std::function<void(const std::string&)>& take) {
        command.add_option_function<std::string>(name, take, help)->type_name(type);
    };
    command.add_flag("--headless", app.headless, "Open no window, and no GPU unless there is something to draw");
    add("--seconds", "S", "Simulate this long, then exit; as fast as possible when headless", app.seconds);
    add("--frames", "N", "Draw this many frames, 1/60 s apart, then exit", app.frames);
    command.add_flag("--autoplay", options.autoplay, "Let a scripted player take the controls");
    add_text("--screenshot", "F.png", "Save the last frame",
             [&app](const std::string& path) { app.screenshot = path; });
    add_text("--size", "WxH", "Of the window or picture (1280x720)",
             [&app](const std::string& size) { app.size = parse_pair<int>("--size", "WxH", size); });
    add_text("--quality", "low|medium|high", "Fix the quality, which otherwise adapts to the GPU",
             [&app](const std::string& name) {
                 app.quality = parse_choice<Quality>("--quality", name, {"low", "medium", "high"});
             });
    command.add_flag_callback("--no-ui", [&app] { app.show_ui = false; }, "Leave out the panels and hints");
    add("--seed", "N", "Vary what is generated", options.seed);
    add("--threads", "N", "Threads for parallel work (one a core); results do not depend on it", options.threads);
    add("--step", "DT", "Seconds in a fixed step (1/60)", app.step);
    add_text("--report", "F.json", "Save times, statistics and the state hash",
             [&app](const std::string& path) { app.report = path; });
    add_text("--csv", "F.csv", "Save a row for each body at each step",
             [&app](const std::string& path) { app.csv = path; });
    add_text("--frame", "ned|enu", "The axes of the CSV, in place of east, up and south",
             [&app](const std::string& name) {
                 app.csv_frame = parse_choice<bool>("--frame", name, {"ned", "enu"}) ? AxesFrame::enu : AxesFrame::ned;
             });
    add_text("--record", "F", "Save what the player does, by step",
             [&app](const std::string& path) { app.record = path; });
    add_text("--replay", "F", "Follow a recording in place of the player",
             [&app](const std::string& path) { app.replay = path; });
}

void run_scene(SceneOptions options, const std::function<void(App&, const SceneOptions&)>& build) {
    run_app(std::move(options), [&](App& app, const SceneOptions& settled) {
        build(app, settled);
        const WayToMenu* way = app.settings().headless ? nullptr : &app.world().create("Way to menu").add<WayToMenu>();
        app.run();
        if (way != nullptr && way->taken()) {
            throw MenuWanted();
        }
    });
}

void run_app(SceneOptions options, const std::function<void(App&, const SceneOptions&)>& play) {
    set_thread_count(options.threads);
    AppSettings& settings = options.app;
    const bool lacks_display = !settings.headless && !Window::display_available();
    if (lacks_display) {
        settings.headless = true;
        if (!settings.seconds && !settings.frames && settings.replay.empty()) {
            settings.seconds = seconds_without_display;
            options.autoplay = true;
        }
        if (settings.screenshot.empty()) {
            settings.screenshot = unused_picture_name(settings.scene);
        }
        fmt::println(stderr, "There is no display, so the scene runs without a window and leaves a picture.");
    }

    settings.seed = options.seed;
    App app(settings);
    options.seed = app.settings().seed;
    {
        ProgressBar bar("Simulating");
        Connection counting;
        if (const auto seconds = app.settings().seconds; seconds && settings.headless) {
            counting = app.on_fixed_update.connect(
                [&app, seconds, show = bar.progress()](float) { show(app.time(), *seconds); });
        }
        const Interruption interruption(app);
        play(app, options);
    }
    Interruption::pass_on();

    if (lacks_display) {
        fmt::println(
            stderr,
            "The picture is {0}\nSome things to try:\n"
            "  ./run {1} --headless --autoplay --seconds 20 --size 1920x1080 --screenshot s.png --report r.json\n"
            "  ./run {1} --help\n"
            "  ./run terrain info FILE",
            std::filesystem::absolute(settings.screenshot).string(), settings.scene);
    }
}

}  // namespace farshore
