#include "farshore/physics/floater.hpp"

#include <algorithm>
#include <utility>

#include "farshore/core/error.hpp"
#include "farshore/core/tasks.hpp"
#include "shape_cells.hpp"
#include "simulated_body.hpp"

namespace farshore {

/// What an `OceanBody` shares with its floaters, which may outlive it.
class Waters {
public:
    Waters(const std::shared_ptr<Simulation>& simulation, const Ocean& ocean)
        : stepping(simulation->on_forces_added.connect(
              [this, &ocean](float dt) { step(ocean, dt, world.lock()->settings().gravity); })),
          world(simulation) {}

    Connection stepping;
    std::weak_ptr<const Simulation> world;
    std::vector<Floater::Binding*> floaters;

private:
    void step(const Ocean& ocean, float dt, Vec3 gravity);
};

class Floater::Binding {
public:
    Binding(std::shared_ptr<Waters> waters, SimulatedBody& body, Buoyancy model)
        : buoyancy(std::move(model)), waters_(std::move(waters)), body_(&body) {
        if (!body.jolt().IsDynamic()) {
            throw Error("the body is kinematic or fixed; only a dynamic one can float");
        }
        if (&body.simulation() != waters_->world.lock().get()) {
            throw Error(
                "the body and the ocean are in different worlds; make the OceanBody after configuring the physics");
        }
        if (body.floats) {
            throw Error("the body already has a Floater; give one Buoyancy all of its hulls");
        }
        changes_ = body.on_changed.connect([this](BodyChange change) { follow(change); });
        waters_->floaters.push_back(this);
        body.floats = true;
        body.jolt().SetApplyGyroscopicForce(false);
    }
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;
    ~Binding() {
        std::erase(waters_->floaters, this);
        if (body_) {
            body_->floats = false;
            body_->jolt().SetApplyGyroscopicForce(true);
        }
    }

    /// Touches no other body, so many may run at once. `plain` has no rates, and serves when no loads were added.
    void push(const Ocean& ocean, float dt, Vec3 gravity, Loads& plain) {
        const bool loaded = std::exchange(loaded_, false);
        if (!body_) {
            return;
        }
        JPH::Body& jolt = body_->jolt();
        const SolverFrame& frame = body_->frame();
        BodyState state = body_->state();
        const Mat3 axes = glm::mat3_cast(state.pose.rotation);
        const Mat3 inertia = axes * state.inertia * glm::transpose(axes);

        // Contacts and impulses moved only the dry body. They are undone, and given again to it and its added mass.
        Wrench knocks;
        if (expected_) {
            knocks = {(state.velocity - expected_->velocity) * (state.mass / dt),
                      inertia * (state.angular_velocity - expected_->angular_velocity) / dt};
            state.velocity = expected_->velocity;
            state.angular_velocity = expected_->angular_velocity;
        }
        Wrench applied{frame.world_vector(jolt.GetAccumulatedForce()),
                       frame.world_vector(jolt.GetAccumulatedTorque()) * frame.unit};
        applied += knocks;
        plain.wrench = {};
        Loads& loads = loaded ? *loads_ : plain;
        loads.wrench += applied;
        const Wrench total = buoyancy.step(state, ocean, dt, loads, gravity);

        const bool wet = buoyancy.report().volume > 0;
        needs_waking_ = wet || loaded;
        expected_.reset();
        if (wet) {
            expected_ = {state.velocity + (Vec3(total.force) / state.mass + gravity) * dt,
                         state.angular_velocity + Vec3(glm::inverse(glm::dmat3(inertia)) * total.torque) * dt};
        }
        if (needs_waking_ || jolt.IsActive()) {
            jolt.AddForce(frame.local_vector(total.force - applied.force));
            jolt.AddTorque(frame.local_moment(total.torque - applied.torque));
        }
    }

    /// A slow roll or the turn of a swell looks like rest to the engine, so a wet body never sleeps.
    void stay_awake() {
        if (body_ && needs_waking_) {
            body_->jolt().IsActive() ? body_->jolt().ResetSleepTimer() : body_->wake();
        }
    }

    void add_loads(const Loads& loads) {
        if (!loads_) {
            loads_ = std::make_unique<Loads>();
        }
        std::exchange(loaded_, true) ? * loads_ += loads : * loads_ = loads;
    }

    Buoyancy buoyancy;

private:
    struct Velocities {
        Vec3 velocity;
        Vec3 angular_velocity;
    };

    void follow(BodyChange change) {
        expected_.reset();
        if (change == BodyChange::pose) {
            buoyancy.reset();
        } else if (change == BodyChange::destroyed) {
            body_ = nullptr;
        }
    }

    std::shared_ptr<Waters> waters_;
    SimulatedBody* body_;
    Connection changes_;
    std::unique_ptr<Loads> loads_;  ///< Most bodies never have any.
    bool loaded_ = false;
    bool needs_waking_ = false;
    std::optional<Velocities> expected_;  ///< After the last step, had nothing else touched the body.
};

void Waters::step(const Ocean& ocean, float dt, Vec3 gravity) {
    constexpr int bodies_per_task = 32;
    parallel_for(static_cast<int>(floaters.size()), bodies_per_task, [&](int begin, int end) {
        Loads plain;
        for (int index = begin; index < end; ++index) {
            floaters[index]->push(ocean, dt, gravity, plain);
        }
    });
    std::ranges::for_each(floaters, &Floater::Binding::stay_awake);
}

OceanBody::OceanBody(Physics& physics, const Ocean& ocean)
    : waters_(std::make_shared<Waters>(physics.simulation_, ocean)) {}

OceanBody::~OceanBody() {
    waters_->stepping.disconnect();
}

Floater::Floater(OceanBody& ocean, Body& body, Buoyancy buoyancy)
    : binding_(std::make_unique<Binding>(ocean.waters_, *body.body_, std::move(buoyancy))) {}

Floater::Floater(OceanBody& ocean, Body& body, const VoxelizeOptions& cells, const BuoyancySettings& settings)
    : Floater(ocean, body, Buoyancy(voxelize(body.body_->solid(), body.body_->frame().unit, cells), settings)) {}

Floater::Floater(Floater&&) noexcept = default;
Floater& Floater::operator=(Floater&&) noexcept = default;
Floater::~Floater() = default;

Buoyancy& Floater::buoyancy() {
    return binding_->buoyancy;
}

const Buoyancy& Floater::buoyancy() const {
    return binding_->buoyancy;
}

void Floater::add_loads(const Loads& loads) {
    binding_->add_loads(loads);
}

}  // namespace farshore
