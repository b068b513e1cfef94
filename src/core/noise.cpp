// Simplex noise (Perlin 2001), summed in octaves; the ridges follow Musgrave's ridged multifractal.
#include "farshore/core/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "farshore/core/error.hpp"
#include "farshore/core/random.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<Tag>;
using ByteTag = hn::Repartition<std::int8_t, Tag>;
using Floats = hn::Vec<Tag>;
using Ints = hn::Vec<IntTag>;

HWY_INLINE int lanes() {
    return static_cast<int>(hn::Lanes(Tag()));
}

/// Samples that share one lattice position worked out in double. Floats only span a run, so they stay small.
constexpr int run_length = 128;
constexpr int block_rows = 32;
/// The square of how far a lattice point's influence reaches, which is to the far side of each of its triangles.
constexpr float squared_reach = 0.5F;
/// Once that reach spans this many samples, it is cheaper to visit the points than to find each sample's triangle.
constexpr double least_reach_in_samples = 8;
constexpr double skew = (std::numbers::sqrt3 - 1) / 2;
constexpr float unskew = static_cast<float>((3 - std::numbers::sqrt3) / 6);
/// A hill and its hollow span about two cells of the lattice, whose sides are shorter than one.
constexpr double cells_per_feature = 0.6;
constexpr std::int32_t column_prime = 0x1DDE90C9;
constexpr std::int32_t row_prime = 0x43C42E4D;
/// Sixteen directions, none along an edge of the lattice: the sine of (k + 1/4) / 16 turns, then a quarter turn more.
constexpr std::array<std::int8_t, 20> sines{12,  59,   97,   120,  125, 111, 80, 37, -12, -59,
                                            -97, -120, -125, -111, -80, -37, 12, 59, 97,  120};
/// Undoes the scale of `sines` in a lane's top byte, and the most that three unit gradients add up to.
constexpr float to_unit_range = 99.2F / (127.5F * 0x1p24F);

/// Maps the world to one octave's skewed lattice.
struct Octave {
    glm::dmat2 to_lattice;
    DVec2 offset;
    float amplitude;
    double cells_per_metre;
};

std::array<Octave, NoiseSettings::max_octaves> plan_octaves(const NoiseSettings& settings) {
    // Near 0.38 of the lattice's 60 degrees of symmetry, so that no two octaves line up.
    constexpr glm::dmat2 turn{12.0 / 13, 5.0 / 13, -5.0 / 13, 12.0 / 13};
    constexpr glm::dmat2 skewing{1 + skew, skew, skew, 1 + skew};

    std::array<Octave, NoiseSettings::max_octaves> octaves{};
    Random random(mix_bits(settings.seed));
    glm::dmat2 frame = turn * (settings.frequency * cells_per_feature);
    float amplitude = 1;
    float total = 0;
    for (Octave& octave : std::span(octaves).first(settings.octaves)) {
        const auto offset = [&] { return static_cast<double>(random.bits() >> 16U) * 0x1p-22; };
        octave = {skewing * frame, {offset(), offset()}, amplitude, glm::length(frame[0])};
        total += amplitude;
        amplitude *= settings.persistence;
        frame = turn * frame * static_cast<double>(settings.lacunarity);
    }
    for (Octave& octave : octaves) {
        octave.amplitude /= total;
    }
    return octaves;
}

/// Where a sample is in an octave's lattice.
struct Place {
    Place(const Octave& octave, DVec2 position) {
        const DVec2 at = octave.to_lattice * position + octave.offset;
        const DVec2 cell = glm::floor(at);
        fraction = at - cell;
        first_hash = glm::u64vec2(glm::i64vec2(cell)) * glm::u64vec2(column_prime, row_prime);
    }

    /// These go with the lattice's columns and rows that are so many on from its cell.
    HWY_INLINE Ints column_hash(Ints column) const {
        return hn::MulAdd(column, hn::Set(IntTag(), column_prime), hn::Set(IntTag(), first_hash.x));
    }
    HWY_INLINE Ints row_hash(Ints row) const {
        return hn::MulAdd(row, hn::Set(IntTag(), row_prime), hn::Set(IntTag(), first_hash.y));
    }

