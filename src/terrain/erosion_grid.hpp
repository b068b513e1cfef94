#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "farshore/core/math.hpp"

namespace farshore {

struct ErosionRates {
    float cutting = 0;   ///< A step cuts this share of the drop to the next cell, times the root of the cells drained.
    float slumping = 0;  ///< From 0 to 1.
    float talus = 1;     ///< The tangent of the steepest slope that stands.
};

/// A run of rows for a kernel. Every pointer is to its first cell.
struct ErosionRows {
    static constexpr int max_lanes = 16;

    int count;
    int columns;
    std::ptrdiff_t stride;
    Vec2 cell_size;
    ErosionRates rates;
    const float* heights;
    float* water;
    float* sediment;
    float* next_heights;
    float* next_water;
    float* next_sediment;
};

/// Ground, with the water and sediment that are running over it. A NaN height is a wall, and so are the edges.
class ErosionGrid {
public:
    /// Dry, and all walls. It keeps its memory.
    void reset(IVec2 size, DVec2 cell_size);
    IVec2 size() const { return size_; }
    std::span<float> heights(int row) { return std::span(heights_).subspan(start_of(row), size_.x); }

    /// Rains on every cell, and moves water and sediment one cell on.
    void step(const ErosionRates& rates);

private:
    void run(void (*kernel)(const ErosionRows&), const ErosionRates& rates);
    std::size_t start_of(int row) const { return static_cast<std::size_t>(row + 1) * stride_ + 1; }

    IVec2 size_{0};
    Vec2 cell_size_{1};
    int stride_ = 0;  ///< Rows have a wall at each end, and room for a whole vector.
    std::vector<float> heights_;
    std::vector<float> water_;
    std::vector<float> sediment_;
    std::array<std::vector<float>, 3> next_;
};

// In these, each array is as long as `heights`. `shares` says how much of its change each takes; null is all of it.

/// Adds the changes that are `southward` of the way from one row of them to another.
void add_between(const float* north, const float* south, float southward, const float* shares,
                 std::span<float> heights);
/// Makes the heights add up to what they did before, by laying what the water still carries on the low ground. The
/// lowest and highest places get none, so a sea keeps its level.
void lay_remainder(const float* before, const float* shares, std::span<float> heights);

}  // namespace farshore
