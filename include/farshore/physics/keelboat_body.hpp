#pragma once

#include <memory>

#include "farshore/core/signal.hpp"
#include "farshore/marine/keelboat.hpp"
#include "farshore/physics/floater.hpp"

namespace farshore {

/// The shape, mass and inertia of a boat.
BodySettings keelboat_body_settings(const BoatDesign& design);
/// Steps a boat, and gives its loads to the floater of its body, for the next step of the physics.
void sail_body(Keelboat& boat, const Body& body, Floater& floater, const Ocean& ocean, const FluidMedium& air,
               float dt);

/// A keelboat as a rigid body, which floats, sails and collides in each step of the physics. It collides as the convex
/// hull of its hull and keel. It starts upright and at rest at the origin, heading north.
class KeelboatBody {
public:
    /// `waters` is of `ocean`. The ocean and the air must outlive this; advance both before each step.
    KeelboatBody(Physics& physics, OceanBody& waters, const Ocean& ocean, const FluidMedium& air,
                 const BoatDesign& design = BoatDesign());
    KeelboatBody(KeelboatBody&&) noexcept;
    KeelboatBody& operator=(KeelboatBody&&) noexcept;
    ~KeelboatBody();

    /// Its controls, trim, forces and instruments.
    Keelboat& boat();
    const Keelboat& boat() const;
    Body& body();
    const Body& body() const;
    const Buoyancy& buoyancy() const;

    /// Puts it upright on the surface at (x, z), on a compass heading in radians, making `speed` through the water.
    void place(DVec2 position, double heading, float speed = 0);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace farshore
