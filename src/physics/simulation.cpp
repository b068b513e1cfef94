#include "simulation.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuery.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <mutex>

#include "checks.hpp"
#include "farshore/core/tasks.hpp"
#include "simulated_body.hpp"
#include "terrain_shape.hpp"

namespace farshore {
namespace {

/// How far, in the frame's units, the middle of the awake bodies may stray before the origin goes to it.
constexpr double origin_leash = 256;
/// With fewer awake bodies than this, waking threads costs more than they save.
constexpr unsigned min_bodies_for_threads = 256;

PhysicsSettings checked(const PhysicsSettings& settings) {
    require_within("the physics length_scale", settings.length_scale, 1e-3, 1e4);
    require_within("the physics max_speed", settings.max_speed, 1e-3, 1e6);
    require_within("the physics sleep_speed", settings.sleep_speed, 0, settings.max_speed);
    require_within("the physics max_bodies", settings.max_bodies, 1, 1e6);
    require_within("the physics max_contacts", settings.max_contacts, 16, 1e6);
    return settings;
}

unsigned scratch_bytes(const PhysicsSettings& settings) {
    return (1U << 20U) + 1024U * settings.max_contacts + 256U * settings.max_bodies;
}

JPH::PhysicsSettings solver_settings(const PhysicsSettings& settings) {
    JPH::PhysicsSettings solver;
    solver.mPenetrationSlop = Simulation::slop;
    solver.mPointVelocitySleepThreshold = settings.sleep_speed;
    solver.mAllowSleeping = settings.sleep_speed > 0;
    // These two trade accuracy for speed. Cached contacts outlast 2 degrees of turning, which sways a stack by 10 cm;
    // merged ones share a normal across 5 degrees, which sinks a box 16 mm into rough ground.
    solver.mUseBodyPairContactCache = false;
    solver.mUseManifoldReduction = false;
    return solver;
}

/// Jolt sweeps only bodies that move most of their radius in a step, so a slower ball would land deep in the ground and
/// ooze out. Its contacts with terrain are exact, so it is safe to look for them as far off as it is about to move.
float look_ahead(const JPH::Body& moving, const JPH::Body& other, float dt) {
    const JPH::Shape& shape = *moving.GetShape();
    if (shape.GetSubType() != JPH::EShapeSubType::Sphere || other.GetShape()->GetSubType() != TerrainShape::type) {
        return 0;
    }
    return std::min(moving.GetLinearVelocity().Length() * dt, shape.GetInnerRadius());
}

struct IdCollector final : JPH::CollideShapeBodyCollector {
    explicit IdCollector(JPH::BodyIDVector& found) : ids(found) {}
    void AddHit(const JPH::BodyID& id) override { ids.push_back(id); }

    JPH::BodyIDVector& ids;
};

}  // namespace

Simulation::Library::Library() {
    static std::once_flag started;
    std::call_once(started, [] {
        // The program may be using Jolt itself.
        if (!JPH::Factory::sInstance) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory();
            JPH::RegisterTypes();
        }
        TerrainShape::register_collisions();
    });
}

Simulation::Simulation(const PhysicsSettings& settings)
    : settings_(checked(settings)), frame_{.unit = settings.length_scale}, scratch_(scratch_bytes(settings)) {
    layers_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(moving_layer));
    // Pairs whose bounds overlap outnumber those that touch.
    system_.Init(settings.max_bodies, 0, 2 * settings.max_contacts, settings.max_contacts, layers_, every_layer_,
                 every_pair_);
    system_.SetPhysicsSettings(solver_settings(settings));
    system_.SetContactListener(this);
    system_.SetSimCollideBodyVsBody([this](const JPH::Body& moving, const JPH::Body& other, JPH::Mat44Arg transform,
                                           JPH::Mat44Arg other_transform, JPH::CollideShapeSettings& search,
                                           JPH::CollideShapeCollector& collector, const JPH::ShapeFilter& filter) {
        search.mMaxSeparationDistance += look_ahead(moving, other, dt_);
        JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(moving, other, transform, other_transform, search, collector,
                                                         filter);
    });
    ids_.reserve(settings.max_bodies);
    listed_.reserve(settings.max_bodies);
    positions_.reserve(settings.max_bodies);
    set_gravity(settings.gravity);
}

