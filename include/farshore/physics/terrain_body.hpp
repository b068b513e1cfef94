#pragma once

#include <memory>

#include "farshore/physics/contacts.hpp"

namespace farshore {

class Physics;
class Terrain;

struct TerrainBodySettings {
    float friction = 0.6F;
    float restitution = 0;
    bool walls = false;  ///< Invisible, slippery and of any height, along the four edges. All beyond them is solid.
};

/// Makes a terrain solid: bodies touch exactly its triangles, read in place. An edit wakes the bodies over it and lifts
/// those that it buries, before `set_heights` returns. A dynamic body whose centre gets under the surface is put back
/// on top, unless it went down a hole. If the terrain is destroyed first, this leaves the world.
class TerrainBody {
public:
    TerrainBody(Physics& physics, const Terrain& terrain, const TerrainBodySettings& settings = {});
    TerrainBody(const TerrainBody&) = delete;
    TerrainBody& operator=(const TerrainBody&) = delete;
    ~TerrainBody();

    /// Its walls go by the same. It is `none` once the terrain is destroyed.
    BodyId id() const;
    /// The samples along X and Z that bodies feel; zero once the terrain is destroyed.
    int columns() const;
    int rows() const;

private:
    class Ground;
    std::unique_ptr<Ground> ground_;
};

}  // namespace farshore
