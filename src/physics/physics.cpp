#include "farshore/physics/physics.hpp"

#include "checks.hpp"
#include "raycast.hpp"
#include "simulated_body.hpp"

namespace farshore {

Physics::Physics(const PhysicsSettings& settings) : simulation_(std::make_shared<Simulation>(settings)) {}

Physics::~Physics() = default;

const PhysicsSettings& Physics::settings() const {
    return simulation_->settings();
}

void Physics::configure(const PhysicsSettings& settings) {
    if (body_count() > 0) {
        throw Error("the physics has {} bodies; it can only be configured when it has none", body_count());
    }
    simulation_ = std::make_shared<Simulation>(settings);
}

void Physics::set_gravity(Vec3 gravity) {
    simulation_->set_gravity(gravity);
}

void Physics::step(float dt) {
    step(dt, [] {});
}

void Physics::step(float dt, FunctionRef<void()> moved) {
    require_within("the physics step, in seconds,", dt, 1e-6, max_step);
    // Whatever a listener's exception left untold.
    std::shared_ptr(simulation_)->contacts().tell();
    on_before_step.emit(dt);
    // A listener may destroy every body and configure another.
    const std::shared_ptr<Simulation> simulation = simulation_;
    simulation->step(dt);
    moved();
    simulation->contacts().tell();
}

std::optional<RayHit<BodyId>> Physics::raycast(const Ray& ray, const RayOptions<BodyId>& options) const {
    return cast_ray(*simulation_, ray, options);
}

void Physics::set_tag(BodyId body, std::any tag) {
    SimulatedBody* const found = simulation_->find(body);
    if (!found) {
        throw Error("the body to tag is not in this physics; it may have been destroyed");
    }
    found->tag = std::move(tag);
}

const std::any* Physics::any_tag(BodyId body) const {
    const SimulatedBody* const found = simulation_->find(body);
    return found ? &found->tag : nullptr;
}

DVec3 Physics::origin() const {
    return simulation_->frame().origin;
}

int Physics::body_count() const {
    return static_cast<int>(simulation_->system().GetNumBodies());
}

int Physics::awake_count() const {
    return static_cast<int>(simulation_->system().GetNumActiveBodies(JPH::EBodyType::RigidBody));
}

void Physics::add_to(StateHash& hash) const {
    for (const SimulatedBody* body : simulation_->all_bodies()) {
        if (const JPH::Body& state = body->jolt(); !state.IsStatic()) {
            hash.add(body->position());
            hash.add(from_jolt(state.GetRotation()));
            hash.add(from_jolt(state.GetLinearVelocity()));
            hash.add(from_jolt(state.GetAngularVelocity()));
            hash.add(state.IsActive());
        }
    }
}

}  // namespace farshore
