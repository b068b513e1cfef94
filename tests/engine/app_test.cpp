#include <gtest/gtest.h>

#include <map>

#include "farshore/engine/engine.hpp"
#include "farshore/render/renderer.hpp"
#include "support/count_allocations.hpp"
#include "support/error_message.hpp"
#include "support/play.hpp"

namespace farshore {
namespace {

constexpr double step = 1.0 / 60;

struct Logger : Script {
    Logger(Entity entity, std::string& text) : Script(entity), log(text) {}
    void update(float) override { log += entity().name() + "u "; }
    void fixed_update(float) override { log += entity().name() + "f "; }
    void late_update(float) override { log += entity().name() + "l "; }
    std::string& log;
};

/// Goes east at 3 m/s.
struct Walker : Script {
    using Script::Script;
    void fixed_update(float dt) override { entity().transform().position.x += 3 * dt; }
};

Entity add_ground(App& app) {
    const Entity ground = app.world().create("Ground");
    ground.add<Terrain>(HeightField{33, 33, {1, 1}, std::vector<float>(33 * 33)});
    ground.add<HeightfieldCollider>();
    return ground;
}

Entity add_ball(App& app, const DVec3& position) {
    const Entity ball = app.world().create("Ball", {position});
    ball.add<Rigidbody>(BodySettings{.shape = SphereShape{0.5F}});
    return ball;
}

TEST(App, RunsScriptsInTheOrderThatTheyWereAddedUntilTheyGo) {
    std::string log;
    App app({.headless = true});
    const Entity older = app.world().create("B");
    const Entity newer = app.world().create("A");
    newer.add<Logger>(log);
    older.add<Logger>(log);
    app.advance(2 * step);
    EXPECT_EQ(std::exchange(log, {}), "Au Bu Af Bf Af Bf Al Bl ");
    app.advance(step / 2);
    EXPECT_EQ(std::exchange(log, {}), "Au Bu Al Bl ");

    const Connection destroy = app.on_update.connect([&](float) { newer.destroy(); });
    app.advance(step / 2);
    EXPECT_EQ(log, "Au Bu Bf Bl ");
}

TEST(App, StepsAtItsOwnRateAndDoesNotCatchUpAfterAStall) {
    for (const double rate : {24.0, 60.0, 144.0, 1000.0}) {
        App app({.headless = true, .step = 0.01});
        play(app, 3, {}, rate);
        EXPECT_DOUBLE_EQ(app.time(), 3) << rate;
        app.advance(1e6);
        EXPECT_DOUBLE_EQ(app.time(), 3.25);
    }
}

TEST(App, ShowsSteppedMotionEvenlyAt144HzDownTheHierarchy) {
    App app({.headless = true});
    const Entity walker =
        app.world().create("Walker", {.position = {1e6, 0, 0}, .rotation = glm::angleAxis(pi / 2, up)});
    walker.add<Walker>();
    walker.add<Interpolated>();
    const Entity eye = app.world().create("Eye", {.position = {2, 1, 0}});
    eye.set_parent(walker);
    eye.add<Camera>();
    app.advance(step);
    for (int frame = 1; frame <= 144; ++frame) {
        app.advance(1.0 / 144);
        ASSERT_LT(glm::distance(app.view().pose.position, DVec3(1e6 + 3.0 * frame / 144, 1, -2)), 1e-5) << frame;
    }
}

TEST(App, ADynamicBodyMovesItsEntityAndAKinematicOneFollowsIts) {
    App app({.headless = true});
    add_ground(app);
    const Entity ball = add_ball(app, {0, 5.5, 0});
    play(app, 0.5);
    EXPECT_NEAR(ball.transform().position.y, 5.5 - 9.81 * 0.5 * 0.5 / 2, 0.05);
    play(app, 2);
    EXPECT_NEAR(ball.transform().position.y, 0.5, 0.01);

    const Entity cart = app.world().create("Cart", {.position = {-4, 0, 0}});
    cart.add<Walker>();
    const Entity blade = app.world().create("Blade", {.position = {1, 1, 0}});
    blade.set_parent(cart);
    const Body& body = blade.add<Rigidbody>(BodySettings{BoxShape{{1, 2, 4}}, BodyMotion::kinematic});
    play(app, 2);
    EXPECT_NEAR(body.pose().position.x, 3, 1e-3);
    EXPECT_GT(ball.transform().position.x, 3.9);

    blade.remove<Rigidbody>();
    EXPECT_TRUE(fails_with([&] { blade.add<Rigidbody>(BodySettings{}); }, {"Blade", "parent"}));
}

TEST(App, ContactsAndRaysNameEntitiesWhichListenersMayDestroy) {
    App app({.headless = true});
    const Entity ground = add_ground(app);
    const Entity ball = add_ball(app, {0, 5, 0});
    const Entity coin = app.world().create("Coin", {{0, 3, 0}});
    coin.add<Rigidbody>(BodySettings{.motion = BodyMotion::fixed, .trigger = true});
    const Entity shield = app.world().create("Shield", {{0, 1, 0}});
    shield.set_parent(ball);
    shield.add<Rigidbody>(BodySettings{.motion = BodyMotion::kinematic, .trigger = true});

    const Ray down{{0, 9, 0}, {0, -1, 0}};
    EXPECT_EQ(raycast(app.world(), down)->body, ball);
    EXPECT_EQ(raycast(app.world(), down, {.triggers = true})->body, shield);
    EXPECT_EQ(raycast(app.world(), down, {.ignore = ball, .triggers = true})->body, coin);
    EXPECT_EQ(raycast(app.world(), down, {.accept = [&](Entity each) { return each != ball; }})->body, ground);
    shield.destroy();

    std::vector<Entity> told;
    ball.own(contacts_of(ball).on_trigger_enter.connect([&](Entity other) { told.push_back(other); }));
    ball.own(contacts_of(ball).on_trigger_exit.connect([&](Entity other) { told.push_back(other); }));
    coin.own(contacts_of(coin).on_trigger_enter.connect([&](Entity) { coin.destroy(); }));
    ball.own(contacts_of(ball).on_contact_begin.connect([&](const Contact<Entity>& contact) {
        told.push_back(contact.other);
        EXPECT_EQ(ball.transform().position, ball.get<Rigidbody>().pose().position);
        ball.destroy();
    }));
    for (int count = 0; count < 90; ++count) {
        app.step();
    }
    EXPECT_EQ(told, (std::vector{coin, coin, ground}));
    EXPECT_FALSE(ball);
}

TEST(App, ContactsAndRaysAllocateNothingOnceSteady) {
    App app({.headless = true});
    add_ground(app);
    const Entity ball = app.world().create("Ball", {{0, 1, 0}});
    ball.add<Rigidbody>(BodySettings{.restitution = 1});
    int bounces = 0;
    ball.own(contacts_of(ball).on_contact_begin.connect([&](const Contact<Entity>&) { ++bounces; }));
    const auto play = [&] {
        for (int count = 0; count < 120; ++count) {
            app.step();
            EXPECT_TRUE(raycast(app.world(), {ball.transform().position, {0, -1, 0}}, {.ignore = ball}));
        }
    };
    play();
    EXPECT_EQ(count_allocations(play), 0);
    EXPECT_GE(bounces, 5);
}

TEST(Prefab, SpawnsCopiesThatShareMeshesAndAreSolidWhereTheyAreDrawn) {
    App app({.headless = true});
    const ModelData table{
        .nodes = {{"Frame", {}, {{0, 1, 0}, glm::angleAxis(pi / 2, up)}}, {"Top", 0, {{2, 0, 0}}, Vec3(1), {0, 1}}},
        .parts = {{box_mesh({1, 0.2F, 1}), 0}, {box_mesh(Vec3(0.1F)), 1}},
        .materials = {{.name = "Oak"}, {.name = "Brass"}}};
    const Prefab prefab("Table", table);
    const Entity first = prefab.spawn(app.world(), {.position = {100, 0, 0}, .scale = Vec3(3)});
    const Entity second = prefab.spawn(app.world());
    EXPECT_EQ(find_below(first, "Oak").get<MeshRenderer>().mesh, find_below(second, "Oak").get<MeshRenderer>().mesh);
    EXPECT_LT(glm::distance(find_below(first, "Top").world_transform().position, DVec3(100, 3, -6)), 1e-5);

    first.add<Rigidbody>(BodySettings{.shape = mesh_shape_of(first), .motion = BodyMotion::fixed});
    EXPECT_NEAR(raycast(app.world(), {{101.4, 9, -7.4}, {0, -1, 0}})->point.y, 3.3, 1e-5);
    EXPECT_FALSE(raycast(app.world(), {{101.6, 9, -7.4}, {0, -1, 0}}));
    EXPECT_NEAR(second.add<Rigidbody>(BodySettings{.shape = convex_hull_of(second)}).mass(), 200, 0.1);

    EXPECT_TRUE(fails_with([&] { find_below(first, "Leg"); }, {"Leg", "Table"}));
    EXPECT_TRUE(fails_with([&] { mesh_shape_of(app.world().create("Empty")); }, {"Empty", "no mesh"}));
    EXPECT_TRUE(fails_with([&] { const Prefab bad("Bad", {.nodes = {{"Own parent", 0}}}); }, {"Bad", "parent"}));
}

TEST(App, ActionsReplayedAtAnotherFrameRateReachTheSameState) {
    using Recording = std::multimap<long, ActionRecord>;
    // Returns the state after 120 steps. With an empty recording, a player fills it.
    const auto run = [](double rate, Recording& recording) {
        App app({.headless = true});
        add_ground(app);
        auto& body = add_ball(app, {0, 1, 0}).get<Rigidbody>();
        const StepAction<float, float> kick(app.step_actions(), "kick",
                                            [&](float x, float z) { body.add_impulse({x, 300, z}); });
        const auto steps = [&] { return std::lround(app.time() / step); };
        std::vector<Connection> connections;
        if (recording.empty()) {
            connections.push_back(app.on_update.connect([&, frame = 0](float) mutable {
                if (++frame % 17 == 0) {
                    kick.send(frame, -90);
                }
            }));
            connections.push_back(app.step_actions().on_action.connect(
                [&](const ActionRecord& action) { recording.emplace(steps(), action); }));
        } else {
            connections.push_back(app.on_fixed_update.connect([&](float) {
                for (auto [next, end] = recording.equal_range(steps() + 1); next != end; ++next) {
                    app.step_actions().send(next->second);
                }
            }));
        }
        play(app, 2, {}, rate);
        return app.state_hash();
    };
    Recording recording;
    const std::uint64_t played = run(144, recording);
    EXPECT_EQ(run(30, recording), played);
    EXPECT_EQ(run(240, recording), played);
    recording.erase(recording.begin());
    EXPECT_NE(run(30, recording), played);
}

TEST(App, RefusesBadSettingsAndFrames) {
    EXPECT_TRUE(fails_with([] { App({.headless = true, .step = NAN}); }, {"step", "nan", "0.25"}));
    EXPECT_TRUE(fails_with([] { App({.size = {0, 9}, .headless = true}); }, {"0x9", "from 1"}));
    App app({.headless = true});
    EXPECT_TRUE(fails_with([&] { app.advance(-1); }, {"-1", "0 or more"}));
    EXPECT_TRUE(fails_with([&] { app.world().create().add<OrbitCamera>(OrbitSettings{{.distance = NAN}}); },
                           {"distance", "nan"}));
}

TEST(App, TheFirstExampleDrawsAndOutlivesItsTerrain) {
    App app({.title = "Sculpt", .size = {96, 64}, .headless = true, .frames = 2});
    const std::vector<float> heights(64, 50);
    const auto example = [&] {
        auto ground = app.world().create("Ground");
        auto& terrain = ground.add<Terrain>(TerrainSettings{.size = {96, 96}, .resolution = 129, .noise = {.seed = 4}});
        ground.add<TerrainRenderer>();
        ground.add<HeightfieldCollider>();
        ground.add<TerrainScatter>(ScatterSettings{.density = 0.9F, .layers = {"grass"}});
        terrain.set_heights({.x = 10, .z = 10, .width = 8, .depth = 8}, heights);
        return app.run();
    };
    ASSERT_EQ(example(), 0);
    const Entity ground = app.world().find("Ground");
    const Pixel middle = app.renderer().read_picture().at(48, 32);
    EXPECT_GT(middle.g, middle.b) << "grass, though there is no camera";
    EXPECT_GT(ground.get<TerrainScatter>().count(), 1000);

    const Entity ball = add_ball(app, {0, ground.get<Terrain>().height_at({0, 0}) + 0.5, 0});
    ball.add<MeshRenderer>({make_mesh(sphere_mesh(0.5F)), make_material({})});
    const auto frames = [&] {
        for (int frame = 0; frame < 4; ++frame) {
            app.advance(step);
            app.draw();
        }
    };
    frames();
    EXPECT_EQ(count_allocations(frames), 0);

    ground.remove<Terrain>();
    frames();
    EXPECT_LT(app.renderer().stats().triangles, 5000);
    EXPECT_EQ(ground.get<TerrainScatter>().count(), 0);
    play(app, 1);
    EXPECT_LT(ball.get<Rigidbody>().velocity().y, -9);
}

struct OrbitTest : testing::Test {
    static OrbitCamera& add_camera(App& to, Entity ground = {}) {
        return to.world().create("Camera").add<OrbitCamera>(
            OrbitSettings{.start = {.pitch = radians(30), .distance = 10}, .distance = {2, 50}, .ground = ground});
    }

