#pragma once

#include <cmath>

#include "farshore/core/math.hpp"
#include "farshore/core/random.hpp"

namespace farshore {

/// On the horizon, at `angle` radians from +X towards +Z.
inline Vec3 level_direction(float angle) {
    return {std::cos(angle), 0, std::sin(angle)};
}

/// Evenly spread over the unit sphere.
inline Vec3 random_direction(Random& random) {
    const float height = random.uniform(-1, 1);
    return level_direction(random.uniform(0, 2 * pi)) * std::sqrt(1 - height * height) + up * height;
}

}  // namespace farshore
