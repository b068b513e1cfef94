// Instanced meshes. The material supplies `animate`, and the constants has_maps, alpha_tested and flips_normal.
#include "common/frame.wgsl"
#include "common/surface.wgsl"
#include "meshes/placement.wgsl"

struct Material {
    clip_from_offset: mat4x4f, // Of the view being drawn.
    color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    roughness: f32,
    metallic: f32,
    translucency: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    parameters: array<vec4f, 4>,
}

@bind var<uniform> material: Material;
@bind var<storage> placements: array<Placement>;
@bind var<storage> previous_placements: array<Placement>;
@bind var color_map: texture_2d<f32>;
@bind var emissive_map: texture_2d<f32>;
@bind var roughness_metal_map: texture_2d<f32>;
@bind var normal_map: texture_2d<f32>;
@bind var ambient_map: texture_2d<f32>;
@bind var map_sampler: sampler;

struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
}

// What `animate` takes and returns. It may change the first four.
struct MaterialVertex {
    offset: vec3f, // From the camera, along the world's axes.
    normal: vec3f,
    uv: vec2f,
    color: vec3f,
    local: vec3f,  // In the mesh.
    origin: vec3f, // The instance's offset.
    scale: vec3f,
    rotation: vec4f, // For `rotate`.
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn place(vertex: MeshVertex, at: Placement, time: f32) -> MaterialVertex {
    let offset = at.offset + rotate(at.rotation, vertex.position * at.scale);
    let normal = rotate(at.rotation, normalize(vertex.normal / at.scale));
    return animate(MaterialVertex(offset, normal, vertex.uv, vertex.color, vertex.position, at.offset, at.scale, at.rotation), time);
}

fn color_at(uv: vec2f) -> vec4f {
    if has_maps {
        return material.color * textureSample(color_map, map_sampler, uv);
    }
    return material.color;
}

// Tangents come from how position and uv change across the screen (Schueler 2013).
fn mapped_normal(normal: vec3f, offset: vec3f, uv: vec2f) -> vec3f {
    let across = cross(dpdy(offset), normal);
    let down = cross(normal, dpdx(offset));
    let facing = sign(dot(across, dpdx(offset)));
    let tangent = across * dpdx(uv).x + down * dpdy(uv).x;
    let bitangent = across * dpdx(uv).y + down * dpdy(uv).y;
    let unit = facing * inverseSqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    let bump = (textureSample(normal_map, map_sampler, uv).xyz * 2.0 - 1.0) * vec3f(vec2f(material.normal_scale), 1.0);
    return normalize((tangent * bump.x - bitangent * bump.y) * unit + normal * bump.z);
}

fn surface_at(color: vec3f, smooth_normal: vec3f, offset: vec3f, uv: vec2f, front: bool) -> Surface {
    let normal = normalize(select(smooth_normal, -smooth_normal, flips_normal && !front));
    // The many blades or leaves that a thin surface stands for shade each other's highlights.
    let specular = 1.0 - 0.85 * saturate(material.translucency * 2.0);
    var surface = Surface(color, 1.0, normal, material.roughness, material.metallic, material.translucency, specular, material.emissive);
    if has_maps {
        let finish = textureSample(roughness_metal_map, map_sampler, uv);
        surface.roughness *= finish.g;
        surface.metallic *= finish.b;
        surface.emissive *= textureSample(emissive_map, map_sampler, uv).rgb;
        if material.normal_scale != 0.0 {
            surface.normal = mapped_normal(normal, offset, uv);
        }
        if material.occlusion_strength > 0.0 {
            surface.occlusion = mix(1.0, textureSample(ambient_map, map_sampler, uv).r, material.occlusion_strength);
        }
    }
    return surface;
}
