#include "farshore/marine/water_mesher.hpp"

#include <array>
#include <cmath>

#include "farshore/core/error.hpp"
#include "farshore/core/tasks.hpp"

namespace farshore {

std::size_t WaterMesher::chunk_vertices() const {
    const std::size_t side = options_.chunk_cells + 1;
    return side * side;
}

void WaterMesher::update(const WaveSurface& surface, const WaterViewpoint& viewpoint) {
    constexpr int chunks_per_task = 32;
    compute_water_lod(options_, viewpoint, lod_);
    const std::size_t count = lod_.chunks.size() * chunk_vertices();
    if (count > max_vertices) {
        throw Error("the water's mesh would have {} vertices; it may have {}, so lower its chunk_cells or its range",
                    count, max_vertices);
    }
    const double side = options_.spacing * options_.chunk_cells;
    origin_ = glm::round(viewpoint.camera / side) * DVec3(side, 0, side);
    mesh_.vertices.resize(count);
    mesh_.indices.resize(lod_.chunks.size() * 6 * options_.chunk_cells * options_.chunk_cells);
    grid_points_.resize(count);
    parallel_for(static_cast<int>(lod_.chunks.size()), chunks_per_task, [&](int begin, int end) {
        for (int chunk = begin; chunk < end; ++chunk) {
            displace(surface, chunk);
            morph(chunk);
            add_triangles(chunk);
        }
    });
}

void WaterMesher::displace(const WaveSurface& surface, std::size_t chunk) {
    const std::size_t side = options_.chunk_cells + 1;
    const double spacing = std::ldexp(options_.spacing, lod_.chunks[chunk].level);
    const std::span grid = std::span(grid_points_).subspan(chunk * chunk_vertices(), chunk_vertices());
    const std::span vertices = std::span(mesh_.vertices).subspan(chunk * chunk_vertices(), chunk_vertices());
    for (std::size_t index = 0; index < grid.size(); ++index) {
        grid[index] = lod_.chunks[chunk].corner + DVec2(IVec2(index % side, index / side)) * spacing;
    }
    constexpr std::size_t batch = 128;
    std::array<DVec3, batch> points{};
    std::array<DVec2, batch> places{};
    std::array<Vec2, batch> offsets{};
    std::array<Vec3, batch> normals{};
    for (std::size_t first = 0; first < grid.size(); first += batch) {
        const std::size_t count = std::min(batch, grid.size() - first);
        surface.surface_points(grid.subspan(first, count), std::span(points).first(count));
        // The search for each normal starts at its answer.
        for (std::size_t index = 0; index < count; ++index) {
            places[index] = horizontal(points[index]);
            offsets[index] = grid[first + index] - places[index];
        }
        surface.sample({.positions = std::span(places).first(count),
                        .normals = std::span(normals).first(count),
                        .offsets = std::span(offsets).first(count)});
        for (std::size_t index = 0; index < count; ++index) {
            vertices[first + index] = {points[index] - origin_, normals[index],
                                       grid[first + index] - horizontal(origin_)};
        }
    }
}

/// Slides each odd vertex towards the middle of the coarser level's edge. The ends of that edge never move.
void WaterMesher::morph(std::size_t chunk) {
    const std::size_t side = options_.chunk_cells + 1;
    const std::size_t first = chunk * chunk_vertices();
    for (std::size_t index = 0; index < chunk_vertices(); ++index) {
        const std::size_t odd = index % side % 2 + index / side % 2 * side;
        if (odd == 0) {
            continue;
        }
        const auto share = static_cast<float>(lod_.morph_at(grid_points_[first + index], lod_.chunks[chunk].level));
        const Vertex& before = mesh_.vertices[first + index - odd];
        const Vertex& after = mesh_.vertices[first + index + odd];
        Vertex& vertex = mesh_.vertices[first + index];
        // Once there it jumps to the edge's end: the same surface, with no T-junction.
        if (share == 1) {
            vertex = before;
        } else if (share > 0) {
            vertex.position = glm::mix(vertex.position, (before.position + after.position) / 2.0F, share);
            vertex.normal = glm::normalize(glm::mix(vertex.normal, (before.normal + after.normal) / 2.0F, share));
        }
    }
}

void WaterMesher::add_triangles(std::size_t chunk) {
    const std::size_t cells = options_.chunk_cells;
    std::size_t written = chunk * 6 * cells * cells;
    for (std::size_t cell = 0; cell < cells * cells; ++cell) {
        const std::size_t north = chunk * chunk_vertices() + cell + cell / cells;
        const std::size_t south = north + cells + 1;
        for (const std::size_t corner : {north, south, south + 1, north, south + 1, north + 1}) {
            mesh_.indices[written++] = static_cast<std::uint32_t>(corner);
        }
    }
}

}  // namespace farshore
