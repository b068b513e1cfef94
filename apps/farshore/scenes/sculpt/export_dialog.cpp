#include "scenes/sculpt/export_dialog.hpp"

#include <fmt/format.h>

#include "farshore/io/terrain_export.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

/// What another engine's importer asks for.
std::string describe(const Exported& result) {
    const DVec2 extent = result.cell_size * DVec2(result.size - 1);
    std::string text =
        fmt::format("{} × {} samples over {:g} × {:g} m.\nHeights from {:g} to {:g} m, within {:.3g} m.", result.size.x,
                    result.size.y, extent.x, extent.y, result.heights.low, result.heights.high, result.max_error);
    for (const fs::path& file : result.files) {
        text += "\n• " + file.filename().string();
    }
    for (const std::string& note : result.notes) {
        text += "\nNote: " + note;
    }
    return text;
}

}  // namespace

void ExportDialog::begin(const Terrain& terrain, const fs::path& name, const fs::path& survey) {
    prompts_.choose_file({.title = "Export the terrain",
                          .verb = "Export",
                          .start = name,
                          .endings = {".tif", ".png", ".r16", ".exr", ".glb", ".gltf"},
                          .saving = true,
                          .choices = {{"Size", {"As it is", "Godot", "Unity", "Unreal"}, &size_},
                                      {"Layers", {"None", "Grey maps", "RGBA maps"}, &weights_}}},
                         [this, &terrain, survey](const fs::path& file) { write(terrain, file, survey); });
}

void ExportDialog::write(const Terrain& terrain, const fs::path& file, const fs::path& survey) {
    ExportSettings settings{.weights = static_cast<WeightMaps>(weights_), .source = survey};
    if (size_ > 0) {
        settings.size = size_for(static_cast<GameEngine>(size_ - 1), {terrain.columns(), terrain.rows()});
    }
    const auto result = std::make_shared<Exported>();
    prompts_.run(
        "Exporting " + file.filename().string(),
        [file, settings, result, &terrain](const Progress& progress) {
            *result = export_terrain(file, terrain, settings, {}, progress);
        },
        [this, file, result] { prompts_.ask("Exported " + file.filename().string(), describe(*result), {{"OK"}}); });
}

}  // namespace farshore
