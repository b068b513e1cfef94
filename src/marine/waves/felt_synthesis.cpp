// Sums the felt modes on their grids. A node's sixteen values are the real and imaginary parts of eight complex
// transforms, one in each SIMD lane, so nothing is ever transposed.
#include <algorithm>
#include <bit>

#include "waves/checks.hpp"
#include "waves/felt_field.hpp"
#include "waves/mode_lattice.hpp"
#include "waves/transform.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "waves/felt_synthesis.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE::waves {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// 1 for the values that go as cos θ, and 0 for those that go as sin θ.
constexpr std::array<float, node_values> goes_as_cosine{0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1};

template <class Vector>
struct Complex {
    Vector real;
    Vector imaginary;
};

/// Adds each mode at its wavenumber, and its conjugate at the opposite one. `value(mode, first, gain)` gives it for a
/// vector of the node's values.
template <class D, class Value>
HWY_INLINE void scatter(D d, const WavePatch& patch, const float* gains, ComplexRows centre, const Value& value) {
    const auto add = [&](float* to, hn::Vec<D> more) HWY_ATTR { hn::Store(hn::Add(hn::Load(d, to), more), d, to); };
    const std::size_t count = patch.felt_count;
    for (std::size_t lane = 0; lane < transform_lanes; lane += hn::Lanes(d)) {
        for (std::size_t mode = 0; mode < count; ++mode) {
            const int column = patch.column[mode];
            const int row = patch.row[mode];
            const auto gain = hn::Set(d, gains[std::abs(column)] * gains[std::abs(row)]);
            const Complex first = value(mode, lane, gain);
            const Complex second = value(mode, lane + transform_lanes, gain);
            const std::ptrdiff_t site = row * centre.stride + column * transform_lanes;
            add(centre.real + lane + site, hn::Sub(first.real, second.imaginary));
            add(centre.imaginary + lane + site, hn::Add(second.real, first.imaginary));
            add(centre.real + lane - site, hn::Add(first.real, second.imaginary));
            add(centre.imaginary + lane - site, hn::Sub(second.real, first.imaginary));
        }
    }
}

/// Of the node's values from `first` on, given a mode's cosine and, `stride` floats later, its sine.
template <class D>
HWY_INLINE Complex<hn::Vec<D>> mode_values(D d, const FeltPlan::Factors& factors, std::size_t first,
                                           const float* phasor, std::size_t stride, hn::Vec<D> gain) {
    const auto as_cosine = hn::Gt(hn::LoadU(d, &goes_as_cosine[first]), hn::Zero(d));
    const auto cosine = hn::Mul(hn::Set(d, phasor[0]), gain);
    const auto sine = hn::Mul(hn::Set(d, phasor[stride]), gain);
    const auto factor = hn::Load(d, &factors.of[first]);
    return {hn::Mul(factor, hn::IfThenElse(as_cosine, cosine, sine)),
            hn::Mul(factor, hn::IfThenElse(as_cosine, sine, hn::Neg(cosine)))};
}

/// `phasors` has the cosines and then the sines for each of the `instants`, all `stride` apart.
HWY_FLATTEN void scatter_modes(const WavePatch& patch, const FeltPlan::Factors* factors, const float* phasors,
                               std::size_t stride, std::size_t instants, const float* gains, ComplexRows centre) {
    if (instants == 1) {
        const hn::CappedTag<float, transform_lanes> d;
        scatter(d, patch, gains, centre, [&](std::size_t mode, std::size_t first, auto gain) HWY_ATTR {
            return mode_values(d, factors[mode], first, phasors + mode, stride, gain);
        });
    } else {
        const hn::FixedTag<float, 4> d;
        scatter(d, patch, gains, centre, [&](std::size_t mode, std::size_t first, auto gain) HWY_ATTR {
            return mode_values(d, factors[mode], 0, phasors + first / 2 * stride + mode, stride, gain);
        });
    }
}

