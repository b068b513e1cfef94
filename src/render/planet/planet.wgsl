#include "common/overlay.wgsl"
#include "planet/globe.wgsl"

@bind var planet_map: texture_2d<f32>;

// The air is drawn several times too deep, so that its rim shows.
const cloud_radius = 1.006;
const air_radius = 1.05;
const scale_height = 0.009;
const scattering = vec3f(3.2, 8.0, 20.0);
// What sunlight loses. Ozone takes green, so dusk is rose rather than brown.
const sunset = vec3f(3.5, 8.5, 11.0);

fn map_at(direction: vec3f) -> vec4f {
    let edge = 0.5 / f32(textureDimensions(planet_map).y);
    let v = clamp(asin(clamp(direction.y, -1.0, 1.0)) / pi + 0.5, edge, 1.0 - edge);
    return textureSampleLevel(planet_map, tiled, vec2f(atan2(direction.x, direction.z) / (2.0 * pi) + 0.5, v), 0.0);
}

// Finer than the map holds. x and w are unrelated.
fn grain_at(direction: vec3f) -> vec4f {
    if frame.quality == low {
        return vec4f(0.0);
    }
    let weights = pow(abs(direction), vec3f(6.0));
    let footprint = frame.pixel_angle * (length(planet.centre) - 0.8);
    return (noise(direction.yz, 0.4, footprint) * weights.x + noise(direction.zx, 0.4, footprint) * weights.y
        + noise(direction.xy, 0.4, footprint) * weights.z) / length(weights);
}

// How far along a ray it enters and leaves a shell. If it misses, the two are equal.
fn crossing(ray: vec3f, radius: f32) -> vec2f {
    let nearest = dot(ray, planet.centre);
    let miss = ray * nearest - planet.centre;
    let half = sqrt(max(radius * radius - dot(miss, miss), 0.0)) * f32(nearest > 0.0);
    return vec2f(nearest - half, nearest + half);
}

// Reddened and then put out as the sun sets.
fn sunlight_in_air(above: vec3f, height: f32) -> vec3f {
    let elevation = dot(above, frame.sun_direction);
    let air_mass = 1.0 / (1.5 * max(elevation, 0.0) + 0.09) + 110.0 * max(-elevation, 0.0);
    let risen = smoothstep(-0.1, 0.05, elevation + sqrt(2.0 * height));
    return frame.sun_light * exp(-sunset * (scale_height * exp(-height / scale_height) * air_mass)) * risen;
}

fn cloud_at(above: vec3f) -> f32 {
    let local = planet.clouds_from_world * above;
    return max(map_at(local).b + 0.17 * grain_at(local).x + (planet.cloud_cover - 0.56) * 1.2, 0.0);
}

fn land_color(height: f32, moisture: f32, latitude: f32, grain: f32) -> vec3f {
    let desert_belt = exp(-pow((latitude - 0.36) * 5.0, 2.0));
    let wet = moisture + 0.2 - 0.26 * desert_belt - 0.3 * height + 0.12 * grain;
    var color = mix(vec3f(0.36, 0.23, 0.1), vec3f(0.11, 0.13, 0.035), smoothstep(-0.22, -0.02, wet));
    color = mix(color, vec3f(0.03, 0.08, 0.016), smoothstep(-0.04, 0.2, wet));
    color = mix(vec3f(0.22, 0.2, 0.12), color, smoothstep(-0.004, 0.014, height + 0.02 * moisture));
    return mix(color, vec3f(0.15, 0.115, 0.09), smoothstep(0.4, 0.6, height)) * (1.0 + 0.4 * grain);
}

