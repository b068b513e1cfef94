#include "make_shape.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <algorithm>

#include "checks.hpp"

namespace farshore {
namespace {

constexpr double min_size = 1e-3;
constexpr double max_size = 1e4;
/// Jolt rounds corners by this, to find shallow contacts quickly. Its own 0.05 visibly sinks a box's corner.
constexpr float corner_radius = 0.005F;

struct ShapeMaker {
    float unit;

    float length(std::string_view what, float metres) const {
        require_within(what, metres, min_size * unit, max_size * unit);
        return metres / unit;
    }

    JPH::ShapeRefC operator()(const SphereShape& sphere) const {
        return new JPH::SphereShape(length("the sphere's radius", sphere.radius));
    }

    JPH::ShapeRefC operator()(const BoxShape& box) const {
        const JPH::Vec3 size(length("the box's size along X", box.size.x), length("the box's size along Y", box.size.y),
                             length("the box's size along Z", box.size.z));
        return new JPH::BoxShape(size / 2, std::min(corner_radius, size.ReduceMin() / 10));
    }

    JPH::ShapeRefC operator()(const CapsuleShape& capsule) const {
        const float radius = length("the capsule's radius", capsule.radius);
        require_within("the capsule's height", capsule.height, 2 * capsule.radius, max_size * unit);
        return JPH::CapsuleShapeSettings(std::max(capsule.height / unit / 2 - radius, 0.0F), radius)
            .Create()
            .Get()
            .GetPtr();
    }

    JPH::ShapeRefC operator()(const ConvexHullShape& hull) const {
        JPH::ConvexHullShapeSettings settings;
        settings.mMaxConvexRadius = corner_radius;
        for (const Vec3 point : hull.points) {
            require_bounded("a convex hull's point", point, max_size * unit);
            settings.mPoints.push_back(to_jolt(point / unit));
        }
        const JPH::ShapeSettings::ShapeResult result = settings.Create();
        if (result.HasError() || result.Get()->GetVolume() < min_size * min_size * min_size) {
            throw Error("a convex hull's {} points enclose no volume; it needs four or more, not all in one plane",
                        hull.points.size());
        }
        return result.Get().GetPtr();
    }

    JPH::ShapeRefC operator()(const MeshShape& shape) const {
        const auto& [vertices, indices] = shape.mesh;
        if (indices.size() % 3 != 0 || (!indices.empty() && std::ranges::max(indices) >= vertices.size())) {
            throw Error("a MeshShape has {} indices; it must have three a triangle, each under its {} vertices",
                        indices.size(), vertices.size());
        }
        // By position, so that Jolt joins the triangles that a seam in normals or texture parts.
        JPH::TriangleList triangles;
        triangles.reserve(indices.size() / 3);
        const auto corner = [&](std::size_t index) {
            const Vec3 point = vertices[indices[index]].position;
            require_bounded("a MeshShape's coordinate", point, max_size * unit);
            return to_jolt(point / unit);
        };
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            triangles.emplace_back(corner(first), corner(first + 1), corner(first + 2));
        }
        const JPH::ShapeSettings::ShapeResult result =
            triangles.empty() ? JPH::ShapeSettings::ShapeResult() : JPH::MeshShapeSettings(triangles).Create();
        if (!result.IsValid()) {
            throw Error("a MeshShape's {} triangles make no surface; it needs at least one with an area",
                        triangles.size());
        }
        return result.Get().GetPtr();
    }
};

}  // namespace

JPH::ShapeRefC make_shape(const CollisionShape& shape, float unit) {
    return std::visit(ShapeMaker{unit}, shape);
}

}  // namespace farshore
