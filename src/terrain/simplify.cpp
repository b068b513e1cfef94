// Greedy insertion (Garland and Heckbert 1995), in tiles. Each tile's sides are thinned first, as lines (Douglas and
// Peucker 1973), so that neighbours choose the same vertices there.
#include "farshore/terrain/simplify.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/ext/vector_uint2_sized.hpp>
#include <queue>
#include <unordered_map>

#include "delaunay.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "farthest_sample.hpp"

namespace farshore {
namespace {

constexpr int tile_cells = TileHeights::cells;

/// A tile's part of the mesh, with a sample for each vertex.
struct TileMesh {
    MeshData mesh;
    std::vector<IVec2> samples;
};

Vertex vertex_at(const Terrain& terrain, IVec2 sample) {
    const DVec2 place = terrain.sample_to_world(sample);
    const Vec2 offset(place - terrain.data().centre);
    const LayerWeights weights = terrain.layer_weights_at(place);
    Vec3 color(0);
    for (std::size_t layer = 0; layer < terrain.layers().size(); ++layer) {
        color += terrain.layers()[layer].color * weights[layer];
    }
    return {{offset.x, terrain.height(sample.x, sample.y), offset.y},
            terrain.smooth_normal_at(place),
            Vec2(sample) / Vec2(terrain.columns() - 1, terrain.rows() - 1),
            glm::min(color, 1.0F)};
}

/// Works in samples from the tile's north-west corner.
class TileSimplifier {
public:
    TileSimplifier(const Terrain& terrain, SampleRect cells, float max_error)
        : terrain_(terrain),
          first_(cells.x, cells.z),
          last_(cells.width, cells.depth),
          max_error_(max_error),
          holed_(terrain.data().holes.any_near(cells.grown(1).intersection(terrain.cells()))),
          heights_(terrain, cells),
          mesh_(last_) {}

    TileMesh simplified() {
        outline_holes();
        thin_side({0, 0}, {1, 0}, last_.x);
        thin_side({0, last_.y}, {1, 0}, last_.x);
        thin_side({0, 0}, {0, 1}, last_.y);
        thin_side({last_.x, 0}, {0, 1}, last_.y);
        refine();

        TileMesh tile;
        std::vector<int> numbers(static_cast<std::size_t>(last_.x + 1) * (last_.y + 1), -1);
        for (int index = 0; index < mesh_.triangle_count(); ++index) {
            const std::array<IVec2, 3> corners = mesh_.triangle(index);
            if (in_hole(corners[0], corners[1], corners[2])) {
                continue;
            }
            for (const IVec2 corner : corners) {
                int& number = numbers[corner.y * (last_.x + 1) + corner.x];
                if (number < 0) {
                    number = static_cast<int>(tile.samples.size());
                    tile.mesh.vertices.push_back(vertex_at(terrain_, tile.samples.emplace_back(first_ + corner)));
                }
                tile.mesh.indices.push_back(number);
            }
        }
        return tile;
    }

private:
    struct Candidate {
        std::uint64_t rank;  ///< The error's bits, and then the triangle's number.
        int version;
        glm::u16vec2 sample;

