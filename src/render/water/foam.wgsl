#include "water/foam_map.wgsl"

@bind var result: texture_storage_2d_array<rgba16float, write>;

const lifetimes = vec3f(3.6, 7.0, 8.0);

fn stirred(grid: vec2f, texel: f32) -> f32 {
    var most = 0.0;
    for (var index = 0u; index < foam.wake_count; index++) {
        let wake = foam.wakes[index];
        // The nearest place on its path since the last update.
        let path = wake.velocity * foam.seconds;
        let back = path * saturate(-dot(grid - wake.centre, path) / max(dot(path, path), 1e-6));
        let speed = length(wake.velocity);
        let narrow = min(wake.radii.x, wake.radii.y);
        let margin = 0.7 * texel + 0.2 * speed + 0.25 * min(wake.plunge, 4.0);
        let out = (waterline_share(wake, grid + back) - 1.0) * narrow;
        let vigour = saturate(0.42 * speed - 0.34) + 0.25 * wake.plunge;
        // The sides turn over more water than the keel line does.
        let across = abs(dot(grid - wake.centre, vec2f(-wake.velocity.y, wake.velocity.x))) / max(speed * narrow, 1e-3);
        most = max(most, min(vigour, 1.0) * saturate(1.0 - out / margin) * mix(0.7, 1.0, saturate(across * across)) * min(2.0 * narrow / texel, 1.0));
    }
    return most;
}

// The levels lie one below another in the dispatch.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result).x;
    let level = id.y / size;
    let extent = foam_extent(level);
    let texel = extent / f32(size);
    let uv = (vec2f(vec2u(id.x, id.y % size)) + 0.5) / f32(size);
    let grid = foam.centre + extent * (fract(uv - (sea.wrapped_origin + foam.centre) / extent + 0.5) - 0.5);

    var old = vec3f(0.0);
    if all(abs(grid - foam.previous_centre) < vec2f(0.5 * extent - texel)) {
        // Foam spreads. Between two texels, the share taken from the neighbour sets how fast.
        let spread = min(0.07 * foam.seconds / (texel * texel), 0.5) / f32(size);
        old = 0.5 * (textureSampleLevel(foam_maps, tiled, uv + spread, level, 0.0).rgb + textureSampleLevel(foam_maps, tiled, uv - spread, level, 0.0).rgb);
    }
    let shift = sea_shift(shift_maps, grid, 0.0, 0.0);
    // What the shallows take from a crest becomes surf.
    let gain = shallow_gain(grid);
    let surf = (1.0 - smoothstep(0.35, 0.85, gain)) * saturate(0.8 * shift.y / (max(gain, 0.02) * sea.height_deviation) - 0.2);
    let made = vec2f(max(whitecap(shift), surf), stirred(grid, texel));
    let now = max(old * exp(-foam.seconds / lifetimes), vec3f(made, max(made.x, made.y)));
    textureStore(result, vec2u(id.x, id.y % size), level, vec4f(now, 0.0));
}
