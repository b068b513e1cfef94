// Keuning and Katgert 2008 (the upright hull); Keuning and Sonnenberg 1998 (heel, and the effective draft).
#include "sailing/delft_series.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include "farshore/marine/fluid_medium.hpp"

namespace farshore {
namespace {

constexpr auto gravity = static_cast<float>(earth_gravity);
constexpr float froude_step = 0.05F;

/// Froude numbers from 0.15 to 0.75.
constexpr std::size_t first_upright_row = 3;
constexpr std::array<std::array<double, 8>, 13> upright_terms{{
    {-0.0005, 0.0023, -0.0086, -0.0015, 0.0061, 0.0010, 0.0001, 0.0052},
    {-0.0003, 0.0059, -0.0064, 0.0070, 0.0014, 0.0013, 0.0005, -0.0020},
    {-0.0002, -0.0156, 0.0031, -0.0021, -0.0070, 0.0148, 0.0010, -0.0043},
    {-0.0009, 0.0016, 0.0337, -0.0285, -0.0367, 0.0218, 0.0015, -0.0172},
    {-0.0026, -0.0567, 0.0446, -0.1091, -0.0707, 0.0914, 0.0021, -0.0078},
    {-0.0064, -0.4034, -0.1250, 0.0273, -0.1341, 0.3578, 0.0045, 0.1115},
    {-0.0218, -0.5261, -0.2945, 0.2485, -0.2428, 0.6293, 0.0081, 0.2086},
    {-0.0388, -0.5986, -0.3038, 0.6033, -0.0430, 0.8332, 0.0106, 0.1336},
    {-0.0347, -0.4764, -0.2361, 0.8726, 0.4219, 0.8990, 0.0096, -0.2272},
    {-0.0361, 0.0037, -0.2960, 0.9661, 0.6123, 0.7534, 0.0100, -0.3352},
    {0.0008, 0.3728, -0.3667, 1.3957, 1.0343, 0.3230, 0.0072, -0.4632},
    {0.0108, -0.1238, -0.2026, 1.1282, 1.1836, 0.4973, 0.0038, -0.4477},
    {0.1023, 0.7726, 0.5040, 1.7867, 2.1934, -1.5479, -0.0115, -0.0977},
}};

/// Thousandths, for Froude numbers from 0.25 to 0.55.
constexpr std::size_t first_heeled_row = 5;
constexpr std::array<std::array<double, 6>, 7> heeled_terms{{
    {-0.0268, -0.0014, -0.0057, 0.0016, -0.0070, -0.0017},
    {0.6628, -0.0632, -0.0699, 0.0069, 0.0459, -0.0004},
    {1.6433, -0.2144, -0.1640, 0.0199, -0.0540, -0.0268},
    {-0.8659, -0.0354, 0.2226, 0.0188, -0.5800, -0.1133},
    {-3.2715, 0.1372, 0.5547, 0.0268, -1.0064, -0.2026},
    {-0.1976, -0.1480, -0.6593, 0.1862, -0.7489, -0.1648},
    {1.5873, -0.3749, -0.7105, 0.2146, -0.4818, -0.1174},
}};

/// At 0°, 10°, 20° and 30° of heel.
constexpr std::array<std::array<double, 4>, 4> span_terms{{
    {3.7455, -3.6246, 0.0589, -0.0296},
    {4.4892, -4.8454, 0.0294, -0.0176},
    {3.9592, -3.9804, 0.0283, -0.0075},
    {3.4891, -2.9577, 0.0250, -0.0272},
}};
constexpr std::array span_at_rest{1.2306F, 1.4231F, 1.5450F, 1.4744F};
constexpr std::array span_by_froude{-0.7256F, -1.2971F, -1.5622F, -1.3499F};

template <std::size_t count>
float regress(const std::array<double, count>& terms, const std::array<double, count>& form) {
    return static_cast<float>(std::inner_product(terms.begin(), terms.end(), form.begin(), 0.0));
}

/// The area under water of the cut across the hull at `z`, by Green's theorem.
double section_area(const Solid& hull, double waterline, double z) {
    double area = 0;
    for (const Facet& facet : hull.facets()) {
        std::array<DVec3, 2> ends{};
        bool cut = false;
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const DVec3& a = facet.corners[edge];
            const DVec3& b = facet.corners[(edge + 1) % 3];
            if ((a.z < z) != (b.z < z)) {
                ends[a.z < z ? 0 : 1] = glm::mix(a, b, (z - a.z) / (b.z - a.z));
                cut = true;
            }
        }
        if (!cut || ends[0].y == ends[1].y) {
            continue;
        }
        const double from = std::min(ends[0].y, waterline);
        const double to = std::min(ends[1].y, waterline);
        area +=
            (to - from) * std::lerp(ends[0].x, ends[1].x, (0.5 * (from + to) - ends[0].y) / (ends[1].y - ends[0].y));
    }
    return std::abs(area);
}

/// A cubic through evenly spaced values that never overshoots them (Fritsch and Butland 1984), held past the last.
float smooth_lookup(std::span<const float> values, float position) {
    const int last = static_cast<int>(values.size()) - 1;
    position = std::fmin(position, static_cast<float>(last));
    const int row = std::min(static_cast<int>(position), last - 1);
    const float rise = values[row + 1] - values[row];
    const auto slope = [&](float other) { return rise * other > 0 ? 2 * rise * other / (rise + other) : 0; };
    const float in = slope(values[row] - values[std::max(row - 1, 0)]);
    const float out = slope(values[std::min(row + 2, last)] - values[row + 1]);
    const float t = position - static_cast<float>(row);
    return values[row] + t * (in + t * (3 * rise - 2 * in - out + t * (in + out - 2 * rise)));
}

}  // namespace

