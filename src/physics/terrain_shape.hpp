#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "terrain_triangles.hpp"

namespace farshore {

/// A terrain as a shape, for a body that stays at the frame's origin, unrotated and unscaled. Jolt's own height field
/// would keep a quantised copy.
class TerrainShape final : public JPH::Shape {
public:
    static constexpr JPH::EShapeSubType type = JPH::EShapeSubType::User1;

    static void register_collisions();

    TerrainShape(const Terrain& terrain, const SolverFrame& frame);
    ~TerrainShape() override;

    const TerrainTriangles& triangles() const { return triangles_; }
    /// How far a shape, with its centre of mass here, must go straight up to clear the surface.
    float burial_depth(const JPH::Shape& shape, JPH::Mat44Arg transform) const;

    JPH::AABox GetLocalBounds() const override;
    JPH::uint GetSubShapeIDBitsRecursive() const override { return TerrainTriangles::index_bits; }
    bool MustBeStatic() const override { return true; }
    float GetInnerRadius() const override { return 0; }
    float GetVolume() const override { return 0; }
    JPH::MassProperties GetMassProperties() const override { return {}; }
    Stats GetStats() const override { return {sizeof(*this), 0}; }
    const JPH::PhysicsMaterial* GetMaterial(const JPH::SubShapeID&) const override;

    // Jolt requires these queries of every shape, but its simulation never makes them, and `Terrain` answers ours.
    JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID&, JPH::Vec3Arg) const override { unsupported(); }
    bool CastRay(const JPH::RayCast&, const JPH::SubShapeIDCreator&, JPH::RayCastResult&) const override {
        unsupported();
    }
    void CastRay(const JPH::RayCast&, const JPH::RayCastSettings&, const JPH::SubShapeIDCreator&,
                 JPH::CastRayCollector&, const JPH::ShapeFilter&) const override {
        unsupported();
    }
    void CollidePoint(JPH::Vec3Arg, const JPH::SubShapeIDCreator&, JPH::CollidePointCollector&,
                      const JPH::ShapeFilter&) const override {
        unsupported();
    }
    void CollideSoftBodyVertices(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::CollideSoftBodyVertexIterator&, JPH::uint,
                                 int) const override {
        unsupported();
    }
    void GetSubmergedVolume(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::Plane&, float&, float&, JPH::Vec3&) const override {
        unsupported();
    }
    void GetTrianglesStart(GetTrianglesContext&, const JPH::AABox&, JPH::Vec3Arg, JPH::QuatArg,
                           JPH::Vec3Arg) const override {
        unsupported();
    }
    int GetTrianglesNext(GetTrianglesContext&, int, JPH::Float3*, const JPH::PhysicsMaterial**) const override {
        unsupported();
    }

private:
    [[noreturn]] static void unsupported();

    TerrainTriangles triangles_;
};

}  // namespace farshore
