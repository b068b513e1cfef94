#pragma once

#include <array>
#include <memory>
#include <vector>

#include "farshore/core/function_ref.hpp"
#include "farshore/marine/spectral_field.hpp"

namespace farshore {

/// The felt modes of a patch are summed on a small grid, as the coefficients of cubic B-splines. A node has four planes
/// of four values:
///
///     plane 0         shift x, height, shift z, φ           (the shifts for a choppiness of 1)
///     planes 1 to 3   φ, w, ∂φ/∂t, ∂w/∂t                    times 1, u and u²
///
/// φ is the velocity potential and w the vertical velocity, both at the surface, and u runs from -1 to 1 with the
/// logarithm of the wavenumber across the band. A parabola in u follows the decay with depth to within 1% of the value
/// at the surface, so the three planes give the flow at any depth.
inline constexpr int node_planes = 4;
inline constexpr int node_values = 4 * node_planes;
/// The parabola is fitted at u = 0 and at ± this: Chebyshev's nodes.
inline constexpr float fitted_place = std::numbers::sqrt3_v<float> / 2;

/// Nodes along each patch's grid; 0 where there is nothing to feel.
using GridSizes = std::array<int, patch_count>;

/// Airy's flow is read at a grid point and a depth below the surface, which both move with the waves. That alone would
/// give the water at a fixed place a false mean speed, against the waves, of a²ωk/2 times (the vertical decay +
/// choppiness · reach² · the horizontal decay) for each mode. Adding that back leaves what floats with Stokes's drift.
///
/// For each fitted wavenumber, this has the (x, z) that goes with the vertical decay there, and then that which goes
/// with the horizontal decay and the choppiness.
using FeltDrift = std::array<Vec4, 3 * patch_count>;

/// What every `FeltField` of one sea shares.
struct FeltPlan {
    struct alignas(64) Factors {
        std::array<float, node_values> of;
    };

    FeltPlan(const WavePatches& patches, double water_depth);

    /// With the product of two amplitudes in place of each a².
    FeltDrift drift(const ModeAmplitudes& a, const ModeAmplitudes& b) const;

    /// For each felt mode, each value at an amplitude of 1, as a multiple of cos θ or sin θ.
    std::array<std::vector<Factors>, patch_count> factors;
    /// For each felt mode at an amplitude of 1, its share of the drift at its patch's fitted wavenumbers.
    std::array<std::vector<std::array<Vec4, 3>>, patch_count> drifts;
    /// Where the parabolas are fitted: three for each patch, rising.
    std::array<float, 16> fitted_wavenumbers{};
    float depth;
};

/// The smallest grids whose splines follow those amplitudes closely enough.
GridSizes choose_grid_sizes(const WavePatches& patches, const ModeAmplitudes& amplitudes);

struct FeltGrid {
    int patch = 0;
    int size = 0;
    double patches_per_metre = 0;
    /// The four planes, then plane 1's w again by itself, which makes a rise rate cheap.
    std::vector<float> values;

    /// Rows and columns run on past `size`, so that no spline has to wrap.
    std::ptrdiff_t row_nodes() const { return size + 4; }
    std::ptrdiff_t nodes() const { return row_nodes() * (size + 3); }
    const float* plane(int number) const { return values.data() + 4 * number * nodes(); }
};

/// A spectral sea at one instant, ready to be asked.
class FeltField final : public SpectralField {
public:
    void update(SpectralModes modes, std::shared_ptr<const FeltPlan> plan, const GridSizes& sizes,
                const FeltDrift& drift);
    /// Works out other instants of the same sea, four for the cost of one, by putting each one's shape in a plane where
    /// the flow was. While `visit` has an instant's number the field is that instant, but has no flow or velocity.
    void visit_shapes(const std::array<SpectralModes, node_planes>& instants, FunctionRef<void(int)> visit);

    const SpectralModes& modes() const override { return modes_; }
    std::span<const FeltGrid> grids() const { return std::span(grids_).first(grid_count_); }
    const FeltPlan& plan() const { return *plan_; }
    const FeltDrift& drift() const { return drift_; }
    int shape_plane() const { return shape_plane_; }

    void add_to(FieldBlock& block, float weight) const override;
    WaterFlow flow(DVec2 grid_point, float depth) const override;
    float flat_distance() const override;

private:
    SpectralModes modes_;
    std::shared_ptr<const FeltPlan> plan_;
    std::array<FeltGrid, patch_count> grids_;
    std::size_t grid_count_ = 0;
    FeltDrift drift_{};
    int shape_plane_ = 0;
};

}  // namespace farshore
