#pragma once

#include <CLI/App.hpp>
#include <cstdint>
#include <optional>
#include <string>

#include "farshore/engine/app.hpp"

namespace farshore {

/// The flags that every scene takes.
struct SceneOptions {
    AppSettings app;
    bool autoplay = false;
    std::optional<std::uint64_t> seed;
    int threads = 0;
};

/// `options` must outlive the parsing.
void add_scene_options(CLI::App& command, SceneOptions& options);

/// Builds a scene in a new app and runs it. With no display to open a window on, it lets the scene play itself for a
/// few seconds, and leaves a picture instead. Throws `MenuWanted` if the player leaves that way.
void run_scene(SceneOptions options, const std::function<void(App&, const SceneOptions&)>& build);
/// The same for a scene that runs the app itself.
void run_app(SceneOptions options, const std::function<void(App&, const SceneOptions&)>& play);

}  // namespace farshore
