// Each cell of a few grids on a cube may hold one star. A star is a pixel wide at any resolution and field of view.
#include "common/overlay.wgsl"
#include "common/hash.wgsl"

struct Stars {
    galaxy_from_world: mat3x3f,
    brightness: f32,
    galaxy: f32,
    lowest: f32, // The height of the lowest direction that has stars.
    seed: u32,
}

@bind var<uniform> stars: Stars;

// `brightest` is a radiance, and `share` is how many of the cells are taken.
fn star_layer(direction: vec3f, pixel: vec2f, cells: f32, share: f32, brightest: f32) -> vec3f {
    let size = abs(direction);
    let largest = max(size.x, max(size.y, size.z));
    let on_cube = direction / largest;
    let is_face = size == vec3f(largest);
    let cell = select(floor(on_cube * cells), sign(on_cube) * (cells + 1.0), is_face);
    let id = vec3u(cell + 512.0) + (stars.seed * 4096u + u32(cells) * 1024u);
    let kind = hash3(id);
    // Cells near the cube's corners cover less of the sky.
    if kind.x > share * largest * largest * largest {
        return vec3f(0.0);
    }
    let place = select((cell + 0.25 + 0.5 * hash3(id + 7919u)) / cells, on_cube, is_face);
    let miss = uv_of_clip(frame.clip_from_offset * vec4f(place, 0.0)) * frame.size - pixel;
    let tint = mix(mix(vec3f(1.0, 0.42, 0.16), vec3f(1.0, 0.95, 0.88), saturate(kind.y * 2.5)),
                   vec3f(0.34, 0.56, 1.0), saturate(kind.y * 2.0 - 1.0));
    return tint * (brightest * exp2(-4.5 * sqrt(kind.z)) * exp(-1.7 * dot(miss, miss)));
}

// The flat noise is laid on the sphere along each axis in turn.
fn sphere_noise(direction: vec3f, period: f32) -> vec4f {
    let weights = direction * direction * direction * direction;
    return (noise(direction.yz + 3.0, period, 0.0) * weights.x + noise(direction.zx + 7.0, period, 0.0) * weights.y
        + noise(direction.xy, period, 0.0) * weights.z) / length(weights);
}

fn nebula(direction: vec3f) -> vec3f {
    let broad = sphere_noise(direction, 9.0);
    var wisps = vec4f(0.0);
    if frame.quality > low {
        wisps = sphere_noise(direction + 0.02 * broad.xwx, 2.3);
    }
    let color = mix(vec3f(0.1, 0.42, 0.8), vec3f(0.45, 0.22, 0.7), saturate(0.4 + 1.6 * broad.w));
    return color * (0.026 * exp2(3.0 * broad.x + 1.2 * wisps.x + 0.1 * wisps.y));
}

// Its light (rgb), and how crowded its stars are (a).
fn galaxy(direction: vec3f) -> vec4f {
    let seen = stars.galaxy_from_world * direction;
    let at = vec2f(atan2(seen.x, seen.z), seen.y * 1.4);
    let broad = noise(at + f32(stars.seed % 64u), 2.0 * pi, 0.0);
    var fine = noise(at + 0.02 * broad.xw, 2.0 * pi / 3.0, 0.0);
    if frame.quality > low {
        fine += 0.55 * noise(at, 2.0 * pi / 13.0, frame.pixel_angle);
    }
    let bulge = exp(2.5 * (seen.z - 1.0));
    let height = (seen.y + 0.07 * broad.w) / (0.13 + 0.11 * bulge);
    let band = exp(-height * height) * (0.55 + 1.3 * bulge) * exp2(1.7 * broad.x + 1.1 * fine.x);
    let lane = (seen.y + 0.08 * broad.x + 0.09 * fine.w) / 0.09;
    let clear = 1.0 - 0.75 * exp(-lane * lane) * saturate(0.5 + 1.7 * fine.x + broad.w);
    let color = mix(vec3f(0.42, 0.5, 1.0), vec3f(1.0, 0.7, 0.56), saturate(0.5 * band + 0.5 * broad.w));
    return vec4f((color * band * 0.075 + nebula(seen) * (1.1 + exp(-seen.y * seen.y * 5.0))) * clear, saturate(band * clear));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if off_screen(id.xy) {
        return;
    }
    var color = textureLoad(source, id.xy, 0).rgb;
    let pixel = vec2i(id.xy);
    if depth_near(pixel) == 0.0 {
        let direction = normalize(frame.ray_from_uv * vec3f(uv_of(id.xy), 1.0));
        let band = galaxy(direction);
        var light = band.rgb * stars.galaxy;
        // Depth is jittered, so a star right beside an edge would flicker on it.
        let beside = depth_near(pixel + vec2i(1, 0)) + depth_near(pixel - vec2i(1, 0))
            + depth_near(pixel + vec2i(0, 1)) + depth_near(pixel - vec2i(0, 1));
        if beside == 0.0 {
            let centre = vec2f(id.xy) + 0.5;
            let gain = clamp(frame.size.y / 1080.0, 0.3, 1.5);
            light += gain * (star_layer(direction, centre, 7.0, 0.7, 14.0) + star_layer(direction, centre, 29.0, 0.5, 1.9));
            if frame.quality > low {
                light += gain * star_layer(direction, centre, 83.0, 0.2 + 0.8 * band.a, 0.6);
            }
        }
        // A bright sky drowns them.
        let above = select(saturate((direction.y - stars.lowest) * 20.0), 1.0, stars.lowest <= -1.0);
        color += light * (stars.brightness * above * exp(-12.0 * luminance(color)));
    }
    store(id.xy, color);
}
