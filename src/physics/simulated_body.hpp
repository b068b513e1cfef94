#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <any>
#include <atomic>
#include <memory>

#include "farshore/marine/body_state.hpp"
#include "simulation.hpp"

namespace farshore {

/// What a caller did to a body, other than push it.
enum class BodyChange { pose, velocity, destroyed };

/// Owns one of Jolt's bodies, with what Jolt does not keep: an exact position, and rolling resistance.
class SimulatedBody {
public:
    SimulatedBody(std::shared_ptr<Simulation> simulation, JPH::BodyCreationSettings settings, const Pose& pose,
                  float rolling_resistance = 0);
    SimulatedBody(const SimulatedBody&) = delete;
    SimulatedBody& operator=(const SimulatedBody&) = delete;
    ~SimulatedBody();

    static SimulatedBody& of(const JPH::Body& body);

    JPH::Body& jolt() const { return *body_; }
    JPH::BodyID id() const { return body_->GetID(); }
    JPH::BodyInterface& bodies() const { return simulation_->bodies(); }
    const Simulation& simulation() const { return *simulation_; }
    /// Its shape, without any shift of the centre of mass.
    const JPH::Shape& solid() const;
    const SolverFrame& frame() const { return simulation_->frame(); }

    /// Exactly where it was placed, until it moves.
    DVec3 position() const;
    DVec3 centre_of_mass() const;
    /// Of a dynamic body.
    BodyState state() const;
    /// Wakes nothing.
    void place(const DVec3& position, JPH::QuatArg rotation);

    void wake();
    /// Wakes whatever may be resting on it.
    void wake_neighbours();

    /// May be called from any thread.
    void note_contact();
    void resist_rolling(float dt);

    Signal<BodyChange> on_changed;
    BodyId name = BodyId::none;  ///< A wall has its terrain's.
    std::any tag;
    /// Null unless its contacts are followed. Shared, so that it outlasts a listener that destroys this.
    std::shared_ptr<ContactSignals<BodyId>> signals;
    std::uint64_t last_step_awake = 0;
    bool floats = false;       ///< Whether it has a `Floater`.
    bool underground = false;  ///< It went down a terrain's hole, and has not come up.

private:
    std::shared_ptr<Simulation> simulation_;
    JPH::Body* body_ = nullptr;
    DVec3 placed_{0};
    JPH::Vec3 placed_locally_ = JPH::Vec3::sZero();

    float rolling_resistance_;
    JPH::Vec3 holding_impulse_ = JPH::Vec3::sZero();
    std::atomic<bool> in_contact_ = false;
};

}  // namespace farshore
