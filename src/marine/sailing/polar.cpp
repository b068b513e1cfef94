#include "farshore/marine/polar.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "farshore/core/function_ref.hpp"
#include "farshore/core/require.hpp"
#include "sailing/finite_wing.hpp"

namespace farshore {
namespace {

constexpr float right_angle = pi / 2;
constexpr float same_angle = 1e-6F;
constexpr float stall_width = radians(10);

FoilCoefficients flat_plate(float angle, float zero_lift_drag) {
    const float sine = std::sin(angle);
    return {.lift = std::sin(2 * angle), .drag = std::lerp(zero_lift_drag, 2.0F, sine * sine)};
}

PolarSample mirrored(const PolarSample& sample, float about = 0) {
    return {.angle = 2 * about - sample.angle, .lift = -sample.lift, .drag = sample.drag};
}

void sort_by_angle(std::vector<PolarSample>& samples) {
    std::ranges::reverse(samples);
    std::ranges::stable_sort(samples, {}, &PolarSample::angle);
    const auto repeats = std::ranges::unique(
        samples, [](float a, float b) { return std::abs(a - b) < same_angle; }, &PolarSample::angle);
    samples.erase(repeats.begin(), repeats.end());
}

/// From the line through the first samples. Zero unless that gives the angle of a usual cambered section.
float zero_lift_angle(const std::vector<PolarSample>& samples) {
    const PolarSample& first = samples.front();
    const PolarSample& next = *std::ranges::lower_bound(samples.begin() + 1, samples.end() - 1,
                                                        first.angle + radians(2), {}, &PolarSample::angle);
    const float slope = (next.lift - first.lift) / (next.angle - first.angle);
    const float angle = slope > 1 ? first.angle - first.lift / slope : 0;
    return angle < radians(-0.25F) && angle > radians(-15) ? angle : 0;
}

void add_negative_angles(std::vector<PolarSample>& samples) {
    const float about = samples.back().angle > radians(179) ? 0 : zero_lift_angle(samples);
    std::vector<PolarSample> both;
    for (const PolarSample& sample : std::views::reverse(samples)) {
        // Lift at 0 makes a step there, which needs two samples.
        both.push_back(mirrored(sample, sample.angle - about < same_angle ? about - same_angle : about));
    }
    both.insert(both.end(), samples.begin(), samples.end());
    samples = std::move(both);
}

/// Samples from just past `last` to π: a flat plate, plus `last`'s difference from one, which dies away.
std::vector<PolarSample> past_stall(const PolarSample& last, float least_drag) {
    const FoilCoefficients plate = flat_plate(last.angle, least_drag);
    const bool viterna = last.angle > radians(2) && last.angle < radians(80);
    const float fade = std::min(radians(20), pi - last.angle);
    const int count = static_cast<int>(std::ceil(degrees(pi - last.angle - same_angle)));
    std::vector<PolarSample> samples;
    for (int left = count - 1; left >= 0; --left) {
        const float angle = pi - radians(static_cast<float>(left));
        const float drag_share =
            std::max(0.0F, viterna ? std::cos(angle) / std::cos(last.angle) : 1 - (angle - last.angle) / fade);
        const float lift_share = viterna && angle < right_angle
                                     ? drag_share * drag_share * std::sin(last.angle) / std::sin(angle)
                                     : drag_share;
        const FoilCoefficients here = flat_plate(angle, least_drag);
        samples.push_back({.angle = angle,
                           .lift = here.lift + lift_share * (last.lift - plate.lift),
                           .drag = std::max(least_drag, here.drag + drag_share * (last.drag - plate.drag))});
    }
    return samples;
}

/// Attached flow up to `stall`, then a smooth change to a flat plate.
TablePolar stalling_polar(float stall, float zero_lift_drag, FunctionRef<FoilCoefficients(float)> attached) {
    std::vector<PolarSample> samples;
    const auto add = [&](float angle) {
        const FoilCoefficients before = attached(std::min(angle, stall));
        const FoilCoefficients after = flat_plate(angle, zero_lift_drag);
        const float stalled = glm::smoothstep(stall, stall + stall_width, angle);
        samples.push_back({.angle = angle,
                           .lift = std::lerp(before.lift, after.lift, stalled),
                           .drag = std::lerp(before.drag, after.drag, stalled)});
    };
    add(stall);
    for (int degree = 0; degree <= 180; ++degree) {
        add(radians(static_cast<float>(degree)));
    }
    return TablePolar(std::move(samples));
}

}  // namespace

TablePolar::TablePolar(std::vector<PolarSample> samples) : samples_(std::move(samples)) {
    for (PolarSample& sample : samples_) {
        require_within("a polar's angle, in degrees,", degrees(sample.angle), -360.001, 360.001);
        require_within("a polar's lift coefficient", sample.lift, -20, 20);
        require_within("a polar's drag coefficient", sample.drag, 0, 20);
        if (std::abs(sample.angle) > pi + same_angle) {
            sample.angle -= std::copysign(2 * pi, sample.angle);
        }
    }
    sort_by_angle(samples_);
    if (samples_.size() < 2) {
        throw Error("a polar needs at least two different angles; this has {}", samples_.size());
    }
    given_ = {.low = samples_.front().angle, .high = samples_.back().angle};
    if (given_.low >= 0) {
        add_negative_angles(samples_);
    }
    const float least_drag = std::ranges::min(samples_, {}, &PolarSample::drag).drag;
    const std::vector<PolarSample> above = past_stall(samples_.back(), least_drag);
    std::vector<PolarSample> below = past_stall(mirrored(samples_.front()), least_drag);
    std::ranges::transform(below, below.begin(), [](const PolarSample& sample) { return mirrored(sample); });
    samples_.insert(samples_.begin(), below.rbegin(), below.rend());
    samples_.insert(samples_.end(), above.begin(), above.end());
}

FoilCoefficients TablePolar::at(float angle) const {
    if (std::abs(angle) > pi) {
        angle = std::remainder(angle, 2 * pi);
    }
    const auto high =
        std::ranges::upper_bound(samples_.begin() + 1, samples_.end() - 1, angle, {}, &PolarSample::angle);
    const PolarSample& low = *(high - 1);
    const float along = std::clamp((angle - low.angle) / std::max(high->angle - low.angle, 1e-9F), 0.0F, 1.0F);
    return {.lift = glm::mix(low.lift, high->lift, along), .drag = glm::mix(low.drag, high->drag, along)};
}

TablePolar symmetric_foil_polar(const SymmetricFoilSettings& settings) {
    require_within("lift_slope", settings.lift_slope, 0, 15);
    require_within("stall_angle, in degrees,", degrees(settings.stall_angle), 0.999, 60.001);
    require_within("zero_lift_drag", settings.zero_lift_drag, 0, 1);
    return stalling_polar(settings.stall_angle, settings.zero_lift_drag, [&](float angle) {
        // A section's drag about doubles by a lift of 1 (Hoerner 1965).
        const float lift = settings.lift_slope * angle;
        return FoilCoefficients{.lift = lift, .drag = settings.zero_lift_drag * (1 + lift * lift)};
    });
}

TablePolar cambered_sail_polar(const CamberedSailSettings& settings) {
    require_within("zero_angle_lift", settings.zero_angle_lift, 0, 2);
    require_within("lift_slope", settings.lift_slope, 0.1, 15);
    require_within("max_lift", settings.max_lift, settings.zero_angle_lift,
                   settings.zero_angle_lift + settings.lift_slope);
    require_within("zero_lift_drag", settings.zero_lift_drag, 0, 1);
    require_within("aspect_ratio", settings.aspect_ratio, 0.5, 1000);
    const float stall = (settings.max_lift - settings.zero_angle_lift) / settings.lift_slope;
    return stalling_polar(stall, settings.zero_lift_drag, [&](float angle) {
        const float lift = settings.zero_angle_lift + settings.lift_slope * angle;
        return FoilCoefficients{.lift = lift,
                                .drag = settings.zero_lift_drag + lift * lift / (pi * settings.aspect_ratio)};
    });
}

std::shared_ptr<const Polar> finite_wing(const Polar& section, const Wing& wing) {
    const float downwash = 1 / (pi * wing.aspect_ratio);
    const float relaxation = 0.7F / (1 + 2 * pi * downwash);
    std::vector<PolarSample> samples;
    for (int degree = -180; degree <= 180; ++degree) {
        const float angle = radians(static_cast<float>(degree));
        float lift = 0;
        for (int pass = 0; pass < 24; ++pass) {
            lift = std::lerp(lift, section.at(angle - lift * downwash).lift, relaxation);
        }
        const float induced = wing.with_induced_drag ? lift * lift * downwash : 0;
        samples.push_back({.angle = angle,
                           .lift = lift * wing.lift_factor,
                           .drag = section.at(angle - lift * downwash).drag + induced});
    }
    return std::make_shared<TablePolar>(std::move(samples));
}

}  // namespace farshore
