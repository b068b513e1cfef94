#include "scenes/space/autoplay.hpp"

#include <cmath>

#include "scenes/space/pilot.hpp"

namespace farshore::space {
namespace {

constexpr std::uint32_t own_gamepad = 0xA070;
constexpr float firing_range = 190;

/// Undoes the stick's dead zone, and its fineness near the centre.
Vec2 stick_for(Vec2 steer) {
    constexpr float linear = Pilot::centre_gain;
    const float wanted = glm::length(steer) + 1e-6F;
    const float level = (std::sqrt(linear * linear + 4 * (1 - linear) * wanted) - linear) / (2 * (1 - linear));
    return steer / wanted * std::lerp(Pilot::dead_zone, 1.0F, std::min(level, 1.0F));
}

}  // namespace

Vec3 Autoplay::away_from_danger() const {
    const PlayerFlight& ship = battle_.player;
    Vec3 push(0);
    const auto avoid = [&](const MovingSphere& danger, float seconds) {
        if (time_of_contact({ship.pose.position, ship.velocity(), 12}, danger, seconds)) {
            const Vec3 away(ship.pose.position - danger.position);
            push += 2.0F * glm::normalize(away - ship.forward() * (glm::dot(away, ship.forward()) + 1e-3F));
        }
    };
    for (const Rock& rock : battle_.field.rocks()) {
        avoid(rock, 1.3F);
    }
    for (const auto& fighter : battle_.fighters) {
        if (fighter) {
            avoid(fighter->sphere(), 0.5F);
        }
    }
    return push;
}

void Autoplay::update(float dt) {
    const auto push = [&](GamepadAxis axis, float value) { app().inject(GamepadAxisEvent{axis, value, own_gamepad}); };
    const auto press = [&](GamepadButton button, bool down) {
        app().inject(GamepadButtonEvent{button, down, own_gamepad});
    };
    if (battle_.phase == Phase::title || (battle_.phase == Phase::lost && battle_.seconds_in_phase > 3)) {
        press(GamepadButton::south, true);
        press(GamepadButton::south, false);
    }
    if (battle_.phase != Phase::flying || dt <= 0) {
        app().inject(GamepadRemovedEvent{own_gamepad});
        return;
    }

    // What it does now is heard a frame late, so it looks that far ahead.
    PlayerFlight ship = battle_.player;
    ship.step(held_, dt);
    std::optional<Lead> lead;
    if (battle_.target()) {
        MovingSphere target = battle_.target()->sphere();
        target.position += DVec3(target.velocity * dt);
        lead = lead_point({ship.pose.position, ship.velocity()}, target, battle_.bolts.settings().speed);
    }
    const Vec3 gap((lead ? lead->point : DVec3(0, 0, -300)) - ship.pose.position);
    const float range = glm::length(gap) + 1e-3F;
    const Vec3 aim = gap / range;
    if (const double passed = app().time() - std::exchange(last_time_, app().time()); passed > 0) {
        drift_ = (aim - std::exchange(last_aim_, aim)) / static_cast<float>(passed);
    }
    const Quat to_ship = glm::conjugate(ship.pose.rotation);
    const Vec3 seen = to_ship * (aim + away_from_danger());
    const float error = std::atan2(std::hypot(seen.x, seen.y), -seen.z);
    const Vec2 way = glm::normalize(Vec2(seen.x, 1e-6F - seen.y));
    // It follows the pipper's own drift, as a practised hand does, and means to be on it a moment from now. The stick
    // stays put for a whole step, so that moment is no shorter.
    const Vec3 drift = glm::length(drift_) < 2 ? to_ship * drift_ : Vec3(0);
    const float moment = std::max({dt, static_cast<float>(app().settings().step), 0.15F});
    const FlightSettings& model = ship.settings();
    const float coasting = -std::expm1(-model.turn_response * moment) / model.turn_response;
    const Vec2 turn = way * error + Vec2(drift.x, -drift.y) * moment + Vec2(ship.spin().y, ship.spin().x) * coasting;
    held_ = {turn / (moment - coasting) / Vec2(model.yaw_rate, model.pitch_rate), error > 0.4F ? 0.5F * way.x : 0};
    const Vec2 stick = stick_for(held_.steer);
    const float miss = glm::length(glm::cross(aim, ship.forward())) * range;
    const bool on_target = lead && glm::dot(aim, ship.forward()) > 0 && miss < 3 * fighter_radius;

    push(GamepadAxis::left_x, stick.x);
    push(GamepadAxis::left_y, stick.y);
    push(GamepadAxis::right_x, held_.roll);
    push(GamepadAxis::right_trigger, on_target && range < firing_range ? 1 : 0);
    push(GamepadAxis::left_trigger, lead && range > 380 && error < 0.2F ? 1 : 0);
    press(GamepadButton::dpad_up, range > 90 && error < 0.5F && ship.throttle < 0.85F);
    press(GamepadButton::dpad_down, (range < 60 || error > 1) && ship.throttle > 0.3F);
}

}  // namespace farshore::space
