#include <gtest/gtest.h>

#include "farshore/io/elevation.hpp"
#include "farshore/io/png.hpp"
#include "scenes/sculpt/document.hpp"
#include "scenes/sculpt/sculpt_panel.hpp"
#include "sculpt_game.hpp"
#include "support/error_message.hpp"
#include "support/process.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

/// The scene, worked as a person would. Its ground may be replaced at any time.
struct Designer {
    explicit Designer(SculptSettings settings = {})
        : document((build_sculpt_scene(app, std::move(settings)), app.world().find("Document").get<Document>())) {
        settle();
    }

    const Terrain& terrain() const { return document.ground().get<Terrain>(); }
    std::vector<float> heights() const { return terrain().field().heights; }
    std::string question() const { return document.dialog() ? document.dialog()->title() : ""; }

    void settle(std::initializer_list<InputEvent> events = {}) {
        play(app, 0.2, events);
        wait_until([&] { return app.advance(1.0 / 60), !document.busy(); });
        play(app, 0.1);
    }
    void press(Key key) { settle({KeyEvent{key}, KeyEvent{key, false}}); }
    void shortcut(Key key) {
        settle({KeyEvent{Key::left_control}, KeyEvent{key}, KeyEvent{key, false}, KeyEvent{Key::left_control, false}});
    }
    void click(std::optional<Vec2> point) { settle({mouse_down(point.value()), mouse_up(point.value())}); }
    void answer(std::string_view label) { click(document.dialog()->position_of(label)); }
    void enter_name(const fs::path& path) {
        for (const char letter : path.string()) {
            app.inject(TextEvent{static_cast<char32_t>(letter)});
        }
        press(Key::enter);
    }
    void sculpt() {
        const Vec2 spot = app.screen_size() * Vec2(0.55F, 0.75F);
        play(app, 0.2, {mouse_down(spot)});
        settle({mouse_up(spot)});
    }
    /// Whether `run` ends at once, as it does after a quit.
    bool quits_on(const InputEvent& event) {
        const double start = app.time();
        app.inject(event);
        app.run();
        return app.time() - start < 1;
    }

    App app{{.headless = true, .seconds = 2}};
    const Document& document;
};

struct Files : testing::Test {
    fs::path write_survey() const {
        std::string text = "ncols 40\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 10\n";
        for (int index = 0; index < 1600; ++index) {
            text += std::to_string(index % 40 + index / 80) + " ";
        }
        return folder.write("survey.asc", text);
    }

    TemporaryFolder folder;
    fs::path autosaves = folder / "state";
};

TEST_F(Files, ASurveyIsDroppedSculptedSavedBesideItselfAndReopened) {
    const fs::path survey = write_survey();
    const std::string as_surveyed = contents_of(survey);
    Designer designer;
    designer.settle({FileDropEvent{survey}});
    EXPECT_EQ(designer.question(), "Notes on survey.asc");
    designer.press(Key::enter);
    EXPECT_EQ(designer.terrain().columns(), 40);
    designer.sculpt();
    ASSERT_TRUE(designer.document.unsaved());

    designer.shortcut(Key::s);
    designer.press(Key::enter);
    EXPECT_FALSE(designer.document.unsaved());
    EXPECT_EQ(contents_of(survey), as_surveyed);
    designer.sculpt();
    designer.shortcut(Key::s);
    const std::vector<float> saved = designer.heights();
    EXPECT_EQ(read_elevation(folder / "survey.farshore").heights, saved);
    designer.shortcut(Key::e);
    designer.press(Key::enter);
    EXPECT_EQ(designer.question(), "Exported survey edited.tif");
    designer.press(Key::escape);

    designer.sculpt();
    designer.shortcut(Key::o);
    designer.enter_name("survey.farshore");
    EXPECT_EQ(designer.question(), "Unsaved work");
    designer.answer("Discard");
    EXPECT_EQ(designer.heights(), saved);
    EXPECT_FALSE(designer.document.unsaved());
}

