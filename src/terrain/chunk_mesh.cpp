#include "farshore/terrain/chunk_mesh.hpp"

#include <algorithm>

#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"

namespace farshore {
namespace {

constexpr int max_level = 15;
constexpr double max_vertices = 1 << 26;
constexpr int vertices_per_task = 16384;

/// Every `step`-th sample of some cells, and their last.
struct Lattice {
    SampleRect cells;
    int step;

    int columns() const { return (cells.width + step - 1) / step + 1; }
    int rows() const { return (cells.depth + step - 1) / step + 1; }
    std::uint32_t index_of(IVec2 node) const { return node.y * columns() + node.x; }
    IVec2 sample_at(IVec2 node) const {
        return IVec2(cells.x, cells.z) + glm::min(node * step, {cells.width, cells.depth});
    }
};

void write_vertex(const Terrain& terrain, IVec2 sample, std::size_t index, ChunkMesh& chunk) {
    const DVec2 place = terrain.sample_to_world(sample);
    const LayerWeights weights = chunk.weights[index] = terrain.layer_weights_at(place);
    Vec3 color(0);
    for (std::size_t layer = 0; layer < terrain.layers().size(); ++layer) {
        color += weights[layer] * terrain.layers()[layer].color;
    }
    chunk.mesh.vertices[index] = {DVec3(place.x, terrain.height(sample.x, sample.y), place.y) - chunk.origin,
                                  terrain.smooth_normal_at(place),
                                  Vec2(sample) / Vec2(terrain.cells().width, terrain.cells().depth), color};
}

bool is_open(const Terrain& terrain, const Lattice& lattice, IVec2 square) {
    if (!terrain.has_holes()) {
        return false;
    }
    const IVec2 first = lattice.sample_at(square);
    const IVec2 end = lattice.sample_at(square + 1);
    for (int z = first.y; z < end.y; ++z) {
        for (int x = first.x; x < end.x; ++x) {
            if (terrain.data().holes.at(x, z) == 0) {
                return false;
            }
        }
    }
    return true;
}

/// Along `count` squares from the node `start`, with the chunk on the left as seen from above.
void add_skirt(const Terrain& terrain, const Lattice& lattice, IVec2 start, IVec2 along, int count, ChunkMesh& chunk) {
    // No level of a neighbour can pass under this.
    const IVec2 last = lattice.sample_at(start + along * count);
    float lowest = terrain.height(last.x, last.y);
    for (IVec2 sample = lattice.sample_at(start); sample != last; sample += along) {
        lowest = std::min(lowest, terrain.height(sample.x, sample.y));
    }
    auto& [vertices, indices] = chunk.mesh;
    for (int passed = 0; passed <= count; ++passed) {
        const IVec2 node = start + along * passed;
        const std::uint32_t top = lattice.index_of(node);
        const auto foot = static_cast<std::uint32_t>(vertices.size());
        vertices.push_back(vertices[top]);
        vertices.back().position.y = lowest;
        chunk.weights.push_back(chunk.weights[top]);
        const IVec2 last_square(lattice.columns() - 2, lattice.rows() - 2);
        if (passed > 0 && !is_open(terrain, lattice, glm::min(glm::min(node, node - along), last_square))) {
            const std::uint32_t before = lattice.index_of(node - along);
            indices.insert(indices.end(), {before, foot - 1, foot, before, foot, top});
        }
    }
}

}  // namespace

void build_chunk_mesh(const Terrain& terrain, SampleRect cells, ChunkMesh& chunk, const ChunkMeshOptions& options) {
    require_within("the chunk's level", options.level, 0, max_level);
    require_within("the chunk's first column", cells.x, 0, terrain.cells().width - 1);
    require_within("the chunk's first row", cells.z, 0, terrain.cells().depth - 1);
    require_within("the chunk's width, in cells,", cells.width, 1, terrain.cells().width - cells.x);
    require_within("the chunk's depth, in cells,", cells.depth, 1, terrain.cells().depth - cells.z);
    const Lattice lattice{cells, 1 << options.level};
    const IVec2 last(lattice.columns() - 1, lattice.rows() - 1);
    const std::size_t count = static_cast<std::size_t>(lattice.columns()) * lattice.rows();
    require_within("the chunk's number of vertices", static_cast<double>(count), 4, max_vertices);

    const DVec2 corner = terrain.sample_to_world({cells.x, cells.z});
    chunk.origin = {corner.x, 0, corner.y};
    chunk.mesh.vertices.resize(count);
    chunk.weights.resize(count);
    parallel_for(static_cast<int>(count), vertices_per_task, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            write_vertex(terrain, lattice.sample_at({index % (last.x + 1), index / (last.x + 1)}), index, chunk);
        }
    });

    std::vector<std::uint32_t>& indices = chunk.mesh.indices;
    indices.clear();
    for (int row = 0; row < last.y; ++row) {
        for (int column = 0; column < last.x; ++column) {
            if (!is_open(terrain, lattice, {column, row})) {
                const std::uint32_t north = lattice.index_of({column, row});
                const std::uint32_t south = lattice.index_of({column, row + 1});
                indices.insert(indices.end(), {north, south, south + 1, north, south + 1, north + 1});
            }
        }
    }
    if (options.skirt) {
        add_skirt(terrain, lattice, {0, 0}, {0, 1}, last.y, chunk);
        add_skirt(terrain, lattice, {0, last.y}, {1, 0}, last.x, chunk);
        add_skirt(terrain, lattice, last, {0, -1}, last.y, chunk);
        add_skirt(terrain, lattice, {last.x, 0}, {-1, 0}, last.x, chunk);
    }
}

DirtyChunks::DirtyChunks(const Terrain& terrain, int side)
    : cells_(terrain.cells()),
      side_(side),
      connections_{terrain.on_changed.connect([this](const TerrainChange& change) {
                       const auto& [x, z, width, depth] = change.rect;
                       // A sample is a corner of the cells before it too, and its height tilts its neighbours' normals.
                       const SampleRect touching{x - 1, z - 1, width + 1, depth + 1};
                       if (change.aspect == TerrainAspect::holes) {
                           mark(change.rect);
                       } else if (change.aspect != TerrainAspect::no_data) {
                           mark(touching.grown(change.aspect == TerrainAspect::heights ? 1 : 0));
                       }
                   }),
                   terrain.on_layers_changed.connect([this] { mark(cells_); }),
                   terrain.on_destroyed.connect([this] { dirty_.clear(); })} {
    require_within("a chunk's side, in cells,", side, 1, HeightField::max_side);
    grid_ = cells_.tiles(side);
    is_dirty_.resize(grid_.area());
    mark(cells_);
}

SampleRect DirtyChunks::cells_of(int chunk) const {
    require_within("the chunk's number", chunk, 0, count() - 1);
    return cells_.intersection({chunk % grid_.width * side_, chunk / grid_.width * side_, side_, side_});
}

std::span<const int> DirtyChunks::take() {
    std::swap(taken_, dirty_);
    dirty_.clear();
    std::ranges::sort(taken_);
    for (const int chunk : taken_) {
        is_dirty_[chunk] = false;
    }
    return taken_;
}

void DirtyChunks::mark(SampleRect cells) {
    for_each_square(cells.intersection(cells_), side_, [this](int column, int row, SampleRect) {
        if (const std::size_t chunk = grid_.index_of(column, row); !is_dirty_[chunk]) {
            is_dirty_[chunk] = true;
            dirty_.push_back(static_cast<int>(chunk));
        }
    });
}

}  // namespace farshore
