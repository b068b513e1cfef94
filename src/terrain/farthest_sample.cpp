#include "farthest_sample.hpp"

#include "delaunay.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "farthest_sample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Weighs each sample by the areas that it makes with the triangle's edges, which are whole numbers and so exact.
FarthestSample scan_triangle(const float* heights, IVec2 last, const std::array<IVec2, 3>& triangle) {
    // Most triangles are narrower than a wider vector.
    const hn::CappedTag<float, 8> d;
    const auto splat = [d](auto value) HWY_ATTR { return hn::Set(d, static_cast<float>(value)); };
    const auto index_of = [](IVec2 sample) { return sample.y * TileHeights::stride + sample.x; };
    const auto [a, b, c] = triangle;
    const IVec2 low = glm::max(glm::min(glm::min(a, b), c), 1);
    const IVec2 high = glm::min(glm::max(glm::max(a, b), c), last - 1);
    const int whole = Delaunay::area(a, b, c);
    const auto area = splat(whole);
    const auto base = splat(heights[index_of(a)]);
    const auto to_b = hn::Sub(splat(heights[index_of(b)]), base);
    const auto to_c = hn::Sub(splat(heights[index_of(c)]), base);

    auto worst = hn::Zero(d);
    auto where = hn::Zero(d);
    for (IVec2 top = low; top.x <= high.x; top.x += static_cast<int>(hn::Lanes(d))) {
        const auto lane = hn::Iota(d, 0);
        // Lanes past the box start so far outside that they never enter the triangle.
        auto of_b = hn::IfThenElse(hn::Le(lane, splat(high.x - top.x)),
                                   hn::MulAdd(lane, splat(a.y - c.y), splat(Delaunay::area(c, a, top))), splat(-1e9));
        auto of_c = hn::MulAdd(lane, splat(b.y - a.y), splat(Delaunay::area(a, b, top)));
        auto indices = hn::Add(lane, splat(index_of(top)));
        for (IVec2 at = top; at.y <= high.y; ++at.y) {
            const auto of_a = hn::Sub(hn::Sub(area, of_b), of_c);
            const auto rise = hn::Mul(hn::Sub(hn::LoadU(d, heights + index_of(at)), base), area);
            const auto error = hn::Abs(hn::NegMulAdd(of_b, to_b, hn::NegMulAdd(of_c, to_c, rise)));
            const auto inside = hn::And(hn::Ge(hn::Min(hn::Min(of_a, of_b), of_c), hn::Zero(d)),
                                        hn::Lt(hn::Max(hn::Max(of_a, of_b), of_c), area));
            const auto counted = hn::IfThenElseZero(inside, error);
            where = hn::IfThenElse(hn::Gt(counted, worst), indices, where);
            worst = hn::Max(worst, counted);
            of_b = hn::Add(of_b, splat(c.x - a.x));
            of_c = hn::Add(of_c, splat(a.x - b.x));
            indices = hn::Add(indices, splat(TileHeights::stride));
        }
    }
    const auto greatest = hn::MaxOfLanes(d, worst);
    const auto index = static_cast<int>(hn::ReduceMax(d, hn::IfThenElseZero(hn::Eq(worst, greatest), where)));
    return {hn::GetLane(greatest) / whole, {index % TileHeights::stride, index / TileHeights::stride}};
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {

HWY_EXPORT(scan_triangle);

TileHeights::TileHeights(const Terrain& terrain, SampleRect tile)
    : last_(tile.width, tile.depth), heights_(static_cast<std::size_t>(stride) * (tile.depth + 1)) {
    for (int row = 0; row <= tile.depth; ++row) {
        terrain.get_heights({tile.x, tile.z + row, tile.width + 1, 1},
                            std::span(heights_).subspan(row * stride, tile.width + 1));
    }
}

FarthestSample TileHeights::farthest_from(const std::array<IVec2, 3>& triangle) const {
    return HWY_DYNAMIC_DISPATCH(scan_triangle)(heights_.data(), last_, triangle);
}

}  // namespace farshore
#endif