BodyId Simulation::name_body(JPH::BodyID id) {
    return BodyId{++bodies_made_ << 32U | id.GetIndexAndSequenceNumber()};
}

SimulatedBody* Simulation::find(BodyId name) const {
    const JPH::BodyID id(static_cast<JPH::uint32>(name));
    const JPH::Body* const body = system_.GetBodyLockInterfaceNoLock().TryGetBody(id);
    return body && SimulatedBody::of(*body).name == name ? &SimulatedBody::of(*body) : nullptr;
}

void Simulation::set_gravity(Vec3 gravity) {
    require_bounded("the gravity", gravity, 1e9);
    settings_.gravity = gravity;
    system_.SetGravity(frame_.local_vector(gravity));
    std::ranges::for_each(all_bodies(), &SimulatedBody::wake);
}

void Simulation::step(float dt) {
    dt_ = dt;
    on_forces_added.emit(dt);
    follow_awake_bodies();
    const auto awake = awake_bodies();
    for (SimulatedBody* body : awake) {
        body->resist_rolling(dt);
    }
    contacts_.begin_step(awake);
    const JPH::EPhysicsUpdateError overflow = system_.Update(dt, 1, &scratch_, &jobs());
    contacts_.end_step();
    on_stepped.emit();
    if (overflow != JPH::EPhysicsUpdateError::None) {
        throw Error("a physics step had more contacts than max_contacts, which is {}; raise it",
                    settings_.max_contacts);
    }
}

void Simulation::follow_awake_bodies() {
    positions_.clear();
    for (const SimulatedBody* body : awake_bodies()) {
        positions_.push_back(body->position());
    }
    if (positions_.empty()) {
        return;
    }
    // The median, so that a body falling for ever does not drag the origin away from the rest.
    DVec3 middle;
    const auto median = positions_.begin() + std::ssize(positions_) / 2;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::nth_element(positions_, median, {}, [axis](const DVec3& position) { return position[axis]; });
        middle[axis] = (*median)[axis];
    }
    if (glm::distance(middle, frame_.origin) <= origin_leash * frame_.unit) {
        return;
    }

    const auto all = all_bodies();
    positions_.resize(all.size());
    std::ranges::transform(all, positions_.begin(), &SimulatedBody::position);
    frame_.origin = middle;
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index]->place(positions_[index], all[index]->jolt().GetRotation());
    }
    on_origin_moved.emit();
}

JPH::JobSystem& Simulation::jobs() {
    if (thread_count() == 1 || system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) < min_bodies_for_threads) {
        return this_thread_;
    }
    if (!threads_ || threads_->GetMaxConcurrency() != thread_count()) {
        threads_.emplace(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, thread_count() - 1);
    }
    return *threads_;
}

std::span<SimulatedBody* const> Simulation::all_bodies() {
    system_.GetBodies(ids_);
    return list_ids();
}

std::span<SimulatedBody* const> Simulation::awake_bodies() {
    system_.GetActiveBodies(JPH::EBodyType::RigidBody, ids_);
    return list_ids();
}

std::span<SimulatedBody* const> Simulation::moving_bodies_in(const JPH::AABox& box) {
    ids_.clear();
    IdCollector collector(ids_);
    system_.GetBroadPhaseQuery().CollideAABox(box, collector,
                                              JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(moving_layer)));
    list_ids();
    // The broad phase's boxes may be loose, by an amount that depends on its threads.
    std::erase_if(listed_, [&](SimulatedBody* body) { return !body->jolt().GetWorldSpaceBounds().Overlaps(box); });
    return listed_;
}

std::span<SimulatedBody* const> Simulation::list_ids() {
    listed_.clear();
    for (const JPH::BodyID id : ids_) {
        listed_.push_back(&SimulatedBody::of(*system_.GetBodyLockInterfaceNoLock().TryGetBody(id)));
    }
    return listed_;
}

void Simulation::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                                JPH::ContactSettings&) {
    contacts_.note(first, second, manifold);
    // Jolt also reports contacts that are only near.
    if (manifold.mPenetrationDepth > -touching_gap && !first.IsSensor() && !second.IsSensor()) {
        SimulatedBody::of(first).note_contact();
        SimulatedBody::of(second).note_contact();
    }
}

void Simulation::OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                                    const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    OnContactAdded(first, second, manifold, settings);
}

}  // namespace farshore
