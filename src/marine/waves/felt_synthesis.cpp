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

/// Adds each mode at its wavenumber, and its conjugate at the opposite one.
void scatter_modes(const WavePatch& patch, std::span<const FeltPlan::Factors> factors, const float* cosines,
                   const float* sines, const float* gains, ComplexRows centre) {
    const hn::CappedTag<float, transform_lanes> d;
    for (std::size_t lane = 0; lane < transform_lanes; lane += hn::Lanes(d)) {
        const auto first_kind = hn::Gt(hn::LoadU(d, &goes_as_cosine[lane]), hn::Zero(d));
        const auto second_kind = hn::Gt(hn::LoadU(d, &goes_as_cosine[lane + transform_lanes]), hn::Zero(d));
        const auto add = [&](float* to, hn::Vec<decltype(d)> value)
                             HWY_ATTR { hn::Store(hn::Add(hn::Load(d, to), value), d, to); };
        for (std::size_t mode = 0; mode < factors.size(); ++mode) {
            const int column = patch.column[mode];
            const int row = patch.row[mode];
            const auto gain = hn::Set(d, gains[std::abs(column)] * gains[std::abs(row)]);
            const auto cosine = hn::Mul(hn::Set(d, cosines[mode]), gain);
            const auto sine = hn::Mul(hn::Set(d, sines[mode]), gain);
            const auto first = hn::Load(d, &factors[mode].of[lane]);
            const auto second = hn::Load(d, &factors[mode].of[lane + transform_lanes]);
            const auto first_real = hn::Mul(first, hn::IfThenElse(first_kind, cosine, sine));
            const auto first_imaginary = hn::Mul(first, hn::IfThenElse(first_kind, sine, hn::Neg(cosine)));
            const auto second_real = hn::Mul(second, hn::IfThenElse(second_kind, cosine, sine));
            const auto second_imaginary = hn::Mul(second, hn::IfThenElse(second_kind, sine, hn::Neg(cosine)));
            const std::ptrdiff_t site = row * centre.stride + column * transform_lanes;
            add(centre.real + lane + site, hn::Sub(first_real, second_imaginary));
            add(centre.imaginary + lane + site, hn::Add(second_real, first_imaginary));
            add(centre.real + lane - site, hn::Add(first_real, second_imaginary));
            add(centre.imaginary + lane - site, hn::Sub(second_real, first_imaginary));
        }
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

void synthesise(const SpectralModes& modes, const FeltPlan& plan, FeltGrid& grid) {
    const WavePatch& patch = (*modes.patches)[grid.patch];
    const int reach = mode_reach(patch, patch.felt_count);
    const int width = (2 * reach + 1) * transform_lanes;
    const std::size_t phasors = (patch.felt_count + 31) / 16 * 16;
    const std::size_t spectrum_size = static_cast<std::size_t>(2 * reach + 1) * width;
    const std::size_t rows_size = static_cast<std::size_t>(grid.size) * width;
    const std::size_t line_size = static_cast<std::size_t>(grid.size) * transform_lanes;

    float* const cosines = scratch_floats(2 * (phasors + spectrum_size + rows_size + line_size));
    float* const sines = cosines + phasors;
    const ComplexRows spectrum{sines + phasors, sines + phasors + spectrum_size, width};
    const ComplexRows rows{spectrum.imaginary + spectrum_size, spectrum.imaginary + spectrum_size + rows_size, width};
    const ComplexRows line{rows.imaginary + rows_size, rows.imaginary + rows_size + line_size, transform_lanes};

    // A mode and its conjugate each carry half.
    std::array<float, largest_transform / 2> gains;
    for (int index = 0; index <= reach; ++index) {
        gains[index] = static_cast<float>(spline_gain(static_cast<double>(index) / grid.size) / std::numbers::sqrt2);
    }
    mode_phasors(modes, grid.patch, patch.felt_count, cosines, sines);
    std::fill_n(spectrum.real, 2 * spectrum_size, 0.0F);
    HWY_DYNAMIC_DISPATCH_T(scatter_table)(patch, plan.factors[grid.patch], cosines, sines, gains.data(),
                                          spectrum.shifted(reach * (width + transform_lanes)));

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
    plan_ = std::move(plan);
    grid_count_ = 0;
    for (int number = 0; number < patch_count; ++number) {
        if (sizes[number] > 0) {
            FeltGrid& grid = grids_[grid_count_++];
            grid.patch = number;
            grid.size = sizes[number];
            grid.patches_per_metre = 1 / (*modes_.patches)[number].length;
            synthesise(modes_, *plan_, grid);
        }
    }
}

}  // namespace farshore
#endif
