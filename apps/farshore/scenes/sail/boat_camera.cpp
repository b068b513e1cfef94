#include "scenes/sail/boat_camera.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/attitude.hpp"
#include "farshore/engine/engine.hpp"

namespace farshore {
namespace {

constexpr Vec2 turn_a_point{0.005F};
constexpr Vec2 turn_a_second{1.6F, 1};
// From dead astern, close-hauled sails are edge on.
constexpr float quarter = radians(24);

float heading_of(const Transform& transform) {
    return Attitude::of(transform.rotation).heading;
}

float lag(float dt, float seconds) {
    return 1 - std::exp(-dt / seconds);
}

}  // namespace

BoatCamera::BoatCamera(Entity entity, Entity boat, Vantage start)
    : Script(entity), vantage(start), boat_(boat), heading_(heading_of(boat.transform())) {
    aims_ = {{{0, radians(2), 2.4F}, {0, radians(-2), 0}, {heading_ + radians(70), radians(6), 2.8F}}};
    ActionMap& map = app().input().map("Sail");
    turn_ = map.vector("look", {MouseMotion{MouseButton::left, Modifier::any, turn_a_point},
                                MouseMotion{MouseButton::right, Modifier::any, turn_a_point},
                                TouchDrag{1, turn_a_point}, Stick{Side::right, turn_a_second}});
    zoom_ = map.axis("zoom", {Wheel{.scale = 0.14F}, Pinch{},
                              ButtonPair{GamepadButton::left_shoulder, GamepadButton::right_shoulder, 1.2F}});
    next_ = map.button("camera", {Key::c, GamepadButton::north});
    entity.add<Camera>();
}

void BoatCamera::late_update(float dt) {
    if (next_.pressed()) {
        vantage = static_cast<Vantage>((static_cast<std::size_t>(vantage) + 1) % aims_.size());
    }
    Aim& aim = aims_.at(static_cast<std::size_t>(vantage));
    aim.bearing += turn_.value(dt).x;
    aim.pitch = std::clamp(aim.pitch + turn_.value(dt).y, radians(-70), radians(85));
    aim.lengths = std::clamp(aim.lengths * std::exp(-zoom_.value(dt)), 0.8F, 60.0F);

    const Transform boat = app().shown_transform(boat_);
    heading_ += std::remainder(heading_of(boat) - heading_, 2 * pi) * lag(dt, 1.2F);
    height_ = std::lerp(height_, static_cast<float>(boat.position.y), lag(dt, 0.7F));
    seat_ = std::lerp(seat_, std::clamp(4 * (boat.rotation * Vec3(1, 0, 0)).y, -1.0F, 1.0F), lag(dt, 1.5F));
    const float wind_side = std::copysign(1.0F, boat_.get<Sailboat>().instruments().true_wind_angle);
    windward_ = std::lerp(windward_, wind_side, lag(dt, 3));
    entity().get<Camera>().field_of_view = radians(vantage == Vantage::deck ? 68 : 50);
    if (vantage == Vantage::deck) {
        sit_at_helm(aim, boat);
    } else {
        stand_off(aim, boat.position, vantage == Vantage::chase ? heading_ - windward_ * quarter : 0);
    }
}

void BoatCamera::stand_off(const Aim& aim, const DVec3& boat, float heading) {
    const BoatDesign& design = boat_.get<Sailboat>().design();
    const float distance = aim.lengths * design.settings().length;
    const DVec3 target(boat.x, height_ + std::min(0.42F * design.rig().masthead.y, 0.26F * distance), boat.z);
    Transform& transform = entity().transform();
    transform.position = target - DVec3(direction_in_sky(heading + aim.bearing, -aim.pitch) * distance);
    // The chase camera rides over the waves; the orbit camera may dip under them.
    const DVec2 spot = horizontal(transform.position);
    float below = vantage == Vantage::chase ? Sea::of(app().world()).ocean.surface().height_at(spot) : -1000;
    app().world().each<Terrain>([&](Entity, const Terrain& land) { below = std::max(below, land.height_at(spot)); });
    const double clearance = transform.position.y - below - 1;
    transform.position.y += 0.5 * (std::hypot(clearance, 1.5) - clearance);
    transform.look_at(target);
}

void BoatCamera::sit_at_helm(const Aim& aim, const Transform& boat) {
    const BoatDesign& design = boat_.get<Sailboat>().design();
    const BoatSettings& size = design.settings();
    Transform& transform = entity().transform();
    transform.position = boat.apply({0.29F * size.beam * seat_, design.freeboard() + 1.05F, 0.43F * size.length});
    // A sailor keeps their head nearly level.
    transform.look_at(transform.position + DVec3(direction_in_sky(heading_of(boat) + aim.bearing, -aim.pitch)),
                      glm::mix(up, boat.rotation * up, 0.25F));
}

}  // namespace farshore
