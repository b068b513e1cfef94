#include "scenes/sculpt/flight_autoplay.hpp"

#include <cmath>

#include "farshore/engine/engine.hpp"
#include "scenes/sculpt/sculptor.hpp"

namespace farshore {

void FlightAutoplay::update(float) {
    const auto* flight = camera_.find<FlyCamera>();
    if (!flight) {
        return;
    }
    const Terrain& terrain = entity().get<Terrain>();
    const DVec3 eye = camera_.transform().position;
    const double span = std::min(terrain.size().x, terrain.size().y);
    const DVec2 middle = terrain.origin() + terrain.size() / 2.0;
    const DVec2 out = horizontal(eye) - middle;
    const double onward = std::atan2(out.x, -out.y) + 0.6;
    const DVec2 way = middle + 0.3 * span * DVec2(std::sin(onward), -std::cos(onward)) - horizontal(eye);
    const double turn = std::remainder(std::atan2(way.x, -way.y) - flight->bearing(), 2 * pi);
    hold(Key::arrow_right, turn > 0.1);
    hold(Key::arrow_left, turn < -0.1);

    // Low enough for grass and trees to stream in, and fast, if the map has room.
    const double height = (eye.y - terrain.height_at(horizontal(eye))) / std::min(0.1 * span, 45.0);
    const bool drags = std::fmod(app().time(), 2) > 1;
    hold(Key::w, height < 6);
    hold(Key::left_shift, span > 1000 && !drags);
    hold(Key::q, height > 1.2);
    hold(Key::e, height < 0.8);

    // The first brush is sized for a view from far off.
    hold(Key::left_bracket, entity().get<Sculptor>().brush.radius > 20 && app().time() < 3);
    const Vec2 pointer = app().screen_size() * Vec2(0.62F, 0.8F);
    app().inject(MouseMotionEvent{pointer, Vec2(0)});
    if (std::exchange(dragging_, drags) != drags) {
        app().inject(MouseButtonEvent{MouseButton::left, drags, pointer});
    }
}

void FlightAutoplay::hold(Key key, bool down) {
    if (std::exchange(held_[key], down) != down) {
        app().inject(KeyEvent{key, down});
    }
}

}  // namespace farshore
