#include <gtest/gtest.h>

#include "sail_game.hpp"
#include "support/count_allocations.hpp"
#include "support/error_message.hpp"
#include "support/sanitized.hpp"

namespace farshore {
namespace {

struct SailTest : testing::Test, SailGame {};

TEST_F(SailTest, ANewcomerIsSailingAtOnceAndHoldsTheCourseLetGoOn) {
    play(app, 5);
    EXPECT_GT(boat.instruments().speed, 2);
    const float before = heading();
    play(app, 3, {KeyEvent{Key::a, true}});
    play(app, 4, {KeyEvent{Key::a, false}});
    const float after = heading();
    EXPECT_LT(after - before, radians(-15));
    play(app, 8);
    EXPECT_NEAR(heading(), after, radians(10));
}

TEST(Sail, KeysAGamepadAndAFingerEachSteerAndTrim) {
    const auto with = [](FunctionRef<std::vector<InputEvent>(SailGame&, Vec2)> push) {
        for (const Vec2 way : {Vec2(-1, 0), Vec2(1, 0), Vec2(0, 1)}) {
            SailGame game;
            play(game.app, 0.5,
                 {TouchEvent{9, TouchPhase::began, {640, 200}}, TouchEvent{9, TouchPhase::ended, {640, 200}}});
            const float heading = game.heading();
            const float sheet = game.boat.instruments().main_sheet;
            for (const InputEvent& event : push(game, way)) {
                game.app.inject(event);
            }
            play(game.app, 1.5);
            EXPECT_EQ(game.boat.controls.automatic_trim, way.y == 0);
            EXPECT_GT(way.y == 0 ? way.x * (game.heading() - heading) : game.boat.instruments().main_sheet - sheet,
                      0.15);
        }
    };
    with([](SailGame&, Vec2 way) {
        const Key steering = way.x < 0 ? Key::a : Key::arrow_right;
        return std::vector<InputEvent>{KeyEvent{way.y > 0 ? Key::s : steering, true}};
    });
    with([](SailGame&, Vec2 way) {
        return std::vector<InputEvent>{GamepadAxisEvent{GamepadAxis::left_x, way.x},
                                       GamepadAxisEvent{GamepadAxis::left_y, way.y}};
    });
    with([](SailGame& game, Vec2 way) {
        const Vec2 stick = game.hull.get<Helm>().touch().position_of("HELM").value();
        return std::vector<InputEvent>{TouchEvent{1, TouchPhase::began, stick},
                                       TouchEvent{1, TouchPhase::moved, stick + way * 80.0F}};
    });
}

TEST(Sail, TheSameHelmAndWeatherGiveTheSameStateAt30And240Hz) {
    const auto hash_at = [](double rate) {
        SailGame game;
        play(game.app, 1, {KeyEvent{Key::d, true}}, rate);
        game.weather.wanted.wind = 25;
        play(game.app, 1, {KeyEvent{Key::d, false}, KeyEvent{Key::b, true}, KeyEvent{Key::q, true}}, rate);
        return game.app.state_hash();
    };
    EXPECT_EQ(hash_at(30), hash_at(240));
}

TEST_F(SailTest, FromCalmToStormAndToSinesTheSurfaceNeverJumps) {
    const Ocean& ocean = Sea::of(app.world()).ocean;
    float height = ocean.surface().height_at({30, 30});
    for (int step = 0; step < 420; ++step) {
        // As if every slider were dragged at once, then thrown back.
        const float share = step < 300 ? static_cast<float>(step) / 300 : 0;
        weather.wanted = {.wind = std::lerp(Forecast::winds.low, Forecast::winds.high, share),
                          .wind_from = 360 * share,
                          .fetch = std::lerp(Forecast::fetches.low, Forecast::fetches.high, share),
                          .swell = Forecast::swells.high * share,
                          .kind = step / 100 % 2 == 0 ? SeaKind::spectral : SeaKind::sines};
        play(app, 1.0 / 60);
        const float now = ocean.surface().height_at({30, 30});
        ASSERT_LT(std::abs(now - std::exchange(height, now)), 0.2) << step;
    }
}

TEST(Sail, EveryCornerOfThePanelIsASea) {
    for (int corner = 0; corner < 16; ++corner) {
        const auto end = [&](Range range, int bit) { return (corner >> bit & 1) == 0 ? range.low : range.high; };
        App app({.headless = true});
        const Forecast forecast{.wind = end(Forecast::winds, 0),
                                .fetch = end(Forecast::fetches, 1),
                                .swell = end(Forecast::swells, 2),
                                .kind = corner < 8 ? SeaKind::spectral : SeaKind::sines};
        app.world().create().add<Weather>(forecast, 0);
        EXPECT_LT(std::abs(Sea::of(app.world()).ocean.surface().height_at({0, 0})), 20) << corner;
    }
}

TEST_F(SailTest, ADroppedCrateFloatsAndTheBoatShovesOneInItsWay) {
    play(app, 1);
    const DVec3 ahead = hull.transform().position + DVec3(hull.transform().forward() * Vec3(7, 0, 7));
    hull.get<Crates>().create(ahead);
    play(app, 7, {KeyEvent{Key::b, true}});
    int crates = 0;
    double farthest_shove = 0;
    app.world().each<FloatingBody>([&](Entity entity, const FloatingBody&) {
        const DVec3 at = entity.transform().position;
        EXPECT_NEAR(at.y, Sea::of(app.world()).ocean.surface().height_at(horizontal(at)), 0.9) << entity.name();
        if (entity.name() == "Crate" && ++crates == 4) {
            farthest_shove = glm::distance(horizontal(at), horizontal(ahead));
        }
    });
    EXPECT_EQ(crates, 5);
    EXPECT_GT(farthest_shove, 1.5);
}

TEST(Sail, TheScriptedPlayerBeatsToTheFirstMarkAndFinishesALap) {
    SailGame game({.headless = true, .show_ui = false, .step = 0.05}, {.autoplay = true});
    const Course& course = game.app.world().find("Course").get<Course>();
    int tacks = 0;
    for (float side = 1; course.marks_rounded() < (sanitized ? 1 : 3) && game.app.time() < 400;) {
        play(game.app, 1, {}, 20);
        const float now = std::copysign(1.0F, game.boat.instruments().true_wind_angle);
        tacks += std::exchange(side, now) != now && course.marks_rounded() == 0 ? 1 : 0;
    }
    EXPECT_LT(game.app.time(), 400);
    EXPECT_GE(tacks, 1);
}

TEST(Sail, TheCrewSitToWindwardAndChangeNothing) {
    SailGame drawn({.headless = true, .frames = 1});
    SailGame plain;
    play(drawn.app, 6);
    play(plain.app, 6);
    EXPECT_EQ(drawn.app.state_hash(), plain.app.state_hash());
    int sailors = 0;
    for (const Entity child : drawn.hull.children()) {
        if (child.name() == "Sailor") {
            ++sailors;
            EXPECT_GT(child.transform().position.x * drawn.boat.instruments().true_wind_angle, 0.3);
        }
    }
    EXPECT_GE(sailors, 3);
}

TEST_F(SailTest, ASteadyStepAllocatesNothing) {
    play(app, 2);
    EXPECT_EQ(count_allocations([&] { play(app, 1); }), 0);
}

TEST(Sea, IsOneAWorldAndMayGoBeforeWhatFloatsOnIt) {
    App app({.headless = true});
    const Entity boat = app.world().create("Boat");
    EXPECT_TRUE(fails_with([&] { boat.add<Sailboat>(); }, {"no Sea"}));
    const Entity sea = app.world().create("Sea");
    sea.add<Sea>();
    EXPECT_TRUE(fails_with([&] { boat.add<Sea>(); }, {"Boat", "already"}));
    boat.add<Sailboat>();
    play(app, 1);
    EXPECT_NEAR(boat.transform().position.y, 0, 0.1);
    sea.destroy();
    play(app, 1);
    EXPECT_LT(boat.transform().position.y, -3);
}

}  // namespace
}  // namespace farshore
