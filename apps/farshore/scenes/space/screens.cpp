#include <algorithm>
#include <cmath>

#include "scenes/space/hud.hpp"
#include "scenes/space/pilot.hpp"

namespace farshore::space {
namespace {

/// After the first, the columns are in the order of `InputDevice`.
using Row = std::array<std::string_view, 4>;
constexpr std::array controls{Row{"", "MOUSE AND KEYS", "TOUCH", "GAMEPAD"},
                              Row{"Steer", "Mouse, arrows", "Joystick", "Left stick"},
                              Row{"Roll", "A / D", "⟲ / ⟳", "LB / RB"},
                              Row{"Throttle", "W / S", "THR+ / THR−", "D-pad ↑ / ↓"},
                              Row{"Afterburner", "Shift", "BURN", "LT"},
                              Row{"Fire", "Click, Space", "FIRE", "RT"},
                              Row{"Next target", "Tab, right click", "NEXT", "Y"},
                              Row{"Pause", "Esc", "II", "Start"}};

/// A page that is laid out for 720 points of height, and shrinks to fit a smaller screen.
struct Page {
    const Canvas& canvas;
    float scale = std::min({canvas.size().y / 720, canvas.size().x / 640, 1.5F});

    Vec2 at(float x, float y) const { return canvas.size() / 2.0F + Vec2(x, y) * scale; }
    TextStyle style(float size, Ink ink, float spacing = 0, float anchor = 0.5F) const {
        return {.size = size * scale, .ink = ink, .anchor = {anchor, 0.5F}, .spacing = spacing * scale};
    }
    void backing() const {
        constexpr float top = -112;
        constexpr float bottom = 178;
        canvas.box(at(-290, top), at(290, bottom), backing_ink, 8 * scale);
        canvas.box(at(-290, top), at(290, bottom), faded(own_ink, 0.25F), 8 * scale, 1);
    }
};

void paint_controls(const Page& page, InputDevice device) {
    page.backing();
    for (std::size_t row = 0; row < controls.size(); ++row) {
        for (std::size_t column = 0; column < controls[row].size(); ++column) {
            const bool in_use = column == 0 || column == static_cast<std::size_t>(device) + 1;
            const Ink ink = faded(row == 0 || column == 0 ? own_ink : plain_ink, in_use ? 1 : 0.55F);
            const float x = std::array{-262.0F, -142.0F, 24.0F, 162.0F}[column];
            page.canvas.text(page.at(x, -88 + 24.0F * row), page.style(row == 0 ? 12 : 15, ink, row == 0 ? 1.5F : 0, 0),
                             controls[row][column]);
        }
    }
    page.canvas.text(page.at(0, 108), page.style(13, faded(plain_ink, 0.75F)),
                     "Put the reticle on the ◇ to lead a target.     G: render graph     `: developer tools");
}

/// In a corner, for the first wave. Touch controls name themselves.
void paint_reminder(const Canvas& canvas, InputDevice device) {
    const float scale = Page{canvas}.scale;
    if (device == InputDevice::touch) {
        return;
    }
    canvas.box(Vec2(8) * scale, Vec2(device == InputDevice::gamepad ? 176 : 200, 144) * scale, backing_ink, 6 * scale);
    for (std::size_t row = 1; row < controls.size(); ++row) {
        const Vec2 at = Vec2(16, 17.0F * row) * scale;
        canvas.text(at, {.size = 13 * scale, .ink = faded(own_ink, 0.8F)}, controls[row][0]);
        canvas.text(at + Vec2(80 * scale, 0), {.size = 13 * scale, .ink = faded(plain_ink, 0.8F)},
                    controls[row][static_cast<std::size_t>(device) + 1]);
    }
}

void paint_score(const Page& page, const Battle& battle) {
    const Tally& tally = battle.tally;
    page.backing();
    page.canvas.print(page.at(0, -66), page.style(44, warm_ink, 3), "{}", tally.score);
    page.canvas.print(page.at(0, -28), page.style(13, own_ink, 2), "BEST {}", battle.totals.score);
    const std::array<std::pair<std::string_view, int>, 3> figures{
        {{"WAVE", tally.wave}, {"KILLS", tally.kills}, {"ACCURACY %", 100 * tally.hits / std::max(tally.shots, 1)}}};
    float x = -160;
    for (const auto& [label, figure] : figures) {
        page.canvas.print(page.at(x, 40), page.style(32, plain_ink), "{}", figure);
        page.canvas.text(page.at(x, 72), page.style(12, own_ink, 2), label);
        x += 160;
    }
}

}  // namespace

void paint_screens(const Canvas& canvas, const Battle& battle, InputDevice device) {
    if (battle.phase == Phase::flying) {
        if (battle.totals.wave <= 1) {
            paint_reminder(canvas, device);
        }
        return;
    }
    const Page page{canvas};
    const std::string_view press = std::array{"CLICK", "TOUCH", "PRESS A"}[static_cast<std::size_t>(device)];
    const TextStyle prompt = page.style(18, faded(warm_ink, 0.8F + 0.2F * std::cos(4 * battle.seconds_in_phase)), 4);
    if (battle.phase == Phase::title) {
        canvas.text(page.at(0, -212), page.style(64, plain_ink, 22), "FARSHORE");
        canvas.text(page.at(0, -160), page.style(18, own_ink, 10), "HOLD THE BELT");
        paint_controls(page, device);
        canvas.print(page.at(0, 148), prompt, "{} TO ENGAGE", press);
    } else if (battle.phase == Phase::paused) {
        canvas.text(page.at(0, -164), page.style(44, plain_ink, 14), "PAUSED");
        paint_controls(page, device);
        canvas.print(page.at(0, 148), prompt, "{} TO RESUME{}", press,
                     std::array{"   ·   R TO RESTART", "", "   ·   BACK TO RESTART"}[static_cast<std::size_t>(device)]);
    } else if (battle.seconds_in_phase > Pilot::mourning_seconds) {
        canvas.text(page.at(0, -164), page.style(44, hostile_ink, 14), "SHIP LOST");
        paint_score(page, battle);
        canvas.print(page.at(0, 148), prompt, "{} TO FLY AGAIN", press);
    }
}

}  // namespace farshore::space
