#pragma once

#include <span>
#include <utility>
#include <vector>

#include "farshore/marine/solid.hpp"

namespace farshore {

/// Flat and convex.
using Polygon = std::vector<DVec3>;

/// Sets `kept` to the part of `polygon` where `depth`, an affine function of position, is positive.
template <class Corners, class Depth>
void clip(const Corners& polygon, const Depth& depth, Polygon& kept) {
    kept.clear();
    if (polygon.empty()) {
        return;
    }
    DVec3 from = polygon.back();
    double from_depth = depth(from);
    for (const DVec3& to : polygon) {
        const double to_depth = depth(to);
        if ((from_depth > 0) != (to_depth > 0)) {
            kept.push_back(from + (to - from) * (from_depth / (from_depth - to_depth)));
        }
        if (to_depth > 0) {
            kept.push_back(to);
        }
        from = to;
        from_depth = to_depth;
    }
}

template <class Visit>
void for_each_facet(std::span<const DVec3> polygon, const Visit& visit) {
    for (std::size_t last = 2; last < polygon.size(); ++last) {
        visit(Facet{{polygon[0], polygon[last - 1], polygon[last]}});
    }
}

template <class Corners>
Bounds bounds_of(const Corners& corners) {
    Bounds bounds;
    for (const DVec3& corner : corners) {
        bounds.include({corner, corner});
    }
    return bounds;
}

inline Bounds bounds_of_facets(std::span<const Facet> facets) {
    Bounds bounds;
    for (const Facet& facet : facets) {
        bounds.include(bounds_of(facet.corners));
    }
    return bounds;
}

/// Negative if the closed surface is inside out.
inline double enclosed_volume(std::span<const Facet> facets) {
    double volume = 0;
    for (const Facet& facet : facets) {
        volume += glm::dot(facet.area(), facet.corners[0] - facets[0].corners[0]) / 3;
    }
    return volume;
}

}  // namespace farshore
