#include "validate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "farshore/core/require.hpp"

namespace farshore {
namespace {

template <class T>
void validate_sparse(const SparseGrid<T>& grid, SampleRect all, std::string_view what) {
    grid.for_each_tile([&](SampleRect tile, std::span<const T> values) {
        validate_values(values);
        for (int index = 0; tile.intersection(all) != tile && index < std::ssize(values); ++index) {
            const IVec2 at(tile.x + index % tile.width, tile.z + index / tile.width);
            if (values[index] != T{} && !all.contains(at.x, at.y)) {
                throw Error("there is {} at column {}, row {}, beyond the terrain", what, at.x, at.y);
            }
        }
    });
}

}  // namespace

void validate_grid(int columns, int rows, DVec2 cell_size, DVec2 centre) {
    require_within("the terrain's number of columns", columns, 2, HeightField::max_side);
    require_within("the terrain's number of rows", rows, 2, HeightField::max_side);
    require_within("the terrain's number of samples", static_cast<double>(columns) * rows, 4, HeightField::max_samples);
    for (int axis = 0; axis < 2; ++axis) {
        require_within("the terrain's cell size in metres", cell_size[axis], 1e-6, 1e7);
        require_within("the terrain's centre", centre[axis], -1e9, 1e9);
    }
}

void validate_rect(SampleRect all, SampleRect rect, std::size_t count, std::string_view unit) {
    if (std::min({rect.x, rect.z, rect.width, rect.depth}) < 0 || rect.width > all.width - rect.x ||
        rect.depth > all.depth - rect.z) {
        throw Error("the {} x {} {} from ({}, {}) must lie within the terrain's {} x {}", rect.width, rect.depth, unit,
                    rect.x, rect.z, all.width, all.depth);
    }
    if (count != rect.area()) {
        throw Error("{} x {} {} need {} values, not {}", rect.width, rect.depth, unit, rect.area(), count);
    }
}

void validate_values(std::span<const Paint> paint) {
    std::uint64_t greatest = 0;
    for (const Paint& shares : paint) {
        // Adds the bytes in pairs, and then the pairs into the top 16 bits.
        constexpr std::uint64_t even_bytes = 0x00FF'00FF'00FF'00FF;
        const auto bytes = std::bit_cast<std::uint64_t>(shares);
        greatest = std::max(greatest, ((bytes & even_bytes) + (bytes >> 8U & even_bytes)) * 0x0001'0001'0001'0001);
    }
    require_within("the sum of a sample's paint", static_cast<int>(greatest >> 48U), 0, 255);
}

void validate_values(std::span<const std::uint8_t> marks) {
    require_within("the mark of a hole or of no-data", marks.empty() ? 0 : std::ranges::max(marks), 0, 1);
}

void validate_heights(SampleRect rect, std::span<const float> heights) {
    const auto allowed = [](float height) { return std::abs(height) <= Terrain::max_height; };
    // Whole runs are passed with no branch for each height, in vector registers.
    constexpr std::size_t run = 64;
    std::span rest = heights;
    for (; rest.size() >= run; rest = rest.subspan(run)) {
        int good = 0;
        for (std::size_t index = 0; index < run; ++index) {
            good += allowed(rest[index]) ? 1 : 0;
        }
        if (std::cmp_not_equal(good, run)) {
            break;
        }
    }
    if (const auto bad = std::ranges::find_if_not(rest, allowed); bad != rest.end()) {
        const auto index = &*bad - heights.data();
        throw Error("the height at column {}, row {} is {}; it must be within {} m of zero",
                    rect.x + index % rect.width, rect.z + index / rect.width, *bad, Terrain::max_height);
    }
}

void validate_terrain(const TerrainData& terrain) {
    const HeightField& field = terrain.field;
    validate_grid(field.columns, field.rows, field.cell_size, terrain.centre);
    const SampleRect samples{0, 0, field.columns, field.rows};
    validate_rect(samples, samples, field.heights.size());
    validate_layers(terrain.layers);
    validate_heights(samples, field.heights);
    validate_sparse(terrain.paint, samples, "paint");
    validate_sparse(terrain.holes, {0, 0, field.columns - 1, field.rows - 1}, "a hole");
    if (!field.no_data.empty() && field.no_data.size() != field.heights.size()) {
        throw Error("the terrain has {} no-data flags; it needs none, or one for each of its {} heights",
                    field.no_data.size(), field.heights.size());
    }
}

}  // namespace farshore
