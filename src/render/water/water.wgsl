// Shades the water over the lit picture.
#include "lighting/ring.wgsl"
#include "shadows/shadows.wgsl"
#include "sky/clouds.wgsl"
#include "water/mesh.wgsl"
#include "water/mirror.wgsl"
#include "water/ripples.wgsl"

struct Look {
    color: vec3f,
    wind_speed: f32,
    absorption: vec3f,
    wireframe: f32,
    camera_plane: vec4f, // The surface over the camera: its normal, and how far the camera is above it.
    @size(16) downwind: vec2f,
}

@bind var<uniform> look: Look;
@bind var depth_map: texture_depth_2d;
@bind var grid_map: texture_2d<u32>;
@bind var result: texture_storage_2d<rgba16float, write>;

const upward = vec3f(0.0, 1.0, 0.0);
const refractive_index = 1.333;
// Glints move with the waves and not with the water, so TAA must forget them sooner.
const history_share = 0.9;

// The radiance of something white that lies level.
fn daylight(sun_share: f32) -> vec3f {
    return sunlight_at(sea.origin.y) * (sun_share * max(frame.sun_direction.y, 0.0) / pi) + ambient_light(upward);
}

// As in foam_map.wgsl. Past the last map, crests are white only while they break.
fn foam_at(grid: vec2f, width: f32) -> vec3f {
    let away = abs(grid - foam.centre);
    let level = max(0.5 * log2(max(away.x, away.y) / (0.47 * foam_extent(0u))) + 1.0, 0.0);
    let finer = u32(level);
    let at = sea.wrapped_origin + grid;
    var near = vec3f(0.0);
    if finer < foam_levels {
        near = textureSampleLevel(foam_maps, tiled, at / foam_extent(finer), finer, 0.0).rgb;
    }
    let share = select(smoothstep(0.75, 1.0, fract(level)), 1.0, finer >= foam_levels);
    if share == 0.0 {
        return near;
    }
    if finer + 1u < foam_levels {
        return mix(near, textureSampleLevel(foam_maps, tiled, at / foam_extent(finer + 1u), finer + 1u, 0.0).rgb, share);
    }
    return mix(near, vec3f(1.0, 0.0, 1.0) * whitecap(sea_shift(shift_maps, grid, 0.1 * width, 0.0) * 1.15), share);
}

// The share of a pixel that is white. Thinning foam opens into lace.
fn foam_cover(amount: f32, grid: vec2f, width: f32) -> f32 {
    if amount < select(0.02, 0.1, frame.quality == low) {
        return 0.0;
    }
    let at = sea.wrapped_origin + grid;
    let clumps = noise(at, 32.0, width);
    let fine = noise(at, 4.0, width);
    let lace = abs(noise(at + clumps.yz * 0.12, 8.0, width).w + 0.3 * fine.x);
    let threshold = 0.16 + 1.7 * lace + 0.75 * clumps.x + 0.3 * fine.w;
    let sharp = saturate((amount - threshold) * 2.2) * saturate(amount * 2.5);
    return mix(sharp, amount * amount * 0.85, saturate(width * 2.5));
}

// From a near gale up, old foam is blown into lines along the wind.
fn streaks(grid: vec2f, width: f32) -> f32 {
    if look.wind_speed < 13.0 {
        return 0.0;
    }
    let at = sea.wrapped_origin + grid;
    // Both noises repeat within the wrapped origin's period, so the lines are made by smearing and not by stretching.
    var lines = 0.0;
    for (var tap = -2.0; tap < 2.5; tap += 1.0) {
        lines += noise(at + look.downwind * tap * 3.0, 64.0, max(width, 0.5)).x;
    }
    let banks = saturate(0.55 + 1.6 * noise(at, 512.0, width).w);
    return smoothstep(13.0, 26.0, look.wind_speed) * banks * 0.9 * saturate(1.0 - 1.3 * abs(lines));
}

// Waves focus the sun on a shallow bed.
fn caustics(bed: vec3f, depth: f32, width: f32) -> f32 {
    let strength = saturate(depth * 2.0) * exp(-0.25 * depth - 6.0 * width) * frame.sun_direction.y;
    if strength < select(0.005, 0.1, frame.quality == low) {
        return 1.0;
    }
    let at = sea.wrapped_origin + (bed - sea.origin).xz;
    let drift = frame.time * vec2f(0.25, 0.125);
    let lines = abs(noise(at + drift, 16.0, width + 0.12).x + noise(at.yx - drift, 16.0, width + 0.12).w);
    return 1.0 + (pow(saturate(1.0 - 3.0 * lines), 4.0) * 1.3 - 0.3) * strength;
}

