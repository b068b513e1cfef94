#include "scenes/sculpt/sculptor.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/engine/terrain_components.hpp"
#include "farshore/ui/ui.hpp"
#include "farshore/world/world.hpp"

namespace farshore {
namespace {

Vec3 ring_color(BrushMode mode) {
    switch (mode) {
        case BrushMode::raise:
            return {1.6F, 0.95F, 0.25F};
        case BrushMode::lower:
            return {0.3F, 0.9F, 1.7F};
        case BrushMode::paint:
        case BrushMode::unpaint:
            return {1.4F, 0.5F, 1.5F};
        case BrushMode::cut_hole:
        case BrushMode::fill_hole:
            return {1.8F, 0.25F, 0.2F};
        default:
            return Vec3(1.2F);
    }
}

/// Two fingers never land quite together, so one must be alone for this long before it sculpts.
constexpr float touch_delay = 0.15F;

/// As a share of the screen. The middle of a view this low is often sky.
constexpr Vec2 gamepad_aim{0.5F, 0.7F};

/// From one cell to 512 samples across, where the terrain has room.
Range radii_on(const Terrain& terrain, float usual) {
    const double cell = std::max(terrain.cell_size().x, terrain.cell_size().y);
    const double largest = std::min(256 * cell, std::max(terrain.size().x, terrain.size().y) / 2);
    return {std::min(static_cast<float>(cell), usual / 2), std::max(static_cast<float>(largest), usual * 18 / 7)};
}

}  // namespace

Sculptor::Sculptor(Entity ground, const Brush& start)
    : Script(ground),
      brush(start),
      radii(radii_on(ground.get<Terrain>(), start.radius)),
      strengths{start.strength / start.radius * radii.low / 2, start.strength / start.radius * radii.high * 1.3F},
      terrain_(ground.get<Terrain>()),
      sculpting_(app().step_actions(), ground.get<Terrain>(), static_cast<float>(app().settings().step)),
      map_(app().input().map("Sculpt")),
      press_(map_.button("press", {Chord{MouseButton::left}, TouchPress{}, Trigger{}})),
      pointer_(map_.vector("pointer", {PointerPosition{}})),
      modes_{map_.button("raise", {Key::digit_1, GamepadButton::dpad_up}),
             map_.button("lower", {Key::digit_2, GamepadButton::dpad_down}),
             map_.button("smooth", {Key::digit_3, GamepadButton::dpad_right}),
             map_.button("flatten", {Key::digit_4}),
             map_.button("set height", {Key::digit_5}),
             map_.button("ramp", {Key::digit_6}),
             map_.button("noise", {Key::digit_7}),
             map_.button("erode", {Key::digit_8}),
             map_.button("paint", {Key::digit_9}),
             map_.button("unpaint", {Key::digit_0}),
             map_.button("cut hole", {Key::minus}),
             map_.button("fill hole", {Key::equals})},
      next_mode_(map_.button("next brush", {GamepadButton::dpad_left})),
      pick_(map_.button("pick", {Chord{Key::p}, GamepadButton::west})),
      reset_(map_.button("reset", {Chord{Key::r}, GamepadButton::back})),
      undo_(map_.button("undo", {Chord{Key::z, Modifier::control}, GamepadButton::east})),
      redo_(
          map_.button("redo", {Chord{Key::y, Modifier::control}, Chord{Key::z, Modifier::control | Modifier::shift}})),
      resize_(map_.axis("resize", {ButtonPair{Key::left_bracket, Key::right_bracket, 1.5F}})),
      on_paint_(app().ui().on_paint.connect([this](const Canvas& canvas) { show_ramp(canvas); })) {
    map_.set_enabled(true);
}

void Sculptor::update(float dt) {
    // A gamepad has no pointer, so it works on the middle of the screen.
    const InputDevice device = app().input().last_device();
    const bool by_gamepad = device == InputDevice::gamepad;
    const Ray ray = app().screen_to_ray(by_gamepad ? app().screen_size() * gamepad_aim : pointer_.value());
    pointed_at_ = enabled() && (by_gamepad || app().input().pointer()) ? ground_under(terrain_, ray) : std::nullopt;
    take_keys(dt);

    // A slow frame can hold the end of one drag and the start of the next.
    const bool by_mouse = device == InputDevice::keyboard_and_mouse;
    if (press_.released()) {
        if (by_mouse && sent_ray_) {
            follow_mouse(dt, false);
        }
        send_lift();
    }
    if (wants_to_sculpt(dt)) {
        if (by_mouse) {
            follow_mouse(dt, press_.pressed());
        }
        if (press_.held() || !sent_ray_) {
            send_aim(ray, dt);
        }
    }
    if (!press_.held()) {
        send_lift();
    }
}

/// Through every place that the mouse went in this frame with its button down, so that a fast curve stays a curve.
void Sculptor::follow_mouse(float dt, bool new_press) {
    trail_.clear();
    bool down = !new_press;
    for (const InputEvent& event : app().input().events()) {
        const auto* button = std::get_if<MouseButtonEvent>(&event);
        if (button && button->button == MouseButton::left) {
            if (button->down && new_press) {
                trail_.clear();
            }
            if (std::exchange(down, button->down && new_press) || down) {
                trail_.push_back(button->position);
            }
        } else if (const auto* motion = std::get_if<MouseMotionEvent>(&event); motion && down) {
            trail_.push_back(motion->position);
        }
    }
    for (const Vec2 point : trail_) {
        send_aim(app().screen_to_ray(point), dt / static_cast<float>(trail_.size()));
    }
}

bool Sculptor::wants_to_sculpt(float dt) {
    bool second_finger = false;
    for (const InputEvent& event : app().input().events()) {
        if (const auto* touch = std::get_if<TouchEvent>(&event); touch && touch->phase != TouchPhase::moved) {
            const bool lands = touch->phase == TouchPhase::began;
            second_finger |= std::exchange(finger_down_, lands) && lands;
        }
    }
    if (press_.pressed()) {
        delay_left_ = app().input().last_device() == InputDevice::touch ? touch_delay : 0;
    } else if (delay_left_) {
        *delay_left_ -= dt;
    }
    if (!delay_left_) {
        return press_.held();
    }
    if (press_.held() && *delay_left_ > 0) {
        return false;
    }
    delay_left_.reset();
    return press_.held() || !second_finger;
}

void Sculptor::send_aim(const Ray& ray, float seconds) {
    // Only a new ray aims again. Otherwise rising ground would meet it ever sooner, and creep towards the camera.
    if (!sent_ray_ ||
        glm::distance(sent_ray_->at(brush.radius * 10), ray.at(brush.radius * 10)) > 1e-3 * brush.radius) {
        sculpting_.aim.send(ray.origin.x, ray.origin.y, ray.origin.z, ray.direction.x, ray.direction.y, ray.direction.z,
                            seconds);
        sent_ray_ = ray;
    }
}

void Sculptor::send_lift() {
    if (std::exchange(sent_ray_, std::nullopt)) {
        sculpting_.lift.send();
    }
}

void Sculptor::take_keys(float dt) {
    for (std::size_t mode = 0; mode < modes_.size(); ++mode) {
        if (modes_[mode].pressed()) {
            brush.mode = static_cast<BrushMode>(mode);
        }
    }
    if (next_mode_.pressed()) {
        brush.mode = static_cast<BrushMode>((static_cast<int>(brush.mode) + 1) % mode_count);
    }
    if (pick_.pressed() && pointed_at_) {
        brush.height = terrain_.height_at(*pointed_at_);
        brush.layer = terrain_.layer_at(*pointed_at_);
    }
    // A small brush with a large one's strength would throw up spires.
    const float radius = std::clamp(brush.radius * std::exp(resize_.value(dt)), radii.low, radii.high);
    if (const float before = std::exchange(brush.radius, radius); before != radius) {
        brush.strength = std::clamp(brush.strength * radius / before, strengths.low, strengths.high);
    }
    if (std::exchange(sent_brush_, brush) != brush) {
        sculpting_.set_brush.send(brush.mode, brush.radius, brush.strength, brush.hardness, brush.height, brush.layer,
                                  brush.seed);
    }
    if (reset_.pressed()) {
        reset();
    }
    if (undo_.pressed()) {
        undo();
    }
    if (redo_.pressed()) {
        redo();
    }
}

void Sculptor::late_update(float) {
    const std::optional<Stroke>& stroke = sculpting_.stroke();
    const std::optional<DVec2> centre = stroke ? stroke->position() : pointed_at_;
    entity().get<TerrainRenderer>().look.ring =
        centre ? std::optional(GroundRing{*centre, brush.radius, ring_color(brush.mode)}) : std::nullopt;
}

void Sculptor::show_ramp(const Canvas& canvas) const {
    const std::optional<Stroke>& stroke = sculpting_.stroke();
    if (!stroke || brush.mode != BrushMode::ramp) {
        return;
    }
    const auto on_screen = [&](DVec2 spot) {
        return app().view().world_to_screen({spot.x, terrain_.height_at(spot), spot.y}, app().screen_size());
    };
    if (const auto from = on_screen(stroke->start()), to = on_screen(stroke->position()); from && to) {
        canvas.line(*from, *to, Ink(1), 2);
    }
}

}  // namespace farshore
