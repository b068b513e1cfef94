#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "farshore/core/frustum.hpp"
#include "farshore/core/function_ref.hpp"
#include "farshore/terrain/surroundings.hpp"

namespace farshore {

struct ChunkSettings {
    int cells = 16;  ///< Along a chunk's side: 8 or 16.
    int range = 8;   ///< How many chunks a level reaches from the viewer, from 5 to 10. Triangles go as its square.
    std::optional<SurroundingsSettings> surroundings;

    bool operator==(const ChunkSettings&) const = default;
};

/// A square of ground whose vertices are every 2^level-th sample. At level 0 it is the terrain's own triangles.
struct alignas(16) Chunk {
    IVec2 first;  ///< Its north-west sample.
    int level;
    int page;             ///< The slot that holds its heights.
    IVec2 page_first;     ///< The sample at texel (`page_apron`, `page_apron`) of that page.
    int page_level;       ///< Up to two levels finer than the chunk, for shading.
    std::uint32_t marks;  ///< Which of these its page may have.

    static constexpr std::uint32_t painted = 1;
    static constexpr std::uint32_t holed = 2;
};

/// Values for part of a page, row after row. Paint and holes are empty unless the page's chunks are marked.
struct ChunkPage {
    int slot;
    SampleRect texels;  ///< Of the `TerrainChunks::page_side` a side: all for a new page, or those that have changed.
    std::span<const float> heights;
    std::span<const Paint> paint;
    std::span<const std::uint8_t> holes;
};

struct ChunkView {
    Frustum frustum;
    std::vector<Chunk> chunks;
};

/// Chooses levels of detail by distance (Strugar 2009), and keeps pages of heights for them in a fixed number of slots.
/// Neither its cost nor its memory grows with the terrain, and an edit refills only the texels that it touched.
///
/// Distance is in samples, from a viewer `altitude()` above a flat terrain. Between `morph_start()` and the end of its
/// level's range, an odd vertex must slide onto the coarser level's edge; then there are no cracks or pops.
class TerrainChunks {
public:
    static constexpr int page_cells = 64;
    static constexpr int page_apron = 2;
    static constexpr int page_side = page_cells + 1 + 2 * page_apron;
    static constexpr int page_slots = 64 * 64;

    TerrainChunks(const Terrain& terrain, const ChunkSettings& settings);
    TerrainChunks(const TerrainChunks&) = delete;
    TerrainChunks& operator=(const TerrainChunks&) = delete;

    /// Null once the terrain is destroyed; then nothing else may be called.
    const Terrain* terrain() const { return terrain_; }
    const ChunkSettings& settings() const { return settings_; }

    void begin_frame(const DVec3& viewer);
    /// Fills each of up to 32 views with the chunks that it sees, roughly nearest first, all at the same levels.
    void select(std::span<ChunkView> views);
    /// Hands over each selected page that is new or has changed.
    void upload_pages(FunctionRef<void(const ChunkPage&)> upload);

    /// Vertices are clamped to these samples.
    SampleRect drawn_samples() const { return drawn_; }
    DVec2 viewer_sample() const { return viewer_; }
    double altitude() const { return altitude_; }
    /// As a share of a level's range.
    float morph_start() const;

private:
    struct Page {
        IVec2 first{0};
        int level = -1;
        SampleRect stale;  ///< In texels.
        std::uint32_t marks = 0;
        std::uint64_t last_used = 0;
    };

    /// A bit for each view.
    struct Sight {
        std::uint32_t seeing;
        std::uint32_t cutting;  ///< Those that see only part, and so must test each quarter.
    };
    struct Refill {
        int slot;
        SampleRect texels;
    };

    Bounds bounds_of(SampleRect cells) const;
    void visit(std::span<ChunkView> views, Sight sight, IVec2 first, int level);
    std::optional<int> acquire_page(IVec2 first, int level);
    void fill(const Refill& refill, std::span<float> heights) const;
    void mark_stale(SampleRect rect);

    const Terrain* terrain_;
    ChunkSettings settings_;
    std::optional<Surroundings> surroundings_;
    SampleRect drawn_;
    int top_level_ = 0;
    DVec2 viewer_{0};
    double altitude_ = 0;
    std::uint64_t frame_ = 0;

    std::vector<Page> pages_;
    std::vector<std::uint16_t> page_table_;
    int next_victim_ = 0;
    std::vector<Refill> to_fill_;
    std::vector<float> staging_;
    std::vector<Paint> staged_paint_;
    std::vector<std::uint8_t> staged_holes_;
    Connection on_change_;
    Connection on_destroyed_;
};

}  // namespace farshore
