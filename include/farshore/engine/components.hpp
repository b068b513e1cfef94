#pragma once

#include <memory>
#include <optional>

#include "farshore/physics/body.hpp"
#include "farshore/render/lights.hpp"
#include "farshore/render/material.hpp"
#include "farshore/world/entity.hpp"

/// A `PointLight` is a component too, and shines from its entity.
namespace farshore {

/// Looks along its entity's -Z. Meshes below that entity are taken to be fixed in its view, as a cockpit is.
struct Camera {
    float field_of_view = radians(50);  ///< Vertical.
    float near = 0.05F;
    bool active = true;
};

struct MeshRenderer {
    MeshHandle mesh;
    MaterialHandle material;
    bool casts_shadow = true;
    bool visible = true;
    std::optional<Pose> last_drawn;  ///< Kept by the engine, for motion between frames.
};

/// Shows an entity that moves in fixed steps between its last two, so that it is smooth at any frame rate.
struct Interpolated {
    std::optional<Transform> before_step;  ///< Kept by the engine. Reset it after a jump.
};

/// A `Body` that starts at its entity, whatever the settings' pose. A dynamic one then moves the entity, which may not
/// have a parent; a kinematic one follows it. The entity's scale does not change its shape.
class Rigidbody : public Body {
public:
    Rigidbody(Entity entity, BodySettings settings);

private:
    friend const ContactSignals<Entity>& contacts_of(Entity entity);
    class Relay;

    std::shared_ptr<Relay> relay_;
};

/// The signals of an entity's `Rigidbody`, naming entities, which have all been moved by then. The entity is empty for
/// a `Body` that is no component. A listener may destroy any entity; an end or an exit may name one that is gone.
const ContactSignals<Entity>& contacts_of(Entity entity);

/// `Physics::raycast`, naming entities. It ignores those below `options.ignore` too.
std::optional<RayHit<Entity>> raycast(World& world, const Ray& ray, const RayOptions<Entity>& options = {});

}  // namespace farshore