struct Below {
    light: vec3f,
    through: vec3f,
    gap: f32, // To the nearest solid thing along the ray.
    ring: vec3f,
}

fn look_below(uv: vec2f, offset: vec3f, depth: f32, slope: vec2f, haze: vec4f, width: f32) -> Below {
    let straight = solid_depth_at(uv);
    if straight == 0.0 {
        return Below(vec3f(0.0), vec3f(0.0), 1e4, vec3f(0.0));
    }
    let gap = distance(offset_at(uv, straight), offset);
    let bend = vec3f(slope.x, 0.0, slope.y) * 0.3 * min(gap, 2.5);
    var seen = uv + uv_of_clip(frame.clip_from_offset * vec4f(offset + bend, 1.0)) - uv_of_clip(frame.clip_from_offset * vec4f(offset, 1.0));
    var there = solid_depth_at(seen);
    if there > depth || there == 0.0 {
        seen = uv;
        there = straight;
    }
    let bed = offset_at(seen, there);
    let sunk = max(offset.y - bed.y, 0.0);
    // Down with the daylight, then back along a ray that refraction steepens.
    let path = sunk + min(distance(bed, offset), 1.5 * sunk + 0.5);
    let color = max(textureLoad(lit, vec2u(saturate(seen) * (frame.size - 1e-2)), 0).rgb - haze.rgb, vec3f(0.0)) / max(haze.a, 0.05);
    let through = exp(-look.absorption * path);
    // A brush's ring shows at any depth, and is not bent.
    var glow = vec3f(0.0);
    if ring.radius > 0.0 {
        glow = 0.3 * (1.0 - through) * ring_glow(offset_at(uv, straight));
    }
    return Below(color * caustics(bed, sunk, width), through, gap, glow);
}

fn wire(grid: vec2f, pixel: Footprint) -> f32 {
    let spacing = mesh.spacing * exp2(max(ceil(log2(lod_distance(grid) / mesh.finest_range)), 0.0));
    let origin = sea.wrapped_origin + grid;
    let cell = vec3f(origin, origin.x - origin.y) / spacing;
    let extent = abs(pixel.across) + abs(pixel.along);
    let near = abs(cell - round(cell)) * spacing / vec3f(extent, extent.x + extent.y);
    // Lines closer than a few pixels would run together.
    return saturate(1.0 - 1.8 * min(near.x, min(near.y, near.z))) * saturate(0.1 * spacing / pixel.width);
}

fn from_above(uv: vec2f, offset: vec3f, depth: f32, grid: vec2f, random: f32) -> vec3f {
    let pixel = footprint_at(offset);
    let to_eye = -normalize(offset);
    let ripples = ripples_at(grid, pixel, look.wind_speed);
    let deviation = sqrt(0.5 * ripples.variance);
    var normal = normalize(vec3f(-ripples.slope.x, 1.0, -ripples.slope.y));
    // A face turned from the eye is hidden behind the one before it.
    normal = normalize(normal + to_eye * max(0.03 - dot(normal, to_eye), 0.0));
    let facing = dot(normal, to_eye);

    let sun_share = sun_visibility(offset, upward, random) * cloud_shadow(offset);
    let sunlight = sunlight_at(sea.origin.y) * sun_share;
    let haze = haze_between(uv, offset);
    let below = look_below(uv, offset, depth, ripples.slope, haze, pixel.width);
    let amounts = foam_at(grid, pixel.width);

    // A crest is thin, so light from behind comes through it, green with the red taken out.
    let crest = saturate(0.3 + 0.28 * (offset.y - sea.origin.y) / sea.height_deviation);
    let steep = saturate(1.6 * dot(-ripples.slope, normalize(to_eye.xz + 1e-6)) + 0.12) * (1.0 - to_eye.y) * min(sea.height_deviation * 3.0, 1.0);
    let backlit = pow(0.5 - 0.5 * dot(to_eye, frame.sun_direction), 3.0);
    let shallow_tint = exp(-look.absorption * 6.0) * vec3f(0.6, 0.9, 0.85);
    let glow = shallow_tint * crest * crest * steep * (sunlight * backlit * 0.13 + daylight(sun_share) * 0.16);
    let deep = (look.color * (0.75 + 0.5 * crest) + shallow_tint * amounts.z * 0.11) * daylight(0.4 + 0.6 * sun_share) + glow;
    let refracted = mix(deep, below.light * 0.8, below.through);

    // Of a rough surface, a grazing eye sees mostly the slopes that face it, and they mirror higher sky.
    var mirrored = reflect(-to_eye, normal);
    mirrored = normalize(vec3f(mirrored.x, length(vec2f(mirrored.y, 2.4 * deviation * (1.0 - facing))), mirrored.z));
    let smear = upward * deviation * (random - 0.3);
    let solid = seen_on_screen(offset, normalize(mirrored + smear), random);
    let reflection = mix(sky_towards(normalize(mirrored + smear)), solid.rgb, solid.a);
    var color = mix(refracted, reflection, water_fresnel(facing, deviation)) + sunlight * glitter(normal, to_eye, ripples.variance + 0.3 * overcast());

    let waterline = 0.7 * exp(-below.gap / (0.2 + 0.3 * min(sea.height_deviation, 1.0) + pixel.width));
    let cover = foam_cover(max(max(amounts.x, amounts.y), streaks(grid, pixel.width)) + waterline, grid, pixel.width);
    let white = sunlight * max(dot(normalize(normal + upward), frame.sun_direction) + 0.1, 0.0) / pi + ambient_light(upward) * 1.15;
    color = mix(color, white * 0.8, cover) + below.ring;
    if look.wireframe > 0.0 {
        color = mix(color, daylight(1.0) * vec3f(0.9, 0.55, 0.15), 0.8 * wire(grid, pixel));
    }
    color = color * haze.a + haze.rgb;
    // The damp air that lies on the sea softens the horizon.
    let damp = 0.85 * exp(-abs(to_eye.y) * 170.0) * smoothstep(200.0, 1500.0, length(offset));
    if damp > 0.01 && sky.view_distance > 0.0 {
        color = mix(color, clear_sky(normalize(vec3f(offset.x, 0.0, offset.z)) + 0.002 * upward), damp);
    }
    return color;
}

