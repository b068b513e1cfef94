// Generated trees, each made one unit high.
#include <array>
#include <cmath>
#include <optional>

#include "farshore/core/directions.hpp"
#include "farshore/core/require.hpp"
#include "farshore/render/foliage.hpp"

namespace farshore {
namespace {

constexpr float golden_angle = 2.39996F;
constexpr Vec3 bark{0.055F, 0.038F, 0.026F};
constexpr Vec3 shaded_needles{0.012F, 0.028F, 0.012F};
constexpr Vec3 young_needles{0.062F, 0.118F, 0.036F};
constexpr Vec3 shaded_leaves{0.016F, 0.042F, 0.012F};
constexpr Vec3 young_leaves{0.08F, 0.145F, 0.03F};

class Tree {
public:
    MeshData scaled_to(float height) const {
        require_within("a tree's height in metres", height, 1e-3, 1e4);
        MeshData scaled;
        scaled.append(mesh_, {}, Vec3(height));
        return scaled;
    }

protected:
    struct Corner {
        Vec3 position;
        Vec3 color;
    };

    /// Normals point away from `heart`, or else from the trunk, so that a crown has a lit side and a dark one.
    void add_triangle(const std::array<Corner, 3>& corners, std::optional<Vec3> heart = {}) {
        for (const auto& [position, color] : corners) {
            const Vec3 outward = position - heart.value_or(up * position.y);
            mesh_.indices.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
            mesh_.vertices.push_back({.position = position,
                                      .normal = glm::normalize(outward / (glm::length(outward) + 1e-4F) + 0.7F * up),
                                      .color = color});
        }
    }

    void add_cone(float radius, float bottom, float top, Vec3 color, int sides) {
        for (int side = 0; side < sides; ++side) {
            const auto foot = [&](int corner) {
                return level_direction(2 * pi * corner / sides) * radius + up * bottom;
            };
            add_triangle({{{foot(side), color}, {up * top, color}, {foot(side + 1), color}}});
        }
    }

private:
    MeshData mesh_;
};

class Spruce : public Tree {
public:
    explicit Spruce(const ConiferSettings& settings)
        : sprays_(settings.sprays),
          plain_width_(std::min(2.65F / std::sqrt(static_cast<float>(settings.boughs)), 0.9F)) {
        add_cone(0.016F, -0.06F, 0.9F, bark, sprays_ > 0 ? 6 : 3);
        // The dense heart of the crown, so that the sky shows only through its fringe.
        add_cone(0.075F, 0.17F, 1, shaded_needles, 5);
        for (int bough = 0; bough < settings.boughs; ++bough) {
            Random random(hash(settings.seed, bough));
            const float from_top = std::pow((bough + 0.7F) / settings.boughs, 0.85F);
            const float length = (0.026F + 0.235F * from_top) * random.uniform(0.68F, 1.15F);
            add_bough(up * (0.975F - 0.8F * from_top),
                      level_direction(bough * golden_angle + random.uniform(-0.4F, 0.4F)), length,
                      0.85F * from_top - 0.3F + random.uniform(-0.1F, 0.15F), random);
        }
    }

private:
    void add_bough(Vec3 root, Vec3 outward, float length, float droop, Random& random) {
        const Vec3 across = glm::cross(up, outward);
        const Vec3 tip_color = young_needles * random.uniform(0.75F, 1.25F);
        // It sags, and lifts again at the tip.
        const auto spine = [&](float along) {
            const float sag = droop * along - 0.25F * along * along * along;
            return Corner{root + (outward * along - up * sag) * length,
                          glm::mix(shaded_needles, tip_color, 0.75F * along * along)};
        };
        const int pairs = sprays_ == 0 ? 0 : std::max(static_cast<int>(std::lround(sprays_ * length / 0.22F)), 2);
        for (const float side : {-1.0F, 1.0F}) {
            const Corner middle = spine(0.62F);
            const float width = pairs == 0 ? plain_width_ : 0.1F;
            add_triangle({spine(0),
                          {middle.position + (across * side - 0.6F * up) * (width * length), middle.color * 1.3F},
                          spine(1)});
            for (int pair = 0; pair < pairs; ++pair) {
                const float along = 0.25F + 0.72F * (pair + random.uniform()) / pairs;
                const Vec3 way = across * side + outward * random.uniform(0.4F, 1.0F) - up * random.uniform(0.1F, 1.3F);
                const float reach = (0.36F * length * (1.15F - along) + 0.008F) * random.uniform(0.7F, 1.2F);
                add_triangle(
                    {spine(along - 0.85F / pairs),
                     spine(std::min(along + 0.45F / pairs, 1.0F)),
                     {spine(along).position + glm::normalize(way) * reach, tip_color * random.uniform(0.7F, 1.2F)}});
            }
        }
    }

    int sprays_;
    float plain_width_;  ///< Of a bough with no sprays. Fewer are wider.
};

class Palm : public Tree {
public:
    explicit Palm(const PalmSettings& settings) : leaflets_(settings.leaflets) {
        add_trunk(leaflets_ > 0 ? 7 : 3, leaflets_ > 0 ? 6 : 3);
        for (int frond = 0; frond < settings.fronds; ++frond) {
            Random random(hash(settings.seed, frond));
            const float age = (frond + 0.5F) / settings.fronds;
            const Vec3 color = glm::mix(young_leaves, Vec3(0.15F, 0.15F, 0.035F), age * age * age * age);
            add_frond(level_direction(frond * golden_angle),
                      std::lerp(1.25F, -0.35F, age) + random.uniform(-0.1F, 0.1F), 0.4F * random.uniform(0.85F, 1.1F),
                      color * random.uniform(0.7F, 1.1F));
        }
    }

private:
    static Vec3 trunk_at(float share) { return {0.2F * share * (2 - share), 0.88F * share - 0.04F, 0}; }

