#include <algorithm>
#include <cmath>

#include "brush_patch.hpp"
#include "surface.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "brush_smooth.cpp"
#include <hwy/foreach_target.h>

#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE {
namespace {

/// Pulls heights towards the mean of a box that scales with the brush, so that a large brush smooths large bumps.
/// Running sums, down each column and then along the row, make the cost independent of the box. The box shrinks on both
/// sides near an edge, so that a plane stays as it is.
class Smoother {
public:
    Smoother(const Terrain& terrain, DVec2 radius, Patch& patch)
        : field_(terrain.field()),
          reach_(glm::clamp(glm::round(radius / 4.0), 1.0, double{HeightField::max_side})),
          rect_(patch.rect),
          read_(SampleRect::between(rect_.x - reach_.x, rect_.z - reach_.y, rect_.end_x() + reach_.x,
                                    rect_.end_z() + reach_.y)
                    .intersection(terrain.samples())),
          patch_(patch) {}

    HWY_FLATTEN void pass(float share) {
        patch_.sums.assign(2 * static_cast<std::size_t>(read_.width) + 1, 0);
        patch_.values.resize(rect_.area());
        for (int z = rect_.z, north = read_.z, south = read_.z; z < rect_.end_z(); ++z) {
            const int rows = std::min({reach_.y, z, field_.rows - 1 - z});
            for (; south <= z + rows; ++south) {
                add_to_columns(south, 1);
            }
            for (; north < z - rows; ++north) {
                add_to_columns(north, -1);
            }
            blend_row(z, 2 * rows + 1, sum_along_row(), share);
        }
        patch_.heights.swap(patch_.values);
    }

private:
    using Wide = hn::ScalableTag<double>;
    using Narrow = hn::Rebind<float, Wide>;

    /// The heights so far under the brush, and the terrain's own around it.
    void add_to_columns(int z, double sign) {
        const auto add = [&](const float* heights, int from, int to) HWY_ATTR {
            double* const sums = &patch_.sums[from - read_.x];
            for_each_slice(Wide(), to - from, [&](auto slice) HWY_ATTR {
                slice.store(hn::MulAdd(hn::PromoteTo(Wide(), slice.load(Narrow(), heights)), hn::Set(Wide(), sign),
                                       slice.load(Wide(), sums)),
                            Wide(), sums);
            });
        };
        const float* const row = sample_pointer(field_, {0, z});
        add(row + read_.x, read_.x, rect_.x);
        add(rect_.contains(rect_.x, z) ? &patch_.heights[rect_.index_of(rect_.x, z)] : row + rect_.x, rect_.x,
            rect_.end_x());
        add(row + rect_.end_x(), rect_.end_x(), read_.end_x());
    }

    /// The sum of the columns before each one. Taking two at a time halves the chain of additions.
    const double* sum_along_row() {
        const double* const columns = patch_.sums.data();
        double* const before = &patch_.sums[read_.width];
        double total = 0;
        for (int x = 0; x + 1 < read_.width; x += 2) {
            before[x + 1] = total + columns[x];
            total += columns[x] + columns[x + 1];
            before[x + 2] = total;
        }
        before[read_.width] = before[read_.width - 1] + columns[read_.width - 1];
        return before;
    }

    void blend_row(int z, int rows, const double* before, float share) {
        const Narrow d;
        for (int x = rect_.x; x < rect_.end_x();) {
            const int columns = std::min({reach_.x, x, field_.columns - 1 - x});
            const int count = columns < reach_.x ? 1 : std::min(rect_.end_x(), field_.columns - columns) - x;
            const double* const west = before + (x - columns - read_.x);
            const double* const east = west + 2 * columns + 1;
            const auto per_sample = hn::Set(Wide(), 1.0 / (rows * (2 * columns + 1)));
            const float* const heights = &patch_.heights[rect_.index_of(x, z)];
            const float* const amounts = &patch_.amounts[rect_.index_of(x, z)];
            float* const blended = &patch_.values[rect_.index_of(x, z)];
            for_each_slice(d, count, [&](auto slice) HWY_ATTR {
                const auto mean =
                    hn::DemoteTo(d, hn::Mul(hn::Sub(slice.load(Wide(), east), slice.load(Wide(), west)), per_sample));
                const auto height = slice.load(d, heights);
                slice.store(
                    hn::MulAdd(hn::Sub(mean, height), hn::Mul(slice.load(d, amounts), hn::Set(d, share)), height), d,
                    blended);
            });
            x += count;
        }
    }

    const HeightField& field_;
    IVec2 reach_;
    SampleRect rect_;
    SampleRect read_;
    Patch& patch_;
};

void smooth_in_passes(const Terrain& terrain, DVec2 radius, double most, Patch& patch) {
    // How far towards its local mean a height moves in one pass. Small passes keep the frame rate out of the result.
    constexpr double max_blend = 0.125;
    // By then the bumps have gone, so a longer stamp need not take longer.
    constexpr int max_passes = 64;
    const double amount = std::min(most, max_passes * max_blend);
    const int passes = static_cast<int>(std::ceil(amount / max_blend));
    Smoother smoother(terrain, radius, patch);
    for (int pass = 0; pass < passes; ++pass) {
        smoother.pass(static_cast<float>(amount / passes));
    }
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {

HWY_EXPORT(smooth_in_passes);

void smooth_patch(const Terrain& terrain, DVec2 radius, double most, Patch& patch) {
    HWY_DYNAMIC_DISPATCH(smooth_in_passes)(terrain, radius, most, patch);
}

}  // namespace farshore
#endif
