// A layer of fair-weather clouds that stays above the camera, and its shadows on distant ground.
#include "sky/sky.wgsl"

const cloud_period = 30000.0;
const cloud_base = 1700.0;
const cloud_depth = 700.0;

// Above 0 under a cloud. `at` is from the camera.
fn cloud_bank(at: vec2f, footprint: f32) -> f32 {
    return noise(at + frame.position.xz * 0.2, cloud_period, footprint + 160.0).x + (sky.cloud_cover - 0.62) * 1.1;
}

// The share of the sun that passes the clouds. The camera's own neighbourhood is always in the open.
fn cloud_shadow(offset: vec3f) -> f32 {
    let reach = smoothstep(700.0, 2200.0, length(offset.xz)) * (1.0 - overcast());
    if reach == 0.0 || sky.cloud_cover <= 0.0 || frame.quality == low {
        return 1.0;
    }
    // The rest of the camera's position pins the shadows to the ground.
    let at = offset.xz + frame.position.xz * 0.8 + frame.sun_direction.xz * cloud_base / max(frame.sun_direction.y, 0.3);
    return 1.0 - 0.8 * reach * smoothstep(-0.08, 0.1, cloud_bank(at, -100.0));
}
