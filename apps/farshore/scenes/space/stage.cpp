#include "scenes/space/stage.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/world/world.hpp"

namespace farshore::space {
namespace {

constexpr float afterburner_kick = radians(10);
constexpr Vec3 coil_glow{0.25F, 1.6F, 0.45F};

Environment deep_space(std::uint64_t seed) {
    const Vec3 to_planet = direction_in_sky(radians(-40), radians(-17));
    return {.sun = {.direction = direction_in_sky(radians(33), radians(21)),
                    .color = {1, 0.95F, 0.88F},
                    .intensity = 11,
                    .shadow_range = {6, 600}},
            .sky = std::nullopt,
            .stars = Stars{.galactic_pole = {0.62F, 0.76F, 0.12F}, .seed = static_cast<std::uint32_t>(seed)},
            .flare = LensFlare{},
            .planet = Planet{.direction = to_planet,
                             .angular_radius = radians(31),
                             .axis = {0.3F, 0.9F, -0.35F},
                             .seed = static_cast<std::uint32_t>(seed)},
            // The planet's light, and a little from the stars.
            .hemisphere = {.sky = {0.2F, 0.19F, 0.26F}, .ground = {0.32F, 0.5F, 0.82F}, .axis = -to_planet},
            .exposure = 1.15F,
            .bloom = 0.06F};
}

MaterialHandle lamp_material(Vec3 light) {
    return make_material({.color = Vec3(0), .emissive = light});
}

Entity add_child(Entity parent, std::string name, const Transform& transform = {}) {
    const Entity child = parent.world().create(std::move(name), transform);
    child.set_parent(parent);
    return child;
}

}  // namespace

Stage::Stage(Entity entity, const Battle& battle, std::uint64_t seed)
    : Script(entity),
      battle_(battle),
      fighter_models_{make_fighter({0.75F, 0.05F, 0.03F}), make_fighter({0.95F, 0.46F, 0.04F})},
      on_incident_(battle.on_incident.connect([this](const Incident& incident) { react(incident); })) {
    app().environment = deep_space(seed);
    add_ship();
    const Entity wing = entity.world().create("Fighters");
    const MaterialHandle lamps = lamp_material({9, 1.3F, 0.35F});
    for (std::size_t slot = 0; slot < max_fighters; ++slot) {
        fighters_[slot] = add_model("Fighter " + std::to_string(slot + 1), wing, fighter_models_[0], lamps);
        fighters_[slot].add<Interpolated>();
        show_fighter(slot);
    }
    add_rocks(seed);
}

Entity Stage::add_model(std::string name, Entity parent, const Model& model, const MaterialHandle& lamps) const {
    const Entity hull = add_child(parent, std::move(name));
    hull.add<MeshRenderer>({model.hull, plating_});
    add_child(hull, "Lamps").add<MeshRenderer>({model.lamps, lamps, false});
    return hull;
}

void Stage::add_ship() {
    ship_ = entity().world().create("Ship");
    ship_.add<Interpolated>();
    eye_ = add_child(ship_, "Eye");
    eye_.add<Camera>({.field_of_view = resting_field_of_view, .near = 0.1F});

    const Entity cockpit = add_model("Cockpit", eye_, make_cockpit(), lamp_material({0.5F, 2.6F, 3.6F}));
    add_child(cockpit, "Screens")
        .add<MeshRenderer>({make_dash_screens(),
                            make_material({.roughness = 0.6F, .metallic = 1, .emissive = {0.008F, 0.022F, 0.034F}}),
                            false});
    add_child(cockpit, "Instrument glow", {.position = {0, -0.2F, -0.55F}})
        .add<PointLight>({.color = {0.45F, 0.8F, 1}, .intensity = 0.45F, .range = 2.2F});
    const Model cannon = make_cannon();
    for (std::size_t side = 0; side < 2; ++side) {
        coils_[side] = lamp_material(coil_glow);
        cannons_[side] = add_model(side == 0 ? "Left cannon" : "Right cannon", cockpit, cannon, coils_[side]);
    }
}

void Stage::add_rocks(std::uint64_t seed) {
    constexpr std::size_t shapes = 3;
    std::array<MeshHandle, 3 * shapes> meshes;
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        meshes[index] = make_rock(hash(seed, index), static_cast<int>(index / shapes));
    }
    const MaterialHandle stone = make_material(rock_material());
    const Entity belt = entity().world().create("Asteroids");
    for (const Rock& rock : battle_.field.rocks()) {
        const auto detail = static_cast<std::size_t>(rock.radius > 12) + static_cast<std::size_t>(rock.radius > 38);
        const MeshHandle& mesh = meshes[detail * shapes + rocks_.size() % shapes];
        rocks_.push_back(add_child(belt, "Rock " + std::to_string(rocks_.size() + 1),
                                   {rock.position, rock.rotation, Vec3(rock.radius)}));
        rocks_.back().add<MeshRenderer>({mesh, stone});
        rocks_.back().add<Interpolated>();
    }
}

