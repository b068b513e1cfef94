#pragma once

#include <cstdint>
#include <optional>

#include "farshore/engine/app.hpp"
#include "farshore/terrain/terrain_file.hpp"

namespace farshore {

struct SculptSettings {
    std::optional<TerrainFile> terrain;  ///< Left out, the ground is a generated field.
    std::filesystem::path path;          ///< That it came from.
    std::optional<std::uint64_t> seed;
    bool autoplay = false;
    std::filesystem::path autosave_folder;  ///< Left empty, no autosave is written or offered.
    bool flying = false;                    ///< At the start, in place of the orbit camera.
};

void build_sculpt_scene(App& app, SculptSettings settings);

}  // namespace farshore
