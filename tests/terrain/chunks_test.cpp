#include "farshore/terrain/chunks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/chunk_mesh.hpp"
#include "ground.hpp"
#include "support/error_message.hpp"

namespace farshore {
namespace {

/// Keeps the pages as a GPU would.
struct Viewer {
    Viewer(const Terrain& terrain, const ChunkSettings& settings) : chunks(terrain, settings) {}

    /// Returns how many pages were uploaded.
    int look_from(const DVec3& eye, const Frustum& frustum = {}) {
        chunks.begin_frame(eye);
        ChunkView view{frustum};
        chunks.select(std::span(&view, 1));
        selected = view.chunks;
        int uploads = 0;
        chunks.upload_pages([&](const ChunkPage& page) {
            constexpr int side = TerrainChunks::page_side;
            pages[page.slot].resize(side * side);
            for (int row = 0; row < page.texels.depth; ++row) {
                std::ranges::copy(page.heights.subspan(row * page.texels.width, page.texels.width),
                                  &pages[page.slot][(page.texels.z + row) * side + page.texels.x]);
            }
            ++uploads;
        });
        return uploads;
    }

    SampleRect cells_of(const Chunk& chunk) const {
        const int side = chunks.settings().cells << chunk.level;
        SampleRect drawn = chunks.drawn_samples();
        --drawn.width;
        --drawn.depth;
        return SampleRect{chunk.first.x, chunk.first.y, side, side}.intersection(drawn);
    }

    /// Whether every vertex of every chunk finds `truth` of its sample in its page.
    template <class Truth>
    testing::AssertionResult pages_hold(const Truth& truth) const {
        const int side = chunks.settings().cells + 1;
        for (const Chunk& chunk : selected) {
            const std::vector<float>& page = pages.at(chunk.page);
            for (int corner = 0; corner < side * side; ++corner) {
                const IVec2 sample = chunk.first + IVec2(corner % side, corner / side) * (1 << chunk.level);
                const IVec2 texel = (sample - chunk.page_first) / (1 << chunk.page_level) + TerrainChunks::page_apron;
                if (std::abs(page.at(texel.y * TerrainChunks::page_side + texel.x) - truth(sample)) > 1e-3F) {
                    return testing::AssertionFailure() << "at sample " << sample.x << ", " << sample.y;
                }
            }
        }
        return testing::AssertionSuccess();
    }

    testing::AssertionResult pages_hold_the_terrain() const {
        const Terrain& terrain = *chunks.terrain();
        return pages_hold([&](IVec2 at) {
            return terrain.height(std::min(at.x, terrain.columns() - 1), std::min(at.y, terrain.rows() - 1));
        });
    }

