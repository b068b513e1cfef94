#include <gtest/gtest.h>

#include "sculpt_game.hpp"

namespace farshore {
namespace {

using enum TouchPhase;

struct SculptTest : testing::Test, SculptGame {
    SculptTest() { play(app, 0.1); }

    void drag(double seconds) {
        play(app, seconds, {mouse_down(spot)});
        play(app, 0.1, {mouse_up(spot)});
    }
    void type(Key key, std::optional<Key> modifier = {}) {
        play(app, 0.1,
             {KeyEvent{modifier.value_or(key)}, KeyEvent{key}, KeyEvent{key, false},
              KeyEvent{modifier.value_or(key), false}});
    }
    /// Under a raised cosine of radius r lies (pi / 2 - 2 / pi) r^2 of its height.
    double earth_a_second() const {
        return (pi / 2 - 2 / pi) * std::pow(sculptor.brush.radius, 2) * sculptor.brush.strength;
    }

    Vec2 spot = on_screen({0, 0});
};

TEST(Sculpt, AStrokeDoesTheSameWorkAt30And240Hz) {
    const auto stroke = [](double rate, float sweep) {
        SculptGame game;
        const Vec2 start = game.on_screen({0, 0});
        game.app.inject(mouse_down(start));
        for (int frame = 0; frame < rate; ++frame) {
            play(game.app, 1 / rate, {MouseMotionEvent{start + Vec2(sweep * frame / rate, 0)}}, rate);
        }
        play(game.app, 0.5, {mouse_up(start + Vec2(sweep, 0))}, rate);
        EXPECT_EQ(game.sculptor.strokes(), 1);
        return std::pair(game.app.state_hash(), game.moved_earth());
    };
    EXPECT_EQ(stroke(30, 0), stroke(240, 0));
    EXPECT_NEAR(stroke(30, 200).second / stroke(240, 200).second, 1, 0.002);
}

TEST_F(SculptTest, ABrushRaisesAndLowersAtItsStrengthUnderThePointer) {
    const DVec2 under = horizontal(terrain.raycast(app.screen_to_ray(spot))->point);
    const float before = terrain.height_at(under);
    drag(0.5);
    EXPECT_NEAR(terrain.height_at(under) - before, sculptor.brush.strength / 2, 0.05);
    EXPECT_NEAR(moved_earth() / earth_a_second(), 0.5, 0.005);
    type(Key::digit_2);
    drag(0.25);
    EXPECT_NEAR(moved_earth() / earth_a_second(), 0.25, 0.005);
}

TEST_F(SculptTest, ResizingTheBrushByKeyKeepsTheShapeOfWhatItRaises) {
    const Brush before = sculptor.brush;
    play(app, 0.5, {KeyEvent{Key::left_bracket, true}});
    EXPECT_LT(sculptor.brush.radius, 0.8 * before.radius);
    EXPECT_NEAR(sculptor.brush.strength / sculptor.brush.radius, before.strength / before.radius, 1e-4);
}

TEST_F(SculptTest, EveryTapCountsHoweverFramesAndStepsFall) {
    play(app, 0.1, {mouse_down(spot), mouse_up(spot)}, 240);
    play(app, 0.1, {TouchEvent{1, began, spot}, TouchEvent{1, ended, spot}});
    play(app, 0.05, {TouchEvent{1, began, spot}});
    play(app, 0.1, {TouchEvent{1, ended, spot}});
    // Two within one step.
    play(app, 0.001, {mouse_down(spot), mouse_up(spot)}, 1000);
    play(app, 0.1, {mouse_down(spot), mouse_up(spot)}, 1000);
    EXPECT_EQ(sculptor.strokes(), 5);
    EXPECT_NEAR(moved_earth() / earth_a_second(), 5.0 / 60, 0.001);

    // One slow frame holds the end of a drag and the start of another.
    play(app, 0.25, {mouse_down(spot)}, 4);
    play(app, 0.25, {mouse_up(spot), mouse_down(spot)}, 4);
    EXPECT_EQ(sculptor.strokes(), 7);
}

TEST_F(SculptTest, TwoFingersOrbitWithoutADentAndOneSculpts) {
    const Vec2 aside(80, 0);
    for (const double rate : {4.0, 60.0}) {
        const float bearing = camera.goal.bearing;
        play(app, std::max(0.1, 1 / rate), {TouchEvent{1, began, spot}}, rate);
        play(app, 0.5, {TouchEvent{2, began, spot - aside}}, rate);
        play(app, 0.5, {TouchEvent{1, moved, spot + aside}, TouchEvent{2, moved, spot}}, rate);
        play(app, 0.5, {TouchEvent{2, ended, spot}}, rate);
        play(app, 0.5, {TouchEvent{1, ended, spot + aside}}, rate);
        EXPECT_GT(camera.goal.bearing, bearing + 0.1);
    }
    EXPECT_EQ(heights(), untouched);
    EXPECT_EQ(sculptor.strokes(), 0);

    play(app, 1, {TouchEvent{3, began, on_screen({0, 0})}});
    EXPECT_NEAR(moved_earth() / earth_a_second(), 0.9, 0.1);
}

TEST_F(SculptTest, AGamepadSculptsAndDropsABall) {
    play(app, 1, {GamepadAxisEvent{GamepadAxis::right_trigger, 1}, GamepadButtonEvent{GamepadButton::south}});
    EXPECT_GT(moved_earth(), 0);
    EXPECT_EQ(balls.count(), 1);
}

TEST_F(SculptTest, NeitherADragBegunOnThePanelNorAnOrbitNorALostFocusDigs) {
    const Vec2 on_panel(20, 100);
    ASSERT_TRUE(app.ui().covers(on_panel));
    play(app, 0.1, {mouse_down(on_panel)});
    play(app, 0.5, {MouseMotionEvent{spot}});
    play(app, 0.1, {mouse_up(spot), TouchEvent{1, began, on_panel}});
    play(app, 0.5, {TouchEvent{1, moved, spot}});
    play(app, 0.5, {TouchEvent{1, ended, spot}, KeyEvent{Key::left_alt}, mouse_down(spot)});
    play(app, 0.1, {KeyEvent{Key::left_alt, false}});
    play(app, 0.1, {mouse_up(spot)});
    EXPECT_EQ(heights(), untouched);

    play(app, 0.1, {mouse_down(spot)});
    const std::vector<float> at_blur = heights();
    play(app, 0.5, {FocusEvent{false}});
    EXPECT_EQ(heights(), at_blur);
}

TEST_F(SculptTest, UndoRedoAndResetAreExact) {
    drag(0.2);
    const std::vector<float> first = heights();
    drag(0.2);
    const std::vector<float> second = heights();
    type(Key::z, Key::left_control);
    EXPECT_EQ(heights(), first);
    type(Key::y, Key::left_control);
    EXPECT_EQ(heights(), second);
    type(Key::r);
    EXPECT_EQ(heights(), untouched);
    type(Key::z, Key::left_control);
    EXPECT_EQ(heights(), second);
}

TEST_F(SculptTest, UndoAndResetEndAStrokeInProgress) {
    drag(0.2);
    const std::vector<float> first = heights();
    for (const bool resets : {false, true}) {
        play(app, 0.2, {mouse_down(spot)});
        resets ? type(Key::r) : type(Key::z, Key::left_control);
        play(app, 0.2, {MouseMotionEvent{spot + 30.0F}});
        play(app, 0.1, {mouse_up(spot)});
        EXPECT_EQ(heights(), resets ? untouched : first);
    }
    drag(0.2);
    EXPECT_EQ(heights(), first);
}

TEST_F(SculptTest, ADragWithinOneFrameLeavesNoGapsAndFollowsItsBend) {
    const std::array<DVec2, 3> path{{{-14, 6}, {0, 16}, {14, 6}}};
    sculptor.brush.radius = 2;
    play(app, 0.5, {mouse_down(on_screen(path[0])), MouseMotionEvent{on_screen(path[1])}, mouse_up(on_screen(path[2]))},
         4);
    EXPECT_EQ(sculptor.strokes(), 1);
    const Terrain before(HeightField{terrain.columns(), terrain.rows(), terrain.cell_size(), untouched});
    for (int step = 0; step <= 40; ++step) {
        const DVec2 place = glm::mix(path[1], path[step % 2 * 2], step / 40.0);
        EXPECT_GT(terrain.height_at(place), before.height_at(place)) << place.x;
    }
    EXPECT_EQ(terrain.height_at({0, 6}), before.height_at({0, 6}));
}

TEST_F(SculptTest, EveryBrushOnThePanelChangesTheStateAndIsUndone) {
    const auto state = [&] {
        StateHash hash;
        terrain.add_to(hash);
        return hash.value();
    };
    sculptor.brush.height = 30;
    for (const char* name : {"Raise", "Lower", "Smooth", "Flatten", "Height", "Ramp", "Noise", "Erode", "Paint",
                             "Unpaint", "Hole", "Fill"}) {
        const Vec2 button = panel.position_of(name).value();
        play(app, 0.1, {mouse_down(button), mouse_up(button)});
        const std::uint64_t before = state();
        play(app, 0.1, {mouse_down(spot)});
        play(app, 0.1, {MouseMotionEvent{spot + Vec2(60, 0)}});
        play(app, 0.1, {mouse_up(spot + Vec2(60, 0))});
        const std::uint64_t after = state();
        EXPECT_NE(after, before) << name;
        type(Key::z, Key::left_control);
        EXPECT_EQ(state(), before) << name;
        type(Key::y, Key::left_control);
        EXPECT_EQ(state(), after) << name;
    }
}

TEST_F(SculptTest, SwitchedOffItTakesNoInputAndShowsNothing) {
    play(app, 0.1, {mouse_down(spot)});
    sculptor.set_enabled(false);
    play(app, 0.1);
    const std::vector<float> at_switch = heights();
    play(app, 0.1, {mouse_up(spot)});
    drag(0.2);
    type(Key::r);
    EXPECT_EQ(heights(), at_switch);
    EXPECT_FALSE(panel.visible);
    EXPECT_FALSE(ground.get<TerrainRenderer>().look.ring);
    sculptor.set_enabled(true);
    drag(0.2);
    EXPECT_EQ(sculptor.strokes(), 2);
}

TEST_F(SculptTest, ABallGoesDownAHoleAndIsNotCountedLost) {
    type(Key::minus);
    drag(0.1);
    balls.drop(sculptor.last_sculpted().value(), 0);
    play(app, 6);
    EXPECT_EQ(balls.count(), 0);
    EXPECT_EQ(balls.lost(), 0);
}

TEST_F(SculptTest, FlyingStartsFromTheViewGoesAheadAndStaysAboveGround) {
    const Pose start = app.view().pose;
    type(Key::f);
    EXPECT_LT(glm::distance(app.view().pose.position, start.position), 1e-6);
    play(app, 0.5, {KeyEvent{Key::w}});
    const Vec3 gone(app.view().pose.position - start.position);
    EXPECT_NEAR(glm::dot(glm::normalize(gone), start.rotation * Vec3(0, 0, -1)), 1, 1e-4);
    play(app, 5, {KeyEvent{Key::w, false}, KeyEvent{Key::q}});
    play(app, 1, {KeyEvent{Key::q, false}});
    const DVec3 eye = app.view().pose.position;
    EXPECT_NEAR(eye.y - terrain.height_at(horizontal(eye)), 1.7, 1e-3);
    type(Key::f);
    EXPECT_TRUE(app.world().find("Camera").find<OrbitCamera>());
    EXPECT_LT(glm::distance(app.view().pose.position, eye), 1);
}

TEST(Sculpt, TheScriptedFlightCirclesTheMapAndSculpts) {
    App app({.headless = true});
    build_sculpt_scene(app, {.autoplay = true, .flying = true});
    const Entity ground = app.world().find("Ground");
    Bounds visited;
    for (int second = 0; second < 22; ++second) {
        play(app, 1);
        const DVec3 eye = app.view().pose.position;
        visited.include({eye, eye});
        EXPECT_GT(eye.y, ground.get<Terrain>().height_at(horizontal(eye)));
    }
    EXPECT_GT(std::min(visited.size().x, visited.size().z), 35);
    EXPECT_GT(ground.get<Sculptor>().strokes(), 3);
}

TEST_F(SculptTest, ABallRollsIntoADent) {
    type(Key::digit_2);
    drag(1);
    const DVec2 dent = sculptor.last_sculpted().value();
    balls.drop(dent + DVec2(0.4 * sculptor.brush.radius, 0), 0);
    play(app, 30);
    int found = 0;
    app.world().each<Rigidbody>([&](Entity, const Rigidbody& ball) {
        ++found;
        EXPECT_LT(glm::distance(horizontal(ball.pose().position), dent), 0.2 * sculptor.brush.radius);
    });
    EXPECT_EQ(found, 1);
    EXPECT_EQ(balls.lost(), 0);
}

}  // namespace
}  // namespace farshore
