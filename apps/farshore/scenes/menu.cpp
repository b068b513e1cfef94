#include "scenes/menu.hpp"

#include <algorithm>

#include "farshore/engine/engine.hpp"
#include "farshore/platform/window.hpp"
#include "farshore/ui/canvas.hpp"
#include "scenes/sail/weather.hpp"

namespace farshore {
namespace {

struct Choice {
    const char* command;
    const char* title;
    const char* summary;
};

constexpr std::array<Choice, 4> choices{{{"islands", "Islands", "Sail an archipelago, and reshape it as you go"},
                                         {"sail", "Sail", "Race round the marks, from calm to storm"},
                                         {"sculpt", "Sculpt", "Shape, paint and export a landscape"},
                                         {"space", "Space", "Fight off waves of fighters among asteroids"}}};
constexpr Vec2 card_size{400, 62};
constexpr float card_pitch = 72;
constexpr Ink accent{0.96F, 0.68F, 0.30F, 1};

class Menu : public Script {
public:
    Menu(Entity entity, std::optional<std::string>& chosen) : Script(entity), chosen_(chosen) {
        ActionMap& map = app().input().map("Menu");
        up_ = map.button("up", {Key::arrow_up, Key::w, GamepadButton::dpad_up});
        down_ = map.button("down", {Key::arrow_down, Key::s, GamepadButton::dpad_down});
        accept_ = map.button("accept", {Key::enter, Key::space, GamepadButton::south});
        press_ = map.button("press", {MouseButton::left, TouchPress{}});
        pointer_ = map.vector("pointer", {PointerPosition{}});
        entity.own(app().ui().on_paint.connect([this](const Canvas& canvas) { paint(canvas); }));
    }

private:
    Vec2 corner_of(std::size_t card) const {
        return app().screen_size() / 2.0F + Vec2(-card_size.x / 2, card_pitch * (static_cast<float>(card) - 1.3F));
    }

    void update(float) override {
        marked_ = (marked_ + (down_.pressed() ? 1 : 0) + (up_.pressed() ? choices.size() - 1 : 0)) % choices.size();
        bool accepted = accept_.pressed();
        const Vec2 pointer = pointer_.value();
        const bool moved = std::exchange(last_pointer_, pointer) != pointer;
        for (std::size_t card = 0; card < choices.size() && (moved || press_.released()); ++card) {
            if (pointer == glm::clamp(pointer, corner_of(card), corner_of(card) + card_size)) {
                marked_ = card;
                accepted |= press_.released();
            }
        }
        if (accepted) {
            chosen_ = choices.at(marked_).command;
            app().quit();
        }
    }

    void paint(const Canvas& canvas) const {
        canvas.box(corner_of(0) + Vec2(-20, -124), corner_of(choices.size() - 1) + card_size + 20.0F,
                   {0.03F, 0.05F, 0.08F, 0.45F}, 16);
        canvas.text(corner_of(0) + Vec2(card_size.x / 2, -32), {.size = 58, .anchor = {0.5F, 1}, .spacing = 10},
                    "FARSHORE");
        for (std::size_t card = 0; card < choices.size(); ++card) {
            const Vec2 corner = corner_of(card);
            canvas.box(corner, corner + card_size, {0.06F, 0.08F, 0.1F, 0.8F}, 8);
            if (card == marked_) {
                canvas.box(corner, corner + card_size, accent, 8, 2);
            }
            canvas.text(corner + Vec2(18, 9), {.size = 22, .ink = card == marked_ ? accent : Ink(1)},
                        choices[card].title);
            canvas.text(corner + Vec2(18, 37), {.ink = Ink(1, 1, 1, 0.7F)}, choices[card].summary);
        }
    }

    std::optional<std::string>& chosen_;
    ButtonAction up_, down_, accept_, press_;
    VectorAction pointer_;
    Vec2 last_pointer_{0};
    std::size_t marked_ = 0;
};

}  // namespace

std::optional<std::string> choose_scene() {
    if (!Window::display_available()) {
        return choices.front().command;
    }
    std::optional<std::string> chosen;
    App app;
    const Entity sea = app.world().create("Sea");
    sea.add<Weather>(Forecast{.wind = 11, .hour = 18.3F}, 0);
    sea.add<WaterMesh>();
    app.world().create("Camera", {{0, 4, 0}, glm::angleAxis(radians(55), up)}).add<Camera>();
    sea.add<Menu>(chosen);
    app.run();
    return chosen;
}

WayToMenu::WayToMenu(Entity entity) : Script(entity), leave_(app().input().map("Menu").button("leave", {Key::f1})) {}

void WayToMenu::update(float) {
    const auto is_quit = [](const InputEvent& event) { return std::holds_alternative<QuitEvent>(event); };
    taken_ = leave_.pressed() || (taken_ && std::ranges::none_of(app().input().events(), is_quit));
    if (leave_.pressed()) {
        app().on_close ? app().on_close() : app().quit();
    }
}

/// A scene replaces its hints as it likes, and one that holds the pointer wants the whole screen.
void WayToMenu::late_update(float) {
    std::vector<Hint>& hints = app().ui().hints;
    std::erase_if(hints, [](const Hint& hint) { return hint.control == "F1"; });
    if (!app().pointer_locked() && app().input().last_device() == InputDevice::keyboard_and_mouse) {
        hints.insert(hints.begin(), {"F1", "menu"});
    }
}

}  // namespace farshore
