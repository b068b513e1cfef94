// The docs' snippets that no example has. They are compiled, and not run.
#include "farshore/engine/engine.hpp"
#include "farshore/flight/bolts.hpp"
#include "farshore/flight/flight_model.hpp"
#include "farshore/io/mesh.hpp"
#include "farshore/platform/window.hpp"
#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/history.hpp"
#include "farshore/terrain/terrain_file.hpp"
#include "farshore/ui/ui.hpp"

namespace farshore::snippets {

void space_backdrop(App& app, Entity entity, const Particles& sparks) {
    app.environment = {.sky = std::nullopt, .stars = Stars{}, .flare = LensFlare{}, .planet = Planet{}};
    entity.own(app.on_draw.connect([&](DrawList& scene) { sparks.add_to(scene.particles); }));
}

void hud(App& app, Entity entity, const DVec3& buoy, const double& range) {
    entity.own(app.ui().on_paint.connect([&](const Canvas& canvas) {
        const ScreenMark mark = mark_on_screen(app.view(), buoy, canvas.size(), 20);
        canvas.circle(mark.position, 12, {1, 0.8F, 0.3F, 1}, 2);
        canvas.print(mark.position, {.anchor = {0.5F, -1}}, "{:.0f} m", range);
    }));
}

void floating_crate(Physics& physics, Ocean& ocean, float dt) {
    OceanBody water(physics, ocean);
    Body crate(physics, {.shape = BoxShape{{2, 1, 3}}, .pose = {{0, 1, 0}}, .density = 400});
    Floater floater(water, crate);  // cells from its collision shape
    physics.step(dt);
    ocean.advance_to(ocean.time() + dt);
}

void floating_buoy(const Ocean& ocean, float dt) {
    const Voxels cells = voxelize(import_mesh("buoy.obj"));
    Buoyancy buoyancy(cells);
    BodyState body{.mass = 900, .inertia = cells.inertia(900), .centre_of_mass = cells.centre()};
    advance(body, buoyancy.step(body, ocean, dt), dt);
}

bool actions(Input& input, Window& window, float& heading, float dt) {
    ActionMap& map = input.map("Flight");
    const ButtonAction fire = map.button("fire", {MouseButton::left, Key::space, Trigger{Side::right}});
    const AxisAction roll = map.axis("roll", {ButtonPair{Key::a, Key::d}});
    const VectorAction steer = map.vector("steer", {MouseMotion{.scale = Vec2(0.002F)}, Stick{.scale = Vec2(1.5F)}});

    input.begin_frame();
    for (const InputEvent& event : window.poll()) {
        input.feed(event);
    }
    heading += steer.value(dt).x;
    return fire.held() || roll.value() != 0;
}

void large_scale(Physics& physics) {
    physics.configure({.gravity = {0, -9.81F * 250, 0}, .length_scale = 250});  // before any body is made
}

void dogfight(PlayerFlight& ship, Bolts& bolts, std::span<const MovingSphere> targets, Vec2 mouse_motion, Vec2 stick,
              float dt, FunctionRef<void(std::size_t)> damage) {
    ship.nudge(mouse_motion / 190.0F);
    ship.step({.steer = stick, .afterburner = true}, dt);

    const MovingSphere gun{ship.pose.position, ship.velocity()};
    if (const auto lead = lead_point(gun, targets[0], bolts.settings().speed)) {
        bolts.fire(gun, lead->point - gun.position);
    }
    for (const BoltHit& hit : bolts.step(dt, targets)) {
        damage(hit.target);
    }
}

void terrain_tour() {
    Terrain terrain(TerrainSettings{.size = {96, 96}, .height = 16, .resolution = 129, .noise = {.seed = 4}});
    TerrainHistory history(terrain);
    Scatter grass(terrain, {.density = 0.9F, .layers = {"grass"}});
    grass.follow({0, 30, 0});
    if (const auto hit = terrain.raycast({.origin = {0, 50, 0}, .direction = {0, -1, 0}})) {
        stamp(terrain, {.mode = BrushMode::raise, .radius = 7}, horizontal(hit->point), 1.0F / 60);
    }
    history.undo();
}

void terrain_file(const Terrain& terrain, std::span<const ScatterSettings> scatters) {
    save_terrain("level.farshore", terrain, scatters);
    TerrainFile file = read_terrain("level.farshore");  // Or from bytes in memory.
    Terrain reopened(std::move(file.terrain));
}

void brush_stroke(Terrain& terrain, TerrainHistory& history, DVec2 pressed_at, DVec2 pointer, float dt) {
    const Brush brush{.mode = BrushMode::flatten, .radius = 12, .hardness = 0.5F};
    Stroke stroke(terrain, pressed_at);
    stroke.move_to(brush, pointer, dt);  // Each step of the drag.
    stroke.finish(brush);
    history.end_stroke();
}

}  // namespace farshore::snippets
