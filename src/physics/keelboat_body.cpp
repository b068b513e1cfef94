#include "farshore/physics/keelboat_body.hpp"

#include "farshore/marine/ocean.hpp"
#include "farshore/physics/physics.hpp"

namespace farshore {

BodySettings keelboat_body_settings(const BoatDesign& design) {
    ConvexHullShape shape;
    for (const Vertex& vertex : design.hull_mesh().vertices) {
        shape.points.push_back(vertex.position);
    }
    for (const float aft : {-0.25F, 0.75F}) {
        shape.points.push_back(design.keel().shape.along_span(1) + Vec3(0, 0, aft * design.keel().tip_chord()));
    }
    const BodyState rest = design.at_rest();
    return {.shape = std::move(shape),
            .pose = rest.pose,
            .mass = rest.mass,
            .inertia = rest.inertia,
            .centre_of_mass = rest.centre_of_mass,
            .friction = 0.3F};
}

void sail_body(Keelboat& boat, const Body& body, Floater& floater, const Ocean& ocean, const FluidMedium& air,
               float dt) {
    floater.add_loads(boat.step(body.state(), ocean, air, floater.buoyancy().report().volume, dt));
}

struct KeelboatBody::Parts {
    Parts(Physics& physics, OceanBody& waters, const Ocean& sea, const FluidMedium& air, const BoatDesign& design)
        : ocean(sea),
          boat(design),
          body(physics, keelboat_body_settings(design)),
          floater(waters, body, design.buoyancy()),
          stepping(physics.on_before_step.connect(
              [this, &air](float dt) { sail_body(boat, body, floater, ocean, air, dt); })) {}

    const Ocean& ocean;
    Keelboat boat;
    Body body;
    Floater floater;
    Connection stepping;
};

KeelboatBody::KeelboatBody(Physics& physics, OceanBody& waters, const Ocean& ocean, const FluidMedium& air,
                           const BoatDesign& design)
    : parts_(std::make_unique<Parts>(physics, waters, ocean, air, design)) {}

KeelboatBody::KeelboatBody(KeelboatBody&&) noexcept = default;
KeelboatBody& KeelboatBody::operator=(KeelboatBody&&) noexcept = default;
KeelboatBody::~KeelboatBody() = default;

Keelboat& KeelboatBody::boat() {
    return parts_->boat;
}

const Keelboat& KeelboatBody::boat() const {
    return parts_->boat;
}

Body& KeelboatBody::body() {
    return parts_->body;
}

const Body& KeelboatBody::body() const {
    return parts_->body;
}

const Buoyancy& KeelboatBody::buoyancy() const {
    return parts_->floater.buoyancy();
}

void KeelboatBody::place(DVec2 position, double heading, float speed) {
    Pose pose = boat().design().at_rest(position, heading).pose;
    pose.position.y += parts_->ocean.surface().height_at(position);
    body().set_pose(pose);
    body().set_velocity(parts_->ocean.velocity_at(pose.position) + pose.rotation * Vec3(0, 0, -speed));
    body().set_angular_velocity(Vec3(0));
    boat().reset();
}

}  // namespace farshore
