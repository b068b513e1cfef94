#pragma once

#include "farshore/marine/boat_polar.hpp"

namespace farshore {

class Ocean;

/// What the skipper asks for. Values out of range are clamped, and those that are not finite are taken as 0.
struct BoatControls {
    float rudder = 0;  ///< From -1, hard to port, to 1.
    /// A compass bearing in radians for the helm to sail through the water, in place of `rudder`.
    std::optional<float> course{};
    /// The crew trim for speed, ease in gusts and back the jib in irons. Each step then leaves their sheets below.
    bool automatic_trim = true;
    float main_sheet = 0.3F;      ///< From 0, hauled in, to 1, let out.
    float jib_sheet = 0.3F;       ///< Also the spinnaker's.
    std::optional<float> reef{};  ///< From 0, full sail, to 1, a ninth of it. If left out, the crew reef.
    SpinnakerUse spinnaker = SpinnakerUse::automatic;

    bool operator==(const BoatControls&) const = default;
};

/// m/s and radians. Speeds and the true wind are over the current. Bearings are from 0 to 2π; other angles are
/// positive to starboard, and a wind's is where it comes from, off the bow.
struct BoatInstruments {
    float speed = 0;  ///< Negative when going astern.
    float heading = 0;
    float heel = 0;
    float pitch = 0;  ///< Bow up.
    float leeway = 0;
    float true_wind_speed = 0;  ///< At 10 m.
    float true_wind_angle = 0;
    float apparent_wind_speed = 0;  ///< At the middle of the rig, in the plane of the deck.
    float apparent_wind_angle = 0;
    float target_speed = 0;  ///< The polar's.
    float main_sheet = 0;    ///< As they are, whoever trims; as in `BoatControls`.
    float jib_sheet = 0;
    bool in_irons = false;
};

/// A boat's crew, sails and rudder through time. It takes a body's state and returns the loads on it, so it works with
/// any rigid-body engine; `KeelboatBody` binds it to ours.
class Keelboat {
public:
    static constexpr float max_rudder = radians(35);

    explicit Keelboat(BoatDesign design = BoatDesign());
    Keelboat(Keelboat&&) noexcept;
    Keelboat& operator=(Keelboat&&) noexcept;
    ~Keelboat();

    BoatControls controls;

    /// Moves crew and gear on by `dt` seconds, and returns the loads for the hull's `Buoyancy`, whose last report gives
    /// `displaced_volume`. At the first step the sails are already set. It allocates nothing.
    Loads step(const BodyState& body, const Ocean& ocean, const FluidMedium& air, double displaced_volume, float dt);
    /// Starts afresh, as after the body is put somewhere else. The controls stay.
    void reset();

    const BoatDesign& design() const;
    /// As of the last step.
    const BoatTrim& trim() const;
    const BoatForces& forces() const;
    const BoatInstruments& instruments() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farshore
