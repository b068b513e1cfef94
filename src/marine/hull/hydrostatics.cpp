// By the divergence theorem, from an origin in the waterplane, so the waterplane itself is never built.
#include "farshore/marine/hydrostatics.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/require.hpp"
#include "hull/polygon.hpp"

namespace farshore {
namespace {

/// Over the wet part, from a point in the waterplane, in the water's axes.
struct Integrals {
    double volume = 0;
    DVec3 volume_moment{0};
    double wetted_area = 0;
    double plane_area = 0;
    DVec3 plane_moment{0};
    DVec3 plane_squares{0};
    Bounds bounds;

    /// All that the search for a level needs.
    void add_volume(const Facet& facet, bool /*cap*/) {
        const DVec3 area = facet.area();
        volume += glm::dot(area, facet.corners[0]) / 3;
        plane_area -= area.y;
    }

    void add(const Facet& facet, bool cap) {
        const auto& [a, b, c] = facet.corners;
        const DVec3 area = facet.area();
        const DVec3 sum = a + b + c;
        const double cone = glm::dot(area, a) / 3;
        add_volume(facet, cap);
        volume_moment += sum * (cone / 4);
        wetted_area += cap ? 0 : glm::length(area);
        plane_moment -= sum * (area.y / 3);
        plane_squares -= (a * a + b * b + c * c + sum * sum) * (area.y / 12);
        bounds.include(bounds_of(facet.corners));
    }
};

/// A solid turned about the middle of its bounds.
class Heeled {
public:
    Heeled(const Solid& solid, double heel)
        : solid_(solid),
          rotation_(glm::mat3_cast(glm::angleAxis(heel, heel_axis(solid)))),
          upward_(DVec3(up) * rotation_),
          centre_(solid.bounds().centre()) {}

    DVec3 place(const DVec3& point) const { return rotation_ * (point - centre_); }
    double height_of(const DVec3& point) const { return glm::dot(upward_, point - centre_); }

    /// Corners within `flush` of the water count as in its surface.
    template <auto Add = &Integrals::add>
    [[gnu::flatten]] Integrals under(double level, double flush = 0) const {
        Integrals sums;
        Polygon wet;
        const auto sunk = [&](const DVec3& corner) {
            const DVec3 point = place(corner);
            return DVec3(point.x, std::abs(point.y - level) <= flush ? 0 : point.y - level, point.z);
        };
        for (const Facet& facet : solid_.facets()) {
            const Facet placed{{sunk(facet.corners[0]), sunk(facet.corners[1]), sunk(facet.corners[2])}};
            const auto& [a, b, c] = placed.corners;
            if (a.y < 0 && b.y < 0 && c.y < 0) {
                (sums.*Add)(placed, facet.cap);
            } else if (a.y < 0 || b.y < 0 || c.y < 0) {
                clip(placed.corners, [](const DVec3& point) { return -point.y; }, wet);
                for_each_facet(wet, [&](const Facet& part) { (sums.*Add)(part, facet.cap); });
            }
        }
        return sums;
    }

    /// Newton's method, kept within a bracket.
    double level_for(double volume) const {
        constexpr double rounding = 1e-6;
        if (const bool floats = volume > 0 && volume <= solid_.volume() * (1 + rounding); !floats) {
            throw Error("the displaced volume is {:g} m³; it must be above 0 and at most the hull's own, {:g} m³",
                        volume, solid_.volume());
        }
        double low = infinity;
        double high = -infinity;
        for (const Facet& facet : solid_.facets()) {
            for (const DVec3& corner : facet.corners) {
                low = std::min(low, height_of(corner));
                high = std::max(high, height_of(corner));
            }
        }
        double level = std::lerp(low, high, std::min(volume / solid_.volume(), 1.0));
        for (int pass = 0; pass < 100 && low < high; ++pass) {
            const Integrals sums = under<&Integrals::add_volume>(level);
            if (std::abs(sums.volume - volume) <= 1e-11 * volume) {
                break;
            }
            (sums.volume < volume ? low : high) = level;
            const double next = sums.plane_area > 0 ? level + (volume - sums.volume) / sums.plane_area : low;
            level = next > low && next < high ? next : (low + high) / 2;
        }
        return level;
    }

private:
    const Solid& solid_;
    glm::dmat3 rotation_;
    DVec3 upward_;
    DVec3 centre_;
};

}  // namespace

DVec3 heel_axis(const Solid& solid) {
    const DVec3 size = solid.bounds().size();
    return size.x > size.z ? DVec3(1, 0, 0) : DVec3(0, 0, -1);
}

Hydrostatics hydrostatics(const Solid& solid, double waterline) {
    require_within("the waterline", waterline, -1e10, 1e10);
    const Bounds& bounds = solid.bounds();
    // A deck at 0.7 is at 0.69999999 as a float, and must not count as awash.
    const double flush = 2e-7 * std::abs(waterline) + 1e-12 * bounds.size().y;
    const DVec3 origin(bounds.centre().x, std::min(waterline, bounds.high.y + bounds.size().y), bounds.centre().z);
    const Integrals sums = Heeled(solid, 0).under(origin.y - bounds.centre().y, flush);
    if (sums.volume <= 0) {
        return {.waterline = waterline};
    }
    Hydrostatics result{.waterline = waterline,
                        .volume = sums.volume,
                        .wetted_area = sums.wetted_area,
                        .centre_of_buoyancy = origin + sums.volume_moment / sums.volume,
                        .centre_of_flotation = origin,
                        .bounds = {origin + sums.bounds.low, origin + sums.bounds.high}};
    if (sums.plane_area > 1e-9 * bounds.size().x * bounds.size().z) {
        const DVec3 middle = sums.plane_moment / sums.plane_area;
        const DVec3 radii = (sums.plane_squares - middle * sums.plane_moment) / sums.volume;
        const bool along_x = heel_axis(solid).x != 0;
        result.waterplane_area = sums.plane_area;
        result.centre_of_flotation += DVec3(middle.x, 0, middle.z);
        result.bm = along_x ? radii.z : radii.x;
        result.longitudinal_bm = along_x ? radii.x : radii.z;
    }
    return result;
}

double waterline_for(const Solid& solid, double volume) {
    return Heeled(solid, 0).level_for(volume) + solid.bounds().centre().y;
}

double righting_arm(const Solid& solid, double volume, const DVec3& centre_of_gravity, double heel) {
    require_within("the heel, in radians,", heel, -2 * pi, 2 * pi);
    require_within("the centre of gravity's distance", glm::length(centre_of_gravity), 0, 1e10);
    const Heeled heeled(solid, heel);
    const Integrals sums = heeled.under(heeled.level_for(volume));
    if (sums.volume <= 0) {
        throw Error("the displaced volume is {:g} m³, which is too little to measure on this hull", volume);
    }
    const DVec3 starboard = glm::cross(heel_axis(solid), DVec3(up));
    const double arm = glm::dot(sums.volume_moment / sums.volume - heeled.place(centre_of_gravity), starboard);
    return heel < 0 ? -arm : arm;
}

}  // namespace farshore
