#include "hull/facet_tree.hpp"

#include <algorithm>

#include "farshore/core/error.hpp"
#include "hull/polygon.hpp"

namespace farshore {
namespace {

auto pierced_by(const Ray& ray) {
    return [origin = ray.origin, inverse = 1.0 / ray.direction](const Bounds& bounds) {
        const DVec3 low = (bounds.low - origin) * inverse;
        const DVec3 high = (bounds.high - origin) * inverse;
        const DVec3 enter = glm::min(low, high);
        const DVec3 leave = glm::max(low, high);
        return std::max({enter.x, enter.y, enter.z, 0.0}) <= std::min({leave.x, leave.y, leave.z});
    };
}

/// 1 if the ray leaves through the facet, -1 if it enters, and 0 if it misses.
int crossing(const Ray& ray, const Facet& facet) {
    const DVec3 a = facet.corners[0] - ray.origin;
    const DVec3 b = facet.corners[1] - ray.origin;
    const DVec3 c = facet.corners[2] - ray.origin;
    // The ray passes inside all three edges, and the facet is ahead, when these four signs agree.
    const DVec3 sides = ray.direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
    const int sign = glm::dot(a, glm::cross(b, c)) > 0 ? 1 : -1;
    return glm::all(glm::greaterThan(sides * static_cast<double>(sign), DVec3(0))) ? sign : 0;
}

}  // namespace

FacetTree::FacetTree(std::span<const Facet> facets) : facets_(facets), order_(facets.size()) {
    constexpr int leaf_size = 8;
    struct Middle {
        Vec3 place;
        int facet;
    };
    std::vector<Middle> middles(facets.size());
    for (int facet = 0; facet < std::ssize(facets); ++facet) {
        middles[facet] = {bounds_of(facets[facet].corners).centre() - facets[0].corners[0], facet};
    }
    nodes_.reserve(facets.size() / 2 + 1);
    nodes_.push_back({.end = static_cast<int>(facets.size())});
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const int begin = nodes_[index].begin;
        const int end = nodes_[index].end;
        if (end - begin <= leaf_size) {
            continue;
        }
        Bounds spread;
        // A few dozen show well enough which way they spread.
        for (int at = begin; at < end; at += (end - begin) / 32 + 1) {
            spread.include({middles[at].place, middles[at].place});
        }
        const DVec3 size = spread.size();
        const int wider = size.x > size.y ? 0 : 1;
        const int axis = size.z > size[wider] ? 2 : wider;
        const int half = (begin + end) / 2;
        std::ranges::nth_element(middles.begin() + begin, middles.begin() + half, middles.begin() + end, {},
                                 [axis](const Middle& middle) { return (&middle.place.x)[axis]; });
        nodes_[index].children = static_cast<int>(nodes_.size());
        nodes_.push_back({.begin = begin, .end = half});
        nodes_.push_back({.begin = half, .end = end});
    }
    std::ranges::transform(middles, order_.begin(), &Middle::facet);
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node& node = nodes_[index];
        const auto include = [&node](const Bounds& bounds, IVec2 indices) {
            node.bounds.include(bounds);
            node.indices = {std::min(node.indices.x, indices.x), std::max(node.indices.y, indices.y)};
        };
        if (node.children != 0) {
            include(nodes_[node.children].bounds, nodes_[node.children].indices);
            include(nodes_[node.children + 1].bounds, nodes_[node.children + 1].indices);
            continue;
        }
        for (int at = node.begin; at < node.end; ++at) {
            include(bounds_of(facets[order_[at]].corners), IVec2(order_[at]));
        }
    }
}

void FacetTree::spend(std::size_t tests) {
    tests_ += tests;
    if (tests_ > 200'000'000 + 500 * facets_.size()) {
        throw Error("the mesh's triangles cross each other too often to tell inside from outside; simplify it");
    }
}

template <class Reaches, class Visit>
void FacetTree::walk(const Reaches& reaches, const Visit& visit) {
    const auto ignored = [this](IVec2 indices) { return indices.x >= ignored_.x && indices.y <= ignored_.y; };
    std::array<int, 64> waiting{};
    for (int count = 1; count > 0;) {
        const Node& node = nodes_[waiting[--count]];
        if (ignored(node.indices) || !reaches(node.bounds)) {
            continue;
        }
        if (node.children != 0) {
            waiting[count++] = node.children;
            waiting[count++] = node.children + 1;
            continue;
        }
        spend(node.end - node.begin);
        if (std::any_of(order_.begin() + node.begin, order_.begin() + node.end,
                        [&](int facet) { return !ignored(IVec2(facet)) && visit(facet); })) {
            return;
        }
    }
}

void FacetTree::for_each_near(const Bounds& box, double margin, FunctionRef<void(int)> visit) {
    const auto near = [&](const Bounds& bounds) { return overlap(box, bounds, margin); };
    walk(near, [&](int facet) {
        if (near(bounds_of(facets_[facet].corners))) {
            visit(facet);
        }
        return false;
    });
}

void FacetTree::for_each_crossing(const Ray& ray, FunctionRef<void(int, int)> visit) {
    walk(pierced_by(ray), [&](int facet) {
        if (const int sign = crossing(ray, facets_[facet]); sign != 0) {
            visit(facet, sign);
        }
        return false;
    });
}

bool FacetTree::blocks(const Ray& ray) {
    bool blocked = false;
    walk(pierced_by(ray), [&](int facet) { return blocked = crossing(ray, facets_[facet]) != 0; });
    return blocked;
}

}  // namespace farshore
