#pragma once

#include <functional>
#include <vector>

#include "farshore/terrain/terrain.hpp"

/// Three ways to cast single rays at the same triangles.
namespace farshore::contest {

/// Steep ridged mountains on 2 m cells.
TerrainSettings mountains(int resolution);

enum class RayKind {
    camera,   ///< Random pixels of views from above the peaks, looking 15 to 60 degrees down at the terrain.
    grazing,  ///< Lines of sight from 2 to 30 m above the ground, within 3 degrees of level.
};

/// Each ray is unrelated to the one before.
std::vector<Ray> make_rays(const Terrain& terrain, RayKind kind, int count);

/// Gives the distance to the first hit, or infinity.
using Caster = std::function<double(const Ray&)>;

/// The terrain must outlive its caster.
Caster farshore_caster(const Terrain& terrain);
Caster jolt_caster(const Terrain& terrain);
Caster embree_caster(const Terrain& terrain);

/// For the casters made from now on.
void limit_embree_to_avx2();

}  // namespace farshore::contest
