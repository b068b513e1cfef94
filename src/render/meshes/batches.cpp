#include "meshes/batches.hpp"

#include <algorithm>

#include "lighting/light_inputs.hpp"

namespace farshore {
namespace {

struct MaterialUniforms {
    Mat4 clip_from_offset;
    Vec4 color;
    Vec3 emissive;
    float alpha_cutoff;
    float roughness;
    float metallic;
    float translucency;
    float normal_scale;
    float occlusion_strength;
    alignas(16) decltype(Material::parameters) parameters;
};

MaterialUniforms uniforms_of(const Material& material, const DrawView& view) {
    return {.clip_from_offset = view.clip_from_offset,
            .color = {material.color, material.alpha},
            .emissive = material.emissive,
            .alpha_cutoff = material.alpha_cutoff,
            .roughness = material.roughness,
            .metallic = material.metallic,
            .translucency = material.translucency,
            .normal_scale = material.normal_map ? material.normal_scale : 0.0F,
            .occlusion_strength = material.occlusion_map ? material.occlusion_strength : 0.0F,
            .parameters = material.parameters};
}

}  // namespace

MeshBatches::MeshBatches(gpu::Device& device)
    : placement_buffer_(device, WGPUBufferUsage_Storage), previous_buffer_(device, WGPUBufferUsage_Storage) {}

void MeshBatches::clear() {
    batches_.clear();
    placements_.clear();
    previous_.clear();
}

void MeshBatches::use(Frame& frame, const DrawView& view, const MeshHandle& mesh, const Material& material,
                      bool mirrored) {
    if (!batches_.empty() && batches_.back().view == &view && batches_.back().mesh == mesh.get() &&
        batches_.back().material == &material && batches_.back().mirrored == mirrored &&
        !batches_.back().deferred.counts) {
        return;
    }
    GpuAssets& assets = frame.assets;
    const MaterialPipelines& pipelines = assets.pipelines(material);
    batches_.push_back(
        {.view = &view,
         .material = &material,
         .mesh = mesh.get(),
         .mirrored = mirrored,
         .buffers = &assets.mesh(mesh, mirrored),
         .pipeline = &view == &frame.camera ? &pipelines.visible : &pipelines.shadow.value(),
         .maps = {&assets.texture(material.color_map, true), &assets.texture(material.emissive_map, true),
                  &assets.texture(material.roughness_metal_map, false), &assets.texture(material.normal_map, false),
                  &assets.texture(material.occlusion_map, false)},
         .sampler = &assets.sampler(material.wrap, frame.quality),
         .first_instance = static_cast<std::uint32_t>(placements_.size())});
}

void MeshBatches::add(Placement placement, const Placement& previous) {
    previous_.push_back(previous);
    placement.previous = static_cast<std::uint32_t>(previous_.size());
    add(placement);
}

void MeshBatches::add_deferred(Frame& frame, const DrawView& view, const MeshHandle& mesh, const Material& material,
                               const Deferred& source, std::uint32_t most) {
    use(frame, view, mesh, material);
    batches_.back().deferred = source;
    batches_.back().instance_count = most;
}

void MeshBatches::upload(gpu::Device& device) {
    placement_buffer_.write<Placement>(device, placements_);
    previous_buffer_.write<Placement>(device, previous_);
}

bool MeshBatches::has_any(const DrawView& camera, bool in_camera) const {
    return std::ranges::any_of(
        batches_, [&](const Batch& batch) { return (batch.view == &camera) == in_camera && batch.instance_count > 0; });
}

void MeshBatches::draw(gpu::Commands& commands, const gpu::Attachments& attachments, const DrawView& camera,
                       bool in_camera) const {
    gpu::Drawing drawing = commands.begin_drawing(attachments);
    for (const Batch& batch : batches_) {
        if ((batch.view == &camera) != in_camera || batch.instance_count == 0) {
            continue;
        }
        const Deferred& deferred = batch.deferred;
        drawing.use(*batch.pipeline, {{"material", commands.uniform(uniforms_of(*batch.material, *batch.view))},
                                      {"placements", deferred.counts ? *deferred.placements : placement_buffer_},
                                      {"previous_placements", previous_buffer_},
                                      {"color_map", *batch.maps[0]},
                                      {"emissive_map", *batch.maps[1]},
                                      {"roughness_metal_map", *batch.maps[2]},
                                      {"normal_map", *batch.maps[3]},
                                      {"ambient_map", *batch.maps[4]},
                                      {"map_sampler", *batch.sampler}});
        drawing.set_viewport(batch.view->corner, batch.view->size);
        drawing.set_vertices(batch.buffers->vertices);
        drawing.set_indices(batch.buffers->indices);
        const gpu::Drawing::Counts counts{batch.buffers->index_count, batch.instance_count, batch.first_instance};
        deferred.counts ? drawing.draw_indirect(*deferred.counts, deferred.offset, counts)
                        : drawing.draw_indexed(counts);
    }
}

void MeshBatches::add_opaque_passes(RenderGraph& graph, Frame& frame, std::string_view shadow_name,
                                    std::string_view name) {
    upload(frame.device);
    const DrawView* camera = &frame.camera;
    if (has_any(*camera, false)) {
        PassBuilder pass = graph.add_pass(shadow_name);
        frame.shadow_map = pass.write(frame.shadow_map);
        pass.execute([this, camera, map = frame.shadow_map](PassContext& context) {
            draw(context.commands, {.depth = context.attachment(map)}, *camera, false);
        });
    }
    if (has_any(*camera, true)) {
        PassBuilder pass = graph.add_pass(name);
        frame.surface = pass.write(frame.surface);
        frame.motion = pass.write(frame.motion);
        frame.depth = pass.write(frame.depth);
        pass.execute([this, camera, surface = frame.surface, motion = frame.motion,
                      depth = frame.depth](PassContext& context) {
            draw(context.commands,
                 {{context.attachment(surface), context.attachment(motion)}, context.attachment(depth)}, *camera, true);
        });
    }
}

void MeshBatches::add_transparent_pass(RenderGraph& graph, Frame& frame) {
    if (!frame.hdr || !has_any(frame.camera, true)) {
        return;
    }
    upload(frame.device);
    PassBuilder pass = graph.add_pass("Transparent");
    read_light_inputs(pass, frame);
    pass.read(frame.depth);
    frame.hdr = pass.write(frame.hdr);
    pass.execute([this, camera = &frame.camera, hdr = frame.hdr, depth = frame.depth](PassContext& context) {
        draw(context.commands, {{context.attachment(hdr)}, {&context.texture(depth)}}, *camera, true);
    });
}

}  // namespace farshore
