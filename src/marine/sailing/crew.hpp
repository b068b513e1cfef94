#pragma once

#include <algorithm>
#include <cmath>

#include "farshore/marine/keelboat.hpp"

namespace farshore {

/// Into -π to π.
inline float wrapped(float angle) {
    return std::remainder(angle, 2 * pi);
}

/// Moves `value` towards `target` by at most `step`.
inline void approach(float& value, float target, float step) {
    value += std::clamp(target - value, -step, step);
}

/// The share of the way that a first-order lag of `seconds` goes in `dt`.
inline float lag(float dt, float seconds) {
    return 1 - std::exp(-dt / seconds);
}

/// What the crew can see and feel in one step.
struct Situation {
    const BoatDesign& design;
    const BoatControls& controls;
    const BoatInstruments& instruments;
    const BoatForces& forces;  ///< Of the last step.
    Vec3 apparent_wind;        ///< See `apparent_wind`.
    float turn_rate;           ///< rad/s to starboard.
    float headway;             ///< m/s forward through the water at the stern.
    float dt;                  ///< Infinite at the first step, which puts everything where it belongs at once.

    /// Seconds for a manoeuvre that takes a 9 m boat `seconds`, by Froude's scaling.
    float scaled(float seconds) const { return seconds * std::sqrt(design.settings().length / 9); }
};

/// What the helm asks of the trimmers.
struct HelmCall {
    float back_jib = 0;   ///< The way to push the bow: 1 for starboard, -1 for port, 0 to let it draw.
    float ease_main = 0;  ///< From 0 to 1, to let the boat bear away.
};

/// Steers as told, or holds a course.
class Helmsman {
public:
    HelmCall step(const Situation& now, float& rudder);

private:
    float heading_error(const Situation& now);
    float rudder_for(const Situation& now, float error, float rudder);

    float leeway_ = 0;
    float standing_rudder_ = 0;  ///< What holds the boat straight against its weather helm.
    float pace_ = 0;             ///< Speed over the polar's.
    bool gathering_way_ = true;
    float backing_ = 0;
};

/// Chooses sails from the polar, hoists, reefs and sheets them, and lets the wind swing them.
class Trimmers {
public:
    void step(const Situation& now, const HelmCall& call, BySail<SailTrim>& sails);

    float target_speed() const { return target_.speed; }
    /// As in `BoatControls`.
    float sheet(Sail sail) const;

private:
    void choose_sails(const Situation& now);
    void choose_side(const Situation& now);
    float wanted_sheet(const Situation& now, const HelmCall& call, Sail sail) const;

    /// The true wind, its angle and the order that `target_` was found for.
    struct Question {
        float speed = -1;
        float angle = 0;
        SpinnakerUse spinnaker = SpinnakerUse::automatic;
    };

    Vec2 true_wind_{0};  ///< Smoothed: its speed, and its angle on either side.
    Vec3 apparent_wind_{0};
    Question asked_{};
    float since_asked_ = 0;
    SteadySailing target_{};
    float side_ = 1;  ///< That the sails belong on.
    float gust_ease_ = 0;
    BySail<float> sheets_{};  ///< The angles that they allow.
};

}  // namespace farshore
