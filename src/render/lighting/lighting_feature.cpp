#include "lighting/light_inputs.hpp"
#include "lighting/ring.hpp"
#include "preset.hpp"
#include "shaders.hpp"

namespace farshore {
namespace {

class LightingFeature final : public RenderFeature {
public:
    explicit LightingFeature(gpu::Device& device)
        : program_(load_shader(device, "lighting/lighting.wgsl")), pipeline_(device, program_) {}

    std::string_view name() const override { return "Lighting"; }

    void add_passes(RenderGraph& graph, Frame& frame) override {
        PassBuilder pass = graph.add_pass("Lighting");
        read_light_inputs(pass, frame);
        pass.read(frame.depth, "depth_map");
        pass.read(frame.surface, "surface_map");
        pass.read(frame.occlusion ? frame.occlusion : frame.white, "occlusion_map");
        frame.hdr = pass.write(graph.create("Lit", {frame.size, hdr_format, gpu::computed | gpu::drawn}), "result");
        pass.execute([this, size = frame.size, ring = first_ring(frame.scene)](PassContext& context) {
            context.commands.dispatch(pipeline_, size, {{"ring", context.commands.uniform(ring)}});
        });
    }

private:
    gpu::Program program_;
    gpu::ComputePipeline pipeline_;
};

}  // namespace

std::unique_ptr<RenderFeature> make_lighting_feature(gpu::Device& device) {
    return std::make_unique<LightingFeature>(device);
}

}  // namespace farshore
