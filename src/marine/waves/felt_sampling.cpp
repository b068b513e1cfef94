// Reads the felt grids as cubic B-splines. The four nodes of a spline's row are sixteen floats in a run, so a point
// needs no gathers.
#include "waves/checks.hpp"
#include "waves/felt_field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "waves/felt_sampling.cpp"
#include <hwy/foreach_target.h>

#include "waves/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE::waves {
namespace {

using Four = hn::Vec<hn::FixedTag<float, 4>>;
/// Four floats for each lane's point.
using Fours = std::array<float, std::size_t{4} * lanes>;

using Ints = hn::Vec<hn::RebindToSigned<Tag>>;

/// A vector for each of a spline's four nodes along one axis.
struct Rows {
    Floats first, second, third, fourth;

    HWY_INLINE void store_by_node(Fours& to) const {
        store(first, to.data());
        store(second, &to[lanes]);
        store(third, &to[2 * lanes]);
        store(fourth, &to[3 * lanes]);
    }

    /// Puts each point's four together, at `place_of(point)`.
    HWY_INLINE void store_by_point(Fours& to) const {
        const Transposed fours = transpose_fours(Tag(), first, second, third, fourth);
        Rows{fours.first, fours.second, fours.third, fours.fourth}.store_by_node(to);
    }
};

/// Not quite in order, which spares every shuffle across a vector's groups of four.
constexpr unsigned place_of(unsigned point) {
    return point % 4 * lanes + point / 4 * 4;
}

/// Where a vector's worth of points falls along one axis of a grid.
struct AxisWeights {
    Ints first_node;
    Rows value;
    Rows slope;  ///< Per metre.
};

HWY_INLINE AxisWeights weigh_axis(const double* coordinates, const FeltGrid& grid) {
    const hn::RebindToSigned<Tag> ints;
    const Floats place =
        hn::Mul(turns_along(coordinates, grid.patches_per_metre), splat(static_cast<float>(grid.size)));
    const Floats node = hn::Floor(place);
    const Floats t = hn::Sub(place, node);
    const Floats s = hn::Sub(splat(1), t);
    const Floats tt = hn::Mul(t, t);
    const Floats ss = hn::Mul(s, s);
    const auto outer = [](Floats x, Floats xx) HWY_ATTR { return hn::Mul(xx, hn::Mul(x, splat(1.0F / 6))); };
    const auto inner = [](Floats x, Floats xx)
                           HWY_ATTR { return hn::MulAdd(xx, hn::MulSub(x, splat(0.5F), splat(1)), splat(2.0F / 3)); };
    const auto per_metre = static_cast<float>(grid.size * grid.patches_per_metre);
    return {hn::And(hn::Sub(hn::ConvertInRangeTo(ints, node), hn::Set(ints, 1)), hn::Set(ints, grid.size - 1)),
            {outer(s, ss), inner(t, tt), inner(s, ss), outer(t, tt)},
            {hn::Mul(ss, splat(-0.5F * per_metre)),
             hn::Mul(t, hn::MulSub(t, splat(1.5F * per_metre), splat(2 * per_metre))),
             hn::Mul(s, hn::NegMulAdd(s, splat(1.5F * per_metre), splat(2 * per_metre))),
             hn::Mul(tt, splat(0.5F * per_metre))}};
}

/// A vector's worth of points on one grid.
struct alignas(64) Footprints {
    Fours x_value;
    Fours x_slope;
    Fours z_value;
    Fours z_slope;
    std::array<std::int32_t, lanes> corner;  ///< In nodes.
    const float* values;
    const float* rises;
    std::ptrdiff_t row_nodes;

