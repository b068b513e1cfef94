#include "farshore/render/renderer.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "common/frame_bindings.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "meshes/gpu_assets.hpp"
#include "preset.hpp"

namespace farshore {
namespace {

/// What would otherwise be a blank picture with no word of why.
void validate(const DrawList& scene) {
    constexpr double far = 1e15;
    require_within("the field of view, in radians,", scene.view.field_of_view, 1e-6, 3.14);
    require_within("the camera's near distance", scene.view.near, 1e-6, far);
    require_within("the camera's distance from the origin", glm::length(scene.view.pose.position), 0, far);
    require_within("the length of the camera's rotation", glm::length(scene.view.pose.rotation), 0.99, 1.01);
    require_within("the length of the sun's direction", glm::length(scene.environment.sun.direction), 1e-6, far);
    if (std::ranges::find(scene.terrains, nullptr, &TerrainDraw::terrain) != scene.terrains.end()) {
        throw Error("a terrain is drawn without its Terrain");
    }
    if (std::ranges::any_of(scene.scatters, [](const ScatterDraw& draw) { return !draw.scatter || !draw.look; })) {
        throw Error("a scatter is drawn without its Scatter or its look");
    }
    if (std::ranges::find(scene.dry_hulls, nullptr, &DryHull::interior) != scene.dry_hulls.end()) {
        throw Error("a dry hull is drawn without its interior");
    }
}

std::vector<const Material*> materials_of(const DrawList& scene) {
    std::vector<const Material*> materials;
    materials.reserve(scene.meshes.size() + scene.scatters.size());
    for (const MeshDraw& draw : scene.meshes) {
        materials.push_back(draw.material.get());
    }
    for (const ScatterDraw& draw : scene.scatters) {
        materials.push_back(draw.look->material.get());
    }
    std::erase(materials, nullptr);
    return materials;
}

/// Every frame starts with an empty G-buffer, whichever features then fill it.
void add_clear_pass(RenderGraph& graph, Frame& frame) {
    PassBuilder pass = graph.add_pass("Clear");
    frame.depth = pass.write(graph.create("Depth", {frame.size, depth_format, gpu::drawn}));
    frame.motion = pass.write(graph.create("Motion", {frame.size, motion_format, gpu::drawn}));
    // It means nothing where the depth is the sky's, so it needs no clearing.
    frame.surface = pass.write(graph.create("Surface", {frame.size, surface_format, gpu::drawn | gpu::computed}));
    pass.execute([depth = frame.depth, motion = frame.motion](PassContext& context) {
        context.commands.begin_drawing({.colors = {context.attachment(motion)}, .depth = context.attachment(depth)});
    });
}

}  // namespace

double FrameStats::gpu_milliseconds() const {
    return std::accumulate(passes.begin(), passes.end(), 0.0,
                           [](double sum, const gpu::Timing& pass) { return sum + pass.milliseconds; });
}

struct Renderer::State {
    State(gpu::Device& gpu, WGPUTextureFormat format)
        : device(gpu), output_format(format), commands(gpu), bindings(gpu), assets(gpu), timer(gpu) {}

