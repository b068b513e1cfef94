#pragma once

#include "farshore/marine/boat_design.hpp"
#include "farshore/render/material.hpp"

namespace farshore {

struct BoatPart {
    MeshHandle mesh;
    MaterialHandle material;
};

/// On the starboard edge of the deck, at a station from 0 at the stem to 1 at the transom.
Vec3 sheer_point(const BoatDesign& design, float station);

/// All that is drawn of a boat but its sails, to the measure of its design.
struct BoatMeshes {
    explicit BoatMeshes(const BoatDesign& design);

    std::vector<BoatPart> hull;  ///< With its deck, cabin and keel, in the boat's frame.
    BoatPart rig;
    BoatPart boom;    ///< From the gooseneck, along +Z.
    BoatPart rudder;  ///< With its tiller, in the boat's frame when it is amidships.
    BoatPart line;    ///< A rope from the origin to (0, 1, 0).
};

}  // namespace farshore
