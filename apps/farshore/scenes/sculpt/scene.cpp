#include "scenes/sculpt/scene.hpp"

#include <fmt/format.h>

#include "farshore/engine/engine.hpp"
#include "scenes/sculpt/autoplay.hpp"
#include "scenes/sculpt/balls.hpp"
#include "scenes/sculpt/document.hpp"
#include "scenes/sculpt/flight_autoplay.hpp"
#include "scenes/sculpt/sculpt_panel.hpp"

namespace farshore {
namespace {

std::vector<Hint> hints_for(InputDevice device, bool flying) {
    const char* const turn = flying ? "look" : "orbit";
    switch (device) {
        case InputDevice::touch:
            return {{"One finger", "sculpt"}, {"Two fingers", turn}, {"Pinch", "zoom"}};
        case InputDevice::gamepad:
            return {{"Right trigger", "sculpt"},
                    {"Sticks", flying ? "move, look" : "pan, orbit"},
                    {"Shoulders", flying ? "sink, rise" : "zoom"},
                    {"D-pad", "brush"},
                    {"A", "ball"}};
        default:
            return {{"Drag", "sculpt"},
                    {"Right or Ctrl drag", turn},
                    flying ? Hint{"WASD, Q E", "move"} : Hint{"Shift drag, WASD", "pan"},
                    {"Wheel", flying ? "speed" : "zoom"},
                    {"F", flying ? "orbit" : "fly"},
                    {"B", "ball"},
                    {"1-9", "brush"},
                    {"[ ]", "size"},
                    {"Ctrl Z", "undo"}};
    }
}

int grass_count(Entity ground) {
    for (const Entity child : ground.children()) {
        if (const auto* scatter = child.find<TerrainScatter>(); scatter && scatter->settings().name == "grass") {
            return scatter->count();
        }
    }
    return 0;
}

/// The cameras, the balls' controls, the readouts and the hints.
class Controls : public Script {
public:
    Controls(Entity ground, Entity camera, const OrbitSettings& orbit, bool flying)
        : Script(ground),
          sculptor_(ground.get<Sculptor>()),
          balls_(ground.get<Balls>()),
          camera_(camera),
          orbit_(orbit),
          flying_(flying) {
        const auto& collider = ground.get<HeightfieldCollider>();
        Panel& panel = ground.get<SculptPanel>();
        panel.button("Drop a ball", [this] { drop_near_work(); });
        panel.toggle("Fly", flying_);
        panel.readout("Strokes", [this] { return fmt::to_string(sculptor_.strokes()); });
        panel.readout("Grass instances", [ground] { return fmt::to_string(grass_count(ground)); });
        panel.readout("Collider samples",
                      [&collider] { return fmt::format("{} × {}", collider.columns(), collider.rows()); });
        panel.readout("Frame draws", [this] { return fmt::to_string(app().draw_calls()); });

        ActionMap& map = app().input().map("Sculpt scene");
        drop_ = map.button("drop", {Key::b, Key::space, GamepadButton::south});
        fly_ = map.button("fly", {Chord{Key::f}, GamepadButton::north});
    }

private:
    void update(float) override {
        if (drop_.pressed()) {
            const std::optional<DVec2> spot = sculptor_.pointed_at();
            spot ? balls_.drop(*spot, 0.1F * sculptor_.brush.radius) : drop_near_work();
        }
        flying_ = flying_ != fly_.pressed();
        if (flying_ != (camera_.find<FlyCamera>() != nullptr)) {
            flying_ ? take_off() : return_to_orbit();
        }
        if (const std::pair now(app().input().last_device(), flying_); std::exchange(hinted_, now) != now) {
            app().ui().hints = hints_for(now.first, flying_);
        }
        // Shadows are finest around what the camera is looking at. Whole steps keep them from crawling in flight.
        const float distance =
            flying_ ? std::exp2(std::round(std::log2(3 * altitude() + 20))) : camera_.get<OrbitCamera>().now().distance;
        app().environment.sun.shadow_range = {0.7F * distance, 9 * distance + 200};
    }

