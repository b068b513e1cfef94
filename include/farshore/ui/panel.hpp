#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "farshore/core/function_ref.hpp"
#include "farshore/ui/plot.hpp"
#include "farshore/ui/ui.hpp"

namespace farshore {

struct SliderSettings {
    Range range{0, 1};
    std::string unit;
    bool logarithmic = false;
};

struct Button {
    std::string label;
    std::function<void()> action;
};

enum class PanelSide { left, right };

/// Rows that are given afresh at each layout. Add them from within `Panel::live`.
class LiveRows {
public:
    static void heading(std::string_view text);
    static void readout(std::string_view label, std::string_view value);
    /// Returns where it is, in points.
    static Vec2 toggle(std::string_view label, bool& value);
    /// A row of a tree, which sets `chosen` to its `id` when clicked. `children` adds its rows while it is unfolded.
    static void branch(std::uint64_t id, std::string_view label, std::optional<std::uint64_t>& chosen,
                       std::optional<FunctionRef<void()>> children = {});
};

/// A column of controls, shown for as long as this lives. Panels stack down their side of the screen.
/// What a control is bound to must outlive the panel.
class Panel {
public:
    Panel(Ui& ui, std::string title, PanelSide side = PanelSide::left);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;

    void heading(std::string text);
    /// Options in one row, or in rows of `columns`. `value` is an index into them, or an enumeration in their order.
    template <class Choice>
    void select(std::string label, Choice& value, std::vector<std::string> options, int columns = 0) {
        select(
            std::move(label), std::move(options), [&value] { return static_cast<int>(value); },
            [&value](int index) { value = static_cast<Choice>(index); }, columns);
    }
    /// An index that is out of range shows none as chosen.
    void select(std::string label, std::vector<std::string> options, std::function<int()> get,
                std::function<void(int)> set, int columns = 0);
    void slider(std::string label, float& value, const SliderSettings& settings);
    void toggle(std::string label, bool& value);
    void button(std::string label, std::function<void()> action);
    /// Side by side.
    void buttons(std::vector<Button> row);
    void readout(std::string label, std::function<std::string()> text);
    /// Shows the plot as it is at each layout. `height` is in points.
    void plot(const Plot& plot, float height);
    /// A strip to paint, between the corners that `paint` is given.
    void canvas(float height, std::function<void(const Canvas&, Vec2 low, Vec2 high)> paint);
    /// Calls `rows` at each layout, to add `LiveRows`. Given a height in points, they scroll within it.
    void live(std::function<void()> rows, float height = 0);
    /// Shows the row that was added last only while `condition` holds.
    void only_while(std::function<bool()> condition);

    bool visible = true;
    bool starts_folded = false;  ///< To its title, until that is clicked.

    /// The middle of the button, slider or option with that label in the last layout, in points.
    std::optional<Vec2> position_of(std::string_view label) const;

private:
    void lay_out(Ui& ui);
    void note_position(const std::string& label);

    std::string title_;
    PanelSide side_;
    std::vector<std::function<void()>> rows_;
    std::vector<std::pair<const std::string*, Vec2>> positions_;
    std::function<void()> pressed_;
    Connection on_layout_;
};

}  // namespace farshore
