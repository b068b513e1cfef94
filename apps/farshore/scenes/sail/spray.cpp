#include "scenes/sail/spray.hpp"

#include <algorithm>

#include "farshore/engine/engine.hpp"
#include "farshore/render/renderer.hpp"
#include "scenes/sail/boat_meshes.hpp"

namespace farshore {
namespace {

constexpr Vec3 white{0.85F};
constexpr Vec3 fall{0, -earth_gravity, 0};
constexpr float spindrift_wind = 15;  // m/s: a near gale.

}  // namespace

Spray::Spray(Entity boat) : Script(boat) {
    boat.own(app().on_draw.connect([this](DrawList& scene) {
        // Any particle costs a pass over the whole picture.
        if (app().renderer().settings.quality != Quality::low) {
            particles_.add_to(scene.particles);
        }
    }));
}

void Spray::late_update(float dt) {
    dt = std::min(dt, 0.05F);
    wind_ = Sea::of(app().world()).wind.velocity_at(entity().transform().position + DVec3(0, 2, 0));
    particles_.advance(dt);
    throw_from_bow(-1, dt);
    throw_from_bow(1, dt);
    tear_crests(dt);
}

void Spray::throw_from_bow(float side, float dt) {
    const BoatDesign& design = entity().get<Sailboat>().design();
    const Transform boat = app().shown_transform(entity());
    const float station = random_.uniform(0.06F, 0.34F);
    const Vec3 sheer = sheer_point(design, station);
    DVec3 spot = boat.apply({0.62F * side * sheer.x, 0, sheer.z});
    const SurfaceSample water = Sea::of(app().world()).ocean.surface().sample(horizontal(spot));
    if (std::abs(water.height - spot.y) > 0.6F * design.freeboard() + 0.2F) {
        return;
    }
    spot.y = water.height;

    const auto& body = entity().get<Rigidbody>();
    const Vec3 velocity = body.velocity() + glm::cross(body.angular_velocity(), Vec3(spot - boat.position));
    const float speed = glm::length(horizontal(velocity));
    const float plunge = std::max(water.rise_rate - glm::dot(velocity, water.normal), 0.0F);
    const float vigour = std::clamp(0.3F * speed + plunge * (0.5F + 0.25F * speed) - 0.45F, 0.0F, 4.0F);
    const Vec3 outward = boat.rotation * Vec3(side, 0, -0.35F);
    for (int left = count_for(110 * vigour * dt); left > 0; --left) {
        constexpr float drag = 0.7F;
        const float strength = (0.7F + vigour) * random_.uniform(0.5F, 1.4F);
        particles_.emit({.look = {.position = spot + DVec3(boat.forward() * random_.uniform(-0.3F, 0.3F)),
                                  .radius = 0.1F + 0.05F * strength,
                                  .light = white,
                                  .opacity = 0.9F,
                                  .shape = ParticleShape::spray,
                                  .variety = random_.uniform()},
                         .velocity = 0.8F * velocity * Vec3(1, 0, 1) +
                                     (outward * random_.uniform(0.5F, 1.2F) + 1.3F * up) * strength,
                         .lifetime = 0.4F + 0.22F * strength,
                         .drag = drag,
                         .growth = 3,
                         .pull = fall + wind_ * drag});
    }
}

void Spray::tear_crests(float dt) {
    const WaveSurface& surface = Sea::of(app().world()).ocean.surface();
    const float excess = std::min(glm::length(wind_) - spindrift_wind, 10.0F);
    for (int left = count_for(150 * excess * dt); left > 0; --left) {
        const DVec2 spot =
            horizontal(entity().transform().position) + DVec2{random_.uniform(-55, 55), random_.uniform(-55, 55)};
        const SurfaceSample water = surface.sample(spot);
        // High on a crest's steep lee face.
        if (water.height > 0.5F && glm::dot(water.normal, glm::normalize(wind_)) > 0.2F) {
            constexpr float drag = 1.5F;
            particles_.emit({.look = {.position = {spot.x, water.height, spot.y},
                                      .radius = 0.9F,
                                      .light = white,
                                      .opacity = 0.7F,
                                      .shape = ParticleShape::spray,
                                      .variety = random_.uniform()},
                             .velocity = 0.2F * wind_ + up * random_.uniform(1, 3),
                             .lifetime = random_.uniform(0.7F, 1.3F),
                             .drag = drag,
                             .growth = 2.5F,
                             .streak = 0.25F,
                             .pull = 0.2F * fall + 0.7F * wind_ * drag});
        }
    }
}

}  // namespace farshore
