#include <gtest/gtest.h>

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <set>

#include "farshore/core/frustum.hpp"
#include "farshore/core/random.hpp"
#include "farshore/core/shapes.hpp"
#include "farshore/core/state_hash.hpp"
#include "support/error_message.hpp"

namespace farshore {
namespace {

struct Measures {
    double volume = 0;
    double area = 0;
    DVec3 vector_area{0};        ///< Zero for a closed surface.
    double least_agreement = 1;  ///< The cosine between a triangle's winding and its vertices' normals.
};

Measures measure(const MeshData& mesh) {
    Measures sum;
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        const auto at = [&](int index) { return mesh.vertices.at(mesh.indices.at(corner + index)); };
        const DVec3 first(at(0).position);
        const DVec3 area = glm::cross(DVec3(at(1).position) - first, DVec3(at(2).position) - first) / 2.0;
        // From a point off the centre, so that a missing face shows.
        sum.volume += glm::dot(first - DVec3(3, 5, 7), area) / 3;
        sum.area += glm::length(area);
        sum.vector_area += area;
        for (const int index : {0, 1, 2}) {
            const double agreement = glm::dot(glm::normalize(area), DVec3(at(index).normal));
            sum.least_agreement = agreement >= sum.least_agreement ? sum.least_agreement : agreement;
        }
    }
    return sum;
}

void expect_solid(const char* name, const MeshData& mesh, double volume, double area) {
    SCOPED_TRACE(name);
    const Measures measured = measure(mesh);
    EXPECT_NEAR(measured.volume / volume, 1, 0.005);
    EXPECT_NEAR(measured.area / area, 1, 0.005);
    EXPECT_LT(glm::length(measured.vector_area), 1e-4);
    EXPECT_GT(measured.least_agreement, 0.99);
}

TEST(Shapes, AreClosedFaceOutwardsAndHaveTheirVolumeAndArea) {
    expect_solid("box", box_mesh({1, 2, 3}), 6, 22);
    expect_solid("sphere", sphere_mesh(2, 96), 32 * pi / 3, 16 * pi);
    expect_solid("capsule", capsule_mesh(1, 5, 97), 3 * pi + 4 * pi / 3, 10 * pi);
    expect_solid("capsule with no middle", capsule_mesh(1, 2, 96), 4 * pi / 3, 4 * pi);
    expect_solid("cylinder", cylinder_mesh(2, 3, 96), 12 * pi, 20 * pi);
    expect_solid("cone", cone_mesh(3, 4, 96), 12 * pi, 24 * pi);
    expect_solid("torus", torus_mesh(3, 1, 96), 6 * pi * pi, 12 * pi * pi);
    EXPECT_EQ(measure(plane_mesh({2, 3})).vector_area, DVec3(0, 6, 0));
    EXPECT_NEAR(measure(cylinder_mesh(1, 1, 3)).volume, 3 * std::sin(2 * pi / 3) / 2, 1e-5);
    EXPECT_FLOAT_EQ(box_mesh({2, 4, 4}).radius(), 3);
}

TEST(Shapes, RefuseSizesThatMakeNoSolid) {
    EXPECT_TRUE(fails_with([] { sphere_mesh(NAN); }, {"radius", "nan"}));
    EXPECT_TRUE(fails_with([] { box_mesh({1, -2, 1}); }, {"size", "-2"}));
    EXPECT_TRUE(fails_with([] { cone_mesh(1, 1, 2); }, {"2 segments", "from 3"}));
    EXPECT_TRUE(fails_with([] { capsule_mesh(1, 1.5F); }, {"1.5", "diameter"}));
    EXPECT_TRUE(fails_with([] { torus_mesh(1, 2); }, {"tube radius", "below"}));
}

TEST(MeshData, AStretchedMirroredCopyOfItselfStillFacesOutwards) {
    MeshData mesh = box_mesh({1, 1, 1});
    mesh.append(mesh, {{9, 0, 0}, glm::angleAxis(1.0F, up)}, {-1, 2, 3});
    expect_solid("two boxes", mesh, 1 + 6, 6 + 22);
    mesh.compute_normals();
    expect_solid("with computed normals", mesh, 1 + 6, 6 + 22);
}

TEST(Frustum, CullsByTheDistanceToItsSidesFarFromTheOrigin) {
    // A right angle each way, looking north, with no far plane.
    const DVec3 eye(1e6, 20, -1e6);
    const Frustum frustum(Mat4{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, -1}, {0, 0, 0.1F, 0}}, eye);
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const Vec3 at{random.uniform(-50, 50), random.uniform(-50, 50), random.uniform(-50, 50)};
        const float size = random.uniform(0, 10);
        const float outside = std::max(std::abs(at.x), std::abs(at.y)) + at.z;
        ASSERT_EQ(frustum.touches(at, size), outside / std::hypot(1.0F, 1.0F) <= size);
        ASSERT_EQ(frustum.touches({eye + DVec3(at - size), eye + DVec3(at + size)}), outside <= 2 * size);
        ASSERT_EQ(frustum.overlap({eye + DVec3(at - size), eye + DVec3(at + size)}) == Overlap::whole,
                  outside <= -2 * size);
    }
    EXPECT_TRUE(frustum.touches(Vec3(0, 0, -1e12F), 1));
    EXPECT_TRUE(Frustum().touches(Vec3(0, 0, 1e6F), 0));
}

TEST(Frustum, ASunsKeepsWhatIsNearerThanItsBoxButNotWhatIsBeyond) {
    const Frustum frustum(glm::orthoRH_ZO(-5.0F, 5.0F, -5.0F, 5.0F, 20.0F, 10.0F), DVec3(0));
    EXPECT_TRUE(frustum.touches(Vec3(0, 0, 1000), 1));
    EXPECT_TRUE(frustum.touches(Vec3(0, 0, -20.9F), 1));
    EXPECT_FALSE(frustum.touches(Vec3(0, 0, -21.1F), 1));
    EXPECT_FALSE(frustum.touches(Vec3(6.1F, 0, -15), 1));
}

TEST(Random, IsSplitMix64AndUniform) {
    Random random(0);
    EXPECT_EQ(random.bits(), 0xE220A8397B1DCDAFU);
    EXPECT_EQ(random.bits(), 0x6E789E6AA1B965F4U);
    std::array<int, 10> counts{};
    for (int draw = 0; draw < 100'000; ++draw) {
        ++counts.at(static_cast<std::size_t>(random.uniform() * 10));
    }
    for (const int count : counts) {
        EXPECT_NEAR(count, 10'000, 400);
    }
    EXPECT_NE(hash(1, 2), hash(2, 1));
}

TEST(StateHash, NoticesEveryBitAndTheLength) {
    std::set<std::uint64_t> seen;
    const auto is_new = [&](std::span<const std::byte> bytes) {
        StateHash state;
        state.add_bytes(bytes);
        return seen.insert(state.value()).second;
    };
    std::array<std::byte, 19> bytes{};
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        bytes[bit / 8] = std::byte{1} << (bit % 8);
        EXPECT_TRUE(is_new(bytes));
        bytes = {};
    }
    for (std::size_t length = 0; length <= bytes.size(); ++length) {
        EXPECT_TRUE(is_new(std::span(bytes).first(length))) << length;
    }
    EXPECT_FALSE(is_new(bytes));
}

}  // namespace
}  // namespace farshore