    /// Where the camera settles after a second that begins and ends with those events.
    static Orbit after(std::initializer_list<InputEvent> start, std::initializer_list<InputEvent> end = {},
                       double rate = 60) {
        App app({.headless = true});
        const OrbitCamera& camera = add_camera(app);
        play(app, 1, start, rate);
        play(app, 1, end, rate);
        const Orbit& orbit = camera.now();
        EXPECT_LT(glm::distance(app.screen_to_ray(app.screen_size() / 2.0F).at(orbit.distance), orbit.target), 1e-4);
        EXPECT_NEAR(app.view().pose.position.y, orbit.distance * std::sin(orbit.pitch), 1e-4);
        return orbit;
    }
};

TEST_F(OrbitTest, TheMouseTurnsPansAndZoomsButAPlainDragIsLeftAlone) {
    const MouseMotionEvent drag{{700, 440}, {100, 40}};
    EXPECT_EQ(after({mouse_down({600, 400}), drag}).bearing, 0);

    const Orbit turned = after({mouse_down({600, 400}, MouseButton::right), drag});
    EXPECT_GT(turned.bearing, 0.1);
    EXPECT_GT(turned.pitch, radians(31));
    EXPECT_EQ(after({KeyEvent{Key::left_control}, mouse_down({600, 400}), drag}).bearing, turned.bearing);

    const Orbit pulled = after({mouse_down({600, 400}, MouseButton::middle), drag});
    EXPECT_LT(pulled.target.x, 0);
    EXPECT_LT(pulled.target.z, 0);

    EXPECT_LT(after({WheelEvent{{0, 1}}}).distance, 9.9);
    EXPECT_NEAR(after({WheelEvent{{0, 1e6}}}).distance, 2, 1e-3);
    EXPECT_NEAR(after({WheelEvent{{0, -1e6}}}).distance, 50, 1e-3);
}

TEST_F(OrbitTest, TwoFingersTurnAndPinchButOneIsLeftAlone) {
    using enum TouchPhase;
    const TouchEvent first{1, began, {500, 400}};
    const TouchEvent second{2, began, {600, 400}};
    EXPECT_EQ(after({first, TouchEvent{1, moved, {700, 400}}}).bearing, 0);

    const Orbit turned = after({first, second, TouchEvent{2, moved, {700, 400}}, TouchEvent{1, moved, {600, 400}}});
    EXPECT_GT(turned.bearing, 0.1);
    EXPECT_NEAR(turned.distance, 10, 1e-3);

    const Orbit pinched = after({first, second, TouchEvent{1, moved, {450, 400}}, TouchEvent{2, moved, {650, 400}}});
    EXPECT_NEAR(pinched.distance, 5, 1e-3);
    EXPECT_NEAR(pinched.bearing, 0, 1e-6);
}

TEST_F(OrbitTest, AGamepadFliesTheSameAt30And240Hz) {
    const auto fly = [](double rate) {
        return after({GamepadAxisEvent{GamepadAxis::right_x, 1}, GamepadAxisEvent{GamepadAxis::left_y, -1},
                      GamepadButtonEvent{GamepadButton::right_shoulder}},
                     {GamepadRemovedEvent{}}, rate);
    };
    const Orbit slow = fly(30);
    const Orbit fast = fly(240);
    EXPECT_GT(slow.bearing, 0.5);
    EXPECT_LT(slow.distance, 8);
    EXPECT_LT(slow.target.z, -1);
    EXPECT_NEAR(slow.bearing, fast.bearing, 1e-4);
    EXPECT_NEAR(slow.distance, fast.distance, 1e-3);
    EXPECT_LT(glm::distance(slow.target, fast.target), 0.005);
}

TEST_F(OrbitTest, SettlesExactlyAThousandKilometresOut) {
    App app({.headless = true});
    OrbitCamera& camera = add_camera(app);
    camera.goal.target = {1e6 + 0.013, 0, -1e6 - 0.013};
    play(app, 4);
    EXPECT_LT(glm::distance(camera.now().target, camera.goal.target), 1e-6);
}

TEST_F(OrbitTest, StaysOverTheGroundAndAboveIt) {
    App app({.headless = true});
    const Entity ground = add_ground(app);
    const OrbitCamera& camera = add_camera(app, ground);
    auto& terrain = ground.get<Terrain>();
    terrain.set_heights(terrain.samples(), std::vector<float>(33 * 33, 40));
    play(app, 0.1);
    EXPECT_GT(app.view().pose.position.y, 40);
    play(app, 10, {KeyEvent{Key::d}});
    EXPECT_LT(glm::distance(camera.now().target, DVec3(16, 40, 0)), 0.01);
    ground.destroy();
    play(app, 1);
    EXPECT_GT(camera.now().target.x, 17);
}

}  // namespace
}  // namespace farshore
