// Cooley and Tukey's transform, by decimation in time in two or three passes. Each SIMD lane transforms a column of its
// own, so the butterflies need no shuffles.
#include "farshore/marine/fft.hpp"

#include <array>
#include <bit>
#include <memory>
#include <vector>

#include "waves/checks.hpp"
#include "waves/transform.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "waves/fft.cpp"
#include <hwy/foreach_target.h>

#include "waves/butterflies-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE::fft {
namespace {

/// exp(2πi n / largest_transform).
const Vec2* roots() {
    static const auto table = [] {
        std::array<Vec2, largest_transform> values{};
        for (int n = 0; n < largest_transform; ++n) {
            values[n] = {std::cos(full_turn * n / largest_transform), std::sin(full_turn * n / largest_transform)};
        }
        return values;
    }();
    return table.data();
}

/// One vector's worth of columns, taken through passes of radix 8, `Middle` (unless it is 1) and `Last`.
template <int Middle, int Last>
class Strip {
public:
    static constexpr int size = 8 * Middle * Last;

    HWY_INLINE void start_dense(ComplexRows from) {
        first_pass([&](int n) HWY_ATTR { return load(from, n); });
    }

    HWY_INLINE void start_band(ComplexRows from, int reach) {
        const auto input = [&](int n) HWY_ATTR {
            const int frequency = n < size / 2 ? n : n - size;
            return std::abs(frequency) <= reach ? load(from, frequency) : zero();
        };
        if (reach >= groups) {
            first_pass(input);
            return;
        }
        for (int n = 0; n < groups; ++n) {
            butterfly_of_ends(input(n), input(n + 7 * groups), &work_[place(n)]);
        }
    }

    HWY_INLINE void finish(ComplexRows to) {
        if constexpr (Middle > 1) {
            for (int first = 0; first < size; first += 8 * Middle) {
                merge<Middle, 8>(&work_[first], [&](int n, Complex value) HWY_ATTR { work_[first + n] = value; });
            }
        }
        merge<Last, 8 * Middle>(work_.data(), [&](int n, Complex value) HWY_ATTR { store(value, to, n); });
    }

private:
    static constexpr int groups = size / 8;

    /// Where the first pass puts a group: its number with the digits reversed.
    static constexpr int place(unsigned group) { return 8 * (group % Last * Middle + group / Last); }

    template <class Input>
    HWY_INLINE void first_pass(const Input& input) {
        for (int n = 0; n < groups; ++n) {
            Complex* const out = &work_[place(n)];
            butterfly<8>([&](int j) HWY_ATTR { return input(n + j * groups); },
                         [&](int j, Complex value) HWY_ATTR { out[j] = value; });
        }
    }

    /// Makes one transform out of `Radix` of length `Length` that lie end to end.
    template <int Radix, int Length, class Output>
    HWY_INLINE void merge(const Complex* parts, const Output& output) const {
        butterfly<Radix>([&](int j) HWY_ATTR { return parts[j * Length]; },
                         [&](int j, Complex value) HWY_ATTR { output(j * Length, value); });
        for (int k = 1; k < Length; ++k) {
            const int step = k * (largest_transform / (Radix * Length));
            butterfly<Radix>([&](int j)
                                 HWY_ATTR { return j == 0 ? parts[k] : turn(parts[k + j * Length], roots_[j * step]); },
                             [&](int j, Complex value) HWY_ATTR { output(k + j * Length, value); });
        }
    }

