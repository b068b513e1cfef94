#pragma once

#include "farshore/io/model.hpp"
#include "model/gltf_file.hpp"

namespace farshore {

/// A place in the model's frame, found as `Transform`s find it.
struct Placed {
    DVec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
    DVec3 scale{1};

    Placed child(const ModelNode& node) const;
    glm::dmat4 matrix() const;
};

struct TreeNode {
    std::size_t entry = 0;  ///< Among the file's nodes.
    ModelNode node;         ///< With no parts yet.
    glm::dmat4 exact{1};    ///< To the model's frame, as the file has it.
    Placed placed;          ///< The same, less any shear.
};

/// The nodes of the file's scene, each before its children.
std::vector<TreeNode> read_node_tree(GltfFile& file);

}  // namespace farshore
