#pragma once

#include <vector>

#include "farshore/engine/script.hpp"

namespace farshore {

/// Shows the crew of its entity's `Sailboat`, who change sides as the simulation moves their weight.
class CrewFigures : public Script {
public:
    explicit CrewFigures(Entity boat);

private:
    struct Sailor {
        Entity figure;
        float station;  ///< From the stem.
        float side = 1;
        float across = 1;  ///< From -1, on the port rail, to 1.
    };

    void late_update(float dt) override;
    void seat(const Sailor& sailor, bool steers) const;

    std::vector<Sailor> sailors_;  ///< The first steers.
};

}  // namespace farshore
