#include "farshore/physics/body.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

#include <cmath>

#include "checks.hpp"
#include "make_shape.hpp"
#include "mass.hpp"
#include "simulated_body.hpp"

namespace farshore {
namespace {

constexpr double max_distance = 1e10;  ///< Metres from zero along each axis.
constexpr float max_spin = 1000;       ///< rad/s.

void require_pose(const Pose& pose) {
    require_bounded("the body's position", pose.position, max_distance);
    require_within("the length of the body's rotation", glm::length(pose.rotation), 0.9, 1.1);
}

JPH::EMotionType motion_type(BodyMotion motion) {
    if (motion == BodyMotion::fixed) {
        return JPH::EMotionType::Static;
    }
    return motion == BodyMotion::kinematic ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic;
}

JPH::BodyCreationSettings creation_settings(const BodySettings& settings, const PhysicsSettings& physics) {
    require_pose(settings.pose);
    require_surface(settings.friction, settings.restitution);
    require_within("the body's density", settings.density, 1e-9, 1e9);
    require_within("the body's linear_damping", settings.linear_damping, 0, 1e3);
    require_within("the body's angular_damping", settings.angular_damping, 0, 1e3);
    require_within("the body's rolling_resistance", settings.rolling_resistance, 0, 1);

    const bool mesh = std::holds_alternative<MeshShape>(settings.shape);
    if (mesh && (settings.motion == BodyMotion::dynamic || settings.trigger)) {
        throw Error(
            "a MeshShape has no inside, so it cannot be {}; use a ConvexHullShape, or a fixed or kinematic solid body",
            settings.trigger ? "a trigger" : "dynamic");
    }
    if (settings.trigger && settings.motion == BodyMotion::dynamic) {
        throw Error("the trigger's motion is dynamic; it must be fixed or kinematic");
    }

    JPH::BodyCreationSettings creation;
    if (mesh) {
        // Jolt wants a mass for a kinematic body, though nothing uses it.
        creation.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        creation.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        // Or a rolling ball trips on the seams between triangles.
        creation.mEnhancedInternalEdgeRemoval = true;
    }
    creation.mIsSensor = settings.trigger;
    creation.SetShape(make_shape(settings.shape, physics.length_scale));
    if (settings.centre_of_mass) {
        require_bounded("the body's centre_of_mass", *settings.centre_of_mass, 1e4 * physics.length_scale);
        const JPH::Shape* const solid = creation.GetShape();
        creation.SetShape(new JPH::OffsetCenterOfMassShape(
            solid, to_jolt(*settings.centre_of_mass / physics.length_scale) - solid->GetCenterOfMass()));
    }
    creation.mMotionType = motion_type(settings.motion);
    creation.mMotionQuality = settings.continuous ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
    creation.mFriction = settings.friction;
    creation.mRestitution = settings.restitution;
    creation.mLinearDamping = settings.linear_damping;
    creation.mAngularDamping = settings.angular_damping;
    creation.mMaxLinearVelocity = physics.max_speed;
    creation.mMaxAngularVelocity = max_spin;
    creation.mApplyGyroscopicForce = true;
    return creation;
}

JPH::MotionProperties& dynamics(const SimulatedBody& body) {
    if (!body.jolt().IsDynamic()) {
        throw Error("the body is kinematic or fixed; only a dynamic one has mass and inertia");
    }
    return *body.jolt().GetMotionProperties();
}

/// The axis times the angle, the short way round. An arc cosine would lose the small turns of one step.
Vec3 rotation_vector(JPH::QuatArg rotation) {
    const JPH::Quat turn = rotation.EnsureWPositive();
    const float angle = 2 * std::atan2(turn.GetXYZ().Length(), turn.GetW());
    return from_jolt(turn.GetXYZ().NormalizedOr(JPH::Vec3::sZero())) * angle;
}

Vec3 arm_to(const DVec3& point, const SimulatedBody& body) {
    return point - body.centre_of_mass();
}

}  // namespace

Body::Body(Physics& physics, const BodySettings& settings)
    : body_(std::make_unique<SimulatedBody>(physics.simulation_, creation_settings(settings, physics.settings()),
                                            settings.pose, settings.rolling_resistance)) {
    if (settings.motion == BodyMotion::dynamic) {
        const JPH::Shape& shape = body_->solid();
        const float unit = body_->frame().unit;
        const float mass = settings.mass.value_or(settings.density * shape.GetVolume() * unit * unit * unit);
        set_mass(mass);
        set_inertia(settings.inertia.value_or(solid_inertia(shape, mass, unit)));
    }
    set_velocity(settings.velocity);
    set_angular_velocity(settings.angular_velocity);
}

Body::Body(Body&&) noexcept = default;
Body& Body::operator=(Body&&) noexcept = default;
Body::~Body() = default;

BodyId Body::id() const {
    return body_->name;
}

const ContactSignals<BodyId>& Body::contacts() {
    if (!body_->signals) {
        body_->signals = std::make_shared<ContactSignals<BodyId>>();
        body_->wake_neighbours();
    }
    return *body_->signals;
}

BodyMotion Body::motion() const {
    if (body_->jolt().IsStatic()) {
        return BodyMotion::fixed;
    }
    return body_->jolt().IsKinematic() ? BodyMotion::kinematic : BodyMotion::dynamic;
}

bool Body::underground() const {
    return body_->underground;
}

bool Body::asleep() const {
    return !body_->jolt().IsActive();
}

void Body::wake() {
    body_->wake();
}

Pose Body::pose() const {
    return {body_->position(), from_jolt(body_->jolt().GetRotation())};
}

DVec3 Body::centre_of_mass() const {
    return body_->centre_of_mass();
}

BodyState Body::state() const {
    dynamics(*body_);
    return body_->state();
}

void Body::set_pose(const Pose& pose) {
    require_pose(pose);
    body_->wake_neighbours();
    body_->place(pose.position, to_jolt(pose.rotation));
    body_->wake_neighbours();
    body_->on_changed.emit(BodyChange::pose);
}

void Body::move_to(const Pose& pose, float dt) {
    require_pose(pose);
    require_within("the time to move a body, in seconds,", dt, 1e-6, 1e6);
    const JPH::Quat rotation = to_jolt(pose.rotation);
    const Vec3 offset = body_->frame().world_vector(rotation * body_->jolt().GetShape()->GetCenterOfMass());
    set_velocity(arm_to(pose.position + DVec3(offset), *body_) / dt);
    set_angular_velocity(rotation_vector(rotation * body_->jolt().GetRotation().Conjugated()) / dt);
}

Vec3 Body::velocity() const {
    return body_->frame().world_vector(body_->jolt().GetLinearVelocity());
}

Vec3 Body::angular_velocity() const {
    return from_jolt(body_->jolt().GetAngularVelocity());
}

Vec3 Body::velocity_at(const DVec3& point) const {
    return velocity() + glm::cross(angular_velocity(), arm_to(point, *body_));
}

void Body::set_velocity(Vec3 velocity) {
    require_bounded("the body's velocity", velocity);
    body_->bodies().SetLinearVelocity(body_->id(), body_->frame().local_vector(velocity));
    body_->on_changed.emit(BodyChange::velocity);
}

void Body::set_angular_velocity(Vec3 angular_velocity) {
    require_bounded("the body's angular velocity", angular_velocity);
    body_->bodies().SetAngularVelocity(body_->id(), to_jolt(angular_velocity));
    body_->on_changed.emit(BodyChange::velocity);
}

float Body::mass() const {
    return 1 / dynamics(*body_).GetInverseMass();
}

Mat3 Body::inertia() const {
    return read_inertia(dynamics(*body_), body_->frame().unit);
}

void Body::set_mass(float mass) {
    write_mass(dynamics(*body_), mass);
    wake();
}

void Body::set_inertia(const Mat3& inertia) {
    write_inertia(dynamics(*body_), inertia, body_->frame().unit);
    wake();
}

void Body::add_force(Vec3 force) {
    require_bounded("the force", force);
    body_->bodies().AddForce(body_->id(), body_->frame().local_vector(force));
}

void Body::add_force(Vec3 force, const DVec3& point) {
    require_bounded("the force", force);
    add_torque(glm::cross(arm_to(point, *body_), force));
    add_force(force);
}

void Body::add_torque(Vec3 torque) {
    require_bounded("the torque", torque);
    body_->bodies().AddTorque(body_->id(), body_->frame().local_moment(torque));
}

void Body::add_impulse(Vec3 impulse) {
    require_bounded("the impulse", impulse);
    body_->bodies().AddImpulse(body_->id(), body_->frame().local_vector(impulse));
}

void Body::add_impulse(Vec3 impulse, const DVec3& point) {
    require_bounded("the impulse", impulse);
    add_angular_impulse(glm::cross(arm_to(point, *body_), impulse));
    add_impulse(impulse);
}

void Body::add_angular_impulse(Vec3 impulse) {
    require_bounded("the angular impulse", impulse);
    body_->bodies().AddAngularImpulse(body_->id(), body_->frame().local_moment(impulse));
}

}  // namespace farshore
