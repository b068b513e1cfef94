// Hillaire 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
#include <algorithm>
#include <cmath>

#include "farshore/core/require.hpp"
#include "lighting/light_inputs.hpp"
#include "preset.hpp"
#include "shaders.hpp"

namespace farshore {
namespace {

constexpr gpu::TextureShape haze_shape{.size = {32, 32}, .depth = 32};
constexpr gpu::TextureShape puff_shape{.size = {64, 64}, .depth = 64};

class SkyFeature final : public RenderFeature {
public:
    explicit SkyFeature(gpu::Device& device)
        : tables_(load_shader(device, "sky/tables.wgsl")),
          haze_program_(load_shader(device, "sky/haze.wgsl")),
          transmittance_(device, tables_, "transmittance", {256, 64}),
          higher_orders_(device, tables_, "higher_orders", {32, 32}),
          radiance_(device, tables_, "radiance", {64, 160}),
          irradiance_(device, tables_, "irradiance", {16, 24}),
          haze_(device, haze_program_),
          puff_program_(load_shader(device, "sky/puffs.wgsl")),
          make_puffs_(device, puff_program_),
          puffs_(device, puff_shape) {}

    std::string_view name() const override { return "Sky"; }

    void add_passes(RenderGraph& graph, Frame& frame) override {
        if (!frame.scene.environment.sky) {
            return;
        }
        const Sky& sky = *frame.scene.environment.sky;
        require_within("the sky's view distance", sky.view_distance, 1e-3, 1e12);
        require_within("the sky's distance scale", sky.distance_scale, 1e-6, 1e6);
        require_within("the sky's haze", sky.haze, 0, 1e6);
        const auto height = static_cast<float>(frame.scene.view.pose.position.y - sky.sea_level);
        const Lit now{sky, glm::normalize(frame.scene.environment.sun.direction).y,
                      std::clamp(height * 1e-3F, 0.002F, 95.0F)};
        frame.commands.share(
            {"sky", frame.commands.uniform(SkyUniforms{sky.ground_color, now.altitude, sky.haze, sky.distance_scale,
                                                       sky.view_distance, sky.cloud_cover})});
        frame.commands.share({"puff_map", puffs_});

        frame.sky = {.transmittance = graph.import("Sky transmittance", transmittance_.texture),
                     .radiance = graph.import("Sky radiance", radiance_.texture),
                     .irradiance = graph.import("Sky irradiance", irradiance_.texture)};
        GraphTexture higher_orders = graph.import("Sky scattering", higher_orders_.texture);

        PassBuilder pass = graph.add_pass("Sky");
        for (GraphTexture* table :
             {&frame.sky.transmittance, &higher_orders, &frame.sky.radiance, &frame.sky.irradiance}) {
            *table = pass.write(*table);
        }
        frame.sky.haze = pass.write(graph.create("Haze", haze_shape), "result");
        pass.read(frame.black, "multiple_scattering");
        pass.execute([this, now](PassContext& context) {
            refresh_tables(context.commands, now);
            context.commands.dispatch(haze_, haze_shape.size);
        });
    }

private:
    /// What the tables were made for.
    struct Lit {
        Sky sky;
        float sun_height;
        float altitude;
    };

    struct Table {
        Table(gpu::Device& device, const gpu::Program& program, std::string_view entry, IVec2 size)
            : pipeline(device, program, entry), texture(device, {.size = size}) {}

        gpu::ComputePipeline pipeline;
        gpu::Texture texture;
    };

    /// Each table is made from those before it, and is bound in place of its stand-in only once it is whole.
    void refresh_tables(gpu::Commands& commands, const Lit& now) {
        if (!lit_) {
            commands.dispatch(make_puffs_, puff_shape.size * IVec2(1, puff_shape.depth), {{"result", puffs_}});
        }
        const bool air_changed =
            !lit_ || lit_->sky.haze != now.sky.haze || lit_->sky.ground_color != now.sky.ground_color;
        const bool view_changed = air_changed || lit_->sky.cloud_cover != now.sky.cloud_cover ||
                                  lit_->sun_height != now.sun_height ||
                                  std::abs(lit_->altitude - now.altitude) > 0.002F + 0.002F * now.altitude;
        const auto refresh = [&](const Table& table, bool changed, std::string_view variable) {
            if (changed) {
                commands.dispatch(table.pipeline, table.texture.shape().size, {{"result", table.texture}});
            }
            commands.share({variable, table.texture});
        };
        refresh(transmittance_, air_changed, "sky_transmittance");
        refresh(higher_orders_, air_changed, "multiple_scattering");
        refresh(radiance_, view_changed, "sky_radiance");
        refresh(irradiance_, view_changed, "sky_irradiance");
        if (view_changed) {
            lit_ = now;
        }
    }

    gpu::Program tables_;
    gpu::Program haze_program_;
    Table transmittance_;
    Table higher_orders_;
    Table radiance_;
    Table irradiance_;
    gpu::ComputePipeline haze_;
    gpu::Program puff_program_;
    gpu::ComputePipeline make_puffs_;
    gpu::Texture puffs_;
    std::optional<Lit> lit_;
};

}  // namespace

std::unique_ptr<RenderFeature> make_sky_feature(gpu::Device& device) {
    return std::make_unique<SkyFeature>(device);
}

}  // namespace farshore
