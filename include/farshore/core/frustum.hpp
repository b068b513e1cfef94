#pragma once

#include <array>

#include "farshore/core/math.hpp"

namespace farshore {

enum class Overlap { none, part, whole };

/// What a projection can see, for culling. It has no near plane, so a sun's keeps every caster between it and the sun.
class Frustum {
public:
    /// Sees everything.
    Frustum() = default;
    /// The matrix takes offsets from `origin` to reversed-Z clip space.
    Frustum(const Mat4& clip_from_offset, const DVec3& origin);

    /// How much of a box it sees. One that lies just outside an edge may pass for partly seen.
    Overlap overlap(const Bounds& bounds) const;
    bool touches(const Bounds& bounds) const { return overlap(bounds) != Overlap::none; }

    /// The same for a sphere, whose centre is an offset from the origin.
    bool touches(const Vec3& offset, float radius) const {
        int outside = 0;
        for (std::size_t plane = 0; plane < x_.size(); ++plane) {
            outside |= static_cast<int>(height_over(plane, offset) < -radius);
        }
        return outside == 0;
    }

private:
    float height_over(std::size_t plane, const Vec3& offset) const {
        return x_[plane] * offset.x + y_[plane] * offset.y + z_[plane] * offset.z + w_[plane];
    }

    DVec3 origin_{0};
    /// Five planes side by side, padded with zeros to fill vector registers.
    std::array<float, 8> x_{}, y_{}, z_{}, w_{};
};

}  // namespace farshore
