#pragma once

#include "farshore/core/random.hpp"
#include "farshore/engine/script.hpp"
#include "farshore/render/particles.hpp"

namespace farshore {

/// Water that its entity's `Sailboat` throws from the bow, and that a gale tears from the crests. It is only seen.
class Spray : public Script {
public:
    explicit Spray(Entity boat);

private:
    void late_update(float dt) override;
    void throw_from_bow(float side, float dt);
    void tear_crests(float dt);
    /// How many happen in a frame in which `expected` do on average.
    int count_for(float expected) { return static_cast<int>(expected + random_.uniform()); }

    Particles particles_{768};
    Random random_{0};
    Vec3 wind_{0};
};

}  // namespace farshore
