#include "farshore/physics/terrain_body.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/PlaneShape.h>

#include <deque>

#include "checks.hpp"
#include "simulated_body.hpp"
#include "terrain_shape.hpp"

namespace farshore {
namespace {

constexpr float wall_reach = 1e9F;  ///< In the frame's units.

JPH::BodyCreationSettings fixed_body(const JPH::Shape* shape, float friction, float restitution) {
    JPH::BodyCreationSettings settings;
    settings.SetShape(shape);
    settings.mMotionType = JPH::EMotionType::Static;
    settings.mFriction = friction;
    settings.mRestitution = restitution;
    return settings;
}

}  // namespace

class TerrainBody::Ground {
public:
    Ground(const std::shared_ptr<Simulation>& simulation, const Terrain& terrain, const TerrainBodySettings& settings,
           std::function<void()> let_go)
        : simulation_(*simulation),
          terrain_(terrain),
          shape_(new TerrainShape(terrain, simulation->frame())),
          body_(simulation, fixed_body(shape_, settings.friction, settings.restitution), {simulation->frame().origin}),
          connections_{terrain.on_changed.connect([this](const TerrainChange& change) { follow(change); }),
                       terrain.on_destroyed.connect(std::move(let_go)),
                       simulation->on_origin_moved.connect([this] { follow_origin(); }),
                       simulation->on_stepped.connect([this] { rescue_sunken_bodies(); })} {
        if (settings.walls) {
            const Bounds bounds = terrain.bounds();
            for (const Vec3 inward : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
                const JPH::ShapeRefC wall = new JPH::PlaneShape(JPH::Plane(to_jolt(inward), 0), nullptr, wall_reach);
                walls_.emplace_back(simulation, fixed_body(wall, 0, settings.restitution),
                                    Pose{bounds.centre() - DVec3(inward) * bounds.size() / 2.0});
                walls_.back().name = name();
            }
        }
    }

    const Terrain& terrain() const { return terrain_; }
    BodyId name() const { return body_.name; }

private:
    /// Updates its bounds.
    void reshape() {
        body_.bodies().NotifyShapeChanged(body_.id(), JPH::Vec3::sZero(), false, JPH::EActivation::DontActivate);
    }

    void follow_origin() {
        body_.place(simulation_.frame().origin, JPH::Quat::sIdentity());
        reshape();
    }

    void follow(const TerrainChange& change) {
        if (change.aspect != TerrainAspect::heights && change.aspect != TerrainAspect::holes) {
            return;
        }
        reshape();
        const SampleRect& samples = change.rect;
        JPH::AABox column =
            shape_->triangles().bounds({samples.x - 1, samples.z - 1, samples.width + 1, samples.depth + 1});
        column.ExpandBy(JPH::Vec3(0, JPH::cLargeFloat, 0));
        for (SimulatedBody* body : simulation_.moving_bodies_in(column)) {
            if (body->jolt().IsDynamic()) {
                body->wake();
                lift(*body);
            }
        }
    }

    /// Triangles only push on what is above them, so a body made underground, or crushed through, would be lost.
    void rescue_sunken_bodies() {
        for (SimulatedBody* body : simulation_.awake_bodies()) {
            const DVec3 centre = body->centre_of_mass();
            const DVec2 place = horizontal(centre);
            if (!body->jolt().IsDynamic() || !terrain_.contains(place)) {
                continue;
            }
            const bool sunken = centre.y < terrain_.height_at(place);
            body->underground = sunken && (body->underground || terrain_.hole_at(place, last_reach(*body)));
            if (sunken) {
                lift(*body);
            }
        }
    }

    /// How far from its centre any of a body can have been in the last step.
    double last_reach(const SimulatedBody& body) const {
        return simulation_.frame().unit * (body.jolt().GetWorldSpaceBounds().GetExtent().Length() +
                                           body.jolt().GetLinearVelocity().Length() * simulation_.last_step());
    }

    void lift(SimulatedBody& body) const {
        if (body.underground) {
            return;
        }
        // In a frame of its own, as a sleeping body may be far from the origin.
        const SolverFrame frame{body.centre_of_mass(), simulation_.frame().unit};
        const JPH::Quat rotation = body.jolt().GetRotation();
        const float depth =
            TerrainShape(terrain_, frame).burial_depth(*body.jolt().GetShape(), JPH::Mat44::sRotation(rotation));
        if (depth > 2 * Simulation::slop) {
            body.place(body.position() + DVec3(0, depth * frame.unit, 0), rotation);
        }
    }

    Simulation& simulation_;
    const Terrain& terrain_;
    JPH::RefConst<TerrainShape> shape_;
    SimulatedBody body_;
    std::deque<SimulatedBody> walls_;
    std::array<Connection, 4> connections_;
};

TerrainBody::TerrainBody(Physics& physics, const Terrain& terrain, const TerrainBodySettings& settings) {
    require_surface(settings.friction, settings.restitution);
    ground_ = std::make_unique<Ground>(physics.simulation_, terrain, settings, [this] { ground_.reset(); });
}

TerrainBody::~TerrainBody() = default;

BodyId TerrainBody::id() const {
    return ground_ ? ground_->name() : BodyId::none;
}

int TerrainBody::columns() const {
    return ground_ ? ground_->terrain().columns() : 0;
}

int TerrainBody::rows() const {
    return ground_ ? ground_->terrain().rows() : 0;
}

}  // namespace farshore