    HWY_INLINE void locate(const double* xs, const double* zs, const FeltGrid& grid, int shape_plane = 0) {
        const hn::RebindToSigned<Tag> ints;
        values = grid.plane(shape_plane);
        rises = grid.plane(node_planes);
        row_nodes = grid.row_nodes();
        const AxisWeights x = weigh_axis(xs, grid);
        x.value.store_by_point(x_value);
        x.slope.store_by_point(x_slope);
        const AxisWeights z = weigh_axis(zs, grid);
        z.value.store_by_node(z_value);
        z.slope.store_by_node(z_slope);
        hn::StoreU(hn::MulAdd(z.first_node, hn::Set(ints, static_cast<std::int32_t>(row_nodes)), x.first_node), ints,
                   corner.data());
    }
};

/// Of four weights, each one four times over, for the floats of a row from `first` on.
HWY_INLINE Floats spread_weights(const float* four, int first) {
    alignas(64) static constexpr auto bytes = [] {
        std::array<std::uint8_t, 64> indices{};
        for (std::size_t byte = 0; byte < indices.size(); ++byte) {
            indices[byte] = static_cast<std::uint8_t>(byte / 16 * 4 + byte % 4);
        }
        return indices;
    }();
    const hn::Repartition<std::uint8_t, Tag> d;
    if constexpr (lanes == 4) {
        return splat(four[first / 4]);
    }
    return hn::BitCast(
        Tag(), hn::TableLookupBytes(hn::BitCast(d, hn::LoadDup128(Tag(), four)), hn::Load(d, &bytes[4 * first])));
}

/// The sum of a vector's groups of four.
template <class D>
HWY_INLINE Four fold(D, hn::Vec<D> values) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        return values;
    } else {
        const hn::Half<D> half;
        return fold(half, hn::Add(hn::LowerHalf(half, values), hn::UpperHalf(half, values)));
    }
}

HWY_INLINE void store_folded(Floats values, float* to) {
    hn::StoreU(fold(Tag(), values), hn::FixedTag<float, 4>(), to);
}

/// One plane's four values and their slopes, yet to be folded.
struct SplineSums {
    Floats value;
    Floats along_x;
    Floats along_z;

    /// `read(float)` gives a vector of the plane from that float on. Going row by row keeps every sum in a register.
    template <class Read>
    HWY_INLINE void add(const Read& read, const Footprints& at, int point) {
        constexpr int parts = 16 / lanes;
        std::array<Floats, parts> middle;
        std::array<Floats, parts> slope;
#pragma GCC unroll 4
        for (int row = 0; row < 4; ++row) {
            const Floats by_value = splat(at.z_value[row * lanes + point]);
            const Floats by_slope = splat(at.z_slope[row * lanes + point]);
#pragma GCC unroll 4
            for (int part = 0; part < parts; ++part) {
                const Floats nodes = read(4 * (at.corner[point] + row * at.row_nodes) + part * lanes);
                middle[part] = row == 0 ? hn::Mul(nodes, by_value) : hn::MulAdd(nodes, by_value, middle[part]);
                slope[part] = row == 0 ? hn::Mul(nodes, by_slope) : hn::MulAdd(nodes, by_slope, slope[part]);
            }
        }
#pragma GCC unroll 4
        for (int part = 0; part < parts; ++part) {
            const Floats across = spread_weights(&at.x_value[place_of(point)], part * lanes);
            value = hn::MulAdd(middle[part], across, value);
            along_x = hn::MulAdd(middle[part], spread_weights(&at.x_slope[place_of(point)], part * lanes), along_x);
            along_z = hn::MulAdd(slope[part], across, along_z);
        }
    }
};

/// From four values at each point's `place_of`, a vector for each value.
HWY_INLINE Transposed<Floats> load_by_value(const Fours& fours) {
    return transpose_fours(Tag(), load(fours.data()), load(&fours[lanes]), load(&fours[2 * lanes]),
                           load(&fours[3 * lanes]));
}

/// Adds the first three of each point's four values, scaled, to the block. Returns the fourth.
HWY_INLINE Floats add_fours(const Fours& fours, Vec2 scale, FieldBlock::Vectors& to, int first) {
    const Transposed values = load_by_value(fours);
    add_product(values.first, splat(scale.x), &to[0][first]);
    add_product(values.second, splat(scale.y), &to[1][first]);
    add_product(values.third, splat(scale.x), &to[2][first]);
    return values.fourth;
}

