#include <benchmark/benchmark.h>

#include <algorithm>

#include "farshore/core/random.hpp"
#include "farshore/marine/fft.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "farshore/marine/sum_of_sines.hpp"
#include "farshore/marine/surface_grid.hpp"
#include "waves/contest.hpp"

namespace farshore {
namespace {

constexpr double step = 1.0 / 60;

// A transform in place grows its values without bound, so both sides time zeros. Neither branches on a value.
void fft_by_farshore(benchmark::State& state, int size) {
    const AlignedFloats real(static_cast<std::size_t>(size) * size);
    const AlignedFloats imaginary(real.values().size());
    while (state.KeepRunning()) {
        inverse_fft_2d(size, real.values(), imaginary.values());
        benchmark::ClobberMemory();
    }
}

void fft_by_fftw(benchmark::State& state, int size) {
    const FftwTransform transform(size, FftwPlanning::patient, fftw_is_faster_in_place(size, 1));
    while (state.KeepRunning()) {
        transform.run();
    }
}

void maps_by_farshore(benchmark::State& state) {
    const SpectralWaves waves;
    const ContestMaps maps;
    double time = 0;
    while (state.KeepRunning()) {
        maps.write(waves.modes_at(time += step));
        benchmark::ClobberMemory();
    }
}

/// Only the transforms: filling their spectra is left out.
void maps_by_fftw(benchmark::State& state) {
    SpectralWaves flat({.sea = {.significant_height = 0}});
    const auto transforms =
        fftw_patch_maps(flat.modes_at(0), FftwPlanning::patient, fftw_is_faster_in_place(ContestMaps::size, 6));
    while (state.KeepRunning()) {
        std::ranges::for_each(transforms, &FftwTransform::run);
    }
}

void felt_step(benchmark::State& state) {
    const SpectralWaves waves;
    double time = 0;
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(waves.at(time += step));
    }
}

/// A slider being dragged: each step sets a new sea in the middle of a blend.
void set_sea(benchmark::State& state) {
    SpectralWaves waves({.longest_peak_period = 12});
    double time = 0;
    while (state.KeepRunning()) {
        time += step;
        waves.set_sea({.wind_speed = 12 + 8 * std::sin(time)}, time);
    }
}

/// Points scattered over a square kilometre. Warm, each starts from its answer for a surface one step away.
template <class Sea>
void heights(benchmark::State& state, bool warm) {
    const Sea sea;
    const std::array surfaces{sea.at(100), sea.at(100 + step)};
    std::vector<DVec2> positions(4096);
    Random random(1);
    std::ranges::generate(positions, [&] { return DVec2{random.uniform(0, 1000), random.uniform(0, 1000)}; });
    std::vector<float> found(positions.size());
    std::vector<Vec2> offsets(warm ? positions.size() : 0, Vec2(0));
    std::size_t turn = 0;
    while (state.KeepRunning()) {
        surfaces[turn++ % 2].sample({.positions = positions, .heights = found, .offsets = offsets});
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(positions));
}

/// The nodes under a thousand crates, with rise rates, as buoyancy asks for them.
void grids(benchmark::State& state) {
    const SpectralWaves sea;
    const std::array surfaces{sea.at(100), sea.at(100 + step)};
    std::vector<SurfaceGrid> under(1000);
    std::size_t turn = 0;
    std::int64_t nodes = 0;
    while (state.KeepRunning()) {
        const WaveSurface& surface = surfaces[turn++ % 2];
        for (int index = 0; index < std::ssize(under); ++index) {
            const DVec2 corner = DVec2(IVec2(index % 32, index / 32)) * 6.1;
            under[index].update(surface, corner, corner + DVec2(2, 3));
            nodes += std::ssize(under[index].heights());
        }
    }
    state.SetItemsProcessed(nodes);
}

void flow(benchmark::State& state) {
    const WaveSurface surface = SpectralWaves().at(100);
    Random random(1);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(
            surface.flow_below({random.uniform(0, 1000), random.uniform(0, 1000)}, random.uniform(0, 5)));
    }
    state.SetItemsProcessed(state.iterations());
}

[[maybe_unused]] const bool registered = [] {
    const auto add = [](const std::string& name, auto function, auto... arguments) {
        benchmark::RegisterBenchmark(name, function, arguments...)->Unit(benchmark::kMicrosecond);
    };
    add("waves_update/256x3/farshore", maps_by_farshore);
    add("waves_update/256x3/fftw", maps_by_fftw);
    add("waves_update/default/farshore", felt_step);
    add("waves_update/set_sea/farshore", set_sea);
    for (const int size : {64, 128, 256, 512}) {
        add("fft2d/" + std::to_string(size) + "/farshore", fft_by_farshore, size);
        add("fft2d/" + std::to_string(size) + "/fftw", fft_by_fftw, size);
    }
    add("wave_height/cold/farshore", heights<SpectralWaves>, false);
    add("wave_height/warm/farshore", heights<SpectralWaves>, true);
    add("wave_height/sines/farshore", heights<SumOfSines>, false);
    add("wave_height/grid/farshore", grids);
    add("wave_flow/default/farshore", flow);
    return true;
}();

}  // namespace
}  // namespace farshore
