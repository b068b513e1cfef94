// Rocks, and the two tiling textures.
#include <algorithm>
#include <array>
#include <cmath>

#include "farshore/core/directions.hpp"
#include "farshore/core/noise.hpp"
#include "scenes/space/modelling.hpp"
#include "scenes/space/models.hpp"

namespace farshore::space {
namespace {

/// Shade and height over a tile that repeats.
struct Relief {
    explicit Relief(int texels_a_side)
        : side(texels_a_side), texels(static_cast<std::size_t>(side) * side, Vec2(0.8F, 0)) {}

    Vec2& at(int x, int y) { return texels[(y & (side - 1)) * side + (x & (side - 1))]; }

    void paint_onto(Material& material) {
        Image colors{side, side};
        Image normals{side, side};
        for (int index = 0; index < side * side; ++index) {
            const int x = index % side;
            const int y = index / side;
            const Vec3 normal =
                glm::normalize(Vec3(at(x - 1, y).y - at(x + 1, y).y, at(x, y + 1).y - at(x, y - 1).y, 2));
            colors.pixels.emplace_back(Vec3(255 * std::clamp(at(x, y).x, 0.0F, 1.0F)), 255);
            normals.pixels.emplace_back(127.5F + 127.5F * normal, 255);
        }
        material.color_map = make_texture(std::move(colors));
        material.normal_map = make_texture(std::move(normals));
    }

    int side;
    std::vector<Vec2> texels;
};

/// Cuts a rectangle into ever smaller panels, with a seam about each.
void add_panels(Relief& relief, Random& random, IVec2 low, IVec2 size) {
    const int axis = size.x > size.y ? 0 : 1;
    if (const float least = random.uniform(30, 110); size[axis] > least) {
        IVec2 cut(0);
        cut[axis] = static_cast<int>(size[axis] * random.uniform(0.3F, 0.7F));
        IVec2 first = size;
        first[axis] = cut[axis];
        add_panels(relief, random, low, first);
        add_panels(relief, random, low + cut, size - cut);
        return;
    }
    const float shade = random.uniform(0.84F, 1);
    const bool is_vent = random.uniform() < 0.1F;
    for (int index = 0; index < size.x * size.y; ++index) {
        const IVec2 at(index % size.x, index / size.x);
        const IVec2 inset = glm::min(at, size - 1 - at);
        const int edge = std::min(inset.x, inset.y);
        const bool is_cut = edge == 0 || inset == IVec2(3) || (is_vent && edge > 5 && at.y % 4 == 0);
        const float grime = 0.06F * std::exp(-0.3F * edge) + random.uniform(0, 0.02F);
        relief.at(low.x + at.x, low.y + at.y) = is_cut ? Vec2(0.62F, -0.5F) : Vec2(shade - grime, 0);
    }
}

/// A bowl with a raised rim, or a lump.
void add_dent(Relief& relief, Random& random, float radius, bool is_crater) {
    const IVec2 centre{random.uniform(0, relief.side), random.uniform(0, relief.side)};
    const float strength = is_crater ? random.uniform(0.3F, 1) : random.uniform(-1, 1);
    const int reach = static_cast<int>(radius) + 1;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const float out = std::min(static_cast<float>(x * x + y * y) / (radius * radius), 1.0F);
            const float lump = (1 - out) * (1 - out);
            const float height = is_crater ? std::min(1.6F * out - 0.6F, 0.6F * lump) : 0.6F * lump;
            relief.at(centre.x + x, centre.y + y) +=
                strength * height * Vec2(0.11F, (is_crater ? 0.4F : 0.15F) * radius);
        }
    }
}

struct RockShape {
    explicit RockShape(std::uint64_t seed) : noise{.seed = seed, .octaves = 4, .frequency = 0.9F} {
        Random random(hash(seed));
        for (Vec4& cut : cuts) {
            const Vec3 normal = random_direction(random);
            cut = {normal, random.uniform(0.7F, 1.05F)};
        }
    }

