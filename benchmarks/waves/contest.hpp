#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

#include "farshore/marine/spectral_field.hpp"

struct fftwf_plan_s;

namespace farshore {

/// Floats that start on a cache line, as FFTW's own do.
class AlignedFloats {
public:
    explicit AlignedFloats(std::size_t count);

    std::span<float> values() const { return {memory_.get(), count_}; }

private:
    std::unique_ptr<float, void (*)(void*)> memory_;
    std::size_t count_;
};

enum class FftwPlanning {
    quick,    ///< For checking answers.
    patient,  ///< For timing. It takes seconds for each size and placing, once in a run.
};

/// One dense complex inverse transform by FFTW, of interleaved values, which is its fastest layout.
class FftwTransform {
public:
    FftwTransform(int size, FftwPlanning planning, bool in_place);

    std::span<std::complex<float>> input() const;
    std::span<const std::complex<float>> output() const;
    void run() const;

private:
    AlignedFloats input_;
    AlignedFloats output_;
    bool in_place_;
    std::unique_ptr<fftwf_plan_s, void (*)(fftwf_plan_s*)> plan_;
};

/// Whether FFTW does `count` transforms of that size faster in place, by trying both. Patient planning.
bool fftw_is_faster_in_place(int size, int count);

/// Four quantities over each of the first three patches.
class ContestMaps {
public:
    static constexpr int patches = 3;
    static constexpr int size = 256;
    static constexpr std::array quantities{PatchQuantity::height, PatchQuantity::rise_rate, PatchQuantity::shift_x,
                                           PatchQuantity::shift_z};

    ContestMaps();

    void write(const SpectralModes& modes) const;
    std::span<float> map(int patch, int quantity) const { return maps_[patch * quantities.size() + quantity].values(); }

private:
    std::vector<AlignedFloats> maps_;
};

/// The six transforms that give the same maps, each as two maps' real and imaginary parts, with their spectra filled.
std::vector<FftwTransform> fftw_patch_maps(const SpectralModes& modes, FftwPlanning planning, bool in_place);

/// FFTW's version, and the instruction sets that it was built with. It cannot be limited to some of them.
const char* fftw_build();

}  // namespace farshore
