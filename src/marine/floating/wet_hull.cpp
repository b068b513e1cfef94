// Morison's equation for the wet part of a hull, in motion relative to the water.
#include "floating/wet_hull.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "farshore/marine/ocean.hpp"

namespace farshore {
namespace {

constexpr double viscosity = 1.19e-6;  ///< m²/s, of sea water at 15 °C.
constexpr DVec3 skyward{0, 1, 0};

/// The lower triangular matrix that takes a unit spread to this one.
DMat3 cholesky(const DMat3& spread, double least) {
    const DVec3 first = spread[0] / std::sqrt(std::max(spread[0][0], least));
    const double middle = std::sqrt(std::max(spread[1][1] - first.y * first.y, least));
    const double shear = (spread[1][2] - first.y * first.z) / middle;
    return {
        first, {0, middle, shear}, {0, 0, std::sqrt(std::max(spread[2][2] - first.z * first.z - shear * shear, 0.0))}};
}

/// Shear stress over density and speed: Stokes's layer at the pace of the body's own bobbing, then the ITTC 1957 line.
double friction_speed(double speed, double length, double gravity) {
    const double decades = std::log10(static_cast<float>(std::max(speed * length / viscosity, 1e4))) - 2;
    const double turbulent = 0.075 / (decades * decades) * speed / 2;
    return std::sqrt(viscosity * std::sqrt(gravity / length) / 2 + turbulent * turbulent);
}

/// Quadratic drag over speed, by axis. Flow along an axis with less drag counts for less, so a ball has the same drag
/// every way, and a slender hull feels only the flow across it.
DVec3 drag_rates(const DVec3& areas, const DVec3& velocity) {
    const DVec3 squares = velocity * velocity;
    const auto rate = [&](double area) { return std::sqrt(area * glm::dot(glm::min(areas, area), squares)) / 2; };
    return {rate(areas.x), rate(areas.y), rate(areas.z)};
}

DVec3 short_axis(const DVec3& long_axis) {
    return {-long_axis.z, 0, long_axis.x};
}

/// Of a motion that is made of `parts` of rising, and of turning about X and about Z.
void add_mode(const DVec3& parts, double stiffness, const WaveStep& waves, double damping, double speed,
              WaterForces& forces) {
    damping += waves.damping();
    const DVec3 push = parts * -(waves.force() + damping * speed);
    forces.wrench += {{0, push.x, 0}, {push.y, 0, push.z}};
#pragma GCC unroll 9
    for (int index = 0; index < 9; ++index) {
        const double product = parts[index / 3] * parts[index % 3];
        forces.damping.rows[index / 3 * 2 + 1][index % 3 * 2 + 1] += damping * product;
        forces.stiffness.rows[index / 3 * 2 + 1][index % 3 * 2 + 1] += stiffness * product;
    }
}

}  // namespace

WetHull::WetHull(Voxels cells, float flow_spacing) : cells_(std::move(cells)) {
    const DVec3 size = cells_.bounds().size();
    least_variance_ = 2e-7 * glm::dot(size, size);
    const double longest = std::max({size.x, size.y, size.z});
    for (int axis = 0, most = 16; axis < 3; ++axis) {
        const int limit = size[axis] == longest ? std::exchange(most, 4) : 4;
        probes_[axis] = static_cast<int>(std::clamp<double>(std::ceil(size[axis] / flow_spacing - 0.01), 1, limit));
    }
}

WetHull::Flow WetHull::sample_flow(const StepConditions& water, const Extent& wet) const {
    const DVec3 centre = placement_.centre + placement_.axes * wet.centre;
    const auto at = [&](const DVec3& offset) {
        return water.surface.grid ? water.ocean.flow_at(centre + offset, *water.surface.grid)
                                  : water.ocean.flow_at(centre + offset);
    };
    const int count = probes_.x * probes_.y * probes_.z;
    if (count == 1 || !water.surface.grid) {
        const WaterFlow flow = at(DVec3(0));
        return {{flow.velocity + flow.acceleration * static_cast<float>(water.dt)}, flow.acceleration};
    }
    // Evenly spaced, and with the wet part's spread.
    const DVec3 counts(probes_);
    const DVec3 steps = glm::sqrt(12.0 / glm::max(counts * counts - 1.0, 1.0));
    const DMat3 shape = placement_.axes * cholesky(wet.spread, least_variance_);
    Flow mean;
    for (int probe = 0; probe < count; ++probe) {
        const glm::ivec3 index(probe % probes_.x, probe / probes_.x % probes_.y, probe / (probes_.x * probes_.y));
        const DVec3 offset = shape * ((DVec3(index) - (counts - 1.0) / 2.0) * steps);
        const WaterFlow flow = at(offset);
        const DVec3 acceleration = flow.acceleration / static_cast<float>(count);
        const DVec3 velocity = DVec3(flow.velocity / static_cast<float>(count)) + acceleration * water.dt;
        mean.velocity = mean.velocity + Twist{velocity, glm::cross(offset, velocity)};
        mean.acceleration += acceleration;
        mean.acceleration_moment += glm::outerProduct(acceleration, offset);
    }
    const DMat3 inertia = gyration(shape * glm::transpose(shape)) + DMat3(least_variance_);
    mean.velocity.angular = glm::inverse(inertia) * mean.velocity.angular;
    return mean;
}

void WetHull::add_forces(const StepConditions& water, const Trial& trial, WaterForces& forces) {
    const DVec3 arm = trial.axes * DVec3(cells_.centre() - trial.local_centre);
    placement_ = {trial.centre + arm, trial.axes};
    pending_ = {};
    const Immersion local = immerse(cells_, placement_, water.surface);
    if (local.wet.amount == 0) {
        return;
    }

    const DVec3 centre = arm + trial.axes * local.wet.centre;
    const DVec3 normal = glm::normalize(DVec3(-water.surface.slope.x, 1, -water.surface.slope.y));
    const DVec3 place = trial.centre + centre;
    const double depth = std::max(water.surface.plane_height(horizontal(place)) - place.y, 0.0) * normal.y;
    Shape shape{local, estimate_added_mass(local, normal * trial.axes, depth, least_variance_), {}, centre, depth};
    shape.added.axes = trial.axes * shape.added.axes;
    shape.added.centre = arm + trial.axes * shape.added.centre;
    shape.added_volume = along_axes(shape.added.axes, shape.added.linear);
    const Flow flow = sample_flow(water, local.wet);

    const double volume = local.wet.amount;
    forces.volume += volume;
    forces.volume_moment += centre * volume;
    forces.depth += depth * volume;
    forces.flow += flow.velocity.linear * volume;
    forces.flow_rate += flow.acceleration * volume;
    forces.wrench += Wrench::at(centre, (skyward * water.gravity + flow.acceleration) * (water.density * volume));
    const double hanging = water.density * water.gravity * volume * std::max(centre.y, 0.0);
    forces.stiffness.rows[3][3] += hanging;
    forces.stiffness.rows[5][5] += hanging;

    add_inertia(water, shape, flow, forces);
    add_drag(water, trial, shape, flow, forces);
    if (local.waterplane.amount > 0) {
        pending_.flotation = arm + trial.axes * local.waterplane.centre;
        add_waterplane(water, trial, shape, flow, forces);
    }
}

void WetHull::add_inertia(const StepConditions& water, const Shape& shape, const Flow& flow,
                          WaterForces& forces) const {
    const DMat3 added = shape.added_volume * water.density;
    if (!water.settings.added_mass) {
        forces.added_mass.add_at(shape.added.centre, added);
        forces.added_mass.add_angular(along_axes(shape.added.axes, shape.added.angular * water.density));
        forces.wrench += Wrench::at(shape.added.centre, added * flow.acceleration);
    }
    if (probes_ != glm::ivec3(1)) {
        const DMat3 moment = (added + DMat3(water.density * shape.local.wet.amount)) * flow.acceleration_moment;
        forces.wrench.torque += DVec3(moment[1].z - moment[2].y, moment[2].x - moment[0].z, moment[0].y - moment[1].x);
    }
}

void WetHull::add_drag(const StepConditions& water, const Trial& trial, const Shape& shape, const Flow& flow,
                       WaterForces& forces) const {
    const BuoyancySettings& settings = water.settings;
    const Twist slip = Twist{trial.velocity.at(shape.centre), trial.velocity.angular} - flow.velocity;
    const DVec3 variances = glm::max(diagonal_of(shape.local.wet.spread), least_variance_);
    const DragAreas box = box_drag(shape.local.wet.amount, variances);
    const DragAreas& coefficients = cells_.data().drag_coefficients;

    // Where the surface is pierced, only one of the two faces that look up and down is wet.
    const DVec3 upward = skyward * trial.axes;
    const DVec3 wet_faces = 1.0 - upward * upward * (shape.added.piercing / 2);
    const DVec3 areas = box.straight * coefficients.straight * wet_faces * DVec3(settings.drag);

    // Sharp edges shed eddies as they rock. For a square section this is Ikeda, Fujiwara and Katayama's moment (1993).
    const double spread = variances.x + variances.y + variances.z;
    const DVec3 flat = glm::min(coefficients.straight, 1.0);
    const DVec3 edges = DVec3(flat.y * flat.z, flat.z * flat.x, flat.x * flat.y) * (1.0 - upward * upward);
    const DVec3 eddies = 4.5 * shape.local.wet.amount * (spread - variances) * edges;
    const DVec3 spin_areas = (box.spin + eddies) * coefficients.spin * DVec3(settings.spin_drag);

    const double skin = 2 * glm::dot(box.straight, wet_faces) * settings.skin_friction;
    const double speed = std::sqrt(glm::dot(slip.linear, slip.linear) + spread * glm::dot(slip.angular, slip.angular));
    const double friction = skin * friction_speed(speed, std::sqrt(12 * spread), water.gravity);
    const DMat3 straight =
        along_axes(trial.axes, (drag_rates(areas, slip.linear * trial.axes) + friction) * water.density);
    const DMat3 spin =
        along_axes(trial.axes, (drag_rates(spin_areas, slip.angular * trial.axes) + friction * (spread - variances)) *
                                   water.density);

    forces.damping.add_at(shape.centre, straight * 2.0);
    forces.damping.add_angular(spin * 2.0);
    forces.wrench += Wrench::at(shape.centre, -(straight * slip.linear));
    forces.wrench.torque -= spin * slip.angular;
}

void WetHull::add_waterplane(const StepConditions& water, const Trial& trial, const Shape& shape, const Flow& flow,
                             WaterForces& forces) {
    const double area = shape.local.waterplane.amount;
    const double volume = shape.local.wet.amount;
    const DMat3 rows = glm::transpose(trial.axes);
    const DVec3 along_x = shape.local.waterplane.spread * rows[0];
    const double xx = glm::dot(rows[0], along_x);
    const double xz = glm::dot(rows[2], along_x);
    const double zz = glm::dot(rows[2], shape.local.waterplane.spread * rows[2]);
    const double half_gap = std::sqrt((xx - zz) * (xx - zz) / 4 + xz * xz);
    const double length = std::max((xx + zz) / 2 + half_gap, least_variance_);
    const double width = std::max((xx + zz) / 2 - half_gap, least_variance_);
    const double lead = std::abs(xx - zz) / 2 + half_gap + least_variance_;
    pending_.long_axis = glm::normalize(xx > zz ? DVec3(lead, 0, xz) : DVec3(xz, 0, lead));
    pending_.water = {flow.velocity.at(pending_.flotation - shape.centre), flow.velocity.angular};
    forces.waterplane_area += area;

    const double density = water.density * water.settings.wave_damping;
    const double draft = volume / area;
    const double weight = water.density * water.gravity;
    const Twist slip = Twist{trial.velocity.at(pending_.flotation), trial.velocity.angular} - pending_.water;
    const auto shortfall = [&](const WaveMode& waves, double stiffness, double added_volume) {
        const double inertia = water.density * added_volume;
        return std::max(
            2 * water.settings.least_damping * std::sqrt(stiffness * inertia) - waves.damping_at(stiffness / inertia),
            0.0);
    };

    const double heave_volume = volume + shape.added_volume[1][1];
    const WaveMode heave = heave_waves({area, length, width}, heave_volume / area, density, water.gravity);
    pending_.waves[0] = {heave, memory_.heave, water.dt};
    add_mode({1, -pending_.flotation.z, pending_.flotation.x}, weight * area, pending_.waves[0],
             shortfall(heave, weight * area, heave_volume), slip.linear.y, forces);

    for (const int mode : {1, 2}) {
        const DVec3 axis = mode == 1 ? pending_.long_axis : short_axis(pending_.long_axis);
        const Waterplane plane = mode == 1 ? Waterplane{area, width, length} : Waterplane{area, length, width};
        const DVec3 shares = axis * shape.added.axes;
        const double added = glm::dot(shares * shares, shape.added.angular);
        const double moment = area * plane.along;
        const WaveMode tilt = tilt_waves(plane, moment - shape.added.piercing * volume * shape.depth,
                                         draft + added / moment, density, water.gravity);
        const WaveState state{glm::dot(memory_.tilt_force, horizontal(axis)),
                              glm::dot(memory_.tilt_lag, horizontal(axis))};
        pending_.waves[mode] = {tilt, state, water.dt};
        const double righting = weight * std::max(moment + volume * shape.centre.y, 0.0);
        // A long step may see a rolling hull's facets at the same angle each time, and so a steady torque.
        const double squared_radius = glm::dot(axis, trial.gyration * axis);
        const double against_aliasing = weight * (moment + 2 * volume * std::sqrt(squared_radius)) * water.ahead / 4;
        add_mode({0, axis.x, axis.z}, weight * moment, pending_.waves[mode],
                 shortfall(tilt, righting, volume * squared_radius + added) + against_aliasing,
                 glm::dot(axis, slip.angular), forces);
    }
}

void WetHull::finish(const Twist& velocity) {
    const Twist slip = Twist{velocity.at(pending_.flotation), velocity.angular} - pending_.water;
    memory_ = {pending_.waves[0].after(slip.linear.y)};
    for (const int mode : {1, 2}) {
        const DVec3 axis = mode == 1 ? pending_.long_axis : short_axis(pending_.long_axis);
        const WaveState state = pending_.waves[mode].after(glm::dot(axis, slip.angular));
        memory_.tilt_force += horizontal(axis) * state.force;
        memory_.tilt_lag += horizontal(axis) * state.lag;
    }
}

}  // namespace farshore
