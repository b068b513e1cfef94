#include "model/node_tree.hpp"

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "farshore/core/require.hpp"

namespace farshore {
namespace {

/// Animators hide things with a scale of zero, which has no inverse.
constexpr double least_scale = 1e-9;

/// Sets the node's rotation and scale, and returns its matrix.
glm::dmat4 read_local(const Json& entry, ModelNode& node) {
    glm::dmat4 matrix(1);
    if (entry.find("matrix")) {
        read_numbers(entry, "matrix", {glm::value_ptr(matrix), 16});
        glm::dmat3 axes(matrix);
        for (int axis = 0; axis < 3; ++axis) {
            const double sign = axis == 0 && glm::determinant(axes) < 0 ? -1 : 1;
            const double scale = sign * std::max(glm::length(axes[axis]), least_scale);
            axes[axis] /= scale;
            node.scale[axis] = static_cast<float>(scale);
        }
        node.pose.rotation = Quat(glm::normalize(glm::quat_cast(axes)));
        // Its last row is taken to be (0, 0, 0, 1).
        return glm::dmat4x3(matrix);
    }
    Placed local;
    std::array<double, 4> rotation{0, 0, 0, 1};
    read_numbers(entry, "translation", {glm::value_ptr(local.position), 3});
    read_numbers(entry, "rotation", rotation);
    read_numbers(entry, "scale", {glm::value_ptr(local.scale), 3});
    local.rotation = glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2]));
    local.scale = glm::mix(local.scale, DVec3(least_scale), glm::lessThan(glm::abs(local.scale), DVec3(least_scale)));
    node.pose.rotation = Quat(local.rotation);
    node.scale = local.scale;
    return local.matrix();
}

class TreeReader {
public:
    explicit TreeReader(GltfFile& file) : file_(file), entries_(file.list("nodes")), reached_(entries_.size()) {
        if (entries_.size() > max_model_nodes) {
            throw Error("it has {} nodes; a model may have up to {}", entries_.size(), max_model_nodes);
        }
    }

    std::vector<TreeNode> read() {
        const std::vector<Json>& scenes = file_.list("scenes");
        if (scenes.empty()) {
            add_parentless();
            return std::move(tree_);
        }
        const std::optional<Json> chosen = file_.root().find("scene");
        for (const Json& root : list_in(chosen ? file_.item("scenes", *chosen) : scenes[0], "nodes")) {
            add(reach(root), std::nullopt, 1);
        }
        return std::move(tree_);
    }

private:
    void add_parentless() {
        std::vector<bool> is_child(entries_.size());
        for (const Json& entry : entries_) {
            for (const Json& child : list_in(entry, "children")) {
                is_child[file_.index("nodes", child)] = true;
            }
        }
        for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
            if (!is_child[entry]) {
                add(entry, std::nullopt, 1);
            }
        }
    }

    std::size_t reach(const Json& reference) {
        const std::size_t entry = file_.index("nodes", reference);
        if (reached_[entry]) {
            reference.refuse("a node that has no other parent, and makes no loop");
        }
        reached_[entry] = true;
        return entry;
    }

    void add(std::size_t entry, std::optional<std::size_t> parent, int depth) {
        if (depth > max_model_depth) {
            throw Error("its nodes are nested more than {} deep, which is the limit", max_model_depth);
        }
        const Json& source = entries_[entry];
        const Placed above = parent ? tree_[*parent].placed : Placed{};
        TreeNode added{entry, {name_in(source), parent}};
        added.exact = (parent ? tree_[*parent].exact : glm::dmat4(1)) * read_local(source, added.node);
        // Exactly where the file puts it, even below a sheared parent.
        added.node.pose.position =
            glm::conjugate(above.rotation) * (DVec3(added.exact[3]) - above.position) / above.scale;
        added.placed = above.child(added.node);
        for (int axis = 0; axis < 3; ++axis) {
            require_within(source.path() + "'s whole scale", std::abs(added.placed.scale[axis]), 1e-30, 1e12);
            require_within(source.path() + "'s position", added.placed.position[axis], -1e9, 1e9);
        }
        const std::size_t place = tree_.size();
        tree_.push_back(std::move(added));
        for (const Json& child : list_in(source, "children")) {
            add(reach(child), place, depth + 1);
        }
    }

    GltfFile& file_;
    const std::vector<Json>& entries_;
    std::vector<bool> reached_;
    std::vector<TreeNode> tree_;
};

}  // namespace

Placed Placed::child(const ModelNode& node) const {
    return {position + rotation * (scale * node.pose.position),
            glm::normalize(rotation * glm::dquat(node.pose.rotation)), scale * DVec3(node.scale)};
}

glm::dmat4 Placed::matrix() const {
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    return glm::dmat4x3(axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z, position);
}

std::vector<TreeNode> read_node_tree(GltfFile& file) {
    return TreeReader(file).read();
}

}  // namespace farshore