    const Vec2* roots_ = roots();
    std::array<Complex, size> work_;
};

/// A negative `reach` means that `from` is dense, with frequency 0 first.
template <int Middle, int Last>
HWY_FLATTEN HWY_NOINLINE void transform_strips(int reach, ComplexRows from, ComplexRows to, int width) {
    Strip<Middle, Last> strip;
    for (int column = 0; column < width; column += lanes) {
        if (reach < 0) {
            strip.start_dense(from.shifted(column));
        } else {
            strip.start_band(from.shifted(column), reach);
        }
        strip.finish(to.shifted(column));
    }
}

constexpr int line_floats = 16;

void copy_lines(ComplexRows from, ComplexRows to, int rows) {
    const hn::CappedTag<float, line_floats> d;
    for (int row = 0; row < rows; ++row) {
        for (std::size_t lane = 0; lane < line_floats; lane += hn::Lanes(d)) {
            hn::StoreU(hn::LoadU(d, from.real + row * from.stride + lane), d, to.real + row * to.stride + lane);
        }
        for (std::size_t lane = 0; lane < line_floats; lane += hn::Lanes(d)) {
            hn::StoreU(hn::LoadU(d, from.imaginary + row * from.stride + lane), d,
                       to.imaginary + row * to.stride + lane);
        }
    }
}

void transform_columns(int size, int reach, ComplexRows from, ComplexRows to, int width) {
    constexpr std::array by_size{transform_strips<1, 2>, transform_strips<1, 4>, transform_strips<1, 8>,
                                 transform_strips<4, 4>, transform_strips<8, 4>, transform_strips<8, 8>};
    const auto transform = by_size[std::countr_zero(static_cast<unsigned>(size / smallest_transform))];
    if (to.stride % 256 != 0 || width % line_floats != 0) {
        transform(reach, from, to, width);
        return;
    }
    // Rows this far apart share a few cache sets, and would be gone before the next strip came for the rest of a line.
    alignas(64) std::array<float, std::size_t{2} * line_floats * largest_transform> lines;
    const ComplexRows packed{lines.data(), lines.data() + line_floats, std::ptrdiff_t{2} * line_floats};
    for (int column = 0; column < width; column += line_floats) {
        if (reach < 0) {
            copy_lines(from.shifted(column), packed, size);
        }
        transform(reach, reach < 0 ? packed : from.shifted(column), packed, line_floats);
        copy_lines(packed, to.shifted(column), size);
    }
}

void transpose_rows(ComplexRows from, ComplexRows to, int rows, int columns) {
    for (int row = 0; row < rows; row += lanes) {
        for (int column = 0; column < columns; column += 4) {
            transpose_tile(from.real + row * from.stride + column, from.stride, to.real + column * to.stride + row,
                           to.stride);
        }
        for (int column = 0; column < columns; column += 4) {
            transpose_tile(from.imaginary + row * from.stride + column, from.stride,
                           to.imaginary + column * to.stride + row, to.stride);
        }
    }
}

void transform_square(int size, ComplexRows values) {
    float* const scratch = scratch_floats(std::size_t{2} * lanes * size);
    const ComplexRows turned{scratch, scratch + lanes, std::ptrdiff_t{2} * lanes};
    for (int row = 0; row < size; row += lanes) {
        transpose_rows(values.shifted(row * size), turned, lanes, size);
        transform_columns(size, -1, turned, turned, lanes);
        transpose_rows(turned, values.shifted(row * size), size, lanes);
    }
    transform_columns(size, -1, values, values, size);
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE::fft
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {
namespace {

HWY_EXPORT_T(columns_table, fft::transform_columns);
HWY_EXPORT_T(transpose_table, fft::transpose_rows);
HWY_EXPORT_T(square_table, fft::transform_square);

}  // namespace

void transform_band(int size, int reach, ComplexRows from, ComplexRows to, int width) {
    HWY_DYNAMIC_DISPATCH_T(columns_table)(size, reach, from, to, width);
}

void transpose(ComplexRows from, ComplexRows to, int rows, int columns) {
    HWY_DYNAMIC_DISPATCH_T(transpose_table)(from, to, rows, columns);
}

float* scratch_floats(std::size_t count) {
    struct alignas(64) Line {
        std::array<float, 16> floats;
    };
    thread_local std::vector<Line> lines;
    lines.resize(std::max(lines.size(), count / 16 + 1));
    return reinterpret_cast<float*>(lines.data());
}

void inverse_fft_2d(int size, std::span<float> real, std::span<float> imaginary) {
    if (size < smallest_transform || size > largest_transform || !std::has_single_bit(static_cast<unsigned>(size))) {
        throw Error("a transform's size is {}; it must be a power of two from {} to {}", size, smallest_transform,
                    largest_transform);
    }
    const std::size_t count = static_cast<std::size_t>(size) * size;
    if (real.size() != count || imaginary.size() != count) {
        throw Error("a transform of size {} needs {} real and imaginary parts; it was given {} and {}", size, count,
                    real.size(), imaginary.size());
    }
    HWY_DYNAMIC_DISPATCH_T(square_table)(size, {real.data(), imaginary.data(), size});
}

}  // namespace farshore
#endif