// The water's own light, brighter towards the surface.
fn murk(direction: vec3f) -> vec3f {
    return look.color * daylight(1.0) * exp(look.absorption * min(look.camera_plane.w, 0.0) + 1.1 * direction.y) * vec3f(2.0, 4.0, 2.6);
}

// The whole sky shows within Snell's window, and outside it the surface mirrors the deep.
fn from_below(uv: vec2f, offset: vec3f, grid: vec2f) -> vec3f {
    let direction = normalize(offset);
    let slope = ripples_at(grid, footprint_at(offset * 4.0), look.wind_speed).slope;
    let normal = normalize(vec3f(slope.x, -1.0, slope.y));
    let out = refract(direction, normal, refractive_index);
    var color = murk(reflect(direction, normal) * 0.5);
    if any(out != vec3f(0.0)) {
        var above = sky_towards(out) * 1.5 + sunlight_at(0.0) * pow(saturate(dot(out, frame.sun_direction)), 300.0);
        if solid_depth_at(uv) > 0.0 {
            above = textureLoad(lit, vec2u(uv * frame.size), 0).rgb;
        }
        color = mix(above, color, water_fresnel(-dot(out, normal), 0.0));
    }
    return color + daylight(1.0) * 0.15 * foam_at(grid, 0.1).z;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = dealt_pixel(id);
    if off_screen(pixel) {
        return;
    }
    let uv = uv_of(pixel);
    let depth = textureLoad(depth_map, pixel, 0);
    let bits = textureLoad(grid_map, pixel, 0).xy;
    let grid = bitcast<vec2f>(bits);
    let offset = offset_at(uv, max(depth, 1e-7));
    var color = textureLoad(lit, pixel, 0);
    var submerged = dot(look.camera_plane, vec4f(offset_at(uv, 1.0), 1.0)) < 0.0;
    if bits.x != 0u {
        color.a = history_share;
        // Far off, an underside is only a crest that has folded over.
        submerged = (bits.y & 1u) == 0u && look.camera_plane.w < 0.2;
        if submerged {
            color = vec4f(from_below(uv, offset, grid), color.a);
        } else {
            color = vec4f(from_above(uv, offset, depth, grid, pixel_noise(vec2f(pixel))), color.a);
        }
    }
    if submerged {
        let sunk = select(max(sea.origin.y - offset.y, 0.0), 0.0, bits.x != 0u);
        color = vec4f(mix(murk(normalize(offset)), color.rgb * exp(-look.absorption * sunk), exp(-0.75 * look.absorption * length(offset))), color.a);
    }
    textureStore(result, pixel, vec4f(finite(color.rgb), color.a));
}
