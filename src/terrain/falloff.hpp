#pragma once

#include <optional>
#include <span>

#include "farshore/core/math.hpp"
#include "farshore/terrain/layers.hpp"
#include "farshore/terrain/sample_rect.hpp"

namespace farshore {

/// A brush's outline in sample coordinates, where oblong cells make it an ellipse.
struct Footprint {
    DVec2 centre;
    DVec2 radius;
    float hardness = 0;  ///< The share of the radius that is at full strength.
};

/// Adds `amount` times the raised cosine to the values of `rect`, which lie row after row.
/// They stop at the greatest height that a terrain allows.
void add_falloff(const Footprint& footprint, float amount, SampleRect rect, std::span<float> values);

/// Moves each height towards its target by about 1 - exp(-amount), and all the way from an amount of 2.
void pull_towards(std::span<const float> targets, std::span<const float> amounts, std::span<float> heights);
/// Adds each change times its amount, stopping at the greatest height that a terrain allows.
void add_scaled(std::span<const float> changes, std::span<const float> amounts, std::span<float> heights);
/// Gives a layer about 0.63 of each amount, at the others' expense if there is no room. With no layer, it takes paint
/// away.
void add_paint(std::optional<int> layer, std::span<const float> amounts, std::span<Paint> paint);

}  // namespace farshore
