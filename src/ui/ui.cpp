#include "farshore/ui/ui.hpp"

#include <algorithm>
#include <cfloat>
#include <ranges>

#include "ui_state.hpp"

namespace farshore {

std::string_view embedded_font(std::string_view name);

namespace {

void apply_theme(ImGuiStyle& style) {
    style.FontSizeBase = 14;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = 8;
    style.FrameRounding = 5;
    style.GrabMinSize = 1;
    style.IndentSpacing = 12;
    style.WindowBorderSize = 0;
    style.SeparatorTextBorderSize = 1;
    style.SeparatorTextPadding = {0, 2};

    const auto white = [](float alpha) { return ImVec4(1, 1, 1, alpha); };
    const auto accent = [](float alpha) { return ImVec4(accent_color.x, accent_color.y, accent_color.z, alpha); };
    const ImVec4 slate(0.06F, 0.08F, 0.10F, 0.80F);
    const std::initializer_list<std::pair<ImGuiCol, ImVec4>> colors{{ImGuiCol_Text, white(0.94F)},
                                                                    {ImGuiCol_TextDisabled, white(0.62F)},
                                                                    {ImGuiCol_WindowBg, slate},
                                                                    {ImGuiCol_TitleBg, slate},
                                                                    {ImGuiCol_TitleBgActive, slate},
                                                                    {ImGuiCol_TitleBgCollapsed, slate},
                                                                    {ImGuiCol_FrameBg, white(0.08F)},
                                                                    {ImGuiCol_FrameBgHovered, white(0.14F)},
                                                                    {ImGuiCol_FrameBgActive, white(0.14F)},
                                                                    {ImGuiCol_Button, white(0.10F)},
                                                                    {ImGuiCol_ButtonHovered, white(0.20F)},
                                                                    {ImGuiCol_ButtonActive, accent(0.7F)},
                                                                    {ImGuiCol_SliderGrab, accent(0)},
                                                                    {ImGuiCol_SliderGrabActive, accent(0)},
                                                                    {ImGuiCol_CheckMark, accent(1)},
                                                                    {ImGuiCol_Header, accent(0.35F)},
                                                                    {ImGuiCol_HeaderHovered, white(0.14F)},
                                                                    {ImGuiCol_HeaderActive, accent(0.5F)},
                                                                    {ImGuiCol_Separator, white(0.14F)},
                                                                    {ImGuiCol_ScrollbarBg, white(0)}};
    for (const auto& [role, color] : colors) {
        style.Colors[role] = color;
    }
}

/// Those that a text field and a dialog use.
ImGuiKey editing_key(Key key) {
    constexpr auto keys = std::to_array<std::pair<Key, ImGuiKey>>({{Key::enter, ImGuiKey_Enter},
                                                                   {Key::keypad_enter, ImGuiKey_KeypadEnter},
                                                                   {Key::escape, ImGuiKey_Escape},
                                                                   {Key::backspace, ImGuiKey_Backspace},
                                                                   {Key::del, ImGuiKey_Delete},
                                                                   {Key::home, ImGuiKey_Home},
                                                                   {Key::end, ImGuiKey_End},
                                                                   {Key::arrow_left, ImGuiKey_LeftArrow},
                                                                   {Key::arrow_right, ImGuiKey_RightArrow},
                                                                   {Key::a, ImGuiKey_A},
                                                                   {Key::left_control, ImGuiMod_Ctrl},
                                                                   {Key::right_control, ImGuiMod_Ctrl},
                                                                   {Key::left_shift, ImGuiMod_Shift},
                                                                   {Key::right_shift, ImGuiMod_Shift}});
    const auto* found = std::ranges::find(keys, key, &std::pair<Key, ImGuiKey>::first);
    return found == keys.end() ? ImGuiKey_None : found->second;
}

/// Passes events to Dear ImGui.
struct Forward {
    ImGuiIO& io;
    std::optional<std::uint64_t>& finger;
    bool& locked;

    void move(Vec2 position, ImGuiMouseSource source = ImGuiMouseSource_Mouse) const {
        io.AddMouseSourceEvent(source);
        io.AddMousePosEvent(position.x, position.y);
    }

