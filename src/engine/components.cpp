#include "farshore/engine/components.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "farshore/engine/terrain_components.hpp"
#include "farshore/physics/physics.hpp"
#include "farshore/world/world.hpp"

namespace farshore {
namespace {

BodySettings at_entity(Entity entity, BodySettings settings) {
    if (settings.motion == BodyMotion::dynamic && entity.parent()) {
        throw Error("entity \"{}\" has a parent, so it cannot be a dynamic body", entity.name());
    }
    settings.pose = entity.world_transform().pose();
    return settings;
}

Entity entity_of(const Physics& physics, BodyId body) {
    const auto* entity = physics.tag<Entity>(body);
    return entity ? *entity : Entity();
}

bool is_at_or_below(Entity entity, Entity ancestor) {
    return entity && (entity == ancestor || is_at_or_below(entity.parent(), ancestor));
}

}  // namespace

/// Passes a body's signals on with entities in place of ids. It outlasts a listener that destroys its body.
class Rigidbody::Relay : public std::enable_shared_from_this<Relay> {
public:
    Relay(const Physics& physics, const ContactSignals<BodyId>& source)
        : physics_(physics),
          connections_{
              source.on_contact_begin.connect([this](const Contact<BodyId>& contact) {
                  pass_on(signals.on_contact_begin,
                          Contact<Entity>{meet(contact.other), contact.point, contact.normal, contact.speed});
              }),
              source.on_contact_end.connect([this](BodyId other) { pass_on(signals.on_contact_end, part(other)); }),
              source.on_trigger_enter.connect([this](BodyId other) { pass_on(signals.on_trigger_enter, meet(other)); }),
              source.on_trigger_exit.connect([this](BodyId other) { pass_on(signals.on_trigger_exit, part(other)); })} {
    }

    ContactSignals<Entity> signals;

private:
    void pass_on(auto& signal, const auto& news) {
        const std::shared_ptr<Relay> kept = shared_from_this();
        signal.emit(news);
    }

    Entity meet(BodyId other) { return met_.emplace_back(other, entity_of(physics_, other)).second; }

    /// The other's body, and its tag, may be gone.
    Entity part(BodyId other) {
        const auto found = std::ranges::find(met_, other, &Met::first);
        if (found == met_.end()) {
            return entity_of(physics_, other);
        }
        const Entity entity = found->second;
        met_.erase(found);
        return entity;
    }

    using Met = std::pair<BodyId, Entity>;

    const Physics& physics_;
    std::vector<Met> met_;
    std::array<Connection, 4> connections_;
};

Rigidbody::Rigidbody(Entity entity, BodySettings settings)
    : Body(entity.world().service<Physics>(), at_entity(entity, std::move(settings))) {
    entity.world().service<Physics>().set_tag(id(), entity);
    if (motion() == BodyMotion::dynamic && !entity.find<Interpolated>()) {
        entity.add<Interpolated>();
    }
}

HeightfieldCollider::HeightfieldCollider(Entity entity, const TerrainBodySettings& settings)
    : TerrainBody(entity.world().service<Physics>(), entity.get<Terrain>(), settings) {
    entity.world().service<Physics>().set_tag(id(), entity);
}

const ContactSignals<Entity>& contacts_of(Entity entity) {
    auto& body = entity.get<Rigidbody>();
    if (!body.relay_) {
        body.relay_ = std::make_shared<Rigidbody::Relay>(entity.world().service<Physics>(), body.contacts());
    }
    return body.relay_->signals;
}

std::optional<RayHit<Entity>> raycast(World& world, const Ray& ray, const RayOptions<Entity>& options) {
    const auto& physics = world.service<Physics>();
    const auto accept = [&](BodyId body) {
        const Entity entity = entity_of(physics, body);
        return !is_at_or_below(entity, options.ignore) && (!options.accept || options.accept(entity));
    };
    const auto hit =
        physics.raycast(ray, {.max_distance = options.max_distance, .triggers = options.triggers, .accept = accept});
    if (!hit) {
        return std::nullopt;
    }
    return RayHit<Entity>{entity_of(physics, hit->body), hit->point, hit->normal, hit->distance};
}

}  // namespace farshore
