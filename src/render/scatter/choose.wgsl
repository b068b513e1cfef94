// Thins and culls the instances of scatter tiles, and lists those left for each batch's draw.
#include "meshes/placement.wgsl"

struct Instance {
    position: vec3f,
    scale: f32,
    rotation: vec4f,
}

// One mesh in one view. It starts with the counts of an indexed draw.
struct Batch {
    index_count: u32,
    @size(12) instance_count: atomic<u32>,
    first_instance: u32,
    reach: f32,
    distances: vec2f,
    thinning: vec4f, // The band in which one shrinks, the share kept nearby, how steeply it falls, and where it is 0.
    clip_from_offset: mat4x4f,
}

struct Tile {
    origin: vec3f,
    rank_step: f32,
    first: u32,
    count: u32,
    first_batch: u32,
    batches: u32, // A bit for each, from the first.
}

@bind var<storage> instances: array<Instance>;
@bind var<storage> tiles: array<Tile>;
@bind var<storage, read_write> batches: array<Batch>;
@bind var<storage, read_write> placements: array<Placement>;

fn in_view(clip_from_offset: mat4x4f, offset: vec3f, radius: f32) -> bool {
    let rows = transpose(clip_from_offset);
    let at = vec4f(offset, 1.0);
    let heights = dot(rows[3], at) + vec4f(dot(rows[0], at), -dot(rows[0], at), dot(rows[1], at), -dot(rows[1], at));
    let units = vec2f(length(rows[3].xyz + rows[0].xyz), length(rows[3].xyz + rows[1].xyz));
    return all(heights >= -radius * units.xxyy) && dot(rows[2], at) >= -radius * length(rows[2].xyz);
}

// Each tile has eight rows of the dispatch.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let tile = tiles[id.y / 8u];
    let rank = id.x * 8u + id.y % 8u;
    if rank >= tile.count {
        return;
    }
    let instance = instances[tile.first + rank];
    let offset = tile.origin + instance.position;
    let range = length(offset);
    let thinning = batches[tile.first_batch].thinning;
    let share = thinning.y * saturate(thinning.z * (1.0 - range / thinning.w));
    let size = min((share - f32(rank) * tile.rank_step) / thinning.x, 1.0);
    for (var left = select(0u, tile.batches, size > 0.0); left != 0u; left &= left - 1u) {
        let batch = &batches[tile.first_batch + firstTrailingBit(left)];
        if range >= (*batch).distances.x && range < (*batch).distances.y && in_view((*batch).clip_from_offset, offset, (*batch).reach) {
            let place = (*batch).first_instance + atomicAdd(&(*batch).instance_count, 1u);
            placements[place] = Placement(offset, 0u, instance.rotation, vec3f(instance.scale * size), 0.0);
        }
    }
}
