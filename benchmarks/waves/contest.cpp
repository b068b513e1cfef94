#include "waves/contest.hpp"

#include <fftw3.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

namespace farshore {
namespace {

std::size_t floats_for(int size) {
    return std::size_t{2} * size * size;
}

fftwf_complex* as_fftw(const AlignedFloats& floats) {
    return reinterpret_cast<fftwf_complex*>(floats.values().data());
}

std::span<std::complex<float>> as_complex(const AlignedFloats& floats) {
    return {reinterpret_cast<std::complex<float>*>(floats.values().data()), floats.values().size() / 2};
}

std::clock_t best_time(int size, int count, bool in_place) {
    std::vector<FftwTransform> transforms;
    transforms.reserve(count);
    for (int index = 0; index < count; ++index) {
        transforms.emplace_back(size, FftwPlanning::patient, in_place);
    }
    std::clock_t best = std::numeric_limits<std::clock_t>::max();
    for (int round = 0; round < 10; ++round) {
        const std::clock_t start = std::clock();
        for (int repeat = 0; repeat < (1 << 20) / (size * size); ++repeat) {
            std::ranges::for_each(transforms, &FftwTransform::run);
        }
        best = std::min(best, std::clock() - start);
    }
    return best;
}

}  // namespace

AlignedFloats::AlignedFloats(std::size_t count)
    : memory_(static_cast<float*>(std::aligned_alloc(64, (count / 16 + 1) * 64)), std::free), count_(count) {
    std::ranges::fill(values(), 0.0F);
}

FftwTransform::FftwTransform(int size, FftwPlanning planning, bool in_place)
    : input_(floats_for(size)),
      output_(in_place ? 0 : floats_for(size)),
      in_place_(in_place),
      plan_(fftwf_plan_dft_2d(size, size, as_fftw(input_), as_fftw(in_place ? input_ : output_), FFTW_BACKWARD,
                              planning == FftwPlanning::patient ? FFTW_PATIENT : FFTW_ESTIMATE),
            fftwf_destroy_plan) {
    std::ranges::fill(input_.values(), 0.0F);
}

std::span<std::complex<float>> FftwTransform::input() const {
    return as_complex(input_);
}

std::span<const std::complex<float>> FftwTransform::output() const {
    return as_complex(in_place_ ? input_ : output_);
}

void FftwTransform::run() const {
    fftwf_execute(plan_.get());
}

const char* fftw_build() {
    return static_cast<const char*>(fftwf_version);
}

bool fftw_is_faster_in_place(int size, int count) {
    return best_time(size, count, true) < best_time(size, count, false);
}

ContestMaps::ContestMaps() {
    for (std::size_t index = 0; index < patches * quantities.size(); ++index) {
        maps_.emplace_back(std::size_t{size} * size);
    }
}

void ContestMaps::write(const SpectralModes& modes) const {
    for (int patch = 0; patch < patches; ++patch) {
        std::array<PatchMap, quantities.size()> wanted;
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            wanted[index] = {quantities[index], map(patch, static_cast<int>(index))};
        }
        write_patch_maps(modes, patch, wanted);
    }
}

std::vector<FftwTransform> fftw_patch_maps(const SpectralModes& modes, FftwPlanning planning, bool in_place) {
    using Complex = std::complex<double>;
    constexpr int size = ContestMaps::size;
    constexpr Complex i(0, 1);
    constexpr double turn = 2 * std::numbers::pi;
    std::vector<FftwTransform> transforms;
    for (int number = 0; number < ContestMaps::patches; ++number) {
        const WavePatch& patch = (*modes.patches)[number];
        const std::array spectra{transforms.emplace_back(size, planning, in_place).input(),
                                 transforms.emplace_back(size, planning, in_place).input()};
        for (std::size_t mode = 0; mode < patch.size(); ++mode) {
            const std::uint32_t whole = patch.phase[mode] - patch.fraction[mode] * modes.whole_seconds;
            const Complex height =
                std::polar<double>((*modes.amplitudes)[number][mode],
                                   turn * (whole * 0x1p-32 - patch.frequency[mode] * modes.part_second));
            const IVec2 index(patch.column[mode], patch.row[mode]);
            const DVec2 sway = glm::normalize(DVec2(index)) * static_cast<double>(modes.choppiness * patch.reach[mode]);
            const std::array values{height, -i * (turn * patch.frequency[mode]) * height, i * sway.x * height,
                                    i * sway.y * height};
            const IVec2 here = (size + index) % size;
            const IVec2 opposite = (size - index) % size;
            for (std::size_t pair = 0; pair < spectra.size(); ++pair) {
                const Complex a = values[2 * pair] / 2.0;
                const Complex b = values[2 * pair + 1] / 2.0;
                spectra[pair][here.y * size + here.x] += a + i * b;
                spectra[pair][opposite.y * size + opposite.x] += std::conj(a) + i * std::conj(b);
            }
        }
    }
    return transforms;
}

}  // namespace farshore
