#pragma once

#include "farshore/engine/script.hpp"
#include "farshore/engine/sea_components.hpp"
#include "farshore/engine/step_actions.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "farshore/ui/panel.hpp"

namespace farshore {

enum class SeaKind { spectral, sines };

/// In the units that a sailor uses.
struct Forecast {
    static constexpr Range winds{2, 55};
    static constexpr Range fetches{1, 400};
    static constexpr Range swells{0, 5};
    static constexpr Range hours{5.3F, 18.7F};

    float wind = 15;        ///< Knots.
    float wind_from = 325;  ///< Degrees.
    float fetch = 45;       ///< km.
    float swell = 0.7F;     ///< m.
    float hour = 17.3F;
    SeaKind kind = SeaKind::spectral;

    bool operator==(const Forecast&) const = default;
};

/// Calm, breeze, gale and storm.
inline constexpr std::array<Forecast, 4> forecasts{{{.wind = 5, .fetch = 8, .swell = 0.35F},
                                                    {},
                                                    {.wind = 32, .fetch = 120, .swell = 1.5F},
                                                    {.wind = 46, .fetch = 250, .swell = 3}}};

/// Gives its entity a `Sea`, and keeps that, the wind and the sky to a forecast. Every change is smooth.
class Weather : public Script {
public:
    Weather(Entity entity, const Forecast& start, std::uint64_t seed);

    void add_controls(Panel& panel);

    /// Of wind sea and swell together, once the last change has blended in.
    float wave_height() const { return wave_height_; }

    Forecast wanted;

private:
    void update(float dt) override;
    void apply(const Forecast& forecast);
    void light_sky() const;
    void measure_sea();

    std::uint64_t seed_;
    std::shared_ptr<SpectralWaves> spectral_;
    Sea& sea_;
    Forecast sent_;
    Forecast applied_;
    Forecast shown_;
    float seconds_since_sent_ = 0;
    float wave_height_ = 0;
    Plot spectrum_;
    StepAction<float, float, float, float, SeaKind> change_;
};

}  // namespace farshore
