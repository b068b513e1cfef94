#pragma once

#include <memory>

#include "farshore/marine/polar.hpp"

namespace farshore {

struct Wing {
    float aspect_ratio = 1;
    float lift_factor = 1;
    bool with_induced_drag = false;
};

/// Prandtl's lifting line: a section of a finite wing meets the flow at less than the wing's angle.
std::shared_ptr<const Polar> finite_wing(const Polar& section, const Wing& wing);

}  // namespace farshore