    void operator()(const MouseMotionEvent& event) const { move(locked ? Vec2(-FLT_MAX) : event.position); }
    void operator()(const PointerLockEvent& event) const { locked = event.locked; }
    void operator()(const PointerLeftEvent&) const { move(Vec2(-FLT_MAX)); }
    void operator()(const WheelEvent& event) const { io.AddMouseWheelEvent(-event.notches.x, event.notches.y); }
    void operator()(const FocusEvent& event) const { io.AddFocusEvent(event.focused); }
    void operator()(const MouseButtonEvent& event) const {
        move(locked ? Vec2(-FLT_MAX) : event.position);
        if (event.button == MouseButton::left) {
            io.AddMouseButtonEvent(ImGuiMouseButton_Left, event.down);
        }
    }
    void operator()(const TouchEvent& event) const {
        if (finger ? *finger != event.finger : event.phase != TouchPhase::began) {
            return;
        }
        finger = event.phase == TouchPhase::ended ? std::nullopt : std::optional(event.finger);
        move(event.position, ImGuiMouseSource_TouchScreen);
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, finger.has_value());
    }
    void operator()(const TextEvent& event) const { io.AddInputCharacter(event.character); }
    void operator()(const KeyEvent& event) const {
        if (const ImGuiKey key = editing_key(event.key); key != ImGuiKey_None) {
            io.AddKeyEvent(key, event.down);
        }
    }
    void operator()(const auto&) const {}
};

/// Centres the hints along the bottom, and leaves out the last ones if the screen is too narrow for them.
void lay_out_hints(std::span<const Hint> hints, Vec2 screen, Range room) {
    constexpr float word_gap = 5;
    constexpr float hint_gap = 18;
    const auto width_of = [](const std::string& text) { return ImGui::CalcTextSize(text.c_str()).x; };
    ImGui::PushFont(nullptr, 13);
    float width = hint_gap;
    std::size_t count = 0;
    for (const Hint& hint : hints) {
        const float wider = width + width_of(hint.control) + word_gap + width_of(hint.effect) + hint_gap;
        if (wider > room.span()) {
            break;
        }
        width = wider;
        ++count;
    }

    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    ImVec2 pen(std::floor(std::max(std::min((screen.x - width) / 2, room.high - width), room.low)),
               screen.y - screen_margin - 20);
    if (count > 0) {
        canvas.AddRectFilled({pen.x, pen.y - 7}, {pen.x + width, pen.y + 20}, ImGui::GetColorU32(ImGuiCol_WindowBg), 8);
    }
    for (const Hint& hint : hints.first(count)) {
        pen.x += hint_gap;
        canvas.AddText(pen, ImGui::GetColorU32(accent_color), hint.control.c_str());
        pen.x += width_of(hint.control) + word_gap;
        canvas.AddText(pen, ImGui::GetColorU32(ImGuiCol_Text), hint.effect.c_str());
        pen.x += width_of(hint.effect);
    }
    ImGui::PopFont();
}

}  // namespace

Ui::State::State() {
    make_current();
}

Ui::State::~State() {
    std::erase(by_last_use, this);
    if (!by_last_use.empty()) {
        by_last_use.back()->make_current();
    }
}

void Ui::State::make_current() {
    std::erase(by_last_use, this);
    by_last_use.push_back(this);
    ImGui::SetCurrentContext(context.get());
    ImPlot::SetCurrentContext(plots.get());
}

Ui::Ui() : state_(std::make_unique<State>()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    const std::string_view font = embedded_font("DejaVuSans.ttf");
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), 0, &config);
    apply_theme(ImGui::GetStyle());
}

Ui::~Ui() = default;

void Ui::update(std::span<const InputEvent> events, Vec2 size, float scale, float dt) {
    lay_out(events, size, scale, dt);
    paint();
}

void Ui::lay_out(std::span<const InputEvent> events, Vec2 size, float scale, float dt) {
    state_->make_current();
    if (std::exchange(state_->awaits_paint, true)) {
        ImGui::EndFrame();
    }
    state_->size = size;
    ImGuiIO& io = ImGui::GetIO();
    for (const InputEvent& event : events) {
        std::visit(Forward{io, state_->finger, state_->pointer_locked}, event);
    }
    io.DisplaySize = {size.x, size.y};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = std::max(dt, 1e-6F);

    ImGui::NewFrame();
    for (auto& side : state_->panels) {
        side.clear();
    }
    on_layout.emit();
}

void Ui::paint() {
    state_->make_current();
    if (!state_->awaits_paint) {
        return;
    }
    const Vec2 size = state_->size;
    on_paint.emit(Canvas(*ImGui::GetBackgroundDrawList(), size));
    const auto& [left, right] = state_->panels;
    const auto room_taken = [&](const std::vector<State::Box>& side) {
        const bool crowded = !side.empty() && side.back().high.y > size.y - 4 * screen_margin;
        return screen_margin + (crowded ? screen_margin + side.back().high.x - side.back().low.x : 0);
    };
    if (!modal) {
        lay_out_hints(hints, size, {room_taken(left), size.x - room_taken(right)});
    }
    ImGui::Render();
    state_->awaits_paint = false;
}

Vec2 Ui::size() const {
    return state_->size;
}

bool Ui::has_dialog() const {
    return state_->dialogs > 0;
}

bool Ui::covers(Vec2 point) const {
    return modal != nullptr || has_dialog() ||
           std::ranges::any_of(state_->panels | std::views::join,
                               [&](const State::Box& box) { return point == glm::clamp(point, box.low, box.high); });
}

}  // namespace farshore
