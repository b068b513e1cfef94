#include "lighting/ring.wgsl"
#include "lighting/shade.wgsl"
#include "sky/background.wgsl"

@bind var depth_map: texture_depth_2d;
@bind var surface_map: texture_2d<u32>;
@bind var occlusion_map: texture_2d<f32>;
@bind var result: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = dealt_pixel(id);
    if off_screen(pixel) {
        return;
    }
    let uv = uv_of(pixel);
    let depth = textureLoad(depth_map, pixel, 0);
    let random = pixel_noise(vec2f(pixel));
    var color: vec3f;
    if depth == 0.0 {
        color = background(normalize(ray_at(uv)), random);
    } else {
        var surface = unpack_surface(textureLoad(surface_map, pixel, 0));
        var open = vec2f(1.0);
        if frame.quality > low {
            // Between texels, so that four are averaged.
            let shift = select(vec2f(-0.5), vec2f(0.5), (vec2u(frame.index) & vec2u(1u, 2u)) != vec2u(0u));
            open = textureSampleLevel(occlusion_map, clamped, uv + shift / frame.size, 0.0).rg;
        }
        // What hides the sky also throws back some light.
        surface.occlusion *= mix(open.x, 1.0, 0.3);
        let offset = offset_at(uv, depth);
        if ring.radius > 0.0 {
            surface.emissive += ring_glow(offset);
        }
        let haze = haze_between(uv, offset);
        color = shade(surface, offset, random, open.y * cloud_shadow(offset)) * haze.a + haze.rgb;
    }
    textureStore(result, pixel, vec4f(finite(color), 1.0));
}
