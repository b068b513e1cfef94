// Fills puff_map: a tiling foam of round cells in three sizes (Worley 1996), mostly within 0.5 of 0.
#include "common/hash.wgsl"

@bind var result: texture_storage_3d<rgba16float, write>;

fn nearest_cell_squared(at: vec3f, cells: u32) -> f32 {
    var nearest = 1.0;
    for (var index = 0u; index < 27u; index++) {
        let cell = vec3u(at) + vec3u(index % 3u, index / 3u % 3u, index / 9u) - 1u;
        let gap = vec3f(cell) + hash3((cell & vec3u(cells - 1u)) + 64u * cells) - at;
        nearest = min(nearest, dot(gap, gap));
    }
    return nearest;
}

// The slices lie one below another in the dispatch.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result).x;
    let texel = vec3u(id.x, id.y % size, id.y / size);
    let at = (vec3f(texel) + 0.5) / f32(size) + 1.0;
    var sum = 0.0;
    for (var cells = 4u; cells <= 16u; cells *= 2u) {
        sum += (0.3 - nearest_cell_squared(at * f32(cells), cells)) * 5.0 / f32(cells);
    }
    textureStore(result, texel, vec4f(sum));
}
