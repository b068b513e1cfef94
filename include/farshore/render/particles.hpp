#pragma once

#include <cstdint>
#include <vector>

#include "farshore/core/math.hpp"

namespace farshore {

enum class ParticleShape : std::uint32_t {
    glow,    ///< A hot core in a soft halo: a spark, a flash or, with a tail, a bolt.
    fire,    ///< A billow that cools to smoke as it ages.
    bubble,  ///< A thin shell, brightest at its rim.
    spray,   ///< A puff of drops that thins as it ages. Its `light` is its colour, which the sun and sky light.
};

/// A soft, round light that faces the camera. It is drawn after anti-aliasing, so it never smears, and before bloom.
struct ParticleDraw {
    DVec3 position{0};
    Vec3 tail{0};  ///< From the position to where it has faded.
    float radius = 1;
    Vec3 light{1};      ///< Radiance at its brightest.
    float opacity = 0;  ///< How much of what is behind it is hidden. At 0 it only adds light.
    ParticleShape shape = ParticleShape::glow;
    float age = 0;      ///< From 0 to 1.
    float variety = 0;  ///< From 0 to 1; it picks the pattern of fire or spray.
};

struct Particle {
    ParticleDraw look;  ///< At its birth. A negative age is a delay, in lifetimes.
    Vec3 velocity{0};
    float lifetime = 1;  ///< Seconds.
    float drag = 0;      ///< Per second.
    float growth = 1;    ///< Its last radius over its first. It grows fastest when young.
    float streak = 0;    ///< Its tail is the way that it came in this many seconds.
    Vec3 pull{0};        ///< m/s², from gravity and from its drag in a wind.
};

/// Short-lived particles that move and fade by themselves. They are for the eye, and no part of a simulation.
class Particles {
public:
    explicit Particles(std::size_t capacity = 2048) : capacity_(capacity) { live_.reserve(capacity); }

    /// Does nothing while the pool is full.
    void emit(const Particle& particle);
    void advance(float dt);
    void add_to(std::vector<ParticleDraw>& draws) const;

    std::size_t count() const { return live_.size(); }
    void clear() { live_.clear(); }

private:
    std::size_t capacity_;
    std::vector<Particle> live_;
};

}  // namespace farshore
