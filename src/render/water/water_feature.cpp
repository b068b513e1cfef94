#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "lighting/light_inputs.hpp"
#include "lighting/ring.hpp"
#include "preset.hpp"
#include "shaders.hpp"
#include "water/foam.hpp"
#include "water/water_geometry.hpp"

namespace farshore {
namespace {

struct alignas(16) LookUniforms {
    Vec3 color;
    float wind_speed;
    Vec3 absorption;
    float wireframe;
    Vec4 camera_plane;
    Vec2 downwind;
};

LookUniforms look_of(const WaterDraw& water, const DVec3& camera) {
    const SurfaceSample over = water.surface.sample(horizontal(camera));
    const auto above = static_cast<float>(camera.y - over.height - over.rise_rate * water.seconds_on);
    return {water.look.color,
            glm::length(water.wind),
            water.look.absorption,
            water.look.wireframe ? 1.0F : 0.0F,
            Vec4(over.normal, above * over.normal.y),
            water.wind / (glm::length(water.wind) + 1e-3F)};
}

struct Kernel {
    Kernel(gpu::Device& device, std::string_view path)
        : program(load_shader(device, path)), pipeline(device, program) {}

    gpu::Program program;
    gpu::ComputePipeline pipeline;
};

class WaterFeature final : public RenderFeature {
public:
    std::string_view name() const override { return "Water"; }

    void add_passes(RenderGraph& graph, Frame& frame) override {
        if (!frame.scene.water || !frame.hdr) {
            return;
        }
        const WaterDraw& water = *frame.scene.water;
        require_within("the wind speed over the water", glm::length(water.wind), 0, 200);
        require_within("the water's vertex spacing", water.look.spacing, 1.0 / 256, 16);
        if (!shade_) {
            compile(frame.device);
        }
        const PatchMaps::Textures maps = maps_->add_pass(graph, frame, water);
        const ShaderSea sea(water, *maps_, frame.scene.view.pose.position);
        sea.share(frame.commands);
        share_bed(frame, water.surface.shallows().bed.get());
        const GraphTexture foam = foam_->add_pass(graph, frame, sea, maps.shift);
        const GraphTexture sky = add_sky_pass(graph, frame);
        const GraphTexture solid_depth = add_depth_pass(graph, frame);
        const GraphTexture grid = geometry_->add_passes(graph, frame, sea, maps);

        PassBuilder pass = graph.add_pass("Water");
        read_light_inputs(pass, frame);
        pass.read(maps.shift, "shift_maps");
        pass.read(maps.slope, "slope_maps");
        pass.read(foam, "foam_maps");
        pass.read(sky, "sky_map");
        pass.read(solid_depth, "solid_depth");
        pass.read(grid, "grid_map");
        pass.read(frame.depth, "depth_map");
        pass.read(frame.hdr, "lit");
        frame.hdr = pass.write(graph.create("Watered", {frame.size, hdr_format, gpu::computed | gpu::drawn}), "result");
        pass.execute([this, size = frame.size, look = look_of(water, frame.scene.view.pose.position),
                      ring = first_ring(frame.scene)](PassContext& context) {
            context.commands.dispatch(
                shade_->pipeline, size,
                {{"look", context.commands.uniform(look)}, {"ring", context.commands.uniform(ring)}});
        });
    }

    /// Otherwise with the first sea, so that a scene with none does not wait for it.
    void compile(gpu::Device& device) {
        const std::array<std::function<void()>, 6> jobs{[&] { shade_.emplace(device, "water/water.wgsl"); },
                                                        [&] { maps_.emplace(device); },
                                                        [&] { geometry_.emplace(device); },
                                                        [&] { foam_.emplace(device); },
                                                        [&] { sky_.emplace(device, "water/sky_map.wgsl"); },
                                                        [&] { keep_depth_.emplace(device, "water/keep_depth.wgsl"); }};
        parallel_for(jobs.size(), 1, [&](int index, int) { jobs[index](); });
    }

private:
    /// Sends the rows that have changed.
    void share_bed(Frame& frame, const DepthMap* bed) {
        const gpu::TextureShape shape{bed ? bed->size() : IVec2(2), WGPUTextureFormat_R32Uint, gpu::uploaded};
        if (!bed_ || bed_.shape() != shape) {
            bed_ = gpu::Texture(frame.device, shape);
            bed_revisions_.assign(shape.size.y, 0);
        }
        IVec2 stale(shape.size.y, 0);
        for (int row = 0; bed != nullptr && row < shape.size.y; ++row) {
            if (std::exchange(bed_revisions_[row], bed->revision_of(row)) != bed->revision_of(row)) {
                stale = {std::min(stale.x, row), row + 1};
            }
        }
        if (bed != nullptr && stale.x < stale.y) {
            const IVec2 size(shape.size.x, stale.y - stale.x);
            bed_.write(frame.device, {0, stale.x}, size,
                       std::as_bytes(bed->depths().subspan(stale.x * size.x, size.x * size.y)), size.x * sizeof(float));
        }
        frame.commands.share({"bed_map", bed_});
    }

    GraphTexture add_sky_pass(RenderGraph& graph, const Frame& frame) const {
        const IVec2 size(by_quality(frame.quality, 64, 192, 384));
        PassBuilder pass = graph.add_pass("Mirrored sky");
        read_light_inputs(pass, frame);
        pass.execute([this, size](PassContext& context) { context.commands.dispatch(sky_->pipeline, size); });
        return pass.write(graph.create("Mirrored sky", {size}), "result");
    }

    GraphTexture add_depth_pass(RenderGraph& graph, const Frame& frame) const {
        PassBuilder pass = graph.add_pass("Solid depth");
        pass.read(frame.depth, "depth_map");
        pass.execute([this, size = frame.size](PassContext& context) {
            context.commands.dispatch(keep_depth_->pipeline, size);
        });
        return pass.write(graph.create("Solid depth", {frame.size, WGPUTextureFormat_R32Uint}), "result");
    }

    gpu::Texture bed_;
    std::vector<std::uint64_t> bed_revisions_;
    std::optional<PatchMaps> maps_;
    std::optional<Foam> foam_;
    std::optional<WaterGeometry> geometry_;
    std::optional<Kernel> sky_;
    std::optional<Kernel> keep_depth_;
    std::optional<Kernel> shade_;
};

}  // namespace

std::unique_ptr<RenderFeature> make_water_feature(gpu::Device&) {
    return std::make_unique<WaterFeature>();
}

std::unique_ptr<RenderFeature> make_compiled_water_feature(gpu::Device& device) {
    auto feature = std::make_unique<WaterFeature>();
    feature->compile(device);
    return feature;
}

}  // namespace farshore
