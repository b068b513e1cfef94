#pragma once

#include "farshore/physics/terrain_body.hpp"
#include "farshore/render/draw_list.hpp"
#include "farshore/terrain/scatter.hpp"
#include "farshore/world/entity.hpp"

/// Each of these joins an entity that has a `Terrain`, listens to it, and knows nothing of the others.
/// A terrain is placed by its own `centre`, not by its entity's transform. Once it is removed, they do nothing.
namespace farshore {

struct TerrainRenderer {
    TerrainLook look;
};

class HeightfieldCollider : public TerrainBody {
public:
    explicit HeightfieldCollider(Entity entity, const TerrainBodySettings& settings = {});
};

/// Generated meshes and materials. The colours of grass and rocks are those of the terrain's layers.
ScatterLook grass_look(const Terrain& terrain, const ScatterSettings& settings);
ScatterLook rock_look(const Terrain& terrain);
enum class TreeKind { conifer, broadleaf, palm };
ScatterLook tree_look(TreeKind kind = TreeKind::conifer);

/// Places instances around the camera, and draws them. For several on one terrain, add each to a child of its entity.
class TerrainScatter : public Scatter {
public:
    /// By how its name ends: "rocks", "palms", "broadleaf trees", or "trees" for conifers. Any other is grass.
    TerrainScatter(Entity entity, const ScatterSettings& settings);
    TerrainScatter(Entity entity, const ScatterSettings& settings, ScatterLook appearance);

    ScatterLook look;
};

}  // namespace farshore
