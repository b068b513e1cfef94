// Facets are clipped to each box of the grid. A piece adds the prism between itself and its box's floor, and its shadow
// fills the boxes below, with the sign of its normal. So each cell's volume and moments are exact.
#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "farshore/core/require.hpp"
#include "farshore/marine/voxels.hpp"
#include "hull/polygon.hpp"

namespace farshore {
namespace {

/// Integrals of 1, r and r², in a box's own coordinates, which run from 0 to 1.
struct Moments {
    double volume = 0;
    DVec3 first{0};
    DVec3 second{0};

    /// Adds the column that stands on `area` of the floor and reaches up to `top`.
    void add_column(double area, const DVec3& top) {
        const double amount = area * top.y;
        volume += amount;
        first += amount * top * DVec3(1, 0.5, 1);
        second += amount * top * top * DVec3(1, 1.0 / 3, 1);
    }
    void add(const Moments& other) {
        volume += other.volume;
        first += other.first;
        second += other.second;
    }
};

/// Six points, with positive weights, that integrate a quartic over a triangle exactly (Dunavant 1985).
template <class Visit>
void for_each_sample(const Facet& facet, const Visit& visit) {
    constexpr double inner = 0.445948490915965;
    constexpr double outer = 0.091576213509771;
    constexpr double inner_weight = 0.223381589678011;
    const DVec3 middle = (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0;
    for (const DVec3& corner : facet.corners) {
        visit(glm::mix(corner, middle, 3 * inner), inner_weight);
        visit(glm::mix(corner, middle, 3 * outer), 1.0 / 3 - inner_weight);
    }
}

glm::ivec3 grid_counts(const DVec3& size, const VoxelizeOptions& options) {
    require_within("the voxels' cells_per_axis", options.cells_per_axis, 1, 100);
    if (!options.cell_size) {
        return glm::ivec3(options.cells_per_axis);
    }
    require_within("the voxels' cell_size", *options.cell_size, 1e-6, 1e6);
    const DVec3 counts = glm::max(glm::ceil(size / double{*options.cell_size} - 1e-4), 1.0);
    if (counts.x * counts.y * counts.z > Voxels::max_cells) {
        throw Error("a cell_size of {:g} m cuts the solid into {:g} cells; it may have up to {}", *options.cell_size,
                    counts.x * counts.y * counts.z, Voxels::max_cells);
    }
    return counts;
}

class Grid {
public:
    Grid(const Bounds& bounds, glm::ivec3 counts)
        : origin_(bounds.low),
          step_(bounds.size() / DVec3(counts)),
          counts_(counts),
          boxes_(static_cast<std::size_t>(counts.x) * counts.y * counts.z) {}

    void add(const Facet& facet) {
        // An upright facet has no shadow.
        if (facet.area().y == 0) {
            return;
        }
        std::array<DVec3, 3> whole{};
        std::ranges::transform(facet.corners, whole.begin(),
                               [&](const DVec3& corner) { return (corner - origin_) / step_; });
        slice<0>(whole, glm::ivec3(0));
    }

    std::vector<Cell> cells() const {
        std::vector<Cell> cells;
        const int layer = counts_.x * counts_.z;
        std::vector<Moments> shadows(layer);
        for (int index = layer * counts_.y - 1; index >= 0; --index) {
            Moments inside = boxes_[index].own;
            inside.add(shadows[index % layer]);
            shadows[index % layer].add(boxes_[index].shadow);
            if (inside.volume > 1e-9) {
                const DVec3 box{index % counts_.x, index / layer, index % layer / counts_.x};
                const DVec3 mean = glm::clamp(inside.first / inside.volume, 0.0, 1.0);
                const DVec3 squares = glm::clamp(12.0 * (inside.second / inside.volume - mean * mean), 1e-4, 3.0);
                cells.push_back({.centre = origin_ + (box + mean) * step_,
                                 .size = glm::sqrt(squares) * step_,
                                 .volume = static_cast<float>(inside.volume * step_.x * step_.y * step_.z)});
            }
        }
        return cells;
    }

private:
    struct Box {
        Moments own;
        Moments shadow;
    };

    /// Cuts a polygon into slabs across this axis, and each of those across the next.
    template <int Axis>
    void slice(std::span<const DVec3> whole, glm::ivec3 at) {
        if constexpr (Axis == 3) {
            add_piece(whole, at);
        } else if (whole.size() >= 3) {
            const auto [low, high] =
                std::ranges::minmax(whole | std::views::transform([](const DVec3& point) { return point[Axis]; }));
            const int last = std::clamp(static_cast<int>(high), 0, counts_[Axis] - 1);
            auto& [slab, rest, next_rest] = pieces_[Axis];
            for (at[Axis] = std::clamp(static_cast<int>(low), 0, last); at[Axis] < last; ++at[Axis]) {
                const double wall = at[Axis] + 1;
                clip(whole, [wall](const DVec3& point) { return wall - point[Axis]; }, slab);
                // What lies in the wall itself goes on, to be counted once.
                clip(
                    whole,
                    [wall](const DVec3& point) { return point[Axis] - wall + std::numeric_limits<double>::min(); },
                    next_rest);
                slice<Axis + 1>(slab, at);
                rest.swap(next_rest);
                whole = rest;
            }
            slice<Axis + 1>(whole, at);
        }
    }

    [[gnu::flatten]] void add_piece(std::span<const DVec3> piece, glm::ivec3 at) {
        Box& stored = boxes_[(at.y * counts_.z + at.z) * counts_.x + at.x];
        Box box = stored;
        for_each_facet(piece, [&](const Facet& facet) {
            const double area = facet.area().y;
            for_each_sample(facet, [&](const DVec3& point, double weight) {
                const DVec3 top = point - DVec3(at);
                box.own.add_column(weight * area, top);
                box.shadow.add_column(weight * area, {top.x, 1, top.z});
            });
        });
        stored = box;
    }

    DVec3 origin_;
    DVec3 step_;
    glm::ivec3 counts_;
    std::vector<Box> boxes_;
    std::array<std::array<Polygon, 3>, 3> pieces_;
};

/// Newton's sine-squared law with the stagnation pressure, averaged over both ways: 1 for a box and 0.5 for a sphere.
[[gnu::flatten]] DragAreas drag_areas(const Solid& solid) {
    const DVec3 middle = solid.bounds().centre();
    DVec3 centre = middle;
    for (const Facet& facet : solid.facets()) {
        const auto& [a, b, c] = facet.corners;
        centre += (a + b + c - 3.0 * middle) * (glm::dot(facet.area(), a - middle) / (12 * solid.volume()));
    }
    const auto cubed = [](const DVec3& value) { return glm::abs(value * value * value); };
    DragAreas drag;
    for (const Facet& facet : solid.facets()) {
        if (const double area = glm::length(facet.area()); area > 0) {
            const DVec3 normal = facet.area() / area;
            drag.straight += cubed(normal) * (area / 2);
            for_each_sample(facet, [&](const DVec3& point, double weight) {
                drag.spin += cubed(glm::cross(point - centre, normal)) * (weight * area / 2);
            });
        }
    }
    return drag;
}

}  // namespace

Voxels voxelize(const Solid& solid, const VoxelizeOptions& options) {
    Grid grid(solid.bounds(), grid_counts(solid.bounds().size(), options));
    for (const Facet& facet : solid.facets()) {
        grid.add(facet);
    }
    return Voxels(grid.cells(), drag_areas(solid));
}

Voxels voxelize(const MeshData& mesh, const VoxelizeOptions& options) {
    return voxelize(Solid(mesh), options);
}

}  // namespace farshore