    DVec2 fraction;
    glm::ivec2 first_hash;
};

HWY_INLINE Ints point_hash(Ints column_hash, Ints row_hash) {
    return hn::Mul(hn::Xor(column_hash, row_hash), hn::Set(IntTag(), 0x27D4EB2D));
}

/// A lattice point's slope, times the offset (x, y) from it.
HWY_INLINE Floats ramp(Ints hashed, Floats x, Floats y) {
    // A lane's top byte picks the direction; the others only jitter it.
    const Ints direction = hn::And(hashed, hn::Set(IntTag(), 0x0F0F0F0F));
    const auto component = [&](const std::int8_t* table) HWY_ATTR {
        return hn::ConvertTo(Tag(), hn::TableLookupBytes(hn::LoadDup128(ByteTag(), table), direction));
    };
    return hn::MulAdd(component(sines.data()), x, hn::Mul(component(&sines[4]), y));
}

/// Of a ramp, given the squared reach less the squared distance.
HWY_INLINE Floats fade(Floats room) {
    const Floats inside = hn::Max(room, hn::Zero(Tag()));
    const Floats square = hn::Mul(inside, inside);
    return hn::Mul(square, square);
}

using Row = std::array<float, run_length>;
/// One value for each sample of a grid that is at most `run_length` by `block_rows`.
using Block = std::array<Row, block_rows>;

/// Adds an octave to a row, sample by sample. A processor overlaps two short loops better than a long one.
class Run {
public:
    /// Finds the lattice triangle around each sample.
    void locate(const Octave& octave, DVec2 start, double step, int count) {
        const Tag d;
        const IntTag di;
        const Place place(octave, start);
        const Vec2 fraction(place.fraction);
        const Vec2 stride(octave.to_lattice[0] * step);

        Floats index = hn::Iota(d, 0);
        for (int i = 0; i < count; i += lanes(), index = hn::Add(index, hn::Set(d, lanes()))) {
            Floats u = hn::MulAdd(index, hn::Set(d, stride.x), hn::Set(d, fraction.x));
            Floats v = hn::MulAdd(index, hn::Set(d, stride.y), hn::Set(d, fraction.y));
            const Floats column = hn::Floor(u);
            const Floats row = hn::Floor(v);
            u = hn::Sub(u, column);
            v = hn::Sub(v, row);
            const Floats x = hn::NegMulAdd(hn::Add(u, v), hn::Set(d, unskew), u);
            const Floats y = hn::NegMulAdd(hn::Add(u, v), hn::Set(d, unskew), v);
            hn::Store(x, d, &x_[i]);
            hn::Store(y, d, &y_[i]);

            const Ints west = place.column_hash(hn::ConvertInRangeTo(di, column));
            const Ints north = place.row_hash(hn::ConvertInRangeTo(di, row));
            const Ints east = hn::Add(west, hn::Set(di, column_prime));
            const Ints south = hn::Add(north, hn::Set(di, row_prime));
            const auto eastward = hn::RebindMask(di, hn::Gt(x, y));
            hn::Store(point_hash(west, north), di, &hashes_[0][i]);
            hn::Store(point_hash(hn::IfThenElse(eastward, east, west), hn::IfThenElse(eastward, north, south)), di,
                      &hashes_[1][i]);
            hn::Store(point_hash(east, south), di, &hashes_[2][i]);
        }
    }

