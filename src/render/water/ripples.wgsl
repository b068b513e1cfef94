// The surface within one pixel. Waves too short for the mesh are in its slope, and those too short for the pixel in the
// variance about that slope (Bruneton, Neyret and Holzschuch 2010).
#include "water/foam_map.wgsl"

@bind var slope_maps: texture_2d_array<f32>;
@bind var anisotropic: sampler;

struct Ripples {
    slope: vec2f,
    variance: f32,
}

// A pixel's extent on the water.
struct Footprint {
    across: vec2f,
    along: vec2f,
    width: f32,
}

fn footprint_at(offset: vec3f) -> Footprint {
    let range = length(offset);
    let away = normalize(offset.xz + 1e-6);
    let across = range * frame.pixel_angle;
    // The faces that show at a grazing angle are those tilted towards the eye.
    let along = across / min(abs(offset.y) / range + 0.1, 1.0);
    return Footprint(vec2f(-away.y, away.x) * across, away * along, sqrt(across * along));
}

fn gustiness(grid: vec2f) -> f32 {
    var sum = 1.0;
    for (var index = 0; index < 4; index++) {
        let gust = sea.gusts[index];
        sum += gust.w * cos(dot(gust.xy, grid) + gust.z);
    }
    return sum;
}

fn patch_slopes(band: Patch, grid: vec2f, pixel: Footprint) -> vec4f {
    if frame.quality == low {
        return textureSampleLevel(slope_maps, tiled, patch_uv(band, grid), band.layer, mip_level(pixel.width * sea.texels / band.length));
    }
    return textureSampleGrad(slope_maps, anisotropic, patch_uv(band, grid), band.layer, pixel.across / band.length, pixel.along / band.length);
}

// Kelvin's pattern behind a steady source, by stationary phase: one transverse and one divergent wave at each point.
fn kelvin_slope(wake: Wake, grid: vec2f, width: f32) -> vec2f {
    let speed = length(wake.velocity);
    let ahead = wake.velocity / max(speed, 1e-3);
    let side = vec2f(-ahead.y, ahead.x);
    let size = max(wake.radii.x, wake.radii.y);
    let from_bow = grid - wake.centre - ahead * size * 1.3;
    let behind = -dot(from_bow, ahead);
    let out = dot(from_bow, side);
    let spread = max(abs(out) / max(behind, 1e-3), 0.01);
    if speed < 0.6 || behind <= 0.0 || behind > 14.0 * size || spread > 0.45 {
        return vec2f(0.0);
    }
    let root = sqrt(max(1.0 - 8.0 * spread * spread, 0.0));
    let froude = speed * inverseSqrt(gravity * 2.0 * size);
    let strength = 0.75 * min(froude, 0.4) * smoothstep(0.6, 1.2, speed) * (1.0 - smoothstep(0.33, 0.45, spread)) * (1.0 - smoothstep(3.0, 14.0, behind / size)) * inverseSqrt(0.4 + behind / size);
    var slope = vec2f(0.0);
    for (var branch = -1.0; branch < 2.0; branch += 2.0) {
        let tangent = (1.0 + branch * root) / (4.0 * min(spread, 0.35355));
        let wavenumber = gravity / (speed * speed) * sqrt(1.0 + tangent * tangent) * (-ahead - side * tangent * sign(out));
        let k = length(wavenumber);
        slope += wavenumber / k * cos(dot(wavenumber, from_bow)) * (0.9 + 0.4 * branch) * (1.0 - smoothstep(0.5, 2.0, k * (width + 0.06)));
    }
    return slope * strength;
}

fn ripples_at(grid: vec2f, pixel: Footprint, wind_speed: f32) -> Ripples {
    let gust = gustiness(grid);
    let gain = shallow_gain(grid);
    // Part of what Cox and Munk measured beyond the modelled waves.
    var variance = 2e-4 + 0.12 * gust * max(0.00512 * wind_speed - sea.slope_variance, 0.0);
    var sum = vec4f(0.0);
    for (var index = 0u; index < sea.patches_used; index++) {
        let band = sea.patches[index];
        let scale = mix(gain, gust * (0.5 + 0.5 * gain), band.shading_share);
        let weight = patch_weight(band, pixel.width);
        if weight > 0.0 {
            sum += weight * scale * patch_slopes(band, grid, pixel);
        }
        // A wind sea has about as much slope in each octave.
        let lost = saturate(log2(3.0 * pixel.width / band.shortest) / band.octaves);
        variance += band.slope_variance * lost * scale * scale;
    }
    // Beside a wind sea's slopes, those of its swell hardly show.
    for (var index = 0u; index < select(sea.swell_count, 0u, frame.quality == low && sea.patches_used > 0u); index++) {
        let wave = sea.swell[index];
        let turn = swell_turn(wave, grid, 0.0) * swell_weight(wave, pixel.width) * gain;
        sum -= vec4f(wave.wavenumber * wave.amplitude * turn.y, wave.wavenumber * normalize(wave.wavenumber) * wave.sway * turn.x);
    }
    for (var layer = 0u; layer < 2u; layer++) {
        let weight = sea.sines_weights[layer] * gain;
        if weight != 0.0 {
            let point = sines_layer(layer, grid, 0.6 * pixel.width, 0.0);
            sum += weight * vec4f(point.along_x.y, point.along_z.y, point.along_x.x - 1.0, point.along_z.z - 1.0);
            variance += weight * sea.slope_variance * saturate(log2(20.0 * pixel.width) / 10.0);
        }
    }
    if sea.patches_used == 0u {
        // Only a spectral sea has ripples of its own.
        let at = sea.wrapped_origin + grid;
        let drift = frame.time * vec2f(0.25, 0.125);
        sum += vec4f(noise(at + drift, 4.0, pixel.width).yz + noise(at.yx - drift, 8.0, pixel.width).zy, 0.0, 0.0) * 0.008 * sqrt(wind_speed);
    }
    var slope = sum.xy / max(1.0 + sum.zw, vec2f(0.35));
    for (var index = 0u; index < min(foam.wake_count, 6u); index++) {
        slope += kelvin_slope(foam.wakes[index], grid, pixel.width);
    }
    return Ripples(slope, variance);
}
