#include "farshore/ui/panel.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <tuple>

#include "support/error_message.hpp"

namespace farshore {
namespace {

enum class Tool { spade, rake, hoe };

/// Its parameters are whether to use a finger, and the display's scale.
struct PanelTest : testing::TestWithParam<std::tuple<bool, float>> {
    PanelTest() {
        panel->heading("Tools");
        panel->select("Tool", tool, {"Spade", "Rake", "Hoe"});
        panel->slider("Depth", depth, {{2, 10}, "%"});
        panel->button("Dig", [this] { ++digs; });
        panel->readout("Digs", [this] { return shown = std::to_string(digs); });
        settle();
    }

    static bool by_touch() { return std::get<bool>(GetParam()); }
    static InputEvent press(Vec2 at, bool down = true) {
        return by_touch() ? InputEvent(TouchEvent{7, down ? TouchPhase::began : TouchPhase::ended, at})
                          : MouseButtonEvent{MouseButton::left, down, at};
    }
    static InputEvent move(Vec2 to) {
        return by_touch() ? InputEvent(TouchEvent{7, TouchPhase::moved, to}) : MouseMotionEvent{to};
    }

    /// The events all arrive in one frame, as on a slow machine.
    void settle(std::vector<InputEvent> events = {}) {
        for (int frame = 0; frame < 6; ++frame) {
            ui.update(std::exchange(events, {}), {640, 480}, std::get<float>(GetParam()), 1.0F / 60);
        }
    }
    Vec2 at(std::string_view label) const { return panel->position_of(label).value(); }
    void click(Vec2 point) { settle({press(point), press(point, false)}); }

    Ui ui;
    Tool tool = Tool::spade;
    float depth = 3;
    int digs = 0;
    std::string shown;
    std::unique_ptr<Panel> panel = std::make_unique<Panel>(ui, "Garden");
};

TEST_P(PanelTest, AButtonMayMakeAnotherUi) {
    panel->button("Other", [this] {
        Ui other;
        other.update({}, {50, 50}, 1, 1);
        ++digs;
    });
    settle();
    const Vec2 button = at("Other");
    click(button);
    click(button);
    EXPECT_EQ(digs, 2);
    EXPECT_EQ(at("Other"), button);
}

TEST_P(PanelTest, EachControlDoesItsJob) {
    click(at("Hoe"));
    EXPECT_EQ(tool, Tool::hoe);
    click(at("Rake"));
    EXPECT_EQ(tool, Tool::rake);

    click(at("Dig"));
    click(at("Dig"));
    EXPECT_EQ(digs, 2);
    EXPECT_EQ(shown, "2");

    settle({press(at("Depth"))});
    EXPECT_NEAR(depth, 6, 1.5);
    settle({move({600, 400})});
    EXPECT_EQ(depth, 10);
    settle({move({0, 400})});
    settle({press({0, 400}, false)});
    settle({move(at("Depth"))});
    EXPECT_EQ(depth, 2);
}

TEST_P(PanelTest, ADragThatOnlyEndsOrOnlyBeginsOnAButtonPressesNothing) {
    const Vec2 outside(500, 300);
    EXPECT_FALSE(ui.covers(outside));
    EXPECT_TRUE(ui.covers(at("Dig")));
    for (const auto& [from, to] : {std::pair(outside, at("Dig")), std::pair(at("Dig"), outside)}) {
        settle({press(from)});
        settle({move(to)});
        settle({press(to, false)});
    }
    EXPECT_EQ(digs, 0);
}

TEST_P(PanelTest, PanelsOfOneTitleStackAndAButtonMayCloseItsOwn) {
    auto second = std::make_unique<Panel>(ui, "Garden");
    second->button("More", [&] { second->button("Close", [&] { second.reset(); }); });
    settle();
    const Vec2 more = second->position_of("More").value();
    EXPECT_GT(more.y, at("Dig").y);
    click(at("Dig"));
    EXPECT_EQ(digs, 1);

    click(more);
    click(second->position_of("Close").value());
    EXPECT_EQ(second, nullptr);
    EXPECT_FALSE(ui.covers(more));
}

INSTANTIATE_TEST_SUITE_P(Pointers, PanelTest,
                         testing::Values(std::tuple(false, 1.0F), std::tuple(true, 1.0F), std::tuple(false, 2.0F),
                                         std::tuple(true, 1.5F)));

TEST_P(PanelTest, APanelOnTheRightTogglesAndPlots) {
    bool wet = false;
    const Plot plot{.series = {{"Rain ## mm", {{0, 1}, {1, 3}}}}};
    Panel right(ui, "Weather", PanelSide::right);
    right.plot(plot, 100);
    right.toggle("Wet", wet);
    settle();
    const Vec2 box = right.position_of("Wet").value();
    EXPECT_GT(box.x, 320);
    EXPECT_GT(box.y, 100);
    click(box);
    EXPECT_TRUE(wet);
    click(box + Vec2(28, 0));
    EXPECT_FALSE(wet);
}

/// The corners of what is drawn in the first series' orange.
std::pair<IVec2, IVec2> extent_of_first_series(const Image& picture) {
    std::pair extent(IVec2(picture.width, picture.height), IVec2(0));
    for (int index = 0; index < picture.width * picture.height; ++index) {
        if (const Pixel pixel = picture.pixels[index]; pixel.r > pixel.b + 40) {
            const IVec2 at(index % picture.width, index / picture.width);
            extent = {glm::min(extent.first, at), glm::max(extent.second, at)};
        }
    }
    return extent;
}

TEST(Plot, ALongRecordKeepsItsOneSpikeAndAPolarHalfCircleIsRound) {
    Plot record{.series = {{}}, .y_range = Range{0, 1}};
    for (int index = 0; index < 200'000; ++index) {
        record.series[0].points.emplace_back(index, index == 123'457 ? 0.9 : 0.1);
    }
    const auto [top_left, bottom_right] = extent_of_first_series(draw_plots(std::span(&record, 1), {400, 300}));
    EXPECT_GT(bottom_right.y - top_left.y, 160);

    Plot circle{.series = {{}}, .polar = true};
    for (int angle = 0; angle <= 180; ++angle) {
        circle.series[0].points.emplace_back(angle, 3);
    }
    const auto [low, high] = extent_of_first_series(draw_plots(std::span(&circle, 1), {400, 300}));
    EXPECT_GT(high.y - low.y, 150);
    EXPECT_NEAR(high.y - low.y, 2 * (high.x - low.x), 5);
}

TEST(Panel, RefusesControlsWithNothingToChoose) {
    Ui ui;
    Panel panel(ui, "Garden");
    float depth = 0;
    int choice = 0;
    EXPECT_TRUE(fails_with([&] { panel.slider("Depth", depth, {{0, NAN}}); }, {"Depth", "nan"}));
    EXPECT_TRUE(fails_with([&] { panel.select("Tool", choice, {}); }, {"Tool", "no options"}));
    EXPECT_FALSE(panel.position_of("Depth"));
}

}  // namespace
}  // namespace farshore