fn ground_light(above: vec3f, ray: vec3f) -> vec3f {
    let local = planet.ground_from_world * above;
    let grain = grain_at(local);
    let here = map_at(local) + vec4f(0.03 * grain.x, 0.12 * grain.w, 0.0, 0.6 * grain.x);
    let land = smoothstep(-0.002, 0.002, here.r);
    let latitude = abs(local.y);
    let ice = smoothstep(0.0, 0.03, max(latitude + 0.15 * here.g + 0.2 * max(here.r, 0.0) - 0.9,
                                        here.r + 0.25 * latitude + 0.1 * here.a - 0.74));
    let sea = mix(vec3f(0.004, 0.026, 0.085), vec3f(0.012, 0.12, 0.14), exp(min(here.r, 0.0) * 26.0));
    let color = mix(mix(sea, land_color(here.r, here.g, latitude, here.a), land), vec3f(0.66, 0.72, 0.78), ice);

    let elevation = dot(above, frame.sun_direction);
    let sunward = frame.sun_direction - above * elevation;
    let rise = map_at(normalize(local + planet.ground_from_world * sunward * 0.004)).r - map_at(local).r;
    let facing = max(1.15 * elevation + 0.06 - (rise * 3.0 + 0.04 * grain.y) * land * smoothstep(0.0, 0.4, here.r), 0.0);
    let shadow = exp(-5.0 * cloud_at(normalize(above + sunward * 0.004 / max(elevation, 0.25))));
    let mirror = max(dot(above, normalize(frame.sun_direction - ray)), 0.0);
    let glint = (0.12 * pow(mirror, 160.0) + 0.012 * pow(mirror, 20.0)) * (1.0 - land) * (1.0 - ice);
    let day = sunlight_in_air(above, 0.0) * (color * facing / pi + glint) * mix(shadow, 1.0, 0.45);

    let towns = smoothstep(0.0, 0.8, here.a + 0.5 * here.g - here.r) * pow(saturate(0.45 + 1.3 * grain.w), 5.0) * land * (1.0 - ice);
    let night = vec3f(1.0, 0.5, 0.16) * towns * (1.0 - smoothstep(-0.12, 0.03, elevation)) * 1.1;
    return day + night + (color + 0.05) * vec3f(0.07, 0.11, 0.22);
}

@compute @workgroup_size(8, 8)
fn ground(@builtin(global_invocation_id) id: vec3u) {
    if off_screen(id.xy) {
        return;
    }
    var color = textureLoad(source, id.xy, 0).rgb;
    let ray = normalize(ray_at(uv_of(id.xy)));
    let span = crossing(ray, 1.0);
    if span.y > span.x && textureLoad(depth_map, id.xy, 0) < 2.0 * planet_depth {
        color = ground_light(normalize(ray * span.x - planet.centre), ray);
    }
    store(id.xy, color);
}

fn under_clouds(behind: vec3f, ray: vec3f) -> vec3f {
    let span = crossing(ray, cloud_radius);
    if span.y <= span.x {
        return behind;
    }
    let above = normalize(ray * span.x - planet.centre);
    let elevation = dot(above, frame.sun_direction);
    let depth = cloud_at(above);
    let relief = clamp((depth - cloud_at(normalize(above + (frame.sun_direction - above * elevation) * 0.003))) * 1.1, -0.12, 0.12);
    let light = sunlight_in_air(above, cloud_radius - 1.0) * (0.3 * max(elevation + 0.12 + relief * saturate(elevation * 4.0 + 0.5), 0.0));
    let cover = (1.0 - exp(-depth * (1.6 + 11.0 * depth))) * smoothstep(0.0, 0.25, span.y - span.x);
    return mix(behind, light + vec3f(0.018, 0.027, 0.055), cover);
}

fn through_air(behind: vec3f, ray: vec3f, span: vec2f) -> vec3f {
    let steps = select(8, 4, frame.quality == low);
    let solid = crossing(ray, 1.0);
    let stride = (select(span.y, solid.x, solid.y > solid.x) - span.x) / f32(steps);
    var light = vec3f(0.0);
    var through = vec3f(1.0);
    for (var index = 0; index < steps; index++) {
        let at = ray * (span.x + stride * (f32(index) + 0.5)) - planet.centre;
        let height = max(length(at) - 1.0, 0.0);
        let density = max(exp(-height / scale_height) - exp((1.0 - air_radius) / scale_height), 0.0);
        let passed = exp(-scattering * (density * stride));
        light += through * (1.0 - passed) * sunlight_in_air(normalize(at), height);
        through *= passed;
    }
    let forward = dot(ray, frame.sun_direction);
    // Airglow keeps the night side's outline.
    let glow = (1.0 - through.g) * vec3f(0.008, 0.025, 0.06);
    return behind * through + glow + light * (0.075 * (1.0 + forward * forward) + 0.3 * pow(max(forward, 0.0), 24.0)) * vec3f(0.65, 0.85, 0.95);
}

@compute @workgroup_size(8, 8)
fn clouds(@builtin(global_invocation_id) id: vec3u) {
    if off_screen(id.xy) {
        return;
    }
    var color = textureLoad(source, id.xy, 0).rgb;
    let ray = normalize(ray_at(uv_of(id.xy)));
    let span = crossing(ray, air_radius);
    if span.y > span.x && textureLoad(depth_map, id.xy, 0) < 2.0 * planet_depth {
        color = through_air(under_clouds(color, ray), ray, span);
    }
    store(id.xy, color);
}
