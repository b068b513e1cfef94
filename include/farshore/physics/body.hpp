#pragma once

#include <memory>
#include <optional>

#include "farshore/core/math.hpp"
#include "farshore/marine/body_state.hpp"
#include "farshore/physics/collision_shape.hpp"
#include "farshore/physics/contacts.hpp"

namespace farshore {

class Physics;
class SimulatedBody;

enum class BodyMotion {
    dynamic,    ///< Moved by gravity, forces and contacts.
    kinematic,  ///< Keeps the velocity it is given, and pushes dynamic bodies aside.
    fixed,      ///< Static.
};

struct BodySettings {
    CollisionShape shape{};
    BodyMotion motion = BodyMotion::dynamic;
    Pose pose{};
    Vec3 velocity{0};               ///< m/s, of the centre of mass.
    Vec3 angular_velocity{0};       ///< rad/s, in world axes.
    float density = 1000;           ///< kg/m³; gives the mass when that is left out.
    std::optional<float> mass{};    ///< kg.
    std::optional<Mat3> inertia{};  ///< kg m², about the centre of mass in the body's axes; else the solid shape's.
    std::optional<Vec3> centre_of_mass{};  ///< In the body's frame, as with ballast; else the solid shape's.
    float friction = 0.6F;                 ///< A contact takes the geometric mean of its two bodies'.
    float restitution = 0;                 ///< From 0 to 1. A contact takes the larger.
    float linear_damping = 0;              ///< The fraction of its velocity lost a second.
    float angular_damping = 0;
    float rolling_resistance = 0;  ///< About the steepest gradient that a ball stays on; 0.05 is like short grass.
    bool continuous = true;        ///< Sweeps a fast dynamic body, so that it cannot pass through things.
    bool trigger = false;  ///< It stops nothing, and tells what enters it. It must be fixed or kinematic, and no mesh.
};

/// A rigid body, in its world for as long as this lives. Vectors and points are in world axes. Changing a body wakes
/// it. A value that is out of range or not finite throws `Error` and changes nothing.
class Body {
public:
    Body(Physics& physics, const BodySettings& settings);
    Body(Body&&) noexcept;
    Body& operator=(Body&&) noexcept;
    ~Body();

    BodyId id() const;
    /// Its contacts are followed from the first call on; those that it already has begin in the next step.
    const ContactSignals<BodyId>& contacts();

    BodyMotion motion() const;
    /// A fixed body always is.
    bool asleep() const;
    void wake();
    /// It went down a hole in a terrain, and is still under the surface.
    bool underground() const;

    Pose pose() const;
    DVec3 centre_of_mass() const;
    /// Its pose, velocities and mass, as `marine` takes them. Only a dynamic body has them.
    BodyState state() const;
    /// Puts it there at once, keeping its velocities.
    void set_pose(const Pose& pose);
    /// Sets the velocities that take it there in `dt` seconds: how a kinematic body is steered, each step.
    void move_to(const Pose& pose, float dt);

    Vec3 velocity() const;
    Vec3 angular_velocity() const;
    /// Of the part of the body that is at this point.
    Vec3 velocity_at(const DVec3& point) const;
    /// These do nothing to a fixed body.
    void set_velocity(Vec3 velocity);
    void set_angular_velocity(Vec3 angular_velocity);

    /// Mass and inertia are set apart, and only a dynamic body has them: for others, these four throw.
    float mass() const;
    Mat3 inertia() const;
    void set_mass(float mass);
    void set_inertia(const Mat3& inertia);

    /// Forces act through the next step, and impulses at once; both only on a dynamic body. Without a point they act
    /// at the centre of mass.
    void add_force(Vec3 force);
    void add_force(Vec3 force, const DVec3& point);
    void add_torque(Vec3 torque);
    void add_impulse(Vec3 impulse);
    void add_impulse(Vec3 impulse, const DVec3& point);
    void add_angular_impulse(Vec3 impulse);

private:
    friend class Floater;

    std::unique_ptr<SimulatedBody> body_;
};

}  // namespace farshore
