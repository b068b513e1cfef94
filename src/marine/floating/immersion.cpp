// A cell fills evenly over a depth that has the variance of its own height. Its wet part sinks toward its lowest side,
// which makes the force the gradient of one potential, and gives each cell a righting moment of its own.
#include "floating/immersion.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "floating/immersion.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE::floating {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, block_width>;
using Floats = hn::Vec<Tag>;
constexpr int lanes = hn::MaxLanes(Tag());

HWY_INLINE Floats splat(float value) {
    return hn::Set(Tag(), value);
}

struct Triple {
    Floats x, y, z;

    static HWY_INLINE Triple load(const std::array<BlockLanes, 3>& from, int lane) {
        return {hn::Load(Tag(), &from[0][lane]), hn::Load(Tag(), &from[1][lane]), hn::Load(Tag(), &from[2][lane])};
    }
    HWY_INLINE Floats dot(Vec3 weights, Floats plus) const {
        return hn::MulAdd(x, splat(weights.x), hn::MulAdd(y, splat(weights.y), hn::MulAdd(z, splat(weights.z), plus)));
    }
    HWY_INLINE Triple times(Floats scale) const { return {hn::Mul(x, scale), hn::Mul(y, scale), hn::Mul(z, scale)}; }
};

class Moments {
public:
    HWY_INLINE void add(int moment, Floats a, Floats b) {
        hn::Store(hn::MulAdd(a, b, hn::Load(Tag(), sums_[moment].data())), Tag(), sums_[moment].data());
    }
    /// Boxes of these weights, centres and squared sizes.
    HWY_INLINE void add_boxes(Floats weight, const Triple& centre, const Triple& squares) {
        const Floats twelfth = hn::Mul(weight, splat(1.0F / 12));
        add(0, weight, splat(1));
        add(1, weight, centre.x);
        add(2, weight, centre.y);
        add(3, weight, centre.z);
        add(4, twelfth, squares.x);
        add(5, twelfth, squares.y);
        add(6, twelfth, squares.z);
        add_products(weight, centre);
    }
    HWY_INLINE void add_products(Floats weight, const Triple& vector) {
        const Triple weighted = vector.times(weight);
        add(4, weighted.x, vector.x);
        add(5, weighted.y, vector.y);
        add(6, weighted.z, vector.z);
        add(7, weighted.x, vector.y);
        add(8, weighted.y, vector.z);
        add(9, weighted.z, vector.x);
    }

    Extent extent() const {
        const auto sum = [&](int moment) -> double {
            return hn::ReduceSum(Tag(), hn::Load(Tag(), sums_[moment].data()));
        };
        const double amount = sum(0);
        if (amount < 1e-25) {
            return {};
        }
        const DVec3 centre = DVec3(sum(1), sum(2), sum(3)) * (1 / amount);
        const DVec3 across(sum(7), sum(8), sum(9));
        const DMat3 second(sum(4), across.x, across.z, across.x, sum(5), across.y, across.z, across.y, sum(6));
        return {amount, centre, second * (1 / amount) - glm::outerProduct(centre, centre)};
    }

private:
    alignas(64) std::array<std::array<float, lanes>, moment_count> sums_{};
};

/// The surface as seen from a hull's centre, in its axes.
class Gauge {
public:
    Gauge(const HullPlace& place, const LocalSurface& surface)
        : rise(DVec3(-surface.slope.x, 1, -surface.slope.y) * place.axes),
          depth(static_cast<float>(surface.plane_height(horizontal(place.centre)) - place.centre.y)),
          roughness(static_cast<float>(surface.roughness)),
          grid_(surface.roughness > 0 ? surface.grid : nullptr) {
        if (grid_) {
            const DMat3 rows = glm::transpose(place.axes);
            const DVec2 node = (horizontal(place.centre) - grid_->origin()) / grid_->spacing();
            to_grid_ = {rows[0] / grid_->spacing(), rows[1], rows[2] / grid_->spacing()};
            start_ = DVec3(node.x, place.centre.y, node.y);
        }
    }

    HWY_INLINE Floats plane_depth(const Triple& point) const { return point.dot(-rise, splat(depth)); }

    HWY_INLINE Floats depth_at(const Triple& point) const {
        if (!grid_) {
            return plane_depth(point);
        }
        const auto columns = static_cast<float>(grid_->columns());
        const auto rows = static_cast<float>(grid_->rows());
        const Floats x = hn::Clamp(point.dot(to_grid_[0], splat(start_.x)), splat(0), splat(columns - 1));
        const Floats z = hn::Clamp(point.dot(to_grid_[2], splat(start_.z)), splat(0), splat(rows - 1));
        const Floats column = hn::Min(hn::Floor(x), splat(columns - 2));
        const Floats row = hn::Min(hn::Floor(z), splat(rows - 2));
        const auto node = hn::ConvertInRangeTo(hn::RebindToSigned<Tag>(), hn::MulAdd(row, splat(columns), column));
        const float* const near = grid_->heights().data();
        const float* const far = near + grid_->columns();
        const Floats along = hn::Sub(x, column);
        const Floats height =
            mix(mix(hn::GatherIndex(Tag(), near, node), hn::GatherIndex(Tag(), near + 1, node), along),
                mix(hn::GatherIndex(Tag(), far, node), hn::GatherIndex(Tag(), far + 1, node), along), hn::Sub(z, row));
        return hn::Sub(height, point.dot(to_grid_[1], splat(start_.y)));
    }

