#include "scenes/sculpt/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "farshore/io/elevation.hpp"
#include "farshore/world/world.hpp"
#include "scenes/sculpt/sculptor.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unsaved_title = "Unsaved work";

fs::path whole(const fs::path& path) {
    return path.empty() ? path : fs::absolute(path);
}

fs::path ending_in(const fs::path& path, std::string_view ending) {
    return (path.empty() ? fs::path("terrain") : fs::path(path)).replace_extension(ending);
}

}  // namespace

fs::path autosave_folder_for(const AppSettings& run, bool autoplay) {
    const bool attended = !run.headless && run.show_ui && !autoplay && !run.seconds && !run.frames;
    return attended ? usual_autosave_folder() : "";
}

Document::Document(Entity entity, DocumentSettings settings)
    : Script(entity),
      settings_(std::move(settings)),
      prompts_(app().ui()),
      export_dialog_(prompts_),
      autosaver_(settings_.autosave_folder, autosave_seconds),
      take_opened_(app().step_actions(), "open", [this] { take_opened(); }) {
    settings_.path = whole(settings_.path);
    ActionMap& map = app().input().map("File");
    shortcuts_ = {map.button("open", {Chord{Key::o, Modifier::control}}),
                  map.button("save", {Chord{Key::s, Modifier::control}}),
                  map.button("save as", {Chord{Key::s, Modifier::control | Modifier::shift}}),
                  map.button("export", {Chord{Key::e, Modifier::control}}),
                  map.button("quit", {Chord{Key::q, Modifier::control}})};
    app().on_close = [this] { closing_ = true; };
    adopt_ground();
    if (settings_.replace_ground) {
        offer_recovery();
    }
}

Document::~Document() {
    app().on_close = nullptr;
}

Terrain& Document::terrain() const {
    return ground().get<Terrain>();
}

bool Document::unsaved() const {
    return saved_revision_ != terrain().revision();
}

std::string Document::name() const {
    return path().empty() ? "Untitled" : path().filename().string();
}

Autosaver::Work Document::work() const {
    return {terrain(), settings_.stage.scatters, path()};
}

void Document::adopt_ground() {
    saved_revision_ = terrain().revision();
    autosaver_.count_as_kept(terrain().revision());
    survey_ = is_terrain_file(path()) ? "" : path();
    prompts_.guard(terrain());

    // Anew, as panels stack in the order that they were made.
    panel_.emplace(app().ui(), "File");
    std::vector<Button> first_row{{"Open", [this] { choose_and_open(); }}, {"Save", [this] { save(); }}};
    if (!settings_.replace_ground) {
        first_row.erase(first_row.begin());
    }
    panel_->buttons(std::move(first_row));
    panel_->buttons({{"Save as", [this] { save_as(); }}, {"Export", [this] { choose_and_export(); }}});
    layer_editor_.emplace(*panel_, prompts_, terrain(), ground().get<Sculptor>().brush, path());
    panel_->live([this] { LiveRows::readout(status_, ""); });
    panel_->only_while([this] { return !status_.empty(); });
}

/// Shortcuts and dropped files.
void Document::take_requests() {
    const auto actions = std::to_array<Then>(
        {[this] { choose_and_open(); }, [this] { save(); }, [this] { save_as(); }, [this] { choose_and_export(); }});
    for (std::size_t index = settings_.replace_ground ? 0 : 1; index < actions.size(); ++index) {
        if (shortcuts_[index].pressed()) {
            actions[index]();
        }
    }
    for (const InputEvent& event : app().input().events()) {
        if (const auto* drop = std::get_if<FileDropEvent>(&event);
            drop && settings_.replace_ground && dialog() == nullptr && !busy()) {
            when_saved([this, file = drop->path] { open(file); });
        }
    }
}

void Document::update(float dt) {
    panel_->visible = ground().get<Sculptor>().enabled();
    prompts_.update(dt);
    if (!autosaver_.update(dt, work())) {
        status_ = "The autosave failed";
    }
    asking_to_close_ = asking_to_close_ && dialog() != nullptr && dialog()->title() == unsaved_title;
    if (!busy() && (std::exchange(closing_, false) || shortcuts_[4].pressed())) {
        close();
    } else if (!busy() && dialog() == nullptr) {
        take_requests();
    }

    layer_editor_->update();
    // The title is made only when it changes, as a steady frame allocates nothing.
    if (title_.empty() || title_.starts_with('*') != unsaved()) {
        title_ =
            fmt::format("{}{}{}", unsaved() ? "*" : "", path().empty() ? "" : name() + " - ", app().settings().title);
        app().set_title(title_);
    }
}

