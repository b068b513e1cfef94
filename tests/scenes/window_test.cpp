#include <fmt/format.h>
#include <gtest/gtest.h>

#include <malloc.h>

#include <nlohmann/json.hpp>

#include "farshore/render/renderer.hpp"
#include "sail_game.hpp"
#include "scenes/islands/scene.hpp"
#include "scenes/menu.hpp"
#include "scenes/space/scene.hpp"
#include "sculpt_game.hpp"
#include "virtual_screen.hpp"

namespace farshore {
namespace {

constexpr IVec2 screen_size{400, 320};

/// A window fills the screen, so their points are the same.
struct InAWindow : testing::Test {
    void SetUp() override {
        if (!VirtualScreen::available()) {
            GTEST_SKIP() << "install Xvfb and xdotool to run this";
        }
        screen.emplace(screen_size);
    }

    static std::string move_to(Vec2 point) {
        return "mousemove " + std::to_string(std::lround(point.x)) + " " + std::to_string(std::lround(point.y));
    }

    nlohmann::json report() const { return nlohmann::json::parse(contents_of(folder / "r.json")); }

    std::optional<VirtualScreen> screen;
    TemporaryFolder folder;
};

/// Has xdotool act, then runs frames until the game has answered, and draws one.
bool act_until(App& app, const std::string& commands, FunctionRef<bool()> answered) {
    VirtualScreen::act(commands);
    const bool done = wait_until([&] {
        app.advance(1.0 / 60);
        return answered();
    });
    app.draw();
    return done;
}

TEST_F(InAWindow, APlayerDragsPressesButtonsResizesAndHidesIt) {
    SculptGame game(
        {.title = "Sculpting", .size = screen_size, .quality = Quality::low, .frames = 2, .report = folder / "r.json"});
    App& app = game.app;
    app.renderer().settings.render_scale = 0.25F;
    const std::string window = VirtualScreen::act("search --sync --name Sculpting");
    const auto press = [&](const std::string& name, FunctionRef<bool()> answered) {
        return act_until(app, move_to(game.panel.position_of(name).value()) + " click 1", answered);
    };
    const auto drag = [&](Vec2 from, Vec2 to) {
        const int strokes = game.sculptor.strokes();
        std::optional<DVec2> start;
        double earth = 0;
        return act_until(app, move_to(from), [&] { return app.input().pointer() == from; }) &&
               act_until(app, "mousedown 1",
                         [&] { return start = game.sculptor.last_sculpted(), game.sculptor.strokes() > strokes; }) &&
               act_until(app, move_to(to), [&] { return game.sculptor.last_sculpted() != start; }) &&
               act_until(app, "mouseup 1",
                         [&] { return std::exchange(earth, game.moved_earth()) == game.moved_earth(); });
    };
    const auto press_mode = [&](const std::string& name, BrushMode mode) {
        return press(name, [&] { return game.sculptor.brush.mode == mode; });
    };

    ASSERT_TRUE(drag({300, 240}, {350, 230}));
    EXPECT_GT(game.moved_earth(), 0);
    EXPECT_LT(glm::distance(game.sculptor.last_sculpted().value(), game.sculptor.pointed_at().value()),
              game.sculptor.brush.radius);
    ASSERT_TRUE(press("Reset", [&] { return game.heights() == game.untouched; }));
    ASSERT_TRUE(press_mode("Smooth", BrushMode::smooth));
    ASSERT_TRUE(press_mode("Raise", BrushMode::raise));
    ASSERT_TRUE(press_mode("Lower", BrushMode::lower));
    ASSERT_TRUE(press("Drop a ball", [&] { return game.balls.count() == 1; }));

    // Drawing before the app has heard of a change meets a surface that is out of date.
    VirtualScreen::act("windowsize --sync " + window + " 351 283");
    app.draw();
    ASSERT_TRUE(act_until(app, "windowunmap --sync " + window, [&] { return app.screen_size() == Vec2(351, 283); }));
    ASSERT_TRUE(wait_until([&] { return screen->picture().at(300, 200) == Pixel(0, 0, 0, 255); }));
    ASSERT_TRUE(
        act_until(app, "windowmap --sync " + window, [&] { return app.draw(), screen->picture().at(300, 200).g > 0; }));
    ASSERT_TRUE(drag({280, 220}, {330, 210}));
    EXPECT_LT(game.moved_earth(), 0);

    app.run();
    EXPECT_EQ(report().at("stats").at("strokes"), 2);
    EXPECT_EQ(report().at("stats").at("balls"), 1);
    EXPECT_EQ(report().at("stats").at("balls_below_ground"), 0);
    EXPECT_EQ(report().at("frame").at("size"), nlohmann::json({351, 283}));
}

TEST_F(InAWindow, APlayerSteersTheBoatBothWaysAndDropsACrate) {
    SailGame game({.title = "Sailing", .size = screen_size, .quality = Quality::low});
    game.app.renderer().settings.render_scale = 0.25F;
    VirtualScreen::act("search --sync --name Sailing windowfocus --sync");
    play(game.app, 0.2);
    for (const auto& [key, way] : {std::pair("a", -1.0F), std::pair("Right", 1.0F)}) {
        const float start = game.heading();
        const float towards = way;
        ASSERT_TRUE(act_until(game.app, std::string("keydown ") + key,
                              [&] { return towards * (game.heading() - start) > radians(25); }));
        ASSERT_TRUE(
            act_until(game.app, std::string("keyup ") + key, [&] { return game.boat.controls.course.has_value(); }));
    }
    const Crates& crates = game.hull.get<Crates>();
    const int before = crates.count();
    EXPECT_TRUE(act_until(game.app, "key b", [&] { return crates.count() == before + 1; }));
    EXPECT_TRUE(wait_until([&] { return screen->picture().at(200, 250).b > 0; }));
}

TEST_F(InAWindow, MinimisedItPlaysOnAndDrawsNothing) {
    App app({.title = "Hidden", .size = {64, 48}, .quality = Quality::low, .seconds = 0.5});
    int drawn = 0;
    const Connection counting = app.on_draw.connect([&](DrawList&) { ++drawn; });
    VirtualScreen::act("search --sync --name Hidden windowunmap --sync");
    app.refresh(0);
    app.run();
    EXPECT_NEAR(app.time(), 0.5, 1e-9);
    EXPECT_EQ(drawn, 0);
}

TEST_F(InAWindow, TheScreenShowsTheHeadlessPicture) {
    const auto draw = [](App& app) {
        app.renderer().settings.render_scale = 0.25F;
        for (int frame = 0; frame < 2; ++frame) {
            play(app, 1.0 / 60, {PointerLeftEvent{}});
            app.draw();
        }
    };
    AppSettings settings{.size = screen_size, .headless = true, .show_ui = false, .quality = Quality::low};
    const Image headless = [&] {
        SculptGame game(settings);
        draw(game.app);
        return game.app.renderer().read_picture();
    }();

    settings.headless = false;
    SculptGame game(settings);
    draw(game.app);
    const auto alike = [](Pixel first, Pixel second) { return glm::distance(Vec3(first), Vec3(second)) < 2; };
    EXPECT_TRUE(wait_until([&] { return std::ranges::equal(screen->picture().pixels, headless.pixels, alike); }));
}

/// Bytes that have been allocated and not freed. Under AddressSanitizer it stands still, and the leak checker takes
/// over.
double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

int soak_rounds() {
    const char* const wanted = std::getenv("FARSHORE_SOAK_ROUNDS");
    return wanted ? std::stoi(wanted) : 2;
}

TEST_F(InAWindow, ResizingAndHidingItOverAndOverLeavesNothingBehind) {
    SculptGame game({.title = "Sculpting", .size = {64, 48}, .show_ui = false, .quality = Quality::low});
    App& app = game.app;
    const std::string window = VirtualScreen::act("search --sync --name Sculpting");
    // The same sizes each time, as the software driver keeps tables for every size of texture that it has seen.
    const auto round = [&] {
        for (const Vec2 size : {Vec2(70, 1), Vec2(71, 90), Vec2(64, 48)}) {
            ASSERT_TRUE(act_until(app, fmt::format("windowsize --sync {} {} {}", window, size.x, size.y),
                                  [&] { return app.screen_size() == size; }));
        }
        for (const std::string order : {"windowunmap --sync ", "windowmap --sync "}) {
            act_until(app, order + window, [] { return true; });
        }
    };
    const auto settled = [&] {
        for (int frame = 0; frame < 4; ++frame) {
            app.draw();
        }
        app.renderer().device().poll(true);
        return app.renderer().device().object_counts();
    };
    round();
    const gpu::ObjectCounts objects = settled();
    const double before = heap_bytes();
    for (int index = 1; index < soak_rounds(); ++index) {
        round();
    }
    EXPECT_EQ(settled(), objects);
    RecordProperty("growth_bytes", fmt::to_string(heap_bytes() - before));
    EXPECT_LT(heap_bytes() - before, 4e6);
}

void build_scene(App& app, int number) {
    if (number % 4 == 0) {
        build_space_scene(app, {.autoplay = true});
    } else if (number % 4 == 1) {
        build_sail_scene(app, {.autoplay = true});
    } else if (number % 4 == 2) {
        build_sculpt_scene(app, {.autoplay = true});
    } else {
        build_islands_scene(app, generate_archipelago(0), {.autoplay = true});
    }
}

TEST_F(InAWindow, TheMenuAndTheScenesFollowOneAnotherAndLeaveNothingBehind) {
    // The first pass through each scene fills the drivers' caches.
    const int warm_rounds = std::min(soak_rounds() / 2, 4);
    double before = 0;
    for (int round = 0; round < soak_rounds(); ++round) {
        before = round == warm_rounds ? heap_bytes() : before;
        const Process player(
            {"sh", "-c",
             "while :; do xdotool search --sync --name ^Farshore$ windowfocus key Return; sleep 0.5; done"});
        ASSERT_TRUE(choose_scene());
        App app({.title = "Playing", .size = {64, 48}, .quality = Quality::low, .frames = 1});
        build_scene(app, round);
        app.run();
    }
    RecordProperty("growth_bytes", fmt::to_string(heap_bytes() - before));
    EXPECT_LT(heap_bytes() - before, 4e6);
}

TEST(WayToMenu, IsTakenByItsKeyAndNotByClosingTheWindow) {
    App app({.headless = true});
    const WayToMenu& way = app.world().create("Way").add<WayToMenu>();
    int asked = 0;
    app.on_close = [&] { ++asked; };
    play(app, 0.1, {KeyEvent{Key::f1, true}, KeyEvent{Key::f1, false}});
    EXPECT_EQ(asked, 1);
    EXPECT_TRUE(way.taken());
    EXPECT_EQ(app.ui().hints.size(), 1);
    EXPECT_FALSE(app.quitting());

    play(app, 0.1, {QuitEvent{}});
    EXPECT_FALSE(way.taken());

    app.on_close = nullptr;
    play(app, 0.1, {KeyEvent{Key::f1, true}});
    EXPECT_TRUE(way.taken() && app.quitting());
}

TEST(FirstUse, NothingThatAPlayerBringsAboutMakesAPipeline) {
    for (int scene = 0; scene < 3; ++scene) {
        App app({.size = {48, 32}, .headless = true, .quality = Quality::low, .step = 0.1, .frames = 1});
        build_scene(app, scene);
        play(app, 0.2, {}, 10);
        app.draw();
        const std::size_t pipelines = app.renderer().device().object_counts().pipelines;
        for (int turn = 0; turn < 10; ++turn) {
            play(app, 1.5, {KeyEvent{Key::b, true}, KeyEvent{Key::b, false}}, 10);
            app.draw();
        }
        EXPECT_EQ(app.renderer().device().object_counts().pipelines, pipelines) << scene;
    }
}

TEST_F(InAWindow, TheProgramEndsWithoutACrashWhenItsSurfaceIsDestroyed) {
    Process program({FARSHORE_PROGRAM, "sculpt", "--size", "96x64", "--no-ui"}, {folder.path()});
    ASSERT_TRUE(wait_until([&] { return screen->picture().at(200, 140).g > 0 || !program.running(); }));
    VirtualScreen::act("search --name sculpt windowclose");
    ASSERT_TRUE(wait_until([&] { return !program.running(); }));
    const ProcessResult result = program.wait();
    EXPECT_LE(result.status, 1) << result.err;
}

TEST_F(InAWindow, TheProgramRunsUntilCtrlCAndThenWritesItsFiles) {
    Process program(
        {FARSHORE_PROGRAM, "sculpt", "--size", "96x64", "--no-ui", "--report", "r.json", "--screenshot", "s.png"},
        {folder.path()});
    ASSERT_TRUE(wait_until([&] { return screen->picture().at(200, 140).g > 0 || !program.running(); }));
    program.signal(SIGINT);
    const ProcessResult result = program.wait();
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_GT(report().at("frame").at("count"), 0);
    EXPECT_TRUE(std::filesystem::exists(folder / "s.png"));
}

}  // namespace
}  // namespace farshore
