#include "terrain_shape.hpp"

#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CastSphereVsTriangles.h>
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideSphereVsTriangles.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdlib>

#include "deepest_hit.hpp"

namespace farshore {
namespace {

constexpr JPH::uint8 every_edge = 0b111;
constexpr float headroom = 16;
constexpr std::size_t max_cells_in_full = 256;

/// Jolt has no RTTI; its dispatch table has already told the types apart.
template <class Derived>
const Derived& as(const JPH::Shape* shape) {
    return *static_cast<const Derived*>(shape);
}

JPH::SubShapeID id_of(const TerrainTriangle& triangle, const JPH::SubShapeIDCreator& ids) {
    return ids.PushID(triangle.index, TerrainTriangles::index_bits).GetID();
}

JPH::AABox grown(JPH::AABox box, JPH::Vec3Arg margin) {
    box.ExpandBy(margin);
    return box;
}

void collide_sphere(const JPH::Shape* shape, const JPH::Shape* terrain, JPH::Vec3Arg scale, JPH::Vec3Arg terrain_scale,
                    JPH::Mat44Arg transform, JPH::Mat44Arg terrain_transform, const JPH::SubShapeIDCreator& ids,
                    const JPH::SubShapeIDCreator& terrain_ids, const JPH::CollideShapeSettings& settings,
                    JPH::CollideShapeCollector& collector, const JPH::ShapeFilter&) {
    const auto& sphere = as<JPH::SphereShape>(shape);
    const TerrainTriangles& triangles = as<TerrainShape>(terrain).triangles();
    const JPH::Vec3 centre = transform.GetTranslation() - terrain_transform.GetTranslation();
    const float reach = sphere.GetRadius() + settings.mMaxSeparationDistance;
    JPH::CollideSphereVsTriangles collider(&sphere, scale, terrain_scale, transform, terrain_transform, ids.GetID(),
                                           settings, collector);
    triangles.for_each(
        triangles.cells_under({centre, reach}),
        [&](const JPH::AABox& box) { return box.GetSqDistanceTo(centre) <= reach * reach; },
        [&](const TerrainTriangle& triangle) {
            if (triangles.meets_ball(triangle, centre, reach)) {
                const auto& [first, second, third] = triangle.corners;
                collider.Collide(first, second, third, every_edge, id_of(triangle, terrain_ids));
            }
        });
}

void collide_convex(const JPH::Shape* shape, const JPH::Shape* terrain, JPH::Vec3Arg scale, JPH::Vec3Arg terrain_scale,
                    JPH::Mat44Arg transform, JPH::Mat44Arg terrain_transform, const JPH::SubShapeIDCreator& ids,
                    const JPH::SubShapeIDCreator& terrain_ids, const JPH::CollideShapeSettings& settings,
                    JPH::CollideShapeCollector& collector, const JPH::ShapeFilter&) {
    const TerrainTriangles& triangles = as<TerrainShape>(terrain).triangles();
    const JPH::Mat44 placed = transform.PostTranslated(-terrain_transform.GetTranslation());
    const JPH::AABox reach = grown(shape->GetLocalBounds(), JPH::Vec3::sReplicate(settings.mMaxSeparationDistance));
    const JPH::OrientedBox oriented(placed, reach);
    const auto& convex = as<JPH::ConvexShape>(shape);
    const SampleRect cells = triangles.cells_under(reach.Transformed(placed));

    // A body over many cells gets only the deepest contact in each patch of them, or it would swamp the solver.
    const bool thinned = cells.area() > max_cells_in_full;
    DeepestHit deepest(convex, placed, settings.mMaxSeparationDistance);
    deepest.SetContext(collector.GetContext());
    JPH::CollideConvexVsTriangles collider(&convex, scale, terrain_scale, transform, terrain_transform, ids.GetID(),
                                           settings, thinned ? deepest : collector);
    const auto collide_with = [&](SampleRect patch) {
        triangles.for_each(
            patch, [&](const JPH::AABox& box) { return deepest.may_be_beaten_by(box) && oriented.Overlaps(box); },
            [&](const TerrainTriangle& triangle) {
                if (deepest.may_be_beaten_by(triangle.corners)) {
                    const auto& [first, second, third] = triangle.corners;
                    collider.Collide(first, second, third, triangles.active_edges(triangle),
                                     id_of(triangle, terrain_ids));
                }
            });
    };
    if (!thinned) {
        collide_with(cells);
        return;
    }
    // On the terrain's own grid, so that contacts stay put as the body moves.
    const auto side =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::sqrt(cells.area() / max_cells_in_full))));
    const SampleRect patches = cells.tiles(side);
    for (int z = patches.z; z < patches.end_z(); ++z) {
        for (int x = patches.x; x < patches.end_x(); ++x) {
            collide_with(cells.intersection({x * side, z * side, side, side}));
            if (deepest.HadHit()) {
                collector.AddHit(deepest.mHit);
                deepest.Reset();
            }
        }
    }
}

