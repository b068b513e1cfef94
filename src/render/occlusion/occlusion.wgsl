// From the depth buffer: how open each point is to the sky (red, after McGuire 2011) and to the sun (green), for what
// is too small for the shadow cascades. The reach is a share of the distance, so it suits a world of any scale.
#include "common/frame.wgsl"
#include "common/surface.wgsl"

@bind var depth_map: texture_depth_2d;
@bind var surface_map: texture_2d<u32>;
@bind var result: texture_storage_2d<rgba8unorm, write>;

const sky_reach = 0.035;
const sun_reach = 0.02;

fn pixel_at(uv: vec2f) -> vec2u {
    return vec2u(clamp(uv * frame.size, vec2f(0.0), frame.size - 1.0));
}

fn open_to_sky(uv: vec2f, offset: vec3f, normal: vec3f, random: f32) -> f32 {
    let taps = select(6, 12, frame.quality == high);
    let reach = sky_reach * length(offset);
    var hidden = 0.0;
    for (var tap = 0; tap < taps; tap++) {
        let angle = f32(tap) * 2.399963 + random * 2.0 * pi;
        let out = (f32(tap) + fract(random * 7.0)) / f32(taps);
        let pixels = 1.5 + out * out * sky_reach / frame.pixel_angle;
        let pixel = pixel_at(uv + vec2f(cos(angle), sin(angle)) * pixels / frame.size);
        let gap = offset_at(uv_of(pixel), max(textureLoad(depth_map, pixel, 0), 1e-12)) - offset;
        let distance = length(gap) + 1e-6;
        hidden += saturate(dot(gap, normal) / distance - 0.15) * saturate(2.0 - distance / reach);
    }
    return saturate(1.0 - 1.9 * hidden / f32(taps));
}

fn open_to_sun(offset: vec3f, normal: vec3f, random: f32) -> f32 {
    let steps = select(6, 12, frame.quality == high);
    let reach = min(sun_reach * length(offset), 2.5);
    let start = offset + normal * length(offset) * frame.pixel_angle * 2.0;
    var open = 1.0;
    for (var index = 0; index < steps; index++) {
        let along = (f32(index) + random) / f32(steps);
        let clip = frame.clip_from_offset * vec4f(start + frame.sun_direction * (reach * along), 1.0);
        let depth = textureLoad(depth_map, pixel_at(uv_of_clip(clip) + frame.jitter), 0);
        let behind = clip.w - frame.near / max(depth, 1e-12);
        if behind > clip.w * 2e-3 && behind < reach * 0.6 {
            open = min(open, 0.25 + 0.75 * along * along);
        }
    }
    return open;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = dealt_pixel(id);
    if off_screen(pixel) {
        return;
    }
    let depth = textureLoad(depth_map, pixel, 0);
    var open = vec4f(1.0);
    if depth > 0.0 {
        let offset = offset_at(uv_of(pixel), depth);
        let normal = unpack_normal(textureLoad(surface_map, pixel, 0));
        let random = pixel_noise(vec2f(pixel));
        open.r = open_to_sky(uv_of(pixel), offset, normal, random);
        open.g = open_to_sun(offset, normal, random);
    }
    textureStore(result, pixel, open);
}
