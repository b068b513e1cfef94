#pragma once

#include <string>
#include <vector>

#include "farshore/marine/foil.hpp"

/// What drives, steers and holds a floating body. Points and directions are in its frame, where -Z is forward.
namespace farshore {

struct Thruster {
    std::string name;
    Vec3 position{0};
    Vec3 direction{0, 0, -1};  ///< In which it pushes the body.
    float max_force = 100;     ///< N.
    float reverse = 1;         ///< The share of that force astern.
    float lag = 0.2F;          ///< s to make 63% of a change.
    float diameter = 0.2F;     ///< m. Its force fades to nothing as this much leaves the water.
};

/// A vertical blade under a hull, which doubles its aspect ratio. A positive setting swings its trailing edge to
/// starboard.
struct Rudder {
    std::string name;
    Vec3 position{0};  ///< Of its centre.
    float area = 0.1F;
    float span = 0.4F;
    float max_angle = radians(35);
    float max_rate = radians(60);  ///< A second.
};

/// The wind pushes along each axis with ½ρ · area · |v| · v.
struct Windage {
    Vec3 area{0};  ///< m², times the drag coefficient.
    Vec3 centre{0};
};

/// An elastic line with no weight, which pulls only when it is taut.
struct Mooring {
    DVec3 anchor{0};  ///< In the world.
    Vec3 fairlead{0};
    float length = 10;
    float stiffness = 1000;  ///< N/m.
    float damping = 0;       ///< N s/m.
};

struct VesselSettings {
    std::vector<Thruster> thrusters;
    std::vector<Rudder> rudders;
    Windage windage;
    std::vector<Mooring> moorings;
};

/// Takes a body's state and returns the loads for its `Buoyancy`, so it works with any rigid-body engine.
class Vessel {
public:
    /// Each runs from -1 to 1.
    struct Actuator {
        std::string name;
        float wanted = 0;
        float position = 0;
    };

    /// Throws `Error` for a value out of range, or a name used twice.
    explicit Vessel(VesselSettings settings);

    /// Moves the actuators on by `dt` seconds. `exposed` is the share of the windage that is out of the water.
    Loads step(const BodyState& body, const FluidMedium& water, const FluidMedium& air, float dt, float exposed = 1);

    const VesselSettings& settings() const { return settings_; }
    /// N, in each mooring, as of the last step.
    const std::vector<float>& tensions() const { return tensions_; }

    /// The thrusters, then the rudders.
    std::vector<Actuator> actuators;

private:
    VesselSettings settings_;
    std::vector<std::shared_ptr<const Polar>> blades_;
    std::vector<float> tensions_;
};

}  // namespace farshore
