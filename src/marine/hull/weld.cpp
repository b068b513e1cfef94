#include <algorithm>
#include <bit>
#include <numeric>

#include "farshore/core/random.hpp"
#include "farshore/core/require.hpp"
#include "hull/bucket_sort.hpp"
#include "hull/facet_tree.hpp"
#include "hull/mending.hpp"
#include "hull/polygon.hpp"

namespace farshore {
namespace {

Bounds checked_bounds(const MeshData& mesh) {
    constexpr double max_coordinate = 1e9;
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
        throw Error("the mesh has {} indices; it needs triangles, of three each", mesh.indices.size());
    }
    if (mesh.indices.size() / 3 > Solid::max_triangles) {
        throw Error("the mesh has {} triangles; it may have up to {}", mesh.indices.size() / 3, Solid::max_triangles);
    }
    Bounds bounds;
    for (const std::uint32_t index : mesh.indices) {
        if (index >= mesh.vertices.size()) {
            throw Error("the mesh has the index {}, but only {} vertices", index, mesh.vertices.size());
        }
        const DVec3 point = mesh.vertices[index].position;
        for (int axis = 0; axis < 3; ++axis) {
            require_within("a coordinate of the mesh", point[axis], -max_coordinate, max_coordinate);
        }
        bounds.include({point, point});
    }
    return bounds;
}

/// Numbers points, giving near ones the same number.
class PointSet {
public:
    PointSet(std::vector<DVec3>& points, const DVec3& origin, double tolerance, std::size_t most)
        : points_(points), origin_(origin), tolerance_(tolerance), latest_(std::bit_ceil(most), -1) {}

    int number(const DVec3& point) {
        const glm::ivec3 low = bucket(point - tolerance_);
        const glm::ivec3 high = bucket(point + tolerance_);
        for (glm::ivec3 at = low; at.z <= high.z; ++at.z) {
            for (at.y = low.y; at.y <= high.y; ++at.y) {
                for (at.x = low.x; at.x <= high.x; ++at.x) {
                    if (const int other = find(at, point); other >= 0) {
                        return other;
                    }
                }
            }
        }
        const int added = static_cast<int>(points_.size());
        earlier_.push_back(std::exchange(latest_[slot(bucket(point))], added));
        points_.push_back(point);
        return added;
    }

private:
    glm::ivec3 bucket(const DVec3& point) const { return (point - origin_) * (1 / (16 * tolerance_)) + 0.5; }
    std::size_t slot(glm::ivec3 bucket) const { return hash(bucket.x, bucket.y, bucket.z) & (latest_.size() - 1); }

    int find(glm::ivec3 bucket, const DVec3& point) const {
        int other = latest_[slot(bucket)];
        while (other >= 0 && glm::distance(points_[other], point) > tolerance_) {
            other = earlier_[other];
        }
        return other;
    }

    std::vector<DVec3>& points_;
    DVec3 origin_;
    double tolerance_;
    std::vector<int> latest_;   ///< The last point in each slot of a hash table, or -1.
    std::vector<int> earlier_;  ///< For each point, the one before it in its slot.
};

Triangle sorted(const Triangle& corners) {
    const auto [a, b, c] = corners;
    return {std::min({a, b, c}), std::max(std::min(a, b), std::min(std::max(a, b), c)), std::max({a, b, c})};
}

void drop_needless(Triangles& triangles) {
    std::vector<std::pair<Triangle, int>> order;
    order.reserve(triangles.size());
    for (int index = 0; index < std::ssize(triangles); ++index) {
        if (const Triangle key = sorted(triangles[index]); key[0] != key[1] && key[1] != key[2]) {
            order.emplace_back(key, index);
        }
    }
    bucket_sort(order, [](const auto& entry) { return entry.first[0]; });
    order.erase(std::ranges::unique(order, {}, &std::pair<Triangle, int>::first).begin(), order.end());
    Triangles kept(order.size());
    std::ranges::transform(order, kept.begin(), [&](const auto& entry) { return triangles[entry.second]; });
    triangles = std::move(kept);
}

}  // namespace

WeldedMesh weld(const MeshData& mesh) {
    const Bounds bounds = checked_bounds(mesh);
    // Exporters round to about six figures of the size, and floats to seven of the position.
    WeldedMesh welded{.tolerance =
                          std::max({2e-6 * glm::length(bounds.size()), 2e-7 * glm::length(bounds.centre()), 1e-30})};
    PointSet points(welded.points, bounds.low, welded.tolerance, mesh.vertices.size());
    welded.triangles.reserve(mesh.indices.size() / 3);
    std::vector<int> numbers(mesh.vertices.size(), -1);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        Triangle corners{};
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t index = mesh.indices[first + corner];
            if (numbers[index] < 0) {
                numbers[index] = points.number(mesh.vertices[index].position);
            }
            corners[corner] = numbers[index];
        }
        welded.triangles.push_back(corners);
    }
    drop_needless(welded.triangles);
    return welded;
}

bool stitch(WeldedMesh& mesh, const std::vector<std::vector<Edge>>& rims) {
    // A point moves by at most a thousandth of the mesh's size, and too little to fold an edge of its rim.
    std::vector<double> reaches(mesh.points.size(), 1e-3 * glm::length(bounds_of(mesh.points).size()));
    std::vector<int> owners(mesh.points.size(), -1);
    std::vector<int> loose;
    std::vector<Facet> spots;
    for (int patch = 0; patch < std::ssize(rims); ++patch) {
        for (const auto [from, to] : rims[patch]) {
            const double reach = 0.3 * glm::distance(mesh.points[from], mesh.points[to]);
            reaches[from] = std::min(reaches[from], reach);
            reaches[to] = std::min(reaches[to], reach);
            if (std::exchange(owners[from], patch) < 0) {
                loose.push_back(from);
                spots.push_back({{mesh.points[from], mesh.points[from], mesh.points[from]}});
            }
        }
    }

    std::vector<int> targets(mesh.points.size());
    std::iota(targets.begin(), targets.end(), 0);
    FacetTree tree(spots);
    bool joined = false;
    for (int spot = 0; spot < std::ssize(loose); ++spot) {
        const int point = loose[spot];
        tree.for_each_near(bounds_of(spots[spot].corners), reaches[point], [&](int near) {
            const int other = loose[near];
            if (near > spot && owners[other] != owners[point] && targets[other] == other && targets[point] == point &&
                glm::distance(mesh.points[point], mesh.points[other]) <= std::min(reaches[point], reaches[other])) {
                targets[other] = point;
                joined = true;
            }
        });
    }
    if (joined) {
        for (Triangle& triangle : mesh.triangles) {
            triangle = {targets[triangle[0]], targets[triangle[1]], targets[triangle[2]]};
        }
        drop_needless(mesh.triangles);
    }
    return joined;
}

}  // namespace farshore
