#include <algorithm>

#include "farshore/render/texture_preview.hpp"
#include "studio.hpp"

namespace farshore {
namespace {

float total_light(const Shot& shot) {
    float sum = 0;
    for (const Texel& texel : shot.texels) {
        sum += texel.light.r + texel.light.g + texel.light.b;
    }
    return sum;
}

const Material black{.color = Vec3(0), .roughness = 1, .metallic = 1};

TEST_F(Drawn, StarsAppearOnlyOnSkyAndInEveryDirection) {
    scene.environment.stars = Stars{.galaxy = 0};
    add_card(black, DVec3(0), 3);
    const Shot shot = shoot({193, 129});
    EXPECT_GT(std::ranges::count_if(shot.texels, [](const Texel& texel) { return texel.depth > 0; }), 5000);
    EXPECT_GT(std::ranges::count_if(shot.texels, [](const Texel& texel) { return texel.light.g > 0.1F; }), 50);
    EXPECT_TRUE(std::ranges::none_of(
        shot.texels, [](const Texel& texel) { return texel.depth > 0 && glm::length(texel.light) > 1e-4F; }));

    scene.meshes.clear();
    scene.view = view_from({0, 0, 0}, {0, -1, 0});
    EXPECT_GT(total_light(shoot()), 20);
    scene.environment.stars->coverage = 0.5F;
    EXPECT_EQ(total_light(shoot()), 0);
    scene.view = view_from({0, 0, 0}, {0, 1, 0});
    EXPECT_GT(total_light(shoot()), 20);
    scene.environment.stars->sun_direction = {1, 0.2F, 0};
    EXPECT_EQ(total_light(shoot()), 0);
}

TEST_F(Drawn, TheFlareIsEclipsedFadesAtTheEdgeAndIsNothingBehind) {
    scene.environment.flare = LensFlare{};
    const auto flare_from = [&](Vec3 direction) {
        scene.environment.sun.direction = direction;
        return total_light(shoot());
    };
    const float edge = std::tan(scene.view.field_of_view / 2);
    const float whole = flare_from({0, 0, -1});
    EXPECT_GT(whole, 100);
    EXPECT_EQ(flare_from({0, 0, 1}), 0);
    EXPECT_EQ(flare_from({0, 1.01F * edge, -1}), 0);
    EXPECT_GT(flare_from({0, 0.95F * edge, -1}), 0);
    EXPECT_LT(flare_from({0, 0.95F * edge, -1}), 0.5F * whole);

    // One column of the nine samples, and then all of them.
    add_card(black, {2.036, 0, 0});
    EXPECT_NEAR(flare_from({0, 0, -1}) / whole, 6.0 / 9, 0.08);
    scene.meshes[0].pose.position.x = 0;
    EXPECT_LT(flare_from({0, 0, -1}), 0.01F);

    scene.meshes.clear();
    scene.environment.planet = Planet{.direction = {0.1F, 0, -1}, .angular_radius = 0.2F};
    const float eclipsed = flare_from({0, 0, -1});
    scene.environment.flare.reset();
    EXPECT_EQ(eclipsed, flare_from({0, 0, -1}));
}

TEST_F(Drawn, AnEmissiveFactorAloneBlooms) {
    add_card({.color = Vec3(0), .emissive = {60, 0, 0}}, DVec3(0), 0.5F);
    const auto red_beside_it = [&] {
        shoot();
        return renderer().read_picture().at(usual_size.x / 2 + 10, usual_size.y / 2).r;
    };
    EXPECT_LE(red_beside_it(), 1);
    use_preset_without({});
    EXPECT_GT(red_beside_it(), 20);
}

TEST_F(Drawn, ThePlanetKeepsItsPlaceSpinsAndHasSeaLandAndNight) {
    scene.environment.sun = {.direction = {1, 0, 0.4F}, .shadows = false};
    scene.environment.planet = Planet{.direction = {0, 0, -1}, .angular_radius = 0.4F, .axis = up, .cloud_cover = 0};
    const Shot first = shoot();
    int sea = 0;
    int land = 0;
    Vec2 sides(0);
    for (std::size_t index = 0; index < first.texels.size(); ++index) {
        const auto [light, depth, motion] = first.texels[index];
        const double angle = std::acos(-first.ray(index).direction.z);
        if (std::abs(angle - 0.4) > 0.01) {
            ASSERT_EQ(depth > 0, angle < 0.4);
        }
        sea += static_cast<int>(angle < 0.3 && light.b > 2 * light.r);
        land += static_cast<int>(angle < 0.3 && light.g > light.b);
        sides[first.pixel(index).x < usual_size.x / 2 ? 0 : 1] += light.g;
    }
    EXPECT_GT(sea, 50);
    EXPECT_GT(land, 50);
    EXPECT_GT(sides.y, 2 * sides.x);

    scene.view.pose.position = {3e7, 0, -9e8};
    EXPECT_EQ(total_light(shoot()), total_light(first));
    scene.time = 100;
    EXPECT_NE(total_light(shoot()), total_light(first));
}

TEST_F(Drawn, ABoltIsUnbrokenAcrossTilesAndHiddenByWhatIsNearer) {
    scene.particles.push_back({.position = {-3, -2, -1}, .tail = {7, 4.4F, 0}, .radius = 0.02F, .light = Vec3(100)});
    add_card(black, DVec3(0), 1);
    const Shot shot = shoot();
    for (int step = 0; step < 35; ++step) {
        const Texel& texel = shot.over(scene.particles[0].position + DVec3(scene.particles[0].tail) * (step / 40.0));
        EXPECT_EQ(texel.light.g > 0.01F, texel.depth == 0) << step;
    }

    // One that passes the camera, and ones that are nowhere.
    scene.meshes.clear();
    scene.particles = {{.position = {1, 0, 50}, .tail = {0, 0, -100}, .radius = 0.1F},
                       {.position = DVec3(NAN)},
                       {.position = {0, 0, 9}},
                       {.radius = infinity}};
    EXPECT_GT(shoot().over({1, 0, 1}).light.g, 0.01F);
    EXPECT_EQ(shoot().over({-1, 0, 1}).light.g, 0);
}

TEST_F(Drawn, SprayIsOnlyAsBrightAsTheLightOnIt) {
    scene.particles = {{.radius = 2, .opacity = 1, .shape = ParticleShape::spray}};
    const auto brightest = [&] {
        return std::ranges::max(shoot().texels, {}, [](const Texel& each) { return each.light.g; }).light.g;
    };
    EXPECT_EQ(brightest(), 0);
    scene.environment.hemisphere = {.sky = Vec3(2)};
    EXPECT_NEAR(brightest(), 1.5, 0.5);
}

TEST(Particles, FallAtTheirTerminalSpeed) {
    Particles particles;
    particles.emit({.lifetime = 100, .drag = 2, .streak = 1, .pull = {0, -10, 0}});
    for (int step = 0; step < 1000; ++step) {
        particles.advance(0.005F);
    }
    std::vector<ParticleDraw> draws;
    particles.add_to(draws);
    EXPECT_NEAR(draws.at(0).tail.y, 10.0 / 2, 0.05);
}

TEST(Particles, WaitMoveFadeAndMakeRoom) {
    Particles particles(2);
    particles.emit({.velocity = {4, 0, 0}, .growth = 3, .streak = 0.5F});
    particles.emit({.look = {.age = -1}});
    particles.emit({});
    particles.advance(0.5F);
    std::vector<ParticleDraw> draws;
    particles.add_to(draws);
    ASSERT_EQ(draws.size(), 1);
    EXPECT_EQ(draws[0].position, DVec3(2, 0, 0));
    EXPECT_EQ(draws[0].tail, Vec3(-2, 0, 0));
    EXPECT_GT(draws[0].radius, 2);
    EXPECT_LT(draws[0].light.r, 0.5F);
    particles.advance(0.6F);
    EXPECT_EQ(particles.count(), 1);
}

TEST_F(Drawn, WhatRidesTheCameraLooksTheSameAtAnySpeed) {
    Image stripes{16, 1, std::vector(16, Pixel(255))};
    for (int column = 0; column < 16; column += 2) {
        stripes.pixels[column] = Pixel(0);
    }
    add_card({.color = Vec3(0), .emissive = Vec3(1), .emissive_map = make_texture(stripes)}, DVec3(0), 0.5F);
    scene.meshes[0].rides_camera = true;
    use_preset_without({"Bloom"});
    const auto fly_at = [&](double metres_a_frame) {
        for (int frame = 0; frame < 31; ++frame) {
            scene.view.pose.position += DVec3(0.3, 0, -1) * metres_a_frame;
            scene.meshes[0].previous_pose = scene.meshes[0].pose;
            scene.meshes[0].pose.position = scene.view.pose.position + DVec3(0, 0, -1);
            renderer().render(scene, usual_size);
        }
        return shoot();
    };
    const Shot still = fly_at(0);
    const Shot fast = fly_at(2.5);
    for (int x = 0; x < usual_size.x; ++x) {
        EXPECT_NEAR(fast.at({x, 32}).light.g, still.at({x, 32}).light.g, 0.03) << x;
    }
}

TEST_F(Drawn, EveryTextureOfTheGraphCanBePreviewed) {
    use_preset_without({});
    scene.environment = {};
    add_card({.color = Vec3(0), .emissive = {0, 0, 50}}, DVec3(0), 40);
    const auto request = std::make_shared<TexturePreview>(TexturePreview{.high = Vec2(0.5F)});
    renderer().features().add(make_preview_feature(device(), renderer().output_format(), request));
    shoot();
    for (const std::size_t count = renderer().graph().textures().size(); std::cmp_less(++request->texture, count);) {
        if (renderer().graph().textures()[request->texture].name == "Probed") {
            continue;
        }
        shoot();
        if (renderer().graph().textures()[request->texture].name == "Surface") {
            const Pixel normal = renderer().read_picture().at(20, 15);
            EXPECT_LT(glm::distance(Vec3(normal), Vec3(128, 128, 255)), 3);
        }
    }
    renderer().features().erase(TexturePreview::feature_name);
}

}  // namespace
}  // namespace farshore