void Document::when_saved(const Then& then) {
    if (!unsaved()) {
        then();
        return;
    }
    prompts_.ask(std::string(unsaved_title), fmt::format("Save the changes made to {}?", name()),
                 {{"Save", [this, then] { save(then); }}, {"Discard", then}, {"Cancel"}});
}

void Document::choose_and_open() {
    prompts_.choose_file(
        {.title = "Open a terrain or an elevation file",
         .start = path().parent_path(),
         .endings = {".farshore", ".tif", ".tiff", ".hgt", ".asc", ".png", ".exr", ".r16", ".r32", ".raw"}},
        [this](const fs::path& file) { when_saved([this, file] { open(file); }); });
}

void Document::open(const fs::path& file, bool recovering) {
    const auto opened = std::make_shared<Opened>(
        Opened{.path = recovering ? offered_->origin() : whole(file), .recovered = recovering});
    prompts_.run(
        "Opening " + (recovering ? "the autosave" : file.filename().string()),
        [opened, file](const Progress& progress) { opened->file = open_terrain(file, {}, progress); },
        [this, opened] {
            opened_ = opened;
            take_opened_.send();
        });
}

void Document::take_opened() {
    const std::shared_ptr<Opened> opened = std::move(opened_);
    if (!opened) {
        return;
    }
    const std::vector<std::string> notes = std::move(opened->file.notes);
    if (!opened->recovered) {
        autosaver_.discard();
    }
    settings_.stage = settings_.replace_ground(std::move(opened->file));
    settings_.path = opened->path;
    adopt_ground();
    title_.clear();
    status_ = opened->recovered ? "Recovered, and not yet saved" : "";
    if (opened->recovered) {
        saved_revision_.reset();
        autosaver_.go_on_with(std::move(offered_));
    }
    if (!notes.empty()) {
        prompts_.ask("Notes on " + name(), fmt::format("• {}", fmt::join(notes, "\n• ")), {{"OK"}});
    }
}

void Document::save(const Then& then) {
    is_terrain_file(path()) ? save_to(path(), then) : save_as(then);
}

void Document::save_as(const Then& then) {
    prompts_.choose_file({"Save the terrain",
                          "Save",
                          ending_in(path(), terrain_file_extension),
                          {std::string(terrain_file_extension)},
                          true},
                         [this, then](const fs::path& file) { save_to(file, then); });
}

void Document::save_to(const fs::path& file, const Then& then) {
    if (busy()) {
        return;
    }
    prompts_.run(
        "Saving " + file.filename().string(),
        [file, &terrain = terrain(), scatters = settings_.stage.scatters](const Progress& progress) {
            save_terrain(file, terrain, scatters, progress);
        },
        [this, file, then, revision = terrain().revision()] {
            settings_.path = file;
            saved_revision_ = revision;
            autosaver_.count_as_kept(revision);
            autosaver_.discard();
            title_.clear();
            status_ = "Saved " + name();
            if (then) {
                when_saved(then);
            }
        });
}

void Document::choose_and_export() {
    // A saved terrain usually has the name of the survey that it came from.
    const char* const ending = path().empty() ? ".tif" : " edited.tif";
    export_dialog_.begin(terrain(), ending_in(path(), "").string() + ending, survey_);
}

void Document::close() {
    if (!settings_.asks) {
        app().quit();
    } else if (asking_to_close_) {
        // Asked twice, as by Ctrl-C again or the desktop logging out: the work is offered at the next start.
        autosaver_.write_now(work());
        app().quit();
    } else {
        when_saved([this] {
            autosaver_.discard();
            app().quit();
        });
        asking_to_close_ = unsaved();
    }
}

void Document::offer_recovery() {
    offered_ = settings_.autosave_folder.empty() ? nullptr : Autosave::claim_abandoned(settings_.autosave_folder);
    if (offered_) {
        const fs::path origin = offered_->origin();
        prompts_.ask("Recover unsaved work?",
                     fmt::format("Farshore ended without saving the changes to {}.",
                                 origin.empty() ? "a generated field" : origin.string()),
                     {{"Recover", [this] { open(offered_->file(), true); }},
                      {"Discard", [this] { std::exchange(offered_, nullptr)->discard(); }},
                      {"Later", [this] { offered_.reset(); }}});
    }
}

}  // namespace farshore
