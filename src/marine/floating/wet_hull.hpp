#pragma once

#include "farshore/marine/buoyancy.hpp"
#include "floating/added_mass.hpp"
#include "floating/radiation.hpp"

namespace farshore {

/// What holds through one step.
struct StepConditions {
    const Ocean& ocean;
    const BuoyancySettings& settings;
    const LocalSurface& surface;
    double density;
    double gravity;
    double dt;
    double ahead = 0;  ///< How far into the step forces are taken, in seconds.
};

/// A guess at how the step ends.
struct Trial {
    Twist velocity;
    DVec3 centre{0};  ///< Of mass, in the world.
    DMat3 axes{1};
    Vec3 local_centre{0};
    DMat3 gyration{1};  ///< Inertia over mass, in world axes.
};

/// The water's wrench for a trial, and how it changes with the trial. It leaves out the body's own acceleration.
struct WaterForces {
    Wrench wrench;
    Matrix6 added_mass;
    Matrix6 damping;
    Matrix6 stiffness;

    double volume = 0;
    double waterplane_area = 0;
    DVec3 volume_moment{0};  ///< About the centre of mass.
    double depth = 0;        ///< Of the centre of buoyancy, times the volume.
    DVec3 flow{0};           ///< The water's velocity at the end of the step, likewise.
    DVec3 flow_rate{0};      ///< Its acceleration, likewise.
};

/// One hull of a body, and what it remembers between steps.
class WetHull {
public:
    WetHull(Voxels cells, float flow_spacing);

    void add_forces(const StepConditions& water, const Trial& trial, WaterForces& forces);
    /// Ends the step, from the last trial, at this velocity.
    void finish(const Twist& velocity);
    void reset() { memory_ = {}; }

    const HullPlace& placement() const { return placement_; }

private:
    /// The mean motion of the water about the wet centre.
    struct Flow {
        Twist velocity;
        DVec3 acceleration{0};
        DMat3 acceleration_moment{0};  ///< The mean of a rᵀ.
    };
    /// The wet part, in world axes from the centre of mass.
    struct Shape {
        Immersion local;
        AddedMass added;
        DMat3 added_volume{0};
        DVec3 centre{0};
        double depth = 0;  ///< Of that centre.
    };
    struct Memory {
        WaveState heave;
        DVec2 tilt_force{0};  ///< About the world's X and Z.
        DVec2 tilt_lag{0};
    };
    /// What the last trial leaves for `finish`.
    struct Pending {
        DVec3 flotation{0};
        Twist water;  ///< At the centre of flotation.
        DVec3 long_axis{1, 0, 0};
        std::array<WaveStep, 3> waves;  ///< Heave, then turning about the long axis and the short one.
    };

    Flow sample_flow(const StepConditions& water, const Extent& wet) const;
    void add_inertia(const StepConditions& water, const Shape& shape, const Flow& flow, WaterForces& forces) const;
    void add_drag(const StepConditions& water, const Trial& trial, const Shape& shape, const Flow& flow,
                  WaterForces& forces) const;
    void add_waterplane(const StepConditions& water, const Trial& trial, const Shape& shape, const Flow& flow,
                        WaterForces& forces);

    Voxels cells_;
    glm::ivec3 probes_{1};
    double least_variance_;
    HullPlace placement_;
    Memory memory_;
    Pending pending_;
};

}  // namespace farshore
