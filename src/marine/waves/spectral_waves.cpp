#include "farshore/marine/spectral_waves.hpp"

#include <algorithm>
#include <bit>

#include "farshore/core/tasks.hpp"
#include "waves/checks.hpp"
#include "waves/cross_fade.hpp"
#include "waves/field_pool.hpp"
#include "waves/lookahead.hpp"
#include "waves/sea_target.hpp"

namespace farshore {
namespace {

/// s: sizes the patches of water that starts flat, when nothing else does.
constexpr double usual_period = 7;

SpectralWavesSettings validated(const SpectralWavesSettings& settings) {
    if (settings.resolution < 64 || settings.resolution > 512 ||
        !std::has_single_bit(static_cast<unsigned>(settings.resolution))) {
        throw Error("the waves' resolution is {}; it must be 64, 128, 256 or 512", settings.resolution);
    }
    require_within("the waves' sample spacing in metres", settings.sample_spacing.value_or(1), 1e-4, 1e4);
    require_within("the longest peak period in seconds", settings.longest_peak_period.value_or(1), 0.2, 40);
    require_within("the waves' time scale", settings.time_scale, -1000, 1000);
    require_within("the waves' time offset in seconds", settings.time_offset, -1e10, 1e10);
    return settings;
}

double largest_patch(const SpectralWavesSettings& settings, const SeaSpectrum& spectrum) {
    const double needed = std::max(patch_period(settings.sea, spectrum), settings.longest_peak_period.value_or(0));
    const double period = needed > 0 ? std::max(needed, 0.2) : usual_period;
    if (settings.loop_period) {
        // A shorter loop would have too few frequencies to stand for the spectrum.
        require_within("for this peak period, the loop period in seconds", *settings.loop_period, 8 * period, 1e6);
    }
    return ModeLattice::peak_wavelengths * wavelength(period, settings.depth);
}

double shortest_felt(const SpectralWavesSettings& settings, const SeaSpectrum& spectrum) {
    if (settings.sample_spacing) {
        return 4 * *settings.sample_spacing;
    }
    // Stopping at a tenth of the peak wavelength would lengthen the zero-crossing period by 6%.
    return spectrum.peak_period() > 0 ? std::min(2.0, wavelength(spectrum.peak_period(), settings.depth) / 25) : 2;
}

/// A swell whose height alone changes keeps its waves.
SwellSettings shape_of(SwellSettings swell) {
    swell.height = 0;
    return swell;
}

DVec3 bernstein(double blend) {
    return {(1 - blend) * (1 - blend), 2 * blend * (1 - blend), blend * blend};
}

}  // namespace

struct SpectralWaves::State {
    explicit State(const SpectralWavesSettings& given)
        : settings(validated(given)),
          spectrum(given.sea, given.depth),
          felt_wavelength(shortest_felt(given, spectrum)),
          lattice(given, largest_patch(given, spectrum), felt_wavelength),
          plan(std::make_shared<FeltPlan>(*lattice.patches, given.depth)),
          gusts(make_gusts(lattice.patches->front().length, given)),
          swells(shape_of(given.sea.swell), given.sea.swell.height) {
        const SeaTarget target = make_target(lattice, given.sea, spectrum);
        start_blend(target, target, 0, 0);
    }

    void start_blend(SeaTarget first, SeaTarget last, double time, double seconds) {
        from = std::move(first);
        to = std::move(last);
        blend_start = time;
        blend_seconds = seconds;
        const WavePatches& patches = *lattice.patches;
        falls = {felt_moment(patches, *from.amplitudes, *from.amplitudes, 1),
                 felt_moment(patches, *from.amplitudes, *to.amplitudes, 1),
                 felt_moment(patches, *to.amplitudes, *to.amplitudes, 1)};
        drifts = {plan->drift(*from.amplitudes, *from.amplitudes), plan->drift(*from.amplitudes, *to.amplitudes),
                  plan->drift(*to.amplitudes, *to.amplitudes)};
    }

    /// Moves a wave made for time 0 and a size of 1 on to the sea's own time.
    SwellWave advanced(SwellWave wave, double own_time, double size, double choppiness) const {
        wave.phase = reduce_angle(wave.phase - wave.frequency * own_time);
        wave.frequency *= settings.time_scale;
        wave.amplitude *= static_cast<float>(size);
        wave.sway *= static_cast<float>(size * choppiness);
        return wave;
    }

