#include "farshore/terrain/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "farshore/core/require.hpp"
#include "farshore/core/state_hash.hpp"
#include "farshore/core/tasks.hpp"
#include "height_tree.hpp"
#include "painted_weights.hpp"
#include "raycast.hpp"
#include "scoped_flag.hpp"
#include "surface.hpp"
#include "validate.hpp"

namespace farshore {
namespace {

constexpr int samples_per_task = 1 << 20;

HeightField generate(const TerrainSettings& settings) {
    const int side = settings.resolution;
    const DVec2 cell_size = settings.size / std::max(side - 1.0, 1.0);
    validate_grid(side, side, cell_size, settings.centre);
    validate_layers(settings.layers);
    require_within("the terrain's height", settings.height, 0, Terrain::max_height);

    HeightField field{.columns = side, .rows = side, .cell_size = cell_size};
    field.heights.resize(static_cast<std::size_t>(side) * side);
    fill_noise(settings.noise, {settings.centre - settings.size / 2.0, cell_size, side, side}, field.heights);
    parallel_for(side * side, samples_per_task, [&](int begin, int end) {
        for (float& height : std::span(field.heights).subspan(begin, end - begin)) {
            height = settings.height * (0.5F + 0.5F * height);
        }
    });
    return field;
}

CellPoint locate(const Terrain& terrain, DVec2 position) {
    if (std::isnan(position.x) || std::isnan(position.y)) [[unlikely]] {
        throw Error("the position on the terrain is ({}, {}); it must be two numbers", position.x, position.y);
    }
    return locate(terrain.field(), terrain.world_to_sample(position));
}

bool overlap(std::span<const float> a, std::span<const float> b) {
    return std::less()(a.data(), b.data() + b.size()) && std::less()(b.data(), a.data() + a.size());
}

}  // namespace

Terrain::Terrain(const TerrainSettings& settings) : Terrain(generate(settings), settings.layers, settings.centre) {}

Terrain::Terrain(HeightField field, std::vector<TerrainLayer> layers, DVec2 centre)
    : Terrain(TerrainData{std::move(field), std::move(layers), centre}) {}

Terrain::Terrain(TerrainData data) : data_(std::move(data)) {
    validate_terrain(data_);
    origin_ = data_.centre - size() / 2.0;
    tree_ = std::make_unique<HeightTree>(field());
}

Terrain::~Terrain() {
    on_destroyed.emit();
}

Bounds Terrain::bounds() const {
    const DVec2 end = origin_ + size();
    return {{origin_.x, tree_->range().low, origin_.y}, {end.x, tree_->range().high, end.y}};
}

Range Terrain::height_range(SampleRect rect) const {
    rect = rect.intersection(samples());
    return rect.empty() ? Range{infinity, -infinity} : tree_->range(rect);
}

float Terrain::height_at(DVec2 position) const {
    return surface_height(field(), locate(*this, position));
}

Vec3 Terrain::normal_at(DVec2 position) const {
    return normal_of(field(), triangle_gradient(field(), locate(*this, position)));
}

float Terrain::slope_at(DVec2 position) const {
    return slope_of(normal_at(position));
}

Vec3 Terrain::smooth_normal_at(DVec2 position) const {
    return normal_of(field(), smooth_gradient(field(), locate(*this, position)));
}

std::optional<TerrainHit> Terrain::raycast(const Ray& ray, double max_distance, AtHoles at_holes) const {
    return cast_ray(*this, *tree_, has_holes() && at_holes == AtHoles::pass ? &data_.holes : nullptr, ray,
                    max_distance);
}

bool Terrain::hole_at(DVec2 position, double reach) const {
    if (!has_holes()) {
        return false;
    }
    const IVec2 first = locate(*this, position - reach).cell;
    const IVec2 last = locate(*this, position + reach).cell;
    bool found = false;
    for_each_square(SampleRect::between(first.x, first.y, last.x + 1, last.y + 1), SparseGrid<std::uint8_t>::side,
                    [&](int, int, SampleRect part) {
                        const int count = !found && data_.holes.any_near(part) ? part.width * part.depth : 0;
                        for (int index = 0; index < count; ++index) {
                            found |= data_.holes.at(part.x + index % part.width, part.z + index / part.width) != 0;
                        }
                    });
    return found;
}

void Terrain::set_layers(std::vector<TerrainLayer> layers) {
    validate_layers(layers);
    data_.layers = std::move(layers);
    ++revision_;
    on_layers_changed.emit();
}

LayerWeights Terrain::layer_weights_at(DVec2 position) const {
    const CellPoint point = locate(*this, position);
    return painted_weights(data_, point, slope_of(normal_of(field(), smooth_gradient(field(), point))),
                           surface_height(field(), point));
}

int Terrain::layer_at(DVec2 position) const {
    const LayerWeights weights = layer_weights_at(position);
    return static_cast<int>(std::ranges::max_element(weights) - weights.begin());
}

void Terrain::get_heights(SampleRect rect, std::span<float> heights) const {
    validate_rect(samples(), rect, heights.size());
    for (int row = 0; row < rect.depth && !rect.empty(); ++row) {
        std::copy_n(sample_pointer(field(), {rect.x, rect.z + row}), rect.width, &heights[row * rect.width]);
    }
}

void Terrain::set_heights(SampleRect rect, std::span<const float> heights) {
    validate_rect(samples(), rect, heights.size());
    validate_heights(rect, heights);
    std::vector<float> copy;
    if (overlap(heights, field().heights)) {
        copy.assign(heights.begin(), heights.end());
        heights = copy;
    }
    if (!field().no_data.empty()) {
        survey_changed_samples(rect, heights);
    }
    edit({rect, TerrainAspect::heights}, [&] {
        for (int z = rect.z; z < rect.end_z(); ++z) {
            std::copy_n(&heights[rect.index_of(rect.x, z)], rect.width,
                        &data_.field.heights[samples().index_of(rect.x, z)]);
        }
        tree_->update(field(), rect);
    });
}

void Terrain::survey_changed_samples(SampleRect rect, std::span<const float> heights) {
    std::vector<std::uint8_t> marks;
    for (int z = rect.z; z < rect.end_z(); ++z) {
        for (int x = rect.x; x < rect.end_x(); ++x) {
            if (!field().no_data[samples().index_of(x, z)] || heights[rect.index_of(x, z)] == height(x, z)) {
                continue;
            }
            if (marks.empty()) {
                marks.resize(rect.area());
                get_no_data(rect, marks);
            }
            marks[rect.index_of(x, z)] = 0;
        }
    }
    if (!marks.empty()) {
        set_no_data(rect, marks);
    }
}

void Terrain::get_paint(SampleRect rect, std::span<Paint> paint) const {
    validate_rect(samples(), rect, paint.size());
    data_.paint.get(rect, paint);
}

void Terrain::set_paint(SampleRect rect, std::span<const Paint> paint) {
    validate_rect(samples(), rect, paint.size());
    validate_values(paint);
    edit({rect, TerrainAspect::paint}, [&] { data_.paint.set(rect, paint); });
}

void Terrain::get_holes(SampleRect rect, std::span<std::uint8_t> holes) const {
    validate_rect(cells(), rect, holes.size(), "cells");
    data_.holes.get(rect, holes);
}

void Terrain::set_holes(SampleRect rect, std::span<const std::uint8_t> holes) {
    validate_rect(cells(), rect, holes.size(), "cells");
    validate_values(holes);
    edit({rect, TerrainAspect::holes}, [&] { data_.holes.set(rect, holes); });
}

void Terrain::get_no_data(SampleRect rect, std::span<std::uint8_t> marks) const {
    validate_rect(samples(), rect, marks.size());
    std::ranges::fill(marks, 0);
    for (int z = rect.z; z < rect.end_z() && !rect.empty() && !field().no_data.empty(); ++z) {
        std::copy_n(field().no_data.begin() + samples().index_of(rect.x, z), rect.width,
                    &marks[rect.index_of(rect.x, z)]);
    }
}

void Terrain::set_no_data(SampleRect rect, std::span<const std::uint8_t> marks) {
    validate_rect(samples(), rect, marks.size());
    validate_values(marks);
    edit({rect, TerrainAspect::no_data}, [&] {
        data_.field.no_data.resize(heights().size());
        for (int z = rect.z; z < rect.end_z(); ++z) {
            std::copy_n(&marks[rect.index_of(rect.x, z)], rect.width,
                        data_.field.no_data.begin() + samples().index_of(rect.x, z));
        }
    });
}

void Terrain::edit(const TerrainChange& change, FunctionRef<void()> write) {
    if (edit_pending_) {
        throw Error("a listener to on_changing may not edit the terrain; listen to on_changed");
    }
    if (change.rect.empty()) {
        return;
    }
    {
        const ScopedFlag pending(edit_pending_);
        on_changing.emit(change);
    }
    write();
    ++revision_;
    on_changed.emit(change);
    if (change.aspect == TerrainAspect::heights) {
        on_heights_changed.emit(change);
    }
}

void Terrain::add_to(StateHash& hash) const {
    const auto add_tile = [&](SampleRect tile, auto values) {
        hash.add(tile);
        hash.add_bytes(std::as_bytes(values));
    };
    hash.add_bytes(std::as_bytes(heights()));
    data_.paint.for_each_tile(add_tile);
    data_.holes.for_each_tile(add_tile);
}

}  // namespace farshore
