// Winding spreads across shared edges. Where it cannot, the side that sees out is the outside (Takayama, Jacobson,
// Kavan and Sorkine-Hornung 2014).
#include <algorithm>
#include <numeric>

#include "farshore/core/random.hpp"
#include "hull/bucket_sort.hpp"
#include "hull/facet_tree.hpp"
#include "hull/mending.hpp"
#include "hull/polygon.hpp"

namespace farshore {
namespace {

/// One side of a triangle.
struct Side {
    std::pair<int, int> ends;  ///< The lower first.
    int triangle = 0;
    bool rising = false;

    bool operator<(const Side& other) const { return std::tie(ends, triangle) < std::tie(other.ends, other.triangle); }
};

/// Calls `visit` with the sides that lie along each edge.
template <class Visit>
void for_each_edge(const Triangles& triangles, const Visit& visit) {
    std::vector<Side> sides;
    sides.reserve(3 * triangles.size());
    for (int triangle = 0; triangle < std::ssize(triangles); ++triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            const int from = triangles[triangle][corner];
            const int to = triangles[triangle][(corner + 1) % 3];
            sides.push_back({std::minmax(from, to), triangle, from < to});
        }
    }
    bucket_sort(sides, [](const Side& side) { return side.ends.first; });
    for (auto first = sides.begin(); first != sides.end();) {
        const auto last = std::find_if(first, sides.end(), [&](const Side& side) { return side.ends != first->ends; });
        visit(std::span<const Side>(first, last));
        first = last;
    }
}

/// Triangles joined by edges that have exactly two, and wound alike.
struct Patch {
    Triangles triangles;
    int turned = 0;
    bool branches = false;  ///< Whether it ends at an edge of three or more triangles.

