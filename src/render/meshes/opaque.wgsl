#include "meshes/mesh.wgsl"

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) color: vec3f,
    @location(2) uv_and_motion: vec4f,
}

struct Targets {
    @location(0) surface: vec4u,
    @location(1) motion: vec2f,
}

@vertex
fn vertex(vertex: MeshVertex, @builtin(instance_index) instance: u32) -> Fragment {
    let placement = placements[instance];
    var before = placement;
    if placement.previous != 0u {
        before = previous_placements[placement.previous - 1u];
    }
    let now = place(vertex, placement, frame.time);
    var motion = vec2f(0.0);
    // At low quality, swaying alone is not worth placing a vertex twice.
    if placement.previous != 0u || frame.quality > low {
        let was = frame.previous_clip_from_offset * vec4f(place(vertex, before, frame.time - frame.delta_time).offset, 1.0);
        let if_still = frame.previous_clip_from_offset * vec4f(now.offset, 1.0);
        motion = select(motion, uv_of_clip(was) - uv_of_clip(if_still), min(was.w, if_still.w) > frame.near);
    }
    if placement.rides_camera > 0.0 {
        motion = vec2f(camera_rider);
    }
    return Fragment(material.clip_from_offset * vec4f(now.offset, 1.0), now.normal, now.color, vec4f(now.uv, motion));
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) front: bool) -> Targets {
    let uv = in.uv_and_motion.xy;
    let color = color_at(uv);
    let surface = surface_at(color.rgb * in.color, in.normal, offset_at(in.clip.xy / frame.size, in.clip.z), uv, front);
    if alpha_tested && color.a < material.alpha_cutoff {
        discard;
    }
    return Targets(pack_surface(surface), in.uv_and_motion.zw);
}

struct ShadowFragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn shadow_vertex(vertex: MeshVertex, @builtin(instance_index) instance: u32) -> ShadowFragment {
    let now = place(vertex, placements[instance], frame.time);
    return ShadowFragment(material.clip_from_offset * vec4f(now.offset, 1.0), now.uv);
}

@fragment
fn shadow_fragment(in: ShadowFragment) {
    if color_at(in.uv).a < material.alpha_cutoff {
        discard;
    }
}
