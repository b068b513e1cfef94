// Solves for the velocity at the end of the step by Newton's method. Forces are found at a pose part of the way through
// it: the start for a slow body, where the integrator loses no energy, and the end for a stiff one, where it gains
// none.
#include "farshore/marine/buoyancy.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/require.hpp"
#include "farshore/marine/ocean.hpp"
#include "floating/checks.hpp"
#include "floating/wet_hull.hpp"

namespace farshore {
namespace {

constexpr int max_trials = 40;

/// The body and its loads, with no water: `matrix` times the gain in velocity is `wrench` times the step.
struct DryStep {
    DVec3 centre{0};
    glm::dquat rotation;
    Twist start;
    double mass = 0;
    Matrix6 matrix;
    Wrench wrench;
};

}  // namespace

class Buoyancy::Model {
public:
    explicit Model(std::vector<Voxels> parts) : cells(std::move(parts)) {
        require_within("the number of a body's hulls", static_cast<double>(cells.size()), 1, 1000);
        thickness_ = infinity;
        for (const Voxels& hull : cells) {
            const DVec3 size = hull.bounds().size();
            bounds_.include(hull.bounds());
            volume_ += hull.volume();
            thickness_ =
                std::min(thickness_, hull.volume() / std::max({size.x * size.y, size.y * size.z, size.z * size.x}));
        }
    }

    void configure(const BuoyancySettings& wanted) {
        check(wanted);
        const DVec3 size = bounds_.size();
        const double length = std::max({size.x, size.y, size.z, 1e-3});
        const double spacing = wanted.grid_spacing ? *wanted.grid_spacing : std::min(std::sqrt(0.2 * length), length);
        require_within("the buoyancy's grid_spacing, for a body of this size,", spacing, glm::length(size) / 2000, 1e4);
        if (spacing != grid_.spacing()) {
            grid_ = SurfaceGrid(spacing);
            surface = {};
        }
        if (hulls.empty() || wanted.flow_spacing != settings.flow_spacing) {
            hulls.clear();
            for (const Voxels& hull : cells) {
                hulls.emplace_back(hull, wanted.flow_spacing);
            }
        }
        settings = wanted;
    }

    Wrench step(const BodyState& body, const Ocean& ocean, double dt, const Loads& loads, const DVec3& gravity) {
        StepConditions water{ocean, settings, surface, ocean.density(), -gravity.y, dt};
        water.ahead = dt * std::min(4 * dt * dt * highest_frequency_squared(body, water), 1.0);
        DryStep dry{.rotation = glm::normalize(glm::dquat(body.pose.rotation)),
                    .start = {body.velocity, body.angular_velocity},
                    .mass = body.mass,
                    .matrix = Matrix6::diagonal(DVec3(body.mass), DVec3(0))};
        const DMat3 axes = glm::mat3_cast(dry.rotation);
        const DMat3 inertia = axes * DMat3(body.inertia) * glm::transpose(axes);
        dry.centre = body.centre();
        // The gyroscopic torque, taken at the mean of the two spins, does no work.
        const DVec3 momentum = inertia * dry.start.angular;
        dry.matrix.add_angular(inertia - cross_matrix(momentum * (dt / 2)));
        add_scaled(dry.matrix, loads.damping, dt);
        add_scaled(dry.matrix, loads.stiffness, dt * dt);
        dry.wrench = loads.stiffness * (dry.start * -dt);
        dry.wrench += loads.wrench;
        dry.wrench += {gravity * dry.mass, glm::cross(momentum, dry.start.angular)};

        sample_surface(ocean, body.pose.position, axes);
        const Twist end = search(dry, water,
                                 {.velocity = dry.start + Twist{memory ? memory->acceleration * dt : DVec3(0)},
                                  .local_centre = body.centre_of_mass,
                                  .gyration = inertia * (1 / dry.mass)});
        for (WetHull& hull : hulls) {
            hull.finish(end);
        }

        const Twist gain = end - dry.start;
        const Wrench total{(gain.linear / dt - gravity) * dry.mass, inertia * gain.angular / dt};
        report.wrench = total;
        report.wrench.torque -= glm::cross(momentum, dry.start.angular + gain.angular / 2.0);
        report.wrench += loads.wrench * -1;
        report.wrench += loads.damping * gain;
        report.wrench += loads.stiffness * (end * dt);
        return total;
    }

