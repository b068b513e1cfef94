#pragma once

#include <algorithm>
#include <cmath>

#include "farshore/core/math.hpp"

namespace farshore {

/// A rotation as a ship's angles, in radians: first the heading, then the pitch, then the roll.
struct Attitude {
    float heading = 0;  ///< A compass bearing, from 0 to 2π.
    float pitch = 0;    ///< Bow up.
    float roll = 0;     ///< Starboard down.

    static Attitude of(const Quat& rotation) {
        const Mat3 axes = glm::mat3_cast(rotation);
        return {std::fmod(std::atan2(-axes[2].x, axes[2].z) + 2 * pi, 2 * pi),
                std::asin(std::clamp(-axes[2].y, -1.0F, 1.0F)), std::atan2(-axes[0].y, axes[1].y)};
    }

    Quat rotation() const {
        return glm::angleAxis(-heading, up) * glm::angleAxis(pitch, Vec3(1, 0, 0)) *
               glm::angleAxis(roll, Vec3(0, 0, -1));
    }
};

}  // namespace farshore