    void add(float gain, int count, Row& sums) const {
        const Tag d;
        for (int i = 0; i < count; i += lanes()) {
            const auto corner = [&](int which, Floats x, Floats y) HWY_ATTR {
                const Floats room = hn::NegMulAdd(x, x, hn::NegMulAdd(y, y, hn::Set(d, squared_reach)));
                return hn::Mul(fade(room), ramp(hn::Load(IntTag(), &hashes_[which][i]), x, y));
            };
            const Floats x = hn::Load(d, &x_[i]);
            const Floats y = hn::Load(d, &y_[i]);
            const Floats east_step = hn::IfThenElseZero(hn::Gt(x, y), hn::Set(d, 1));
            const Floats diagonal = hn::Set(d, 2 * unskew - 1);
            const Floats ends = hn::Add(corner(0, x, y), corner(2, hn::Add(x, diagonal), hn::Add(y, diagonal)));
            const Floats middle = corner(1, hn::Sub(hn::Add(x, hn::Set(d, unskew)), east_step),
                                         hn::Add(hn::Add(y, hn::Set(d, unskew - 1)), east_step));
            hn::Store(hn::MulAdd(hn::Add(ends, middle), hn::Set(d, gain), hn::Load(d, &sums[i])), d, &sums[i]);
        }
    }

private:
    HWY_ALIGN Row x_;  ///< From the triangle's first corner.
    HWY_ALIGN Row y_;
    HWY_ALIGN std::array<std::array<std::int32_t, run_length>, 3> hashes_;  ///< Of its corners.
};

/// Adds an octave to a block, lattice point by lattice point. Whatever depends on the point alone, the row alone or the
/// column alone is then worked out once, which leaves six operations for each sample within reach.
class Spreader {
public:
    Spreader(const Octave& octave, const NoiseGrid& grid, float gain)
        : place_(octave, grid.origin),
          to_lattice_(octave.to_lattice[0] * grid.step.x, octave.to_lattice[1] * grid.step.y),
          cells_per_sample_(octave.cells_per_metre * glm::abs(grid.step)),
          last_(grid.columns - 1, grid.rows - 1),
          gain_(gain) {}

    void add(Block& sums) const {
        const DVec2 across = to_lattice_[0] * last_.x;
        const DVec2 down = to_lattice_[1] * last_.y;
        const IVec2 low(glm::floor(place_.fraction + glm::min(across, 0.0) + glm::min(down, 0.0)));
        const IVec2 high(glm::ceil(place_.fraction + glm::max(across, 0.0) + glm::max(down, 0.0)));
        const glm::dmat2 to_samples = glm::inverse(to_lattice_);
        for (IVec2 point = low; point.y <= high.y; ++point.y) {
            for (point.x = low.x; point.x <= high.x; ++point.x) {
                add_point(point, to_samples * (DVec2(point) - place_.fraction), sums);
            }
        }
    }

private:
    /// `centre` is where the point lies among the samples.
    HWY_INLINE void add_point(IVec2 point, DVec2 centre, Block& sums) const {
        const DVec2 gap = (centre - glm::clamp(centre, DVec2(0), last_)) * cells_per_sample_;
        if (glm::dot(gap, gap) >= squared_reach) {
            return;
        }
        const DVec2 reach = glm::sqrt(double{squared_reach} - DVec2(gap.y * gap.y, gap.x * gap.x)) / cells_per_sample_;
        const IVec2 first(glm::max(centre - reach + 1.0, 0.0));
        const IVec2 last(glm::min(centre + reach, last_));

        const Tag d;
        const Ints hashed =
            point_hash(place_.column_hash(hn::Set(IntTag(), point.x)), place_.row_hash(hn::Set(IntTag(), point.y)));
        const auto along = [&](int axis, int sample) HWY_ATTR {
            const Vec2 way =
                Vec2(to_lattice_[axis] - (to_lattice_[axis].x + to_lattice_[axis].y) * double{unskew}) * gain_;
            const Floats offset = hn::Sub(hn::Iota(d, sample), hn::Set(d, static_cast<float>(centre[axis])));
            const Floats cells = hn::Mul(offset, hn::Set(d, static_cast<float>(cells_per_sample_[axis])));
            return Terms{hn::NegMulAdd(cells, cells, hn::Set(d, squared_reach / 2)),
                         hn::Mul(offset, ramp(hashed, hn::Set(d, way.x), hn::Set(d, way.y)))};
        };
        HWY_ALIGN std::array<float, block_rows> rooms;
        HWY_ALIGN std::array<float, block_rows> ramps;
        for (int row = first.y & -lanes(); row <= last.y; row += lanes()) {
            const Terms terms = along(1, row);
            hn::Store(terms.room, d, &rooms[row]);
            hn::Store(terms.ramp, d, &ramps[row]);
        }
        for (int column = first.x & -lanes(); column <= last.x; column += lanes()) {
            const Terms terms = along(0, column);
            HWY_UNROLL(4)
            for (int row = first.y; row <= last.y; ++row) {
                float* const sum = &sums[row][column];
                hn::Store(hn::MulAdd(fade(hn::Add(terms.room, hn::Set(d, rooms[row]))),
                                     hn::Add(terms.ramp, hn::Set(d, ramps[row])), hn::Load(d, sum)),
                          d, sum);
            }
        }
    }

