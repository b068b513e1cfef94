// A whole game: roll a marble along a pier and take its coins. With --autoplay it plays itself, with no window.
// Link farshore::engine.
#include "farshore/engine/engine.hpp"
#include "farshore/ui/ui.hpp"

using namespace farshore;

namespace {

class Marble : public Script {
public:
    explicit Marble(Entity self) : Script(self), start_(self.transform().pose()) {
        self.add<MeshRenderer>({make_mesh(sphere_mesh(0.4F)), make_material({.color = {0.8F, 0.05F, 0.05F}})});
    }

private:
    // Input is read once a frame, and reaches the simulation as actions, so a game can be recorded and replayed.
    void update(float) override {
        steer_.send(stick_.value().x, stick_.value().y);
        if (button_.pressed()) {
            jump_.send();
        }
    }

    void fixed_update(float) override {
        body_.add_force(push_ * 8.0F);
        if (body_.pose().position.y < -1) {
            body_.set_pose(start_);
            body_.set_velocity(Vec3(0));
            body_.set_angular_velocity(Vec3(0));
        }
    }

    void jump() {
        const Ray down{.origin = entity().transform().position, .direction = {0, -1, 0}};
        if (raycast(app().world(), down, {.max_distance = 0.5, .ignore = entity()})) {
            body_.add_impulse(up * 5.0F);
        }
    }

    Pose start_;
    Vec3 push_{0};
    Body& body_ = entity().add<Rigidbody>(BodySettings{.shape = SphereShape{0.4F}, .mass = 1, .linear_damping = 1});
    VectorAction stick_ = app().input().map("Marble").vector("roll", {wasd, arrow_keys, Stick{}});
    ButtonAction button_ = app().input().map("Marble").button("jump", {Key::space, GamepadButton::south});
    StepAction<float, float> steer_{app().step_actions(), "steer", [this](float x, float z) { push_ = {x, 0, z}; }};
    StepAction<> jump_{app().step_actions(), "jump", [this] { jump(); }};
};

}  // namespace

int main(int argc, char** argv) try {
    const bool autoplay = argc > 1 && argv[1] == std::string_view("--autoplay");
    App app(autoplay ? AppSettings{.headless = true, .seconds = 30} : AppSettings{.title = "Marble"});
    app.world().create("Sea").add<Sea>();
    app.world().find("Sea").add<WaterMesh>();

    const Entity level = spawn_model(app.world(), std::filesystem::path(argv[0]).replace_filename("pier.gltf"));
    const Entity pier = find_below(level, "Pier");
    pier.add<Rigidbody>(BodySettings{.shape = mesh_shape_of(pier), .motion = BodyMotion::fixed});
    const Entity marble = app.world().create("Marble", find_below(level, "Start").world_transform());
    marble.add<Marble>();

    const Entity coins = find_below(level, "Coins");
    for (const Entity coin : coins.children()) {
        coin.add<Rigidbody>(BodySettings{.shape = SphereShape{0.4F}, .motion = BodyMotion::fixed, .trigger = true});
        coin.own(contacts_of(coin).on_trigger_enter.connect([coin](Entity) { coin.destroy(); }));
    }

    const Entity camera = app.world().create("Camera", {.rotation = glm::angleAxis(radians(-28), Vec3(1, 0, 0))});
    camera.add<Camera>();
    camera.own(app.on_late_update.connect(
        [&](float) { camera.transform().position = app.shown_transform(marble).position + DVec3(0, 5, 7); }));
    app.ui().hints = {{"WASD or arrows", "roll"}, {"Space", "jump"}};
    camera.own(app.ui().on_paint.connect([&](const Canvas& canvas) {
        const std::size_t left = coins.children().size();
        canvas.print({24, 24}, {.size = 28}, "Coins left: {}{}", left, left == 0 ? ". You win!" : "");
    }));

    // The automatic player holds a gamepad, and leans towards the next coin.
    marble.own(app.on_update.connect([&](float) {
        if (autoplay && !coins.children().empty()) {
            const Vec3 way = coins.children()[0].world_transform().position - marble.transform().position;
            const Vec3 lean = glm::normalize(way) - marble.get<Rigidbody>().velocity() * 0.2F;
            app.inject(GamepadAxisEvent{GamepadAxis::left_x, lean.x});
            app.inject(GamepadAxisEvent{GamepadAxis::left_y, lean.z});
            app.inject(GamepadButtonEvent{GamepadButton::south, way.y > 1 && glm::length(way) < 2});
        }
    }));
    app.run();
    fmt::println("{} coins are left", coins.children().size());
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