    void turn() {
        for (Triangle& triangle : triangles) {
            std::swap(triangle[1], triangle[2]);
        }
        turned = static_cast<int>(triangles.size()) - turned;
    }
    void add(const Patch& other) {
        triangles.insert(triangles.end(), other.triangles.begin(), other.triangles.end());
        turned += other.turned;
    }
};

struct Neighbours {
    std::array<std::pair<int, bool>, 3> across{};  ///< Each triangle, and whether it is wound the other way.
    int count = 0;
    bool branches = false;
    bool taken = false;
};

Patch grow_patch(const Triangles& triangles, std::vector<Neighbours>& neighbours, int seed) {
    Patch patch;
    std::vector<std::pair<int, bool>> waiting{{seed, false}};
    neighbours[seed].taken = true;
    while (!waiting.empty()) {
        const auto [triangle, turn] = waiting.back();
        waiting.pop_back();
        const auto [a, b, c] = triangles[triangle];
        patch.triangles.push_back(turn ? Triangle{a, c, b} : Triangle{a, b, c});
        patch.turned += turn ? 1 : 0;
        patch.branches = patch.branches || neighbours[triangle].branches;
        for (const auto& [other, opposed] : std::span(neighbours[triangle].across).first(neighbours[triangle].count)) {
            if (!std::exchange(neighbours[other].taken, true)) {
                waiting.emplace_back(other, turn != opposed);
            }
        }
    }
    return patch;
}

std::vector<Patch> find_patches(const Triangles& triangles) {
    std::vector<Neighbours> neighbours(triangles.size());
    for_each_edge(triangles, [&](std::span<const Side> sides) {
        for (std::size_t index = 0; index < sides.size(); ++index) {
            Neighbours& own = neighbours[sides[index].triangle];
            own.branches = own.branches || sides.size() > 2;
            if (sides.size() == 2) {
                own.across[own.count++] = {sides[1 - index].triangle, sides[0].rising == sides[1].rising};
            }
        }
    });
    std::vector<Patch> patches;
    for (int seed = 0; seed < std::ssize(triangles); ++seed) {
        if (!neighbours[seed].taken) {
            patches.push_back(grow_patch(triangles, neighbours, seed));
        }
    }
    return patches;
}

/// A patch that is all of its mesh has nothing to join, and so needs none.
std::vector<std::vector<Edge>> rims_of(const std::vector<Patch>& patches) {
    std::vector<std::vector<Edge>> rims(patches.size());
    if (patches.size() > 1) {
        std::ranges::transform(patches, rims.begin(), [](const Patch& patch) { return open_edges(patch.triangles); });
    }
    return rims;
}

/// A closed patch is a part by itself. Open ones that share a point of their rims make one.
std::vector<std::vector<Patch>> group_into_parts(std::vector<Patch> patches, std::size_t point_count) {
    std::vector<int> leaders(patches.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader = [&](int patch) {
        while (leaders[patch] != patch) {
            patch = leaders[patch] = leaders[leaders[patch]];
        }
        return patch;
    };
    const std::vector<std::vector<Edge>> rims = rims_of(patches);
    std::vector<int> owners(point_count, -1);
    for (int patch = 0; patch < std::ssize(patches); ++patch) {
        for (const Edge& edge : rims[patch]) {
            if (const int other = std::exchange(owners[edge.from], patch); other >= 0) {
                const int joined = leader(other);
                leaders[leader(patch)] = joined;
            }
        }
    }
    std::vector<std::vector<Patch>> parts(patches.size());
    for (int patch = 0; patch < std::ssize(patches); ++patch) {
        parts[leader(patch)].push_back(std::move(patches[patch]));
    }
    std::erase_if(parts, [](const auto& part) { return part.empty(); });
    return parts;
}

void add_facets(const WeldedMesh& mesh, const Triangles& triangles, Shell& shell) {
    for (const Triangle& triangle : triangles) {
        shell.push_back(mesh.facet(triangle));
    }
}

/// The shares of the rays from a patch's front and from its back that meet nothing.
DVec2 exposure(std::span<const Facet> patch, FacetTree& part, double tolerance) {
    const int rays = static_cast<int>(std::min<std::size_t>(16 * patch.size(), 128));
    Random random(1);
    DVec2 open(0);
    double total = std::numeric_limits<double>::min();
    for (int ray = 0; ray < rays; ++ray) {
        const Facet& facet = patch[random.bits() % patch.size()];
        const double area = glm::length(facet.area());
        if (area == 0) {
            continue;
        }
        const DVec3 weights{random.uniform(0.1F, 1), random.uniform(0.1F, 1), random.uniform(0.1F, 1)};
        const DVec3 point = glm::dmat3(facet.corners[0], facet.corners[1], facet.corners[2]) * weights /
                            (weights.x + weights.y + weights.z);
        const DVec3 stray{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        const DVec3 outward = glm::normalize(facet.area() / area + 0.95 * glm::normalize(stray));
        for (int side = 0; side < 2; ++side) {
            const DVec3 direction = side == 0 ? outward : -outward;
            open[side] += part.blocks({point + direction * (8 * tolerance), direction}) ? 0 : area;
        }
        total += area;
    }
    return open / total;
}

/// Turns each patch to face out, and joins all but the bulkheads.
Patch join_skin(const WeldedMesh& mesh, std::vector<Patch>& patches, MeshRepairs& repairs) {
    Shell facets;
    for (const Patch& patch : patches) {
        add_facets(mesh, patch.triangles, facets);
    }
    FacetTree tree(facets);
    Patch skin;
    std::size_t first = 0;
    for (Patch& patch : patches) {
        const DVec2 open = exposure(std::span(facets).subspan(first, patch.triangles.size()), tree, mesh.tolerance);
        first += patch.triangles.size();
        // In a hull with no deck, both sides of a bulkhead see a little sky. Skin has one side that sees much or none.
        const auto [least, most] = std::minmax(open.x, open.y);
        if (patch.branches && (most == 0 || (least > 0 && most < 0.6))) {
            repairs.buried += static_cast<int>(patch.triangles.size());
            continue;
        }
        if (open.y > open.x || (open.y == open.x && 2 * patch.turned > std::ssize(patch.triangles))) {
            patch.turn();
        }
        skin.add(patch);
    }
    return skin;
}

}  // namespace

std::vector<Edge> open_edges(const Triangles& triangles) {
    std::vector<Edge> edges;
    for_each_edge(triangles, [&](std::span<const Side> sides) {
        const auto surplus = 2 * std::ranges::count(sides, true, &Side::rising) - std::ssize(sides);
        const auto [low, high] = sides[0].ends;
        edges.insert(edges.end(), std::abs(surplus), surplus > 0 ? Edge{low, high} : Edge{high, low});
    });
    std::ranges::stable_sort(edges, {}, &Edge::from);
    return edges;
}

std::vector<Shell> find_shells(WeldedMesh& mesh, MeshRepairs& repairs) {
    std::vector<Patch> patches = find_patches(mesh.triangles);
    if (stitch(mesh, rims_of(patches))) {
        patches = find_patches(mesh.triangles);
    }
    std::vector<Shell> shells;
    for (std::vector<Patch>& part : group_into_parts(std::move(patches), mesh.points.size())) {
        const Patch skin = part.size() == 1 ? std::move(part[0]) : join_skin(mesh, part, repairs);
        Shell shell;
        shell.reserve(skin.triangles.size() * 17 / 16);  // With room for caps.
        add_facets(mesh, skin.triangles, shell);
        const int openings = add_caps(mesh, skin.triangles, shell);
        const double volume = enclosed_volume(shell);
        double area = 0;
        for (Facet& facet : shell) {
            area += glm::length(facet.area());
            if (volume < 0) {
                std::swap(facet.corners[1], facet.corners[2]);
            }
        }
        // Anything thinner is a sheet.
        if (std::abs(volume) > area * mesh.tolerance) {
            repairs.openings += openings;
            repairs.turned += volume < 0 ? static_cast<int>(skin.triangles.size()) - skin.turned : skin.turned;
            shells.push_back(std::move(shell));
        }
    }
    return shells;
}

}  // namespace farshore
