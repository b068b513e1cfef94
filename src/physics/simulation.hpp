#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <optional>
#include <span>
#include <vector>

#include "contact_tracker.hpp"
#include "farshore/physics/physics.hpp"
#include "frame.hpp"

namespace farshore {

class SimulatedBody;

inline constexpr JPH::ObjectLayer fixed_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

/// Jolt's world, and the frame that it works in.
class Simulation final : JPH::ContactListener {
public:
    static constexpr float slop = 0.0005F;  ///< How far resting bodies overlap, in the frame's units.
    static constexpr float touching_gap = 4 * slop;

    /// Jolt is ready for use once one of these has been made.
    struct Library {
        Library();
    };

    explicit Simulation(const PhysicsSettings& settings);

    const PhysicsSettings& settings() const { return settings_; }
    const SolverFrame& frame() const { return frame_; }
    JPH::PhysicsSystem& system() { return system_; }
    JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
    ContactTracker& contacts() { return contacts_; }

    BodyId name_body(JPH::BodyID id);
    /// Null if it is gone.
    SimulatedBody* find(BodyId name) const;

    void set_gravity(Vec3 gravity);
    void step(float dt);
    float last_step() const { return dt_; }

    /// Each of these lists lasts until the next is asked for.
    std::span<SimulatedBody* const> all_bodies();
    std::span<SimulatedBody* const> awake_bodies();
    std::span<SimulatedBody* const> moving_bodies_in(const JPH::AABox& box);

    Signal<float> on_forces_added;  ///< Given the step, when callers have added all their forces.
    Signal<> on_origin_moved;
    Signal<> on_stepped;

private:
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;

    void follow_awake_bodies();
    JPH::JobSystem& jobs();
    std::span<SimulatedBody* const> list_ids();

    Library library_;
    PhysicsSettings settings_;
    SolverFrame frame_;
    float dt_ = 0;
    std::uint64_t bodies_made_ = 0;
    ContactTracker contacts_{*this};

    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    // Only moving bodies look for contacts, and they meet everything, so nothing needs filtering.
    JPH::ObjectVsBroadPhaseLayerFilter every_layer_;
    JPH::ObjectLayerPairFilter every_pair_;
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::JobSystemSingleThreaded this_thread_{JPH::cMaxPhysicsJobs};
    std::optional<JPH::JobSystemThreadPool> threads_;

    JPH::BodyIDVector ids_;
    std::vector<SimulatedBody*> listed_;
    std::vector<DVec3> positions_;
};

}  // namespace farshore
