#include "farshore/marine/wave_record.hpp"

#include <algorithm>
#include <numeric>

#include "farshore/core/tasks.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "waves/checks.hpp"
#include "waves/felt_field.hpp"

namespace farshore {
namespace {

/// Gives each step from `begin` up to `end` a surface that has at least its shape.
void for_each_shape(const Waves& waves, const WaveRecordSettings& settings, int begin, int end,
                    FunctionRef<void(int, const WaveSurface&)> visit) {
    const auto time = [&](int step) { return settings.start + std::min(step, end - 1) * settings.step; };
    const auto* const spectral = dynamic_cast<const SpectralWaves*>(&waves);
    if (!spectral) {
        for (int step = begin; step < end; ++step) {
            visit(step, waves.at(time(step)));
        }
        return;
    }
    // A sea's grids never grow with time, so the first step's will do for the rest.
    const auto field =
        std::make_shared<FeltField>(dynamic_cast<const FeltField&>(*waves.at(time(begin)).layers()[0].field));
    const WaveSurface surface(field);
    std::array<SpectralModes, node_planes> instants;
    for (int first = begin; first < end; first += node_planes) {
        for (int instant = 0; instant < node_planes; ++instant) {
            instants[instant] = spectral->modes_at(time(first + instant));
        }
        field->visit_shapes(instants, [&](int instant) {
            if (first + instant < end) {
                visit(first + instant, surface);
            }
        });
    }
}

}  // namespace

std::vector<std::vector<float>> record_waves(const Waves& waves, const WaveRecordSettings& settings) {
    require_within("the record's length in seconds", settings.seconds, 0, 1e10);
    require_within("the record's step in seconds", settings.step, 1e-6, 1e10);
    check_time(settings.start);
    check_time(settings.start + settings.seconds);
    const double steps = std::floor(settings.seconds / settings.step + 1e-6) + 1;
    require_within("the number of samples in the record", steps * static_cast<double>(settings.gauges.size()), 1,
                   WaveRecordSettings::max_samples);

    std::vector records(settings.gauges.size(), std::vector<float>(static_cast<std::size_t>(steps)));
    parallel_for(static_cast<int>(steps), 512, [&](int begin, int end) {
        std::vector<float> heights(records.size());
        for_each_shape(waves, settings, begin, end, [&](int step, const WaveSurface& surface) {
            surface.sample({.positions = settings.gauges, .heights = heights});
            for (std::size_t gauge = 0; gauge < records.size(); ++gauge) {
                records[gauge][step] = heights[gauge];
            }
        });
    });
    return records;
}

WaveStatistics wave_statistics(std::span<const float> heights, double step) {
    if (heights.empty()) {
        return {};
    }
    const auto count = static_cast<double>(heights.size());
    const double mean = std::accumulate(heights.begin(), heights.end(), 0.0) / count;
    double squares = 0;
    int rises = 0;
    double first_rise = 0;
    double last_rise = 0;
    for (std::size_t index = 0; index < heights.size(); ++index) {
        const double level = heights[index] - mean;
        squares += level * level;
        if (index > 0 && level >= 0 && heights[index - 1] < mean) {
            last_rise = static_cast<double>(index) - level / (heights[index] - heights[index - 1]);
            first_rise = rises++ == 0 ? last_rise : first_rise;
        }
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    return {.mean_level = mean,
            .significant_height = 4 * std::sqrt(squares / count),
            .zero_crossing_period = rises > 1 ? step * (last_rise - first_rise) / (rises - 1) : 0,
            .highest = highest,
            .lowest = lowest};
}

}  // namespace farshore
