#include "scenes/sculpt/layer_editor.hpp"

#include "farshore/io/png.hpp"

namespace farshore {

namespace fs = std::filesystem;

LayerEditor::LayerEditor(Panel& panel, Prompts& prompts, Terrain& terrain, const Brush& brush, const fs::path& file)
    : prompts_(prompts), terrain_(terrain), brush_(brush) {
    panel.buttons({{"Albedo map", [this, &file] { choose_map(&TerrainLayer::albedo_map, file.parent_path()); }},
                   {"Normal map", [this, &file] { choose_map(&TerrainLayer::normal_map, file.parent_path()); }}});
    panel.only_while([this] { return brush_.mode == BrushMode::paint; });
    panel.slider("Tiling", tiling_, {{0.25F, std::max(static_cast<float>(terrain.size().x), 100.0F)}, "m", true});
    panel.only_while([this] { return brush_.mode == BrushMode::paint && (layer().albedo_map || layer().normal_map); });
}

void LayerEditor::update() {
    if (tiling_ != shown_tiling_) {
        change([this](TerrainLayer& edited) { edited.tiling = tiling_; });
    }
    tiling_ = shown_tiling_ = layer().tiling;
}

void LayerEditor::choose_map(std::shared_ptr<const Image> TerrainLayer::* map, const fs::path& folder) {
    const auto image = std::make_shared<Image>();
    const auto apply = [this, map, image] {
        change([&](TerrainLayer& edited) {
            edited.*map = image;
            edited.triplanar = true;
        });
    };
    prompts_.choose_file({.title = "Choose a picture for the layer", .start = folder, .endings = {".png"}},
                         [this, image, apply](const fs::path& file) {
                             prompts_.run(
                                 "Reading " + file.filename().string(),
                                 [image, file](const Progress&) { *image = read_png(file); }, apply);
                         });
}

void LayerEditor::change(FunctionRef<void(TerrainLayer&)> edit) {
    if (!prompts_.working()) {
        std::vector<TerrainLayer> layers = terrain_.data().layers;
        edit(layers[brush_.layer]);
        terrain_.set_layers(std::move(layers));
    }
}

}  // namespace farshore