    float altitude() const {
        const DVec3 eye = camera_.transform().position;
        return std::max(static_cast<float>(eye.y - entity().get<Terrain>().height_at(horizontal(eye))), 0.0F);
    }

    void take_off() const {
        camera_.remove<OrbitCamera>();
        camera_.add<FlyCamera>(FlySettings{.speed = 12, .ground = entity()});
    }

    /// Around the ground in the middle of the view, or a point ahead.
    void return_to_orbit() {
        const FlyCamera& flight = camera_.get<FlyCamera>();
        const float pitch = std::clamp(flight.pitch(), orbit_.pitch.low, orbit_.pitch.high);
        const Ray ahead{camera_.transform().position, direction_in_sky(flight.bearing(), -pitch)};
        const auto hit = entity().get<Terrain>().raycast(ahead);
        const float distance = std::clamp(hit ? static_cast<float>(hit->distance) : 4 * altitude(), orbit_.distance.low,
                                          orbit_.distance.high);
        orbit_.start = {ahead.at(distance), flight.bearing(), pitch, distance};
        camera_.remove<FlyCamera>();
        camera_.add<OrbitCamera>(orbit_);
    }

    void drop_near_work() const {
        const auto* orbit = camera_.find<OrbitCamera>();
        const DVec2 in_view = horizontal(orbit ? orbit->goal.target : camera_.transform().position);
        balls_.drop(sculptor_.last_sculpted().value_or(in_view), 0.7F * sculptor_.brush.radius);
    }

    const Sculptor& sculptor_;
    const Balls& balls_;
    Entity camera_;
    OrbitSettings orbit_;
    bool flying_;
    ButtonAction drop_;
    ButtonAction fly_;
    std::optional<std::pair<InputDevice, bool>> hinted_;
};

/// Makes the ground and all that goes with it, in place of any that there is.
Stage build_ground(App& app, std::optional<TerrainFile> file, std::optional<std::uint64_t> seed, bool autoplay,
                   bool flying) {
    World& world = app.world();
    if (const Entity old = world.find("Ground")) {
        old.get<Balls>().remove_all();
        old.destroy();
    }
    Stage stage = set_stage(app, std::move(file), seed);
    const Entity ground = stage.ground;
    const auto farthest = static_cast<float>(1.6 * glm::length(ground.get<Terrain>().size()));
    const OrbitSettings orbit{
        .start = stage.view,
        .distance = {std::min(6.0F, stage.view.distance), std::max(farthest, stage.view.distance)},
        .ground = ground};
    const Entity camera = world.create("Camera");
    camera.set_parent(ground);
    camera.add<OrbitCamera>(orbit);
    ground.add<Sculptor>(stage.brush);
    ground.add<SculptPanel>();
    ground.add<Balls>(stage.scale, seed.value_or(0));
    ground.add<Controls>(camera, orbit, flying);
    if (autoplay && flying) {
        ground.add<FlightAutoplay>(camera);
    } else if (autoplay) {
        ground.add<SculptAutoplay>(stage);
    }
    return stage;
}

}  // namespace

void build_sculpt_scene(App& app, SculptSettings settings) {
    const auto build = [&app, seed = settings.seed, autoplay = settings.autoplay,
                        flying = settings.flying](std::optional<TerrainFile> file) {
        return build_ground(app, std::move(file), seed, autoplay, flying);
    };
    Stage stage = build(std::move(settings.terrain));
    const auto& document =
        app.world()
            .create("Document")
            .add<Document>(DocumentSettings{std::move(stage), settings.path, settings.autosave_folder,
                                            !settings.autoplay && app.settings().show_ui, build});

    app.add_statistic("strokes", [&document] { return document.ground().get<Sculptor>().strokes(); });
    app.add_statistic("grass_instances", [&document] { return grass_count(document.ground()); });
    app.add_statistic("balls", [&document] { return document.ground().get<Balls>().count(); });
    app.add_statistic("balls_below_ground", [&document] { return document.ground().get<Balls>().lost(); });
}

}  // namespace farshore
