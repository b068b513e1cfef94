// Erodes from coarse cells to fine (Schott et al. 2024), so that large valleys need no more steps than small gullies.
#include "farshore/terrain/erosion.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "brush_patch.hpp"
#include "farshore/core/random.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "surface.hpp"

namespace farshore {
namespace {

constexpr float usual_cutting = 0.005F;
constexpr int least_coarse_side = 16;
constexpr int rows_per_task = 32;
constexpr int cells_per_task = 1 << 16;
/// Smooth ground sheds water in ruled lines. Bumps of this share of the drop across a cell make it wander.
constexpr float usual_unevenness = 0.5F;
constexpr float finest_unevenness = 0.05F;

/// The brush works on about this many cells across its radius, so its gullies, and not its cost, grow with it.
constexpr double brush_cells = 48;
constexpr int brush_steps = 24;
constexpr float brush_unevenness = 0.2F;

/// Every `stride`-th sample of a terrain. Cell (0, 0) is at sample `first * stride`.
struct Lattice {
    Lattice(const Terrain& terrain, SampleRect samples, int every)
        : field(terrain.field()),
          stride(every),
          first(IVec2(samples.x, samples.z) / every),
          size((IVec2(samples.end_x(), samples.end_z()) + every - 2) / every + 1 - first) {}

    IVec2 sample(IVec2 cell) const { return glm::min((first + cell) * stride, IVec2(field.columns, field.rows) - 1); }