    /// Of the last step.
    struct Memory {
        /// Whether the report's added mass moves with the body. One that has only come up to the water has none moving.
        bool carries_water = false;
        /// A first guess for this step. Guessing the turn too would keep a log rolling.
        DVec3 acceleration{0};
    };

    std::vector<Voxels> cells;
    std::vector<WetHull> hulls;
    BuoyancySettings settings;
    LocalSurface surface;
    BuoyancyReport report;
    std::optional<Memory> memory;

private:
    /// Finds the velocity at the end of the step.
    Twist search(const DryStep& dry, const StepConditions& water, Trial trial) {
        const double ahead = water.ahead;
        // A trial is good enough when it is out by a small part of the draft, at the body's rim.
        const double squared_radius = glm::dot(bounds_.size(), bounds_.size()) / 4;
        const auto overlap = [&](const Twist& a, const Twist& b) {
            return glm::dot(a.linear, b.linear) + squared_radius * glm::dot(a.angular, b.angular);
        };
        const double tolerance = 0.05 * thickness_ * std::min(dry.mass / (water.density * volume_), 1.0);
        const auto small = [&](double squared) { return squared * ahead * ahead < tolerance * tolerance; };
        const double climb = surface_climb(dry.centre, dry.start.linear);

        Twist last;
        double limit = infinity;
        for (int count = 1;; ++count) {
            trial.centre = dry.centre + DVec3(0, ahead * (trial.velocity.linear.y - climb), 0);
            trial.axes = glm::mat3_cast(turn_by(trial.velocity.angular * ahead) * dry.rotation);
            const WaterForces forces = water_forces(water, trial, dry.mass);
            Matrix6 system = dry.matrix;
            add_scaled(system, forces.added_mass, 1);
            Wrench residual = system * (dry.start - trial.velocity);
            residual += dry.wrench * water.dt;
            residual += forces.wrench * water.dt;
            residual += slam(forces, dry.start, water);
            add_scaled(system, forces.damping, water.dt);
            add_scaled(system, forces.stiffness, water.dt * ahead);
            const Twist change = solve(system, residual);
            const double squared = overlap(change, change);
            require_within("the squared speed that its loads give a floating body", squared, 0, 1e18);

            // Each step back halves the longest allowed, so the search closes in on the moment of touching the water.
            if (overlap(change, last) < 0) {
                limit = overlap(last, last) / 4;
            }
            last = squared > limit ? change * std::sqrt(limit / squared) : change;
            trial.velocity = trial.velocity + last;
            if (small(std::min(squared, limit)) || count == max_trials) {
                write_report(forces, dry.centre, water);
                memory = {small(squared / 4), (trial.velocity - dry.start).linear * (count <= 2 ? 1 / water.dt : 0)};
                return trial.velocity;
            }
        }
    }

    void sample_surface(const Ocean& ocean, const DVec3& position, const DMat3& axes) {
        if (ocean.surface().layers().empty()) {
            surface = {};
            return;
        }
        const DVec2 middle = horizontal(position + axes * bounds_.centre());
        const DVec2 reach =
            horizontal(DMat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * bounds_.size()) / 2.0;
        grid_.update(ocean.surface(), middle - reach, middle + reach);
        surface = {grid_, middle};
    }

    /// How fast the surface rises under a point that moves over it.
    double surface_climb(const DVec3& point, const DVec3& velocity) const {
        return surface.grid ? grid_.rise_rate_at(horizontal(point)) + glm::dot(surface.slope, horizontal(velocity)) : 0;
    }

    /// A bound on how fast the body could bob or rock, whichever way up it is.
    double highest_frequency_squared(const BodyState& body, const StepConditions& water) const {
        const DVec3 offset = bounds_.centre() - DVec3(body.centre_of_mass);
        const DVec3 variances = bounds_.size() * bounds_.size() / 12.0 + offset * offset;
        const DVec3 rocking = (variances.x + variances.y + variances.z - variances) / diagonal_of(DMat3(body.inertia));
        return water.density * water.gravity * volume_ / thickness_ *
               std::max({1.0 / body.mass, rocking.x, rocking.y, rocking.z});
    }

