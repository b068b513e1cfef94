#pragma once

#include "farshore/io/model.hpp"
#include "model/accessors.hpp"
#include "model/materials.hpp"

namespace farshore {

/// How a node's vertices are moved as they are read.
struct Deformation {
    glm::dmat4 whole{1};
    std::vector<glm::dmat4> joints{};  ///< If there are any, each vertex is first moved by its blend of them.
};

/// Turns a file's primitives into parts, and holds all of them together to the limit on triangles.
class PrimitiveReader {
public:
    PrimitiveReader(GltfFile& file, Accessors& accessors, MaterialReader& materials)
        : file_(file), accessors_(accessors), materials_(materials) {}

    /// Nothing for points and lines.
    std::optional<ModelPart> read(const Json& primitive, const Deformation& deformation);

private:
    /// Three of the primitive's vertices a triangle.
    std::vector<std::uint32_t> corners_of(const Json& primitive, std::size_t mode, std::size_t vertex_count);

    GltfFile& file_;
    Accessors& accessors_;
    MaterialReader& materials_;
    std::size_t triangles_ = 0;
    /// For each of a primitive's vertices, one past its place in the part. Primitives may share a long array.
    std::vector<std::uint32_t> places_;
};

}  // namespace farshore
