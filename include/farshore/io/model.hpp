#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "farshore/core/material.hpp"
#include "farshore/core/mesh_data.hpp"

namespace farshore {

/// Triangles of one material.
struct ModelPart {
    MeshData mesh;
    std::size_t material = 0;
};

/// Placed as a `Transform` is, so scales multiply axis by axis down the tree. Where the file would shear a part, the
/// node has a sheared copy of it.
struct ModelNode {
    std::string name;
    std::optional<std::size_t> parent;  ///< It comes earlier.
    Pose pose;
    Vec3 scale{1};
    std::vector<std::size_t> parts;  ///< Nodes may share them.
};

/// A tree of meshes and their materials, as plain data. It is in metres with +Y up, and glTF models face +Z.
struct ModelData {
    std::vector<ModelNode> nodes;
    std::vector<ModelPart> parts;
    std::vector<Material> materials;
    std::vector<std::string> notes;  ///< What the file has that was left out, such as its animations.

    /// Every node's parts, in place, as one mesh. Throws past `max_mesh_triangles`.
    MeshData merged() const;
};

struct ModelOptions {
    bool materials = true;  ///< Without them no image is opened, and all parts have one plain material.
};

inline constexpr std::size_t max_model_nodes = 100'000;
inline constexpr int max_model_depth = 64;
inline constexpr std::size_t max_model_pixels = std::size_t{1} << 29U;  ///< In all: 32 maps of 4096².

/// Reads the scene of a glTF 2 file, .gltf or .glb. Its buffers and its PNG and JPEG images may be within it, or in or
/// below its folder. The limits in mesh.hpp apply too. Throws `Error`, naming the file and the field.
ModelData import_model(const std::filesystem::path& path, const ModelOptions& options = {});

}  // namespace farshore