    TerrainChunks chunks;
    std::vector<Chunk> selected;
    std::map<int, std::vector<float>> pages;
};

testing::AssertionResult covers_once_in_even_steps(const Viewer& viewer) {
    std::int64_t area = 0;
    for (const Chunk& chunk : viewer.selected) {
        const SampleRect cells = viewer.cells_of(chunk);
        area += std::int64_t{cells.width} * cells.depth;
        for (const Chunk& other : viewer.selected) {
            if (&other == &chunk) {
                break;
            }
            if (const SampleRect others = viewer.cells_of(other);
                !cells.grown(std::abs(chunk.level - other.level) > 1 ? 1 : 0).intersection(others).empty()) {
                return testing::AssertionFailure() << "levels " << chunk.level << " and " << other.level << " clash";
            }
        }
    }
    const SampleRect drawn = viewer.chunks.drawn_samples();
    return testing::AssertionResult(area == std::int64_t{drawn.width - 1} * (drawn.depth - 1)) << area << " cells";
}

void raise(Terrain& terrain, SampleRect rect, float height) {
    terrain.set_heights(rect, std::vector(static_cast<std::size_t>(rect.width) * rect.depth, height));
}

TEST(Chunks, CoverAnyTerrainOnceWithNeighboursALevelApart) {
    Random random(1);
    for (const IVec2 size : {IVec2(2, 2), IVec2(3, 700), IVec2(17, 18), IVec2(258, 131), IVec2(513, 513)}) {
        const Terrain terrain(jagged_field(size.x, size.y, {0.5, 2}, random), default_layers(), {1e6, -1e6});
        for (const ChunkSettings& settings : {ChunkSettings{8, 5}, ChunkSettings{16, 5}, ChunkSettings{16, 10}}) {
            Viewer viewer(terrain, settings);
            for (const double away : {0.0, 10.0, 150.0, 1e7}) {
                const DVec2 spot = random_place(terrain, random) + away;
                viewer.look_from({spot.x, away, spot.y});
                ASSERT_TRUE(covers_once_in_even_steps(viewer)) << size.x << " by " << size.y;
                ASSERT_TRUE(viewer.pages_hold_the_terrain());
            }
        }
    }
}

TEST(Chunks, CoverTheSurroundingsToo) {
    const Terrain terrain(flat_field(40, 23));
    Viewer viewer(terrain, {8, 5, SurroundingsSettings{.reach = 3000}});
    viewer.look_from({5, 2, -7});
    EXPECT_EQ(viewer.chunks.drawn_samples(), terrain.samples().grown(3000));
    EXPECT_TRUE(covers_once_in_even_steps(viewer));
    EXPECT_EQ(viewer.selected.front().level, 0);
}

TEST(Chunks, AFrustumKeepsJustThoseThatReachIntoIt) {
    const Terrain terrain(flat_field(257, 257));
    Viewer all(terrain, {8, 5});
    Viewer north(terrain, {8, 5});
    const DVec3 eye(0.3, 0, 0.4);
    all.look_from(eye);
    north.look_from(eye, {Mat4{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, -1}, {0, 0, 0.1F, 0}}, eye});
    for (const Chunk& chunk : all.selected) {
        const DVec2 low = terrain.sample_to_world(chunk.first) - horizontal(eye);
        const double aside = std::max(low.x, -low.x - (8 << chunk.level));
        const auto kept = std::ranges::find(north.selected, chunk.first, &Chunk::first);
        EXPECT_EQ(kept != north.selected.end() && kept->level == chunk.level, aside <= -low.y);
    }
}

TEST(Chunks, AnEditUploadsOnlyThePagesThatItTouched) {
    Random random(2);
    Terrain terrain(jagged_field(513, 513, {1, 1}, random));
    Viewer viewer(terrain, {16, 5});
    const DVec3 eye(0, 6, 0);
    EXPECT_GT(viewer.look_from(eye), 50);
    EXPECT_EQ(viewer.look_from(eye), 0);

    raise(terrain, {280, 280, 8, 8}, 9);
    EXPECT_EQ(viewer.look_from(eye), 1);
    raise(terrain, {192, 192, 1, 1}, 9);
    EXPECT_EQ(viewer.look_from(eye), 4) << "a corner that four pages share";
    for (int edit = 0; edit < 6; ++edit) {
        raise(terrain, random_rect(terrain, random), random.uniform());
        const DVec2 spot = random_place(terrain, random);
        viewer.look_from({spot.x, 6, spot.y});
        ASSERT_TRUE(viewer.pages_hold_the_terrain());
    }
}

TEST(Chunks, PagesThatFollowAnyEditsEqualNewOnes) {
    Random random(3);
    for (const ChunkSettings settings :
         {ChunkSettings{8, 5}, ChunkSettings{8, 5, SurroundingsSettings{.reach = 300}}}) {
        Terrain terrain(TerrainSettings{.size = {300, 300}, .resolution = 301});
        Viewer viewer(terrain, settings);
        const DVec3 eye(40, 90, -20);
        viewer.look_from(eye);
        for (int edit = 0; edit < 30; ++edit) {
            const IVec2 corner{random.uniform(0, 270), random.uniform(0, 270)};
            const SampleRect rect{corner.x, corner.y, 1 + edit % 7 * 5, 1 + edit % 4 * 9};
            terrain.set_heights(rect, std::vector(rect.area(), random.uniform(0, 50)));
            if (edit % 3 == 2) {
                viewer.look_from(eye);
            }
        }
        for (const Chunk& chunk : viewer.selected) {
            constexpr int side = TerrainChunks::page_side;
            for (int texel = 0; texel < side * side; ++texel) {
                const IVec2 at = chunk.page_first + (IVec2(texel % side, texel / side) - TerrainChunks::page_apron) *
                                                        (1 << chunk.page_level);
                if (terrain.samples().contains(at.x, at.y)) {
                    ASSERT_EQ(viewer.pages[chunk.page][texel], terrain.height(at.x, at.y));
                }
            }
        }
    }
}

TEST(Chunks, EachDoublingOfTheTerrainAddsOneRingOfWork) {
    std::vector<std::size_t> chunks;
    std::vector<int> uploads;
    for (const int side : {513, 1025, 2049}) {
        const Terrain terrain(HeightField{side, side, {1, 1}, std::vector<float>(side * side)});
        Viewer viewer(terrain, {8, 5});
        uploads.push_back(viewer.look_from({0, 1, 0}));
        chunks.push_back(viewer.selected.size());
    }
    EXPECT_EQ(chunks[2] - chunks[1], chunks[1] - chunks[0]);
    EXPECT_LT(chunks[2], 2 * chunks[0]);
    EXPECT_LE(uploads[2] - uploads[1], uploads[1] - uploads[0]);
}

TEST(Chunks, ALongJourneyReusesTheSlots) {
    const Terrain terrain(field_of(32769, 2, {1, 1}, [](DVec2 at) { return at.x; }));
    Viewer viewer(terrain, {8, 5, SurroundingsSettings{.reach = 200}});
    int uploads = 0;
    for (int x = -16000; uploads < TerrainChunks::page_slots + 200 && x < 16000; x += 64) {
        uploads += viewer.look_from({x, 0, 0});
    }
    ASSERT_GT(uploads, TerrainChunks::page_slots);
    EXPECT_EQ(viewer.pages.size(), TerrainChunks::page_slots);
    viewer.look_from({-16000, 0, 0});
    EXPECT_TRUE(covers_once_in_even_steps(viewer));
    const Surroundings land(terrain, {.reach = 200});
    std::erase_if(viewer.selected, [](const Chunk& chunk) { return chunk.first.y != 0 || chunk.level > 1; });
    EXPECT_TRUE(viewer.pages_hold([&](IVec2 at) {
        float height = 0;
        land.fill(at, 1, 1, {&height, 1});
        return height;
    }));
}

TEST(Chunks, RefuseBadSettingsAndLetGoOfTheirTerrain) {
    std::optional<Terrain> terrain(flat_field(4, 4));
    EXPECT_TRUE(fails_with([&] { TerrainChunks(*terrain, {.cells = 12}); }, {"12", "8 or 16"}));
    EXPECT_TRUE(fails_with([&] { TerrainChunks(*terrain, {8, 5, SurroundingsSettings{NAN}}); }, {"reach", "nan"}));
    const TerrainChunks chunks(*terrain, {});
    terrain.reset();
    EXPECT_EQ(chunks.terrain(), nullptr);
}

TEST(Surroundings, JoinTheEdgeAlsoAfterItIsRaised) {
    Terrain terrain(field_of(33, 41, {1, 2}, [](DVec2 at) { return 5 + std::sin(at.x / 9) * std::cos(at.y / 7); }));
    const Surroundings land(terrain, {.hill_height = 500});
    constexpr int side = Surroundings::max_side;
    std::vector<float> heights(side * side);
    for (const bool raised : {false, true}) {
        if (raised) {
            raise(terrain, {0, 10, 33, 31}, 25);
        }
        land.fill({-20, -20}, 1, side, heights);
        for (int index = 0; index < side * side; ++index) {
            const IVec2 sample = IVec2(index % side, index / side) - 20;
            const IVec2 edge = glm::clamp(sample, IVec2(0), IVec2(32, 40));
            if (const float out = glm::length(Vec2(sample - edge)); out < 2) {
                ASSERT_NEAR(heights[index], terrain.height(edge.x, edge.y), out) << sample.x << ", " << sample.y;
            }
        }
    }
}

TEST(Surroundings, StayWithinTheirHeightRangeAndFollowEditsIntoThePages) {
    Random random(3);
    Terrain terrain(jagged_field(65, 30, {1, 3}, random));
    const SurroundingsSettings settings{.reach = 100, .hill_height = 800, .seed = 5};
    const Surroundings land(terrain, settings);
    Viewer viewer(terrain, {8, 5, settings});
    viewer.look_from({0, 5, 0});
    constexpr int side = 9;
    std::array<float, side * side> heights{};
    for (int trial = 0; trial < 300; ++trial) {
        if (trial % 100 == 50) {
            raise(terrain, {0, 0, 60, 12}, random.uniform(-90, 90));
        }
        const int stride = 1 << random_int(random, 0, 9);
        const IVec2 first = IVec2{random_int(random, -40, 70), random_int(random, -40, 40)} * stride;
        land.fill(first, stride, side, heights);
        const Range range = land.height_range({first.x, first.y, 8 * stride + 1, 8 * stride + 1});
        ASSERT_TRUE(std::ranges::all_of(heights, [&](float height) { return range.contains(height); })) << trial;
    }
    viewer.look_from({0, 5, 0});
    EXPECT_TRUE(viewer.pages_hold([&](IVec2 at) {
        land.fill(at, 1, 1, std::span(heights).first(1));
        return heights[0];
    }));
}

/// Calls `visit` with the corners of each triangle, in the world.
void for_each_triangle(const ChunkMesh& chunk, FunctionRef<void(DVec3, DVec3, DVec3)> visit) {
    const auto corner = [&](std::size_t index) {
        return chunk.origin + DVec3(chunk.mesh.vertices.at(chunk.mesh.indices[index]).position);
    };
    for (std::size_t first = 0; first < chunk.mesh.indices.size(); first += 3) {
        visit(corner(first), corner(first + 1), corner(first + 2));
    }
}

TEST(ChunkMesh, IsTheTerrainsOwnTrianglesFarOutAndLeavesItsHolesOpen) {
    Random random(8);
    Terrain terrain(jagged_field(38, 21, {0.7, 1.3}, random), default_layers(), {9e5, -4e5});
    terrain.set_holes({14, 3, 4, 2}, std::vector<std::uint8_t>(8, 1));
    terrain.set_paint({0, 0, 1, 1}, std::vector<Paint>(1, {0, 255}));
    DirtyChunks chunks(terrain, 16);
    ASSERT_EQ(chunks.count(), 6);
    ChunkMesh chunk;
    double area = 0;
    for (const int index : chunks.take()) {
        build_chunk_mesh(terrain, chunks.cells_of(index), chunk);
        for_each_triangle(chunk, [&](DVec3 a, DVec3 b, DVec3 c) {
            const DVec3 middle = (a + b + c) / 3.0;
            area += glm::cross(b - a, c - a).y / 2;
            EXPECT_NEAR(terrain.raycast(ray_down(horizontal(middle))).value().point.y, middle.y, 1e-3);
        });
        ASSERT_EQ(chunk.weights.size(), chunk.mesh.vertices.size());
    }
    EXPECT_NEAR(area, (37 * 20 - 8) * 0.7 * 1.3, 1e-3);
    EXPECT_EQ(chunk.mesh.vertices.back().uv, Vec2(1));
    build_chunk_mesh(terrain, chunks.cells_of(0), chunk);
    EXPECT_NEAR(chunk.weights[0][1], 1, 1e-6);
    EXPECT_LT(glm::distance(chunk.mesh.vertices[0].color, terrain.layers()[1].color), 1e-6);
    EXPECT_TRUE(fails_with([&] { build_chunk_mesh(terrain, terrain.samples(), chunk); }, {"width", "38", "37"}));
    EXPECT_TRUE(fails_with([&] { build_chunk_mesh(terrain, terrain.cells(), chunk, {.level = 16}); }, {"level"}));
    EXPECT_TRUE(fails_with([&] { const DirtyChunks none(terrain, 0); }, {"side"}));
}

TEST(ChunkMesh, ACoarseOneCoversTheSameGroundAndItsSkirtFacesOutToEachEdgesLowest) {
    const Terrain terrain(field_of(12, 10, {1, 1}, [](DVec2 at) { return at == DVec2(0, 1) ? -3.0F : 2.0F; }));
    ChunkMesh chunk;
    build_chunk_mesh(terrain, terrain.cells(), chunk, {.level = 2, .skirt = true});
    EXPECT_EQ(chunk.mesh.vertices.size(), 16 + 4 * 4);
    DVec3 area(0);
    for_each_triangle(chunk, [&](DVec3 a, DVec3 b, DVec3 c) { area += glm::cross(b - a, c - a) / 2.0; });
    // Only the west edge has a dip, which this level skips.
    EXPECT_EQ(area, DVec3(-9 * 5, 11 * 9, 0));
}

TEST(DirtyChunks, NameEveryChunkWhoseMeshChangedAndFewOthers) {
    Random random(9);
    std::optional<Terrain> terrain(std::in_place, jagged_field(33, 27, {1, 1}, random));
    DirtyChunks chunks(*terrain, 4);
    std::vector<ChunkMesh> kept(chunks.count());
    ChunkMesh fresh;
    for (int edit = 0; edit < 30; ++edit) {
        const std::span<const int> dirty = chunks.take();
        EXPECT_TRUE(edit == 0 ? std::ssize(dirty) == chunks.count() : dirty.size() <= 9);
        for (const int index : dirty) {
            build_chunk_mesh(*terrain, chunks.cells_of(index), kept[index]);
        }
        for (int index = 0; index < chunks.count(); ++index) {
            build_chunk_mesh(*terrain, chunks.cells_of(index), fresh);
            ASSERT_EQ(kept[index].mesh.indices, fresh.mesh.indices);
            ASSERT_EQ(kept[index].weights, fresh.weights);
            ASSERT_TRUE(std::ranges::equal(
                kept[index].mesh.vertices, fresh.mesh.vertices,
                [](const Vertex& a, const Vertex& b) { return a.position == b.position && a.normal == b.normal; }));
        }
        const BrushMode mode = std::array{BrushMode::raise, BrushMode::paint, BrushMode::cut_hole}[edit % 3];
        stamp(*terrain, {.mode = mode, .radius = 1.5F, .layer = 1}, random_place(*terrain, random), 1);
    }
    terrain->set_layers(default_layers());
    EXPECT_EQ(std::ssize(chunks.take()), chunks.count());
    EXPECT_TRUE(chunks.take().empty());
    terrain->set_layers(default_layers());
    terrain.reset();
    EXPECT_TRUE(chunks.take().empty());
}

}  // namespace
}  // namespace farshore
