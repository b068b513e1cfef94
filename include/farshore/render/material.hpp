#pragma once

#include <memory>

#include "farshore/core/material.hpp"
#include "farshore/core/mesh_data.hpp"

namespace farshore {

struct Mesh {
    MeshData data;
    float radius = 0;
};

/// Handles need no GPU. A renderer uploads what it draws, and frees its copy after the last handle goes.
using MeshHandle = std::shared_ptr<const Mesh>;

/// Throws if an index or a position is not valid.
MeshHandle make_mesh(MeshData data);
/// The image is mip-mapped. Throws if its size and pixels disagree.
TextureHandle make_texture(Image image);

/// A change shows in the next frame, on everything that shares the handle.
using MaterialHandle = std::shared_ptr<Material>;

MaterialHandle make_material(Material material);

}  // namespace farshore