float skin_friction(float speed, float length) {
    constexpr float viscosity = 1.19e-6F;  // m²/s at 15 °C.
    const float decades = std::log10(std::max(speed * length / viscosity, 1e4F)) - 2;
    return 0.075F / (decades * decades);
}

DelftSeries::DelftSeries(const Solid& hull, const Hydrostatics& wet, float draft, float keel_taper)
    : length_(static_cast<float>(wet.bounds.size().z)),
      wetted_area_(static_cast<float>(wet.wetted_area)),
      weight_(static_cast<float>(wet.volume) * gravity),
      froude_speed_(std::sqrt(gravity * length_)),
      draft_(draft) {
    const DVec3 size = wet.bounds.size();
    double midship = 0;
    for (int tenth = 3; tenth <= 7; ++tenth) {
        midship = std::max(midship, section_area(hull, wet.waterline, wet.bounds.low.z + 0.1 * tenth * size.z));
    }
    const double side = std::cbrt(wet.volume);
    const double buoyancy_aft = (wet.centre_of_buoyancy.z - wet.bounds.low.z) / size.z;
    const double flotation_aft = (wet.centre_of_flotation.z - wet.bounds.low.z) / size.z;
    const double lcb = std::clamp(buoyancy_aft, 0.5, 0.582);
    const double beam_to_length = std::clamp(size.x / size.z, 0.17, 0.366);
    const double beam_to_depth = std::clamp(size.x / size.y, 2.46, 19.38);
    const double fullness = side / size.z;
    const std::array form{1.0,
                          fullness * lcb,
                          fullness * std::clamp(wet.volume / (midship * size.z), 0.519, 0.599),
                          fullness * std::clamp(side * side / wet.waterplane_area, 0.079, 0.265),
                          fullness * beam_to_length,
                          fullness * std::clamp(buoyancy_aft / flotation_aft, 0.92, 1.002),
                          fullness * beam_to_depth,
                          fullness * std::clamp(midship / (size.x * size.y), 0.646, 0.79)};
    const double lcb_percent = 100 * (0.5 - lcb);
    const std::array heeled_form{1.0,         1 / beam_to_length,       beam_to_depth, beam_to_depth * beam_to_depth,
                                 lcb_percent, lcb_percent * lcb_percent};
    for (std::size_t row = first_upright_row; row < froude_rows; ++row) {
        const auto& terms = upright_terms[std::min(row - first_upright_row, upright_terms.size() - 1)];
        upright_[row] = std::max(upright_[row - 1], regress(terms, form));
    }
    for (std::size_t row = first_heeled_row; row < froude_rows; ++row) {
        const auto& terms = heeled_terms[std::min(row - first_heeled_row, heeled_terms.size() - 1)];
        heeled_[row] = std::max(0.0F, regress(terms, heeled_form) / 1000);
    }
    // Most models had one keel under hulls of different depths; a shallower hull than these is not a shorter keel.
    const double depth_to_draft = std::clamp(size.y / draft, 0.25, 0.6);
    const std::array<double, 4> keel_form{depth_to_draft, depth_to_draft * depth_to_draft, std::min(beam_to_depth, 7.0),
                                          keel_taper};
    std::ranges::transform(span_terms, spans_.begin(), [&](const auto& terms) { return regress(terms, keel_form); });
}

float DelftSeries::friction(float speed) const {
    return 0.5F * speed * speed * wetted_area_ * skin_friction(speed, 0.7F * length_);
}

float DelftSeries::wave_resistance(float speed, float heel) const {
    const float row = speed / (froude_speed_ * froude_step);
    const float share_of_20_degrees = 6 * std::pow(std::min(std::abs(heel), radians(35)), 1.7F);
    return weight_ * (smooth_lookup(upright_, row) + share_of_20_degrees * smooth_lookup(heeled_, row));
}

float DelftSeries::effective_draft(float speed, float heel) const {
    const float froude = std::clamp(speed / froude_speed_, 0.2F, 0.45F);
    std::array<float, 4> spans{};
    for (std::size_t row = 0; row < spans.size(); ++row) {
        spans[row] = spans_[row] * (span_at_rest[row] + span_by_froude[row] * froude);
    }
    return draft_ * smooth_lookup(spans, std::abs(heel) / radians(10));
}

}  // namespace farshore
