// Rigid bodies with no engine: a ball falls through a trigger onto a terrain, and a ray finds it. Link
// farshore::physics.
#include <fmt/base.h>

#include "farshore/physics/body.hpp"
#include "farshore/physics/physics.hpp"
#include "farshore/physics/terrain_body.hpp"
#include "farshore/terrain/terrain.hpp"

using namespace farshore;

int main() {
    const Terrain terrain(HeightField{.columns = 2, .rows = 2, .cell_size = {50, 50}, .heights = {0, 0, 0, 0}});

    Physics physics;
    const TerrainBody ground(physics, terrain, {.walls = true});
    Body ball(physics, {.shape = SphereShape{0.5F}, .pose = {{0, 20.5, 0}}, .mass = 4, .rolling_resistance = 0.05F});
    Body gate(physics,
              {.shape = BoxShape{{4, 0.1F, 4}}, .motion = BodyMotion::fixed, .pose = {{0, 15, 0}}, .trigger = true});

    // It falls 5 m to the gate, in √(2 * 5 / 9.81) = 1.0 s, and lands at √(2 * 9.81 * 20) = 20 m/s.
    double time = 0;
    const Connection passing = gate.contacts().on_trigger_enter.connect([&](BodyId visitor) {
        fmt::println("{} passes the gate at {:.1f} s", visitor == ball.id() ? "The ball" : "Something", time);
    });
    const Connection landing = ball.contacts().on_contact_begin.connect([&](const Contact<BodyId>& contact) {
        fmt::println("It hits {} at {:.0f} m/s", contact.other == ground.id() ? "the ground" : "a body", contact.speed);
    });
    for (int step = 0; step < 180; ++step) {
        time += 1.0 / 60;
        physics.step(1.0F / 60);
    }

    const Ray down{.origin = ball.pose().position, .direction = {0, -1, 0}};
    if (const auto hit = physics.raycast(down, {.max_distance = 10, .ignore = ball.id()})) {
        fmt::println("Its centre rests {:.2f} m up", hit->distance);
    }
}
