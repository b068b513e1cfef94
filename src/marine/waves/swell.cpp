// Linear (Airy) waves, summed one by one.
#include <algorithm>

#include "farshore/marine/wave_swell.hpp"
#include "waves/checks.hpp"
#include "waves/field_pool.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "waves/swell.cpp"
#include <hwy/foreach_target.h>

#include "waves/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE::waves {
namespace {

void add_swell(const SwellField& field, FieldBlock& block, float weight) {
    for (const SwellWave& wave : field.waves()) {
        const DVec2 turns = wave.direction * (wave.wavenumber / full_turn);
        const Vec2 k(wave.direction * wave.wavenumber);
        const Vec2 sway = Vec2(wave.direction) * (wave.sway * weight);
        const Vec3 size(sway.x, wave.amplitude * weight, sway.y);
        for (int i = 0; i < block.count; i += lanes) {
            const Phasor at = phasor(turns_at(&block.x[i], &block.z[i], turns.x, turns.y, wave.phase / full_turn));
            for (int axis = 0; axis < 3; ++axis) {
                const Floats per_radian = hn::Mul(axis == 1 ? at.sine : at.cosine, splat(-size[axis]));
                add_product(axis == 1 ? at.cosine : hn::Neg(at.sine), splat(size[axis]), &block.shift[axis][i]);
                add_product(per_radian, splat(k.x), &block.along_x[axis][i]);
                add_product(per_radian, splat(k.y), &block.along_z[axis][i]);
                add_product(per_radian, splat(static_cast<float>(-wave.frequency)), &block.velocity[axis][i]);
            }
        }
    }
    for (int i = 0; i < block.count; i += lanes) {
        add_product(splat(field.lift()), splat(weight), &block.shift[1][i]);
    }
}

WaterFlow swell_flow(std::span<const SwellWave> waves, DVec2 grid_point, float depth, float bed) {
    using Values = std::array<float, SwellField::max_waves>;
    Values wavenumbers{};
    Values turns{};
    for (std::size_t i = 0; i < waves.size(); ++i) {
        wavenumbers[i] = static_cast<float>(waves[i].wavenumber);
        turns[i] = waves[i].phase_at(grid_point) * static_cast<float>(1 / full_turn);
    }
    Values cosines;
    Values sines;
    Values widths;
    Values heights;
    for (std::size_t i = 0; i < waves.size(); i += lanes) {
        const Phasor at = phasor(load(&turns[i]));
        const OrbitDecay orbit = orbit_decay(load(&wavenumbers[i]), depth, bed);
        store(at.cosine, &cosines[i]);
        store(at.sine, &sines[i]);
        store(orbit.horizontal, &widths[i]);
        store(orbit.vertical, &heights[i]);
    }
    WaterFlow sum;
    for (std::size_t i = 0; i < waves.size(); ++i) {
        const SwellWave& wave = waves[i];
        const auto frequency = static_cast<float>(wave.frequency);
        const float speed = wave.amplitude * frequency;
        const float reach = std::isinf(bed) ? 1 : 1 / std::tanh(wavenumbers[i] * bed);
        const Vec3 direction(wave.direction.x, 0, wave.direction.y);
        const Vec3 along = direction * (speed * widths[i] * reach);
        const Vec3 upwards = up * (speed * heights[i]);
        // The drift that `FeltDrift` explains.
        const Vec3 drift = (direction * (upwards.y * wave.amplitude) + along * wave.sway) * (wavenumbers[i] / 2);
        sum.velocity += along * cosines[i] + upwards * sines[i] + drift;
        sum.acceleration += frequency * (along * sines[i] - upwards * cosines[i]);
    }
    return sum;
}

}  // namespace
}  // namespace farshore::HWY_NAMESPACE::waves
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore {
namespace {

HWY_EXPORT_T(swell_table, waves::add_swell);
HWY_EXPORT_T(flow_table, waves::swell_flow);

}  // namespace

float SwellWave::phase_at(DVec2 grid_point) const {
    return static_cast<float>(reduce_angle(wavenumber * glm::dot(direction, grid_point) + phase));
}

void SwellField::add(const SwellWave& wave) {
    require_within("the number of swell waves", static_cast<double>(count_ + 1), 1, max_waves);
    waves_[count_++] = wave;
    lift_ += static_cast<float>(wave.wavenumber) * wave.amplitude * wave.sway / 2;
    flat_distance_ = std::min(flat_distance_, static_cast<float>(0.01 / wave.wavenumber));
}

void SwellField::add_to(FieldBlock& block, float weight) const {
    if (count_ > 0) {
        HWY_DYNAMIC_DISPATCH_T(swell_table)(*this, block, weight);
    }
}

WaterFlow SwellField::flow(DVec2 grid_point, float depth) const {
    return HWY_DYNAMIC_DISPATCH_T(flow_table)(waves(), grid_point, depth, static_cast<float>(depth_));
}

RegularWave::RegularWave(const RegularWaveSettings& settings)
    : depth_(settings.depth), fields_(std::make_shared<FieldPool<SwellField>>()) {
    require_within("the wave's height in metres", settings.height, 0, 100);
    require_within("the wave's period in seconds", settings.period, 0.1, 1e5);
    require_within("the wave's choppiness", settings.choppiness, 0, 2);
    check_bearing("the wave's bearing", settings.from);
    check_depth(depth_);

    const double frequency = full_turn / settings.period;
    const double k = wavenumber(frequency, depth_);
    // Miche's limit of steepness, and McCowan's for a solitary wave.
    const double highest = std::min(0.142 * std::tanh(k * depth_) * full_turn / k, 0.78 * depth_);
    if (settings.height > highest) {
        throw Error(
            "a wave {:g} m high with a period of {:g} s is too steep{} and would break; its height must be at most "
            "{:.3g} m",
            settings.height, settings.period, k * depth_ < 3 ? " for the depth" : "", highest);
    }
    wave_ = {.direction = direction_from(settings.from),
             .wavenumber = k,
             .frequency = frequency,
             .amplitude = static_cast<float>(settings.height / 2),
             .sway = static_cast<float>(settings.choppiness * settings.height / 2 / std::tanh(k * depth_))};
}

WaveSurface RegularWave::at(double time) const {
    check_time(time);
    SwellWave wave = wave_;
    wave.phase = reduce_angle(-wave.frequency * time);
    std::shared_ptr<SwellField> field = fields_->take();
    *field = SwellField(depth_);
    field->add(wave);
    return WaveSurface(std::move(field));
}

}  // namespace farshore
#endif
