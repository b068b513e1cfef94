#include "farshore/marine/vessel.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/require.hpp"
#include "sailing/finite_wing.hpp"

namespace farshore {
namespace {

constexpr double huge = 1e15;

void validate(const VesselSettings& settings) {
    for (const Thruster& thruster : settings.thrusters) {
        require_within("the length of a thruster's direction", glm::length(thruster.direction), 1e-6, huge);
        require_within("a thruster's force", thruster.max_force, 0, huge);
        require_within("a thruster's share astern", thruster.reverse, 0, 1);
        require_within("a thruster's lag", thruster.lag, 0, huge);
        require_within("a thruster's diameter", thruster.diameter, 1e-4, huge);
    }
    for (const Rudder& rudder : settings.rudders) {
        require_within("a rudder's area", rudder.area, 1e-6, huge);
        require_within("a rudder's span", rudder.span, 1e-3, huge);
        require_within("a rudder's greatest angle", rudder.max_angle, 1e-3, pi / 2);
        require_within("a rudder's rate", rudder.max_rate, 1e-6, huge);
    }
    for (const Mooring& mooring : settings.moorings) {
        require_within("a mooring's length", mooring.length, 0, huge);
        require_within("a mooring's stiffness", mooring.stiffness, 0, huge);
        require_within("a mooring's damping", mooring.damping, 0, huge);
    }
}

void add_thrust(Loads& loads, const Thruster& thruster, float setting, const BodyState& body,
                const FluidMedium& water) {
    const Vec3 arm = body.arm(thruster.position);
    const float wet = std::clamp(0.5F + water.depth_at(body.centre() + DVec3(arm)) / thruster.diameter, 0.0F, 1.0F);
    const float force = thruster.max_force * setting * (setting < 0 ? thruster.reverse : 1) * wet;
    loads.add_force(arm, body.pose.rotation * glm::normalize(thruster.direction) * force);
}

void add_windage(Loads& loads, const Windage& windage, float exposed, const BodyState& body, const FluidMedium& air) {
    const Vec3 arm = body.arm(windage.centre);
    const Vec3 flow = air.velocity_at(body.centre() + DVec3(arm)) - body.velocity_at(arm);
    const Mat3 axes = glm::mat3_cast(body.pose.rotation);
    const Vec3 rates = windage.area * (0.5F * air.density() * exposed * glm::length(flow));
    const Mat3 rate = Mat3(axes[0] * rates.x, axes[1] * rates.y, axes[2] * rates.z) * glm::transpose(axes);
    loads.add_force(arm, rate * flow);
    loads.add_damping(arm, rate);
}

float add_mooring(Loads& loads, const Mooring& mooring, const BodyState& body) {
    const DVec3 arm = body.arm(mooring.fairlead);
    const DVec3 line = mooring.anchor - body.centre() - arm;
    const double stretch = glm::length(line) - mooring.length;
    if (stretch <= 0) {
        return 0;
    }
    const DVec3 along = glm::normalize(line);
    const double tension =
        mooring.stiffness * stretch - mooring.damping * glm::dot(DVec3(body.velocity_at(arm)), along);
    if (tension <= 0) {
        return 0;
    }
    loads.add_force(arm, along * tension);
    loads.add_stiffness(arm, glm::outerProduct(along, along) * double{mooring.stiffness});
    loads.add_damping(arm, glm::outerProduct(along, along) * double{mooring.damping});
    return static_cast<float>(tension);
}

}  // namespace

Vessel::Vessel(VesselSettings settings) : settings_(std::move(settings)), tensions_(settings_.moorings.size()) {
    validate(settings_);
    const auto add = [&](const auto& parts) {
        for (const auto& part : parts) {
            if (std::ranges::find(actuators, part.name, &Actuator::name) != actuators.end()) {
                throw Error("two of a body's thrusters and rudders are named \"{}\"", part.name);
            }
            actuators.push_back({part.name});
        }
    };
    add(settings_.thrusters);
    add(settings_.rudders);
    for (const Rudder& rudder : settings_.rudders) {
        const float aspect_ratio = std::max(2 * rudder.span * rudder.span / rudder.area, 0.01F);
        blades_.push_back(
            finite_wing(symmetric_foil_polar(), {.aspect_ratio = aspect_ratio, .with_induced_drag = true}));
    }
}

Loads Vessel::step(const BodyState& body, const FluidMedium& water, const FluidMedium& air, float dt, float exposed) {
    require_within("a vessel's step, in seconds,", dt, 0, huge);
    for (const Actuator& each : actuators) {
        require_within("the setting of a thruster or rudder", each.wanted, -infinity, infinity);
    }
    Loads loads;
    auto actuator = actuators.begin();
    const auto gap = [&] { return std::clamp(actuator->wanted, -1.0F, 1.0F) - actuator->position; };
    for (const Thruster& thruster : settings_.thrusters) {
        actuator->position += gap() * (thruster.lag > 0 ? 1 - std::exp(-dt / thruster.lag) : 1);
        add_thrust(loads, thruster, actuator++->position, body, water);
    }
    auto polar = blades_.begin();
    for (const Rudder& rudder : settings_.rudders) {
        const float most = rudder.max_rate * dt / rudder.max_angle;
        actuator->position += std::clamp(gap(), -most, most);
        const FoilShape blade =
            FoilShape{.area = rudder.area, .span = rudder.span, .centre = rudder.position, .span_axis = up}.turned(
                actuator++->position * rudder.max_angle, rudder.position);
        const FoilForce force = foil_force(blade, **polar++, body, water);
        loads.add_force(force.arm, force.force);
        add_foil_damping(loads, force, blade, body, water.density());
    }
    if (settings_.windage.area != Vec3(0)) {
        add_windage(loads, settings_.windage, exposed, body, air);
    }
    for (std::size_t index = 0; index < tensions_.size(); ++index) {
        tensions_[index] = add_mooring(loads, settings_.moorings[index], body);
    }
    return loads;
}

}  // namespace farshore
