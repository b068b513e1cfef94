#pragma once

#include <Jolt/Jolt.h>

#include "farshore/core/math.hpp"

namespace farshore {

inline JPH::Vec3 to_jolt(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}
inline JPH::Quat to_jolt(Quat rotation) {
    return JPH::Quat(rotation.x, rotation.y, rotation.z, rotation.w).Normalized();
}
inline Vec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}
inline Quat from_jolt(JPH::QuatArg rotation) {
    return {rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ()};
}

/// Where Jolt's floats are measured from, and in what. Changing its unit of length, rather than its settings, also
/// scales the tolerances that are compiled into it. Seconds and kilograms stay as they are.
struct SolverFrame {
    DVec3 origin{0};
    float unit = 1;  ///< Metres.

    JPH::Vec3 local_point(const DVec3& point) const { return to_jolt(Vec3((point - origin) / double{unit})); }
    DVec3 world_point(JPH::Vec3Arg point) const { return origin + DVec3(from_jolt(point)) * double{unit}; }
    /// For a length, velocity, force or impulse.
    JPH::Vec3 local_vector(Vec3 vector) const { return to_jolt(vector / unit); }
    Vec3 world_vector(JPH::Vec3Arg vector) const { return from_jolt(vector) * unit; }
    /// For a torque or angular impulse.
    JPH::Vec3 local_moment(Vec3 moment) const { return local_vector(moment / unit); }
};

}  // namespace farshore
