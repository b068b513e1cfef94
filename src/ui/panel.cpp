#include "farshore/ui/panel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "farshore/core/error.hpp"
#include "farshore/ui/canvas.hpp"
#include "plot_layout.hpp"
#include "ui_state.hpp"
#include "widgets.hpp"

namespace farshore {
namespace {

constexpr float panel_width = 232;
constexpr float label_width = 76;

void plain_text(std::string_view text) {
    ImGui::TextUnformatted(text.empty() ? "" : &text.front(), text.empty() ? nullptr : &text.back() + 1);
}

/// Cut to length, and ended with a zero.
std::array<char, 128> c_string(std::string_view text) {
    std::array<char, 128> letters{};
    text.copy(letters.data(), letters.size() - 1);
    return letters;
}

void dim_text(std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    plain_text(text);
    ImGui::PopStyleColor();
}

/// Draws its label itself, as Dear ImGui would read "##" in one as markup.
bool text_button(const std::string& label, float width, bool chosen) {
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::PushID(&label);
    ImGui::PushStyleColor(ImGuiCol_Button, chosen ? accent_color : style.Colors[ImGuiCol_Button]);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen ? accent_color : style.Colors[ImGuiCol_ButtonHovered]);
    const bool pressed = ImGui::Button("##", {width, 0});
    ImGui::PopStyleColor(2);
    ImGui::PopID();

    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddText(
        {corner.x + (width - ImGui::CalcTextSize(label.c_str()).x) / 2, corner.y + style.FramePadding.y},
        chosen ? IM_COL32(24, 20, 14, 255) : ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
    return pressed;
}

float share_along(const SliderSettings& settings, float value) {
    const auto [low, high] = settings.range;
    value = std::clamp(value, low, high);
    return settings.logarithmic && low > 0 ? std::log(value / low) / std::log(high / low)
                                           : (value - low) / (high - low);
}

std::string slider_format(const SliderSettings& settings) {
    const float largest = std::max(std::abs(settings.range.low), std::abs(settings.range.high));
    const int decimals = largest >= 200 ? 0 : 1 + static_cast<int>(largest < 5);
    std::string format = "%." + std::to_string(decimals) + "f ";
    for (const char letter : settings.unit) {
        format.append(letter == '%' ? 2 : 1, letter);
    }
    return format;
}

}  // namespace

Vec2 middle_of_item() {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    return Vec2(low.x + high.x, low.y + high.y) / 2.0F;
}

void button_grid(int count, int columns, int chosen, FunctionRef<const std::string&(int)> label,
                 FunctionRef<void(int, bool)> placed) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / std::max(columns, 1) - gap;
    for (int index = 0; index < count; ++index) {
        if (index % columns > 0) {
            ImGui::SameLine();
        }
        placed(index, text_button(label(index), width, index == chosen));
    }
}

void LiveRows::heading(std::string_view text) {
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Text, accent_color);
    ImGui::SeparatorText(c_string(text).data());
    ImGui::PopStyleColor();
}

void LiveRows::readout(std::string_view label, std::string_view value) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    dim_text(label);
    if (!value.empty()) {
        ImGui::SameLine(right - ImGui::CalcTextSize(value.data(), value.data() + value.size()).x);
        plain_text(value);
    }
}

Vec2 LiveRows::toggle(std::string_view label, bool& value) {
    ImGui::PushID(label.data(), label.data() + label.size());
    ImGui::PushID(&value);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(2, 2));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, ImVec4(1, 1, 1, 0.2F));
    ImGui::Checkbox("##", &value);
    ImGui::PopStyleColor();
    const Vec2 position = middle_of_item();
    ImGui::SameLine();
    plain_text(label);
    value = value != ImGui::IsItemClicked();
    ImGui::PopStyleVar();
    ImGui::PopID();
    ImGui::PopID();
    return position;
}

void LiveRows::branch(std::uint64_t id, std::string_view label, std::optional<std::uint64_t>& chosen,
                      std::optional<FunctionRef<void()>> children) {
    const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth |
                                     (children ? 0 : ImGuiTreeNodeFlags_Leaf) |
                                     (chosen == id ? ImGuiTreeNodeFlags_Selected : 0);
    const bool open = ImGui::TreeNodeEx(std::bit_cast<const void*>(id), flags, "%s", c_string(label).data());
    if (ImGui::IsItemClicked()) {
        chosen = id;
    }
    if (open) {
        if (children) {
            (*children)();
        }
        ImGui::TreePop();
    }
}

Panel::Panel(Ui& ui, std::string title, PanelSide side)
    // What follows "###" is not shown. It keeps panels of one title apart.
    : title_(std::move(title) + "###" + std::to_string(std::bit_cast<std::uintptr_t>(this))),
      side_(side),
      on_layout_(ui.on_layout.connect([this, &ui] { lay_out(ui); })) {}

void Panel::heading(std::string text) {
    rows_.emplace_back([text = std::move(text)] { LiveRows::heading(text); });
}