    WaterForces water_forces(const StepConditions& water, const Trial& trial, double mass) {
        WaterForces forces;
        for (WetHull& hull : hulls) {
            hull.add_forces(water, trial, forces);
        }
        if (forces.volume == 0) {
            return forces;
        }
        const double afloat = std::min(forces.volume / std::min(mass / water.density, volume_), 1.0);
        if (settings.added_mass) {
            add_scaled(forces.added_mass, rotated(*settings.added_mass, trial.axes), afloat);
            forces.wrench += forces.added_mass * Twist{forces.flow_rate / forces.volume};
        }
        if (settings.damping) {
            const Matrix6 damping = rotated(*settings.damping, trial.axes);
            add_scaled(forces.damping, damping, afloat);
            forces.wrench += damping * ((Twist{forces.flow / forces.volume} - trial.velocity) * afloat);
        }
        return forces;
    }

    /// The impulse that brings newly added mass up to the body's speed (von Kármán 1929). Water that is met more slowly
    /// than its waves can run moves aside instead, unless it is all met in one step.
    Wrench slam(const WaterForces& forces, const Twist& start, const StepConditions& water) const {
        if (forces.volume == 0 || !memory) {
            return {};
        }
        const Twist slip = start - Twist{(forces.flow - forces.flow_rate * water.dt) / forces.volume};
        const Wrench momentum = forces.added_mass * slip;
        const double energy = dot(momentum, slip);
        const double gained = energy - (memory->carries_water ? std::max(dot(report.added_mass * slip, slip), 0.0) : 0);
        if (gained <= 0) {
            return {};
        }
        const double waves = forces.added_mass.rows[1][1] * water.gravity * forces.depth / forces.volume;
        return momentum * -std::min(settings.slamming * gained / (energy + waves * (1 - gained / energy)), 1.0);
    }

    void write_report(const WaterForces& forces, const DVec3& centre, const StepConditions& water) {
        const double share = forces.volume > 0 ? 1 / forces.volume : 0;
        report.volume = forces.volume;
        report.waterplane_area = forces.waterplane_area;
        report.centre_of_buoyancy = centre + forces.volume_moment * share;
        report.buoyant_force = {0, water.density * water.gravity * forces.volume, 0};
        report.water_velocity = forces.flow * share;
        report.added_mass = forces.added_mass;
    }

    Bounds bounds_;
    double volume_ = 0;
    double thickness_ = 0;  ///< The least depth in which a hull could go from dry to sunk.
    SurfaceGrid grid_;
};

Buoyancy::Buoyancy(const Voxels& hull, const BuoyancySettings& settings) : Buoyancy(std::vector{hull}, settings) {}

Buoyancy::Buoyancy(const std::vector<Voxels>& hulls, const BuoyancySettings& settings)
    : model_(std::make_unique<Model>(hulls)) {
    configure(settings);
}

Buoyancy::Buoyancy(Buoyancy&&) noexcept = default;
Buoyancy& Buoyancy::operator=(Buoyancy&&) noexcept = default;
Buoyancy::~Buoyancy() = default;

const BuoyancySettings& Buoyancy::settings() const {
    return model_->settings;
}

void Buoyancy::configure(const BuoyancySettings& settings) {
    model_->configure(settings);
}

std::span<const Voxels> Buoyancy::hulls() const {
    return model_->cells;
}

Wrench Buoyancy::step(const BodyState& body, const Ocean& ocean, float dt, const Loads& loads, Vec3 gravity) {
    check(body, dt, loads, gravity);
    return model_->step(body, ocean, dt, loads, gravity);
}

void Buoyancy::reset() {
    std::ranges::for_each(model_->hulls, &WetHull::reset);
    model_->memory.reset();
}

const BuoyancyReport& Buoyancy::report() const {
    return model_->report;
}

std::vector<float> Buoyancy::wetness(int hull) const {
    require_within("the hull's number", hull, 0, static_cast<double>(model_->cells.size()) - 1);
    const Voxels& cells = model_->cells[hull];
    std::vector<float> shares(cells.data().blocks.size() * block_width);
    if (model_->report.volume > 0) {
        immerse(cells, model_->hulls[hull].placement(), model_->surface, shares);
    }
    shares.resize(cells.cells().size());
    return shares;
}

}  // namespace farshore