    /// One axis's parts of the two sums that make a sample.
    struct Terms {
        Floats room;
        Floats ramp;
    };

    Place place_;
    glm::dmat2 to_lattice_;  ///< From samples.
    DVec2 cells_per_sample_;
    DVec2 last_;
    float gain_;
};

void add_octave(const Octave& octave, const NoiseGrid& grid, float amplitude, Block& sums) {
    const DVec2 cells = octave.cells_per_metre * glm::abs(grid.step);
    if (grid.rows > 1 && std::min(cells.x, cells.y) > 1e-9 &&
        std::max(cells.x, cells.y) * least_reach_in_samples < std::sqrt(squared_reach)) {
        Spreader(octave, grid, amplitude * to_unit_range).add(sums);
        return;
    }
    Run run;
    for (int row = 0; row < grid.rows; ++row) {
        run.locate(octave, grid.origin + DVec2(0, grid.step.y * row), grid.step.x, grid.columns);
        run.add(amplitude * to_unit_range, grid.columns, sums[row]);
    }
}

/// Calls `visit(row, column)` for each vector of a block's samples.
template <class Visit>
HWY_INLINE void for_each_vector(const NoiseGrid grid, const Visit& visit) {
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; column += lanes()) {
            visit(row, column);
        }
    }
}

void fill(const NoiseGrid& grid, float value, Block& block) {
    for_each_vector(
        grid, [&](int row, int column) HWY_ATTR { hn::Store(hn::Set(Tag(), value), Tag(), &block[row][column]); });
}

/// Detail gathers on the crests and leaves the valleys smooth.
void add_ridges(std::span<const Octave> octaves, const NoiseGrid& grid, Block& sums) {
    const Tag d;
    HWY_ALIGN Block values;
    HWY_ALIGN Block crests;  // How much detail the octaves so far allow.
    fill(grid, 0, values);
    fill(grid, 1, crests);
    for (const Octave& octave : octaves) {
        add_octave(octave, grid, 1, values);
        const Floats one = hn::Set(d, 1);
        const Floats amplitude = hn::Set(d, octave.amplitude);
        for_each_vector(grid, [&](int row, int column) HWY_ATTR {
            const Floats ridge = hn::Sub(one, hn::Abs(hn::Load(d, &values[row][column])));
            const Floats lift = hn::Mul(hn::Mul(ridge, ridge), hn::Load(d, &crests[row][column]));
            hn::Store(hn::Zero(d), d, &values[row][column]);
            hn::Store(hn::Min(hn::MulAdd(lift, hn::Set(d, 2), hn::Set(d, 0.25F)), one), d, &crests[row][column]);
            float* const sum = &sums[row][column];
            hn::Store(hn::MulAdd(hn::MulSub(lift, hn::Set(d, 2), one), amplitude, hn::Load(d, sum)), d, sum);
        });
    }
}

/// Flat treads, joined by smooth risers that take half of each step.
HWY_INLINE Floats terrace(Floats value, int terraces) {
    const Tag d;
    const Floats half_count = hn::Set(d, 0.5F * terraces);
    const Floats level = hn::MulAdd(value, half_count, half_count);
    const Floats tread = hn::Floor(level);
    const Floats t =
        hn::Clamp(hn::MulSub(hn::Sub(level, tread), hn::Set(d, 2), hn::Set(d, 0.5F)), hn::Zero(d), hn::Set(d, 1));
    const Floats riser = hn::Mul(hn::Mul(t, t), hn::NegMulAdd(t, hn::Set(d, 2), hn::Set(d, 3)));
    return hn::Sub(hn::Div(hn::Add(tread, riser), half_count), hn::Set(d, 1));
}

