// One frame of an app. The loop around it is in app_run.cpp.
#include "farshore/engine/app.hpp"

#include <algorithm>
#include <cmath>

#include "app_state.hpp"
#include "farshore/core/output_file.hpp"
#include "farshore/core/require.hpp"
#include "farshore/engine/sea_components.hpp"
#include "farshore/world/world.hpp"
#include "sea_systems.hpp"
#include "systems.hpp"

namespace farshore {
namespace {

constexpr double max_frame_seconds = 0.25;
constexpr int max_picture_side = 8192;

void validate(const AppSettings& settings) {
    require_within("the step, in seconds,", settings.step, 0.0005, Physics::max_step);
    if (settings.size != glm::clamp(settings.size, 1, max_picture_side)) {
        throw Error("the size is {}x{}; each side must be from 1 to {}", settings.size.x, settings.size.y,
                    max_picture_side);
    }
    require_within("the number of seconds", settings.seconds.value_or(0), 0, 1e9);
    if (settings.frames && *settings.frames < 1) {
        throw Error("the number of frames is {}; it must be at least 1", *settings.frames);
    }
    for (const auto& path : {settings.screenshot, settings.report, settings.record}) {
        if (!path.empty()) {
            check_writable(path);
        }
    }
}

/// A headless picture is laid out as a window 720 points high, so its panels keep their share of it.
float headless_scale(IVec2 size) {
    return std::max(static_cast<float>(size.y) / 720, 0.7F);
}

}  // namespace

App::App(AppSettings settings) : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.settings = std::move(settings);
    open_files();
    validate(state.settings);
    if (!state.settings.headless) {
        state.window.emplace(WindowSettings{state.settings.title, state.settings.size});
    }
    state.input.set_ui_hit_test([&state](Vec2 point) { return state.ui.covers(point); });
    create_world();
}

void App::create_world() {
    State& state = *state_;
    state.world = std::make_unique<World>();
    state.world->provide(*this);
    state.world->provide(state.physics);
    state.overlays.emplace(*this);
}

App::~App() {
    state_->overlays.reset();
    // Its components may use the rest of the app as they go.
    state_->world.reset();
}

void App::restart(std::optional<std::uint64_t> seed) {
    State& state = *state_;
    state.overlays.reset();
    state.world.reset();
    state.physics.configure(PhysicsSettings(state.physics.settings()));
    state.report.clear_statistics();
    state.step_actions.clear();
    state.scene.clear();
    state.settings.seed = seed;
    state.steps = 0;
    state.unstepped_seconds = 0;
    state.replayed = 0;
    create_world();
}

void App::advance(double dt) {
    State& state = *state_;
    dt = std::min(dt, max_frame_seconds);
    begin_frame(dt);
    // The margin keeps rounding from holding back a step that is due.
    for (state.unstepped_seconds += dt; state.unstepped_seconds > state.settings.step * (1 - 1e-6);) {
        state.unstepped_seconds -= state.settings.step;
        step();
    }
    end_frame(dt);
}

void App::refresh(double dt) {
    begin_frame(dt);
    end_frame(dt);
}

void App::begin_frame(double dt) {
    State& state = *state_;
    if (std::isnan(dt) || dt < 0) {
        throw Error("a frame of {} s cannot be run; it must be 0 or more", dt);
    }
    const auto frame_seconds = static_cast<float>(dt);

    state.input.set_keyboard_captured(state.ui.has_dialog());
    if (state.window) {
        state.window->set_text_input(state.ui.has_dialog());
    }
    state.input.begin_frame();
    bool closing = false;
    for (const auto events : {state.window ? state.window->poll() : std::span<const InputEvent>(),
                              std::span<const InputEvent>(state.injected)}) {
        for (const InputEvent& event : events) {
            state.input.feed(event);
            closing |= std::holds_alternative<QuitEvent>(event);
        }
    }
    state.injected.clear();
    if (closing) {
        on_close ? on_close() : quit();
    }
    if (state.settings.show_ui) {
        const float scale = state.window ? state.window->display_scale() : headless_scale(state.settings.size);
        state.overlays->update();
        state.ui.lay_out(state.input.events(), screen_size(), scale, frame_seconds);
    }
    on_update.emit(frame_seconds);
}

