#include "common/overlay.wgsl"
#include "sky/sky.wgsl"

struct Sprite {
    head: vec2f,
    tail: vec2f,
    radii: vec2f,
    inverse_depths: vec2f,
    light: vec3f,
    opacity: f32,
    shape: u32,
    age: f32,
    variety: f32,
    thickness: f32,
}

@bind var<storage> sprites: array<Sprite>;
@bind var<storage> tiles: array<u32>;

const tile_side = 32u;
const fire = 1u;
const bubble = 2u;
const spray = 3u;

// `at` is in radii from its centre.
fn billow(sprite: Sprite, at: vec2f, radius: f32) -> vec4f {
    let square = dot(at, at);
    // Crowded towards the rim, as on a ball, and rolling outwards.
    let wrapped = at * (1.0 + 0.5 * square - 0.45 * sprite.age);
    let place = wrapped + sprite.variety * vec2f(97.0, 61.0);
    var lumps = noise(place, 7.0, 1.0 / radius);
    if radius > 40.0 {
        lumps += 0.22 * saturate(radius / 60.0 - 0.67) * noise(place + 0.06 * lumps.yz, 1.7, 1.0 / radius);
    }
    let density = saturate(1.0 - square) * saturate(1.25 - 1.3 * square + 1.5 * lumps.x - 0.75 * sprite.age);
    let cover = smoothstep(0.0, 0.45, density);
    let heat = max((0.36 + 0.6 * density + 0.75 * lumps.w) * (1.0 - sprite.age) * (1.0 - 0.5 * sprite.age), 1e-4);
    let smoke = frame.sun_light * (0.006 * saturate(0.6 + lumps.x + 0.2 * lumps.y) * sprite.opacity);
    return vec4f(sprite.light * pow(vec3f(heat), vec3f(3.0, 4.3, 6.0)) + smoke, sprite.opacity) * cover;
}

// Mist, and drops that are all that is left of it as it ages.
fn droplets(sprite: Sprite, at: vec2f, radius: f32) -> vec4f {
    let place = at + sprite.variety * vec2f(97.0, 61.0);
    let thickness = saturate(1.0 - dot(at, at));
    let mist = saturate(thickness + 1.6 * noise(place, 9.0, 1.0 / radius).x - 0.4) * thickness * (1.0 - sprite.age);
    // In a large puff they are too small to see.
    let drops = (1.0 - smoothstep(0.45, 0.9, sprite.thickness)) * saturate(7.0 * (noise(place, 2.3, 0.5 / radius).w + 0.45 * thickness - 0.5 - 0.25 * sprite.age));
    let daylight = sunlight_at(0.0) * 0.2 + 1.3 * ambient_light(vec3f(0.0, 1.0, 0.0));
    return vec4f(sprite.light * daylight, 1.0) * (sprite.opacity * saturate(0.55 * mist + drops * saturate(4.0 * thickness)));
}

// The scene's depth in metres at the four jittered samples about a pixel, and the share of each.
struct Backing {
    depths: vec4f,
    shares: vec4f,
}

fn backing_at(pixel: vec2u) -> Backing {
    let at = vec2f(pixel) + frame.jitter * frame.size;
    let corner = vec2i(floor(at));
    let f = fract(at);
    let depths = vec4f(depth_near(corner), depth_near(corner + vec2i(1, 0)), depth_near(corner + vec2i(0, 1)), depth_near(corner + 1));
    return Backing(frame.near / max(depths, vec4f(1e-20)), vec4f(vec2f(1.0 - f.x, f.x) * (1.0 - f.y), vec2f(1.0 - f.x, f.x) * f.y));
}

// The light that a sprite adds at a pixel (rgb), and the share that it hides (a).
fn sprite_at(sprite: Sprite, pixel: vec2f, backing: Backing) -> vec4f {
    let along = sprite.tail - sprite.head;
    let length_squared = dot(along, along);
    // The point of the axis whose circle is centred best on the pixel.
    let share = saturate(dot(pixel - sprite.head, along) / max(length_squared, 1e-6));
    let true_radius = mix(sprite.radii.x, sprite.radii.y, share);
    let radius = max(true_radius, 1.5);
    let at = (pixel - sprite.head - along * share) / radius;
    let square = dot(at, at);
    if square >= 1.0 {
        return vec4f(0.0);
    }

    let inverse_depth = mix(sprite.inverse_depths.x, sprite.inverse_depths.y, share);
    let stretch = saturate(sqrt(length_squared) / (2.0 * radius));
    let to_tail = share * sprite.inverse_depths.y / inverse_depth * stretch;
    var value: vec4f;
    if sprite.shape == fire {
        value = billow(sprite, at, radius);
    } else if sprite.shape == spray {
        value = droplets(sprite, at, radius);
    } else if sprite.shape == bubble {
        value = vec4f(sprite.light, sprite.opacity) * (0.02 + pow(square, 6.0)) * saturate((1.0 - square) * 9.0);
    } else {
        // The core narrows towards the tail, but is never finer than a pixel.
        let wanted = 20.0 / pow(1.0 - 0.75 * to_tail, 2.0);
        let sharpness = min(wanted, 1.2 * radius * radius);
        let core = exp(-sharpness * square) * sqrt(sharpness / wanted);
        let profile = (core + 0.045 * exp(-3.0 * square) * (1.0 - to_tail)) * (1.0 - square) * (1.0 - square);
        value = vec4f(sprite.light, sprite.opacity) * profile;
    }
    let in_front = dot(saturate((backing.depths - 1.0 / inverse_depth) / sprite.thickness + 0.5), backing.shares);
    // Drawn wider than it is, it is dimmer to match.
    let thinning = true_radius / radius;
    return value * (in_front * thinning * mix(thinning, 1.0, stretch) * (1.0 - to_tail) * (1.0 - 0.8 * to_tail));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if off_screen(id.xy) {
        return;
    }
    let tile = id.y / tile_side * ((u32(frame.size.x) + tile_side - 1u) / tile_side) + id.x / tile_side;
    let backing = backing_at(id.xy);
    var light = vec3f(0.0);
    var through = 1.0;
    for (var entry = tiles[tile]; entry < tiles[tile + 1u]; entry++) {
        let value = sprite_at(sprites[tiles[entry]], vec2f(id.xy) + 0.5, backing);
        light += value.rgb * through;
        through *= 1.0 - saturate(value.a);
    }
    store(id.xy, textureLoad(source, id.xy, 0).rgb * through + light);
}
