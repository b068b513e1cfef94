// Buoyancy and a foil inside an integrator of your own, as in another physics engine. Link farshore::marine.
#include <fmt/base.h>

#include "farshore/core/shapes.hpp"
#include "farshore/marine/buoyancy.hpp"
#include "farshore/marine/foil.hpp"
#include "farshore/marine/ocean.hpp"

using namespace farshore;

namespace {

constexpr float dt = 1.0F / 60;
constexpr Vec3 gravity{0, -9.81F, 0};

// Semi-implicit Euler, as in most engines: velocities first. The wrench already holds the gyroscopic torque.
void integrate(BodyState& body, const Wrench& wrench) {
    const Mat3 axes = glm::mat3_cast(body.pose.rotation);
    body.velocity += (Vec3(wrench.force) / body.mass + gravity) * dt;
    body.angular_velocity += axes * glm::inverse(body.inertia) * glm::transpose(axes) * Vec3(wrench.torque) * dt;

    const DVec3 centre = body.centre() + DVec3(body.velocity * dt);
    const Quat turn(1, body.angular_velocity * dt / 2.0F);
    body.pose.rotation = glm::normalize(turn * body.pose.rotation);
    body.pose.position = centre - DVec3(body.pose.rotation * body.centre_of_mass);
}

}  // namespace

int main() {
    // A raft of 1,230 kg, with a wing under it.
    Ocean ocean;
    const Voxels hull = voxelize(box_mesh({3, 0.5F, 4}), {.cells_per_axis = 8});
    Buoyancy buoyancy(hull);
    BodyState body{.mass = 1230, .inertia = hull.inertia(1230), .centre_of_mass = hull.centre()};
    const Foil wing(ocean, {.shape = {.area = 1, .span = 3, .centre = {0, -0.6F, 0}}, .angle = radians(6)});

    const auto run = [&](int steps) {
        for (int step = 0; step < steps; ++step) {
            // Every other force goes through the buoyancy, so that it has the added mass to move too.
            Loads loads = wing.loads(body);
            loads.add_force({0, 0, 0}, {0, 0, -2000 * body.centre().z});  // A mooring.
            integrate(body, buoyancy.step(body, ocean, dt, loads, gravity));
            ocean.advance_to(ocean.time() + dt);
        }
    };

    // Archimedes says 1230 / (1025 * 3 * 4) = 0.1 m.
    run(900);
    fmt::println("At rest it draws {:.3f} m", 0.25 - body.pose.position.y);

    // Thin-foil theory says 1025 * 1.5² / 2 * 2π * 6° = 0.76 kN, which raises it by 6 mm.
    ocean.set_settings({.current = {0, 1.5F}});
    run(1800);
    fmt::println("In a current the wing lifts {:.2f} kN, and it draws {:.3f} m", wing.force(body).lift / 1000,
                 0.25 - body.pose.position.y);
}
