#include "scenes/sail/weather.hpp"

#include <fmt/format.h>

#include <cmath>

#include "farshore/marine/boat_polar.hpp"
#include "farshore/marine/sum_of_sines.hpp"
#include "farshore/world/world.hpp"

namespace farshore {
namespace {

constexpr float latitude = radians(38);
constexpr float declination = radians(14);
constexpr double longest_peak_period = 14;
constexpr double change_seconds = 4;
// While a slider is dragged, the sea is told this often.
constexpr float sending_seconds = 0.2F;

SeaSettings sea_of(const Forecast& forecast) {
    return {
        .wind_speed = forecast.wind * knot,
        .fetch = forecast.fetch * 1000.0,
        .from = radians(forecast.wind_from),
        .swell = {.height = forecast.swell, .from = radians(forecast.wind_from - 50), .shortest = 70, .longest = 260}};
}

WindSettings wind_of(const Forecast& forecast, std::uint64_t seed) {
    return {.speed = forecast.wind * knot, .from = radians(forecast.wind_from), .gustiness = 0.06, .seed = seed};
}

/// With the height and the length of a spectral sea's waves.
std::shared_ptr<const Waves> sines_like(const SeaSpectrum& spectrum, std::uint64_t seed, double from) {
    SumOfSinesSettings sines{.from = from, .seed = seed};
    sines.wavelength = 1.2 * earth_gravity * std::pow(spectrum.peak_period(), 2) / (2 * pi);
    sines.amplitude = spectrum.significant_height() * std::sqrt((1 - std::pow(sines.amplitude_ratio, 2)) / 8);
    sines.sample_spacing = std::min(sines.sample_spacing, sines.wavelength / 16);
    return std::make_shared<SumOfSines>(sines);
}

Vec3 sun_at(float hour) {
    const float turn = (hour - 12) * pi / 12;
    const Vec3 pole(0, std::sin(latitude), -std::cos(latitude));
    const Vec3 noon(0, std::cos(latitude), std::sin(latitude));
    return pole * std::sin(declination) + (noon * std::cos(turn) - Vec3(std::sin(turn), 0, 0)) * std::cos(declination);
}

}  // namespace

Weather::Weather(Entity entity, const Forecast& start, std::uint64_t seed)
    : Script(entity),
      wanted(start),
      seed_(seed),
      spectral_(std::make_shared<SpectralWaves>(SpectralWavesSettings{
          .sea = sea_of(start), .seed = seed, .sample_spacing = 0.5, .longest_peak_period = longest_peak_period})),
      sea_(entity.add<Sea>(start.kind == SeaKind::spectral
                               ? spectral_
                               : sines_like(spectral_->spectrum(), seed, radians(start.wind_from)),
                           wind_of(start, seed))),
      sent_(start),
      applied_(start),
      shown_(start),
      spectrum_{.x_label = "Hz", .y_label = "m²/Hz", .series = {{.style = SeriesStyle::area}}},
      change_(app().step_actions(), "weather", [this](float wind, float from, float fetch, float swell, SeaKind kind) {
          apply({.wind = wind, .wind_from = from, .fetch = fetch, .swell = swell, .kind = kind});
      }) {
    light_sky();
    measure_sea();
}

void Weather::add_controls(Panel& panel) {
    panel.select(
        "", {"Calm", "Breeze", "Gale", "Storm"},
        [this] {
            const auto matches = [&](const Forecast& each) {
                return each.wind == wanted.wind && each.fetch == wanted.fetch;
            };
            return static_cast<int>(std::ranges::find_if(forecasts, matches) - forecasts.begin());
        },
        [this](int index) {
            wanted.wind = forecasts.at(index).wind;
            wanted.fetch = forecasts[index].fetch;
            wanted.swell = forecasts[index].swell;
        });
    panel.slider("Wind", wanted.wind, {Forecast::winds, "kn"});
    panel.slider("From", wanted.wind_from, {{0, 360}, "°"});
    panel.slider("Fetch", wanted.fetch, {Forecast::fetches, "km", true});
    panel.slider("Swell", wanted.swell, {Forecast::swells, "m"});
    panel.slider("Time", wanted.hour, {Forecast::hours, "h"});
    panel.select("", wanted.kind, {"Spectral", "Sines"});
    panel.readout("Waves", [this] {
        const SeaSpectrum& spectrum = spectral_->spectrum();
        return fmt::format("{:.1f} m, {:.1f} s", spectrum.significant_height(), spectrum.peak_period());
    });
    panel.plot(spectrum_, 96);
}

void Weather::update(float dt) {
    seconds_since_sent_ += dt;
    sent_.hour = wanted.hour;
    if (wanted != sent_ && seconds_since_sent_ > sending_seconds) {
        sent_ = wanted;
        seconds_since_sent_ = 0;
        change_.send(wanted.wind, wanted.wind_from, wanted.fetch, wanted.swell, wanted.kind);
    }
    const auto approach = [&](float& value, float goal, float seconds) {
        value = std::abs(goal - value) < 1e-3F ? goal : std::lerp(goal, value, std::exp(-dt / seconds));
    };
    approach(shown_.hour, wanted.hour, 0.3F);
    approach(shown_.wind, applied_.wind, 1.5F);
    light_sky();
}

void Weather::apply(const Forecast& forecast) {
    spectral_->set_sea(sea_of(forecast), app().time(), change_seconds);
    sea_.wind.set(wind_of(forecast, seed_), change_seconds);
    if (forecast.kind == SeaKind::sines) {
        sea_.ocean.set_waves(sines_like(spectral_->spectrum(), seed_, radians(forecast.wind_from)), change_seconds);
    } else if (applied_.kind == SeaKind::sines) {
        sea_.ocean.set_waves(spectral_, change_seconds);
    }
    applied_ = forecast;
    measure_sea();
}

void Weather::light_sky() const {
    const float foul = glm::smoothstep(20.0F, 44.0F, shown_.wind);
    Environment& environment = app().environment;
    environment.sun.direction = sun_at(shown_.hour);
    environment.sun.shadow_range = {14, 300};
    environment.sky = Sky{.haze = std::lerp(1.6F, 5.0F, foul),
                          .distance_scale = std::lerp(2.5F, 7.0F, foul),
                          .cloud_cover = std::lerp(0.3F + 0.008F * shown_.wind, 0.92F, foul),
                          .ground_color = {0.03F, 0.06F, 0.09F}};
    // For the light that clouds and glitter throw into the shadows.
    const float day = std::sqrt(std::max(environment.sun.direction.y, 0.0F) + 0.05F) * (1 - 0.7F * foul);
    environment.hemisphere = {.sky = Vec3(0.2F, 0.18F, 0.16F) * day, .ground = Vec3(0.22F, 0.22F, 0.2F) * day};
    // The eye opens as the light goes.
    environment.exposure =
        std::lerp(1.0F, 1.55F, foul) * 0.76F / std::sqrt(std::max(environment.sun.direction.y, 0.0F) + 0.07F);
}

void Weather::measure_sea() {
    constexpr int count = 80;
    wave_height_ = static_cast<float>(spectral_->significant_height());
    const SeaSpectrum& spectrum = spectral_->spectrum();
    std::vector<DVec2>& points = spectrum_.series.front().points;
    points.resize(count);
    for (int index = 0; index < count; ++index) {
        const double frequency = 3.0 * (index + 1) / count / spectrum.peak_period();
        points[index] = {frequency, spectrum.density(frequency)};
    }
}

}  // namespace farshore
