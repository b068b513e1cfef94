#pragma once

#include <map>

#include "farshore/engine/script.hpp"
#include "farshore/platform/input_event.hpp"

namespace farshore {

/// A player who flies low in a wide circle over its entity's `Terrain`, by the keys, and sculpts ahead as it goes.
class FlightAutoplay : public Script {
public:
    FlightAutoplay(Entity ground, Entity camera) : Script(ground), camera_(camera) {}

private:
    void update(float dt) override;
    void hold(Key key, bool down);

    Entity camera_;
    std::map<Key, bool> held_;
    bool dragging_ = false;
};

}  // namespace farshore
