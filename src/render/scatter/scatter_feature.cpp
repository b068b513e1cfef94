// The CPU chooses tiles, and choose.wgsl their instances. So a frame costs no CPU time for each instance.
#include <algorithm>
#include <cmath>

#include "farshore/core/error.hpp"
#include "meshes/batches.hpp"
#include "preset.hpp"
#include "scatter/instance_log.hpp"
#include "shaders.hpp"

namespace farshore {
namespace {

// The most rows of groups in a dispatch.
constexpr std::size_t max_tiles = 65535;
// Radii, in a cascade's texels: a caster is lost in the filter, or else only its outline shows.
constexpr float least_caster = 0.75F;
constexpr float least_detailed_caster = 60;

/// Which of a scatter's instances are drawn at a distance.
struct Thinning {
    Thinning(const ScatterDraw& draw, Quality quality)
        : most((draw.look->thins ? by_quality(quality, 0.16F, 0.7F, 1.0F) : 1) + shrink_band),
          steepness(draw.look->thins ? 2 : 5),
          radius(std::max(draw.scatter->settings().radius, 1e-6F) * by_quality(quality, 0.5F, 0.8F, 1.0F)) {}

    float share_at(float distance) const { return most * std::clamp(steepness * (1 - distance / radius), 0.0F, 1.0F); }

    /// An instance shrinks away while the share of instances kept falls by this much, so none pops.
    float shrink_band = 0.2F;
    float most;
    float steepness;
    float radius;
};

/// These two are as in choose.wgsl.
struct ShaderBatch {
    std::uint32_t index_count;
    std::array<std::uint32_t, 3> zeros;
    std::uint32_t first_instance;
    float reach;
    Range distances;
    Thinning thinning;
    Mat4 clip_from_offset;
};

struct ShaderTile {
    Vec3 origin;
    float rank_step;
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t first_batch;
    std::uint32_t batches;
};

class ScatterFeature final : public RenderFeature {
public:
    explicit ScatterFeature(gpu::Device& device)
        : program_(load_shader(device, "scatter/choose.wgsl")),
          choose_(device, program_),
          log_(device),
          tile_buffer_(device, WGPUBufferUsage_Storage),
          batch_buffer_(device, WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect),
          placements_(device, WGPUBufferUsage_Storage),
          draws_(device) {}

    std::string_view name() const override { return "Scatter"; }

    void add_passes(RenderGraph& graph, Frame& frame) override {
        do {
            tiles_.clear();
            batches_.clear();
            sources_.clear();
            for (const ScatterDraw& draw : frame.scene.scatters) {
                const std::size_t first_batch = batches_.size();
                add_batches(frame, draw);
                add_tiles(frame.scene.view.pose.position, *draw.scatter, first_batch);
            }
        } while (!log_.upload(frame.device));
        if (tiles_.empty()) {
            return;
        }
        prepare_draws(frame);

        PassBuilder pass = graph.add_pass("Scatter choice");
        // The graph knows only textures, so this keeps the pass for as long as the draws are kept.
        frame.depth = pass.write(frame.depth);
        pass.execute([this](PassContext& context) {
            constexpr int rows = gpu::ComputePipeline::group_side;
            context.commands.dispatch(choose_, {Scatter::tile_capacity / rows, rows * static_cast<int>(tiles_.size())},
                                      {{"instances", log_.buffer()},
                                       {"tiles", tile_buffer_},
                                       {"batches", batch_buffer_},
                                       {"placements", placements_}});
        });
        draws_.add_opaque_passes(graph, frame, "Scatter shadows", "Scatter");
    }

private:
    /// What the CPU keeps of a batch.
    struct Source {
        const DrawView* view;
        const MeshHandle* mesh;
        const Material* material;
        std::uint32_t candidates = 0;
    };

