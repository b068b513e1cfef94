#pragma once

#include <vector>

#include "farshore/core/mesh_data.hpp"
#include "farshore/terrain/terrain.hpp"

/// A terrain as ordinary meshes, for an engine with a renderer or colliders of its own.
namespace farshore {

struct ChunkMeshOptions {
    int level = 0;  ///< Vertices are every 2^level-th sample, from 0 to 15. At 0 the triangles are the terrain's own.
    /// Hangs a wall from each edge, down to its lowest height. That hides the cracks between chunks at unlike levels.
    bool skirt = false;
};

struct ChunkMesh {
    DVec3 origin{0};  ///< Its north-west corner, at height zero. Positions are from here.
    /// Vertices lie row after row, and then come the skirt's. Normals are the smooth ones, texture coordinates run from
    /// 0 to 1 over the whole terrain, and colours are the layers'. A square that is all holes has no triangles.
    MeshData mesh;
    std::vector<LayerWeights> weights;  ///< For each vertex, with any paint.
};

/// Replaces `chunk` with these of the terrain's `cells()`, and keeps its memory. Any number of threads may build at
/// once. Throws if the rectangle is empty, is not within the terrain, or would have over 2²⁶ vertices.
void build_chunk_mesh(const Terrain& terrain, SampleRect cells, ChunkMesh& chunk, const ChunkMeshOptions& options = {});

/// Cuts a terrain into square chunks, and keeps track of those whose meshes are out of date: at first all of them, and
/// then those that an edit or a change of layers reaches. None is, once the terrain is destroyed.
class DirtyChunks {
public:
    /// `side` is in cells, from 1 up. Chunks on the east and south edges may be smaller.
    explicit DirtyChunks(const Terrain& terrain, int side = 64);
    DirtyChunks(const DirtyChunks&) = delete;
    DirtyChunks& operator=(const DirtyChunks&) = delete;

    /// Chunks are numbered from 0, row after row.
    int count() const { return static_cast<int>(grid_.area()); }
    SampleRect cells_of(int chunk) const;
    /// Those that have become dirty since the last call, each once and in order. The list lasts until the next call.
    std::span<const int> take();

private:
    void mark(SampleRect cells);

    SampleRect cells_;
    int side_;
    SampleRect grid_;
    std::vector<bool> is_dirty_;
    std::vector<int> dirty_;
    std::vector<int> taken_;
    std::array<Connection, 3> connections_;
};

}  // namespace farshore