struct alignas(64) PointSums {
    Fours value{};
    Fours along_x{};
    Fours along_z{};

    HWY_INLINE void sum_shift(std::span<const Footprints> grids, int point) {
        SplineSums sums{splat(0), splat(0), splat(0)};
        for (const Footprints& at : grids) {
            sums.add([&](std::ptrdiff_t offset) HWY_ATTR { return load(at.values + offset); }, at, point);
        }
        store_folded(sums.value, &value[place_of(point)]);
        store_folded(sums.along_x, &along_x[place_of(point)]);
        store_folded(sums.along_z, &along_z[place_of(point)]);
    }
};

/// Four nodes of a row for every fourth point.
template <class D>
HWY_INLINE hn::Vec<D> load_rises(D d, const float* row, const std::int32_t* corners) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        return hn::LoadU(d, row + corners[0]);
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, load_rises(half, row, corners + hn::MaxLanes(half)), load_rises(half, row, corners));
    }
}

/// The vertical velocity at every point. With one float a node, a vector holds a row of the spline for several points.
HWY_INLINE Floats sum_rises(std::span<const Footprints> grids) {
    std::array<Floats, 4> sums{splat(0), splat(0), splat(0), splat(0)};
    for (const Footprints& at : grids) {
        const auto add = [&]<int Point>() HWY_ATTR {
            Floats mixed = splat(0);
#pragma GCC unroll 4
            for (int row = 0; row < 4; ++row) {
                mixed = hn::MulAdd(load_rises(Tag(), at.rises + row * at.row_nodes, &at.corner[Point]),
                                   hn::Broadcast<Point>(load(&at.z_value[row * lanes])), mixed);
            }
            sums[Point] = hn::MulAdd(mixed, load(&at.x_value[Point * lanes]), sums[Point]);
        };
        add.operator()<0>();
        add.operator()<1>();
        add.operator()<2>();
        add.operator()<3>();
    }
    const Transposed terms = transpose_fours(Tag(), sums[0], sums[1], sums[2], sums[3]);
    return hn::Add(hn::Add(terms.first, terms.second), hn::Add(terms.third, terms.fourth));
}

HWY_FLATTEN void add_grids(const FeltField& field, FieldBlock& block, float weight) {
    const SpectralModes& modes = field.modes();
    const Vec2 scale(modes.choppiness * weight, weight);
    std::array<Footprints, patch_count> footprints;
    const auto used = std::span(footprints).first(field.grids().size());
    PointSums sums;
    for (int first = 0; first < block.count; first += lanes) {
        for (std::size_t grid = 0; grid < used.size(); ++grid) {
            used[grid].locate(&block.x[first], &block.z[first], field.grids()[grid], field.shape_plane());
        }
        const int points = std::min(lanes, block.count - first);
        for (int point = 0; point < points; ++point) {
            sums.sum_shift(used, point);
        }
        add_fours(sums.value, scale, block.shift, first);
        add_product(splat(modes.lift), splat(weight), &block.shift[1][first]);
        const Floats flow_x = add_fours(sums.along_x, scale, block.along_x, first);
        const Floats flow_z = add_fours(sums.along_z, scale, block.along_z, first);
        if (block.with_velocity) {
            add_product(flow_x, splat(scale.x * modes.time_scale), &block.velocity[0][first]);
            add_product(sum_rises(used), splat(scale.y * modes.time_scale), &block.velocity[1][first]);
            add_product(flow_z, splat(scale.x * modes.time_scale), &block.velocity[2][first]);
        }
    }
}

