#include <algorithm>
#include <list>

#include "common/grid_indices.hpp"
#include "preset.hpp"
#include "shaders.hpp"
#include "terrain/layer_maps.hpp"
#include "terrain/terrain_uniforms.hpp"

namespace farshore {
namespace {

// As in terrain.wgsl and chunk.wgsl.
constexpr int pages_across = 64;
static_assert(pages_across * pages_across == TerrainChunks::page_slots && TerrainChunks::page_side == 69 &&
              sizeof(Chunk) == 32);

constexpr WGPUTextureFormat chunk_format = WGPUTextureFormat_R32Uint;

/// A slot for each page. It takes memory only once a page has something in it.
class PageAtlas {
public:
    PageAtlas(gpu::Device& device, WGPUTextureFormat format) : texture_(device, {IVec2(1), format, gpu::uploaded}) {}

    const gpu::Texture& texture() const { return texture_; }

    template <class Texel>
    void write(gpu::Device& device, const ChunkPage& page, std::span<const Texel> texels) {
        constexpr int side = TerrainChunks::page_side;
        if (texels.empty()) {
            return;
        }
        if (texture_.shape().size.x == 1) {
            texture_ = {device, {IVec2(pages_across * side), texture_.shape().format, gpu::uploaded}};
        }
        const SampleRect part = page.texels;
        texture_.write(device, IVec2(page.slot % pages_across, page.slot / pages_across) * side + IVec2(part.x, part.z),
                       {part.width, part.depth}, std::as_bytes(texels), part.width * sizeof(Texel));
    }

private:
    gpu::Texture texture_;
};

/// For chunks with no holes near them, and for the rest.
using ChunkPipelines = std::array<gpu::DrawPipeline, 2>;

/// One terrain's heights and chunks on the GPU.
class GpuTerrain {
public:
    GpuTerrain(gpu::Device& device, const Terrain& terrain)
        : heights_(device, WGPUTextureFormat_R32Uint),
          paint_(device, WGPUTextureFormat_RG32Uint),
          holes_(device, WGPUTextureFormat_R8Uint),
          chunk_buffer_(device, WGPUBufferUsage_Storage),
          indices_(device, WGPUBufferUsage_Index),
          chunks_(std::in_place, terrain, ChunkSettings{}) {
        make_indices(device);
    }

    const Terrain* terrain() const { return chunks_->terrain(); }

    /// Chooses the chunks of the camera, which is view 0, and of each cascade.
    void update(Frame& frame, const TerrainDraw& draw) {
        const ChunkSettings settings{.cells = by_quality(frame.quality, 8, 16, 16),
                                     .range = by_quality(frame.quality, 5, 5, 8),
                                     .surroundings = draw.look.surroundings};
        if (settings != chunks_->settings()) {
            chunks_.emplace(*draw.terrain, settings);
            make_indices(frame.device);
        }
        chunks_->begin_frame(frame.scene.view.pose.position);
        select(frame.camera, draw.look.casts_shadow ? frame.cascades : std::span<const DrawView>());

        chunks_->upload_pages([&](const ChunkPage& page) {
            heights_.write(frame.device, page, page.heights);
            paint_.write(frame.device, page, page.paint);
            holes_.write(frame.device, page, page.holes);
        });
        albedo_maps_.update(frame.device, draw.terrain->layers());
        normal_maps_.update(frame.device, draw.terrain->layers());
        chunk_buffer_.write<Chunk>(frame.device, selected_);
        uniforms_ = frame.commands.uniform(TerrainUniforms(*chunks_, frame.scene.view.pose.position));
    }

    std::size_t view_count() const { return views_.size(); }

    void share(gpu::Commands& commands) const {
        commands.share({"terrain", *uniforms_});
        commands.share({"chunks", chunk_buffer_});
        commands.share({"pages", heights_.texture()});
        commands.share({"paint_pages", paint_.texture()});
        commands.share({"hole_pages", holes_.texture()});
        commands.share({"albedo_maps", albedo_maps_.texture()});
        commands.share({"normal_maps", normal_maps_.texture()});
    }

    void draw(gpu::Commands& commands, gpu::Drawing& drawing, const ChunkPipelines& pipelines, std::size_t view) const {
        const auto& [projection, counts] = views_[view];
        for (std::size_t kind = 0; kind < pipelines.size(); ++kind) {
            if (counts[kind].instances > 0) {
                drawing.use(pipelines[kind], {{"view", commands.uniform(projection->clip_from_offset)}});
                drawing.set_viewport(projection->corner, projection->size);
                drawing.set_indices(indices_, WGPUIndexFormat_Uint16);
                drawing.draw_indexed(counts[kind]);
            }
        }
    }

private:
    struct Selection {
        const DrawView* view;
        std::array<gpu::Drawing::Counts, 2> counts;  ///< As `ChunkPipelines`.
    };

