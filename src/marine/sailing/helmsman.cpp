#include "sailing/crew.hpp"

namespace farshore {
namespace {

/// No boat sails closer to the wind than this.
constexpr float no_go = radians(30);
/// Where one that has lost its way picks up speed.
constexpr float close_reach = radians(65);

float sign_of(float value) {
    return value < 0 ? -1.0F : 1.0F;
}

}  // namespace

/// The turn to make, to starboard. It goes the long way round rather than tack without the speed to.
float Helmsman::heading_error(const Situation& now) {
    const BoatInstruments& dials = now.instruments;
    const float making_way = glm::smoothstep(0.6F, 0.9F, pace_);
    leeway_ += lag(now.dt, now.scaled(4)) * (making_way * std::clamp(dials.leeway, -0.25F, 0.25F) - leeway_);
    const float error = wrapped(*now.controls.course - dials.heading);
    const float wind = dials.true_wind_angle;
    const float wanted_wind = wrapped(wind - error);
    if (std::abs(wanted_wind) < no_go) {
        return error;
    }
    const bool other_tack = wind * wanted_wind < 0;
    const bool tacking = other_tack && std::abs(wind) + std::abs(wanted_wind) < pi;
    if (tacking) {
        if (std::abs(wind) > radians(40)) {
            gathering_way_ = pace_ < (gathering_way_ ? 0.65F : 0.4F);
        }
        return gathering_way_ && std::abs(wind) > no_go / 2 ? wind - sign_of(wind) * close_reach : error;
    }
    // Pinching a slow boat only stalls its keel.
    const float closest = std::lerp(close_reach, no_go, glm::smoothstep(0.45F, 1.05F, pace_));
    gathering_way_ = pace_ < 0.4F;
    return other_tack ? error
                      : wrapped(wind - sign_of(wanted_wind) * std::max(std::abs(wanted_wind), closest) - leeway_);
}

float Helmsman::rudder_for(const Situation& now, float error, float rudder) {
    // A boat turns about its keel, at its speed times the rudder's angle over the distance between the two.
    const float wheelbase = now.design.rudder().shape.centre.z - now.design.keel().shape.centre.z;
    const float speed = std::max(std::abs(now.headway), 0.1F * wheelbase / now.scaled(1));
    const float wanted_rate = error / now.scaled(1.5F);
    const float turn = (2 * wanted_rate - now.turn_rate) * wheelbase / speed;
    if (now.headway < 0) {
        return -turn * glm::smoothstep(0.0F, 0.2F * speed, -now.headway);
    }
    if (std::isfinite(now.dt) && std::abs(error) < radians(15)) {
        const float rate = std::clamp(error * wheelbase / (speed * now.scaled(1)), -0.2F, 0.2F) / now.scaled(4);
        standing_rudder_ += rate * now.dt;
    } else {
        standing_rudder_ *= 1 - lag(now.dt, now.scaled(3));
    }
    standing_rudder_ = std::clamp(standing_rudder_, -radians(15), radians(15));

    // Past its stall a rudder only brakes.
    constexpr float stall = radians(17);
    const float weathercock = std::clamp(rudder + now.forces.rudder.angle_of_attack, -stall, stall);
    return std::clamp(turn + standing_rudder_, weathercock - stall, weathercock + stall);
}

HelmCall Helmsman::step(const Situation& now, float& rudder) {
    const BoatInstruments& dials = now.instruments;
    pace_ += lag(now.dt, now.scaled(1.5F)) * (dials.speed / std::max(dials.target_speed, 0.05F) - pace_);

    float wanted = now.controls.rudder * Keelboat::max_rudder;
    float urge = std::abs(now.controls.rudder) > 0.5F ? now.controls.rudder : 0;
    if (now.controls.course) {
        const float error = heading_error(now);
        wanted = std::clamp(rudder_for(now, error, rudder), -Keelboat::max_rudder, Keelboat::max_rudder);
        const bool sailable = std::abs(wrapped(dials.true_wind_angle - error)) >= 0.9F * no_go;
        urge = sailable ? sign_of(error) * glm::smoothstep(radians(10), radians(30), std::abs(error)) : 0;
    }
    approach(rudder, wanted, now.dt * Keelboat::max_rudder / now.scaled(0.4F));

    // A backed jib pushes the bow off until the wind is well on the other side.
    const float wind_behind_turn = -sign_of(urge) * dials.true_wind_angle;
    if (std::abs(urge) < 0.5F || urge * backing_ < 0 || std::abs(wind_behind_turn) > radians(35)) {
        backing_ = 0;
    } else if (dials.in_irons) {
        backing_ = sign_of(urge);
    }
    const bool bearing_away = wind_behind_turn > 0 && wind_behind_turn < radians(110);
    const float labouring = std::max(1 - glm::smoothstep(0.2F, 0.5F, pace_),
                                     glm::smoothstep(radians(20), radians(30), std::abs(dials.heel)));
    return {.back_jib = backing_, .ease_main = bearing_away ? std::abs(urge) * labouring : std::abs(backing_)};
}

}  // namespace farshore