    void add_batches(const Frame& frame, const ScatterDraw& draw) {
        const ScatterLook& look = *draw.look;
        if (!look.mesh || !look.material || look.material->alpha_mode == AlphaMode::blend) {
            throw Error("a scatter needs a mesh, and a material that is opaque or alpha tested");
        }
        const MeshHandle& far_mesh = look.far_mesh ? look.far_mesh : look.mesh;
        const float radius = std::max(look.mesh->radius, far_mesh->radius) * draw.scatter->settings().scale.high;
        const auto add = [&](const DrawView& view, const MeshHandle& mesh, Range distances) {
            sources_.push_back({&view, &mesh, look.material.get()});
            batches_.push_back({.index_count = static_cast<std::uint32_t>(mesh->data.indices.size()),
                                .reach = 1.2F * radius,  // With room to sway.
                                .distances = distances,
                                .thinning = Thinning(draw, frame.quality),
                                .clip_from_offset = view.clip_from_offset});
        };
        constexpr float endless = 1e30F;
        const float split = look.far_distance * by_quality(frame.quality, 0.3F, 0.6F, 1.0F);
        add(frame.camera, look.mesh, {0, split});
        add(frame.camera, far_mesh, {split, endless});
        for (const DrawView& cascade : look.casts_shadow ? frame.cascades : std::span<const DrawView>()) {
            const float texels =
                0.5F * radius * cascade.size.x * glm::length(Vec3(glm::transpose(cascade.clip_from_offset)[0]));
            if (texels > least_caster) {
                add(cascade, look.shadow_mesh && texels < least_detailed_caster ? look.shadow_mesh : far_mesh,
                    {0, endless});
            }
        }
    }

    void add_tiles(const DVec3& camera, const Scatter& scatter, std::size_t first_batch) {
        const Thinning thinning = batches_[first_batch].thinning;
        const double reach = batches_[first_batch].reach;
        const std::span<const ScatterTile> tiles = scatter.tiles();
        const std::span<InstanceLog::Entry> entries = log_.entries_of(scatter);
        for (std::size_t slot = 0; slot < tiles.size() && tiles_.size() < max_tiles; ++slot) {
            const ScatterTile& tile = tiles[slot];
            if (tile.instances.empty()) {
                continue;
            }
            const auto size = static_cast<float>(tile.instances.size());
            const auto nearest = static_cast<float>(tile.bounds.distance_to(camera));
            const auto count = static_cast<std::uint32_t>(std::ceil(size * std::min(thinning.share_at(nearest), 1.0F)));
            const Range span{nearest, nearest + static_cast<float>(glm::length(tile.bounds.size()))};
            std::uint32_t seeing = 0;
            for (std::size_t batch = first_batch; batch < batches_.size() && count > 0; ++batch) {
                if (span.low < batches_[batch].distances.high && span.high >= batches_[batch].distances.low &&
                    sources_[batch].view->frustum.touches({tile.bounds.low - reach, tile.bounds.high + reach})) {
                    seeing |= 1U << (batch - first_batch);
                    sources_[batch].candidates += count;
                }
            }
            if (seeing != 0) {
                tiles_.push_back({Vec3(tile.origin - camera), 1 / size, log_.place(tile, entries[slot]), count,
                                  static_cast<std::uint32_t>(first_batch), seeing});
            }
        }
    }

    void prepare_draws(Frame& frame) {
        draws_.clear();
        std::uint32_t placements = 0;
        for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
            const auto& [view, mesh, material, candidates] = sources_[batch];
            batches_[batch].first_instance = std::exchange(placements, placements + candidates);
            draws_.add_deferred(frame, *view, *mesh, *material,
                                {&placements_, &batch_buffer_, batch * sizeof(ShaderBatch)}, candidates);
        }
        placements_.reserve(frame.device, placements * sizeof(Placement));
        tile_buffer_.write<ShaderTile>(frame.device, tiles_);
        batch_buffer_.write<ShaderBatch>(frame.device, batches_);
    }

    gpu::Program program_;
    gpu::ComputePipeline choose_;
    InstanceLog log_;
    gpu::Buffer tile_buffer_;
    gpu::Buffer batch_buffer_;
    gpu::Buffer placements_;
    MeshBatches draws_;
    std::vector<ShaderTile> tiles_;
    std::vector<ShaderBatch> batches_;
    std::vector<Source> sources_;
};

}  // namespace

std::unique_ptr<RenderFeature> make_scatter_feature(gpu::Device& device) {
    return std::make_unique<ScatterFeature>(device);
}

}  // namespace farshore
