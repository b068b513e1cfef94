// Sums a spectral sea's modes, as spectral_field.hpp states them, by inverse FFT. A workgroup takes one line of a patch.

struct Mode {
    phase: u32,
    fraction: u32,
    frequency: f32,
    reach: f32,
}

struct PatchModes {
    fundamental: f32, // rad/m.
    felt_end: u32,    // Modes before this index are felt.
    widest: i32,      // The largest |row| that has a mode.
    layer: u32,
}

struct Transform {
    patches: array<PatchModes, 5>,
    size: u32,
    whole_seconds: u32,
    part_second: f32,
    blend: f32,
    choppiness: f32,
}

// Four complex numbers, each of which carries two real fields.
struct Fields {
    shift: vec4f, // x, height, z and how tightly the surface folds; of the felt modes.
    slope: vec4f, // The height's slopes, then the stretch along x and z; of all modes.
}

@bind var<uniform> transform: Transform;
@bind var<storage> mode_at: array<u32>; // 0 where there is none; that mode has no amplitude.
@bind var<storage> modes: array<Mode>;
@bind var<storage> amplitudes: array<vec2f>;
@bind var<storage, read_write> rows_done: array<Fields>;
@bind var shift_result: texture_storage_2d_array<rgba16float, write>;
@bind var slope_result: texture_storage_2d_array<rgba16float, write>;

const turn = 6.2831853;
const threads = 64u;

var<workgroup> line: array<Fields, 512>;

fn times(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

fn signed_index(index: u32) -> i32 {
    return select(i32(index), i32(index) - i32(transform.size), 2u * index >= transform.size);
}

fn reversed(index: u32) -> u32 {
    return reverseBits(index) >> (countLeadingZeros(transform.size) + 1u);
}

fn node(band: u32, column: u32, row: u32) -> u32 {
    let mask = transform.size - 1u;
    return (band * transform.size + (row & mask)) * transform.size + (column & mask);
}

fn phasor(index: u32) -> vec2f {
    let mode = modes[index];
    let turns = f32(bitcast<i32>(mode.phase - mode.fraction * transform.whole_seconds)) / 4294967296.0 - mode.frequency * transform.part_second;
    let angle = turn * (turns - round(turns));
    return mix(amplitudes[index].x, amplitudes[index].y, transform.blend) * vec2f(cos(angle), sin(angle));
}

fn spectrum_at(band: u32, column: u32, row: u32) -> Fields {
    let own = mode_at[node(band, column, row)];
    let opposite = mode_at[node(band, 0u - column, 0u - row)];
    let either = max(own, opposite);
    if either == 0u {
        return Fields();
    }
    let height = 0.5 * (phasor(own) + phasor(opposite) * vec2f(1.0, -1.0));
    let cycles = vec2f(f32(signed_index(column)), f32(signed_index(row)));
    let k = cycles * transform.patches[band].fundamental;
    let sway = normalize(k) * transform.choppiness * modes[either].reach;
    // Bilinear sampling will take this much from the wave.
    let angle = max(abs(cycles), vec2f(1e-3)) * (0.5 * turn / f32(transform.size));
    let kept = 1.0 - angle * angle * (1.0 / 3.0 - angle * angle / 22.5);
    let felt = select(vec2f(0.0), height / (kept.x * kept.y), either < transform.patches[band].felt_end);
    return Fields(vec4f(times(felt, vec2f(0.0, sway.x + 1.0)), times(felt, vec2f(0.0, sway.y + dot(k, sway)))),
                  vec4f(times(height, vec2f(-k.y, k.x)), times(height, -k * sway)));
}

fn rotated(pair: Fields, by: vec2f) -> Fields {
    return Fields(vec4f(times(pair.shift.xy, by), times(pair.shift.zw, by)), vec4f(times(pair.slope.xy, by), times(pair.slope.zw, by)));
}

fn butterfly(a: Fields, b: Fields) -> array<Fields, 2> {
    return array(Fields(a.shift + b.shift, a.slope + b.slope), Fields(a.shift - b.shift, a.slope - b.slope));
}

// Puts two values from half a line apart in bit-reversed order. With an odd number of stages, it does the first.
fn enter(index: u32, near: Fields, far: Fields) {
    var pair = array(near, far);
    if odd_stages() {
        pair = butterfly(near, far);
    }
    line[reversed(index)] = pair[0];
    line[reversed(index) + 1u] = pair[1];
}

fn odd_stages() -> bool {
    return (countTrailingZeros(transform.size) & 1u) == 1u;
}

// Two stages of radix 2 at once, on the four values that are `step` apart from `first`.
fn two_stages(first: u32, step: u32) -> array<Fields, 4> {
    let angle = 0.25 * turn * f32(first & (step - 1u)) / f32(step);
    let second = vec2f(cos(angle), sin(angle));
    let twiddle = times(second, second);
    let low = butterfly(line[first], rotated(line[first + step], twiddle));
    let high = butterfly(line[first + 2u * step], rotated(line[first + 3u * step], twiddle));
    let even = butterfly(low[0], rotated(high[0], second));
    let odd = butterfly(low[1], rotated(high[1], vec2f(-second.y, second.x)));
    return array(even[0], odd[0], even[1], odd[1]);
}

// In place, all but the last two stages, whose results go straight out.
fn transform_line(thread: u32) {
    for (var step = select(1u, 2u, odd_stages()); 4u * step < transform.size; step *= 4u) {
        workgroupBarrier();
        for (var four = thread; 4u * four < transform.size; four += threads) {
            let first = 4u * four - 3u * (four & (step - 1u));
            let done = two_stages(first, step);
            line[first] = done[0];
            line[first + step] = done[1];
            line[first + 2u * step] = done[2];
            line[first + 3u * step] = done[3];
        }
    }
    workgroupBarrier();
}

fn row_result(band: u32, column: u32, row: u32) -> Fields {
    if abs(signed_index(row)) > transform.patches[band].widest {
        return Fields();
    }
    return rows_done[node(band, column, row)];
}

fn store(layer: u32, column: u32, row: u32, fields: Fields) {
    textureStore(shift_result, vec2u(column, row), layer, fields.shift);
    textureStore(slope_result, vec2u(column, row), layer, fields.slope);
}

@compute @workgroup_size(8, 8)
fn rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    // A band is narrow, so most rows are empty.
    if abs(signed_index(group.x)) > transform.patches[group.y].widest {
        return;
    }
    let half = transform.size / 2u;
    let quarter = transform.size / 4u;
    for (var column = thread; column < half; column += threads) {
        enter(column, spectrum_at(group.y, column, group.x), spectrum_at(group.y, column + half, group.x));
    }
    transform_line(thread);
    for (var column = thread; column < quarter; column += threads) {
        let done = two_stages(column, quarter);
        let first = node(group.y, column, group.x);
        rows_done[first] = done[0];
        rows_done[first + quarter] = done[1];
        rows_done[first + half] = done[2];
        rows_done[first + half + quarter] = done[3];
    }
}

@compute @workgroup_size(8, 8)
fn columns(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let layer = transform.patches[group.y].layer;
    let half = transform.size / 2u;
    let quarter = transform.size / 4u;
    for (var row = thread; row < half; row += threads) {
        enter(row, row_result(group.y, group.x, row), row_result(group.y, group.x, row + half));
    }
    transform_line(thread);
    for (var row = thread; row < quarter; row += threads) {
        let done = two_stages(row, quarter);
        store(layer, group.x, row, done[0]);
        store(layer, group.x, row + quarter, done[1]);
        store(layer, group.x, row + half, done[2]);
        store(layer, group.x, row + half + quarter, done[3]);
    }
}
