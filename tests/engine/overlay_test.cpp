#include <gtest/gtest.h>

#include <algorithm>

#include "farshore/engine/engine.hpp"
#include "farshore/render/renderer.hpp"
#include "farshore/ui/ui.hpp"
#include "support/play.hpp"

namespace farshore {
namespace {

struct Overlay : testing::Test {
    Overlay() {
        app.environment.sky.reset();
        app.environment.sun.shadows = false;
        app.renderer().settings.render_scale = 0.25F;
    }

    void settle(std::initializer_list<InputEvent> events = {}) {
        play(app, 0.1, events);
        app.draw();
    }
    void tap(Key key) { settle({KeyEvent{key, true}, KeyEvent{key, false}}); }
    const RenderGraph::PassNode* pass(std::string_view name) {
        const auto passes = app.renderer().graph().passes();
        const auto found = std::ranges::find(passes, name, &RenderGraph::PassNode::name);
        return found == passes.end() ? nullptr : &*found;
    }
    std::string_view previewed() {
        const RenderGraph& graph = app.renderer().graph();
        return pass("Preview") ? graph.textures()[graph.uses(*pass("Preview")).front().texture.id].name : "";
    }
    RenderFeature& feature(std::string_view name) {
        return **std::ranges::find(app.renderer().features(), name, &RenderFeature::name);
    }

    App app{{.size = {640, 400}, .headless = true, .quality = Quality::low}};
};

TEST_F(Overlay, TheGraphPreviewsWhatIsPointedAtAndPansAndZooms) {
    app.set_pointer_locked(true);
    tap(Key::g);
    EXPECT_FALSE(app.pointer_locked());
    EXPECT_TRUE(app.ui().covers({400, 300}));
    // Down the column of transient textures.
    Vec2 at(app.screen_size().x - 300, 200);
    for (; previewed().empty() && at.y < 400; at.y += 9) {
        settle({MouseMotionEvent{at}});
    }
    at.y -= 9;
    const std::string_view texture = previewed();
    ASSERT_FALSE(texture.empty());

    const Vec2 moved = at - Vec2(90, 100);
    settle({mouse_down(at), MouseMotionEvent{moved}, mouse_up(moved), WheelEvent{{0, 4}}});
    EXPECT_EQ(previewed(), texture);
    settle({MouseMotionEvent{moved - Vec2(0, 170)}});
    EXPECT_NE(previewed(), texture);

    tap(Key::g);
    EXPECT_FALSE(app.ui().covers({400, 300}));
    EXPECT_EQ(pass("Preview"), nullptr);
}

TEST_F(Overlay, ASwitchTakesItsFeatureOutAndWhatFedItIsCulled) {
    tap(Key::g);
    for (Vec2 at(app.screen_size().x - 222, 48); feature("Tone map").enabled && at.y < 560; at.y += 11) {
        for (const auto& each : app.renderer().features()) {
            each->enabled = true;
        }
        play(app, 0.1, {mouse_down(at), mouse_up(at)});
    }
    app.draw();
    EXPECT_EQ(pass("Tone map"), nullptr);
    EXPECT_TRUE(pass("Lighting")->culled);
    app.draw();
    EXPECT_FALSE(pass("UI")->culled);
}

TEST_F(Overlay, TheToolsInspectAnEntityOutliveItAndChangeNothing) {
    const Entity lamp = app.world().create("Lamp");
    lamp.add<PointLight>();
    lamp.add<Rigidbody>(BodySettings{.motion = BodyMotion::fixed});
    app.world().create("Shade").set_parent(lamp);
    EXPECT_EQ(app.world().roots(), std::vector{lamp});
    ASSERT_EQ(lamp.component_names().size(), 2);
    EXPECT_TRUE(lamp.component_names()[0].ends_with("PointLight"));

    const Vec2 first_row(app.screen_size().x - 150, 54);
    const Vec2 below_the_tree(first_row.x, 390);
    tap(Key::grave);
    EXPECT_TRUE(app.ui().covers({100, 100}));
    EXPECT_FALSE(app.ui().covers(below_the_tree));
    settle({mouse_down(first_row), mouse_up(first_row)});
    EXPECT_TRUE(app.ui().covers(below_the_tree));
    lamp.destroy();
    settle();
    EXPECT_FALSE(app.ui().covers(below_the_tree));
    tap(Key::grave);
    EXPECT_FALSE(app.ui().covers({100, 100}));
}

}  // namespace
}  // namespace farshore