void App::end_frame(double dt) {
    on_late_update.emit(static_cast<float>(dt));
    move_scatters(*this);
}

void App::step() {
    const auto dt = static_cast<float>(settings().step);
    remember_transforms(world());
    take_actions();
    on_fixed_update.emit(dt);
    sail_boats(world(), dt);
    step_physics(world(), physics(), dt);
    ++state_->steps;
    advance_sea(*this);
    if (state_->log) {
        state_->log->add_step(*this);
    }
}

void App::extract_scene() {
    State& state = *state_;
    extract(*this, state.scene);
    extract_sea(*this, state.steps == 0 ? 0 : (step_share() - 1) * settings().step, state.scene);
    state.scene.time = time() + state.unstepped_seconds;
}

void App::draw() {
    State& state = *state_;
    renderer();
    extract_scene();
    on_draw.emit(state.scene);
    state.ui.paint();
    state.has_drawn = true;
    state.waited_seconds = state.display->draw(state.scene);
    state.overlays->after_draw(state.waited_seconds);
}

Renderer& App::renderer() {
    State& state = *state_;
    if (!state.display) {
        state.display.emplace(state.settings, state.window ? &*state.window : nullptr,
                              Sea::find(world()) ? Preset::at_sea : Preset::deferred);
    }
    return state.display->renderer();
}

bool App::will_draw() const {
    return !settings().headless || settings().frames || !settings().screenshot.empty();
}

int App::draw_calls() const {
    return state_->display ? state_->display->renderer().stats().draw_calls : 0;
}

Vec2 App::screen_size() const {
    return state_->window ? glm::max(state_->window->size(), 1.0F)
                          : Vec2(settings().size) / headless_scale(settings().size);
}

View App::view() {
    return camera_view(*this);
}

double App::time() const {
    return static_cast<double>(state_->steps) * settings().step;
}

float App::step_share() const {
    return static_cast<float>(std::clamp(state_->unstepped_seconds / settings().step, 0.0, 1.0));
}

double App::time_after_step() const {
    return static_cast<double>(state_->steps + 1) * settings().step;
}

Transform App::shown_transform(Entity entity) const {
    return interpolated_transform(entity, step_share());
}

std::uint64_t App::state_hash() {
    StateHash hash;
    hash.add(state_->steps);
    hash_terrains(world(), hash);
    hash_sea(world(), hash);
    physics().add_to(hash);
    on_hash.emit(hash);
    return hash.value();
}

void App::add_statistic(std::string name, std::function<double()> value) {
    state_->report.add_statistic(std::move(name), std::move(value));
}

void App::inject(const InputEvent& event) {
    state_->injected.push_back(event);
}

void App::set_pointer_locked(bool locked) {
    if (std::exchange(state_->pointer_locked, locked) != locked) {
        state_->window ? state_->window->set_pointer_locked(locked) : inject(PointerLockEvent{locked});
    }
}

bool App::pointer_locked() const {
    return state_->pointer_locked;
}

void App::set_title(const std::string& title) {
    if (state_->window) {
        state_->window->set_title(title);
    }
}

void App::quit() {
    state_->quitting = true;
}

bool App::quitting() const {
    return state_->quitting;
}

const AppSettings& App::settings() const {
    return state_->settings;
}

World& App::world() {
    return *state_->world;
}

Input& App::input() {
    return state_->input;
}

Physics& App::physics() {
    return state_->physics;
}

StepActions& App::step_actions() {
    return state_->step_actions;
}

Ui& App::ui() {
    return state_->ui;
}

}  // namespace farshore
