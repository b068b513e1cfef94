// The generated detail of each LayerPattern, from millimetres to kilometres.
#include "terrain/meadow.wgsl"

struct FineNoise {
    land: vec4f,
    field: vec4f,
    plot: vec4f,
    grain: vec4f, // 1 m to 6 cm.
}

struct Ground {
    position: vec3f, // Wrapped.
    height: f32,
    normal: vec3f,
    hollow: f32,     // Above 0 in a gully, and below on a ridge.
    footprint: f32,
    noise: FineNoise,
}

struct Finish {
    color: vec3f,
    bump: vec3f, // The slope of the detail.
    roughness: f32,
    specular: f32,
    relief: f32, // About 1; where layers meet, the higher one wins.
}

fn ground_at(offset: vec3f, height: f32, normal: vec3f, hollow: f32, footprint: f32) -> Ground {
    let position = frame.wrapped_position + offset;
    let broad = ground_noise(offset.xz, footprint);
    var grain = vec4f(0.0);
    if footprint < 0.7 {
        grain = noise(position.xz + broad.plot.xw * 1.5, 8.0, footprint);
    }
    return Ground(position, height, normal, hollow, footprint, FineNoise(broad.land, broad.field, broad.plot, grain));
}

fn level_slope(slope: vec2f) -> vec3f {
    return vec3f(slope.x, 0.0, slope.y);
}

fn grass(color: vec3f, ground: Ground) -> Finish {
    let n = ground.noise;
    var tinted = color * meadow_tint(GroundNoise(n.land, n.field, n.plot)) * (1.0 + 0.55 * n.grain.x);
    // Greener where water gathers.
    tinted *= 1.0 - ground.hollow * vec3f(0.9, 0.45, 0.5);
    return Finish(tinted, level_slope(0.12 * n.grain.yz + 0.05 * n.plot.yz + 0.035 * n.field.yz), 1.0, 0.1, 1.0 + 0.6 * n.grain.x);
}

fn forest(color: vec3f, ground: Ground) -> Finish {
    let n = ground.noise;
    let crowns = stone(ground.position.xz + n.field.xw * 20.0, 256.0, ground.footprint);
    let stand = 1.0 + 0.5 * n.field.x + 0.7 * crowns.x - 0.5 * crowns.w + 0.6 * n.plot.x;
    let tinted = color * max(stand, 0.2) * mix(vec3f(0.85, 0.95, 1.05), vec3f(1.45, 1.2, 0.8), saturate(0.5 + 0.6 * n.field.w + n.land.w));
    let cover = 0.25 + 1.3 * n.land.x + 0.45 * n.field.w + 0.12 * crowns.x + 1.5 * ground.hollow;
    return Finish(tinted, level_slope(0.7 * crowns.yz + 0.25 * n.plot.yz), 1.0, 0.05, exp2(clamp(5.0 * cover, -3.0, 2.0)));
}

struct Stonework {
    shade: f32,
    crack: f32,
    slope: vec3f,
}

// Stone projected along the three axes. On a cliff, small stone lies in beds, and large is cut by gullies.
fn stonework(ground: Ground, period: f32) -> Stonework {
    let p = ground.position + ground.noise.land.xwx * min(period * 0.3, 300.0);
    let y = select(2.0, 0.5, period > 200.0) * p.y;
    var weights = ground.normal * ground.normal * vec3f(1.0, 0.6, 1.0);
    weights *= weights * weights;
    weights = max(weights / dot(weights, vec3f(1.0)) - 0.1, vec3f(0.0));
    weights = normalize(weights);
    let facing_x = stone(vec2f(p.z, y), period, ground.footprint) * weights.x;
    let facing_y = stone(p.xz, period, ground.footprint) * weights.y;
    let facing_z = stone(vec2f(p.x, y), period, ground.footprint) * weights.z;
    let sum = facing_x + facing_y + facing_z;
    return Stonework(sum.x, sum.w, vec3f(0.0, facing_x.zy) + level_slope(facing_y.yz) + vec3f(facing_z.yz, 0.0));
}

fn rock(color: vec3f, ground: Ground) -> Finish {
    let n = ground.noise;
    // Three sizes show at a time, each eight times the last. With distance the smallest fades out and a larger one in.
    let size = clamp(log2(max(ground.footprint * 190.0, 1.0)) / 3.0, 0.34, 2.99);
    let period = exp2(3.0 * floor(size) + 1.0);
    let fading = fract(size);
    let small = stonework(ground, period);
    let middle = stonework(ground, period * 8.0);
    var large = Stonework();
    if frame.quality > low {
        large = stonework(ground, period * 64.0);
    }
    let shares = vec3f(1.0 - fading, 1.0, fading);
    let facet = dot(vec3f(small.shade, middle.shade, large.shade), shares);
    let crack = dot(vec3f(small.crack, middle.crack, large.crack), shares);
    let bump = small.slope * shares.x + middle.slope + large.slope * shares.z;

    let stain = 0.4 * n.field.x + 0.5 * n.plot.x + 0.5 * n.grain.x;
    let shade = max(1.05 + 0.3 * facet + stain - 0.7 * ground.hollow, 0.2) * (1.0 - 0.6 * saturate(crack));
    let hue = mix(vec3f(0.93, 0.99, 1.07), vec3f(1.12, 1.0, 0.8), saturate(0.45 + n.land.w + n.plot.w + 0.2 * facet));
    return Finish(color * hue * shade, mix(0.9, 0.3, smoothstep(0.85, 0.98, ground.normal.y)) * bump + level_slope(0.06 * n.grain.yz), 1.0, 0.5, 1.0 + 0.5 * facet + stain - 0.6 * crack);
}

fn water(color: vec3f, ground: Ground) -> Finish {
    let n = ground.noise;
    // Gusts darken it in patches, between slicks that mirror the sky.
    let gusts = saturate(0.6 + 1.3 * n.land.w + 0.7 * n.field.w);
    let ripples = (0.03 * n.grain.yz + 0.03 * n.plot.yz + 0.012 * n.field.yz) * (0.4 + gusts);
    let shoals = vec3f(1.0) + vec3f(2.0, 1.3, 0.45) * smoothstep(0.0, 0.7, n.land.x);
    return Finish(color * shoals * (0.9 + 0.25 * n.field.x), level_slope(ripples), 0.5 + 0.9 * gusts, 1.0 - 0.45 * gusts, 1.0);
}

// Sand and snow.
fn drift(color: vec3f, ground: Ground) -> Finish {
    let n = ground.noise;
    let bump = level_slope(0.04 * n.grain.yz + 0.05 * n.plot.yz + 0.06 * n.field.yz);
    return Finish(color * (1.0 + 0.1 * (n.plot.w + n.field.w)), bump, 1.0, 0.5, exp2(5.0 * ground.hollow));
}

fn finish_of(pattern: u32, color: vec3f, roughness: f32, ground: Ground) -> Finish {
    var finish = Finish(color, vec3f(0.0), 1.0, 1.0, 1.0);
    switch pattern {
        case 1u: { finish = grass(color, ground); }
        case 2u: { finish = rock(color, ground); }
        case 3u, 4u: { finish = drift(color, ground); }
        case 5u: { finish = forest(color, ground); }
        case 6u: { finish = water(color, ground); }
        default: {}
    }
    finish.roughness *= roughness;
    finish.relief = max(finish.relief, 0.05);
    return finish;
}
