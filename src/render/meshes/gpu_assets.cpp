#include "meshes/gpu_assets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "farshore/core/tasks.hpp"
#include "meshes/mip_chain.hpp"
#include "shaders.hpp"

namespace farshore {
namespace {

constexpr std::string_view no_animation =
    "fn animate(vertex: MaterialVertex, time: f32) -> MaterialVertex { return vertex; }";

bool uses_maps(const Material& material) {
    return material.color_map || material.roughness_metal_map || material.emissive_map || material.normal_map ||
           material.occlusion_map;
}

gpu::Program compile(gpu::Device& device, const Material& material) {
    return compile_shader(
        device, "material",
        fmt::format("const has_maps = {};\nconst alpha_tested = {};\nconst flips_normal = {};\n"
                    "#include \"meshes/{}.wgsl\"\n{}",
                    uses_maps(material), material.alpha_mode == AlphaMode::test, material.faces == Faces::both,
                    material.alpha_mode == AlphaMode::blend ? "transparent" : "opaque",
                    material.vertex_function.empty() ? no_animation : material.vertex_function));
}

gpu::DrawSettings geometry_settings(const Material& material) {
    return {.vertex_stride = sizeof(Vertex),
            .attributes = {WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x2,
                           WGPUVertexFormat_Float32x3},
            .cull_back = material.faces == Faces::front};
}

gpu::DrawSettings visible_settings(const Material& material) {
    gpu::DrawSettings settings = geometry_settings(material);
    settings.blend = material.alpha_mode == AlphaMode::blend;
    settings.colors = settings.blend ? std::vector{hdr_format} : std::vector{surface_format, motion_format};
    settings.depth = depth_format;
    settings.write_depth = !settings.blend;
    return settings;
}

gpu::DrawSettings shadow_settings(const Material& material) {
    gpu::DrawSettings settings = geometry_settings(material);
    settings.vertex = "shadow_vertex";
    settings.fragment = material.alpha_mode == AlphaMode::test ? "shadow_fragment" : "";
    settings.depth = shadow_format;
    settings.shadow = true;
    return settings;
}

gpu::Texture upload(gpu::Device& device, const Image& image, bool srgb) {
    gpu::Texture texture(device,
                         {.size = {image.width, image.height},
                          .format = srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm,
                          .usage = gpu::uploaded,
                          .mip_levels = std::bit_width(static_cast<unsigned>(std::max(image.width, image.height)))});
    write_mip_chain(device, texture, image, srgb);
    return texture;
}

}  // namespace

MaterialPipelines::MaterialPipelines(gpu::Device& device, const Material& material)
    : kind(material), program(compile(device, material)), visible(device, program, visible_settings(material)) {
    if (material.alpha_mode != AlphaMode::blend) {
        shadow.emplace(device, program, shadow_settings(material));
    }
}

MaterialPipelines::Kind::Kind(const Material& material)
    : vertex_function(material.vertex_function),
      alpha_mode(material.alpha_mode),
      faces(material.faces),
      has_maps(uses_maps(material)) {}

bool MaterialPipelines::Kind::suits(const Material& material) const {
    return alpha_mode == material.alpha_mode && faces == material.faces && has_maps == uses_maps(material) &&
           vertex_function == material.vertex_function;
}

GpuAssets::GpuAssets(gpu::Device& device) : device_(device), white_(make_texture({1, 1, {Pixel(255)}})) {
    for (const WGPUAddressMode wrap :
         {WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge, WGPUAddressMode_MirrorRepeat}) {
        samplers_.push_back(
            {gpu::make_sampler(device, {.wrap = wrap}), gpu::make_sampler(device, {.wrap = wrap, .anisotropy = 8})});
    }
}

const gpu::Sampler& GpuAssets::sampler(TextureWrap wrap, Quality quality) const {
    return samplers_[static_cast<std::size_t>(wrap)][quality == Quality::low ? 0 : 1];
}

const GpuMesh& GpuAssets::mesh(const MeshHandle& handle, bool mirrored) {
    auto& cache = meshes_[mirrored ? 1 : 0];
    auto found = cache.find(handle.get());
    if (found == cache.end()) {
        const std::vector<Vertex>& vertices = handle->data.vertices;
        std::vector<std::uint32_t> indices = handle->data.indices;
        for (std::size_t corner = 0; mirrored && corner < indices.size(); corner += 3) {
            std::swap(indices[corner + 1], indices[corner + 2]);
        }
        GpuMesh copy{{device_, WGPUBufferUsage_Vertex, (vertices.size() + 1) * sizeof(Vertex)},
                     {device_, WGPUBufferUsage_Index, (indices.size() + 1) * sizeof(std::uint32_t)},
                     static_cast<std::uint32_t>(indices.size())};
        copy.vertices.write<Vertex>(device_, vertices);
        copy.indices.write<std::uint32_t>(device_, indices);
        found = cache.try_emplace(handle.get(), handle, std::move(copy)).first;
    }
    return found->second.copy;
}

const gpu::Texture& GpuAssets::texture(const TextureHandle& handle, bool srgb) {
    const TextureHandle& image = handle ? handle : white_;
    auto& cache = textures_[srgb ? 1 : 0];
    auto found = cache.find(image.get());
    if (found == cache.end()) {
        found = cache.try_emplace(image.get(), image, upload(device_, *image, srgb)).first;
    }
    return found->second.copy;
}

const MaterialPipelines& GpuAssets::pipelines(const Material& material) {
    const auto found = std::ranges::find_if(pipelines_, [&](const auto& each) { return each.kind.suits(material); });
    return found != pipelines_.end() ? *found : pipelines_.emplace_back(device_, material);
}

void GpuAssets::compile(std::span<const Material* const> materials) {
    std::vector<MaterialPipelines::Kind> kinds;
    for (const MaterialPipelines& known : pipelines_) {
        kinds.push_back(known.kind);
    }
    std::vector<const Material*> lacking;
    for (const Material* material : materials) {
        if (std::ranges::none_of(kinds, [&](const auto& kind) { return kind.suits(*material); })) {
            kinds.emplace_back(*material);
            lacking.push_back(material);
        }
    }
    std::vector<std::list<MaterialPipelines>> made(lacking.size());
    parallel_for(static_cast<int>(made.size()), 1,
                 [&](int index, int) { made[index].emplace_back(device_, *lacking[index]); });
    for (auto& one : made) {
        pipelines_.splice(pipelines_.end(), one);
    }
}

void GpuAssets::drop_unused() {
    const auto expired = [](const auto& entry) { return entry.second.source.expired(); };
    for (auto& cache : meshes_) {
        std::erase_if(cache, expired);
    }
    for (auto& cache : textures_) {
        std::erase_if(cache, expired);
    }
}

}  // namespace farshore
