#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "farshore/engine/step_actions.hpp"
#include "scenes/sculpt/autosave.hpp"
#include "scenes/sculpt/export_dialog.hpp"
#include "scenes/sculpt/layer_editor.hpp"
#include "scenes/sculpt/stage.hpp"

namespace farshore {

struct DocumentSettings {
    Stage stage;
    std::filesystem::path path;                        ///< That the terrain came from, if any.
    std::filesystem::path autosave_folder;             ///< Left empty, no autosave is written or offered.
    bool asks = true;                                  ///< Before it quits with unsaved work.
    std::function<Stage(TerrainFile)> replace_ground;  ///< Left empty, nothing can be opened or recovered here.
};

/// The usual one when a person is at the controls, and otherwise none.
std::filesystem::path autosave_folder_for(const AppSettings& run, bool autoplay);

/// The terrain as a file: opening, saving and exporting it, and keeping unsaved work from being lost.
class Document : public Script {
public:
    /// From the first change that is in no file.
    static constexpr float autosave_seconds = 15;

    Document(Entity entity, DocumentSettings settings);
    ~Document() override;

    Entity ground() const { return settings_.stage.ground; }
    const std::filesystem::path& path() const { return settings_.path; }
    bool unsaved() const;
    /// Whether a file is being read or written, other than the autosave.
    bool busy() const { return prompts_.working() || opened_; }
    /// Null when there is none.
    const Dialog* dialog() const { return prompts_.dialog(); }
    const Panel& panel() const { return *panel_; }

private:
    using Then = Prompts::Then;

    struct Opened {
        TerrainFile file;
        std::filesystem::path path;
        bool recovered = false;
    };

    void update(float dt) override;
    void take_requests();
    Terrain& terrain() const;
    std::string name() const;
    Autosaver::Work work() const;
    void adopt_ground();

    void when_saved(const Then& then);
    void choose_and_open();
    void open(const std::filesystem::path& file, bool recovering = false);
    void take_opened();
    void save(const Then& then = {});
    void save_as(const Then& then = {});
    void save_to(const std::filesystem::path& file, const Then& then);
    void choose_and_export();

    void close();
    void offer_recovery();

    DocumentSettings settings_;
    std::filesystem::path survey_;  ///< Which nothing may replace.
    std::optional<std::uint64_t> saved_revision_;
    std::string title_;
    std::string status_;
    bool closing_ = false;
    bool asking_to_close_ = false;

    std::array<ButtonAction, 5> shortcuts_;
    std::optional<Panel> panel_;
    Prompts prompts_;
    ExportDialog export_dialog_;
    std::optional<LayerEditor> layer_editor_;

    Autosaver autosaver_;
    std::unique_ptr<Autosave> offered_;  ///< Left behind by another run.
    std::shared_ptr<Opened> opened_;
    StepAction<> take_opened_;
};

}  // namespace farshore