    const HeightField& field;
    int stride;
    IVec2 first;
    IVec2 size;
};

bool is_no_data(const HeightField& field, IVec2 sample) {
    return !field.no_data.empty() && field.no_data[static_cast<std::size_t>(sample.y) * field.columns + sample.x];
}

/// Fills the grid from `heights`, which are laid out as the field's, and copies it to `before`.
void load(const Lattice& lattice, std::span<const float> heights, float unevenness, ErosionGrid& grid,
          std::vector<float>& before) {
    const HeightField& field = lattice.field;
    grid.reset(lattice.size, field.cell_size * static_cast<double>(lattice.stride));
    before.resize(static_cast<std::size_t>(lattice.size.x) * lattice.size.y);
    const auto height = [&](IVec2 sample) {
        sample = glm::clamp(sample, IVec2(0), IVec2(field.columns, field.rows) - 1);
        return heights[static_cast<std::size_t>(sample.y) * field.columns + sample.x];
    };
    const int reach = std::max(lattice.stride / 2, 1);
    parallel_for(lattice.size.y, std::max(cells_per_task / lattice.size.x, 1), [&](int begin, int end) {
        for (int z = begin; z < end; ++z) {
            const std::span<float> row = grid.heights(z);
            for (int x = 0; x < lattice.size.x; ++x) {
                const IVec2 at = lattice.sample({x, z});
                const Vec4 around(height(at - reach), height(at + reach), height(at + IVec2(reach, -reach)),
                                  height(at + IVec2(-reach, reach)));
                const float drop =
                    glm::length(Vec2(around.x - around.y, around.z - around.w)) * lattice.stride / (2.83F * reach);
                const float bump = unevenness * drop * Random(hash(at.x, at.y, lattice.stride)).uniform(-1, 1);
                // A coarse cell stands for the ground around its sample too.
                const float smoothing = lattice.stride > 1 ? glm::dot(around - height(at), Vec4(0.2F)) : 0;
                row[x] =
                    is_no_data(field, at) ? std::numeric_limits<float>::quiet_NaN() : height(at) + smoothing + bump;
            }
            std::ranges::copy(row, &before[static_cast<std::size_t>(z) * lattice.size.x]);
        }
    });
}

/// Turns `before` into the grid's change since then, which is none at a wall.
void take_changes(ErosionGrid& grid, std::span<float> before) {
    for (int z = 0; z < grid.size().y; ++z) {
        const auto row = before.subspan(static_cast<std::size_t>(z) * grid.size().x, grid.size().x);
        std::ranges::transform(grid.heights(z), row, row.begin(),
                               [](float now, float was) { return std::isnan(was) ? 0 : now - was; });
    }
}

/// Interpolates one row of a lattice's changes, for the samples from column `first` on.
void widen(const Lattice& lattice, std::span<const float> changes, int row, int first, std::span<float> wide) {
    const float* const cells = &changes[static_cast<std::size_t>(std::min(row, lattice.size.y - 1)) * lattice.size.x];
    const float per_stride = 1.0F / lattice.stride;
    int cell = first / lattice.stride - lattice.first.x;
    int within = first % lattice.stride;
    for (float& change : wide) {
        change = cells[cell] + (cells[std::min(cell + 1, lattice.size.x - 1)] - cells[cell]) * (within * per_stride);
        if (++within == lattice.stride) {
            within = 0;
            ++cell;
        }
    }
}

/// Adds a lattice's changes to the heights of `rect`, each times its share if there are any.
void add_changes(const Lattice& lattice, std::span<const float> changes, SampleRect rect, const float* shares,
                 float* heights) {
    thread_local std::vector<float> rows;
    rows.resize(2 * static_cast<std::size_t>(rect.width));
    std::span north = std::span(rows).first(rect.width);
    std::span south = std::span(rows).last(rect.width);
    widen(lattice, changes, rect.z / lattice.stride - lattice.first.y, rect.x, south);
    for (int z = rect.z; z < rect.end_z(); ++z) {
        if (z == rect.z || z % lattice.stride == 0) {
            std::swap(north, south);
            widen(lattice, changes, z / lattice.stride - lattice.first.y + 1, rect.x, south);
        }
        const std::size_t start = rect.index_of(rect.x, z);
        add_between(north.data(), south.data(), static_cast<float>(z % lattice.stride) / lattice.stride,
                    shares ? shares + start : nullptr, {heights + start, north.size()});
    }
}

void validate(const ErosionSettings& settings) {
    require_within("the number of erosion iterations", settings.iterations, 1, 100'000);
    require_within("the rate of hydraulic erosion", settings.hydraulic, 0, 10);
    require_within("the rate of thermal erosion", settings.thermal, 0, 1);
    require_within("the talus angle in degrees", degrees(settings.talus), 0, 89.001);
    require_within("the number of erosion scales", settings.scales, 1, 12);
}

/// The terrain's heights after erosion.
std::vector<float> eroded_heights(const Terrain& terrain, const ErosionSettings& settings, const float* shares,
                                  const Progress& progress) {
    int coarsest = 1 << (settings.scales - 1);
    while (coarsest > 1 && std::min(terrain.columns(), terrain.rows()) < least_coarse_side * coarsest) {
        coarsest /= 2;
    }
    std::vector<float> heights(terrain.heights().begin(), terrain.heights().end());
    std::vector<float> changes;
    ErosionGrid grid;
    for (int stride = coarsest; stride >= 1; stride /= 2) {
        const Lattice lattice(terrain, terrain.samples(), stride);
        const double work = 1.0 / (stride * stride);
        const Progress scale = progress.part(stride == coarsest ? 0 : work / 4, work);
        // Bumps that slump leave their imprint, which only a finer scale wears away.
        const float unevenness = stride > 1 ? usual_unevenness : finest_unevenness;
        load(lattice, heights, settings.hydraulic > 0 ? unevenness : 0, grid, changes);
        for (int step = 0; step < settings.iterations; ++step) {
            scale(step, settings.iterations);
            grid.step({usual_cutting * settings.hydraulic / std::sqrt(static_cast<float>(stride)), settings.thermal,
                       std::tan(settings.talus)});
        }
        take_changes(grid, changes);
        parallel_for(terrain.rows(), rows_per_task, [&](int begin, int end) {
            const std::size_t start = terrain.samples().index_of(0, begin);
            add_changes(lattice, changes, {0, begin, terrain.columns(), end - begin}, shares ? shares + start : nullptr,
                        &heights[start]);
        });
    }
    return heights;
}

}  // namespace

void erode(Terrain& terrain, const ErosionSettings& settings, const Progress& progress) {
    validate(settings);
    const std::vector<bool>& no_data = terrain.field().no_data;
    std::vector<float> surveyed(no_data.size());
    std::ranges::transform(no_data, surveyed.begin(), [](bool missing) { return missing ? 0.0F : 1.0F; });
    const float* const shares = no_data.empty() ? nullptr : surveyed.data();
    std::vector<float> heights = eroded_heights(terrain, settings, shares, progress);
    lay_remainder(terrain.heights().data(), shares, heights);
    progress(1);
    terrain.set_heights(terrain.samples(), heights);
}

void erode_patch(const Terrain& terrain, DVec2 radius, double most, Patch& patch) {
    const SampleRect rect = patch.rect;
    const double coarseness =
        std::min(std::max(radius.x, radius.y), 0.5 * std::max(rect.width, rect.depth)) / brush_cells;
    const Lattice lattice(terrain, rect, std::max(static_cast<int>(std::lround(coarseness)), 1));
    const auto amount = static_cast<float>(std::min(most, 1.0));
    load(lattice, terrain.heights(), brush_unevenness, patch.erosion, patch.values);
    for (int step = 0; step < brush_steps; ++step) {
        patch.erosion.step({usual_cutting * amount, 0.1F * amount, std::tan(ErosionSettings().talus)});
    }
    take_changes(patch.erosion, patch.values);

    for (int z = rect.z; z < rect.end_z() && !lattice.field.no_data.empty(); ++z) {
        for (int x = rect.x; x < rect.end_x(); ++x) {
            patch.amounts[rect.index_of(x, z)] *= is_no_data(lattice.field, {x, z}) ? 0.0F : 1.0F;
        }
    }
    add_changes(lattice, patch.values, rect, patch.amounts.data(), patch.heights.data());
    if (lattice.stride > 1) {
        // The lattice cannot see bumps between its cells, and would leave them in rows on what it fills.
        smooth_patch(terrain, DVec2(2.0 * lattice.stride), 0.125 * amount, patch);
    }
    patch.values.resize(rect.area());
    terrain.get_heights(rect, patch.values);
    lay_remainder(patch.values.data(), patch.amounts.data(), patch.heights);
}

}  // namespace farshore