    /// A lumpy ball with slices broken off it.
    Vec3 surface(Vec3 direction) const {
        const float lumps = noise_at(noise, {direction.x + 3, direction.y}) +
                            noise_at(noise, {direction.y + 9, direction.z}) +
                            noise_at(noise, {direction.z + 17, direction.x});
        float radius = 1.32F;
        for (const Vec4& cut : cuts) {
            radius = std::min(radius, cut.w / std::max(glm::dot(Vec3(cut), direction), 0.01F));
        }
        return direction * (radius + 0.13F * lumps);
    }

    Vec3 normal_at(Vec3 direction) const {
        const Vec3 east = 0.04F * glm::normalize(glm::cross(Vec3(0.1F, 1, 0.23F), direction));
        const Vec3 here = surface(direction);
        return glm::normalize(glm::cross(surface(glm::normalize(direction + east)) - here,
                                         surface(glm::normalize(direction + glm::cross(direction, east))) - here));
    }

    void add(MeshData& mesh, Vec3 a, Vec3 b, Vec3 c, int splits) const {
        if (splits == 0) {
            // One projection for each face of a cube, so that the texture has few seams.
            const Vec3 size = glm::abs(a + b + c);
            const int across = size.x > size.y && size.x > size.z ? 1 : 0;
            const int along = size.z > size.x && size.z > size.y ? 1 : 2;
            const std::array corners{surface(a), surface(b), surface(c)};
            const Vec3 flat = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
            for (const Vec3 corner : corners) {
                mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back({corner,
                                         glm::normalize(0.4F * flat + normal_at(glm::normalize(corner))),
                                         {corner[across], corner[along]}});
            }
            return;
        }
        const Vec3 ab = glm::normalize(a + b);
        const Vec3 bc = glm::normalize(b + c);
        const Vec3 ca = glm::normalize(c + a);
        for (const auto& [first, second, third] : {std::array{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}}) {
            add(mesh, first, second, third, splits - 1);
        }
    }

    NoiseSettings noise;
    std::array<Vec4, 17> cuts{};
};

}  // namespace

MeshHandle make_rock(std::uint64_t seed, int detail) {
    const RockShape shape(seed);
    MeshData mesh;
    for (int octant = 0; octant < 8; ++octant) {
        const Vec3 sign = 1.0F - 2.0F * Vec3(IVec2(octant, octant / 2) % 2, octant / 4);
        const Vec3 y(0, sign.y, 0);
        const Vec3 z(0, 0, sign.z);
        const bool mirrored = sign.x * sign.y * sign.z < 0;
        shape.add(mesh, {sign.x, 0, 0}, mirrored ? z : y, mirrored ? y : z, 2 + detail);
    }
    for (Vertex& vertex : mesh.vertices) {
        // Hollows are dark with dust, and some of the stone is rusty.
        const float rust = noise_at(shape.noise, {vertex.position.x + vertex.position.z, vertex.position.y + 30});
        vertex.color *=
            glm::mix(Vec3(0.78F, 0.8F, 0.84F), Vec3(1, 0.76F, 0.56F), std::clamp(0.5F + 2 * rust, 0.0F, 1.0F)) *
            std::clamp(1.3F * glm::length(vertex.position) - 0.35F, 0.5F, 1.1F);
    }
    scale_texture(mesh, 4.0F / (1 + detail));
    return make_mesh(std::move(mesh));
}

Material plating_material() {
    Relief relief(256);
    Random random(4);
    add_panels(relief, random, IVec2(0), IVec2(relief.side));
    Material material{.color = Vec3(1), .roughness = 0.42F, .metallic = 0.15F};
    relief.paint_onto(material);
    return material;
}

Material rock_material() {
    constexpr int side = 512;
    Relief relief(side);
    Random random(1);
    for (int size = 96; size > 1; size /= 2) {
        for (int count = 3 * side * side / (2 * size * size); count > 0; --count) {
            add_dent(relief, random, size * random.uniform(0.6F, 1), size < 60 && count % 14 == 0);
        }
    }
    Material material{.color = Vec3(0.42F, 0.4F, 0.38F), .roughness = 0.92F};
    relief.paint_onto(material);
    return material;
}

}  // namespace farshore::space
