// Water is shared among the lower neighbours by a power of the slope (Freeman 1991), and its area drained is relaxed
// one cell a step (Schott et al. 2023). A stream cuts by its power, and drops the sediment that it cannot carry.
// Slopes slump past the talus angle (Musgrave, Kolb and Mace 1989). Each cell gathers from its neighbours and writes
// only itself, so rows can run in any order.
#include "erosion_grid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "farshore/core/tasks.hpp"
#include "farshore/terrain/terrain.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "erosion_grid.cpp"
#include <hwy/foreach_target.h>

#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE {
namespace {

using Tag = hn::CappedTag<float, ErosionRows::max_lanes>;
using Floats = hn::Vec<Tag>;

/// Drops under this many metres are level. Its fourth power is still a normal float.
constexpr float least_drop = 1e-7F;
/// How much more a stream can carry than its whole catchment would give if that were as steep as it is.
constexpr float carried_per_cut = 30;
/// The share of any load above that which it drops in a step.
constexpr float settling_rate = 0.1F;
/// No more of the way to a neighbour's height in a step, or the ground would ring.
constexpr float most_of_a_drop = 0.3F;

struct Neighbour {
    std::ptrdiff_t offset;
    float nearness;  ///< The shortest side of a cell, over the distance.
    float talus_drop;
};

HWY_INLINE std::array<Neighbour, 8> neighbours_in(const ErosionRows& rows) {
    std::array<Neighbour, 8> neighbours{};
    for (int index = 0; index < 8; ++index) {
        const int square = index < 4 ? index : index + 1;
        const IVec2 step(square % 3 - 1, square / 3 - 1);
        const float distance = glm::length(Vec2(step) * rows.cell_size);
        neighbours[index] = {step.y * rows.stride + step.x, std::min(rows.cell_size.x, rows.cell_size.y) / distance,
                             distance * rows.rates.talus};
    }
    return neighbours;
}

/// Nothing unless the drop is downhill, which one to or from a wall is not.
HWY_INLINE Floats downhill(Floats drop) {
    return hn::IfThenElseZero(hn::Gt(drop, hn::Set(Tag(), least_drop)), drop);
}

HWY_INLINE Floats flow_weight(Floats drop) {
    const Floats square = hn::Mul(drop, drop);
    return hn::Mul(square, square);
}

/// Calls `work(index)` for each vector of cells. The last of a row may run on into the walls.
template <class Work>
HWY_INLINE void for_each_vector(const ErosionRows& rows, Work work) {
    for (std::ptrdiff_t row = 0; row < rows.count; ++row) {
        for (int column = 0; column < rows.columns; column += static_cast<int>(hn::Lanes(Tag()))) {
            work(row * rows.stride + column);
        }
    }
}

/// Turns each cell's water and sediment into what a unit of flow weight takes away. A pit keeps its sediment.
void divide_outflow(const ErosionRows& rows) {
    const Tag d;
    const auto neighbours = neighbours_in(rows);
    for_each_vector(rows, [&](std::ptrdiff_t at) HWY_ATTR {
        const Floats height = hn::LoadU(d, rows.heights + at);
        Floats total = hn::Zero(d);
        HWY_UNROLL(8)
        for (const Neighbour& neighbour : neighbours) {
            const Floats drop = hn::Sub(height, hn::LoadU(d, rows.heights + at + neighbour.offset));
            total = hn::Add(total, flow_weight(downhill(hn::Mul(drop, hn::Set(d, neighbour.nearness)))));
        }
        const Floats one = hn::Set(d, 1);
        const Floats share = hn::Div(one, hn::IfThenElse(hn::Gt(total, hn::Zero(d)), total, one));
        hn::StoreU(hn::Mul(hn::LoadU(d, rows.water + at), share), d, rows.water + at);
        hn::StoreU(hn::Mul(hn::LoadU(d, rows.sediment + at), share), d, rows.sediment + at);
    });
}

void gather_and_erode(const ErosionRows& rows) {
    const Tag d;
    const auto neighbours = neighbours_in(rows);
    const Floats cutting = hn::Set(d, rows.rates.cutting);
    const Floats slumping = hn::Set(d, rows.rates.slumping / 10);
    for_each_vector(rows, [&](std::ptrdiff_t at) HWY_ATTR {
        const Floats height = hn::LoadU(d, rows.heights + at);
        Floats water = hn::Set(d, 1);
        Floats sediment = hn::Zero(d);
        Floats steepest = hn::Zero(d);
        Floats highest = hn::Zero(d);
        Floats slumped = hn::Zero(d);
        HWY_UNROLL(8)
        for (const Neighbour& neighbour : neighbours) {
            const std::ptrdiff_t there = at + neighbour.offset;
            Floats rise = hn::Sub(hn::LoadU(d, rows.heights + there), height);
            rise = hn::IfThenZeroElse(hn::IsNaN(rise), rise);
            const Floats scaled = hn::Mul(rise, hn::Set(d, neighbour.nearness));
            const Floats weight = flow_weight(downhill(scaled));
            water = hn::MulAdd(weight, hn::LoadU(d, rows.water + there), water);
            sediment = hn::MulAdd(weight, hn::LoadU(d, rows.sediment + there), sediment);
            steepest = hn::Min(steepest, scaled);
            highest = hn::Max(highest, scaled);
            const Floats talus = hn::Set(d, neighbour.talus_drop);
            slumped = hn::Add(slumped, hn::Sub(rise, hn::Clamp(rise, hn::Neg(talus), talus)));
        }
        const Floats drop = downhill(hn::Neg(steepest));
        sediment = hn::Add(sediment, hn::IfThenElseZero(hn::Eq(drop, hn::Zero(d)), hn::LoadU(d, rows.sediment + at)));

        const Floats power = hn::Mul(cutting, drop);
        const Floats spare = hn::MulSub(hn::Mul(power, hn::Set(d, carried_per_cut)), water, sediment);
        const Floats most = hn::Set(d, most_of_a_drop);
        const Floats deepest = hn::Min(hn::Mul(power, hn::Sqrt(water)), hn::Mul(drop, most));
        const Floats cut =
            hn::Clamp(hn::Mul(spare, hn::Set(d, settling_rate)), hn::Neg(hn::Mul(highest, most)), deepest);
        hn::StoreU(hn::MulAdd(slumped, slumping, hn::Sub(height, cut)), d, rows.next_heights + at);
        hn::StoreU(water, d, rows.next_water + at);
        hn::StoreU(hn::Add(sediment, cut), d, rows.next_sediment + at);
    });
}

template <class Part>
HWY_INLINE Floats share_of(Part slice, const float* shares) {
    return shares ? slice.load(Tag(), shares) : hn::Set(Tag(), 1);
}

HWY_FLATTEN void add_mixed(const float* north, const float* south, float southward, const float* shares,
                           std::span<float> heights) {
    const Tag d;
    for_each_slice(d, heights.size(), [&](auto slice) HWY_ATTR {
        const Floats above = slice.load(d, north);
        const Floats change = hn::MulAdd(hn::Sub(slice.load(d, south), above), hn::Set(d, southward), above);
        slice.store(hn::MulAdd(change, share_of(slice, shares), slice.load(d, heights.data())), d, heights.data());
    });
}

HWY_FLATTEN void lay_on_low_ground(const float* before, const float* shares, std::span<float> heights) {
    const Tag d;
    Floats low = hn::Set(d, before[0]);
    Floats high = low;
    for_each_slice(d, heights.size(), [&](auto slice) HWY_ATTR {
        const Floats height = hn::IfThenElse(hn::FirstN(d, slice.count), slice.load(d, before), hn::Set(d, before[0]));
        low = hn::Min(low, height);
        high = hn::Max(high, height);
    });
    low = hn::MinOfLanes(d, low);
    const float relief = hn::ReduceMax(d, high) - hn::GetLane(low);
    const Floats per_metre = hn::Set(d, relief > 0 ? 1 / std::max(relief, 1e-30F) : 0);
    const auto weight = [&](auto slice) HWY_ATTR {
        const Floats one = hn::Set(d, 1);
        const Floats level =
            hn::Clamp(hn::Mul(hn::Sub(slice.load(d, heights.data()), low), per_metre), hn::Zero(d), one);
        const Floats rest = hn::Sub(one, level);
        return hn::IfThenElseZero(hn::FirstN(d, slice.count),
                                  hn::Mul(hn::Mul(hn::Mul(share_of(slice, shares), level), rest), hn::Mul(rest, rest)));
    };

    // Floats add up only short runs.
    constexpr std::size_t run = 1024;
    double missing = 0;
    double total = 0;
    for (std::size_t start = 0; start < heights.size(); start += run) {
        Floats losses = hn::Zero(d);
        Floats weights = hn::Zero(d);
        for_each_slice(d, std::min(run, heights.size() - start), [&](auto slice) HWY_ATTR {
            slice.first += start;
            losses = hn::Add(losses, hn::Sub(slice.load(d, before), slice.load(d, heights.data())));
            weights = hn::Add(weights, weight(slice));
        });
        missing += hn::ReduceSum(d, losses);
        total += hn::ReduceSum(d, weights);
    }
    const Floats depth = hn::Set(d, total > 1e-20 ? static_cast<float>(missing / total) : 0);
    const Floats limit = hn::Set(d, Terrain::max_height);
    for_each_slice(d, heights.size(), [&](auto slice) HWY_ATTR {
        const Floats height = hn::MulAdd(depth, weight(slice), slice.load(d, heights.data()));
        slice.store(hn::Clamp(height, hn::Neg(limit), limit), d, heights.data());
    });
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {
namespace {

constexpr int cells_per_task = 1 << 16;

HWY_EXPORT(divide_outflow);
HWY_EXPORT(gather_and_erode);
HWY_EXPORT(add_mixed);
HWY_EXPORT(lay_on_low_ground);

}  // namespace

void ErosionGrid::reset(IVec2 size, DVec2 cell_size) {
    size_ = size;
    cell_size_ = cell_size;
    stride_ = size.x + ErosionRows::max_lanes + 1;
    const std::size_t count = start_of(size.y + 1);
    heights_.assign(count, std::numeric_limits<float>::quiet_NaN());
    next_[0] = heights_;
    for (std::vector<float>* dry : {&water_, &sediment_, &next_[1], &next_[2]}) {
        dry->assign(count, 0);
    }
}

void ErosionGrid::run(void (*kernel)(const ErosionRows&), const ErosionRates& rates) {
    parallel_for(size_.y, std::max(cells_per_task / size_.x, 1), [&](int begin, int end) {
        const std::size_t start = start_of(begin);
        kernel({end - begin, size_.x, stride_, cell_size_, rates, &heights_[start], &water_[start], &sediment_[start],
                &next_[0][start], &next_[1][start], &next_[2][start]});
    });
}

void ErosionGrid::step(const ErosionRates& rates) {
    run(HWY_DYNAMIC_POINTER(divide_outflow), rates);
    run(HWY_DYNAMIC_POINTER(gather_and_erode), rates);
    heights_.swap(next_[0]);
    water_.swap(next_[1]);
    sediment_.swap(next_[2]);
}

void add_between(const float* north, const float* south, float southward, const float* shares,
                 std::span<float> heights) {
    HWY_DYNAMIC_DISPATCH(add_mixed)(north, south, southward, shares, heights);
}

void lay_remainder(const float* before, const float* shares, std::span<float> heights) {
    HWY_DYNAMIC_DISPATCH(lay_on_low_ground)(before, shares, heights);
}

}  // namespace farshore
#endif
