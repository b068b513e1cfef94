#include "farshore/terrain/brush.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "brush_patch.hpp"
#include "falloff.hpp"
#include "farshore/core/require.hpp"

namespace farshore {
namespace {

/// Modes that close a gap do so at this rate, times strength over radius.
constexpr double closing_per_radius = 8;
/// Paint also goes by distance, so that a fast stroke leaves as solid a trail as a slow one.
constexpr double paint_per_radius = 1.8;
/// A sweep is cut into edits this many radii long, so that a diagonal one does not rewrite its whole box.
constexpr double radii_an_edit = 2;
/// Past this, nothing more happens; the cap keeps the sums finite.
constexpr double max_amount = 1e9;

void validate(const Terrain& terrain, const Brush& brush, DVec2 from, DVec2 to, float seconds) {
    require_within("the brush's mode", static_cast<int>(brush.mode), 0, static_cast<int>(BrushMode::fill_hole));
    require_within("the brush's radius in metres", brush.radius, 1e-6, 1e9);
    require_within("the brush's strength in metres a second", brush.strength, 0, 1e9);
    require_within("the brush's hardness", brush.hardness, 0, 1);
    require_within("the brush's height in metres", brush.height, -Terrain::max_height, Terrain::max_height);
    require_within("the brush's layer", brush.layer, 0, static_cast<double>(terrain.layers().size()) - 1);
    require_within("the stamp's length in seconds", seconds, 0, 1e6);
    for (const DVec2 end : {from, to}) {
        require_within("the stamp's x", end.x, -1e12, 1e12);
        require_within("the stamp's z", end.y, -1e12, 1e12);
    }
}

bool changes_holes(BrushMode mode) {
    return mode == BrushMode::cut_hole || mode == BrushMode::fill_hole;
}

/// A line in sample coordinates, and the brush that goes along it.
struct Path {
    DVec2 from;
    DVec2 to;
    DVec2 radius;

    DVec2 at(double share) const { return from + (to - from) * share; }
    double length_in_radii() const { return glm::length((to - from) / radius); }

    /// The share of the way at which it is nearest to a sample.
    double nearest(DVec2 sample) const {
        const DVec2 way = (to - from) / radius;
        return way == DVec2(0) ? 0 : std::clamp(glm::dot((sample - from) / radius, way) / glm::dot(way, way), 0.0, 1.0);
    }
    double radii_to(DVec2 sample) const { return glm::length((sample - at(nearest(sample))) / radius); }

    /// The samples of `all` that are strictly inside its box.
    SampleRect samples(SampleRect all) const {
        const auto clamped = [&](DVec2 sample) {
            return IVec2(glm::clamp(sample, DVec2(0), DVec2(all.width, all.depth)));
        };
        const IVec2 first = clamped(glm::floor(glm::min(from, to) - radius) + 1.0);
        const IVec2 end = clamped(glm::ceil(glm::max(from, to) + radius));
        return SampleRect::between(first.x, first.y, end.x, end.y);
    }

