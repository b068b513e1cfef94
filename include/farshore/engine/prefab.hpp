#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "farshore/io/model.hpp"
#include "farshore/physics/collision_shape.hpp"
#include "farshore/render/material.hpp"
#include "farshore/world/entity.hpp"

namespace farshore {

/// A model that is ready to put in a world. Its copies share meshes and materials, so they are drawn together, and
/// they outlive this.
class Prefab {
public:
    /// Reads a .gltf or .glb file, as `import_model` does.
    explicit Prefab(const std::filesystem::path& path);
    Prefab(std::string name, ModelData model);

    /// Makes an entity, named for the file, with one below it for each of the model's nodes. A node of one material has
    /// a `MeshRenderer`; one of several has a child for each.
    Entity spawn(World& world, const Transform& transform = {}) const;

    std::span<const MaterialHandle> materials() const { return materials_; }
    /// What the file has that was left out.
    std::span<const std::string> notes() const { return notes_; }

private:
    struct Part {
        MeshHandle mesh;
        MaterialHandle material;
    };

    std::string name_;
    std::vector<ModelNode> nodes_;
    std::vector<Part> parts_;
    std::vector<MaterialHandle> materials_;
    std::vector<std::string> notes_;
};

/// Reads a model and puts it in the world. For several copies, keep a `Prefab`.
inline Entity spawn_model(World& world, const std::filesystem::path& path, const Transform& transform = {}) {
    return Prefab(path).spawn(world, transform);
}

/// The first entity of that name below `entity`, depth first, such as a model's node. Throws when there is none.
Entity find_below(Entity entity, std::string_view name);

/// Shapes for an entity's `Rigidbody`, from every `MeshRenderer` at or below it, as they are now placed and scaled.
MeshShape mesh_shape_of(Entity entity);
ConvexHullShape convex_hull_of(Entity entity);

}  // namespace farshore
