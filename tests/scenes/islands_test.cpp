#include <gtest/gtest.h>

#include "farshore/engine/engine.hpp"
#include "farshore/io/elevation.hpp"
#include "farshore/ui/ui.hpp"
#include "scenes/islands/scene.hpp"
#include "scenes/sculpt/balls.hpp"
#include "scenes/sculpt/sculptor.hpp"
#include "support/error_message.hpp"
#include "support/play.hpp"
#include "support/reference_data.hpp"

namespace farshore {
namespace {

/// Ground of 2 m cells whose height goes only with x. The boat starts at the origin, sailing west.
Coast strand(FunctionRef<float(double x)> height) {
    HeightField field{.columns = 201, .rows = 201, .cell_size = DVec2(2)};
    for (int index = 0; index < 201 * 201; ++index) {
        field.heights.push_back(height(2.0 * (index % 201) - 200));
    }
    return {.ground = {.terrain = {.field = std::move(field)}}};
}

struct Islands {
    explicit Islands(Coast coast)
        : ground((build_islands_scene(app, std::move(coast), {}), app.world().find("Ground"))) {}

    void set_reef(float height) const {
        ground.get<Terrain>().set_heights({78, 0, 8, 201}, std::vector(8 * 201, height));
    }
    void run(double seconds) { play(app, seconds, {}, 20); }

    App app{{.headless = true, .step = 0.05}};
    Entity ground;
    Entity boat = app.world().find("Farshore 28");
};

TEST(Islands, TheBoatGroundsOnANewReefAndSailsOnOnceItIsDugAway) {
    Islands game(strand([](double) { return -12.0F; }));
    game.set_reef(-0.5F);
    game.run(22);
    EXPECT_GT(game.boat.transform().position.x, -36);
    EXPECT_LT(game.boat.transform().position.x, -24);
    game.set_reef(-6);
    game.run(25);
    EXPECT_LT(game.boat.transform().position.x, -50);
}

TEST(Islands, WavesDieOverANewReefInTheNextStep) {
    Islands game(strand([](double) { return -12.0F; }));
    const auto highest = [&] {
        game.run(0.05);
        float most = 0;
        for (int z = -100; z < 100; ++z) {
            most = std::max(most, Sea::of(game.app.world()).ocean.surface().height_at({-37, z}));
        }
        return most;
    };
    const float open = highest();
    game.set_reef(-0.1F);
    EXPECT_LT(highest(), 0.25 * open);
}

TEST(Islands, ABallRollsDownTheBeachAndFloats) {
    Islands game(strand([](double x) { return static_cast<float>(std::max(0.25 * (x - 60), -12.0)); }));
    game.ground.get<Balls>().drop({75, 0}, 0);
    game.run(20);
    const DVec3 ball = game.app.world().find("Ball 0").transform().position;
    EXPECT_LT(ball.x, 59);
    EXPECT_NEAR(ball.y, Sea::of(game.app.world()).ocean.surface().height_at(horizontal(ball)) + 0.3, 0.4);
}

TEST(Islands, TabSwitchesTheDragFromLookingToSculptingWhileTheBoatSailsOn) {
    Islands game(strand([](double) { return -12.0F; }));
    const auto drag_after = [&](std::initializer_list<InputEvent> events) {
        play(game.app, 0.2, events);
        play(game.app, 0.3, {MouseMotionEvent{{640, 400}}, mouse_down({640, 400})});
        play(game.app, 0.1, {mouse_up({640, 400})});
        return game.ground.get<Sculptor>().strokes();
    };
    EXPECT_EQ(drag_after({}), 0);
    EXPECT_EQ(drag_after({KeyEvent{Key::tab, true}, KeyEvent{Key::tab, false}}), 1);
    EXPECT_GT(game.boat.get<Sailboat>().instruments().speed, 1);
    EXPECT_EQ(drag_after({KeyEvent{Key::tab, true}, KeyEvent{Key::tab, false}}), 1);
}

TEST(Islands, ARealCoastGetsAShelvingBedAndSaysSo) {
    const auto file = reference_data("elevation/N43E006.hgt");
    if (!file) {
        GTEST_SKIP() << no_reference_data;
    }
    const Coast coast = coast_of(open_terrain(*file));
    const Terrain terrain(coast.ground.terrain.field);
    EXPECT_LT(terrain.height_at(coast.anchorage), -3.5);
    EXPECT_EQ(terrain.height(1200, 1200), -60);
    EXPECT_TRUE(mentions(coast.ground.notes.back(), {"no depths", "made up"}));
}

TEST(Islands, ASavedCoastOpensAsItWasLeft) {
    Coast drowned = strand([](double x) { return static_cast<float>(std::max(0.25 * (x - 190), -12.0)); });
    drowned.ground.terrain.field.cell_size = DVec2(10);
    EXPECT_EQ(coast_of(drowned.ground).ground.terrain.field.heights, drowned.ground.terrain.field.heights);
}

TEST(Islands, APaintedSurveyKeepsWhatItsPaintMeans) {
    TerrainFile survey = strand([](double x) { return static_cast<float>(100 + std::max(x - 120, 0.0)); }).ground;
    survey.terrain.field.cell_size = DVec2(10);
    survey.terrain.layers = {{.name = "turf"},
                             {.name = "pond", .pattern = LayerPattern::water, .height = {-infinity, 101}},
                             {.name = "snow", .height = {150, infinity}}};
    survey.terrain.paint.set({190, 5, 1, 1}, std::vector(1, Paint{0, 255}));
    const TerrainFile ground = coast_of(survey).ground;
    const Terrain terrain{TerrainData(ground.terrain)};
    ASSERT_EQ(terrain.layers().size(), 3);
    EXPECT_EQ(terrain.layers()[1].name, "pond");
    EXPECT_FLOAT_EQ(terrain.layer_weights_at(terrain.sample_to_world({190, 5}))[1], 1);
    EXPECT_EQ(terrain.layer_weights_at({0, 0})[1], 0);
    EXPECT_NEAR(terrain.height(190, 5) - terrain.layers()[2].height.low, 160 - 150, 1e-3);
    EXPECT_EQ(coast_of(ground).ground.notes, ground.notes);
}

TEST(Islands, ClosingWithUnsavedWorkAsksFirst) {
    Islands game(strand([](double) { return -12.0F; }));
    game.set_reef(1);
    play(game.app, 0.1, {QuitEvent{}});
    EXPECT_FALSE(game.app.quitting());
    EXPECT_TRUE(game.app.ui().has_dialog());
}

TEST(Islands, APondHasNoRoomToSail) {
    EXPECT_TRUE(fails_with([] { coast_of(strand([](double x) { return static_cast<float>(std::abs(x)); }).ground); },
                           {"no room"}));
}

}  // namespace
}  // namespace farshore
