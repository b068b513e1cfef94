#include "farshore/engine/prefab.hpp"

#include "farshore/engine/components.hpp"
#include "farshore/world/world.hpp"

namespace farshore {
namespace {

Entity search_below(Entity entity, std::string_view name) {
    for (const Entity child : entity.children()) {
        if (const Entity found = child.name() == name ? child : search_below(child, name)) {
            return found;
        }
    }
    return {};
}

void gather_meshes(Entity entity, const Transform& placed, MeshData& whole) {
    if (const auto* renderer = entity.find<MeshRenderer>(); renderer && renderer->mesh) {
        whole.append(renderer->mesh->data, placed.pose(), placed.scale);
    }
    for (const Entity child : entity.children()) {
        gather_meshes(child, placed * child.transform(), whole);
    }
}

}  // namespace

Prefab::Prefab(const std::filesystem::path& path) : Prefab(path.stem().string(), import_model(path)) {}

Prefab::Prefab(std::string name, ModelData model)
    : name_(std::move(name)), nodes_(std::move(model.nodes)), notes_(std::move(model.notes)) {
    const auto require_under = [&](std::string_view what, std::size_t index, std::size_t count) {
        if (index >= count) {
            throw Error("in the model \"{}\", {} is {}; it must be under {}", name_, what, index, count);
        }
    };
    for (Material& material : model.materials) {
        materials_.push_back(make_material(std::move(material)));
    }
    for (ModelPart& part : model.parts) {
        require_under("a part's material", part.material, materials_.size());
        parts_.push_back({make_mesh(std::move(part.mesh)), materials_[part.material]});
    }
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (nodes_[index].parent) {
            require_under("a node's parent", *nodes_[index].parent, index);
        }
        for (const std::size_t part : nodes_[index].parts) {
            require_under("a node's part", part, parts_.size());
        }
    }
}

Entity Prefab::spawn(World& world, const Transform& transform) const {
    const Entity root = world.create(name_, transform);
    std::vector<Entity> entities;
    for (const ModelNode& node : nodes_) {
        const Entity entity = world.create(node.name, {node.pose.position, node.pose.rotation, node.scale});
        entity.set_parent(node.parent ? entities[*node.parent] : root);
        entities.push_back(entity);
        for (const std::size_t index : node.parts) {
            const Part& part = parts_[index];
            Entity holder = entity;
            if (node.parts.size() > 1) {
                holder = world.create(part.material->name);
                holder.set_parent(entity);
            }
            holder.add<MeshRenderer>({part.mesh, part.material});
        }
    }
    return root;
}

Entity find_below(Entity entity, std::string_view name) {
    if (const Entity found = search_below(entity, name)) {
        return found;
    }
    throw Error(R"(there is no entity "{}" below "{}")", name, entity.name());
}

MeshShape mesh_shape_of(Entity entity) {
    MeshShape shape;
    gather_meshes(entity, {.scale = entity.world_transform().scale}, shape.mesh);
    if (shape.mesh.indices.empty()) {
        throw Error("entity \"{}\" has no mesh at or below it to make a shape of", entity.name());
    }
    return shape;
}

ConvexHullShape convex_hull_of(Entity entity) {
    const MeshShape shape = mesh_shape_of(entity);
    ConvexHullShape hull;
    hull.points.reserve(shape.mesh.vertices.size());
    for (const Vertex& vertex : shape.mesh.vertices) {
        hull.points.push_back(vertex.position);
    }
    return hull;
}

}  // namespace farshore