    /// The shares of the way between which it can touch `all`; the first is the greater if it never does.
    DVec2 shares_over(SampleRect all) const {
        DVec2 shares(0, 1);
        for (int axis = 0; axis < 2; ++axis) {
            const double way = to[axis] - from[axis];
            if (way != 0) {
                const double low = (-radius[axis] - from[axis]) / way;
                const double high = (DVec2(all.width, all.depth)[axis] + radius[axis] - from[axis]) / way;
                shares = {std::max(shares.x, std::min(low, high)), std::min(shares.y, std::max(low, high))};
            }
        }
        return shares;
    }
};

/// Spreads `amount` over stamps that are close enough to leave no ripple.
void add_along(const Path& path, float hardness, double amount, SampleRect rect, std::span<float> values) {
    const int count = std::max(static_cast<int>(std::ceil(path.length_in_radii() * (4 + 12 * hardness))), 1);
    for (int index = 0; index < count; ++index) {
        add_falloff({path.at((index + 0.5) / count), path.radius, hardness}, static_cast<float>(amount / count), rect,
                    values);
    }
}

/// Calls `visit(index, sample)`.
void for_each_sample(SampleRect rect, const auto& visit) {
    std::size_t index = 0;
    for (int z = rect.z; z < rect.end_z(); ++z) {
        for (int x = rect.x; x < rect.end_x(); ++x) {
            visit(index++, DVec2(x, z));
        }
    }
}

void cut_holes(Terrain& terrain, const Path& path, bool cut, Patch& patch) {
    patch.holes.resize(patch.rect.area());
    terrain.get_holes(patch.rect, patch.holes);
    bool changed = false;
    for_each_sample(patch.rect, [&](std::size_t index, DVec2 cell) {
        if ((patch.holes[index] != 0) != cut && path.radii_to(cell) < 1) {
            patch.holes[index] = cut ? 1 : 0;
            changed = true;
        }
    });
    if (changed) {
        terrain.set_holes(patch.rect, patch.holes);
    }
}

void lay_paint(Terrain& terrain, std::optional<int> layer, Patch& patch) {
    patch.paint.resize(patch.rect.area());
    terrain.get_paint(patch.rect, patch.paint);
    add_paint(layer, patch.amounts, patch.paint);
    terrain.set_paint(patch.rect, patch.paint);
}

void add_noise(const Terrain& terrain, const Brush& brush, const Path& path, Patch& patch) {
    const SampleRect rect = patch.rect;
    const auto radius = static_cast<float>(path.radius.x * terrain.cell_size().x);
    // Down to about two cells.
    const int octaves = std::clamp(static_cast<int>(std::log2(std::min(path.radius.x, path.radius.y))) - 1, 1, 5);
    patch.values.resize(rect.area());
    fill_noise({.seed = brush.seed, .octaves = octaves, .frequency = 1.5F / radius},
               {terrain.sample_to_world({rect.x, rect.z}), terrain.cell_size(), rect.width, rect.depth}, patch.values);
    add_scaled(patch.values, patch.amounts, patch.heights);
}

/// One edit.
void apply(Terrain& terrain, const Brush& brush, const Path& path, double metres, Patch& patch) {
    const double closing = std::min(closing_per_radius * metres / brush.radius, max_amount);
    const auto spread = [&](double amount) {
        patch.amounts.assign(patch.rect.area(), 0);
        add_along(path, brush.hardness, amount, patch.rect, patch.amounts);
    };
    if (changes_holes(brush.mode)) {
        cut_holes(terrain, path, brush.mode == BrushMode::cut_hole, patch);
        return;
    }
    if (brush.mode == BrushMode::paint || brush.mode == BrushMode::unpaint) {
        spread(closing + paint_per_radius * path.length_in_radii() * std::min(brush.strength / brush.radius, 1.0F));
        lay_paint(terrain, brush.mode == BrushMode::paint ? std::optional(brush.layer) : std::nullopt, patch);
        return;
    }

    patch.heights.resize(patch.rect.area());
    terrain.get_heights(patch.rect, patch.heights);
    if (brush.mode == BrushMode::raise || brush.mode == BrushMode::lower) {
        add_along(path, brush.hardness, brush.mode == BrushMode::raise ? metres : -metres, patch.rect, patch.heights);
    } else if (brush.mode == BrushMode::noise) {
        spread(metres);
        add_noise(terrain, brush, path, patch);
    } else if (brush.mode == BrushMode::set_height) {
        spread(closing);
        patch.values.assign(patch.rect.area(), brush.height);
        pull_towards(patch.values, patch.amounts, patch.heights);
    } else {
        spread(1);
        (brush.mode == BrushMode::smooth ? smooth_patch : erode_patch)(terrain, path.radius, closing, patch);
    }
    terrain.set_heights(patch.rect, patch.heights);
}

void lay_ramp(Terrain& terrain, const Path& path, float hardness, Vec2 end_heights, Patch& patch) {
    patch.heights.resize(patch.rect.area());
    terrain.get_heights(patch.rect, patch.heights);
    for_each_sample(patch.rect, [&](std::size_t index, DVec2 sample) {
        if (const double out = path.radii_to(sample); out < 1) {
            const double across_rim = std::max(out - hardness, 0.0) / std::max(1.0 - hardness, 1e-6);
            const double wanted = std::lerp(double{end_heights.x}, double{end_heights.y}, path.nearest(sample));
            patch.heights[index] = static_cast<float>(
                std::lerp(double{patch.heights[index]}, wanted, 0.5 + 0.5 * std::cos(std::numbers::pi * across_rim)));
        }
    });
    terrain.set_heights(patch.rect, patch.heights);
}

Brush levelling_to(Brush brush, float height) {
    if (brush.mode == BrushMode::flatten) {
        brush.mode = BrushMode::set_height;
        brush.height = height;
    }
    return brush;
}

}  // namespace

SampleRect stamp(Terrain& terrain, const Brush& brush, DVec2 centre, float seconds) {
    return sweep(terrain, brush, centre, centre, seconds);
}

SampleRect sweep(Terrain& terrain, const Brush& brush, DVec2 from, DVec2 to, float seconds) {
    validate(terrain, brush, from, to, seconds);
    if (brush.mode == BrushMode::flatten) {
        return sweep(terrain, levelling_to(brush, terrain.height_at(from)), from, to, seconds);
    }
    // Holes go by the middles of cells.
    const double offset = changes_holes(brush.mode) ? 0.5 : 0;
    const SampleRect all = changes_holes(brush.mode) ? terrain.cells() : terrain.samples();
    const Path whole{terrain.world_to_sample(from) - offset, terrain.world_to_sample(to) - offset,
                     glm::max(DVec2(brush.radius) / terrain.cell_size(), 1.0)};
    const DVec2 shares = whole.shares_over(all);
    const double metres = brush.strength * seconds;
    if (whole.samples(all).empty() || shares.x >= shares.y || (metres == 0 && brush.mode != BrushMode::ramp)) {
        return {};
    }

    // Taken rather than shared, since a listener may stamp too.
    thread_local Patch spare;
    Patch patch = std::exchange(spare, {});
    SampleRect touched;
    if (brush.mode == BrushMode::ramp) {
        touched = patch.rect = whole.samples(all);
        lay_ramp(terrain, whole, brush.hardness, {terrain.height_at(from), terrain.height_at(to)}, patch);
    } else {
        const double radii = whole.length_in_radii() * (shares.y - shares.x);
        const int edits = std::max(static_cast<int>(std::ceil(radii / radii_an_edit)), 1);
        const double share = (shares.y - shares.x) / edits;
        for (int edit = 0; edit < edits; ++edit) {
            const Path part{whole.at(shares.x + edit * share), whole.at(shares.x + (edit + 1) * share), whole.radius};
            patch.rect = part.samples(all);
            if (!patch.rect.empty()) {
                apply(terrain, brush, part, metres * share, patch);
                touched = touched.united(patch.rect);
            }
        }
    }
    spare = std::move(patch);
    return touched;
}

SampleRect Stroke::move_to(const Brush& brush, DVec2 position, float seconds) {
    const SampleRect touched = brush.mode == BrushMode::ramp
                                   ? SampleRect{}
                                   : sweep(terrain_, levelling_to(brush, start_height_), position_, position, seconds);
    position_ = position;
    return touched;
}

SampleRect Stroke::finish(const Brush& brush) {
    return brush.mode == BrushMode::ramp ? sweep(terrain_, brush, start_, position_, 0) : SampleRect{};
}

}  // namespace farshore
