// Phases, waves and targets. What happens in a step is in combat.cpp.
#include "scenes/space/battle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "farshore/core/directions.hpp"

namespace farshore::space {
namespace {

constexpr float seconds_between_waves = 4;
constexpr float repair_after_wave = 25;
constexpr float arrival_distance = 660;

PursuitSettings skill(bool ace) {
    return ace ? PursuitSettings{.speed = {46, 76}, .turn_rate = 1.2F, .jink = 0.4F} : PursuitSettings{};
}

}  // namespace

void Armour::absorb(float damage) {
    const float stopped = std::min(damage, shield);
    shield -= stopped;
    hull = std::max(hull - (damage - stopped), 0.0F);
    seconds_unhurt = 0;
}

void Armour::recharge(float dt) {
    constexpr float delay = 4;
    constexpr float share_a_second = 0.11F;
    seconds_unhurt += dt;
    if (seconds_unhurt > delay) {
        shield = std::min(shield + share_a_second * full * dt, full);
    }
}

Fighter::Fighter(const Pose& start, std::uint64_t seed, bool is_ace)
    : Pursuer(start, seed, skill(is_ace)), ace(is_ace), armour(is_ace ? 50 : 30) {}

Battle::Battle(std::uint64_t seed, std::size_t rocks) : field(seed, rocks), seed_(seed), random_(hash(seed)) {
    player.speed = 0;
    spheres_.reserve(1 + max_fighters + rocks);
    teams_.reserve(1 + max_fighters);
    slots_.reserve(max_fighters);
}

void Battle::obey(Order order) {
    const bool flying = phase == Phase::flying;
    if (order == Order::restart || (order == Order::engage && phase == Phase::lost)) {
        restart();
    } else if (order == Order::engage && !flying) {
        enter(Phase::flying);
    } else if (order == Order::pause && flying) {
        enter(Phase::paused);
    } else if (order == Order::shoot && flying) {
        trigger_tapped_ = true;
    } else if (order == Order::next_target && flying) {
        lock_next();
    }
}

void Battle::hold(const FlightControls& held, bool trigger) {
    controls = held;
    trigger_held_ = trigger;
}

void Battle::nudge(Vec2 push) {
    if (phase == Phase::flying) {
        player.nudge(push);
    }
}

void Battle::enter(Phase next) {
    phase = next;
    seconds_in_phase = 0;
}

void Battle::restart() {
    random_ = Random(hash(seed_, deaths));
    player = PlayerFlight();
    armour = Armour(armour.full);
    fighters = {};
    locked.reset();
    bolts.clear();
    tally = {};
    seconds_to_wave = 0;
    enter(Phase::flying);
    on_incident.emit({Incident::Kind::restart});
}

void Battle::step(float dt) {
    seconds_in_phase += dt;
    if (phase == Phase::paused) {
        return;
    }
    if (phase == Phase::flying && hostiles() == 0) {
        seconds_to_wave -= dt;
        if (seconds_to_wave <= 0) {
            send_wave();
        }
    }
    if (!target()) {
        lock_next();
    }
    fire_cannons(dt);
    gather_spheres();
    fly(dt);
    for (const BoltHit& hit : bolts.step(dt, spheres_, teams_)) {
        land(hit);
    }
    collide(dt);
}

void Battle::send_wave() {
    totals.wave = std::max(totals.wave, ++tally.wave);
    seconds_to_wave = seconds_between_waves;
    armour.hull = std::min(armour.hull + repair_after_wave, armour.full);

    // From ahead, but more from the middle of the belt the farther out the player is, which draws the fight back there.
    const Vec3 bearing =
        glm::normalize(player.forward() - Vec3(player.pose.position) / 450.0F + 0.15F * random_direction(random_));
    const std::size_t count = std::min(static_cast<std::size_t>(1 + 2 * tally.wave), max_fighters);
    for (std::size_t slot = 0; slot < count; ++slot) {
        const Vec3 way = glm::normalize(bearing + 0.4F * random_direction(random_));
        DVec3 place = player.pose.position + DVec3(way) * (arrival_distance + 45.0 * slot);
        do {
            place += DVec3(random_direction(random_) * 70.0F);
        } while (std::ranges::any_of(
            field.rocks(), [&](const Rock& rock) { return glm::distance(place, rock.position) < rock.radius + 45; }));
        const Quat facing(Vec3(0, 0, -1), glm::normalize(Vec3(player.pose.position - place)));
        fighters[slot].emplace(Pose{place, facing}, random_.bits(), std::cmp_less(slot + 2, tally.wave));
    }
    locked.reset();
    on_incident.emit({Incident::Kind::wave});
}

void Battle::lock_next() {
    // With no target, the handiest one; otherwise each in turn.
    const bool cycles = target() != nullptr;
    const std::size_t last = locked.value_or(0);
    double best = infinity;
    locked.reset();
    for (std::size_t slot = 0; slot < max_fighters; ++slot) {
        if (!fighters[slot]) {
            continue;
        }
        const DVec3 gap = fighters[slot]->pose.position - player.pose.position;
        const double cost = cycles ? static_cast<double>((slot + max_fighters - last - 1) % max_fighters)
                                   : 1.6 * glm::length(gap) - glm::dot(gap, DVec3(player.forward()));
        if (cost < best) {
            best = cost;
            locked = slot;
        }
    }
}

void Battle::count(int Tally::* figure) {
    ++(tally.*figure);
    ++(totals.*figure);
}

std::optional<Lead> Battle::lead() const {
    return target() ? lead_point({player.pose.position, player.velocity()}, target()->sphere(), bolts.settings().speed)
                    : std::nullopt;
}

int Battle::hostiles() const {
    return static_cast<int>(std::ranges::count_if(fighters, &std::optional<Fighter>::has_value));
}

void Battle::add_to(StateHash& hash) const {
    const auto add = [&](const auto&... values) { (hash.add(values), ...); };
    add(phase, seconds_in_phase, player.pose, player.speed, player.throttle, player.stick(), player.spin(), armour,
        locked.value_or(max_fighters), seconds_to_wave, tally, totals, deaths, random_, reload_, barrel_,
        seconds_to_next_crash_, controls.steer, controls.roll, controls.throttle, controls.afterburner, trigger_held_);
    for (const auto& fighter : fighters) {
        if (fighter) {
            add(fighter->pose, fighter->speed, fighter->armour, fighter->reload);
        }
    }
    for (const Rock& rock : field.rocks()) {
        add(rock.position, rock.velocity, rock.rotation);
    }
    for (const Bolt& bolt : bolts.live()) {
        add(bolt.position, bolt.velocity, bolt.age, bolt.team);
    }
}

}  // namespace farshore::space
