#pragma once

#include "farshore/engine/orbit_camera.hpp"
#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/terrain_file.hpp"

namespace farshore {

/// The ground, and the sizes that suit it.
struct Stage {
    Entity ground;
    Orbit view;
    DVec2 playground{0};  ///< The middle of what the first view shows.
    float scale = 1;      ///< How many times larger than on the generated field the balls, and gravity, are.
    Brush brush;
    std::vector<ScatterSettings> scatters;
};

/// Each on a child of the ground. One that does not suit it is left out, with a note.
void add_scatters(Entity ground, std::span<const ScatterSettings> scatters);

/// Makes the terrain with its collider and scatters, and sets the light. With no file, it is a generated field.
Stage set_stage(App& app, std::optional<TerrainFile> file, std::optional<std::uint64_t> chosen_seed);

}  // namespace farshore