void Panel::select(std::string label, std::vector<std::string> options, std::function<int()> get,
                   std::function<void(int)> set, int columns) {
    if (options.empty()) {
        throw Error("the select '{}' has no options", label);
    }
    rows_.emplace_back([this, label = std::move(label), options = std::move(options), columns, get = std::move(get),
                        set = std::move(set)] {
        if (!label.empty()) {
            dim_text(label);
        }
        const auto count = static_cast<int>(options.size());
        button_grid(
            count, columns > 0 ? columns : count, get(),
            [&](int index) -> const std::string& { return options[index]; },
            [&](int index, bool pressed) {
                if (pressed) {
                    set(index);
                }
                note_position(options[index]);
            });
    });
}

void Panel::slider(std::string label, float& value, const SliderSettings& settings) {
    if (!std::isfinite(settings.range.span()) || settings.range.span() <= 0) {
        throw Error("the slider '{}' runs from {} to {}; both must be finite and in order", label, settings.range.low,
                    settings.range.high);
    }
    rows_.emplace_back([this, label = std::move(label), &value, settings, format = slider_format(settings)] {
        ImGui::AlignTextToFramePadding();
        dim_text(label);
        ImGui::SameLine(label_width);
        ImGui::SetNextItemWidth(-1);
        ImGui::PushID(&label);
        // A fill in place of a grab, which would hide the figure.
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float filled = ImGui::CalcItemWidth() * share_along(settings, value);
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + filled, corner.y + ImGui::GetFrameHeight()},
                                                  ImGui::GetColorU32(ImGuiCol_Header), ImGui::GetStyle().FrameRounding);
        ImGui::SliderFloat("##", &value, settings.range.low, settings.range.high, format.c_str(),
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat |
                               (settings.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
        ImGui::PopID();
        note_position(label);
    });
}

void Panel::toggle(std::string label, bool& value) {
    rows_.emplace_back(
        [this, label = std::move(label), &value] { positions_.emplace_back(&label, LiveRows::toggle(label, value)); });
}

void Panel::live(std::function<void()> rows, float height) {
    rows_.emplace_back([rows = std::move(rows), height] {
        if (height <= 0) {
            rows();
            return;
        }
        ImGui::PushID(&rows);
        if (ImGui::BeginChild("##", {0, height})) {
            rows();
        }
        ImGui::EndChild();
        ImGui::PopID();
    });
}

void Panel::plot(const Plot& plot, float height) {
    rows_.emplace_back([&plot, height] {
        ImGui::PushFont(nullptr, 11);
        lay_out_plot(plot, height);
        ImGui::PopFont();
    });
}

void Panel::canvas(float height, std::function<void(const Canvas&, Vec2, Vec2)> paint) {
    rows_.emplace_back([height, paint = std::move(paint)] {
        const Vec2 low(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
        const Vec2 size(ImGui::GetContentRegionAvail().x, height);
        ImGui::Dummy({size.x, size.y});
        paint(Canvas(*ImGui::GetWindowDrawList(), {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}), low,
              low + size);
    });
}

void Panel::button(std::string label, std::function<void()> action) {
    buttons({{std::move(label), std::move(action)}});
}

void Panel::buttons(std::vector<Button> row) {
    rows_.emplace_back([this, row = std::move(row)] {
        const auto count = static_cast<int>(row.size());
        button_grid(
            count, count, -1, [&](int index) -> const std::string& { return row[index].label; },
            [&](int index, bool pressed) {
                if (pressed) {
                    pressed_ = row[index].action;
                }
                note_position(row[index].label);
            });
    });
}

void Panel::only_while(std::function<bool()> condition) {
    std::function<void()>& last = rows_.at(rows_.size() - 1);
    last = [row = std::move(last), condition = std::move(condition)] {
        if (condition()) {
            row();
        }
    };
}

void Panel::readout(std::string label, std::function<std::string()> text) {
    rows_.emplace_back([label = std::move(label), text = std::move(text)] { LiveRows::readout(label, text()); });
}

std::optional<Vec2> Panel::position_of(std::string_view label) const {
    const auto found = std::ranges::find_if(positions_, [&](const auto& entry) { return *entry.first == label; });
    return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

void Panel::note_position(const std::string& label) {
    positions_.emplace_back(&label, middle_of_item());
}

void Panel::lay_out(Ui& ui) {
    if (!visible || (ui.modal && ui.modal != this)) {
        return;
    }
    auto& placed = ui.state_->panels[static_cast<std::size_t>(side_)];
    const float top = screen_margin + (placed.empty() ? 0 : placed.back().high.y);
    const float far_left = ImGui::GetIO().DisplaySize.x - screen_margin - panel_width;
    const Vec2 corner(side_ == PanelSide::left ? screen_margin : far_left, top);
    const float room = std::max(ImGui::GetIO().DisplaySize.y - top - screen_margin, 40.0F);
    ImGui::SetNextWindowPos({corner.x, corner.y});
    ImGui::SetNextWindowSizeConstraints({panel_width, 0}, {panel_width, room});
    ImGui::SetNextWindowCollapsed(starts_folded, ImGuiCond_Once);
    positions_.clear();
    if (ImGui::Begin(title_.c_str(), nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        for (const auto& row : rows_) {
            row();
        }
    }
    placed.push_back({corner, corner + Vec2(ImGui::GetWindowWidth(), ImGui::GetWindowHeight())});
    ImGui::End();
    // Last of all, as it may throw, or change or destroy the panel.
    if (const std::function<void()> action = std::exchange(pressed_, nullptr)) {
        action();
    }
}

}  // namespace farshore