    Vec3 rise;  ///< The gradient of height above the plane.
    float depth;
    float roughness;

private:
    static HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
        return hn::MulAdd(hn::Sub(to, from), share, from);
    }

    const SurfaceGrid* grid_;
    Mat3 to_grid_{0};
    Vec3 start_{0};
};

/// Returns how wet each cell is.
HWY_INLINE Floats add_cells(const CellBlock& block, int lane, const Gauge& gauge, Moments& wet, Moments& waterplane) {
    const Triple centre = Triple::load(block.centre, lane);
    const Triple squares = Triple::load(block.squares, lane);
    const Floats volume = hn::Load(Tag(), &block.volume[lane]);
    const Floats per_height = hn::Div(splat(1), hn::Sqrt(squares.dot(gauge.rise * gauge.rise, splat(0))));
    const Floats level = hn::MulAdd(gauge.depth_at(centre), per_height, splat(0.5F));
    const Floats share = hn::Clamp(level, splat(0), splat(1));

    // From the cell's lowest side to its highest.
    const Triple span = Triple{hn::Mul(squares.x, splat(gauge.rise.x)), hn::Mul(squares.y, splat(gauge.rise.y)),
                               hn::Mul(squares.z, splat(gauge.rise.z))}
                            .times(per_height);
    const Floats sink = hn::MulSub(share, splat(0.5F), splat(0.5F));
    const Floats weight = hn::Mul(volume, share);
    wet.add_boxes(
        weight,
        {hn::MulAdd(span.x, sink, centre.x), hn::MulAdd(span.y, sink, centre.y), hn::MulAdd(span.z, sink, centre.z)},
        squares);
    wet.add_products(hn::Mul(hn::Mul(weight, splat(1.0F / 12)), hn::MulSub(share, share, splat(1))), span);

    // A little off 0 and 1, so that a waterline between two layers counts just one of them.
    const auto awash = hn::Lt(hn::Abs(hn::Sub(level, splat(0.497F))), splat(0.5F));
    waterplane.add_boxes(hn::IfThenElseZero(awash, hn::Mul(volume, per_height)), centre, squares);
    return share;
}

/// Adds the blocks that are wholly wet, and returns a bit for each that the surface may pass through.
HWY_INLINE std::uint64_t add_blocks(const BlockGroup& group, int lane, const Gauge& gauge, Moments& wet) {
    const Floats depth = gauge.plane_depth(Triple::load(group.centre, lane));
    const Floats reach = Triple::load(group.reach, lane).dot(glm::abs(gauge.rise) * 1.01F, splat(gauge.roughness));
    const Floats sunk = hn::IfThenElseZero(hn::Ge(depth, reach), splat(1));
    for (int moment = 0; moment < moment_count; ++moment) {
        wet.add(moment, sunk, hn::Load(Tag(), &group.moments[moment][lane]));
    }
    return hn::BitsFromMask(Tag(), hn::Lt(hn::Abs(depth), reach));
}

Immersion immerse_cells(const Voxels::Data& hull, const HullPlace& place, const LocalSurface& surface, float* wetness) {
    const Gauge gauge(place, surface);
    Moments wet;
    Moments waterplane;
    const int blocks = static_cast<int>(hull.blocks.size());
    for (int first = 0; first < blocks; first += lanes) {
        std::uint64_t open = (std::uint64_t{1} << std::min(lanes, blocks - first)) - 1;
        if (!wetness) {
            open &= add_blocks(hull.groups[first / block_width], first % block_width, gauge, wet);
        }
        for (; open != 0; open &= open - 1) {
            const int block = first + std::countr_zero(open);
            for (int lane = 0; lane < block_width; lane += lanes) {
                const Floats share = add_cells(hull.blocks[block], lane, gauge, wet, waterplane);
                if (wetness) {
                    hn::StoreU(share, Tag(), wetness + block * block_width + lane);
                }
            }
        }
    }
    return {wet.extent(), waterplane.extent()};
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE::floating
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {
namespace {

HWY_EXPORT_T(immerse_table, floating::immerse_cells);

}  // namespace

LocalSurface::LocalSurface(const SurfaceGrid& heights, DVec2 near) : grid(&heights), centre(near) {
    const std::span<const float> nodes = heights.heights();
    const int columns = heights.columns();
    const int rows = heights.rows();
    const float rising = nodes.back() - nodes.front();
    const float crossing = nodes[columns - 1] - nodes[nodes.size() - columns];
    const Vec2 step = Vec2(rising + crossing, rising - crossing) / Vec2(2 * (columns - 1), 2 * (rows - 1));
    Range stray{infinity, -infinity};
    for (int row = 0; row < rows; ++row) {
        float plane = step.y * static_cast<float>(row);
        Range own{infinity, -infinity};
        for (const float node : nodes.subspan(row * columns, columns)) {
            own = {std::min(own.low, node - plane), std::max(own.high, node - plane)};
            plane += step.x;
        }
        stray = {std::min(stray.low, own.low), std::max(stray.high, own.high)};
    }
    slope = DVec2(step) / heights.spacing();
    height = (stray.low + stray.high) / 2 + glm::dot(slope, near - heights.origin());
    roughness = stray.span() / 2;
}

Immersion immerse(const Voxels& hull, const HullPlace& place, const LocalSurface& surface, std::span<float> wetness) {
    return HWY_DYNAMIC_DISPATCH_T(immerse_table)(hull.data(), place, surface, wetness.data());
}

}  // namespace farshore
#endif
