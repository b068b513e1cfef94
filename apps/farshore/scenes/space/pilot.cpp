#include "scenes/space/pilot.hpp"

#include <algorithm>

namespace farshore::space {
namespace {

constexpr float stick_travel_points = 190;
/// With no window, nobody can leave the title, so it leaves by itself.
constexpr float headless_title_seconds = 6;

bool is_press(const InputEvent& event) {
    if (const auto* key = std::get_if<KeyEvent>(&event)) {
        const std::array others{Key::g, Key::grave, Key::escape, Key::tab, Key::print_screen};
        return key->down && key->key < Key::left_control && std::ranges::find(others, key->key) == others.end();
    }
    const auto* button = std::get_if<GamepadButtonEvent>(&event);
    const auto* axis = std::get_if<GamepadAxisEvent>(&event);
    return std::holds_alternative<TouchEvent>(event) || (button != nullptr && button->down) ||
           (axis != nullptr && std::abs(axis->value) > 0.5F);
}

bool is_loss_of_focus(const InputEvent& event) {
    const auto* focus = std::get_if<FocusEvent>(&event);
    return focus != nullptr && !focus->focused;
}

}  // namespace

Pilot::Pilot(Entity entity, Battle& battle, bool attended)
    : Script(entity),
      battle_(battle),
      attended_(attended),
      map_(app().input().map("Flight")),
      touch_(app().ui(), app().input(), map_),
      steer_(touch_.stick("steer", {"STEER", {128, -128}, 84}, {Stick{.dead_zone = dead_zone}, arrow_keys})),
      mouse_(map_.vector("mouse", {MouseMotion{.scale = Vec2(1 / stick_travel_points)}})),
      roll_(touch_.axis(
          "roll", {"⟲", {76, -262}}, {"⟳", {180, -262}},
          {ButtonPair{Key::a, Key::d}, ButtonPair{GamepadButton::left_shoulder, GamepadButton::right_shoulder},
           StickAxis{GamepadAxis::right_x}})),
      throttle_(
          touch_.axis("throttle", {"THR−", {-148, -232}}, {"THR+", {-66, -232}},
                      {ButtonPair{Key::s, Key::w}, ButtonPair{GamepadButton::dpad_down, GamepadButton::dpad_up}})),
      afterburner_(touch_.button("afterburner", {"BURN", {-214, -134}, 40},
                                 {Key::left_shift, Key::right_shift, Trigger{Side::left}})),
      fire_(touch_.button("fire", {"FIRE", {-98, -112}, 58}, {MouseButton::left, Key::space, Trigger{Side::right}})),
      next_target_(touch_.button("next target", {"NEXT", {-66, -312}},
                                 {Chord{Key::tab}, Key::t, MouseButton::right, GamepadButton::north})),
      pause_(touch_.button("pause", {"II", {-44, 44}, 24}, {Key::escape, Key::p, GamepadButton::start})),
      restart_(map_.button("restart", {Key::r, GamepadButton::back})),
      click_(map_.button("engage", {MouseButton::left})),
      confirm_(map_.button("confirm", {Key::enter, GamepadButton::south, TouchPress{}})),
      hold_(app().step_actions(), "hold",
            [this](float x, float y, float roll, float throttle, bool afterburner, bool trigger) {
                battle_.hold({{x, y}, roll, throttle, afterburner}, trigger);
            }),
      nudge_(app().step_actions(), "nudge", [this](float x, float y) { battle_.nudge({x, y}); }),
      order_(app().step_actions(), "order", [this](Order order) { battle_.obey(order); }) {}

void Pilot::update(float) {
    if (std::exchange(last_phase_, battle_.phase) == Phase::flying && battle_.phase != Phase::flying) {
        app().set_pointer_locked(false);
    }
    change_phase();
    send_controls();
}

bool Pilot::asks_to_engage() const {
    const bool confirmed = confirm_.pressed() || fire_.pressed() || click_.pressed();
    switch (battle_.phase) {
        case Phase::title:
            return confirmed || std::ranges::any_of(app().input().events(), is_press) ||
                   (app().settings().headless && battle_.seconds_in_phase > headless_title_seconds);
        case Phase::paused:
            return confirmed || pause_.pressed();
        case Phase::lost:
            return confirmed && battle_.seconds_in_phase > mourning_seconds;
        default:
            return false;
    }
}

void Pilot::change_phase() {
    const bool covered = app().ui().modal != nullptr;
    if (battle_.phase == Phase::flying) {
        const bool looks_away = covered || std::ranges::any_of(app().input().events(), is_loss_of_focus);
        if (pause_.pressed() || (attended_ && looks_away)) {
            order_.send(Order::pause);
        } else if (click_.pressed() && attended_) {
            app().set_pointer_locked(true);
        }
    } else if (!covered && (restart_.pressed() || asks_to_engage())) {
        order_.send(restart_.pressed() ? Order::restart : Order::engage);
        app().set_pointer_locked(attended_ && app().input().last_device() == InputDevice::keyboard_and_mouse);
    }
}

void Pilot::send_controls() {
    const Vec2 steer = steer_.level() * std::lerp(centre_gain, 1.0F, glm::length(steer_.level()));
    const std::pair held(FlightControls{steer, roll_.level(), throttle_.level(), afterburner_.held()}, fire_.held());
    if (std::exchange(sent_, held) != held) {
        hold_.send(steer.x, steer.y, held.first.roll, held.first.throttle, held.first.afterburner, held.second);
    }
    if (const Vec2 push = mouse_.displacement(); push != Vec2(0) && app().pointer_locked()) {
        nudge_.send(push.x, push.y);
    }
    // A tap may be over before the next step.
    if (fire_.pressed()) {
        order_.send(Order::shoot);
    }
    if (next_target_.pressed()) {
        order_.send(Order::next_target);
    }
}

}  // namespace farshore::space
