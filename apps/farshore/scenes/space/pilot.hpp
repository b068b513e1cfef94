#pragma once

#include "farshore/engine/script.hpp"
#include "farshore/engine/step_actions.hpp"
#include "farshore/ui/touch_controls.hpp"
#include "scenes/space/battle.hpp"

namespace farshore::space {

/// Turns the mouse, keys, gamepads and fingers into step actions, and steps the battle with them.
class Pilot : public Script {
public:
    static constexpr float dead_zone = 0.1F;     ///< Of a gamepad's stick.
    static constexpr float centre_gain = 0.35F;  ///< A stick is finer near its centre, for aiming.

    /// The game is over for this long before it can start again, so that a last press of the trigger does not.
    static constexpr float mourning_seconds = 1.5F;

    /// `attended` is whether a person flies, for whom the game pauses when they look away.
    Pilot(Entity entity, Battle& battle, bool attended);

    const TouchControls& touch() const { return touch_; }

private:
    void update(float dt) override;
    void fixed_update(float dt) override { battle_.step(dt); }
    void change_phase();
    void send_controls();
    bool asks_to_engage() const;

    Battle& battle_;
    bool attended_;
    ActionMap& map_;
    TouchControls touch_;
    VectorAction steer_;
    VectorAction mouse_;
    AxisAction roll_;
    AxisAction throttle_;
    ButtonAction afterburner_;
    ButtonAction fire_;
    ButtonAction next_target_;
    ButtonAction pause_;
    ButtonAction restart_;
    ButtonAction click_;
    ButtonAction confirm_;

    StepAction<float, float, float, float, bool, bool> hold_;
    StepAction<float, float> nudge_;
    StepAction<Order> order_;
    std::pair<FlightControls, bool> sent_;
    Phase last_phase_ = Phase::title;
};

}  // namespace farshore::space
