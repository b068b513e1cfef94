// Fills the G-buffer wherever a terrain was drawn.
#include "terrain/layer_maps.wgsl"
#include "common/surface.wgsl"

@bind var depth_map: texture_depth_2d;
@bind var chunk_map: texture_2d<u32>;
@bind var paint_pages: texture_2d<u32>;
@bind var result: texture_storage_2d<rgba32uint, write>;

// The slope along x and z, and how hollow the ground is, from every `step`-th texel: central differences at the four
// corners around `texel`, interpolated.
fn shape_at(chunk: Chunk, texel: vec2f, step: i32) -> vec3f {
    let cell = clamp(floor(texel / f32(step)), vec2f(0.0), vec2f(f32(64 / step - 1)));
    let f = texel / f32(step) - cell;
    let at = vec2i(cell) * step;
    let nw = page_height(chunk, at);
    let inner = vec4f(nw, page_height(chunk, at + vec2i(step, 0)), page_height(chunk, at + vec2i(0, step)), page_height(chunk, at + step)) - nw;
    let west = vec4f(page_height(chunk, at + vec2i(-step, 0)) - nw, inner.x, page_height(chunk, at + vec2i(-step, step)) - nw, inner.z);
    let east = vec4f(inner.y, page_height(chunk, at + vec2i(2 * step, 0)) - nw, inner.w, page_height(chunk, at + vec2i(2 * step, step)) - nw);
    let north = vec4f(page_height(chunk, at + vec2i(0, -step)) - nw, page_height(chunk, at + vec2i(step, -step)) - nw, inner.xy);
    let south = vec4f(inner.zw, page_height(chunk, at + vec2i(0, 2 * step)) - nw, page_height(chunk, at + vec2i(step, 2 * step)) - nw);
    let weights = vec4f((1.0 - f.x) * (1.0 - f.y), f.x * (1.0 - f.y), (1.0 - f.x) * f.y, f.x * f.y);
    let spacing = terrain.cell_size * f32(step << chunk.page_level);
    let hollow = (east + west - 2.0 * inner) / spacing.x + (south + north - 2.0 * inner) / spacing.y;
    return vec3f(vec2f(dot(east - west, weights), dot(south - north, weights)) / (2.0 * spacing), dot(hollow, weights));
}

fn band(value: f32, ends: vec4f) -> f32 {
    return smoothstep(ends.x, ends.y, value) * (1.0 - smoothstep(ends.z, ends.w, value));
}

// The painted share of each layer, four to a column.
fn paint_at(chunk: Chunk, texel: vec2f) -> mat2x4f {
    var paint = mat2x4f();
    if (chunk.marks & 1u) != 0u {
        let cell = clamp(floor(texel), vec2f(0.0), vec2f(64.0));
        for (var index = 0; index < 4; index++) {
            let corner = vec2i(index & 1, index >> 1u);
            let nearness = saturate(1.0 - abs(texel - cell - vec2f(corner)));
            let packed = textureLoad(paint_pages, in_atlas(chunk, vec2i(cell) + corner), 0);
            paint += mat2x4f(unpack4x8unorm(packed.x), unpack4x8unorm(packed.y)) * (nearness.x * nearness.y);
        }
    }
    return paint;
}

fn painted_share(paint: mat2x4f, index: u32) -> f32 {
    return dot(select(paint[0], paint[1], index > 3u), vec4f(vec4u(index & 3u) == vec4u(0u, 1u, 2u, 3u)));
}

// `shape` is the slope and its noise, then the height and its noise. Where it is `wild`, forests run down to the plain.
fn rule_weight(index: u32, shape: vec4f, wild: f32) -> f32 {
    let layer = terrain.layers[index];
    var height = shape.z + layer.height_feather * shape.w;
    if layer.pattern == 5u {
        height += wild * clamp(layer.height.y - height, 0.0, 3.0 * layer.height_feather);
    }
    let weight = layer.strength * band(shape.x + layer.slope_feather * shape.y, layer.slope) * band(height, layer.height);
    return select(weight, max(weight, 1e-3), index == 0u);
}

