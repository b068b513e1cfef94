// Incremental insertion with edge flips (Lawson 1977; Guibas and Stolfi 1985).
#include "delaunay.hpp"

#include <algorithm>
#include <cstdint>
#include <glm/ext/vector_int2_sized.hpp>

namespace farshore {
namespace {

/// Positive if `point` is inside the circle through a triangle's corners, and zero on it.
std::int64_t in_circle(IVec2 first, IVec2 second, IVec2 third, IVec2 point) {
    const auto term = [point](IVec2 a, IVec2 b, IVec2 c) {
        const glm::i64vec2 offset(a - point);
        return (offset.x * offset.x + offset.y * offset.y) * Delaunay::area(point, b, c);
    };
    return term(first, second, third) + term(second, third, first) + term(third, first, second);
}

}  // namespace

Delaunay::Delaunay(IVec2 last)
    : corners_{{0, 0}, {0, last.y}, last, {0, 0}, last, {last.x, 0}}, twins_{none, none, 3, 2, none, none} {}

int Delaunay::locate(IVec2 point, int near) const {
    for (int edge = 3 * near; edge < 3 * near + 3; ++edge) {
        if (area(corners_[edge], corners_[next(edge)], point) < 0) {
            near = twins_[edge] / 3;
            edge = 3 * near - 1;
        }
    }
    return near;
}

void Delaunay::link(int edge, int twin) {
    twins_[edge] = twin;
    if (twin != none) {
        twins_[twin] = edge;
    }
}

/// The triangle's first edge is the outer one. The caller links the other two.
void Delaunay::set(int triangle, const Rim& outer, IVec2 point) {
    for (int corner = triangle < triangle_count() ? 3 : 0; corner < 3; ++corner) {
        corners_.emplace_back();
        twins_.emplace_back();
    }
    corners_[3 * triangle] = outer.from;
    corners_[3 * triangle + 1] = outer.to;
    corners_[3 * triangle + 2] = point;
    link(3 * triangle, outer.twin);
    twins_[3 * triangle + 1] = twins_[3 * triangle + 2] = none;
}

const std::vector<int>& Delaunay::insert(IVec2 point, int near) {
    changed_.clear();
    const int home = locate(point, near);
    if (std::ranges::count(triangle(home), point) > 0) {
        return changed_;
    }

    // The edges around the point, in order: its triangle's, and if it lies on one of those, the next triangle's
    // instead.
    std::array<Rim, 4> rims{};
    std::array<int, 4> fan{home};
    int count = 0;
    int reused = 1;
    for (int edge = 3 * home; edge < 3 * home + 3; ++edge) {
        if (area(corners_[edge], corners_[next(edge)], point) != 0) {
            rims[count++] = rim(edge);
        } else if (const int twin = twins_[edge]; twin != none) {
            rims[count++] = rim(next(twin));
            rims[count++] = rim(next(next(twin)));
            fan[reused++] = twin / 3;
        }
    }
    for (int index = 0; index < count; ++index) {
        fan[index] = index < reused ? fan[index] : triangle_count();
        set(fan[index], rims[index], point);
        changed_.push_back(fan[index]);
    }
    for (int index = 0; index < count; ++index) {
        if (const int following = (index + 1) % count; rims[index].to == rims[following].from) {
            link(3 * fan[index] + 1, 3 * fan[following] + 2);
        }
    }
    for (int index = 0; index < count; ++index) {
        legalise(fan[index]);
    }
    return changed_;
}

/// For a triangle whose last corner is the new point.
void Delaunay::legalise(int triangle) {
    const Rim outer = rim(3 * triangle);
    if (outer.twin == none) {
        return;
    }
    const IVec2 point = corners_[3 * triangle + 2];
    const Rim first = rim(next(outer.twin));
    const Rim second = rim(next(next(outer.twin)));
    const std::int64_t inside = in_circle(outer.from, outer.to, point, first.to);
    const auto like_terrain = [](IVec2 way) { return way.x * way.y > 0; };
    if (inside < 0 || (inside == 0 && (like_terrain(outer.to - outer.from) || !like_terrain(first.to - point)))) {
        return;
    }
    const int other = outer.twin / 3;
    const int after = twins_[3 * triangle + 1];
    const int before = twins_[3 * triangle + 2];
    set(triangle, first, point);
    set(other, second, point);
    changed_.push_back(other);
    link(3 * triangle + 1, 3 * other + 2);
    link(3 * triangle + 2, before);
    link(3 * other + 1, after);
    legalise(triangle);
    legalise(other);
}

}  // namespace farshore
