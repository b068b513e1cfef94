#pragma once

#include "farshore/render/feature.hpp"
#include "meshes/gpu_assets.hpp"

namespace farshore {

/// Where one instance is, as meshes/mesh.wgsl reads it.
struct Placement {
    Vec3 offset;
    std::uint32_t previous = 0;  ///< 0 if it has not moved.
    Quat rotation;
    Vec3 scale;
    float rides_camera = 0;
};

/// One frame's instanced draws of a feature, for the camera and each shadow cascade.
class MeshBatches {
public:
    explicit MeshBatches(gpu::Device& device);

    void clear();
    /// Starts a batch in a view of the frame, unless the last batch is just that.
    void use(Frame& frame, const DrawView& view, const MeshHandle& mesh, const Material& material,
             bool mirrored = false);
    void add(const Placement& placement) {
        placements_.push_back(placement);
        ++batches_.back().instance_count;
    }
    void add(Placement placement, const Placement& previous);

    /// Leaves the instances to a shader, which writes `placements` and the counts at `offset` in `counts`.
    struct Deferred {
        const gpu::Buffer* placements = nullptr;
        const gpu::Buffer* counts = nullptr;
        std::size_t offset = 0;
    };
    /// A whole batch, of `most` instances or fewer.
    void add_deferred(Frame& frame, const DrawView& view, const MeshHandle& mesh, const Material& material,
                      const Deferred& source, std::uint32_t most);

    /// Uploads the instances, and adds a pass for the cascades' batches and one for the camera's.
    void add_opaque_passes(RenderGraph& graph, Frame& frame, std::string_view shadow_name, std::string_view name);
    void add_transparent_pass(RenderGraph& graph, Frame& frame);

private:
    struct Batch {
        const DrawView* view;
        const Material* material;
        const Mesh* mesh;
        bool mirrored;
        const GpuMesh* buffers;
        const gpu::DrawPipeline* pipeline;
        std::array<const gpu::Texture*, 5> maps;
        const gpu::Sampler* sampler;
        std::uint32_t first_instance;
        std::uint32_t instance_count = 0;
        Deferred deferred{};
    };

    void upload(gpu::Device& device);
    bool has_any(const DrawView& camera, bool in_camera) const;
    void draw(gpu::Commands& commands, const gpu::Attachments& attachments, const DrawView& camera,
              bool in_camera) const;

    std::vector<Batch> batches_;
    std::vector<Placement> placements_;
    std::vector<Placement> previous_;
    gpu::Buffer placement_buffer_;
    gpu::Buffer previous_buffer_;
};

}  // namespace farshore