// Terrain::layer_weights_at, with the rules' borders roughened by noise.
fn blend_layers(ground: Ground, offset: vec3f, paint: mat2x4f, beyond: f32) -> Finish {
    let sampled = ground.noise;
    let slope_noise = 1.5 * sampled.field.x + 1.5 * sampled.plot.x + sampled.grain.w - 3.0 * ground.hollow;
    let height_noise = 2.0 * sampled.land.x + 1.1 * sampled.field.w + 0.7 * sampled.plot.w + 3.0 * ground.hollow;
    let shape = vec4f(acos(ground.normal.y), slope_noise, ground.height, height_noise);
    let wild = smoothstep(120.0, 400.0, beyond) * smoothstep(-0.05, 0.1, sampled.field.w + 0.3 * sampled.plot.x);
    var rules_share = 1.0;
    if any(paint[0] + paint[1] > vec4f(0.0)) {
        var covered = 0.0;
        var ruled = 0.0;
        for (var index = 0u; index < terrain.layer_count; index++) {
            covered += painted_share(paint, index);
            ruled += rule_weight(index, shape, wild);
        }
        rules_share = saturate(1.0 - covered) / ruled;
    }

    var sum = Finish();
    var total = 0.0;
    for (var index = 0u; index < terrain.layer_count; index++) {
        let weight = painted_share(paint, index) + rules_share * rule_weight(index, shape, wild);
        if weight > select(0.004, 0.0, index == 0u) {
            let finish = layer_finish(terrain.layers[index], ground, offset);
            // What stands highest shows first, as stones do through turf.
            let share = pow(weight * finish.relief, 3.0);
            sum.color += finish.color * share;
            sum.bump += finish.bump * share;
            sum.roughness += finish.roughness * share;
            sum.specular += finish.specular * share;
            total += share;
        }
    }
    return Finish(sum.color / total, sum.bump / total, sum.roughness / total, sum.specular / total, 1.0);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = dealt_pixel(id);
    if off_screen(pixel) {
        return;
    }
    let drawn = textureLoad(chunk_map, pixel, 0).x;
    if drawn == 0u {
        return;
    }
    let chunk = chunks[drawn - 1u];
    let offset = offset_at(uv_of(pixel), textureLoad(depth_map, pixel, 0));
    let from_viewer = offset.xz / terrain.cell_size;
    let texel = texel_at(chunk, from_viewer);
    var shape = shape_at(chunk, texel, 1);
    // The coarser chunk that this one turns into is shaded from every other texel.
    let morph = morph_at(from_viewer, chunk.level);
    if morph > 0.0 && chunk.level >= 2u && frame.quality > low {
        shape = mix(shape, shape_at(chunk, texel, 2), morph);
    }

    let normal = normalize(vec3f(-shape.x, 1.0, -shape.y));
    let pixel_width = length(offset) * frame.pixel_angle;
    let footprint = pixel_width * inverseSqrt(max(abs(dot(normal, normalize(offset))), 0.05));
    let ground = ground_at(offset, offset.y + terrain.camera_height, normal, clamp(shape.z, -0.6, 0.6), footprint);
    let sample = from_viewer + terrain.viewer_fraction + vec2f(terrain.viewer_sample);
    let outside = max(-sample, sample - vec2f(terrain.last_sample)) * terrain.cell_size;
    let beyond = max(outside.x, outside.y);
    let finish = blend_layers(ground, offset, paint_at(chunk, texel), beyond);
    let bumped = normalize(normal - (finish.bump - normal * dot(finish.bump, normal)));
    var surface = Surface(finish.color, saturate(1.0 - 0.5 * ground.hollow), bumped, finish.roughness, 0.0, 0.0, finish.specular, vec3f(0.0));

    if terrain.first_drawn.x < 0 {
        surface.color = mix(surface.color, vec3f(0.5, 0.45, 0.33), 0.3 * saturate(1.3 - abs(beyond) / footprint));
    }
    textureStore(result, pixel, pack_surface(surface));
}
