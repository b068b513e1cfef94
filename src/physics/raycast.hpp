#pragma once

#include "simulation.hpp"

namespace farshore {

/// The work of `Physics::raycast`.
std::optional<RayHit<BodyId>> cast_ray(Simulation& simulation, const Ray& ray, const RayOptions<BodyId>& options);

}  // namespace farshore
