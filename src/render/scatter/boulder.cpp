#include <cmath>

#include "farshore/core/directions.hpp"
#include "farshore/core/require.hpp"
#include "farshore/render/foliage.hpp"

namespace farshore {
namespace {

/// A ball with flat faces broken off it.
Vec3 boulder_point(Vec3 direction, std::uint64_t seed) {
    Random random(hash(seed));
    float reach = 1.25F;
    for (int face = 0; face < 22; ++face) {
        const float facing = glm::dot(random_direction(random), direction);
        reach = std::min(reach, random.uniform(0.72F, 1.05F) / std::max(facing, 1e-3F));
    }
    return direction * reach * Vec3(1.15F, 0.72F, 0.85F);
}

Vertex boulder_vertex(Vec3 on_cube, float spacing, std::uint64_t seed) {
    const Vec3 direction = glm::normalize(on_cube);
    const Vec3 east = glm::normalize(glm::cross(Vec3(0.1F, 1, 0.23F), direction));
    const auto slope_along = [&](Vec3 way) {
        return boulder_point(glm::normalize(direction + way * spacing), seed) -
               boulder_point(glm::normalize(direction - way * spacing), seed);
    };
    const Vec3 position = boulder_point(direction, seed);
    const Vec3 normal = glm::normalize(glm::cross(slope_along(east), slope_along(glm::cross(direction, east))));

    // By place, so that the cube's faces agree along their seams.
    const glm::ivec3 place(glm::round(on_cube * 720.0F));
    Random random(hash(seed, place.x, place.y, place.z));
    const float damp = glm::smoothstep(-0.3F, 0.35F, position.y);
    const Vec3 lichen = glm::mix(Vec3(1.05F, 1, 0.92F), Vec3(0.8F, 0.95F, 0.45F), std::pow(random.uniform(), 4.0F));
    return {.position = position,
            .normal = glm::normalize(normal + 0.18F * random_direction(random)),
            .color = lichen * (0.5F + 0.5F * damp) * random.uniform(0.75F, 1.25F)};
}

}  // namespace

MeshData boulder_mesh(float radius, int detail, std::uint64_t seed) {
    require_within("a boulder's radius in metres", radius, 1e-3, 1e4);
    require_within("a boulder's detail", detail, 1, 64);
    MeshData mesh;
    const auto row = static_cast<std::uint32_t>(detail + 1);
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? 1 : -1;
        for (int index = 0; index < (detail + 1) * (detail + 1); ++index) {
            const IVec2 corner(index % (detail + 1), index / (detail + 1));
            Vec3 on_cube;
            on_cube[face % 3] = side;
            on_cube[(face + 1) % 3] = side * (2 * corner.x - detail) / detail;
            on_cube[(face + 2) % 3] = static_cast<float>(2 * corner.y - detail) / detail;
            const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.emplace_back(boulder_vertex(on_cube, 0.4F / detail, seed)).position *= radius;
            if (corner.x < detail && corner.y < detail) {
                mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + row + 1, at, at + row + 1, at + row});
            }
        }
    }
    return mesh;
}

}  // namespace farshore
