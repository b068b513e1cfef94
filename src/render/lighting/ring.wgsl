#include "common/frame.wgsl"

struct Ring {
    color: vec3f,
    radius: f32,
    centre: vec2f,
}

@bind var<uniform> ring: Ring;

// A GroundRing glows on whatever stands on the ground too, so that grass does not break it up.
fn ring_glow(offset: vec3f) -> vec3f {
    let out = distance(offset.xz, ring.centre) - ring.radius;
    let width = max(1.6 * length(offset) * frame.pixel_angle, 0.014 * ring.radius);
    return ring.color * (saturate(1.5 - abs(out) / width) + select(0.0, 0.05 * exp(7.0 * out / ring.radius), out < 0.0));
}
