#include "scenes/sail/helm.hpp"

#include <algorithm>

#include "farshore/engine/engine.hpp"

namespace farshore {
namespace {

constexpr float tiller_a_second = 3;
constexpr float sheet_a_second = 0.35F;
// A thumb that steers strays up and down too.
constexpr float sheet_dead_zone = 0.55F;
constexpr float turn_carries_seconds = 0.6F;

}  // namespace

Helm::Helm(Entity boat)
    : Script(boat),
      boat_(boat.get<Sailboat>()),
      touch_(app().ui(), app().input(), app().input().map("Sail")),
      order_(app().step_actions(), "helm",
             [this](float tiller, float main, float jib, bool automatic, SpinnakerUse spinnaker) {
                 orders_ = {tiller, main, jib, automatic, spinnaker};
             }) {
    stick_ = touch_.stick("helm", {"HELM", {110, -110}, 64}, {wasd, arrow_keys, Stick{Side::left}});
    jib_sheet_ = touch_.axis("jib sheet", {"JIB IN", {-130, -60}, 28}, {"JIB OUT", {-60, -60}, 28},
                             {ButtonPair{Key::e, Key::q}, Trigger{Side::right, -1}, Trigger{Side::left}});
    ActionMap& map = app().input().map("Sail");
    toggle_trim_ = map.button("automatic trim", {Key::t, GamepadButton::west});
    next_spinnaker_ = map.button("spinnaker", {Key::space, GamepadButton::east});
}

void Helm::add_controls(Panel& panel) {
    panel.toggle("Automatic trim", wanted_.automatic_trim);
    panel.select("Spinnaker", wanted_.spinnaker, {"Auto", "Up", "Down"});
}

float Helm::course_on_release() const {
    const BoatInstruments& now = boat_.instruments();
    const float leeway = now.speed > 1 ? std::clamp(now.leeway, -0.1F, 0.1F) : 0;
    return now.heading + leeway - turn_carries_seconds * entity().get<Rigidbody>().angular_velocity().y;
}

void Helm::update(float) {
    const Vec2 stick = stick_.value();
    wanted_.tiller = stick.x;
    wanted_.main_sheet = std::abs(stick.y) > sheet_dead_zone ? stick.y : 0;
    wanted_.jib_sheet = jib_sheet_.value();
    wanted_.automatic_trim =
        wanted_.automatic_trim != toggle_trim_.pressed() && wanted_.main_sheet == 0 && wanted_.jib_sheet == 0;
    if (next_spinnaker_.pressed()) {
        wanted_.spinnaker =
            boat_.trim().sails[Sail::spinnaker].hoist > 0.5F ? SpinnakerUse::stowed : SpinnakerUse::hoisted;
    }
    if (std::exchange(sent_, wanted_) != wanted_) {
        order_.send(sent_.tiller, sent_.main_sheet, sent_.jib_sheet, sent_.automatic_trim, sent_.spinnaker);
    }
}

void Helm::fixed_update(float dt) {
    BoatControls& controls = boat_.controls;
    if (orders_.tiller != 0) {
        const float now =
            std::exchange(controls.course, std::nullopt) ? boat_.trim().rudder / Keelboat::max_rudder : controls.rudder;
        controls.rudder = now + std::clamp(orders_.tiller - now, -tiller_a_second * dt, tiller_a_second * dt);
    } else if (!controls.course) {
        controls.course = course_on_release();
    }
    controls.automatic_trim = orders_.automatic_trim;
    controls.main_sheet = std::clamp(controls.main_sheet + orders_.main_sheet * sheet_a_second * dt, 0.0F, 1.0F);
    controls.jib_sheet = std::clamp(controls.jib_sheet + orders_.jib_sheet * sheet_a_second * dt, 0.0F, 1.0F);
    controls.spinnaker = orders_.spinnaker;
}

}  // namespace farshore
