// Lengths are in heights of the screen.
#include "common/overlay.wgsl"

struct Flare {
    color: vec3f,
    intensity: f32,
    sun_uv: vec2f,
}

@bind var<uniform> flare: Flare;

const core_radius = 0.011;

// The share of a 3 x 3 grid over the sun's disc that is sky.
fn uncovered() -> f32 {
    let spacing = max(0.7 * core_radius * frame.size.y, 1.0);
    var open = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let shift = vec2f(vec2i(tap % 3, tap / 3) - 1) * spacing;
        open += f32(depth_near(vec2i(flare.sun_uv * frame.size + shift)) == 0.0);
    }
    return open / 9.0;
}

// An image of the six-bladed iris, with a bright rim that is split by colour.
fn ghost(at: vec2f, radius: f32) -> vec3f {
    let folded = abs(vec2f(0.96 * at.x + 0.28 * at.y, 0.96 * at.y - 0.28 * at.x));
    let out = mix(max(folded.y, dot(folded, vec2f(0.866, 0.5))), length(at), 0.3) / radius * vec3f(0.97, 1.0, 1.03);
    return saturate((1.0 - out) * 9.0) * (0.45 + 0.55 * out * out * out);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if off_screen(id.xy) {
        return;
    }
    let shape = frame.size / frame.size.y;
    let sun = (flare.sun_uv - 0.5) * shape;
    let here = (uv_of(id.xy) - 0.5) * shape;
    let at = here - sun;
    let out = length(at) + 1e-5;

    let core = 90.0 * (1.0 - smoothstep(0.6, 1.0, out / core_radius)) * f32(depth_near(vec2i(id.xy)) == 0.0);
    let halo = 3.2 / (1.0 + out * out * 5200.0) * exp(-3.5 * out);
    let angle = atan2(at.y, at.x);
    let blades = pow(abs(cos(3.0 * angle + 0.85)), 30.0 + 900.0 * out) * 1.3 * exp(-25.0 * out);
    let rays = max(noise(vec2f(angle, 0.3), 2.0 * pi, 0.0).x + 0.2, 0.0) * 0.8 * exp(-22.0 * out);
    let streak = exp(-abs(at.x) * 4.2) * (1.0 * exp(-abs(at.y) * 420.0) + 0.16 * exp(-abs(at.y) * 70.0));

    let ghosts = ghost(here - 0.62 * sun, 0.022) * vec3f(0.05, 0.035, 0.012)
        + ghost(here - 0.33 * sun, 0.048) * vec3f(0.008, 0.024, 0.022)
        + ghost(here + 0.25 * sun, 0.016) * vec3f(0.03, 0.06, 0.07)
        + ghost(here + 0.52 * sun, 0.07) * vec3f(0.018, 0.009, 0.028)
        + ghost(here + 1.05 * sun, 0.13) * vec3f(0.004, 0.011, 0.02);
    let light = flare.color * (core + halo + blades + rays) + vec3f(0.25, 0.5, 1.0) * streak + ghosts;
    store(id.xy, textureLoad(source, id.xy, 0).rgb + light * (flare.intensity * uncovered()));
}
