#include "farshore/engine/sea_components.hpp"

#include <cmath>

#include "farshore/engine/components.hpp"
#include "farshore/physics/keelboat_body.hpp"
#include "farshore/physics/physics.hpp"
#include "farshore/terrain/terrain.hpp"
#include "farshore/world/world.hpp"
#include "sea_systems.hpp"

namespace farshore {
namespace {

constexpr float wake_steadying_seconds = 1;

void advance(Sea& sea, const App& app) {
    sea.ocean.advance_to(app.time(), app.time_after_step());
    sea.wind.advance_to(app.time());
}

/// Renews the depths that a rectangle of samples can change.
void sound(const Terrain& terrain, SampleRect rect, DepthMap& depths) {
    const DVec2 nodes_a_sample = terrain.cell_size() / depths.spacing();
    const IVec2 first = glm::max(IVec2(DVec2(rect.x - 1, rect.z - 1) * nodes_a_sample), 0);
    const IVec2 last =
        glm::min(IVec2(DVec2(rect.x + rect.width, rect.z + rect.depth) * nodes_a_sample) + 1, depths.size() - 1);
    for (int row = first.y; row <= last.y; ++row) {
        const std::span<float> line = depths.edit_row(row);
        for (int column = first.x; column <= last.x; ++column) {
            line[column] = -terrain.height_at(depths.origin() + depths.spacing() * DVec2(column, row));
        }
    }
}

void add_waterline(Entity entity, const Buoyancy& buoyancy) {
    if (!entity.find<Waterline>()) {
        Bounds& box = entity.add<Waterline>().box;
        for (const Voxels& hull : buoyancy.hulls()) {
            box.include(hull.bounds());
        }
    }
}

void follow_motion(Waterline& line, const Transform& transform, const Ocean& ocean, float dt) {
    const DVec3 centre = transform.apply(line.box.centre());
    const Vec3 velocity = Vec3(centre - std::exchange(line.last_centre, centre).value_or(centre)) / dt;
    const Vec3 through_water = velocity - ocean.velocity_at(centre);
    line.velocity = glm::mix(line.velocity, horizontal(through_water), 1 - std::exp(-dt / wake_steadying_seconds));
    line.plunge = std::max(-through_water.y - 0.3F, line.plunge * std::exp(-dt / 0.25F));
}

std::optional<Wake> wake_of(const Waterline& line, const Transform& shown, const WaveSurface& surface) {
    const Mat3 axes = glm::mat3_cast(shown.rotation);
    const Vec3 size = Vec3(line.box.size()) * shown.scale;
    const auto extent_along = [&](Vec3 direction) { return glm::length(direction * axes * size); };
    const DVec3 centre = shown.apply(line.box.centre());
    if (std::abs(centre.y - surface.height_at(horizontal(centre))) > 0.5F * extent_along(up) + 0.1F) {
        return std::nullopt;
    }
    const Vec2 forward = glm::normalize(horizontal(std::abs(axes[2].y) < 0.9F ? -axes[2] : axes[1]));
    return Wake{horizontal(centre),
                forward,
                {extent_along({-forward.y, 0, forward.x}), extent_along({forward.x, 0, forward.y})},
                line.velocity,
                line.plunge};
}

}  // namespace

Sea::Sea(Entity entity, std::shared_ptr<const Waves> waves, const WindSettings& air, const OceanSettings& water)
    : ocean(std::move(waves), water), wind(air, &ocean), body(entity.world().service<Physics>(), ocean) {
    if (Sea::find(entity.world())) {
        throw Error("entity \"{}\" cannot have a Sea, as its world has one already", entity.name());
    }
    advance(*this, entity.world().service<App>());
}

Sea* Sea::find(World& world) {
    Sea* found = nullptr;
    world.each<Sea>([&](Entity, Sea& sea) { found = &sea; });
    return found;
}

Sea& Sea::of(World& world) {
    if (Sea* sea = Sea::find(world)) {
        return *sea;
    }
    throw Error("the world has no Sea; add one to an entity first");
}

SeaBed::SeaBed(Entity entity) {
    const Terrain& terrain = entity.get<Terrain>();
    const IVec2 size = glm::min(IVec2(terrain.columns(), terrain.rows()), DepthMap::max_side);
    depths_ = std::make_shared<DepthMap>(terrain.origin(), terrain.size() / DVec2(size - 1), size);
    sound(terrain, terrain.samples(), *depths_);
    on_change_ = terrain.on_heights_changed.connect(
        [&terrain, depths = depths_](const TerrainChange& change) { sound(terrain, change.rect, *depths); });
}

FloatingBody::FloatingBody(Entity entity, const VoxelizeOptions& cells, const BuoyancySettings& settings)
    : Floater(Sea::of(entity.world()).body, entity.get<Rigidbody>(), cells, settings) {
    add_waterline(entity, buoyancy());
}

FloatingBody::FloatingBody(Entity entity, Buoyancy buoyancy)
    : Floater(Sea::of(entity.world()).body, entity.get<Rigidbody>(), std::move(buoyancy)) {
    add_waterline(entity, this->buoyancy());
}

Sailboat::Sailboat(Entity entity, const BoatDesign& design) : Keelboat(design) {
    Sea::of(entity.world());
    entity.add<Rigidbody>(keelboat_body_settings(design));
    const auto dry = std::make_shared<HullInterior>(design.hull_mesh());
    // The ends overhang the water.
    const DVec3 at_waterline(0.85, 1, 0.9);
    entity.add<Waterline>({.box = {dry->bounds.low * at_waterline, dry->bounds.high * at_waterline}, .dry = dry});
    entity.add<FloatingBody>(design.buoyancy());
}

void sail_boats(World& world, float dt) {
    const Sea* sea = Sea::find(world);
    if (!sea) {
        return;
    }
    world.each<Sailboat>([&](Entity entity, Sailboat& boat) {
        sail_body(boat, entity.get<Rigidbody>(), entity.get<FloatingBody>(), sea->ocean, sea->wind, dt);
    });
}

void advance_sea(App& app) {
    Sea* sea = Sea::find(app.world());
    if (!sea) {
        return;
    }
    Shallows shallows;
    app.world().each<SeaBed>([&](Entity, const SeaBed& bed) { shallows = {bed.depths(), bed.wave_height}; });
    sea->ocean.set_shallows(std::move(shallows));
    advance(*sea, app);
    if (app.will_draw()) {
        app.world().each<Waterline>([&](Entity entity, Waterline& line) {
            follow_motion(line, entity.world_transform(), sea->ocean, static_cast<float>(app.settings().step));
        });
    }
}

void hash_sea(World& world, StateHash& hash) {
    if (const Sea* sea = Sea::find(world)) {
        hash.add(sea->ocean.surface().height_at({0, 0}));
        hash.add(sea->wind.velocity_at({0, 10, 0}));
    }
}

void extract_sea(App& app, double seconds_on, DrawList& scene) {
    app.world().each<WaterMesh>([&](Entity entity, const WaterMesh& mesh) {
        if (const Sea* sea = entity.find<Sea>()) {
            scene.water = {.surface = sea->ocean.surface(),
                           .seconds_on = seconds_on,
                           .wind = direction_from(sea->wind.settings().from) * sea->wind.settings().speed,
                           .look = mesh.look};
            if (mesh.follow) {
                scene.water->follow = horizontal(app.shown_transform(mesh.follow).position);
            }
        }
    });
    if (!scene.water) {
        return;
    }
    app.world().each<Waterline>([&](Entity entity, const Waterline& line) {
        const Transform shown = app.shown_transform(entity);
        if (const auto wake = wake_of(line, shown, scene.water->surface)) {
            scene.wakes.push_back(*wake);
        }
        if (line.dry) {
            scene.dry_hulls.push_back({line.dry.get(), shown.pose()});
        }
    });
}

}  // namespace farshore
