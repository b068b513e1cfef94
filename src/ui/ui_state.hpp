#pragma once

#include <imgui.h>
#include <implot.h>

#include <array>
#include <optional>

#include "farshore/ui/ui.hpp"

namespace farshore {

inline constexpr float screen_margin = 12;
inline constexpr ImVec4 accent_color{0.96F, 0.68F, 0.30F, 1};

struct Ui::State {
    struct Box {
        Vec2 low;
        Vec2 high;
    };

    State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    /// Gives Dear ImGui back to the `Ui` that had it before, as when `draw_plots` is called within an app.
    ~State();

    /// Dear ImGui works on one context at a time.
    void make_current();

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(), ImGui::DestroyContext};
    std::unique_ptr<ImPlotContext, void (*)(ImPlotContext*)> plots{ImPlot::CreateContext(), ImPlot::DestroyContext};
    std::array<std::vector<Box>, 2> panels;  ///< Down the left side, and down the right.
    /// The finger that stands in for the mouse.
    std::optional<std::uint64_t> finger;
    Vec2 size{0};
    int dialogs = 0;
    bool pointer_locked = false;
    bool awaits_paint = false;

    static inline std::vector<State*> by_last_use;
};

}  // namespace farshore
