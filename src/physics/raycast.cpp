#include "raycast.hpp"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <algorithm>
#include <cmath>

#include "checks.hpp"
#include "simulated_body.hpp"
#include "terrain_shape.hpp"

namespace farshore {
namespace {

constexpr double max_start = 1e10;      ///< Metres from zero along each axis.
constexpr double max_length = 4e10;     ///< Metres; from any start, this passes every body.
constexpr double first_stretch = 1024;  ///< In the frame's units.
constexpr double stretch_growth = 64;
constexpr double float_rounding = 5e-7;  ///< A few units in the last place.

/// In the body's own frame, from just outside its bounds, so that floats lose nothing to distance.
std::optional<RayHit<BodyId>> hit_shape(const SimulatedBody& body, const Ray& ray, double max_distance) {
    const JPH::Shape& shape = *body.jolt().GetShape();
    const double unit = body.frame().unit;
    const glm::dquat rotation = glm::normalize(glm::dquat(from_jolt(body.jolt().GetRotation())));
    const Ray local{
        glm::conjugate(rotation) * (ray.origin - body.position()) / unit - DVec3(from_jolt(shape.GetCenterOfMass())),
        glm::conjugate(rotation) * ray.direction};
    const JPH::AABox bounds = shape.GetLocalBounds();
    const double middle = glm::dot(DVec3(from_jolt(bounds.GetCenter())) - local.origin, local.direction);
    const double radius = 1.01 * bounds.GetExtent().Length();
    const double start = std::max(middle - radius, 0.0);
    const double length = middle + radius - start;
    if (length <= 0) {
        return std::nullopt;
    }
    const JPH::RayCast cast(to_jolt(Vec3(local.at(start))), to_jolt(Vec3(local.direction * length)));
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> closest;
    shape.CastRay(cast, settings, {}, closest);
    if (!closest.HadHit()) {
        return std::nullopt;
    }
    const double distance = (start + closest.mHit.mFraction * length) * unit;
    if (distance > max_distance) {
        return std::nullopt;
    }
    const DVec3 normal = distance > 0
                             ? rotation * DVec3(from_jolt(shape.GetSurfaceNormal(
                                              closest.mHit.mSubShapeID2, cast.GetPointOnRay(closest.mHit.mFraction))))
                             : -ray.direction;
    return RayHit<BodyId>{body.name, ray.at(distance), normal, distance};
}

std::optional<RayHit<BodyId>> hit_body(const SimulatedBody& body, const Ray& ray, double max_distance) {
    const JPH::Shape& shape = body.solid();
    if (shape.GetSubType() == TerrainShape::type) {
        const auto hit = static_cast<const TerrainShape&>(shape).triangles().terrain().raycast(ray, max_distance);
        return hit ? std::optional(RayHit<BodyId>{body.name, hit->point, hit->normal, hit->distance}) : std::nullopt;
    }
    const bool wall = shape.GetSubType() == JPH::EShapeSubType::Plane;
    return wall ? std::nullopt : hit_shape(body, ray, max_distance);
}

/// Tries, exactly, each body whose bounds Jolt finds along a stretch of the ray.
class NearestHit final : public JPH::CastShapeBodyCollector {
public:
    NearestHit(Simulation& simulation, const Ray& ray, const RayOptions<BodyId>& options)
        : simulation_(simulation), ray_(ray), options_(options), reach_(std::min(options.max_distance, max_length)) {}

    std::optional<RayHit<BodyId>> search() {
        const SolverFrame& frame = simulation_.frame();
        // Jolt's bounds are floats, so the ray is thickened by their error. Stretches keep it thin near its start.
        for (double stretch = first_stretch * frame.unit; start_ <= reach_; stretch *= stretch_growth) {
            length_ = std::min(stretch, reach_ - start_ + frame.unit);
            const JPH::Vec3 from = frame.local_point(ray_.at(start_));
            const auto margin =
                static_cast<float>(Simulation::slop + float_rounding * (from.Length() + length_ / frame.unit));
            Reset();
            simulation_.system().GetBroadPhaseQuery().CastAABox(
                {JPH::AABox(from, margin), frame.local_vector(ray_.direction * length_)}, *this);
            start_ += length_;
        }
        if (nearest_ && glm::dot(DVec3(nearest_->normal), ray_.direction) > 0) {
            nearest_->normal = -nearest_->normal;
        }
        return nearest_;
    }

    void AddHit(const JPH::BroadPhaseCastResult& candidate) override {
        const SimulatedBody& body =
            SimulatedBody::of(*simulation_.system().GetBodyLockInterfaceNoLock().TryGetBody(candidate.mBodyID));
        if (body.name == options_.ignore || (body.jolt().IsSensor() && !options_.triggers) ||
            (options_.accept && !options_.accept(body.name))) {
            return;
        }
        const auto hit = hit_body(body, ray_, reach_);
        // Of two as near, the older: the order of the candidates depends on Jolt's threads.
        if (hit && (!nearest_ || std::pair(hit->distance, hit->body) < std::pair(nearest_->distance, nearest_->body))) {
            nearest_ = hit;
            reach_ = hit->distance;
            UpdateEarlyOutFraction(static_cast<float>(std::max(reach_ - start_, 0.0) / length_ + float_rounding));
        }
    }

private:
    Simulation& simulation_;
    const Ray& ray_;
    const RayOptions<BodyId>& options_;
    double reach_;
    double start_ = 0;
    double length_ = 0;
    std::optional<RayHit<BodyId>> nearest_;
};

}  // namespace

std::optional<RayHit<BodyId>> cast_ray(Simulation& simulation, const Ray& ray, const RayOptions<BodyId>& options) {
    require_bounded("the ray's origin", ray.origin, max_start);
    require_within("the length of the ray's direction", glm::length(ray.direction), 1e-12, 1e12);
    require_within("the ray's max_distance", options.max_distance, 0, infinity);
    const Ray unit_ray{ray.origin, glm::normalize(ray.direction)};
    return NearestHit(simulation, unit_ray, options).search();
}

}  // namespace farshore