    void add_trunk(int rings, int sides) {
        const auto corner = [&](int ring, int side) {
            const float share = static_cast<float>(ring) / rings;
            return Corner{
                trunk_at(share) + level_direction(2 * pi * side / sides) * std::lerp(0.026F, 0.014F, std::sqrt(share)),
                Vec3(0.2F, 0.155F, 0.11F)};
        };
        for (int index = 0; index < rings * sides; ++index) {
            const int ring = index / sides;
            const Vec3 axis = trunk_at((ring + 0.5F) / rings);
            add_triangle({corner(ring, index), corner(ring + 1, index), corner(ring, index + 1)}, axis);
            add_triangle({corner(ring, index + 1), corner(ring + 1, index), corner(ring + 1, index + 1)}, axis);
        }
    }

    void add_frond(Vec3 outward, float rise, float length, Vec3 color) {
        const Vec3 crown = trunk_at(1);
        const Vec3 across = glm::cross(up, outward);
        const auto spine = [&](float along) {
            const Vec3 straight = (outward * std::cos(rise) + up * std::sin(rise)) * along;
            return Corner{crown + (straight - up * (0.42F * along * along)) * length,
                          glm::mix(shaded_leaves, color, 0.4F + 0.6F * along)};
        };
        const int pairs = std::max(leaflets_, 2);
        for (int index = 0; index < 2 * pairs; ++index) {
            const int pair = index / 2;
            const Vec2 ends = 0.1F + 0.9F * Vec2(pair, pair + 1) / static_cast<float>(pairs);
            const float middle = std::lerp(ends.x, ends.y, 0.7F);
            const Vec3 hang = across * (index % 2 == 0 ? 0.8F : -0.8F) + 0.3F * outward - 0.55F * up;
            const float reach = 0.3F * length * std::sin(0.5F + 2.3F * middle);
            add_triangle({spine(ends.x), spine(ends.y), {spine(middle).position + hang * reach, color}}, crown);
        }
    }

    int leaflets_;
};

class Broadleaf : public Tree {
public:
    explicit Broadleaf(const BroadleafSettings& settings) {
        constexpr int lobes = 9;
        constexpr Vec3 middle{0, 0.5F, 0};
        add_cone(0.035F, -0.06F, 0.75F, bark, 4);
        add_cone(0.3F, 0.27F, 0.85F, shaded_leaves, 5);
        const float size = 1.75F / std::sqrt(static_cast<float>(settings.leaves));
        for (int leaf = 0; leaf < settings.leaves; ++leaf) {
            const int lobe = leaf % lobes;
            const float out = std::sqrt(static_cast<float>(lobe) / (lobes - 1));
            Random shape(hash(settings.seed, lobe));
            const Vec3 heart = middle + level_direction(lobe * golden_angle) * (0.31F * out) +
                               up * (0.28F - 0.4F * out * out + shape.uniform(-0.05F, 0.05F));
            Random random(hash(settings.seed, lobe, leaf));
            const Vec3 outward = glm::normalize(random_direction(random) + 1.6F * (heart - middle) + 0.25F * up);
            const Vec3 centre = heart + outward * (random.uniform(0.16F, 0.23F) - 0.3F * size);
            const Vec3 facing = glm::normalize(outward + 0.5F * random_direction(random));
            const Vec3 first = glm::normalize(glm::cross(facing, random_direction(random))) * size;
            const Vec3 second = glm::cross(facing, first);
            const float tone = random.uniform(0.75F, 1.15F) * shape.uniform(0.75F, 1.1F);
            const auto corner = [&](float angle) {
                const Vec3 position = centre + first * std::cos(angle) + second * std::sin(angle);
                const float exposure =
                    glm::smoothstep(-0.25F, 0.45F, position.y - middle.y + 0.6F * (position.y - heart.y));
                return Corner{position, glm::mix(shaded_leaves, young_leaves * tone, exposure)};
            };
            add_triangle({corner(0), corner(2.1F), corner(4.2F)}, glm::mix(heart, middle, 0.4F));
        }
    }
};

}  // namespace

MeshData conifer_mesh(const ConiferSettings& settings) {
    require_within("a conifer's number of boughs", settings.boughs, 1, 1000);
    require_within("a conifer's number of sprays", settings.sprays, 0, 100);
    return Spruce(settings).scaled_to(settings.height);
}

MeshData palm_mesh(const PalmSettings& settings) {
    require_within("a palm's number of fronds", settings.fronds, 1, 100);
    require_within("a palm's number of leaflets", settings.leaflets, 0, 100);
    return Palm(settings).scaled_to(settings.height);
}

MeshData broadleaf_mesh(const BroadleafSettings& settings) {
    require_within("a broadleaf tree's number of leaves", settings.leaves, 1, 100'000);
    return Broadleaf(settings).scaled_to(settings.height);
}

}  // namespace farshore
