#include "scenes/islands/scene.hpp"

#include <cmath>

#include "farshore/core/attitude.hpp"
#include "farshore/engine/engine.hpp"
#include "scenes/sculpt/balls.hpp"
#include "scenes/sculpt/document.hpp"
#include "scenes/sculpt/sculpt_panel.hpp"

namespace farshore {
namespace {

enum class Pastime { sail, sculpt };

/// Switches between the tiller and the brush. The boat sails on meanwhile.
class Pastimes : public Script {
public:
    explicit Pastimes(Entity ground)
        : Script(ground),
          panel_(app().ui(), "Islands"),
          switch_(app().input().map("Islands").button("switch", {Key::tab, GamepadButton::start})),
          drop_(app().input().map("Islands").button("drop", {Key::b, GamepadButton::south})) {
        panel_.select("Tab switches", wanted_, {"Sail", "Sculpt"});
    }

private:
    void update(float) override {
        if (switch_.pressed()) {
            wanted_ = wanted_ == Pastime::sail ? Pastime::sculpt : Pastime::sail;
        }
        if (std::exchange(shown_, wanted_) != wanted_) {
            take_up(wanted_);
        }
        const Sculptor& sculptor = entity().get<Sculptor>();
        if (drop_.pressed() && sculptor.pointed_at() && wanted_ == Pastime::sculpt) {
            entity().get<Balls>().drop(*sculptor.pointed_at(), 1);
        }
    }

    void late_update(float) override {
        const float near = overlook_ ? 0.7F * overlook_.get<OrbitCamera>().now().distance : 16;
        app().environment.sun.shadow_range = {near, 9 * near + 1100};
    }

    /// The surf follows the weather, as smoothly as the sea does.
    void fixed_update(float dt) override {
        float& height = entity().get<SeaBed>().wave_height;
        height = std::lerp(app().world().find("Sea").get<Weather>().wave_height(), height,
                           app().time() > 0 ? std::exp(-dt / 2) : 0);
    }

    void take_up(Pastime pastime) {
        const bool sailing = pastime == Pastime::sail;
        const Entity camera = app().world().find("Camera");
        app().input().map("Sail").set_enabled(sailing);
        entity().get<Sculptor>().set_enabled(!sailing);
        camera.get<Camera>().active = sailing;
        if (overlook_) {
            overlook_.destroy();
        }
        if (!sailing) {
            const Transform& eye = camera.transform();
            const float distance = 9 * entity().get<Sculptor>().brush.radius;
            const DVec3 target = (eye.position + DVec3(eye.forward() * 50.0F)) * DVec3(1, 0, 1);
            overlook_ = app().world().create("Overlook");
            overlook_.add<OrbitCamera>(
                OrbitSettings{.start = {target, Attitude::of(eye.rotation).heading, radians(24), distance},
                              .distance = {10, 30 * distance},
                              .pitch = {radians(8), radians(88)},
                              .ground = entity()});
            app().ui().hints = {{"Drag", "sculpt"},
                                {"Right or Ctrl drag", "orbit"},
                                {"Shift drag, WASD", "pan"},
                                {"Wheel", "zoom"},
                                {"B", "ball"},
                                {"1-9", "brush"},
                                {"Ctrl Z", "undo"},
                                {"Tab", "sail"}};
        }
    }

    Panel panel_;
    ButtonAction switch_;
    ButtonAction drop_;
    Pastime wanted_ = Pastime::sail;
    std::optional<Pastime> shown_;
    Entity overlook_;
};

}  // namespace

void build_islands_scene(App& app, Coast coast, SailingSettings sailing, const IslandFiles& files) {
    const Entity ground = app.world().create("Ground");
    const Terrain& terrain = ground.add<Terrain>(std::move(coast.ground.terrain));
    ground.add<Pastimes>();
    sailing.start = coast.anchorage;
    build_sail_scene(app, sailing);

    ground.add<HeightfieldCollider>();
    ground.add<TerrainRenderer>();
    ground.add<SeaBed>().wave_height = app.world().find("Sea").get<Weather>().wave_height();
    add_scatters(ground, coast.ground.scatters);
    const auto radius = static_cast<float>(std::max({16.0, 2 * terrain.cell_size().x, 2 * terrain.cell_size().y}));
    auto& sculptor = ground.add<Sculptor>(Brush{.radius = radius, .strength = 7});
    sculptor.set_enabled(false);
    ground.add<SculptPanel>();
    const auto& balls = ground.add<Balls>(1.0F, sailing.seed);
    app.world()
        .create("Document")
        .add<Document>(DocumentSettings{{.ground = ground, .scatters = coast.ground.scatters},
                                        files.survey,
                                        files.autosave_folder,
                                        !sailing.autoplay && app.settings().show_ui});
    app.add_statistic("strokes", [&sculptor] { return sculptor.strokes(); });
    app.add_statistic("balls", [&balls] { return balls.count(); });
}

}  // namespace farshore
