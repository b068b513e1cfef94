#pragma once

#include "farshore/terrain/brush.hpp"
#include "scenes/sculpt/prompts.hpp"

namespace farshore {

/// Rows for the maps and the tiling of the layer that a brush paints. They change only how it looks, which the
/// simulation does not see.
class LayerEditor {
public:
    /// The search for a picture begins beside `file`, as that then is.
    LayerEditor(Panel& panel, Prompts& prompts, Terrain& terrain, const Brush& brush,
                const std::filesystem::path& file);
    LayerEditor(const LayerEditor&) = delete;
    LayerEditor& operator=(const LayerEditor&) = delete;

    void update();

private:
    const TerrainLayer& layer() const { return terrain_.layers()[brush_.layer]; }
    void choose_map(std::shared_ptr<const Image> TerrainLayer::* map, const std::filesystem::path& folder);
    void change(FunctionRef<void(TerrainLayer&)> edit);

    Prompts& prompts_;
    Terrain& terrain_;
    const Brush& brush_;
    float tiling_ = 0;
    float shown_tiling_ = 0;
};

}  // namespace farshore
