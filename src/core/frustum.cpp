// Planes from a projection: Gribb and Hartmann 2001.
#include "farshore/core/frustum.hpp"

#include <cmath>

namespace farshore {

Frustum::Frustum(const Mat4& clip_from_offset, const DVec3& origin) : origin_(origin) {
    const Mat4 rows = glm::transpose(clip_from_offset);
    const std::array planes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2]};
    for (std::size_t index = 0; index < planes.size(); ++index) {
        // A far plane at infinity has no normal.
        const float length = glm::length(Vec3(planes[index]));
        const Vec4 plane = length > 0 ? planes[index] / length : Vec4(0);
        x_[index] = plane.x;
        y_[index] = plane.y;
        z_[index] = plane.z;
        w_[index] = plane.w;
    }
}

Overlap Frustum::overlap(const Bounds& bounds) const {
    const Vec3 centre(bounds.centre() - origin_);
    const Vec3 half(bounds.size() * 0.5);
    int reaching = 1;
    int clear = 1;
    for (std::size_t plane = 0; plane < x_.size(); ++plane) {
        const float height = height_over(plane, centre);
        const float reach = std::abs(x_[plane]) * half.x + std::abs(y_[plane]) * half.y + std::abs(z_[plane]) * half.z;
        reaching &= static_cast<int>(height >= -reach);
        clear &= static_cast<int>(height >= reach);
    }
    return static_cast<Overlap>(reaching + (reaching & clear));
}

}  // namespace farshore
