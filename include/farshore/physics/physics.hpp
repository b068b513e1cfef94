#pragma once

#include <any>
#include <memory>
#include <optional>

#include "farshore/core/function_ref.hpp"
#include "farshore/core/math.hpp"
#include "farshore/core/signal.hpp"
#include "farshore/core/state_hash.hpp"
#include "farshore/physics/contacts.hpp"

namespace farshore {

class Simulation;

struct PhysicsSettings {
    Vec3 gravity{0, -9.81F, 0};  ///< m/s², whatever the length scale.
    /// The size of a typical body, in metres; bodies from a tenth to a hundred times this behave well. It multiplies
    /// every tolerance and the two speeds below, so a world scaled with its gravity moves just as the small one does.
    float length_scale = 1;
    float max_speed = 500;      ///< m/s. Faster bodies are slowed to it.
    float sleep_speed = 0.01F;  ///< m/s. A body this slow for half a second stops costing time; 0 keeps all awake.
    int max_bodies = 16384;     ///< A terrain counts as one, or five with its walls.
    int max_contacts = 32768;   ///< In one step. Each reserves about a kilobyte.
};

/// A world of rigid bodies. The same calls give the same bits at any thread count. For use from one thread.
///
/// Positions are double, but the solver works in floats around `origin()`, which follows the bodies that are awake.
/// They keep a millimetre's accuracy while within 1 km of each other (both times `length_scale`), anywhere in the
/// world. Bodies that are fixed or asleep may be any distance away.
class Physics {
public:
    static constexpr float max_step = 0.25F;  ///< Seconds.

    explicit Physics(const PhysicsSettings& settings = {});
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics();

    const PhysicsSettings& settings() const;
    /// Starts afresh, as for a scene of another scale. Throws while there are bodies.
    void configure(const PhysicsSettings& settings);
    /// Wakes every body.
    void set_gravity(Vec3 gravity);

    /// Advances by `dt` seconds, then tells bodies of their contacts. Throws if there were more than `max_contacts`.
    void step(float dt);
    /// The same, calling `moved` before any is told: the place to copy poses to whatever listeners will look at.
    void step(float dt, FunctionRef<void()> moved);
    /// Given `dt` at the start of each step: the place to add forces, which last for one step.
    Signal<float> on_before_step;

    /// The first body or terrain that the ray meets, as exactly far from `origin()` as near it. It passes through holes
    /// and a terrain's walls, meets triangles from either side, and stops at once if it starts inside a convex body.
    std::optional<RayHit<BodyId>> raycast(const Ray& ray, const RayOptions<BodyId>& options = {}) const;

    /// Keeps anything with a body, such as the object that it stands for. Throws if the body is gone.
    void set_tag(BodyId body, std::any tag);
    /// Null if the body is gone, or its tag is not a `T`.
    template <class T>
    const T* tag(BodyId body) const {
        return std::any_cast<T>(any_tag(body));
    }

    DVec3 origin() const;
    int body_count() const;
    int awake_count() const;
    /// Adds the pose, velocities and sleep of every body that can move.
    void add_to(StateHash& hash) const;

private:
    friend class Body;
    friend class OceanBody;
    friend class TerrainBody;

    const std::any* any_tag(BodyId body) const;

    std::shared_ptr<Simulation> simulation_;  ///< Bodies share it, so they may be destroyed after this.
};

}  // namespace farshore
