#include "height_tree.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "farshore/core/tasks.hpp"
#include "surface.hpp"

namespace farshore {
namespace {

using Brick = HeightTree::Brick;
using Node = HeightTree::Node;

constexpr int branching = HeightTree::branching;
constexpr Range nothing{infinity, -infinity};
constexpr int blocks_per_task = 4096;

static_assert(Brick::cells << (2 * HeightTree::max_levels) >= HeightField::max_side - 1);
static_assert(sizeof(Brick) < 5.5 * Brick::cells * Brick::cells, "with the field's 4, a sample may take 10 bytes");

int slot_of(unsigned x, unsigned z) {
    return static_cast<int>(z % branching * branching + x % branching);
}

void set_block(Node& node, int x, int z, Range range) {
    node.low[slot_of(x, z)] = range.low;
    node.high[slot_of(x, z)] = range.high;
}

Range range_of(const Node& node) {
    return {std::ranges::min(node.low), std::ranges::max(node.high)};
}

/// Takes the field's heights from `corner`, where it has `cells` left.
void copy_heights(Brick& brick, const HeightField& field, IVec2 corner, IVec2 cells) {
    for (int row = 0; row < Brick::stride; ++row) {
        const float* from = sample_pointer(field, corner + IVec2(0, std::min(row, cells.y)));
        float* to = &brick.heights[row * Brick::stride];
        if (cells.x >= Brick::cells) {
            std::memcpy(to, from, Brick::stride * sizeof(float));  // A constant size needs no call.
        } else {
            std::fill_n(std::copy_n(from, cells.x, to), Brick::stride - cells.x, from[cells.x]);
        }
    }
}

/// Sets a row of blocks from the ranges of its columns of cells, which are found side by side in vector registers.
void measure_blocks(Brick& brick, int z, IVec2 cells) {
    std::array<float, Brick::cells> low{};
    std::array<float, Brick::cells> high{};
    low.fill(nothing.low);
    high.fill(nothing.high);
    for (int row = z * branching; row <= (z + 1) * branching; ++row) {
        const float* heights = &brick.heights[row * Brick::stride];
        for (int x = 0; x < Brick::cells; ++x) {
            const Range edge{std::min(heights[x], heights[x + 1]), std::max(heights[x], heights[x + 1])};
            low[x] = std::min(low[x], edge.low);
            high[x] = std::max(high[x], edge.high);
        }
    }
    for (int x = 0; x < branching; ++x) {
        const Range range{std::ranges::min(std::span(low).subspan(x * branching, branching)),
                          std::ranges::max(std::span(high).subspan(x * branching, branching))};
        set_block(brick.node, x, z, x * branching < cells.x && z * branching < cells.y ? range : nothing);
    }
}

void fill(Brick& brick, const HeightField& field, IVec2 corner) {
    const IVec2 cells = IVec2(field.columns, field.rows) - 1 - corner;
    copy_heights(brick, field, corner, cells);
    for (int z = 0; z < branching; ++z) {
        measure_blocks(brick, z, cells);
    }
}

/// Rays land all over this memory, and with small pages each would also wait for the page tables. It is only a hint.
void ask_for_huge_pages(std::span<Brick> bricks) {
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    void* start = bricks.data();
    std::size_t bytes = bricks.size_bytes();
    if (std::align(huge_page, huge_page, start, bytes)) {
        madvise(start, bytes, MADV_HUGEPAGE);
    }
}

}  // namespace

HeightTree::HeightTree(const HeightField& field)
    : cells_{0, 0, field.columns - 1, field.rows - 1},
      brick_columns_(cells_.tiles(Brick::cells).width),
      bricks_(new Brick[cells_.tiles(Brick::cells).area()]) {
    ask_for_huge_pages({bricks_.get(), cells_.tiles(Brick::cells).area()});
    Node empty{};
    empty.low.fill(nothing.low);
    empty.high.fill(nothing.high);
    for (int side = Brick::cells; levels_.empty() || levels_.back().nodes.size() > 1; side *= branching) {
        const SampleRect nodes = cells_.tiles(side * branching);
        levels_.push_back({side, nodes.width, std::vector<Node>(nodes.area(), empty)});
    }
    update(field, cells_);
}

void HeightTree::update(const HeightField& field, SampleRect changed) {
    const SampleRect cells =
        SampleRect::between(changed.x - 1, changed.z - 1, changed.end_x(), changed.end_z()).intersection(cells_);
    const Level* below = nullptr;
    const auto refreshed = [&](IVec2 block) -> const Node& {
        if (below) {
            return below->node(block);
        }
        Brick& brick = bricks_[block.y * brick_columns_ + block.x];
        fill(brick, field, block * Brick::cells);
        return brick.node;
    };
    for (Level& level : levels_) {
        const SampleRect blocks = cells.tiles(level.block_side);
        parallel_for(blocks.depth, blocks_per_task / blocks.width, [&](int begin, int end) {
            for (int z = blocks.z + begin; z < blocks.z + end; ++z) {
                for (int x = blocks.x; x < blocks.end_x(); ++x) {
                    set_block(level.nodes[z / branching * level.columns + x / branching], x, z,
                              range_of(refreshed({x, z})));
                }
            }
        });
        below = &level;
    }
    range_ = range_of(levels_.back().nodes.front());
}

Range HeightTree::range(SampleRect samples) const {
    // The cells between the samples; a single row or column of them takes one that it borders.
    const SampleRect cells{std::min(samples.x, cells_.width - 1), std::min(samples.z, cells_.depth - 1),
                           std::max(samples.width - 1, 1), std::max(samples.depth - 1, 1)};
    const Level* coarsest = nullptr;
    for (const Level& level : levels_) {
        const bool fits_exactly = ((cells.x | cells.z | cells.width | cells.depth) & (level.block_side - 1)) == 0;
        if (!fits_exactly && level.block_side * branching > std::max(cells.width, cells.depth)) {
            break;
        }
        coarsest = &level;
    }

    const SampleRect blocks = cells.tiles(coarsest ? coarsest->block_side : branching);
    Range range = nothing;
    for (int z = blocks.z; z < blocks.end_z(); ++z) {
        for (int x = blocks.x; x < blocks.end_x(); ++x) {
            const IVec2 at = IVec2(x, z) / branching;
            const Node& node = coarsest ? coarsest->node(at) : brick(at).node;
            range = {std::min(range.low, node.low[slot_of(x, z)]), std::max(range.high, node.high[slot_of(x, z)])};
        }
    }
    return range;
}

}  // namespace farshore
