#include <gtest/gtest.h>

#include "farshore/core/random.hpp"
#include "farshore/marine/fft.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "waves/contest.hpp"

namespace farshore {
namespace {

/// The largest difference from one part of FFTW's values, over their rms.
double difference(std::span<const float> ours, std::span<const std::complex<float>> theirs, bool imaginary) {
    double worst = 0;
    double squares = 0;
    for (std::size_t index = 0; index < ours.size(); ++index) {
        const double value = imaginary ? theirs[index].imag() : theirs[index].real();
        worst = std::max(std::abs(ours[index] - value), worst);
        squares += value * value;
    }
    return worst / std::sqrt(squares / static_cast<double>(ours.size()));
}

TEST(Waves, DenseTransformsAgreeWithFftw) {
    Random random(1);
    for (const int size : {64, 128, 256, 512}) {
        const FftwTransform fftw(size, FftwPlanning::quick, size % 256 == 0);
        std::vector<float> real;
        std::vector<float> imaginary;
        for (std::complex<float>& value : fftw.input()) {
            value = {real.emplace_back(random.uniform(-1, 1)), imaginary.emplace_back(random.uniform(-1, 1))};
        }
        fftw.run();
        inverse_fft_2d(size, real, imaginary);
        EXPECT_LT(difference(real, fftw.output(), false), 1e-5) << size;
        EXPECT_LT(difference(imaginary, fftw.output(), true), 1e-5) << size;
    }
}

TEST(Waves, AllTwelveMapsAgreeWithFftw) {
    const SpectralModes modes = SpectralWaves().modes_at(1234.567);
    const ContestMaps maps;
    maps.write(modes);
    const auto transforms = fftw_patch_maps(modes, FftwPlanning::quick, false);
    for (int index = 0; index < 12; ++index) {
        const FftwTransform& fftw = transforms[index / 2];
        fftw.run();
        EXPECT_LT(difference(maps.map(index / 4, index % 4), fftw.output(), index % 2 == 1), 1e-4) << index;
    }
}

}  // namespace
}  // namespace farshore
