#pragma once

#include "farshore/core/mesh_data.hpp"
#include "farshore/marine/water_lod.hpp"
#include "farshore/marine/wave_surface.hpp"

namespace farshore {

/// The felt sea as one ordinary mesh, for an engine with a renderer of its own. It is made on the CPU, in parallel, and
/// has no cracks between its levels of detail. Within `lod().finest_range` times `morph_start` of the viewer, every
/// vertex lies on the surface that bodies feel.
class WaterMesher {
public:
    static constexpr std::size_t max_vertices = std::size_t{1} << 24U;

    explicit WaterMesher(const WaterLodOptions& options = {.spacing = 0.5, .range = 4, .reach = 2000, .chunk_cells = 8})
        : options_(options) {}

    /// Replaces the mesh, and keeps its memory. Throws for bad options, or past `max_vertices`.
    void update(const WaveSurface& surface, const WaterViewpoint& viewpoint);

    /// Chunk after chunk, as in `lod()`, each row after row. Positions are from `origin()`. Texture coordinates are the
    /// (x, z) from which the waves have moved each vertex, also from there.
    const MeshData& mesh() const { return mesh_; }
    /// Near the camera, at the mean level. It moves in whole steps of the finest chunks.
    DVec3 origin() const { return origin_; }
    const WaterLod& lod() const { return lod_; }

private:
    void displace(const WaveSurface& surface, std::size_t chunk);
    void morph(std::size_t chunk);
    void add_triangles(std::size_t chunk);
    std::size_t chunk_vertices() const;

    WaterLodOptions options_;
    WaterLod lod_;
    DVec3 origin_{0};
    MeshData mesh_;
    std::vector<DVec2> grid_points_;
};

}  // namespace farshore
