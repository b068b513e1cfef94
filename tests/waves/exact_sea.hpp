#pragma once

#include <cmath>
#include <vector>

#include "farshore/core/random.hpp"
#include "farshore/marine/spectral_waves.hpp"

namespace farshore {

inline constexpr double two_pi = 2 * std::numbers::pi;

inline const SpectralField& spectral_field(const WaveSurface& surface) {
    return dynamic_cast<const SpectralField&>(*surface.layers().front().field);
}

inline std::vector<DVec2> scattered_points(std::size_t count, double span, DVec2 centre = DVec2(0),
                                           std::uint64_t seed = 1) {
    Random random(seed);
    std::vector<DVec2> points(count);
    for (DVec2& point : points) {
        point = centre + span * DVec2{random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F)};
    }
    return points;
}

/// The oracle: the formula in spectral_field.hpp, summed mode by mode in double precision.
class ExactSea {
public:
    struct Mode {
        DVec2 k;
        double amplitude;
        double phase;
        double frequency;
        double reach;
    };

    /// Of the felt modes and the swell; or, given a patch, of all that patch's modes and no lift.
    explicit ExactSea(const WaveSurface& surface, double depth = deep_water, int only_patch = -1) : depth_(depth) {
        const SpectralModes& sea = spectral_field(surface).modes();
        choppiness_ = sea.choppiness;
        if (only_patch >= 0) {
            add_patch(sea, only_patch, (*sea.patches)[only_patch].size());
            return;
        }
        for (int patch = 0; patch < patch_count; ++patch) {
            add_patch(sea, patch, (*sea.patches)[patch].felt_count);
        }
        for (const SwellWave& wave : sea.swell.waves()) {
            modes.push_back({wave.direction * wave.wavenumber, wave.amplitude, wave.phase, wave.frequency,
                             1 / std::tanh(wave.wavenumber * depth)});
        }
        lift_ = sea.lift + sea.swell.lift();
    }

    DVec3 point(DVec2 grid_point) const {
        DVec3 sum(grid_point.x, lift_, grid_point.y);
        for (const Mode& mode : modes) {
            const double angle = angle_of(mode, grid_point);
            const DVec2 shift = glm::normalize(mode.k) * (-choppiness_ * mode.reach * std::sin(angle));
            sum += mode.amplitude * DVec3(shift.x, std::cos(angle), shift.y);
        }
        return sum;
    }

    /// Airy's velocity and acceleration, with the steady part that makes up for where they are read.
    WaterFlow flow(DVec2 grid_point, double below) const {
        DVec3 velocity(0);
        DVec3 acceleration(0);
        for (const Mode& mode : modes) {
            const double k = glm::length(mode.k);
            const bool deep = k * depth_ > 30;
            const double width = deep ? std::exp(-k * below) : std::cosh(k * (depth_ - below)) / std::sinh(k * depth_);
            const double height = deep ? width : std::sinh(k * (depth_ - below)) / std::sinh(k * depth_);
            const DVec3 along = DVec3(mode.k.x, 0, mode.k.y) * (width / k);
            const DVec3 upwards(0, height, 0);
            const double angle = angle_of(mode, grid_point);
            const double speed = mode.amplitude * mode.frequency;
            velocity += speed * (along * std::cos(angle) + upwards * std::sin(angle));
            velocity += DVec3(mode.k.x, 0, mode.k.y) *
                        (speed * mode.amplitude * (height + choppiness_ * mode.reach * width) / 2);
            acceleration += speed * mode.frequency * (along * std::sin(angle) - upwards * std::cos(angle));
        }
        return {Vec3(velocity), Vec3(acceleration)};
    }

    static double angle_of(const Mode& mode, DVec2 grid_point) { return glm::dot(mode.k, grid_point) + mode.phase; }

    std::vector<Mode> modes;

private:
    void add_patch(const SpectralModes& sea, int number, std::size_t count) {
        const WavePatch& patch = (*sea.patches)[number];
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t whole = patch.phase[i] - patch.fraction[i] * sea.whole_seconds;
            modes.push_back(
                {.k = DVec2(patch.column[i], patch.row[i]) * (two_pi / patch.length),
                 .amplitude =
                     glm::mix<double>((*sea.old_amplitudes)[number][i], (*sea.amplitudes)[number][i], sea.blend),
                 .phase = two_pi * (whole * 0x1p-32 - static_cast<double>(patch.frequency[i]) * sea.part_second),
                 .frequency = two_pi * patch.frequency[i] * sea.time_scale,
                 .reach = patch.reach[i]});
        }
    }

    double depth_;
    double choppiness_ = 0;
    double lift_ = 0;
};

/// The rms and the largest of some errors.
struct Errors {
    void add(double error) {
        squares += error * error;
        worst = std::isnan(error) ? deep_water : std::max(worst, std::abs(error));
        ++count;
    }
    double rms() const { return std::sqrt(squares / count); }

    double squares = 0;
    double worst = 0;
    int count = 0;
};

}  // namespace farshore
