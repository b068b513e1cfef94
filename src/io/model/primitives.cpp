#include "model/primitives.hpp"

#include <fmt/format.h>

#include "farshore/core/require.hpp"
#include "farshore/io/mesh.hpp"

namespace farshore {
namespace {

enum Mode : std::size_t { triangle_list = 4, triangle_strip, triangle_fan };

/// All but the positions may be missing.
struct Attributes {
    const Accessor* positions;
    const Accessor* normals;
    const Accessor* uvs;
    const Accessor* colors;
    const Accessor* joints;
    const Accessor* weights;
};

glm::dmat4 placement_of(std::size_t vertex, const Attributes& attributes, const Deformation& deformation) {
    if (deformation.joints.empty() || !attributes.joints || !attributes.weights) {
        return deformation.whole;
    }
    const glm::dvec4 weights = attributes.weights->at(vertex);
    glm::dmat4 blend(0);
    for (int slot = 0; slot < 4; ++slot) {
        if (weights[slot] > 0) {
            blend += deformation.joints[attributes.joints->index_at(vertex, deformation.joints.size(), slot)] *
                     weights[slot];
        }
    }
    return blend[3].w > 0 ? deformation.whole * (blend / blend[3].w) : deformation.whole;
}

Vertex read_vertex(std::size_t index, const Attributes& attributes, const glm::dmat4& placement, const UvSource& uv) {
    const DVec3 position = placement * glm::dvec4(DVec3(attributes.positions->at(index)), 1);
    for (int axis = 0; axis < 3; ++axis) {
        require_within("a vertex's coordinate", position[axis], -1e9, 1e9);
    }
    Vertex vertex{.position = position};
    if (attributes.normals) {
        // The cofactors turn a normal as the inverse transpose does, and exist for a flattened part too.
        const glm::dmat3 axes(placement);
        const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                   glm::cross(axes[0], axes[1]));
        const DVec3 normal =
            cofactors * DVec3(attributes.normals->at(index)) * (glm::determinant(axes) < 0 ? -1.0 : 1.0);
        vertex.normal = std::isnormal(glm::length(normal)) ? Vec3(glm::normalize(normal)) : up;
    }
    if (attributes.uvs) {
        vertex.uv = uv.transform * DVec3(DVec2(attributes.uvs->at(index)), 1);
    }
    if (attributes.colors) {
        vertex.color = DVec3(attributes.colors->at(index));
    }
    return vertex;
}

}  // namespace

std::vector<std::uint32_t> PrimitiveReader::corners_of(const Json& primitive, std::size_t mode,
                                                       std::size_t vertex_count) {
    const Accessor* const indices = accessors_.find(primitive, "indices", 1, 1);
    const std::size_t listed = indices ? indices->count() : vertex_count;
    if (listed < 3 || (mode == triangle_list && listed % 3 != 0)) {
        throw Error("{} has {} corners; it must have three a triangle", primitive.path(), listed);
    }
    const std::size_t count = mode == triangle_list ? listed / 3 : listed - 2;
    triangles_ += count;
    if (triangles_ > max_mesh_triangles) {
        throw Error("it has more than {} triangles, which is the most that a mesh may have", max_mesh_triangles);
    }
    std::vector<std::uint32_t> corners;
    corners.reserve(3 * count);
    for (std::size_t at = 0; at < count; ++at) {
        std::array triangle{3 * at, 3 * at + 1, 3 * at + 2};
        if (mode == triangle_strip) {
            triangle = {at, at + 1 + at % 2, at + 2 - at % 2};
        } else if (mode == triangle_fan) {
            triangle = {at + 1, at + 2, 0};
        }
        for (const std::size_t corner : triangle) {
            corners.push_back(static_cast<std::uint32_t>(indices ? indices->index_at(corner, vertex_count) : corner));
        }
    }
    return corners;
}

std::optional<ModelPart> PrimitiveReader::read(const Json& primitive, const Deformation& deformation) {
    const Json named = primitive.at("attributes");
    const std::size_t mode = primitive.find("mode") ? size_in(primitive, "mode", 0, triangle_fan) : triangle_list;
    if (mode < triangle_list || !named.find("POSITION")) {
        file_.notes.emplace("points and lines are left out");
        return std::nullopt;
    }
    if (primitive.find("targets")) {
        file_.notes.emplace("morph targets are left out");
    }
    ModelPart part{.material = materials_.add(primitive)};
    const UvSource uv = materials_.uv_source(part.material);
    const Attributes attributes{accessors_.find(named, "POSITION", 3, 3),
                                accessors_.find(named, "NORMAL", 3, 3),
                                accessors_.find(named, fmt::format("TEXCOORD_{}", uv.set), 2, 2),
                                accessors_.find(named, "COLOR_0", 3, 4),
                                accessors_.find(named, "JOINTS_0", 4, 4),
                                accessors_.find(named, "WEIGHTS_0", 4, 4)};
    std::vector<std::uint32_t> corners = corners_of(primitive, mode, attributes.positions->count());
    if (glm::determinant(placement_of(corners[0], attributes, deformation)) < 0) {
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            std::swap(corners[first + 1], corners[first + 2]);
        }
    }

    auto& [vertices, indices] = part.mesh;
    places_.resize(std::max(places_.size(), attributes.positions->count()));
    for (const std::uint32_t corner : corners) {
        // With no normals it is faceted, so no triangle shares a vertex.
        if (places_[corner] == 0 || !attributes.normals) {
            vertices.push_back(read_vertex(corner, attributes, placement_of(corner, attributes, deformation), uv));
            places_[corner] = static_cast<std::uint32_t>(vertices.size());
        }
        indices.push_back(places_[corner] - 1);
    }
    for (const std::uint32_t corner : corners) {
        places_[corner] = 0;
    }
    if (!attributes.normals) {
        part.mesh.compute_normals();
    }
    return part;
}

}  // namespace farshore
