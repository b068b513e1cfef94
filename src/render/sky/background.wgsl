// What is seen where nothing is drawn: the sky, the sun and the clouds.
#include "sky/clouds.wgsl"

@bind var puff_map: texture_3d<f32>;

// Above 0 in a cloud. `at.y` is from its flat base.
fn cloud_density(at: vec3f, footprint: f32) -> f32 {
    let rise = at.y / cloud_depth;
    var density = cloud_bank(at.xz, footprint) - 0.45 * rise * rise - 1.2 * max(0.1 - rise, 0.0);
    if density > -0.2 && footprint < 400.0 {
        // The billows drift by whole periods while the time wraps.
        let place = (at + frame.position * vec3f(0.2, 0.0, 0.2)) / 2100.0 + vec3f(2.0 * frame.time / time_period, 0.0, 0.0);
        density += 0.2 * textureSampleLevel(puff_map, tiled, place, 0.0).x * (1.0 - smoothstep(100.0, 400.0, footprint));
        if footprint < 30.0 && frame.quality > low {
            density += 0.07 * textureSampleLevel(puff_map, tiled, place.zxy * 5.0, 0.0).x * (1.0 - smoothstep(10.0, 30.0, footprint));
        }
    }
    return density;
}

// `angle` is how wide a pixel is.
fn with_clouds(clear: vec3f, direction: vec3f, random: f32, angle: f32) -> vec3f {
    if sky.cloud_cover <= 0.0 || direction.y <= 0.01 {
        return clear;
    }
    let steps = select(select(2, 10, frame.quality == medium), 28, frame.quality == high);
    // The layer curves with the planet, so it ends at the horizon.
    let slant = 2.0 / (direction.y + sqrt(direction.y * direction.y + 0.004));
    let footprint = cloud_base * slant * angle;
    // Few steps cannot find a sharp edge.
    let extinction = min(0.9 + 9.0 / f32(steps), 6.0) * slant * 1.3;
    let facing = max(dot(direction, frame.sun_direction), 0.0);
    let sunlight = sunlight_at(cloud_base) * (0.27 + 0.45 * pow(facing, 6.0));
    let skylight = ambient_light(vec3f(0.0, 1.0, 0.0));
    let to_sun = normalize(frame.sun_direction + vec3f(0.0, 0.2, 0.0));
    var light = vec3f(0.0);
    var through = 1.0;
    for (var index = 0; index < steps && through > 0.02; index++) {
        let rise = (f32(index) + select(random, 0.35 + 0.2 * random, frame.quality == low)) / f32(steps);
        let level = direction.xz * ((cloud_base + rise * cloud_depth) * slant);
        let at = vec3f(level.x, rise * cloud_depth, level.y);
        let density = cloud_density(at, footprint);
        if density > 0.0 {
            var shade = 7.0 * density * (1.0 - rise);
            if frame.quality > low {
                shade = 11.0 * max(cloud_density(at + to_sun * 70.0, footprint + 5.0), 0.0)
                    + 7.0 * max(cloud_density(at + to_sun * 300.0, footprint + 60.0), 0.0);
            }
            let hidden = through * (1.0 - exp(-density * extinction));
            // Light that has been scattered many times reaches further in.
            light += hidden * (sunlight * (0.8 * exp(-shade) + 0.3 * exp(-0.2 * shade)) + skylight * (0.6 + 0.5 * rise));
            through -= hidden;
        }
    }
    // What was left when the march stopped would let the sun's disc through.
    let cloudy = select(clear * through + light, light / max(1.0 - through, 0.5), through <= 0.02);
    return mix(clear, cloudy, exp(-cloud_base * slant / 36000.0) * smoothstep(0.01, 0.04, direction.y));
}

fn background(direction: vec3f, random: f32) -> vec3f {
    if sky.view_distance == 0.0 {
        return frame.background;
    }
    const sun_radius = 0.0075;
    let disc = saturate((sun_radius - length(direction - frame.sun_direction)) / frame.pixel_angle + 0.5);
    return with_clouds(clear_sky(direction) + disc * sunlight_at(0.0) * 60.0 * (1.0 - smoothstep(0.2, 0.7, overcast())), direction, random, frame.pixel_angle);
}
