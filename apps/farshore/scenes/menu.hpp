#pragma once

#include <exception>
#include <optional>
#include <string>

#include "farshore/engine/script.hpp"

namespace farshore {

/// Shows the scenes in a window, and returns the command of the one that is chosen. With no display, that is the first.
std::optional<std::string> choose_scene();

/// Ends a scene on F1 as closing its window would, so that unsaved work is asked about first.
class WayToMenu : public Script {
public:
    explicit WayToMenu(Entity entity);

    bool taken() const { return taken_; }

private:
    void update(float dt) override;
    void late_update(float dt) override;

    ButtonAction leave_;
    bool taken_ = false;
};

/// Thrown by a scene's command once the player has left it for the menu.
struct MenuWanted : std::exception {};

}  // namespace farshore
