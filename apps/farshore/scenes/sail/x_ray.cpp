#include "scenes/sail/x_ray.hpp"

#include <cmath>

#include "farshore/engine/engine.hpp"
#include "scenes/sail/boat_model.hpp"

namespace farshore {
namespace {

MaterialHandle marker(Vec3 color) {
    return make_material({.color = 0.6F * color, .emissive = 0.35F * color});
}

}  // namespace

XRay::XRay(Entity boat)
    : Script(boat),
      shaft_(make_mesh(cylinder_mesh(0.06F, 1, 10))),
      tip_(make_mesh(cone_mesh(0.18F, 0.5F, 12))),
      cube_(make_mesh(box_mesh(Vec3(1)))),
      yellow_(marker({1, 0.7F, 0.05F})),
      red_(marker({1, 0.08F, 0.05F})),
      blue_(marker({0.05F, 0.45F, 1})),
      white_(marker(Vec3(0.8F))) {
    boat.own(app().on_draw.connect([this](DrawList& scene) {
        if (shows_forces) {
            draw_forces(scene);
        }
        if (shows_cells) {
            draw_cells(scene);
        }
    }));
}

void XRay::update(float) {
    entity().get<BoatModel>().shows_hull = !shows_cells;
}

void XRay::draw_forces(DrawList& scene) const {
    const auto& boat = entity().get<Sailboat>();
    const auto& body = entity().get<Rigidbody>();
    const DVec3 lag = app().shown_transform(entity()).position - entity().transform().position;
    const float weight = body.mass() * static_cast<float>(earth_gravity);
    // By the square root, as the weight is twenty times the drive.
    const auto arrow = [&](const DVec3& from, Vec3 force, const MaterialHandle& color) {
        const float length = boat.design().settings().length * std::sqrt(glm::length(force) / weight);
        if (length > 0.1F) {
            const Vec3 way = glm::normalize(force);
            const auto at = [&](float share) { return Pose{from + lag + DVec3(way * length * share), Quat(up, way)}; };
            scene.meshes.push_back({shaft_, color, at(0.5F), {}, {1, length, 1}, false});
            scene.meshes.push_back({tip_, color, at(1), {}, Vec3(1), false});
        }
    };
    const BoatForces& forces = boat.forces();
    const DVec3 centre = body.centre_of_mass();
    for (const FoilForce& sail : forces.sails.values) {
        arrow(centre + DVec3(sail.arm), sail.force, yellow_);
    }
    for (const FoilForce& fin : {forces.keel, forces.rudder}) {
        arrow(centre + DVec3(fin.arm), fin.force, red_);
    }
    arrow(centre, forces.hull.force, red_);
    const BuoyancyReport& floating = entity().get<FloatingBody>().buoyancy().report();
    arrow(floating.centre_of_buoyancy, floating.buoyant_force, blue_);
    arrow(centre, -weight * up, white_);
}

void XRay::draw_cells(DrawList& scene) const {
    const Buoyancy& buoyancy = entity().get<FloatingBody>().buoyancy();
    const Transform boat = app().shown_transform(entity());
    const std::vector<float> wetness = buoyancy.wetness();
    const std::span<const Cell> cells = buoyancy.hulls().front().cells();
    for (std::size_t index = 0; index < cells.size(); ++index) {
        // Dry cells are small, so that the wet ones show through them.
        const bool wet = wetness[index] > 0.5F;
        scene.meshes.push_back({cube_,
                                wet ? blue_ : white_,
                                {boat.apply(cells[index].centre), boat.rotation},
                                {},
                                (wet ? 0.85F : 0.25F) * cells[index].size,
                                false});
    }
}

}  // namespace farshore