/// The rows of `out` are `stride` apart.
void fill_block(const NoiseSettings& settings, std::span<const Octave> octaves, const NoiseGrid grid, float* out,
                std::size_t stride) {
    const Tag d;
    HWY_ALIGN Block sums;
    fill(grid, 0, sums);
    if (settings.ridged) {
        add_ridges(octaves, grid, sums);
    } else {
        for (const Octave& octave : octaves) {
            add_octave(octave, grid, octave.amplitude, sums);
        }
    }
    const int terraces = settings.terraces;
    for_each_vector(grid, [&](int row, int column) HWY_ATTR {
        const Floats sum = hn::Load(d, &sums[row][column]);
        const Floats value = hn::Clamp(terraces > 0 ? terrace(sum, terraces) : sum, hn::Set(d, -1), hn::Set(d, 1));
        float* const to = out + row * stride + column;
        // A masked store is very slow on some processors.
        column + lanes() <= grid.columns ? hn::StoreU(value, d, to) : hn::StoreN(value, d, to, grid.columns - column);
    });
}

void fill_rows(const NoiseSettings& settings, const NoiseGrid& grid, int begin, int end, float* out) {
    const auto octaves = plan_octaves(settings);
    for (int row = begin; row < end; row += block_rows) {
        for (int column = 0; column < grid.columns; column += run_length) {
            fill_block(settings, std::span(octaves).first(settings.octaves),
                       {grid.origin + grid.step * DVec2(column, row), grid.step,
                        std::min(run_length, grid.columns - column), std::min(block_rows, end - row)},
                       out + static_cast<std::size_t>(row) * grid.columns + column, grid.columns);
        }
    }
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {
namespace {

HWY_EXPORT(fill_rows);

constexpr int samples_per_task = 65536;

void validate(const NoiseSettings& settings, const NoiseGrid& grid, std::size_t out_size) {
    require_within("the noise's octaves", settings.octaves, 1, NoiseSettings::max_octaves);
    require_within("the noise's frequency", settings.frequency, 0, 1e6);
    require_within("the noise's lacunarity", settings.lacunarity, 1, 8);
    require_within("the noise's persistence", settings.persistence, 0, 1);
    require_within("the noise's terraces", settings.terraces, 0, 1e6);
    if (grid.columns < 0 || grid.rows < 0 || out_size != static_cast<std::size_t>(grid.columns) * grid.rows) {
        throw Error("a noise grid of {} x {} needs one output for each sample; it was given {}", grid.columns,
                    grid.rows, out_size);
    }

    // Lattice positions must fit a double's whole numbers, and their span along a run an int.
    double finest = std::max<double>(settings.frequency, 1e-9);
    for (int octave = 1; octave < settings.octaves; ++octave) {
        finest *= settings.lacunarity;
    }
    for (int axis = 0; axis < 2; ++axis) {
        require_within("the noise's position", grid.origin[axis], -1e15 / finest, 1e15 / finest);
        require_within("the noise grid's step", grid.step[axis], -1e7 / finest, 1e7 / finest);
    }
}

}  // namespace

void fill_noise(const NoiseSettings& settings, const NoiseGrid& grid, std::span<float> out) {
    validate(settings, grid, out.size());
    constexpr int block = HWY_STATIC_NAMESPACE::block_rows;
    parallel_for(grid.rows, (samples_per_task / std::max(1, grid.columns) / block + 1) * block,
                 [&](int begin, int end) { HWY_DYNAMIC_DISPATCH(fill_rows)(settings, grid, begin, end, out.data()); });
}

float noise_at(const NoiseSettings& settings, DVec2 position) {
    float value = 0;
    fill_noise(settings, {.origin = position, .step = {0, 0}, .columns = 1, .rows = 1}, {&value, 1});
    return value;
}

}  // namespace farshore
#endif
