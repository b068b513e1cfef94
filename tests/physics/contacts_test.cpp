#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

#include "farshore/core/random.hpp"
#include "farshore/core/shapes.hpp"
#include "farshore/core/tasks.hpp"
#include "support/error_message.hpp"
#include "worlds.hpp"

namespace farshore {
namespace {

constexpr DVec3 down(0, -1, 0);
constexpr DVec3 east(1, 0, 0);

/// What a body is told, a letter each: Begin, End, In and Out.
struct Diary {
    explicit Diary(Body& body)
        : connections{body.contacts().on_contact_begin.connect([this](const Contact<BodyId>& contact) {
                          contacts.push_back(contact);
                          write('B', contact.other);
                      }),
                      body.contacts().on_contact_end.connect([this](BodyId other) { write('E', other); }),
                      body.contacts().on_trigger_enter.connect([this](BodyId other) { write('I', other); }),
                      body.contacts().on_trigger_exit.connect([this](BodyId other) { write('O', other); })} {}

    void write(char letter, BodyId other) {
        text += letter;
        others.push_back(other);
    }

    std::string text;
    std::vector<BodyId> others;
    std::vector<Contact<BodyId>> contacts;
    std::array<Connection, 4> connections;
};

BodySettings fixed(CollisionShape shape, const Pose& pose = {}) {
    return {.shape = std::move(shape), .motion = BodyMotion::fixed, .pose = pose};
}

BodySettings trigger(CollisionShape shape, const DVec3& position) {
    return {.shape = std::move(shape), .motion = BodyMotion::fixed, .pose = {position}, .trigger = true};
}

/// Its top is at y = 0.
BodySettings slab() {
    return fixed(BoxShape{{100, 1, 100}}, {{0, -0.5, 0}});
}

TEST(MeshShape, ABallRollsDownItsSeamsAsOnAPlaneAndRestsInABowl) {
    Physics physics;
    const DVec3 far(4e5, 0, -3e5);
    const MeshData ramp = surface_mesh({40, 4}, [](Vec2 uv) { return Vec3(40 * uv.x, -10 * uv.x, 8 * uv.y - 4); });
    const Body ground(physics, fixed(MeshShape{ramp}, {far}));
    const Vec3 normal = glm::normalize(Vec3(1, 4, 0));
    const Body ball(physics, {.shape = SphereShape{0.5F}, .pose = {far + DVec3(4, -1, 0.3) + DVec3(normal) * 0.5}});
    run(physics, 3);
    EXPECT_NEAR(glm::length(ball.velocity()), 5.0 / 7 * g * normal.x * 3, 0.05);
    EXPECT_NEAR(glm::dot(ball.pose().position - far, DVec3(normal)), 0.5, 2e-3);

    // A convex hull would hold it at the rim.
    const MeshData trough =
        surface_mesh({2, 1}, [](Vec2 uv) { return Vec3(8 * uv.x - 4, std::abs(8 * uv.x - 4), 8 * uv.y - 4); });
    Physics other;
    const Body bowl(other, fixed(MeshShape{trough}));
    const Body shot(other, {.shape = SphereShape{0.5F}, .pose = {{0, 20, 0}}, .velocity = {0, -150, 0}, .friction = 0});
    run(other, 2);
    EXPECT_NEAR(shot.pose().position.y, 0.5 * std::numbers::sqrt2, 2e-3);
}

TEST(MeshShape, LiftsABodyWhenKinematicAndRefusesWhatItCannotBe) {
    Physics physics;
    const MeshShape deck{plane_mesh({4, 4})};
    const Body lift(physics, {.shape = deck, .motion = BodyMotion::kinematic, .velocity = {0, 1, 0}});
    const Body box(physics, {.shape = BoxShape{}, .pose = {{0, 0.5, 0}}});
    run(physics, 1);
    EXPECT_NEAR(box.pose().position.y, 1.5, 0.01);

    const auto refuses = [&](const BodySettings& settings, std::string_view phrase) {
        return fails_with([&] { const Body body(physics, settings); }, {phrase});
    };
    EXPECT_TRUE(refuses({.shape = deck}, "cannot be dynamic"));
    EXPECT_TRUE(refuses(trigger(deck, {}), "cannot be a trigger"));
    EXPECT_TRUE(refuses({.trigger = true}, "fixed or kinematic"));
    EXPECT_TRUE(refuses(fixed(MeshShape{}), "no surface"));
    EXPECT_TRUE(refuses(fixed(MeshShape{{std::vector<Vertex>(3), {0, 1, 2}}}), "no surface"));
    EXPECT_TRUE(refuses(fixed(MeshShape{{std::vector<Vertex>(3), {0, 1, 3}}}), "under its 3 vertices"));
}

TEST(Contacts, ADropBeginsOnceAtItsClosedFormAndLastsThroughSleep) {
    for (const bool on_terrain : {false, true}) {
        for (const double height : {0.3, 2.0, 60.0}) {
            Physics physics;
            const Terrain terrain(flat_field());
            std::optional<TerrainBody> ground;
            std::optional<Body> floor;
            const BodyId under =
                on_terrain ? ground.emplace(physics, terrain).id() : floor.emplace(physics, slab()).id();
            Body ball(physics, {.shape = SphereShape{0.25F}, .pose = {{3, height + 0.25, -2}}});
            const Diary diary(ball);
            double time = 0;
            while (diary.text.empty() && time < 5) {
                time += dt;
                physics.step(dt);
            }
            ASSERT_EQ(diary.text, "B");
            EXPECT_NEAR(time, std::sqrt(2 * height / g), 2 * dt);
            const Contact<BodyId> contact = diary.contacts[0];
            EXPECT_EQ(contact.other, under);
            EXPECT_NEAR(contact.speed, std::sqrt(2 * g * height), 2 * g * dt);
            EXPECT_LT(glm::distance(contact.point, DVec3(3, 0, -2)), 2e-3);
            EXPECT_LT(glm::distance(contact.normal, up), 1e-3);

            run(physics, 2);
            EXPECT_TRUE(ball.asleep());
            EXPECT_EQ(diary.text, "B");
            ground.reset();
            floor.reset();
            physics.step(dt);
            EXPECT_EQ(diary.text, "BE");
            EXPECT_EQ(diary.others.back(), under);
        }
    }
}

TEST(Contacts, BothSidesHearEachBounce) {
    Physics physics;
    Body floor(physics, slab());
    Body ball(physics, {.shape = SphereShape{0.5F}, .pose = {{0, 5.5, 0}}, .restitution = 0.5F});
    const Diary of_floor(floor);
    const Diary of_ball(ball);
    run(physics, 2.3F);
    ASSERT_EQ(of_ball.text, "BEBE");
    ASSERT_EQ(of_floor.text, "BEBE");
    EXPECT_NEAR(of_ball.contacts[1].speed / of_ball.contacts[0].speed, 0.5, 0.03);
    EXPECT_EQ(of_floor.contacts[0].normal, -of_ball.contacts[0].normal);
    EXPECT_EQ(of_floor.others[0], ball.id());
}

TEST(Contacts, RollingOverManyTrianglesIsOneContactAndALateListenerHearsIt) {
    Physics physics;
    const Terrain terrain(field_of([](DVec2 at) { return 0.01 * glm::dot(at, at); }));
    const TerrainBody ground(physics, terrain);
    Body ball(physics, {.shape = SphereShape{0.5F}, .pose = {above(terrain, {9, 5}, 0.52)}});
    run(physics, 0.5F);
    const Diary diary(ball);
    run(physics, 6);
    EXPECT_EQ(diary.text, "B");
}

TEST(Triggers, TellBothSidesAtTheClosedFormsTimesAndStopNothing) {
    Physics physics({.gravity = Vec3(0)});
    Body gate(physics, trigger(BoxShape{{2, 4, 4}}, {5, 0, 0}));
    Body ball(physics, {.shape = SphereShape{0.5F}, .velocity = {2, 0, 0}});
    const Body walker(physics, {.motion = BodyMotion::kinematic, .pose = {{5, 0, -12.5}}, .velocity = {0, 0, 2}});
    const Diary of_gate(gate);
    const Diary of_ball(ball);
    // The ball is in from 1.75 s to 3.25 s, and the walker from 5 s.
    for (const auto& [seconds, text] :
         {std::pair(1.7F, ""), {0.1F, "I"}, {1.4F, "I"}, {0.1F, "IO"}, {1.65F, "IO"}, {0.1F, "IOI"}}) {
        run(physics, seconds);
        EXPECT_EQ(of_gate.text, text);
    }
    EXPECT_EQ(of_gate.others, (std::vector{ball.id(), ball.id(), walker.id()}));
    EXPECT_EQ(of_ball.text, "IO");
    EXPECT_EQ(ball.velocity(), Vec3(2, 0, 0));
}

TEST(Triggers, CatchABulletButNotThroughAWallAndKeepASleeper) {
    Physics physics;
    const Body floor(physics, slab());
    Body sheet(physics, trigger(BoxShape{{0.01F, 4, 4}}, {10.7, 2, 0}));
    const Body wall(physics, fixed(BoxShape{{0.2F, 4, 4}}, {{20, 2, 0}}));
    Body hidden(physics, trigger(BoxShape{{0.5F, 4, 4}}, {20.5, 2, 0}));
    const Body bullet(physics,
                      {.shape = SphereShape{0.05F}, .pose = {{0, 2, 0}}, .velocity = {200, 0, 0}, .restitution = 0.3F});
    const Body sleeper(physics, {.shape = BoxShape{}, .pose = {{0, 0.5, 20}}});
    const Diary of_sheet(sheet);
    const Diary of_hidden(hidden);
    run(physics, 1.5F);
    EXPECT_EQ(of_sheet.text, "IOIO");
    EXPECT_EQ(of_hidden.text, "");

    ASSERT_TRUE(sleeper.asleep());
    Body zone(physics, trigger(SphereShape{2}, {0, 0, 20}));
    const Diary of_zone(zone);
    run(physics, 1.5F);
    EXPECT_TRUE(sleeper.asleep());
    EXPECT_EQ(of_zone.text, "I");
    zone.set_pose({{0, 0, 30}});
    physics.step(dt);
    EXPECT_EQ(of_zone.text, "IO");
}

TEST(Contacts, AListenerMayDestroyAnyBodyOrThrow) {
    Physics physics({.gravity = Vec3(0)});
    std::optional<Body> coin(std::in_place, physics, trigger(SphereShape{3}, {}));
    Body zone(physics, trigger(SphereShape{3}, {}));
    Body first(physics, {.pose = {-east}});
    std::optional<Body> second(std::in_place, physics, BodySettings{.pose = {east}});
    const Diary of_zone(zone);
    const Diary of_first(first);
    int taken = 0;
    const Connection take = coin->contacts().on_trigger_enter.connect([&](BodyId) {
        ++taken;
        coin.reset();
        second.reset();
        throw Error("a listener's fault");
    });
    EXPECT_TRUE(fails_with([&] { physics.step(dt); }, {"listener"}));
    physics.step(dt);
    physics.step(dt);
    EXPECT_EQ(taken, 1);
    EXPECT_EQ(of_zone.others, std::vector{first.id()});
    EXPECT_EQ(of_first.others, std::vector{zone.id()});
}

TEST(Contacts, ComeInTheSameOrderAtAnyThreadCount) {
    const auto told_on = [](int threads) {
        set_thread_count(threads);
        Physics physics;
        const Body floor(physics, slab());
        std::deque<Body> balls;
        std::vector<Connection> connections;
        std::vector<std::tuple<int, BodyId, float, double>> told;
        for (int index = 0; index < 300; ++index) {
            const DVec3 place(index % 10 * 1.01 + index * 1e-3, 0.51 + std::floor(index / 100.0) * 1.02,
                              index / 10 % 10 * 1.01);
            const auto& signals =
                balls.emplace_back(physics, BodySettings{.pose = {place}, .velocity = {0, -1, 0}}).contacts();
            connections.push_back(signals.on_contact_begin.connect([&told, index](const Contact<BodyId>& contact) {
                told.emplace_back(index, contact.other, contact.speed, contact.point.x);
            }));
        }
        for (int step = 0; step < 8; ++step) {
            const std::size_t before = told.size();
            physics.step(dt);
            EXPECT_TRUE(std::ranges::is_sorted(std::span(told).subspan(before)));
        }
        EXPECT_GE(told.size(), 500);
        return told;
    };
    const int usual = thread_count();
    EXPECT_EQ(told_on(1), told_on(4));
    set_thread_count(usual);
}

TEST(Raycast, MeetsEachShapeAtItsClosedFormAnywhereAndAtAnyScale) {
    const Quat turn = glm::angleAxis(pi / 4, up);
    const ConvexHullShape pyramid{{{-1, 0, 0}, {1, 2, 2}, {1, -2, 2}, {1, 2, -2}, {1, -2, -2}}};
    const float root = std::numbers::sqrt2_v<float>;
    // Each is met by a ray along +X, 0.3 m south of its origin.
    const std::vector<std::tuple<CollisionShape, Quat, double, Vec3>> cases{
        {SphereShape{0.5F}, no_rotation, -0.4, {-0.8F, 0, 0.6F}},
        {CapsuleShape{0.5F, 3}, turn, -0.4, {-0.8F, 0, 0.6F}},
        {BoxShape{Vec3(2)}, turn, 0.3 - root, Vec3(-1, 0, 1) / root},
        {MeshShape{box_mesh(Vec3(2))}, turn, 0.3 - root, Vec3(-1, 0, 1) / root},
        {pyramid, no_rotation, -0.7, Vec3(-1, 0, 1) / root}};
    for (const auto& [shape, rotation, x, normal] : cases) {
        for (const auto& [place, range, scale] :
             {std::tuple(DVec3(0), 10.0, 1.0F), {DVec3(7e6, 300, -5e6), 10.0, 1.0F}, {DVec3(1, 2, 3), 3e6, 8.0F}}) {
            Physics physics({.length_scale = scale});
            const Body body(physics, fixed(shape, {place, rotation}));
            const Ray ray{place + DVec3(-range, 0, 0.3), east};
            const auto hit = physics.raycast(ray);
            ASSERT_TRUE(hit);
            EXPECT_EQ(hit->body, body.id());
            EXPECT_NEAR(hit->distance, range + x, 1e-5);
            EXPECT_LT(glm::distance(hit->point, place + DVec3(x, 0, 0.3)), 1e-5);
            EXPECT_LT(glm::distance(hit->normal, normal), 1e-4);
            EXPECT_FALSE(physics.raycast(ray, {.max_distance = range + x - 1e-3}));
            EXPECT_FALSE(physics.raycast({ray.origin, -east}));
        }
    }
}

TEST(Raycast, FindsTheNearestOfManyFarBalls) {
    Physics physics;
    Random random(5);
    const auto somewhere = [&] {
        return DVec3(2e6 + random.uniform(-8, 8), random.uniform(-8, 8), random.uniform(-8, 8));
    };
    std::deque<Body> balls;
    for (int index = 0; index < 200; ++index) {
        balls.emplace_back(physics, fixed(SphereShape{0.5F}, {somewhere()}));
    }
    for (int index = 0; index < 200; ++index) {
        const DVec3 eye(2e6 - 30, 3, 4);
        const Ray ray{eye, glm::normalize(somewhere() - eye)};
        double nearest = 100;
        for (const Body& ball : balls) {
            const double along = glm::dot(ball.pose().position - eye, ray.direction);
            const double miss = glm::distance(ray.at(along), ball.pose().position);
            nearest = miss < 0.5 ? std::min(nearest, along - std::sqrt(0.25 - miss * miss)) : nearest;
        }
        const auto hit = physics.raycast(ray);
        EXPECT_NEAR(hit ? hit->distance : 100, nearest, 1e-4);
    }
}

TEST(Raycast, HonoursTerrainHolesWallsTriggersAndWhatToIgnore) {
    Physics physics;
    const DVec2 centre(5e5, -8e5);
    Terrain terrain(field_of([](DVec2 at) { return 0.25 * at.x; }), default_layers(), centre);
    const TerrainBody ground(physics, terrain, {.walls = true});
    const DVec3 middle(centre.x + 0.2, 0, centre.y + 0.2);
    const Body caster(physics, {.pose = {middle + DVec3(0, 9, 0)}});
    const Body zone(physics, trigger(BoxShape{}, middle + DVec3(0, 4, 0)));
    const Body cellar(physics, fixed(MeshShape{plane_mesh({4, 4})}, {middle + DVec3(0, -6, 0)}));
    const Ray ray{caster.pose().position, down};

    EXPECT_EQ(physics.raycast(ray)->distance, 0);
    EXPECT_EQ(physics.raycast(ray, {.ignore = caster.id(), .triggers = true})->body, zone.id());
    const auto hit = physics.raycast(ray, {.ignore = caster.id()});
    EXPECT_EQ(hit->body, ground.id());
    EXPECT_NEAR(hit->distance, 9 - 0.05, 1e-5);
    EXPECT_LT(glm::distance(hit->normal, glm::normalize(Vec3(-1, 4, 0))), 1e-5);
    EXPECT_EQ(physics.raycast(ray, {.accept = [&](BodyId body) { return body == cellar.id(); }})->body, cellar.id());
    EXPECT_FALSE(physics.raycast({ray.origin, east}, {.ignore = caster.id()}));
    EXPECT_EQ(physics.raycast({middle + DVec3(0, -9, 0), -down})->normal, -up);

    terrain.set_holes({32, 32, 1, 1}, std::array<std::uint8_t, 1>{1});
    EXPECT_NEAR(physics.raycast(ray, {.ignore = caster.id()})->distance, 15, 1e-5);

    EXPECT_TRUE(fails_with([&] { physics.raycast({ray.origin, DVec3(0)}); }, {"direction"}));
    EXPECT_TRUE(fails_with([&] { physics.raycast({DVec3(NAN), down}); }, {"origin"}));
    EXPECT_TRUE(fails_with([&] { physics.raycast(ray, {.max_distance = -1}); }, {"max_distance"}));
}

TEST(Tags, LastAsLongAsTheirBodies) {
    Physics physics;
    std::optional<Body> body(std::in_place, physics, BodySettings{});
    const BodyId gone = body->id();
    physics.set_tag(gone, 7);
    EXPECT_EQ(*physics.tag<int>(gone), 7);
    EXPECT_EQ(physics.tag<float>(gone), nullptr);
    // Enough for Jolt's own ids to come round again.
    for (int count = 0; count < 256; ++count) {
        physics.set_tag(body.emplace(physics, BodySettings{}).id(), 8);
        EXPECT_EQ(physics.tag<int>(gone), nullptr);
    }
    EXPECT_TRUE(fails_with([&] { physics.set_tag(BodyId::none, 9); }, {"not in this physics"}));
}

}  // namespace
}  // namespace farshore