/// Tells which boxes a moving shape may touch before some fraction of its way.
class Sweep {
public:
    explicit Sweep(const JPH::ShapeCast& cast)
        : start_(cast.mShapeWorldBounds.GetCenter()),
          extent_(cast.mShapeWorldBounds.GetExtent()),
          way_(cast.mDirection),
          inverse_way_(way_),
          radius_(cast.mShape->GetSubType() == JPH::EShapeSubType::Sphere ? extent_.GetX() : extent_.Length()) {}

    JPH::AABox bounds() const { return grown(JPH::AABox::sFromTwoPoints(start_, start_ + way_), extent_); }

    bool may_touch(const JPH::AABox& box, float fraction) const {
        fraction = std::clamp(fraction, 0.0F, 1.0F);
        const JPH::Vec3 half_way = way_ * (fraction / 2);
        const JPH::AABox fat = grown(box, extent_);
        return JPH::RayAABox(start_, inverse_way_, fat.mMin, fat.mMax) <= fraction &&
               grown(box, half_way.Abs()).GetSqDistanceTo(start_ + half_way) <= radius_ * radius_;
    }

private:
    JPH::Vec3 start_;
    JPH::Vec3 extent_;
    JPH::Vec3 way_;
    JPH::RayInvDirection inverse_way_;
    float radius_;
};

template <class Caster>
void cast_shape(const JPH::ShapeCast& cast, const JPH::ShapeCastSettings& settings, const JPH::Shape* terrain,
                JPH::Vec3Arg terrain_scale, const JPH::ShapeFilter&, JPH::Mat44Arg terrain_transform,
                const JPH::SubShapeIDCreator& ids, const JPH::SubShapeIDCreator& terrain_ids,
                JPH::CastShapeCollector& collector) {
    const TerrainTriangles& triangles = as<TerrainShape>(terrain).triangles();
    const Sweep sweep(cast);
    Caster caster(cast, settings, terrain_scale, terrain_transform, ids, collector);
    triangles.for_each(
        triangles.cells_under(sweep.bounds()),
        [&](const JPH::AABox& box) { return sweep.may_touch(box, collector.GetEarlyOutFraction()); },
        [&](const TerrainTriangle& triangle) {
            const auto& [first, second, third] = triangle.corners;
            caster.Cast(first, second, third, triangles.active_edges(triangle), id_of(triangle, terrain_ids));
        });
}

}  // namespace

void TerrainShape::register_collisions() {
    using Dispatch = JPH::CollisionDispatch;
    for (const JPH::EShapeSubType convex : JPH::sConvexSubShapeTypes) {
        const bool sphere = convex == JPH::EShapeSubType::Sphere;
        Dispatch::sRegisterCollideShape(convex, type, sphere ? collide_sphere : collide_convex);
        Dispatch::sRegisterCastShape(
            convex, type, sphere ? cast_shape<JPH::CastSphereVsTriangles> : cast_shape<JPH::CastConvexVsTriangles>);
        Dispatch::sRegisterCollideShape(type, convex, Dispatch::sReversedCollideShape);
        Dispatch::sRegisterCastShape(type, convex, Dispatch::sReversedCastShape);
    }
}

TerrainShape::TerrainShape(const Terrain& terrain, const SolverFrame& frame)
    : Shape(JPH::EShapeType::User1, type), triangles_(terrain, frame) {}

TerrainShape::~TerrainShape() = default;

float TerrainShape::burial_depth(const JPH::Shape& shape, JPH::Mat44Arg transform) const {
    const JPH::AABox box = shape.GetWorldSpaceBounds(transform, JPH::Vec3::sOne());
    const SampleRect cells = triangles_.cells_under(box);
    const float deepest = cells.empty() ? 0 : triangles_.bounds(cells).mMax.GetY() - box.mMin.GetY();
    if (deepest <= 0) {
        return 0;
    }
    // Lower it from just above all the ground there, and see where it lands.
    const JPH::Vec3 rise(0, deepest + shape.GetInnerRadius() / 8, 0);
    const JPH::ShapeCast cast(&shape, JPH::Vec3::sOne(), transform.PostTranslated(rise), -rise);
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> landing;
    JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, {}, this, JPH::Vec3::sOne(), {}, JPH::Mat44::sIdentity(),
                                                        {}, {}, landing);
    return landing.HadHit() ? rise.GetY() * (1 - landing.mHit.mFraction) : 0;
}

JPH::AABox TerrainShape::GetLocalBounds() const {
    // Jolt only asks for the contacts of bodies within these, and a ball must see the highest ground coming.
    JPH::AABox bounds = triangles_.bounds();
    bounds.mMax += JPH::Vec3(0, headroom, 0);
    return bounds;
}

const JPH::PhysicsMaterial* TerrainShape::GetMaterial(const JPH::SubShapeID&) const {
    return JPH::PhysicsMaterial::sDefault;
}

void TerrainShape::unsupported() {
    assert(!"a terrain shape only collides and sweeps");
    std::abort();
}

}  // namespace farshore
