#pragma once

#include "farshore/marine/buoyancy.hpp"
#include "farshore/marine/ocean.hpp"
#include "support/sanitized.hpp"

namespace farshore {

/// One body in water, with no physics engine.
struct Tank {
    Tank(const Voxels& cells, float density, const Pose& pose = {}, const BuoyancySettings& settings = {})
        : buoyancy(cells, settings),
          body{.pose = pose,
               .mass = cells.mass(density),
               .inertia = cells.inertia(cells.mass(density)),
               .centre_of_mass = cells.centre()} {}

    void step(const Loads& loads = {}) {
        advance(body, buoyancy.step(body, ocean, dt, loads), dt);
        ocean.advance_to(ocean.time() + dt);
    }
    template <class Watch>
    void run(double seconds, const Watch& watch) {
        for (const double end = ocean.time() + seconds; ocean.time() < end;) {
            step();
            watch();
        }
    }
    void run(double seconds) {
        run(seconds, [] {});
    }

    Ocean ocean;
    Buoyancy buoyancy;
    BodyState body;
    float dt = 1.0F / 60;
};

}  // namespace farshore