void Stage::show_fighter(std::size_t slot) {
    const std::optional<Fighter>& fighter = battle_.fighters[slot];
    auto& hull = fighters_[slot].get<MeshRenderer>();
    if (fighter) {
        fighters_[slot].transform().set_pose(fighter->pose);
        hull.mesh = fighter_models_[fighter->ace ? 1 : 0].hull;
    }
    hull.visible = fighters_[slot].children().front().get<MeshRenderer>().visible = fighter.has_value();
}

void Stage::fixed_update(float) {
    ship_.transform().set_pose(battle_.player.pose);
    for (std::size_t slot = 0; slot < max_fighters; ++slot) {
        show_fighter(slot);
    }
    for (std::size_t index = 0; index < rocks_.size(); ++index) {
        const Rock& rock = battle_.field.rocks()[index];
        rocks_[index].transform().set_pose({rock.position, rock.rotation});
    }
}

void Stage::react(const Incident& incident) {
    using Kind = Incident::Kind;
    if (incident.kind == Kind::player_shot) {
        recoils_[incident.outward.x > 0 ? 1 : 0] = 1;
    } else if (incident.kind == Kind::player_struck) {
        shake_ = std::max(shake_, incident.shielded ? 0.55F : 1);
    } else if (incident.kind == Kind::kill || incident.kind == Kind::defeat) {
        const auto distance = static_cast<float>(glm::distance(incident.position, battle_.player.pose.position));
        shake_ = std::max(shake_, 60 / (35 + distance));
    } else if (incident.kind == Kind::restart) {
        ship_.get<Interpolated>().before_step.reset();
    } else if (incident.kind == Kind::wave) {
        for (const Entity fighter : fighters_) {
            fighter.get<Interpolated>().before_step.reset();
        }
    }
}

void Stage::late_update(float dt) {
    dt = battle_.phase == Phase::paused ? 0 : dt;
    const FlightSettings& limits = battle_.player.settings();
    const float boost = glm::smoothstep(0.7F * limits.speed.high, limits.afterburner_speed, battle_.player.speed);
    float& field_of_view = eye_.get<Camera>().field_of_view;
    field_of_view = std::lerp(resting_field_of_view + afterburner_kick * boost, field_of_view, std::exp(-12 * dt));

    shake_ = std::max(shake_ * std::exp(-6 * dt), 0.12F * boost * boost);
    shake_clock_ = std::fmod(shake_clock_ + dt, 2 * pi);
    eye_.transform().rotation = Quat(glm::sin(Vec3(47, 59, 37) * shake_clock_) * (0.008F * shake_));

    for (std::size_t side = 0; side < 2; ++side) {
        cannons_[side].transform().position =
            muzzle_place * Vec3(side == 0 ? -1 : 1, 1, 1) + Vec3(0, 0, 0.1F * recoils_[side]);
        coils_[side]->emissive = coil_glow * (1 + 5 * recoils_[side]);
        recoils_[side] *= std::exp(-14 * dt);
    }
}

}  // namespace farshore::space
