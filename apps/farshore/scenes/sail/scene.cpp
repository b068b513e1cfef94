#include "scenes/sail/scene.hpp"

#include "farshore/engine/engine.hpp"
#include "scenes/sail/autoplay.hpp"
#include "scenes/sail/boat_model.hpp"
#include "scenes/sail/crates.hpp"
#include "scenes/sail/crew_figures.hpp"
#include "scenes/sail/helm.hpp"
#include "scenes/sail/instruments.hpp"
#include "scenes/sail/spray.hpp"
#include "scenes/sail/x_ray.hpp"

namespace farshore {
namespace {

std::vector<Hint> hints_for(InputDevice device) {
    switch (device) {
        case InputDevice::touch:
            return {{"Stick", "steer; up and down, main sheet"}, {"Drag", "look"}, {"Pinch", "zoom"}};
        case InputDevice::gamepad:
            return {{"Left stick", "steer, main sheet"},
                    {"Triggers", "jib sheet"},
                    {"Right stick", "look"},
                    {"X", "auto trim"},
                    {"B", "spinnaker"},
                    {"Y", "camera"},
                    {"A", "crate"}};
        default:
            return {{"A D", "steer"},      {"Drag", "look"},     {"C", "camera"},    {"B", "crate"},
                    {"W S", "main sheet"}, {"E Q", "jib sheet"}, {"T", "auto trim"}, {"Space", "spinnaker"}};
    }
}

/// The panel, the shortcuts, the hints and the log.
class Controls : public Script {
public:
    Controls(Entity boat, Entity sea, BoatCamera& camera) : Script(boat), panel_(app().ui(), "Wind and sea") {
        // Beside a coast, the view matters more.
        panel_.starts_folded = static_cast<bool>(app().world().find("Ground"));
        sea.get<Weather>().add_controls(panel_);
        panel_.heading("Show");
        panel_.select("", camera.vantage, {"Chase", "Deck", "Orbit"});
        panel_.toggle("Forces", boat.get<XRay>().shows_forces);
        panel_.toggle("Buoyancy cells", boat.get<XRay>().shows_cells);
        panel_.toggle("Water's wireframe", sea.get<WaterMesh>().look.wireframe);
        panel_.button("Drop a crate", [boat] { boat.get<Crates>().drop(); });
        boat.get<Helm>().add_controls(boat.get<Instruments>().panel);
        drop_ = app().input().map("Sail").button("crate", {Key::b, GamepadButton::south});
        app().add_statistic("distance_m", [this] { return distance_; });
        app().add_statistic("max_heel_deg", [this] { return degrees(max_heel_); });
    }

private:
    void update(float) override {
        if (drop_.pressed()) {
            entity().get<Crates>().drop();
        }
        panel_.visible = app().input().map("Sail").enabled();
        const std::optional<InputDevice> device =
            panel_.visible ? std::optional(app().input().last_device()) : std::nullopt;
        if (std::exchange(hinted_, device) != device && device) {
            app().ui().hints = hints_for(*device);
        }
    }

    void fixed_update(float dt) override {
        distance_ += glm::length(horizontal(entity().get<Rigidbody>().velocity())) * dt;
        max_heel_ = std::max(max_heel_, std::abs(entity().get<Sailboat>().instruments().heel));
    }

    Panel panel_;
    ButtonAction drop_;
    std::optional<InputDevice> hinted_;
    double distance_ = 0;
    float max_heel_ = 0;
};

}  // namespace

void build_sail_scene(App& app, const SailingSettings& settings) {
    World& world = app.world();
    const float wind = radians(settings.forecast.wind_from);
    const auto from_start = [&](float off_wind_degrees, float metres) {
        return settings.start + DVec2(horizontal(direction_in_sky(wind + radians(off_wind_degrees), 0)) * metres);
    };
    const Entity sea = world.create("Sea");
    sea.add<Weather>(settings.forecast, settings.seed);

    // Under way on starboard tack, so that there is sailing from the first frame.
    constexpr float start_off_wind = -55;
    const float heading = wind + radians(start_off_wind);
    const Entity boat = world.create(settings.boat.settings().name,
                                     {{settings.start.x, 0, settings.start.y}, glm::angleAxis(-heading, up)});
    boat.add<Sailboat>(settings.boat).controls.course = heading;
    const float speed = steady_sailing(settings.boat, settings.forecast.wind * knot, radians(start_off_wind)).speed;
    boat.get<Rigidbody>().set_velocity(boat.transform().forward() * 0.8F * speed);
    boat.add<Helm>();
    boat.add<BoatModel>();
    if (app.will_draw()) {
        boat.add<CrewFigures>();
        boat.add<Spray>();
    }
    boat.add<XRay>();
    boat.add<Instruments>();
    sea.add<WaterMesh>({.follow = boat});

    auto& crates = boat.add<Crates>(settings.seed);
    for (const DVec2 spot : {from_start(-68, 48), from_start(-64, 55), from_start(-70, 59)}) {
        crates.create({spot.x, 0.5, spot.y});
    }
    const auto& course = world.create("Course").add<Course>(
        boat, std::array{from_start(-8, 170), from_start(-72, 150), from_start(180, 20)});
    boat.add<Controls>(sea, world.create("Camera").add<BoatCamera>(boat, settings.vantage));
    if (settings.autoplay) {
        boat.add<SailAutoplay>(course);
    }
    app.add_statistic("marks_rounded", [&course] { return course.marks_rounded(); });
    app.add_statistic("crates", [&crates] { return crates.count(); });
}

}  // namespace farshore
