// What every pass may use. An "offset" is a world position less the camera's.

struct Frame {
    clip_from_offset: mat4x4f,          // Without jitter.
    previous_clip_from_offset: mat4x4f, // The last frame's camera, for this frame's offsets.
    ray_from_uv: mat3x3f,
    position: vec3f,                    // Coarse far from the origin: for patterns kilometres wide.
    near: f32,
    wrapped_position: vec3f,            // Exact, modulo 8192 m: for patterns whose period divides that.
    pixel_angle: f32,
    size: vec2f,
    jitter: vec2f,                      // In screens.
    time: f32,                          // Modulo time_period.
    delta_time: f32,
    index: u32,
    quality: u32,
    sun_direction: vec3f,
    exposure: f32,
    sun_light: vec3f,
    point_light_count: u32,
    hemisphere_sky: vec3f,
    hemisphere_ground: vec3f,
    hemisphere_axis: vec3f,
    background: vec3f,
}

@bind var<uniform> frame: Frame;
@bind var clamped: sampler;
@bind var tiled: sampler;
@bind var noise_map: texture_2d<f32>;
@bind var stone_map: texture_2d<f32>;

const pi = 3.14159265;
const time_period = 1024.0;
// In the motion buffer, this marks what is fixed to the camera, whose motion is too large to store precisely.
const camera_rider = 1000.0;
const low = 0u;
const medium = 1u;
const high = 2u;

fn off_screen(pixel: vec2u) -> bool {
    return any(vec2f(pixel) >= frame.size);
}

// A software device gives each core one run of groups, and so one would get all the sky. This deals the rows out.
fn dealt_pixel(id: vec3u) -> vec2u {
    const prime_above_any_count = 4099u;
    let rows = (u32(frame.size.y) + 7u) / 8u;
    return vec2u(id.x, id.y / 8u * prime_above_any_count % rows * 8u + id.y % 8u);
}

fn uv_of(pixel: vec2u) -> vec2f {
    return (vec2f(pixel) + 0.5) / frame.size;
}

fn uv_of_clip(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
}

// The offset one metre deep that the jittered camera sees there.
fn ray_at(uv: vec2f) -> vec3f {
    return frame.ray_from_uv * vec3f(uv - frame.jitter, 1.0);
}

fn offset_at(uv: vec2f, depth: f32) -> vec3f {
    return ray_at(uv) * (frame.near / depth);
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// Black for a NaN, and within the range of a half float. It tests bits, as compilers may assume that there is no NaN.
fn finite(color: vec3f) -> vec3f {
    let is_nan = (bitcast<vec3u>(color) & vec3u(0x7fffffffu)) > vec3u(0x7f800000u);
    return clamp(select(color, vec3f(0.0), is_nan), vec3f(0.0), vec3f(60000.0));
}

// From 0 to 1, evenly spread over nearby pixels and frames (interleaved gradient noise, Jimenez 2014).
fn pixel_noise(pixel: vec2f) -> f32 {
    let moved = pixel + 5.588238 * f32(frame.index % 64u);
    return fract(52.9829189 * fract(dot(moved, vec2f(0.06711056, 0.00583715))));
}

// The level of a map at which a pixel covers that many texels. A whole level takes half the fetches.
fn mip_level(texels: f32) -> f32 {
    let level = log2(max(texels, 1.0));
    return select(level, round(level), frame.quality == low);
}

fn noise_level(period: f32, footprint: f32) -> f32 {
    return mip_level(footprint * 512.0 / period);
}

// Fractal noise that repeats every `period`, with features from an 8th to a 128th of that, less those smaller than
// `footprint`. x and w are unrelated values, mostly within 0.5 of 0; yz is the slope of x, per largest feature.
fn noise(at: vec2f, period: f32, footprint: f32) -> vec4f {
    return textureSampleLevel(noise_map, tiled, at / period, noise_level(period, footprint));
}

// The same for broken stone: x is a facet's shade, yz its slope, and w is about 1 in a crack.
fn stone(at: vec2f, period: f32, footprint: f32) -> vec4f {
    return textureSampleLevel(stone_map, tiled, at / period, noise_level(period, footprint));
}