/// Deals one transformed row out to the planes, and repeats its start past its end.
void deal_row(ComplexRows nodes, FeltGrid& grid, int row) {
    const hn::FixedTag<float, 4> d;
    const int size = grid.size;
    const std::ptrdiff_t plane = 4 * grid.nodes();
    float* const planes = &grid.values[4 * row * grid.row_nodes()];
    float* const rises = &grid.values[node_planes * plane + row * grid.row_nodes()];
    const auto deal = [&](int column, int from) HWY_ATTR {
        const float* const real = nodes.real + from * transform_lanes;
        const float* const imaginary = nodes.imaginary + from * transform_lanes;
        float* const to = planes + 4 * column;
        hn::StoreU(hn::Load(d, real), d, to);
        hn::StoreU(hn::Load(d, real + 4), d, to + plane);
        hn::StoreU(hn::Load(d, imaginary), d, to + 2 * plane);
        hn::StoreU(hn::Load(d, imaginary + 4), d, to + 3 * plane);
        rises[column] = real[5];
    };
    for (int column = 0; column < size + 3; ++column) {
        deal(column, column & (size - 1));
    }
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE::waves
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {
namespace {

HWY_EXPORT_T(scatter_table, waves::scatter_modes);
HWY_EXPORT_T(deal_table, waves::deal_row);

/// The rms error that one patch's spline may add to the height: this many metres, or this share of the sea's rms
/// height.
constexpr double allowed_error = 0.003;
constexpr double allowed_share = 0.005;

/// Undoes the spline's smoothing of a wave of that many cycles a node.
double spline_gain(double cycles) {
    const double ratio = cycles == 0 ? 1 : std::numbers::pi * cycles / std::sin(std::numbers::pi * cycles);
    return ratio * ratio * ratio * ratio;
}

/// The variance of the false waves that a spline on `size` nodes adds to the true ones.
double spline_error(const WavePatch& patch, const std::vector<float>& amplitudes, int size) {
    const auto false_share = [&](int index) {
        const double ratio = std::abs(index) / static_cast<double>(size - std::abs(index));
        const double fourth = ratio * ratio * ratio * ratio;
        return fourth * fourth;
    };
    double sum = 0;
    for (std::size_t mode = 0; mode < patch.felt_count; ++mode) {
        sum +=
            amplitudes[mode] * amplitudes[mode] / 2 * (false_share(patch.column[mode]) + false_share(patch.row[mode]));
    }
    return sum;
}

/// Of one instant, or of the shapes alone of `node_planes` of them.
void synthesise(std::span<const SpectralModes> instants, const FeltPlan& plan, FeltGrid& grid) {
    const WavePatch& patch = (*instants[0].patches)[grid.patch];
    const int reach = mode_reach(patch, patch.felt_count);
    const int width = (2 * reach + 1) * transform_lanes;
    const std::size_t stride = (patch.felt_count + 31) / 16 * 16;
    const std::size_t spectrum_size = static_cast<std::size_t>(2 * reach + 1) * width;
    const std::size_t rows_size = static_cast<std::size_t>(grid.size) * width;
    const std::size_t line_size = static_cast<std::size_t>(grid.size) * transform_lanes;

    float* const phasors = scratch_floats(2 * (instants.size() * stride + spectrum_size + rows_size + line_size));
    float* const rest = phasors + 2 * instants.size() * stride;
    const ComplexRows spectrum{rest, rest + spectrum_size, width};
    const ComplexRows rows{spectrum.imaginary + spectrum_size, spectrum.imaginary + spectrum_size + rows_size, width};
    const ComplexRows line{rows.imaginary + rows_size, rows.imaginary + rows_size + line_size, transform_lanes};

    // A mode and its conjugate each carry half.
    std::array<float, largest_transform / 2> gains;
    for (int index = 0; index <= reach; ++index) {
        gains[index] = static_cast<float>(spline_gain(static_cast<double>(index) / grid.size) / std::numbers::sqrt2);
    }
    for (std::size_t instant = 0; instant < instants.size(); ++instant) {
        float* const cosines = phasors + 2 * instant * stride;
        mode_phasors(instants[instant], grid.patch, patch.felt_count, cosines, cosines + stride);
    }
    std::fill_n(spectrum.real, 2 * spectrum_size, 0.0F);
    HWY_DYNAMIC_DISPATCH_T(scatter_table)(patch, plan.factors[grid.patch].data(), phasors, stride, instants.size(),
                                          gains.data(), spectrum.shifted(reach * (width + transform_lanes)));

    transform_band(grid.size, reach, spectrum.shifted(reach * width), rows, width);
    grid.values.resize((node_values + 1) * grid.nodes());
    for (int row = 0; row < grid.size; ++row) {
        const ComplexRows middle = rows.shifted(row * width + reach * transform_lanes);
        transform_band(grid.size, reach, {middle.real, middle.imaginary, transform_lanes}, line, transform_lanes);
        for (int copy = row; copy < grid.size + 3; copy += grid.size) {
            HWY_DYNAMIC_DISPATCH_T(deal_table)(line, grid, copy);
        }
    }
}

}  // namespace

FeltPlan::FeltPlan(const WavePatches& patches, double water_depth) : depth(static_cast<float>(water_depth)) {
    for (int number = 0; number < patch_count && patches[number].felt_count > 0; ++number) {
        const WavePatch& patch = patches[number];
        // The largest patch has longer modes than this, but is sized so that they carry next to nothing.
        const double low = std::log(0.95 * ModeLattice::lowest_mode * full_turn / patch.length);
        const double half_span = std::max(0.01, (std::log(mode_wavenumber(patch, patch.felt_count - 1)) - low) / 2);
        for (int node = 0; node < 3; ++node) {
            fitted_wavenumbers[3 * number + node] =
                static_cast<float>(std::exp(low + half_span * (1 + (node - 1) * fitted_place)));
        }
        factors[number].resize(patch.felt_count);
        drifts[number].resize(patch.felt_count);
        for (std::size_t mode = 0; mode < patch.felt_count; ++mode) {
            const double k = mode_wavenumber(patch, mode);
            const double frequency = full_turn * patch.frequency[mode];
            const double potential = frequency * patch.reach[mode] / k;
            const Vec2 direction = glm::normalize(Vec2(patch.column[mode], patch.row[mode]));
            const Vec2 shift = direction * -patch.reach[mode];
            const auto u = static_cast<float>(std::max(-1.0, (std::log(k) - low) / half_span - 1));
            const Vec4 flow(potential, frequency, -frequency * potential, -frequency * frequency);
            const std::array planes{Vec4(shift.x, 1, shift.y, potential), flow, flow * u, flow * u * u};
            factors[number][mode] = std::bit_cast<Factors>(planes);

            const Vec4 drift = Vec4(direction, shift * -patch.reach[mode]) * static_cast<float>(frequency * k / 2);
            const float v = u / fitted_place;
            drifts[number][mode] = {drift * (v * (v - 1) / 2), drift * (1 - v * v), drift * (v * (v + 1) / 2)};
        }
    }
}

FeltDrift FeltPlan::drift(const ModeAmplitudes& a, const ModeAmplitudes& b) const {
    FeltDrift sums{};
    for (int number = 0; number < patch_count; ++number) {
        for (std::size_t mode = 0; mode < drifts[number].size(); ++mode) {
            for (int node = 0; node < 3; ++node) {
                sums[3 * number + node] += drifts[number][mode][node] * (a[number][mode] * b[number][mode]);
            }
        }
    }
    return sums;
}

GridSizes choose_grid_sizes(const WavePatches& patches, const ModeAmplitudes& amplitudes) {
    std::array<double, patch_count> variances{};
    double total = 0;
    for (int number = 0; number < patch_count; ++number) {
        for (const float amplitude : std::span(amplitudes[number]).first(patches[number].felt_count)) {
            variances[number] += amplitude * amplitude / 2;
        }
        total += variances[number];
    }
    const double allowed = std::min(allowed_error * allowed_error, allowed_share * allowed_share * total);

    GridSizes sizes{};
    for (int number = 0; number < patch_count; ++number) {
        const WavePatch& patch = patches[number];
        if (variances[number] > 1e-4 * allowed) {
            int& size = sizes[number];
            size = std::max(smallest_transform,
                            static_cast<int>(std::bit_ceil(2U * mode_reach(patch, patch.felt_count) + 1)));
            while (size < largest_transform && spline_error(patch, amplitudes[number], size) > allowed) {
                size *= 2;
            }
        }
    }
    return sizes;
}

void FeltField::update(SpectralModes modes, std::shared_ptr<const FeltPlan> plan, const GridSizes& sizes,
                       const FeltDrift& drift) {
    modes_ = std::move(modes);
    drift_ = drift;
    shape_plane_ = 0;
    plan_ = std::move(plan);
    grid_count_ = 0;
    for (int number = 0; number < patch_count; ++number) {
        if (sizes[number] > 0) {
            FeltGrid& grid = grids_[grid_count_++];
            grid.patch = number;
            grid.size = sizes[number];
            grid.patches_per_metre = 1 / (*modes_.patches)[number].length;
            synthesise({&modes_, 1}, *plan_, grid);
        }
    }
}

void FeltField::visit_shapes(const std::array<SpectralModes, node_planes>& instants, FunctionRef<void(int)> visit) {
    for (FeltGrid& grid : std::span(grids_).first(grid_count_)) {
        synthesise(instants, *plan_, grid);
    }
    for (int instant = 0; instant < node_planes; ++instant) {
        shape_plane_ = instant;
        modes_ = instants[instant];
        visit(instant);
    }
}

}  // namespace farshore
#endif