HWY_FLATTEN WaterFlow grid_flow(const FeltField& field, DVec2 grid_point, float depth) {
    const FeltPlan& plan = field.plan();
    std::array<float, 16> widths;
    std::array<float, 16> heights;
    for (int i = 0; i < 16; i += lanes) {
        const OrbitDecay orbit = orbit_decay(load(&plan.fitted_wavenumbers[i]), depth, plan.depth);
        store(orbit.horizontal, &widths[i]);
        store(orbit.vertical, &heights[i]);
    }
    std::array<double, lanes> xs;
    std::array<double, lanes> zs;
    xs.fill(grid_point.x);
    zs.fill(grid_point.y);

    // All at once, so that the grids' long chains of arithmetic overlap.
    std::array<Footprints, patch_count> footprints;
    for (const FeltGrid& grid : field.grids()) {
        footprints[grid.patch].locate(xs.data(), zs.data(), grid);
    }

    SplineSums sums{splat(0), splat(0), splat(0)};
    const hn::FixedTag<float, 4> four;
    Four by_height = hn::Zero(four);
    Four by_width = hn::Zero(four);
    for (const FeltGrid& grid : field.grids()) {
        for (int node = 3 * grid.patch; node < 3 * grid.patch + 3; ++node) {
            const Four drift = hn::LoadU(four, &field.drift()[node].x);
            by_height = hn::MulAdd(drift, hn::Set(four, heights[node]), by_height);
            by_width = hn::MulAdd(drift, hn::Set(four, widths[node]), by_width);
        }
        const auto fitted = [&](int node) HWY_ATTR {
            return hn::OddEven(splat(heights[3 * grid.patch + node]), splat(widths[3 * grid.patch + node]));
        };
        const Floats constant = fitted(1);
        const Floats linear = hn::Mul(hn::Sub(fitted(2), fitted(0)), splat(0.5F / fitted_place));
        const Floats quadratic = hn::Mul(hn::NegMulAdd(constant, splat(2), hn::Add(fitted(2), fitted(0))),
                                         splat(0.5F / (fitted_place * fitted_place)));
        const auto read = [&](std::ptrdiff_t offset) HWY_ATTR {
            return hn::MulAdd(
                load(grid.plane(3) + offset), quadratic,
                hn::MulAdd(load(grid.plane(2) + offset), linear, hn::Mul(load(grid.plane(1) + offset), constant)));
        };
        sums.add(read, footprints[grid.patch], 0);
    }

    std::array<float, 16> folded;
    store_folded(sums.along_x, folded.data());
    store_folded(sums.value, &folded[4]);
    store_folded(sums.along_z, &folded[8]);
    const Four choppiness = hn::Set(four, field.modes().choppiness);
    hn::StoreU(hn::MulAdd(hn::ConcatUpperUpper(four, by_width, by_width), choppiness, by_height), four, &folded[12]);
    const float scale = field.modes().time_scale;
    return {Vec3(folded[0] + folded[12], folded[5], folded[8] + folded[13]) * scale,
            Vec3(folded[2], folded[7], folded[10]) * (scale * scale)};
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE::waves
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {
namespace {

HWY_EXPORT_T(add_table, waves::add_grids);
HWY_EXPORT_T(flow_table, waves::grid_flow);

}  // namespace

void FeltField::add_to(FieldBlock& block, float weight) const {
    HWY_DYNAMIC_DISPATCH_T(add_table)(*this, block, weight);
    modes_.swell.add_to(block, weight);
}

WaterFlow FeltField::flow(DVec2 grid_point, float depth) const {
    WaterFlow sum = HWY_DYNAMIC_DISPATCH_T(flow_table)(*this, grid_point, depth);
    if (!modes_.swell.waves().empty()) {
        const WaterFlow swell = modes_.swell.flow(grid_point, depth);
        sum.velocity += swell.velocity;
        sum.acceleration += swell.acceleration;
    }
    return sum;
}

float FeltField::flat_distance() const {
    return std::min(0.04F * static_cast<float>(modes_.felt_wavelength), modes_.swell.flat_distance());
}

}  // namespace farshore
#endif
