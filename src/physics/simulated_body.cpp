#include "simulated_body.hpp"

#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

#include <algorithm>
#include <bit>

#include "farshore/core/error.hpp"
#include "mass.hpp"

namespace farshore {
namespace {

JPH::Vec3 no_longer_than(float limit, JPH::Vec3Arg vector) {
    const float length = vector.Length();
    return length > limit ? vector * (limit / length) : vector;
}

}  // namespace

SimulatedBody::SimulatedBody(std::shared_ptr<Simulation> simulation, JPH::BodyCreationSettings settings,
                             const Pose& pose, float rolling_resistance)
    : simulation_(std::move(simulation)), placed_(pose.position), rolling_resistance_(rolling_resistance) {
    settings.mPosition = frame().local_point(pose.position);
    settings.mRotation = to_jolt(pose.rotation);
    settings.mObjectLayer = settings.mMotionType == JPH::EMotionType::Static ? fixed_layer : moving_layer;
    settings.mUserData = std::bit_cast<JPH::uint64>(this);
    body_ = bodies().CreateBody(settings);
    if (!body_) {
        throw Error("there are already {} bodies, which is the physics max_bodies; raise it",
                    simulation_->settings().max_bodies);
    }
    name = simulation_->name_body(id());
    simulation_->contacts().count_triggers(body_->IsSensor() ? 1 : 0);
    placed_locally_ = body_->GetPosition();
    bodies().AddBody(id(), JPH::EActivation::Activate);
    if (body_->IsStatic()) {
        wake_neighbours();
    }
}

SimulatedBody::~SimulatedBody() {
    on_changed.emit(BodyChange::destroyed);
    wake_neighbours();
    simulation_->contacts().count_triggers(body_->IsSensor() ? -1 : 0);
    bodies().RemoveBody(id());
    bodies().DestroyBody(id());
}

SimulatedBody& SimulatedBody::of(const JPH::Body& body) {
    return *std::bit_cast<SimulatedBody*>(body.GetUserData());
}

DVec3 SimulatedBody::position() const {
    const JPH::Vec3 local = body_->GetPosition();
    return local == placed_locally_ ? placed_ : frame().world_point(local);
}

DVec3 SimulatedBody::centre_of_mass() const {
    return position() + DVec3(frame().world_vector(body_->GetRotation() * body_->GetShape()->GetCenterOfMass()));
}

const JPH::Shape& SimulatedBody::solid() const {
    const JPH::Shape& shape = *body_->GetShape();
    return shape.GetType() == JPH::EShapeType::Decorated
               ? *static_cast<const JPH::DecoratedShape&>(shape).GetInnerShape()
               : shape;
}

BodyState SimulatedBody::state() const {
    const JPH::MotionProperties& motion = *body_->GetMotionProperties();
    return {.pose = {position(), from_jolt(body_->GetRotation())},
            .velocity = frame().world_vector(motion.GetLinearVelocity()),
            .angular_velocity = from_jolt(motion.GetAngularVelocity()),
            .mass = 1 / motion.GetInverseMass(),
            .inertia = read_inertia(motion, frame().unit),
            .centre_of_mass = frame().world_vector(body_->GetShape()->GetCenterOfMass())};
}

void SimulatedBody::place(const DVec3& position, JPH::QuatArg rotation) {
    bodies().SetPositionAndRotation(id(), frame().local_point(position), rotation, JPH::EActivation::DontActivate);
    placed_ = position;
    placed_locally_ = body_->GetPosition();
}

void SimulatedBody::wake() {
    if (!body_->IsStatic()) {
        bodies().ActivateBody(id());
    }
}

void SimulatedBody::wake_neighbours() {
    JPH::AABox reach = body_->GetWorldSpaceBounds();
    reach.ExpandBy(JPH::Vec3::sReplicate(simulation_->system().GetPhysicsSettings().mSpeculativeContactDistance));
    std::ranges::for_each(simulation_->moving_bodies_in(reach), &SimulatedBody::wake);
}

void SimulatedBody::note_contact() {
    if (rolling_resistance_ > 0) {
        in_contact_.store(true, std::memory_order_relaxed);
    }
}

void SimulatedBody::resist_rolling(float dt) {
    if (!in_contact_.exchange(false, std::memory_order_relaxed) || !body_->IsDynamic()) {
        holding_impulse_ = JPH::Vec3::sZero();
        return;
    }
    // Dry friction against turning, under the body's own weight. Cancelling only the present spin would let a ball
    // creep down a slope, so the impulse that holds it still is learnt from step to step.
    const JPH::MotionProperties& motion = *body_->GetMotionProperties();
    const float weight = simulation_->system().GetGravity().Length() / motion.GetInverseMass();
    const float limit = rolling_resistance_ * weight * body_->GetShape()->GetInnerRadius() * dt;
    const JPH::Quat axes = body_->GetRotation() * motion.GetInertiaRotation();
    const JPH::Vec3 momentum =
        axes * (axes.Conjugated() * motion.GetAngularVelocity() / motion.GetInverseInertiaDiagonal());
    holding_impulse_ = no_longer_than(limit, holding_impulse_ - 0.5F * momentum);
    body_->AddAngularImpulse(no_longer_than(limit, holding_impulse_ - momentum));
}

}  // namespace farshore
