#pragma once

#include <list>
#include <optional>
#include <unordered_map>

#include "farshore/gpu/program.hpp"
#include "farshore/render/material.hpp"
#include "farshore/render/quality.hpp"

namespace farshore {

struct GpuMesh {
    gpu::Buffer vertices;
    gpu::Buffer indices;
    std::uint32_t index_count;
};

/// The pipelines of all materials that differ only in their factors and in which images they use.
struct MaterialPipelines {
    MaterialPipelines(gpu::Device& device, const Material& material);

    /// All that they depend on.
    struct Kind {
        explicit Kind(const Material& material);
        bool suits(const Material& material) const;

        std::string vertex_function;
        AlphaMode alpha_mode;
        Faces faces;
        bool has_maps;
    };

    Kind kind;
    gpu::Program program;
    gpu::DrawPipeline visible;
    std::optional<gpu::DrawPipeline> shadow;
};

/// The GPU's copies of meshes, textures and materials, each made when it is first asked for.
class GpuAssets {
public:
    explicit GpuAssets(gpu::Device& device);

    /// A mirrored copy is wound the other way, for instances whose scale turns them inside out.
    const GpuMesh& mesh(const MeshHandle& handle, bool mirrored);
    /// White for an empty handle.
    const gpu::Texture& texture(const TextureHandle& handle, bool srgb);
    const gpu::Sampler& sampler(TextureWrap wrap, Quality quality) const;
    const MaterialPipelines& pipelines(const Material& material);
    /// Makes the pipelines that these lack, all at once.
    void compile(std::span<const Material* const> materials);

    /// Frees the copies of assets that have no handle left. A frame begins with it, as a new asset may have the address
    /// of an old one.
    void drop_unused();

private:
    template <class Copy>
    struct Cached {
        std::weak_ptr<const void> source;
        Copy copy;
    };

    gpu::Device& device_;
    TextureHandle white_;
    std::vector<std::array<gpu::Sampler, 2>> samplers_;  ///< By wrap: plain, then anisotropic.
    std::array<std::unordered_map<const Mesh*, Cached<GpuMesh>>, 2> meshes_;
    std::array<std::unordered_map<const Image*, Cached<gpu::Texture>>, 2> textures_;
    std::list<MaterialPipelines> pipelines_;
};

}  // namespace farshore
