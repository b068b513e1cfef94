// Makes a simulator's entities, and moves their gear each step.
#include "farshore/core/error.hpp"
#include "farshore/engine/engine.hpp"
#include "farshore/engine/simulator.hpp"
#include "farshore/terrain/landscape.hpp"

namespace farshore {
namespace {

/// A boat has reached a waypoint within this many of its lengths.
constexpr double arrival_lengths = 2;

struct MadeWaves {
    std::shared_ptr<const Waves> waves;
    double height = 0;
};

struct MakeWaves {
    std::uint64_t seed;

    MadeWaves operator()(std::monostate) const { return {}; }
    MadeWaves operator()(const RegularWaveSettings& settings) const {
        return {std::make_shared<RegularWave>(settings), settings.height};
    }
    MadeWaves operator()(SumOfSinesSettings settings) const {
        settings.seed = seed;
        return {std::make_shared<SumOfSines>(settings),
                settings.amplitude * std::sqrt(8 / (1 - std::pow(settings.amplitude_ratio, 2)))};
    }
    MadeWaves operator()(SpectralWavesSettings settings) const {
        settings.seed = seed;
        const auto waves = std::make_shared<SpectralWaves>(settings);
        return {waves, waves->significant_height()};
    }
};

}  // namespace

Simulator::Simulator(App& app, WorldDescription description)
    : app_(app),
      description_(std::move(description)),
      order_(app.step_actions(), "set",
             [this](std::size_t member, std::size_t actuator, double value) { carry_out({member, actuator, value}); }),
      stepping_(app.on_fixed_update.connect([this](float dt) { before_step(dt); })) {
    build();
}

void Simulator::reset(std::optional<std::uint64_t> seed) {
    members_.clear();
    app_.restart(seed ? seed : app_.settings().seed);
    build();
    on_reset.emit();
}

void Simulator::build() {
    World& world = app_.world();
    const std::uint64_t seed = app_.settings().seed.value_or(description_.seed);
    app_.environment.sun.direction = description_.sun;
    double wave_height = 0;
    if (const auto& sea = description_.sea) {
        const MadeWaves made = std::visit(MakeWaves{seed}, sea->waves);
        WindSettings wind = description_.wind;
        wind.seed = seed;
        const Entity entity = world.create("Sea");
        entity.add<Sea>(made.waves, wind, sea->water);
        entity.add<WaterMesh>();
        wave_height = made.height;
    }
    if (description_.terrain) {
        const Entity ground = world.create("Ground");
        ground.add<Terrain>(TerrainData(*description_.terrain));
        ground.add<HeightfieldCollider>();
        ground.add<TerrainRenderer>();
        if (wave_height > 0) {
            ground.add<SeaBed>().wave_height = static_cast<float>(wave_height);
        }
    }
    for (const WorldBody& body : description_.bodies) {
        try {
            add_body(body);
        } catch (const Error& error) {
            throw Error("the body \"{}\": {}", body.name, error.what());
        }
    }
    for (const WorldBoat& boat : description_.boats) {
        add_boat(boat);
    }
    for (Member& member : members_) {
        member.last_velocity = member.entity.get<Rigidbody>().velocity_at(member.entity.transform().position);
    }
    app_.add_statistic("bodies", [this] { return members_.size(); });
}

void Simulator::add_body(const WorldBody& body) {
    const Entity entity = app_.world().create(body.name, {body.body.pose.position, body.body.pose.rotation});
    Member& member = members_.emplace_back(entity);
    entity.add<Rigidbody>(body.body);
    if (app_.will_draw() && body.mesh) {
        MaterialHandle& paint = paints_[{body.color.r, body.color.g, body.color.b}];
        paint = paint ? paint : make_material({.color = body.color, .roughness = 0.4F});
        entity.add<MeshRenderer>({body.mesh, paint});
    }
    if (body.body.motion == BodyMotion::dynamic && description_.sea) {
        entity.add<FloatingBody>(Buoyancy(body.hulls, body.buoyancy));
        entity.add<Vessel>(body.vessel);
        for (const Voxels& hull : body.windage_is_estimate ? std::span(body.hulls) : std::span<const Voxels>()) {
            member.volume += static_cast<float>(hull.volume());
        }
    }
}

void Simulator::add_boat(const WorldBoat& boat) {
    const Ocean& ocean = Sea::of(app_.world()).ocean;
    const Entity entity =
        app_.world().create(boat.name, {{boat.position.x, ocean.surface().height_at(boat.position), boat.position.y},
                                        Attitude{boat.heading}.rotation()});
    entity.add<Sailboat>(boat.design).controls.course = boat.course.value_or(boat.heading);
    entity.get<Rigidbody>().set_velocity(entity.transform().forward() * boat.speed);
    members_.push_back({.entity = entity, .waypoints = boat.waypoints});
}

void Simulator::before_step(float dt) {
    const Sea* sea = Sea::find(app_.world());
    for (Member& member : members_) {
        const Entity entity = member.entity;
        const auto& body = entity.get<Rigidbody>();
        member.last_velocity = body.velocity_at(entity.transform().position);
        if (auto* vessel = entity.find<Vessel>()) {
            auto& floating = entity.get<FloatingBody>();
            const float sunk =
                member.volume > 0 ? static_cast<float>(floating.buoyancy().report().volume) / member.volume : 0;
            floating.add_loads(vessel->step(body.state(), sea->ocean, sea->wind, dt, std::max(1 - sunk, 0.0F)));
        }
        if (!member.waypoints.empty() && app_.time() > 0) {
            auto& boat = entity.get<Sailboat>();
            const DVec2 ahead = member.waypoints[member.waypoints_reached % member.waypoints.size()] -
                                horizontal(entity.transform().position);
            member.waypoints_reached += glm::length(ahead) < arrival_lengths * boat.design().settings().length ? 1 : 0;
            boat.controls.course =
                member.navigator.course_to(ahead, boat.instruments(), static_cast<float>(sea->wind.settings().from));
        }
    }
}

std::vector<Entity> Simulator::entities() const {
    std::vector<Entity> entities;
    entities.reserve(members_.size());
    for (const Member& member : members_) {
        entities.push_back(member.entity);
    }
    return entities;
}

}  // namespace farshore
