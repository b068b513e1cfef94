#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "farshore/render/renderer.hpp"
#include "game.hpp"
#include "support/count_allocations.hpp"
#include "support/program.hpp"
#include "support/sanitized.hpp"

namespace farshore::space {
namespace {

constexpr float tick = 1.0F / 60;

void run(Battle& battle, float seconds, float dt = tick) {
    for (long step = std::lround(seconds / dt); step > 0; --step) {
        battle.step(dt);
    }
}

/// Leaves one fighter, which holds its course.
Fighter* lone_target(Battle& battle, const DVec3& position, Vec3 velocity) {
    battle.fighters = {};
    Fighter& fighter = battle.fighters[0].emplace(Pose{}, 0, false);
    const float speed = glm::length(velocity);
    static_cast<Pursuer&>(fighter) =
        Pursuer({position, Quat(Vec3(0, 0, -1), velocity / speed)}, 0,
                {.speed = {speed, speed}, .turn_rate = 1e-3F, .jink = 0, .clearance = 1e-3F, .fire_range = 0});
    battle.locked = 0;
    return &fighter;
}

/// Flies at the largest rock from a distance off its surface.
const Rock* face_a_rock(Battle& battle, double gap) {
    const Rock& rock = *std::ranges::max_element(battle.field.rocks(), {}, &Rock::radius);
    battle.player.pose = {rock.position + DVec3(0, 0, rock.radius + gap)};
    return &rock;
}

TEST(Battle, AShotAtThePipperHitsACrossingTargetWhileTheShipMoves) {
    Game game;
    game.engage();
    Battle& battle = game.battle;
    for (const bool leads : {true, false}) {
        for (const Vec3 velocity : {Vec3(70, 0, 0), Vec3(-40, 50, 20), Vec3(0, -60, -30)}) {
            battle.bolts.clear();
            battle.player.pose = {{0, 5000, 0}};
            battle.player.speed = 150;
            const Fighter& target = *lone_target(battle, {20, 5010, -300}, velocity);
            game.app.step_actions().send({"hold", {0, 0, 0, 0, 1, 0}});
            // The ship goes where it points, so turning moves the pipper: it takes a few tries to settle on it.
            for (int attempt = 0; attempt < 12; ++attempt) {
                const Vec2 mark = game.entity.get<Hud>().pipper().value().position;
                const DVec3 aim = leads && attempt > 1
                                      ? game.app.screen_to_ray(mark).direction
                                      : glm::normalize(target.pose.position - battle.player.pose.position);
                battle.player.pose.rotation = glm::quatLookAt(Vec3(aim), up);
                play(game.app, 2 * tick);
            }
            const int hits = battle.tally.hits;
            game.tap(Key::space);
            play(game.app, 1.5);
            EXPECT_EQ(battle.tally.hits - hits, leads ? 1 : 0);
        }
    }
}

TEST(Battle, RocksStopBoltsAndShipsEvenAtTenHertz) {
    for (const float dt : {tick, 0.1F}) {
        Battle battle(1, 20);
        battle.obey(Order::engage);
        const Rock& rock = *face_a_rock(battle, 100);
        lone_target(battle, rock.position - DVec3(0, 0, rock.radius + 30), {0, 0, -1});
        battle.hold({.afterburner = true}, true);
        for (int step = 0; step * dt < 1.6F; ++step) {
            battle.step(dt);
            ASSERT_GT(glm::distance(battle.player.pose.position, rock.position), rock.radius);
            ASSERT_EQ(battle.tally.hits, 0);
        }
        EXPECT_NEAR(battle.tally.shots, 13, 1);
        EXPECT_LT(battle.armour.shield, 50);
        EXPECT_EQ(battle.phase, Phase::flying);
    }
}

TEST(Battle, RammingAFighterDestroysItAtACost) {
    Battle battle(1, 0);
    battle.obey(Order::engage);
    lone_target(battle, {0, 0, -60}, {0, 0, 60});
    run(battle, 1.5F);
    EXPECT_EQ(battle.tally.kills, 1);
    EXPECT_LT(battle.armour.shield, 100);
}

TEST(Armour, TheShieldGoesFirstAndOnlyItComesBack) {
    Armour armour(100);
    armour.absorb(130);
    armour.recharge(1);
    EXPECT_EQ(armour.shield, 0);
    EXPECT_EQ(armour.hull, 70);
    armour.recharge(60);
    EXPECT_EQ(armour.shield, 100);
    EXPECT_EQ(armour.hull, 70);
}

TEST(Asteroids, TumbleDriftAndTurnBack) {
    AsteroidField field(3, 30);
    double farthest = 0;
    for (int step = 0; step < 6000; ++step) {
        field.step(0.1F);
        for (const Rock& rock : field.rocks()) {
            farthest = std::max(farthest, glm::distance(rock.position, rock.home));
        }
    }
    EXPECT_GT(farthest, AsteroidField::tether);
    EXPECT_LT(farthest, 2 * AsteroidField::tether);
    EXPECT_NE(field.rocks()[0].rotation, AsteroidField(3, 30).rocks()[0].rotation);
}

TEST(Battle, APlayerWhoDoesNothingDiesAndCanFlyAgain) {
    Game game;
    while (game.battle.phase != Phase::lost && game.app.time() < 120) {
        play(game.app, 0.5);
    }
    ASSERT_EQ(game.battle.phase, Phase::lost);
    EXPECT_GT(game.app.time(), 15);
    game.click();
    EXPECT_EQ(game.battle.phase, Phase::lost);
    play(game.app, Pilot::mourning_seconds);
    game.click();
    EXPECT_EQ(game.battle.phase, Phase::flying);
    EXPECT_EQ(game.battle.armour.hull, 100);
    EXPECT_EQ(game.battle.tally.wave, 1);
    EXPECT_EQ(game.battle.deaths, 1);
}

TEST(Program, AutoplayReachesWaveThreeInThreeMinutes) {
    const std::string seconds = sanitized ? "60" : "180";
    const TemporaryFolder folder;
    const ProcessResult result =
        run_farshore({"space", "--headless", "--autoplay", "--seconds", seconds, "--report", folder / "r.json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const auto stats = nlohmann::json::parse(contents_of(folder / "r.json")).at("stats");
    EXPECT_GE(stats.at("wave"), 3);
    EXPECT_GE(stats.at("kills"), 8);
    EXPECT_GT(stats.at("hits"), stats.at("kills"));
    EXPECT_GT(stats.at("shots"), stats.at("hits"));
}

TEST(Battle, AutoplayClearsAWaveAtTheLongestStep) {
    Game game({.headless = true, .step = 0.25}, {.autoplay = true});
    play(game.app, 180, {}, 4);
    EXPECT_GE(game.battle.totals.wave, 3);
}

TEST(Battle, DrawingItChangesNothingAndAFightAllocatesNothing) {
    const auto fight = [](bool drawn) {
        Game game({.size = {96, 54}, .headless = true, .quality = Quality::low}, {.autoplay = true});
        for (int second = 0; second < 8; ++second) {
            play(game.app, 1);
            if (drawn) {
                game.app.draw();
            }
        }
        EXPECT_GT(game.battle.tally.kills, 0);
        EXPECT_EQ(count_allocations([&] { play(game.app, 20); }), 0);
        return game.app.state_hash();
    };
    EXPECT_EQ(fight(true), fight(false));
}

TEST(Scene, BrightThingsAreDrawnAfterAntiAliasingAndBeforeBloom) {
    Game game({.size = {160, 90}, .headless = true, .quality = Quality::low});
    game.engage();
    game.app.inject(KeyEvent{Key::space});
    const auto frames = [&] {
        for (int frame = 0; frame < 6; ++frame) {
            game.app.advance(tick);
            game.app.draw();
        }
    };
    frames();
    const gpu::ObjectCounts objects = game.app.renderer().device().object_counts();
    const auto passes = game.app.renderer().graph().passes();
    auto place = passes.begin();
    for (const std::string_view name :
         {"Lighting", "Clouds", "TAA", "Stars", "Flare", "Particles", "Bloom", "Tone map", "UI"}) {
        place = std::ranges::find(place, passes.end(), name, &RenderGraph::PassNode::name);
        ASSERT_NE(place, passes.end()) << name;
    }
    frames();
    EXPECT_EQ(count_allocations(frames), 0);
    EXPECT_EQ(game.app.renderer().device().object_counts().pipelines, objects.pipelines);
}

}  // namespace
}  // namespace farshore::space