        int triangle() const { return static_cast<int>(rank & 0xFFFF'FFFFU); }
        bool operator<(const Candidate& other) const { return rank < other.rank; }
    };

    double height(IVec2 sample) const { return terrain_.height(first_.x + sample.x, first_.y + sample.y); }

    bool is_hole(IVec2 cell) const {
        cell = glm::clamp(first_ + cell, IVec2(0), IVec2(terrain_.columns(), terrain_.rows()) - 2);
        return terrain_.data().holes.at(cell.x, cell.y) != 0;
    }
    bool in_hole(IVec2 a, IVec2 b, IVec2 c) const { return holed_ && is_hole((a + b + c) / 3); }
    bool on_rim(IVec2 sample) const {
        const bool hole = holed_ && is_hole(sample);
        return holed_ && (is_hole(sample - 1) != hole || is_hole(sample - IVec2(1, 0)) != hole ||
                          is_hole(sample - IVec2(0, 1)) != hole);
    }

    void keep(IVec2 sample) { mesh_.insert(sample, mesh_.triangle_count() - 1); }

    /// A Delaunay triangulation always joins neighbouring samples, so no triangle will cross a rim.
    void outline_holes() {
        for (int z = 0; z <= last_.y && holed_; ++z) {
            for (int x = 0; x <= last_.x; ++x) {
                if (on_rim({x, z})) {
                    keep({x, z});
                }
            }
        }
    }

    void thin_side(IVec2 start, IVec2 step, int length) {
        int from = 0;
        for (int to = 1; to <= length; ++to) {
            if (to == length || on_rim(start + step * to)) {
                thin_line(start + step * from, step, to - from);
                from = to;
            }
        }
    }

    void thin_line(IVec2 start, IVec2 step, int length) {
        const double rise = (height(start + step * length) - height(start)) / length;
        double worst = max_error_;
        int split = 0;
        for (int along = 1; along < length; ++along) {
            if (const double error = std::abs(height(start + step * along) - height(start) - rise * along);
                error > worst) {
                worst = error;
                split = along;
            }
        }
        if (split > 0) {
            keep(start + step * split);
            thin_line(start, step, split);
            thin_line(start + step * split, step, length - split);
        }
    }

    void refine() {
        for (int index = 0; index < mesh_.triangle_count(); ++index) {
            measure(index);
        }
        while (!candidates_.empty()) {
            const Candidate worst = candidates_.top();
            candidates_.pop();
            if (worst.version == versions_[worst.triangle()]) {
                for (const int changed : mesh_.insert(worst.sample, worst.triangle())) {
                    measure(changed);
                }
            }
        }
    }

    /// Offers the sample that is farthest from a triangle, if it is too far.
    void measure(int triangle) {
        versions_.resize(mesh_.triangle_count());
        const int version = ++versions_[triangle];
        const auto [a, b, c] = mesh_.triangle(triangle);
        if (Delaunay::area(a, b, c) == 1 || in_hole(a, b, c)) {
            return;
        }
        if (const auto [error, sample] = heights_.farthest_from({a, b, c}); error > max_error_) {
            candidates_.push({std::uint64_t{std::bit_cast<std::uint32_t>(error)} << 32U | triangle, version, sample});
        }
    }

    const Terrain& terrain_;
    IVec2 first_;
    IVec2 last_;
    double max_error_;
    bool holed_;
    TileHeights heights_;
    Delaunay mesh_;
    std::vector<int> versions_;
    std::priority_queue<Candidate> candidates_;
};

/// Vertices on a tile's sides are shared with its neighbours, through `on_sides`.
void join(const Terrain& terrain, const TileMesh& tile, std::unordered_map<std::size_t, std::uint32_t>& on_sides,
          MeshData& mesh) {
    std::vector<std::uint32_t> numbers(tile.samples.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const IVec2 sample = tile.samples[index];
        numbers[index] = mesh.vertices.size();
        if (sample.x % tile_cells == 0 || sample.y % tile_cells == 0) {
            numbers[index] =
                on_sides.try_emplace(terrain.samples().index_of(sample.x, sample.y), numbers[index]).first->second;
        }
        if (numbers[index] == mesh.vertices.size()) {
            mesh.vertices.push_back(tile.mesh.vertices[index]);
        }
    }
    for (const std::uint32_t index : tile.mesh.indices) {
        mesh.indices.push_back(numbers[index]);
    }
}

}  // namespace

MeshData simplify(const Terrain& terrain, float max_error, const Progress& progress) {
    require_within("the mesh's greatest error in metres", max_error, 0, 2 * Terrain::max_height);
    const SampleRect tiles = terrain.cells().tiles(tile_cells);
    MeshData mesh;
    std::unordered_map<std::size_t, std::uint32_t> on_sides;
    // Enough for every thread, and few enough to report progress and to stop soon at the limit.
    const int batch = 4 * thread_count();
    const int count = tiles.width * tiles.depth;
    for (int first = 0; first < count; first += batch) {
        progress(first, count);
        std::vector<TileMesh> parts(std::min(batch, count - first));
        parallel_for(static_cast<int>(parts.size()), 1, [&](int part, int) {
            const IVec2 corner = IVec2((first + part) % tiles.width, (first + part) / tiles.width) * tile_cells;
            const SampleRect cells{corner.x, corner.y, tile_cells, tile_cells};
            parts[part] = TileSimplifier(terrain, cells.intersection(terrain.cells()), max_error).simplified();
        });
        for (const TileMesh& part : parts) {
            join(terrain, part, on_sides, mesh);
        }
        if (mesh.vertices.size() > max_simplified_vertices) {
            throw Error("a mesh within {} m of this terrain needs over {} million vertices; allow a greater error",
                        max_error, max_simplified_vertices / 1'000'000);
        }
    }
    progress(1);
    return mesh;
}

}  // namespace farshore
