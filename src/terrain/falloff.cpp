#include "falloff.hpp"

#include <algorithm>

#include "farshore/terrain/terrain.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "falloff.cpp"
#include <hwy/foreach_target.h>

#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE {
namespace {

using Tag = hn::ScalableTag<float>;

/// (1 + cos(pi r)) / 2 is the square of cos(pi r / 2), whose Taylor series in r squared needs no square root.
HWY_INLINE hn::Vec<Tag> raised_cosine(hn::Vec<Tag> r_squared) {
    const Tag d;
    const auto angle_squared = hn::Mul(r_squared, hn::Set(d, pi * pi / 4));
    auto cosine = hn::Set(d, -1.0F / 3628800);
    HWY_UNROLL(5)
    for (const float coefficient : {1.0F / 40320, -1.0F / 720, 1.0F / 24, -1.0F / 2, 1.0F}) {
        cosine = hn::MulAdd(cosine, angle_squared, hn::Set(d, coefficient));
    }
    return hn::IfThenElseZero(hn::Lt(r_squared, hn::Set(d, 1)), hn::Mul(cosine, cosine));
}

HWY_FLATTEN void add_rows(const Footprint footprint, float amount, SampleRect rect, float* values) {
    const Tag d;
    const auto limit = hn::Set(d, Terrain::max_height);
    const Vec2 step(1.0 / footprint.radius);
    const Vec2 first((DVec2(rect.x, rect.z) - footprint.centre) / footprint.radius);
    const auto core = hn::Set(d, footprint.hardness);
    const auto per_rim = hn::Set(d, 1 / std::max(1 - footprint.hardness, 1e-6F));
    for (int row = 0; row < rect.depth; ++row, values += rect.width) {
        const float z = first.y + step.y * row;
        for_each_slice(d, rect.width, [&](auto slice) HWY_ATTR {
            const auto x =
                hn::MulAdd(hn::Iota(d, static_cast<int>(slice.first)), hn::Set(d, step.x), hn::Set(d, first.x));
            auto r_squared = hn::MulAdd(x, x, hn::Set(d, z * z));
            if (footprint.hardness > 0) {
                const auto across_rim = hn::Mul(hn::ZeroIfNegative(hn::Sub(hn::Sqrt(r_squared), core)), per_rim);
                r_squared = hn::Mul(across_rim, across_rim);
            }
            const auto falloff = raised_cosine(r_squared);
            const auto sum = hn::MulAdd(falloff, hn::Set(d, amount), slice.load(d, values));
            slice.store(hn::Clamp(sum, hn::Neg(limit), limit), d, values);
        });
    }
}

template <class Change>
HWY_INLINE void change_heights(const float* values, const float* amounts, std::span<float> heights, Change change) {
    const Tag d;
    const auto limit = hn::Set(d, Terrain::max_height);
    for_each_slice(d, heights.size(), [&](auto slice) HWY_ATTR {
        const auto height = change(slice.load(d, heights.data()), slice.load(d, values), slice.load(d, amounts));
        slice.store(hn::Clamp(height, hn::Neg(limit), limit), d, heights.data());
    });
}

HWY_FLATTEN void pull(const float* targets, const float* amounts, std::span<float> heights) {
    change_heights(targets, amounts, heights, [](auto height, auto target, auto amount) HWY_ATTR {
        const Tag d;
        const auto share = hn::Div(amount, hn::MulAdd(amount, hn::Set(d, 0.5F), hn::Set(d, 1)));
        return hn::IfThenElse(hn::Ge(amount, hn::Set(d, 2)), target,
                              hn::MulAdd(hn::Sub(target, height), share, height));
    });
}

HWY_FLATTEN void add_products(const float* changes, const float* amounts, std::span<float> heights) {
    change_heights(changes, amounts, heights,
                   [](auto height, auto change, auto amount) HWY_ATTR { return hn::MulAdd(change, amount, height); });
}

/// A sample's paint is two words, of four layers each.
HWY_FLATTEN void paint_over(std::optional<int> layer, const float* amounts, std::span<Paint> paint) {
    const Tag d;
    const hn::RebindToSigned<Tag> words;
    const hn::Repartition<std::uint16_t, Tag> halves;
    using Words = hn::Vec<decltype(words)>;
    const auto whole = hn::Set(words, 255);
    const auto even_bytes = hn::Set(words, 0x00FF00FF);
    const int shift = 8 * (layer.value_or(0) % 4);
    const auto own_in = [&](int word) HWY_ATTR {
        return hn::ShiftLeftSame(hn::Set(words, layer && *layer / 4 == word ? 255 : 0), shift);
    };
    const Words own_first = own_in(0);
    const Words own_second = own_in(1);
    const auto odd = [&](Words word) HWY_ATTR { return hn::And(hn::ShiftRight<8>(word), even_bytes); };

    for_each_slice(d, paint.size(), [&](auto slice) HWY_ATTR {
        std::array<Paint, hn::MaxLanes(d)> tail;
        Paint* samples = &paint[slice.first];
        if (slice.count < hn::Lanes(d)) {
            tail = {};
            samples = std::copy_n(samples, slice.count, tail.data()) - slice.count;
        }
        Words first;
        Words second;
        hn::LoadInterleaved2(words, reinterpret_cast<const std::int32_t*>(samples), first, second);
        // In whole 255ths, so that it gets there in the end rather than stalling on rounding.
        const Words step =
            hn::NearestInt(hn::Min(hn::Mul(slice.load(d, amounts), hn::Set(d, 0.632F * 255)), hn::Set(d, 255)));
        const Words had = hn::ShiftRightSame(hn::Or(hn::And(first, own_first), hn::And(second, own_second)), shift);
        const Words own = hn::Min(hn::Add(hn::And(had, whole), step), whole);
        first = hn::AndNot(own_first, first);
        second = hn::AndNot(own_second, second);
        // The shares add up to at most 255, so no byte carries.
        const Words pairs = hn::Add(first, second);
        const Words fours = hn::Add(pairs, hn::ShiftRight<8>(pairs));
        const Words others = hn::And(hn::Add(fours, hn::ShiftRight<16>(fours)), whole);
        const Words room = layer ? hn::Sub(whole, own) : hn::Max(hn::Sub(others, step), hn::Zero(words));

        // Rounded up to 16 bits, room / others scales every byte just as a division of whole numbers would.
        const auto crowded = hn::Gt(others, room);
        const Words ratio =
            hn::ConvertInRangeTo(words, hn::Ceil(hn::Div(hn::ConvertTo(d, hn::ShiftLeft<16>(room)),
                                                         hn::ConvertTo(d, hn::Max(others, hn::Set(words, 1))))));
        const auto factor = hn::BitCast(halves, hn::Or(ratio, hn::ShiftLeft<16>(ratio)));
        const auto repainted = [&](Words word, Words own_byte) HWY_ATTR {
            const auto scaled = [&](Words bytes) HWY_ATTR {
                return hn::BitCast(words, hn::MulHigh(hn::BitCast(halves, bytes), factor));
            };
            const Words shrunk = hn::Or(scaled(hn::And(word, even_bytes)), hn::ShiftLeft<8>(scaled(odd(word))));
            return hn::OrAnd(hn::IfThenElse(crowded, shrunk, word), hn::ShiftLeftSame(own, shift), own_byte);
        };
        hn::StoreInterleaved2(repainted(first, own_first), repainted(second, own_second), words,
                              reinterpret_cast<std::int32_t*>(samples));
        if (slice.count < hn::Lanes(d)) {
            std::copy_n(samples, slice.count, &paint[slice.first]);
        }
    });
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {

HWY_EXPORT(add_rows);
HWY_EXPORT(pull);
HWY_EXPORT(add_products);
HWY_EXPORT(paint_over);

void add_falloff(const Footprint& footprint, float amount, SampleRect rect, std::span<float> values) {
    HWY_DYNAMIC_DISPATCH(add_rows)(footprint, amount, rect, values.data());
}

void pull_towards(std::span<const float> targets, std::span<const float> amounts, std::span<float> heights) {
    HWY_DYNAMIC_DISPATCH(pull)(targets.data(), amounts.data(), heights);
}

void add_scaled(std::span<const float> changes, std::span<const float> amounts, std::span<float> heights) {
    HWY_DYNAMIC_DISPATCH(add_products)(changes.data(), amounts.data(), heights);
}

void add_paint(std::optional<int> layer, std::span<const float> amounts, std::span<Paint> paint) {
    HWY_DYNAMIC_DISPATCH(paint_over)(layer, amounts.data(), paint);
}

}  // namespace farshore
#endif
