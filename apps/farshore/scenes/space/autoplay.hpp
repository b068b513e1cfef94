#pragma once

#include "farshore/engine/script.hpp"
#include "scenes/space/battle.hpp"

namespace farshore::space {

/// A player with a gamepad, who puts the nose on the pipper, keeps off the rocks, and tries again when shot down.
class Autoplay : public Script {
public:
    Autoplay(Entity entity, const Battle& battle) : Script(entity), battle_(battle) {}

private:
    void update(float dt) override;
    Vec3 away_from_danger() const;

    const Battle& battle_;
    FlightControls held_;
    Vec3 last_aim_{0};
    double last_time_ = 0;
    Vec3 drift_{0};  ///< Of the aim, a second.
};

}  // namespace farshore::space
