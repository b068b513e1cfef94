#include "scenes/space/effects.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/directions.hpp"

namespace farshore::space {
namespace {

constexpr Vec3 friendly_color{0.1F, 1, 0.22F};
constexpr Vec3 hostile_color{1, 0.07F, 0.035F};
constexpr Vec3 shield_color{0.16F, 0.5F, 1};
constexpr Vec3 ember_color{1, 0.42F, 0.11F};
constexpr Vec3 exhaust_color{1, 0.27F, 0.07F};

}  // namespace

Effects::Effects(Entity entity, const Battle& battle, const Stage& stage)
    : Script(entity),
      battle_(battle),
      stage_(stage),
      on_incident_(battle.on_incident.connect([this](const Incident& incident) { react(incident); })),
      on_draw_(app().on_draw.connect([this](DrawList& scene) { draw(scene); })) {}

Vec3 Effects::scatter(Range length) {
    const Vec3 direction = random_direction(random_);
    return direction * random_.uniform(length);
}

void Effects::throw_sparks(const DVec3& position, Vec3 velocity, int count, float speed, Vec3 light) {
    for (int spark = 0; spark < count; ++spark) {
        particles_.emit({.look = {.position = position, .radius = random_.uniform(0.2F, 0.42F), .light = light},
                         .velocity = velocity + scatter({0.2F * speed, speed}),
                         .lifetime = random_.uniform(0.3F, 0.4F + speed / 60),
                         .drag = 1.4F,
                         .growth = 0.6F,
                         .streak = 0.09F});
    }
}

void Effects::light_fire(const DVec3& position, Vec3 velocity, float radius, float lifetime, float delay) {
    particles_.emit({.look = {.position = position,
                              .radius = 0.3F * radius,
                              .light = {17, 8, 3.2F},
                              .opacity = 1,
                              .shape = ParticleShape::fire,
                              .age = -delay / lifetime,
                              .variety = random_.uniform()},
                     .velocity = velocity,
                     .lifetime = lifetime,
                     .drag = 1.5F,
                     .growth = 4});
}

void Effects::flash(const DVec3& position, Vec3 velocity, float radius, Vec3 color) {
    particles_.emit({.look = {.position = position, .radius = radius, .light = 30.0F * color},
                     .velocity = velocity,
                     .lifetime = 0.1F + radius / 250});
    light_up(position, radius, color);
}

void Effects::light_up(const DVec3& position, float radius, Vec3 color) {
    *std::ranges::min_element(flashes_, {}, [](const Flash& each) { return each.light.intensity; }) = {
        position, {color, 24 * radius * radius, 5 * radius}};
}

void Effects::explode(const DVec3& position, Vec3 velocity) {
    flash(position, velocity, 30, {1, 0.62F, 0.32F});
    particles_.emit({.look = {position, {}, 4, {0.55F, 0.7F, 1}, 0, ParticleShape::bubble},
                     .velocity = 0.6F * velocity,
                     .lifetime = 0.22F,
                     .drag = 1.5F,
                     .growth = 6});
    for (int billow = 0; billow < 16; ++billow) {
        const float share = static_cast<float>(billow) / 16;
        const Vec3 outward = scatter({4 + 10 * share, 8 + 22 * share});
        const float lifetime = random_.uniform(1.1F, 2.1F);
        light_fire(position + DVec3(0.12F * outward), 0.6F * velocity + outward, 10 - 5.5F * share, lifetime,
                   random_.uniform(0, 0.15F) * share);
    }
    throw_sparks(position, 0.6F * velocity, 90, 95, 45.0F * ember_color);
    for (int piece = 0; piece < 11; ++piece) {
        const Pose pose{position + DVec3(scatter({1, 4})), Quat(up, random_direction(random_))};
        shards_[next_shard_++ % shards_.size()] = {pose,
                                                   pose,
                                                   0.7F * velocity + scatter({12, 42}),
                                                   scatter({2, 9}),
                                                   random_.uniform(0.6F, 1.6F),
                                                   random_.uniform(2, 4)};
    }
}

void Effects::react(const Incident& incident) {
    using Kind = Incident::Kind;
    const auto& [kind, position, velocity, outward, shielded] = incident;
    if (kind == Kind::enemy_shot) {
        flash(position, velocity, 3, hostile_color);
    } else if (kind == Kind::rock_struck) {
        flash(position + DVec3(outward), velocity, 4, ember_color);
        throw_sparks(position, 14.0F * outward, 10, 22, 25.0F * ember_color);
        light_fire(position, 4.0F * outward, 2.5F, 0.7F);
    } else if (kind == Kind::fighter_struck) {
        const DVec3 spot = position + DVec3(outward * (shielded ? fighter_radius : 3));
        flash(spot, velocity, 5, shielded ? shield_color : ember_color);
        throw_sparks(spot, 0.8F * velocity + 12.0F * outward, 12, 36, 30.0F * (shielded ? shield_color : ember_color));
        if (shielded) {
            particles_.emit({.look = {position, {}, 9.5F, 1.3F * shield_color, 0, ParticleShape::bubble},
                             .velocity = velocity,
                             .lifetime = 0.25F});
        }
    } else if (kind == Kind::player_struck) {
        light_up(position + DVec3(outward * 2.0F * player_radius), 4, shielded ? shield_color : ember_color);
    } else if (kind == Kind::kill || kind == Kind::defeat) {
        explode(position + DVec3(outward * 16.0F), velocity);
    } else if (kind == Kind::wave) {
        for (const auto& fighter : battle_.fighters) {
            if (fighter) {
                flash(fighter->pose.position, fighter->velocity(), 40, shield_color);
            }
        }
    } else if (kind == Kind::restart) {
        particles_.clear();
        shards_ = {};
    }
}

/// Burning wreckage and holed fighters leave a trail.
void Effects::smoulder() {
    for (const Shard& shard : shards_) {
        if (shard.seconds_left > 2.2F) {
            light_fire(shard.pose.position, 0.72F * shard.velocity + scatter({0, 3}), 1.0F * shard.size, 0.6F);
        }
    }
    for (const auto& fighter : battle_.fighters) {
        if (fighter && fighter->armour.hull < fighter->armour.full) {
            light_fire(fighter->pose.position - DVec3(3.0F * fighter->forward()),
                       0.7F * fighter->velocity() + scatter({0, 4}), 2.2F, 0.7F);
        }
    }
}

void Effects::late_update(float dt) {
    dt = battle_.phase == Phase::paused ? 0 : dt;
    particles_.advance(dt);
    for (Shard& shard : shards_) {
        shard.last_pose = shard.pose;
        if (shard.seconds_left > 0) {
            shard.seconds_left -= dt;
            shard.pose.position += DVec3(shard.velocity * dt);
            shard.pose.rotation = glm::normalize(Quat(1, shard.spin * (dt / 2)) * shard.pose.rotation);
        }
    }
    for (Flash& each : flashes_) {
        each.light.intensity *= each.light.intensity > 1 ? std::exp(-(3 + 100 / each.light.range) * dt) : 0;
    }
    seconds_to_smoke_ -= dt;
    if (seconds_to_smoke_ < 0) {
        seconds_to_smoke_ = 0.03F;
        smoulder();
    }
}

void Effects::draw(DrawList& scene) {
    // Room for the busiest moment, so that no frame has to make any.
    scene.meshes.reserve(battle_.field.rocks().size() + 3 * max_fighters + shards_.size());
    scene.lights.reserve(battle_.bolts.settings().capacity);
    particles_.add_to(scene.particles);
    for (const Shard& shard : shards_) {
        if (shard.seconds_left > 0) {
            scene.meshes.push_back({shard_mesh_, stage_.plating(), shard.pose, shard.last_pose,
                                    Vec3(shard.size * std::min(shard.seconds_left, 1.0F)), false});
        }
    }
    for (const auto& [position, light] : flashes_) {
        if (light.intensity > 1) {
            // A fireball is not a point, so flying through its middle must not be blinding.
            const auto distance = static_cast<float>(glm::distance(position, scene.view.pose.position));
            scene.lights.push_back(
                {position, {light.color, std::min(light.intensity, 14 * distance * distance), light.range}});
        }
    }
    draw_bolts(scene);
    draw_ships(scene);
    draw_dust(scene);
}

void Effects::draw_bolts(DrawList& scene) const {
    const BoltSettings& settings = battle_.bolts.settings();
    const auto lag =
        battle_.phase == Phase::paused ? 0 : static_cast<float>((1 - app().step_share()) * app().settings().step);
    for (const Bolt& bolt : battle_.bolts.live()) {
        const DVec3 position = bolt.position - DVec3(bolt.velocity * lag);
        const Vec3 color = bolt.team == player_team ? friendly_color : hostile_color;
        const float flown = std::max(bolt.age - lag, 0.0F) * settings.speed;
        const auto distance = static_cast<float>(glm::distance(position, scene.view.pose.position));
        // It leaves the muzzle thin, and far away it is fattened so that it can still be followed.
        scene.particles.push_back({.position = position,
                                   .tail = -bolt.aim * std::min(flown, 22.0F),
                                   .radius = std::min(0.15F + 0.016F * distance, 0.75F + 0.004F * distance),
                                   .light = color * (42 * std::min(3 * (settings.lifetime - bolt.age), 1.0F))});
        scene.lights.push_back({position, {color, std::min(20 + 12 * distance, 700.0F), 30}});
    }
}

void Effects::draw_ships(DrawList& scene) const {
    for (std::size_t cannon = 0; cannon < 2; ++cannon) {
        if (const float heat = std::pow(stage_.recoil(cannon), 3.0F); heat > 0.02F) {
            const Vec3 ahead = scene.view.pose.rotation * Vec3(0, 0, -1);
            scene.particles.push_back(
                {stage_.shown_muzzle(cannon) + DVec3(0.3F * ahead), 3.0F * ahead, 0.27F, friendly_color * (30 * heat)});
        }
    }
    for (std::size_t slot = 0; slot < max_fighters; ++slot) {
        if (!battle_.fighters[slot]) {
            continue;
        }
        const Pose pose = stage_.shown_fighter(slot);
        const Vec3 astern = pose.rotation * Vec3(0, 0, 1);
        for (const float side : {-1.0F, 1.0F}) {
            const DVec3 nozzle = pose.position + DVec3(pose.rotation * (exhaust_place * Vec3(side, 1, 1)));
            const DVec3 wing_tip = pose.position + DVec3(pose.rotation * (beacon_place * Vec3(side, 1, 1)));
            const auto distance = static_cast<float>(glm::distance(wing_tip, scene.view.pose.position));
            scene.particles.push_back({wing_tip, {}, 0.5F + 0.007F * distance, 14.0F * hostile_color});
            scene.particles.push_back({nozzle, astern * 7.0F, 1.7F, 16.0F * exhaust_color});
            scene.particles.push_back(
                {nozzle, astern * (0.55F * battle_.fighters[slot]->speed), 0.9F, 3.0F * exhaust_color});
        }
    }
}

/// Motes that are fixed in the world, in a cube that wraps round the camera. Their streaks are what shows speed.
void Effects::draw_dust(DrawList& scene) const {
    constexpr double cube = 120;
    Random random(2);
    for (int mote = 0; mote < 420; ++mote) {
        const DVec3 home = DVec3{random.uniform(), random.uniform(), random.uniform()} * cube;
        const DVec3 offset = glm::mod(home - scene.view.pose.position, cube) - cube / 2;
        const auto distance = static_cast<float>(glm::length(offset));
        const float shown = (1 - glm::smoothstep(30.0F, 60.0F, distance)) * glm::smoothstep(4.0F, 10.0F, distance);
        if (shown > 0) {
            const float speed = battle_.player.speed;
            scene.particles.push_back({scene.view.pose.position + offset,
                                       battle_.player.velocity() * (0.03F + 0.0003F * speed), 0.05F,
                                       Vec3(0.7F, 0.85F, 1) * (shown * (1.5F + 0.035F * speed))});
        }
    }
}

}  // namespace farshore::space