    SpectralModes modes_at(double time) const {
        const double own_time = settings.time_offset + settings.time_scale * time;
        const double whole = std::floor(own_time);
        const double blend = change_progress(time, blend_start, blend_seconds);
        const double choppiness = std::lerp(from.choppiness, to.choppiness, blend);
        const double fall = glm::dot(falls, bernstein(blend));
        SpectralModes modes{.patches = lattice.patches,
                            .old_amplitudes = from.amplitudes,
                            .amplitudes = to.amplitudes,
                            .blend = static_cast<float>(blend),
                            .whole_seconds = static_cast<std::uint32_t>(static_cast<std::int64_t>(whole)),
                            .part_second = static_cast<float>(own_time - whole),
                            .time_scale = static_cast<float>(settings.time_scale),
                            .choppiness = static_cast<float>(choppiness),
                            .lift = static_cast<float>(choppiness * fall),
                            .felt_wavelength = felt_wavelength,
                            .swell = SwellField(settings.depth)};
        for (const auto& swell : swells.entries()) {
            if (const double height = swell.level(time);
                height > 0 && modes.swell.waves().size() < SwellField::max_waves) {
                for (const SwellWave& wave : make_swell(swell.source, settings)) {
                    modes.swell.add(advanced(wave, own_time, height, choppiness));
                }
            }
        }
        for (std::size_t index = 0; index < gusts.size(); ++index) {
            modes.gusts[index] =
                advanced(gusts[index], own_time, std::lerp(from.gust_patches, to.gust_patches, blend), 0);
        }
        return modes;
    }

    WaveSurface surface_at(double time) {
        SpectralModes modes = modes_at(time);
        GridSizes sizes = to.grid_sizes;
        if (modes.blend < 1) {
            std::ranges::transform(sizes, from.grid_sizes, sizes.begin(), [](int a, int b) { return std::max(a, b); });
        }
        const Vec3 shares(bernstein(modes.blend));
        FeltDrift drift;
        for (std::size_t node = 0; node < drift.size(); ++node) {
            drift[node] = drifts[0][node] * shares.x + drifts[1][node] * shares.y + drifts[2][node] * shares.z;
        }
        std::shared_ptr<FeltField> field = fields.take();
        field->update(std::move(modes), plan, sizes, drift);
        return WaveSurface(std::move(field));
    }

    SpectralWavesSettings settings;
    SeaSpectrum spectrum;
    double felt_wavelength;
    ModeLattice lattice;
    std::shared_ptr<const FeltPlan> plan;
    GustPatches gusts;
    CrossFade<SwellSettings> swells;
    SeaTarget from;
    SeaTarget to;
    double blend_start = 0;
    double blend_seconds = 0;
    DVec3 falls{0};  ///< The fall in the mean level is quadratic in the blend, with these Bernstein coefficients.
    std::array<FeltDrift, 3> drifts{};  ///< So is the drift.
    FieldPool<FeltField> fields;
    /// Last, so that its thread ends before anything that it uses.
    Lookahead lookahead{[this](double time) { return surface_at(time); }};
};

SpectralWaves::SpectralWaves(const SpectralWavesSettings& settings) : state_(std::make_unique<State>(settings)) {}
SpectralWaves::SpectralWaves(SpectralWaves&&) noexcept = default;
SpectralWaves& SpectralWaves::operator=(SpectralWaves&&) noexcept = default;
SpectralWaves::~SpectralWaves() = default;

WaveSurface SpectralWaves::at(double time) const {
    check_time(time);
    return state_->lookahead.take(time);
}

SpectralModes SpectralWaves::modes_at(double time) const {
    check_time(time);
    return state_->modes_at(time);
}

void SpectralWaves::prefetch(double time) const {
    check_time(time);
    if (thread_count() > 1) {
        state_->lookahead.request(time);
    }
}

void SpectralWaves::set_sea(const SeaSettings& sea, double time, double blend_seconds) {
    check_time(time);
    check_blend(blend_seconds);
    State& state = *state_;
    SeaSpectrum spectrum(sea, state.settings.depth);
    const SeaTarget target = make_target(state.lattice, sea, spectrum);

    state.lookahead.cancel();
    const double blend = change_progress(time, state.blend_start, state.blend_seconds);
    state.start_blend(blend_seconds > 0 ? mix_targets(*state.lattice.patches, state.from, state.to, blend) : target,
                      target, time, blend_seconds);
    state.swells.fade_to(shape_of(sea.swell), sea.swell.height, time, blend_seconds);
    state.settings.sea = sea;
    state.spectrum = std::move(spectrum);
}

const SpectralWavesSettings& SpectralWaves::settings() const {
    return state_->settings;
}

const SeaSpectrum& SpectralWaves::spectrum() const {
    return state_->spectrum;
}

double SpectralWaves::significant_height() const {
    return std::hypot(4 * std::sqrt(mode_variance(*state_->to.amplitudes)), state_->settings.sea.swell.height);
}

ModeCounts SpectralWaves::mode_counts() const {
    const std::size_t swell = state_->settings.sea.swell.height > 0 ? swell_count : 0;
    ModeCounts counts{swell, swell};
    const auto live = [](float amplitude) { return amplitude != 0; };
    for (int number = 0; number < patch_count; ++number) {
        const std::span amplitudes((*state_->to.amplitudes)[number]);
        counts.drawn += std::ranges::count_if(amplitudes, live);
        counts.felt += std::ranges::count_if(amplitudes.first((*state_->lattice.patches)[number].felt_count), live);
    }
    return counts;
}

}  // namespace farshore
