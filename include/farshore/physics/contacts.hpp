#pragma once

#include <cstdint>
#include <functional>

#include "farshore/core/math.hpp"
#include "farshore/core/signal.hpp"

/// What bodies and rays meet. `Name` is how a body is named: a `BodyId`, or in the engine an `Entity`.
namespace farshore {

/// Names a `Body` or a `TerrainBody`. It is not used again, and older bodies have lower ones.
enum class BodyId : std::uint64_t { none };

template <class Name>
struct Contact {
    Name other{};
    DVec3 point{0};
    Vec3 normal{0};   ///< The way that the other pushes this body.
    float speed = 0;  ///< m/s at which the two were closing along the normal.
};

/// One body's news, told at the end of a step: all ends and exits, then all beginnings and entries, each oldest body
/// first. A listener may make, move and destroy any body, its own too.
///
/// A beginning or an entry names a body that is alive, and is followed by one end or exit: when the two part, or in the
/// step after the other is destroyed. Falling asleep ends nothing. One of the two must be dynamic, or for a trigger the
/// visitor may be kinematic.
template <class Name>
struct ContactSignals {
    Signal<const Contact<Name>&> on_contact_begin;
    Signal<Name> on_contact_end;
    /// A trigger is told of its visitor, and the visitor of the trigger.
    Signal<Name> on_trigger_enter;
    Signal<Name> on_trigger_exit;
};

template <class Name>
struct RayOptions {
    double max_distance = infinity;  ///< Metres.
    Name ignore{};                   ///< Such as whoever casts the ray.
    bool triggers = false;           ///< Whether they stop it too.
    /// If set, the ray passes through each body that this refuses. It may not change the world.
    std::function<bool(Name)> accept{};
};

template <class Name>
struct RayHit {
    Name body{};
    DVec3 point{0};
    Vec3 normal{0};  ///< Of the surface, on the side that the ray came from.
    double distance = 0;
};

}  // namespace farshore