TEST_F(Files, ExportAsksBeforeReplacingAndNeverReplacesTheSurvey) {
    Designer designer;
    designer.shortcut(Key::e);
    designer.enter_name(folder / "r");
    EXPECT_EQ(designer.question(), "Exported r.tif");
    EXPECT_EQ(read_elevation(folder / "r.tif").heights, designer.heights());
    designer.press(Key::escape);

    designer.settle({FileDropEvent{folder / "r.tif"}});
    designer.click(designer.document.panel().position_of("Export"));
    designer.enter_name("r.tif");
    EXPECT_TRUE(mentions(designer.document.dialog()->message, {"r.tif is there already"}));
    designer.press(Key::enter);
    EXPECT_TRUE(mentions(designer.document.dialog()->message, {"never replaced"}));
}

TEST_F(Files, ABadFileIsRefusedByNameAndTheWorkStays) {
    Designer designer;
    designer.sculpt();
    const std::vector<float> work = designer.heights();
    designer.settle({FileDropEvent{folder.write("bad.farshore", "not one")}});
    designer.answer("Discard");
    EXPECT_TRUE(mentions(designer.document.dialog()->message, {"bad.farshore", "not a Farshore terrain"}));
    designer.sculpt();
    designer.press(Key::r);
    EXPECT_EQ(designer.heights(), work) << "a dialog keeps the pointer and the keys";
    EXPECT_TRUE(designer.document.unsaved());
}

TEST_F(Files, ALayerTakesAPictureFromThePanel) {
    write_png(folder / "moss.png", {1, 1, {Pixel(1, 2, 3, 255)}});
    Designer designer;
    designer.press(Key::digit_9);
    designer.click(designer.document.panel().position_of("Albedo map"));
    designer.enter_name(folder / "moss.png");
    ASSERT_TRUE(designer.terrain().layers()[1].albedo_map);
    EXPECT_TRUE(designer.document.unsaved());
}

TEST_F(Files, QuittingAsksOnlyWithUnsavedWork) {
    Designer designer;
    EXPECT_TRUE(designer.quits_on(QuitEvent{}));
    designer.sculpt();
    EXPECT_FALSE(designer.quits_on(QuitEvent{}));
    EXPECT_FALSE(designer.quits_on(KeyEvent{Key::escape}));
    EXPECT_EQ(designer.question(), "");
    EXPECT_FALSE(designer.quits_on(QuitEvent{}));
    const Vec2 discard = designer.document.dialog()->position_of("Discard").value();
    designer.app.inject(mouse_down(discard));
    EXPECT_TRUE(designer.quits_on(mouse_up(discard)));
}

TEST_F(Files, WorkLeftBehindIsOfferedUntilItIsSavedOrDiscarded) {
    std::vector<float> work;
    {
        Designer designer({.autosave_folder = autosaves});
        play(designer.app, Document::autosave_seconds + 1, {}, 4);
        EXPECT_FALSE(fs::exists(autosaves));
        designer.sculpt();
        work = designer.heights();
        play(designer.app, Document::autosave_seconds + 1, {}, 4);
        ASSERT_TRUE(
            wait_until([&] { return std::ranges::any_of(fs::directory_iterator(autosaves), is_terrain_file); }));
        EXPECT_FALSE(Autosave::claim_abandoned(autosaves)) << "its owner is still running";
    }
    Designer({.autosave_folder = autosaves}).answer("Later");
    {
        Designer designer({.autosave_folder = autosaves});
        designer.answer("Recover");
        EXPECT_EQ(designer.heights(), work);
        EXPECT_TRUE(designer.document.unsaved());
        designer.sculpt();
        work = designer.heights();
        EXPECT_FALSE(designer.quits_on(QuitEvent{}));
        EXPECT_TRUE(designer.quits_on(QuitEvent{}));
    }
    Designer designer({.autosave_folder = autosaves});
    designer.press(Key::enter);
    designer.shortcut(Key::s);
    designer.enter_name(folder / "kept");
    EXPECT_EQ(read_elevation(folder / "kept.farshore").heights, work);
    EXPECT_TRUE(fs::is_empty(autosaves));
}

}  // namespace
}  // namespace farshore