    gpu::Device& device;
    WGPUTextureFormat output_format;
    gpu::Commands commands;
    FrameBindings bindings;
    GpuAssets assets;
    FeatureList features;
    RenderGraph graph;
    gpu::Texture picture;
    std::uint32_t frame_index = 0;
    gpu::Timer timer;
};

Renderer::Renderer(gpu::Device& device, WGPUTextureFormat output_format, Preset preset)
    : state_(std::make_unique<State>(device, output_format)) {
    if (preset == Preset::empty) {
        return;
    }
    const auto make_water = preset == Preset::at_sea ? make_compiled_water_feature : make_water_feature;
    const std::array makers{make_sky_feature,     make_shadow_feature,      make_terrain_feature,  make_mesh_feature,
                            make_scatter_feature, make_occlusion_feature,   make_lighting_feature, make_planet_feature,
                            make_water,           make_transparent_feature, make_taa_feature,      make_stars_feature,
                            make_flare_feature,   make_particles_feature,   make_bloom_feature};
    // Most of the time to the first frame goes in compiling shaders.
    std::array<std::unique_ptr<RenderFeature>, std::tuple_size_v<decltype(makers)> + 1> made;
    parallel_for(made.size() + 1, 1, [&](int index, int) {
        if (std::cmp_less(index, makers.size())) {
            made[index] = makers[index](device);
        } else if (std::cmp_less(index, made.size())) {
            made[index] = make_tone_map_feature(device, output_format);
        } else {
            prepare({});
        }
    });
    for (auto& feature : made) {
        features().add(std::move(feature));
    }
}

Renderer::~Renderer() = default;

void Renderer::render(const DrawList& scene, const gpu::Texture& target) {
    run_frame(scene, target, true);
    ++state_->frame_index;
}

void Renderer::skip(const DrawList& scene, IVec2 size) {
    run_frame(scene, own_picture(size), false);
}

void Renderer::run_frame(const DrawList& scene, const gpu::Texture& target, bool shown) {
    require_within("the render scale", settings.render_scale, 0.25, 2);
    validate(scene);
    State& state = *state_;
    const IVec2 output_size = target.shape().size;
    Frame frame{.device = state.device,
                .commands = state.commands,
                .assets = state.assets,
                .scene = scene,
                .quality = settings.quality,
                .index = state.frame_index,
                .size = glm::max(IVec2(Vec2(output_size) * settings.render_scale + 0.5F), 1),
                .output_size = output_size};
    state.assets.drop_unused();
    if (shown && state.frame_index == 0) {
        state.assets.compile(materials_of(scene));
    }
    state.commands.begin();
    state.graph.reset();
    auto enabled = state.features | std::views::filter(&RenderFeature::enabled);
    for (const auto& feature : enabled) {
        feature->update(frame);
    }
    state.bindings.share(state.graph, frame);

    frame.output = state.graph.import("Output", target);
    add_clear_pass(state.graph, frame);
    for (const auto& feature : enabled) {
        feature->add_passes(state.graph, frame);
    }
    if (shown) {
        state.graph.mark_output(frame.output);
    }
    state.graph.compile();

    state.graph.execute(state.device, state.commands, state.timer);
    state.commands.submit();
    state.timer.after_submit();
}

void Renderer::render(const DrawList& scene, IVec2 size) {
    render(scene, own_picture(size));
}

const gpu::Texture& Renderer::own_picture(IVec2 size) {
    gpu::Texture& picture = state_->picture;
    if (!picture || picture.shape().size != size) {
        picture = gpu::Texture(state_->device, {size, state_->output_format, gpu::drawn});
    }
    return picture;
}

Image Renderer::read_picture() {
    const gpu::Texture& picture = state_->picture;
    if (!picture) {
        throw Error("there is no picture to read; render one by its size first");
    }
    Image image{picture.shape().size.x, picture.shape().size.y, picture.read<Pixel>(state_->device)};
    if (state_->output_format == WGPUTextureFormat_BGRA8Unorm) {
        for (Pixel& pixel : image.pixels) {
            std::swap(pixel.r, pixel.b);
        }
    }
    return image;
}

void Renderer::prepare(const Material& material) {
    state_->assets.pipelines(material);
}

gpu::Device& Renderer::device() {
    return state_->device;
}

FeatureList& Renderer::features() {
    return state_->features;
}

WGPUTextureFormat Renderer::output_format() const {
    return state_->output_format;
}

const RenderGraph& Renderer::graph() const {
    return state_->graph;
}

FrameStats Renderer::stats() const {
    const gpu::Commands& commands = state_->commands;
    return {commands.draw_calls(), commands.triangles(), commands.waited_seconds(), state_->timer.timings()};
}

}  // namespace farshore
