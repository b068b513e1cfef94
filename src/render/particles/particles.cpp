#include "farshore/render/particles.hpp"

#include <cmath>

#include "farshore/core/require.hpp"

namespace farshore {

void Particles::emit(const Particle& particle) {
    require_within("a particle's lifetime", particle.lifetime, 1e-6, 1e9);
    if (live_.size() < capacity_) {
        live_.push_back(particle);
    }
}

void Particles::advance(float dt) {
    for (Particle& particle : live_) {
        particle.look.position += DVec3(particle.velocity * dt);
        particle.velocity = particle.velocity * std::exp(-particle.drag * dt) + particle.pull * dt;
        particle.look.age += dt / particle.lifetime;
    }
    std::erase_if(live_, [](const Particle& particle) { return particle.look.age >= 1; });
}

void Particles::add_to(std::vector<ParticleDraw>& draws) const {
    draws.reserve(2 * capacity_);
    for (const Particle& particle : live_) {
        if (particle.look.age < 0) {
            continue;
        }
        ParticleDraw& draw = draws.emplace_back(particle.look);
        const float left = 1 - draw.age;
        draw.radius *= std::lerp(particle.growth, 1.0F, left * left * left);
        draw.tail -= particle.velocity * particle.streak;
        draw.opacity *= left;
        // A fire cools by its age alone, and spray keeps its colour.
        draw.light *= draw.shape == ParticleShape::fire || draw.shape == ParticleShape::spray ? 1 : left * left;
    }
}

}  // namespace farshore
