#include "systems.hpp"

#include "farshore/engine/components.hpp"
#include "farshore/engine/terrain_components.hpp"
#include "farshore/physics/physics.hpp"
#include "farshore/world/world.hpp"

namespace farshore {
namespace {

bool rides_camera(Entity entity) {
    const Entity parent = entity.parent();
    const Camera* camera = parent ? parent.find<Camera>() : nullptr;
    return parent && ((camera != nullptr && camera->active) || rides_camera(parent));
}

}  // namespace

void remember_transforms(World& world) {
    world.each<Interpolated>([](Entity entity, Interpolated& kept) { kept.before_step = entity.transform(); });
}

void step_physics(World& world, Physics& physics, float dt) {
    world.each<Rigidbody>([dt](Entity entity, Rigidbody& body) {
        if (body.motion() == BodyMotion::kinematic) {
            body.move_to(entity.world_transform().pose(), dt);
        }
    });
    physics.step(dt, [&world] {
        world.each<Rigidbody>([](Entity entity, Rigidbody& body) {
            if (body.motion() == BodyMotion::dynamic) {
                entity.transform().set_pose(body.pose());
            }
        });
    });
}

Transform interpolated_transform(Entity entity, float share) {
    Transform shown = entity.transform();
    if (const auto* kept = entity.find<Interpolated>(); kept && kept->before_step) {
        const Transform& before = *kept->before_step;
        // `mix` works in the type of its last argument.
        shown = {glm::mix(before.position, shown.position, double{share}),
                 glm::slerp(before.rotation, shown.rotation, share), glm::mix(before.scale, shown.scale, share)};
    }
    const Entity parent = entity.parent();
    return parent ? interpolated_transform(parent, share) * shown : shown;
}

View camera_view(App& app) {
    std::optional<View> view;
    app.world().each<Camera>([&](Entity entity, const Camera& camera) {
        if (camera.active && !view) {
            view = {app.shown_transform(entity).pose(), camera.field_of_view, camera.near};
        }
    });
    if (view) {
        return *view;
    }
    // With no camera, a first program still shows something: all of its terrain, or the origin.
    Bounds subject{DVec3(-4), DVec3(4)};
    app.world().each<Terrain>([&](Entity, const Terrain& terrain) { subject = terrain.bounds(); });
    Transform eye{.position = subject.centre() + DVec3(0.2, 0.35, 0.7) * glm::length(subject.size())};
    eye.look_at(subject.centre());
    return {eye.pose()};
}

void move_scatters(App& app) {
    app.world().each<TerrainScatter>(
        [&](Entity, TerrainScatter& scatter) { scatter.follow(app.view().pose.position); });
}

void extract(App& app, DrawList& scene) {
    World& world = app.world();
    scene.clear();
    scene.view = app.view();
    scene.environment = app.environment;
    world.each<MeshRenderer>([&](Entity entity, MeshRenderer& renderer) {
        if (!renderer.visible) {
            renderer.last_drawn.reset();
            return;
        }
        const Transform shown = app.shown_transform(entity);
        const std::optional<Pose> last = std::exchange(renderer.last_drawn, shown.pose());
        scene.meshes.push_back({renderer.mesh, renderer.material, shown.pose(),
                                last == shown.pose() ? std::nullopt : last, shown.scale, renderer.casts_shadow,
                                rides_camera(entity)});
    });
    world.each<PointLight>([&](Entity entity, const PointLight& light) {
        scene.lights.push_back({app.shown_transform(entity).position, light});
    });
    world.each<TerrainRenderer>([&](Entity entity, const TerrainRenderer& renderer) {
        if (const Terrain* terrain = entity.find<Terrain>()) {
            scene.terrains.push_back({terrain, renderer.look});
        }
    });
    world.each<TerrainScatter>(
        [&](Entity, const TerrainScatter& scatter) { scene.scatters.push_back({&scatter, &scatter.look}); });
}

void hash_terrains(World& world, StateHash& hash) {
    world.each<Terrain>([&](Entity, const Terrain& terrain) { terrain.add_to(hash); });
}

}  // namespace farshore
