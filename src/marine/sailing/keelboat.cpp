#include "farshore/marine/keelboat.hpp"

#include "farshore/core/attitude.hpp"
#include "farshore/core/require.hpp"
#include "farshore/marine/ocean.hpp"
#include "sailing/crew.hpp"
#include "sailing/sails.hpp"

namespace farshore {
namespace {

BoatControls within_range(BoatControls controls) {
    const auto limit = [](float& value, float low, float high) {
        value = std::isfinite(value) ? std::clamp(value, low, high) : 0;
    };
    limit(controls.rudder, -1, 1);
    limit(controls.main_sheet, 0, 1);
    limit(controls.jib_sheet, 0, 1);
    if (controls.course) {
        limit(*controls.course, -1e6F, 1e6F);
    }
    if (controls.reef) {
        limit(*controls.reef, 0, 1);
    }
    return controls;
}

float bearing_of(Vec3 direction) {
    return std::atan2(direction.x, -direction.z);
}

void read_instruments(BoatInstruments& dials, const BodyState& body, const Ocean& ocean, const FluidMedium& air,
                      Vec3 apparent) {
    const auto [heading, pitch, heel] = Attitude::of(body.pose.rotation);
    const Vec3 current(ocean.settings().current.x, 0, ocean.settings().current.y);
    const Vec3 velocity = body.velocity - current;
    const Vec3 wind = air.velocity_at({body.pose.position.x, 10, body.pose.position.z}) - current;
    const float drift = wrapped(bearing_of(velocity) - heading);
    const float speed = glm::length(horizontal(velocity));

    dials.speed = std::abs(drift) > pi / 2 && speed > 0 ? -speed : speed;
    dials.heading = heading;
    dials.heel = heel;
    dials.pitch = pitch;
    dials.leeway = dials.speed > 0.01F ? drift : 0;
    dials.true_wind_speed = glm::length(horizontal(wind));
    dials.true_wind_angle = wrapped(bearing_of(-wind) - heading);
    dials.apparent_wind_speed = glm::length(horizontal(apparent));
    dials.apparent_wind_angle = bearing_of(-apparent);
    dials.in_irons = std::abs(dials.true_wind_angle) < radians(30) && dials.speed < 0.3F * dials.target_speed;
}

}  // namespace

struct Keelboat::State {
    BoatDesign design;
    bool started = false;
    Helmsman helm{};
    Trimmers trimmers{};
    BoatTrim trim{};
    BoatForces forces{};
    BoatInstruments instruments{};
};

Keelboat::Keelboat(BoatDesign design) : state_(std::make_unique<State>(std::move(design))) {}
Keelboat::Keelboat(Keelboat&&) noexcept = default;
Keelboat& Keelboat::operator=(Keelboat&&) noexcept = default;
Keelboat::~Keelboat() = default;

Loads Keelboat::step(const BodyState& body, const Ocean& ocean, const FluidMedium& air, double displaced_volume,
                     float dt) {
    require_within("the time step", dt, 1e-6, 1);
    auto& [design, started, helm, trimmers, trim, forces, instruments] = *state_;
    const BoatControls orders = within_range(controls);
    const Vec3 apparent = apparent_wind(design, body, air);
    read_instruments(instruments, body, ocean, air, apparent);

    const Situation now{.design = design,
                        .controls = orders,
                        .instruments = instruments,
                        .forces = forces,
                        .apparent_wind = apparent,
                        .turn_rate = -body.angular_velocity.y,
                        .headway = forces.rudder.immersion > 0
                                       ? glm::dot(forces.rudder.flow, body.pose.rotation * Vec3(0, 0, 1))
                                       : instruments.speed,
                        .dt = started ? dt : infinity};
    trimmers.step(now, helm.step(now, trim.rudder), trim.sails);
    const Vec2 seats =
        glm::mix(Vec2(trim.crew, trim.crew_aft), best_crew_position(design, body, forces), lag(dt, now.scaled(1.5F)));
    trim.crew = seats.x;
    trim.crew_aft = seats.y;
    instruments.target_speed = trimmers.target_speed();
    instruments.main_sheet = trimmers.sheet(Sail::main);
    instruments.jib_sheet = trimmers.sheet(trim.sails[Sail::spinnaker].hoist > 0.5F ? Sail::spinnaker : Sail::jib);
    if (controls.automatic_trim) {
        controls.main_sheet = instruments.main_sheet;
        controls.jib_sheet = instruments.jib_sheet;
    }
    started = true;

    forces = boat_forces(design, trim, body, ocean, air,
                         static_cast<float>(displaced_volume / design.hydrostatics().volume));
    Loads loads{.wrench = forces.total()};
    add_foil_damping(loads, forces.keel, design.keel().shape, body, ocean.density());
    add_foil_damping(loads, forces.rudder, rudder_shape(design, trim.rudder), body, ocean.density());
    for (const Sail sail : all_sails) {
        add_foil_damping(loads, forces.sails[sail], sail_shape(design, sail, trim.sails[sail]), body, air.density());
    }
    return loads;
}

void Keelboat::reset() {
    *state_ = {.design = state_->design};
}

const BoatDesign& Keelboat::design() const {
    return state_->design;
}

const BoatTrim& Keelboat::trim() const {
    return state_->trim;
}

const BoatForces& Keelboat::forces() const {
    return state_->forces;
}

const BoatInstruments& Keelboat::instruments() const {
    return state_->instruments;
}

}  // namespace farshore
