#include "common/frame_bindings.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "lighting/light_inputs.hpp"
#include "shaders.hpp"

namespace farshore {
namespace {

constexpr std::size_t max_point_lights = 256;

constexpr gpu::TextureShape noise_shape{.size = {512, 512}, .mip_levels = 10};

struct FrameUniforms {
    Mat4 clip_from_offset;
    Mat4 previous_clip_from_offset;
    glm::mat3x4 ray_from_uv;
    Vec3 position;
    float near;
    Vec3 wrapped_position;
    float pixel_angle;
    Vec2 size;
    Vec2 jitter;
    float time;
    float delta_time;
    std::uint32_t index;
    Quality quality;
    Vec3 sun_direction;
    float exposure;
    Vec3 sun_light;
    std::uint32_t point_light_count;
    Vec4 hemisphere_sky;
    Vec4 hemisphere_ground;
    Vec4 hemisphere_axis;
    Vec4 background;
};

void fill_noise_maps(gpu::Device& device, const gpu::Texture& noise, const gpu::Texture& stone) {
    const gpu::Program program = load_shader(device, "common/make_noise.wgsl");
    const gpu::ComputePipeline make_noise(device, program, "smooth_noise");
    const gpu::ComputePipeline make_stone(device, program, "stone");
    gpu::Commands commands(device);
    commands.begin();
    for (int level = 0; level < noise_shape.mip_levels; ++level) {
        commands.dispatch(make_noise, noise_shape.mip_size(level), {{"result", noise.mip(level)}});
        commands.dispatch(make_stone, noise_shape.mip_size(level), {{"result", stone.mip(level)}});
    }
    commands.submit();
}

gpu::Texture make_texel(gpu::Device& device, Pixel color) {
    gpu::Texture texel(device, {.format = WGPUTextureFormat_RGBA8Unorm, .usage = gpu::uploaded});
    texel.write(device, {0, 0}, {1, 1}, std::as_bytes(std::span(&color, 1)), sizeof color);
    return texel;
}

}  // namespace

FrameBindings::FrameBindings(gpu::Device& device)
    : clamped_(gpu::make_sampler(device, {})),
      tiled_(gpu::make_sampler(device, {.wrap = WGPUAddressMode_Repeat})),
      anisotropic_(gpu::make_sampler(device, {.wrap = WGPUAddressMode_Repeat, .anisotropy = 8})),
      shadow_sampler_(gpu::make_sampler(device, {.compare = WGPUCompareFunction_GreaterEqual})),
      noise_(device, noise_shape),
      stone_(device, noise_shape),
      white_(make_texel(device, Pixel(255))),
      black_(make_texel(device, Pixel(0))),
      no_shadows_(device, {.format = shadow_format, .usage = gpu::drawn}),
      no_haze_(device, {.depth = 2}),
      point_lights_(device, WGPUBufferUsage_Storage, max_point_lights * sizeof(ShaderLight)) {
    fill_noise_maps(device, noise_, stone_);
}

void FrameBindings::share(RenderGraph& graph, Frame& frame) {
    const DrawList& scene = frame.scene;
    const Environment& environment = scene.environment;
    const DVec3 position = scene.view.pose.position;
    const Vec2 size(frame.size);
    const float aspect = static_cast<float>(frame.output_size.x) / frame.output_size.y;
    const Mat4 steady = scene.view.clip_from_offset(aspect);
    const Vec2 jitter = frame.jitter / size;
    frame.camera = {.clip_from_offset = glm::translate(Mat4(1), Vec3(2 * jitter.x, -2 * jitter.y, 0)) * steady,
                    .size = frame.size};
    frame.camera.frustum = Frustum(frame.camera.clip_from_offset, position);
    share_point_lights(frame);

    const LastFrame now{position, steady, scene.time};
    const LastFrame last = std::exchange(last_, now).value_or(now);
    const FrameUniforms uniforms{
        .clip_from_offset = steady,
        .previous_clip_from_offset = glm::translate(last.clip_from_offset, Vec3(position - last.position)),
        .ray_from_uv = glm::mat3x4(scene.view.ray_from_uv(aspect)),
        .position = position,
        .near = scene.view.near,
        .wrapped_position = position - glm::round(position / position_period) * position_period,
        .pixel_angle = 2 * std::tan(scene.view.field_of_view / 2) / size.y,
        .size = size,
        .jitter = jitter,
        .time = static_cast<float>(std::fmod(scene.time, time_period)),
        .delta_time = static_cast<float>(scene.time - last.time),
        .index = frame.index,
        .quality = frame.quality,
        .sun_direction = glm::normalize(environment.sun.direction),
        .exposure = environment.exposure,
        .sun_light = environment.sun.color * environment.sun.intensity,
        .point_light_count = static_cast<std::uint32_t>(lights_in_view_.size()),
        .hemisphere_sky = Vec4(environment.hemisphere.sky, 0),
        .hemisphere_ground = Vec4(environment.hemisphere.ground, 0),
        .hemisphere_axis = Vec4(environment.hemisphere.axis, 0),
        .background = Vec4(environment.background, 0)};

    frame.white = graph.import("White", white_);
    frame.black = graph.import("Black", black_);
    const gpu::Bindings bindings{{"frame", frame.commands.uniform(uniforms)},
                                 {"clamped", clamped_},
                                 {"tiled", tiled_},
                                 {"anisotropic", frame.quality == Quality::low ? tiled_ : anisotropic_},
                                 {"shadow_sampler", shadow_sampler_},
                                 {"noise_map", noise_},
                                 {"stone_map", stone_},
                                 {"point_lights", point_lights_},
                                 {"cascades", frame.commands.uniform(CascadeUniforms{})},
                                 {"shadow_map", no_shadows_},
                                 {"sky", frame.commands.uniform(SkyUniforms{})},
                                 {"sky_transmittance", white_},
                                 {"sky_radiance", black_},
                                 {"sky_irradiance", black_},
                                 {"haze_volume", no_haze_},
                                 {"puff_map", no_haze_}};
    for (const gpu::Binding& binding : bindings) {
        frame.commands.share(binding);
    }
}

void FrameBindings::share_point_lights(Frame& frame) {
    lights_in_view_.clear();
    for (const auto& [position, light] : frame.scene.lights) {
        const Vec3 offset(position - frame.scene.view.pose.position);
        if (frame.camera.frustum.touches(offset, light.range)) {
            lights_in_view_.push_back({offset, light.range, Vec4(light.color * light.intensity, 0)});
        }
    }
    if (lights_in_view_.size() > max_point_lights) {
        std::ranges::nth_element(lights_in_view_, lights_in_view_.begin() + max_point_lights, {},
                                 [](const ShaderLight& light) { return glm::length(light.offset) - light.range; });
        lights_in_view_.resize(max_point_lights);
    }
    point_lights_.write<ShaderLight>(frame.device, lights_in_view_);
}

}  // namespace farshore