    void select(const DrawView& camera, std::span<const DrawView> cascades) {
        views_.assign(1, {&camera});
        for (const DrawView& cascade : cascades) {
            views_.push_back({&cascade});
        }
        seen_.resize(views_.size());
        for (std::size_t index = 0; index < views_.size(); ++index) {
            seen_[index].frustum = views_[index].view->frustum;
        }
        chunks_->select(seen_);

        selected_.clear();
        for (std::size_t index = 0; index < views_.size(); ++index) {
            for (const bool holed : {false, true}) {
                const auto first = static_cast<std::uint32_t>(selected_.size());
                std::ranges::copy_if(seen_[index].chunks, std::back_inserter(selected_), [holed](const Chunk& chunk) {
                    return ((chunk.marks & Chunk::holed) != 0) == holed;
                });
                views_[index].counts[holed ? 1 : 0] = {index_count_,
                                                       static_cast<std::uint32_t>(selected_.size()) - first, first};
            }
        }
    }

    void make_indices(gpu::Device& device) {
        const std::vector<std::uint16_t> indices = grid_indices(chunks_->settings().cells);
        indices_.write<std::uint16_t>(device, indices);
        index_count_ = static_cast<std::uint32_t>(indices.size());
    }

    PageAtlas heights_;
    PageAtlas paint_;
    PageAtlas holes_;
    LayerMaps albedo_maps_{&TerrainLayer::albedo_map};
    LayerMaps normal_maps_{&TerrainLayer::normal_map};
    gpu::Buffer chunk_buffer_;
    gpu::Buffer indices_;
    std::uint32_t index_count_ = 0;
    std::optional<TerrainChunks> chunks_;
    std::optional<gpu::Resource> uniforms_;
    std::vector<ChunkView> seen_;
    std::vector<Chunk> selected_;
    std::vector<Selection> views_;
};

class TerrainFeature final : public RenderFeature {
public:
    explicit TerrainFeature(gpu::Device& device)
        : chunk_program_(load_shader(device, "terrain/chunk.wgsl")),
          ground_program_(load_shader(device, "terrain/ground.wgsl")),
          visible_{{{device, chunk_program_, {.colors = {chunk_format}, .depth = depth_format}},
                    {device,
                     chunk_program_,
                     {.vertex = "holed_vertex",
                      .fragment = "holed_fragment",
                      .colors = {chunk_format},
                      .depth = depth_format}}}},
          shadow_{
              {{device, chunk_program_, {.fragment = "", .depth = shadow_format, .cull_back = false, .shadow = true}},
               {device,
                chunk_program_,
                {.vertex = "holed_vertex",
                 .fragment = "holed_shadow",
                 .depth = shadow_format,
                 .cull_back = false,
                 .shadow = true}}}},
          ground_(device, ground_program_) {}

    std::string_view name() const override { return "Terrain"; }

    void add_passes(RenderGraph& graph, Frame& frame) override {
        std::erase_if(terrains_, [](const GpuTerrain& each) { return !each.terrain(); });
        for (const TerrainDraw& draw : frame.scene.terrains) {
            const auto known = std::ranges::find(terrains_, draw.terrain, &GpuTerrain::terrain);
            GpuTerrain& terrain =
                known != terrains_.end() ? *known : terrains_.emplace_back(frame.device, *draw.terrain);
            terrain.update(frame, draw);
            if (terrain.view_count() > 1) {
                add_shadow_pass(graph, frame, terrain);
            }
            add_visible_passes(graph, frame, terrain);
        }
    }

private:
    void add_shadow_pass(RenderGraph& graph, Frame& frame, const GpuTerrain& terrain) {
        PassBuilder pass = graph.add_pass("Terrain shadows");
        frame.shadow_map = pass.write(frame.shadow_map);
        pass.execute([this, &terrain, map = frame.shadow_map](PassContext& context) {
            terrain.share(context.commands);
            gpu::Drawing drawing = context.commands.begin_drawing({.depth = context.attachment(map)});
            for (std::size_t view = 1; view < terrain.view_count(); ++view) {
                terrain.draw(context.commands, drawing, shadow_, view);
            }
        });
    }

    void add_visible_passes(RenderGraph& graph, Frame& frame, const GpuTerrain& terrain) {
        PassBuilder draw = graph.add_pass("Terrain");
        const GraphTexture chunks = draw.write(graph.create("Terrain chunks", {frame.size, chunk_format, gpu::drawn}));
        frame.depth = draw.write(frame.depth);
        draw.execute([this, &terrain, chunks, depth = frame.depth](PassContext& context) {
            terrain.share(context.commands);
            gpu::Drawing drawing =
                context.commands.begin_drawing({{context.attachment(chunks)}, context.attachment(depth)});
            terrain.draw(context.commands, drawing, visible_, 0);
        });

        PassBuilder shade = graph.add_pass("Ground");
        shade.read(chunks, "chunk_map");
        shade.read(frame.depth, "depth_map");
        frame.surface = shade.write(frame.surface, "result");
        shade.execute([this, &terrain, size = frame.size](PassContext& context) {
            terrain.share(context.commands);
            context.commands.dispatch(ground_, size);
        });
    }

    gpu::Program chunk_program_;
    gpu::Program ground_program_;
    ChunkPipelines visible_;
    ChunkPipelines shadow_;
    gpu::ComputePipeline ground_;
    std::list<GpuTerrain> terrains_;
};

}  // namespace

std::unique_ptr<RenderFeature> make_terrain_feature(gpu::Device& device) {
    return std::make_unique<TerrainFeature>(device);
}

}  // namespace farshore
