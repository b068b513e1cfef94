#include <algorithm>
#include <tuple>

#include "farshore/core/require.hpp"
#include "floating/six.hpp"
#include "floating/voxel_data.hpp"

namespace farshore {
namespace {

void check(const Cell& cell) {
    require_within("a cell's volume", cell.volume, 1e-30, 1e15);
    for (int axis = 0; axis < 3; ++axis) {
        require_within("a cell's centre", cell.centre[axis], -1e7, 1e7);
        require_within("a cell's size", cell.size[axis], 1e-12, 1e5);
    }
}

Bounds bounds_of_cells(std::span<const Cell> cells) {
    Bounds bounds;
    for (const Cell& cell : cells) {
        bounds.include({DVec3(cell.centre) - DVec3(cell.size) / 2.0, DVec3(cell.centre) + DVec3(cell.size) / 2.0});
    }
    return bounds;
}

/// Halves the cells again and again, into blocks that are compact, and flat since most hulls float upright.
void sort_into_blocks(std::span<Cell> cells) {
    if (cells.size() <= block_width) {
        return;
    }
    Bounds centres;
    for (const Cell& cell : cells) {
        centres.include({cell.centre, cell.centre});
    }
    const DVec3 size = centres.size() * DVec3(1, 4, 1);
    const int wider = size.x > size.z ? 0 : 2;
    const int axis = size.y > size[wider] ? 1 : wider;
    const std::size_t half = (cells.size() + block_width - 1) / block_width / 2 * block_width;
    std::ranges::nth_element(cells, cells.begin() + half, {}, [axis](const Cell& cell) {
        return std::tuple(cell.centre[axis], cell.centre.y, cell.centre.x, cell.centre.z);
    });
    sort_into_blocks(cells.first(half));
    sort_into_blocks(cells.subspan(half));
}

void add_block(std::span<const Cell> cells, Voxels::Data& data) {
    const std::size_t slot = data.blocks.size() % block_width;
    BlockGroup& group = slot == 0 ? data.groups.emplace_back() : data.groups.back();
    CellBlock& block = data.blocks.emplace_back();
    const Bounds bounds = bounds_of_cells(cells);
    for (std::size_t lane = 0; lane < block_width; ++lane) {
        const Cell& cell = cells[std::min(lane, cells.size() - 1)];
        const float volume = lane < cells.size() ? cell.volume : 0;
        const Vec3 offset = cell.centre - data.centre;
        block.volume[lane] = volume;
        group.moments[0][slot] += volume;
        for (int axis = 0; axis < 3; ++axis) {
            block.centre[axis][lane] = offset[axis];
            block.squares[axis][lane] = cell.size[axis] * cell.size[axis];
            group.moments[1 + axis][slot] += volume * offset[axis];
            group.moments[4 + axis][slot] += volume * (offset[axis] * offset[axis] + block.squares[axis][lane] / 12);
            group.moments[7 + axis][slot] += volume * offset[axis] * offset[(axis + 1) % 3];
            group.centre[axis][slot] = static_cast<float>(bounds.centre()[axis] - data.centre[axis]);
            group.reach[axis][slot] = static_cast<float>(bounds.size()[axis] / 2);
        }
    }
}

}  // namespace

Voxels::Voxels(std::vector<Cell> cells, const std::optional<DragAreas>& drag) {
    require_within("the number of cells", static_cast<double>(cells.size()), 1, max_cells);
    Data data{.cells = std::move(cells)};
    DVec3 moment(0);
    for (const Cell& cell : data.cells) {
        check(cell);
        data.volume += cell.volume;
        moment += DVec3(cell.centre) * double{cell.volume};
    }
    data.centre = moment / data.volume;
    for (const Cell& cell : data.cells) {
        const DVec3 offset = cell.centre - data.centre;
        glm::dmat3 spread = glm::outerProduct(offset, offset);
        for (int axis = 0; axis < 3; ++axis) {
            spread[axis][axis] += cell.size[axis] * cell.size[axis] / 12;
        }
        data.spread += spread * (cell.volume / data.volume);
    }
    data.bounds = bounds_of_cells(data.cells);

    const DragAreas box = box_drag(data.volume, diagonal_of(data.spread));
    data.drag = drag.value_or(box);
    data.drag_coefficients = {data.drag.straight / box.straight, data.drag.spin / box.spin};
    for (int axis = 0; axis < 3; ++axis) {
        require_within("a drag area", data.drag.straight[axis], 0, 1e30);
        require_within("a drag area", data.drag.spin[axis], 0, 1e30);
    }

    sort_into_blocks(data.cells);
    for (std::size_t first = 0; first < data.cells.size(); first += block_width) {
        add_block(std::span(data.cells).subspan(first, std::min<std::size_t>(block_width, data.cells.size() - first)),
                  data);
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

std::span<const Cell> Voxels::cells() const {
    return data_->cells;
}

double Voxels::volume() const {
    return data_->volume;
}

Vec3 Voxels::centre() const {
    return data_->centre;
}

const Bounds& Voxels::bounds() const {
    return data_->bounds;
}

const DragAreas& Voxels::drag() const {
    return data_->drag;
}

Mat3 Voxels::inertia(float mass) const {
    return gyration(data_->spread) * double{mass};
}

}  // namespace farshore
