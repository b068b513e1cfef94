#include <algorithm>

#include "farshore/io/png.hpp"
#include "farshore/render/foliage.hpp"
#include "studio.hpp"
#include "support/error_message.hpp"
#include "support/temporary_folder.hpp"

namespace farshore {
namespace {

const Material chalk{.color = Vec3(1), .roughness = 1};

/// Squares of 8 texels: two across, and as many rows as they fill.
Image blocks(std::vector<Pixel> colors) {
    Image image{16, static_cast<int>(colors.size()) * 4};
    for (int index = 0; index < image.width * image.height; ++index) {
        image.pixels.push_back(colors[index / 128 * 2 + index % 16 / 8]);
    }
    return image;
}

constexpr DVec3 left(-1, 0, 0);
constexpr DVec3 right(1, 0, 0);

TEST_F(Drawn, HemisphericLightFollowsTheNormal) {
    scene.meshes = {{make_mesh(sphere_mesh(2, 96)), make_material(chalk)}};
    scene.environment.hemisphere = {.sky = {2, 0, 1}, .ground = {0, 2, 1}};
    scene.environment.background = {0.1F, 0.2F, 0.3F};
    const Shot shot = shoot();
    for (std::size_t index = 0; index < shot.texels.size(); ++index) {
        const bool on_ball = shot.texels[index].depth > 0;
        const auto rise = static_cast<float>(on_ball ? shot.point(index).y / 2 : 0);
        ASSERT_TRUE(is_near(shot.texels[index].light,
                            on_ball ? Vec3(1 + rise, 1 - rise, 1) : scene.environment.background, 0.06F));
    }
}

TEST_F(Drawn, TheSunAndALampObeyLambertAndTheInverseSquare) {
    Material& card = add_card(chalk);
    // Black has the same highlight, so the difference is diffuse light alone.
    const auto diffuse = [&] {
        card.color = Vec3(0);
        const Vec3 highlight = shoot().middle().light;
        card.color = {1, 0.5F, 0.25F};
        return (shoot().middle().light - highlight) / card.color;
    };
    scene.environment.sun = {.direction = {0, 4, 3}, .color = {1, 1, 2}, .intensity = 5, .shadows = false};
    EXPECT_TRUE(is_near(diffuse(), Vec3(1, 1, 2) * (5 * 0.6F / pi), 0.05F));
    scene.environment.sun.direction = {0, 4, -3};
    EXPECT_TRUE(is_near(diffuse(), Vec3(0)));

    for (const float distance : {2.0F, 7.0F}) {
        scene.lights = {{DVec3(0.6, 0, 0.8) * static_cast<double>(distance), {.intensity = 50, .range = 1000}}};
        EXPECT_TRUE(is_near(diffuse(), Vec3(50 * 0.8F / pi / (distance * distance)), 0.05F));
    }
    scene.lights[0].light.range = 6.9F;
    EXPECT_TRUE(is_near(diffuse(), Vec3(0)));

    // Of too many lamps, the near one still shines.
    scene.lights.assign(400, {{0, 0, -60}, {.range = 10}});
    scene.lights.push_back({{0, 0, 1}, {.intensity = pi, .range = 10}});
    EXPECT_TRUE(is_near(diffuse(), Vec3(1), 0.05F));
}

TEST_F(Drawn, ShadeIsLitByTheSkyThatIsSeen) {
    scene.environment.sky = Sky{.cloud_cover = 0};
    scene.environment.sun = {.direction = direction_in_sky(0, radians(6))};
    scene.view = view_from({0, 1, 0}, {0, 2, 0}, radians(160));
    const Shot sky = shoot({64, 64});
    Vec4 sum(0);
    for (std::size_t index = 0; index < sky.texels.size(); ++index) {
        // A pixel's solid angle goes as the cube of the cosine.
        sum += Vec4(sky.texels[index].light, 1) * static_cast<float>(std::pow(sky.ray(index).direction.y, 4));
    }
    EXPECT_GT(sum.b, sum.r);

    add_floor(chalk);
    scene.meshes.push_back({make_mesh(box_mesh({20, 20, 1})), make_material({}), {{0, 0, -8}}});
    scene.view = view_from({0, 3, 0}, {0, 0, 0});
    EXPECT_TRUE(is_near(shoot().middle().light, Vec3(sum) / sum.w, 0.3F));
}

TEST_F(Drawn, AMetalsHighlightIsGgxInItsOwnColourAndFollowsItsMap) {
    scene.environment.sun = {.direction = {0, 0, 1}, .intensity = 1, .shadows = false};
    const Vec3 gold(1, 0.7F, 0.3F);
    Material& card = add_card({.color = gold, .roughness = 0.4F, .metallic = 1});
    // Head on, D = 1 / (pi alpha^2) and the rest is 1/4, where alpha is the roughness squared.
    const auto peak = [&](float roughness) { return gold / (4 * pi * std::pow(roughness, 4.0F)); };
    EXPECT_TRUE(is_near(shoot().middle().light, peak(0.4F), 0.05F));

    card.roughness = 1;
    card.roughness_metal_map = make_texture({1, 1, {Pixel(0, 153, 255, 255)}});
    EXPECT_TRUE(is_near(shoot().middle().light, peak(0.6F), 0.05F));
    card.roughness_metal_map = make_texture({1, 1, {Pixel(0, 255, 0, 255)}});
    EXPECT_TRUE(is_near(shoot().middle().light, gold / pi, 0.08F));
}

TEST_F(Drawn, AnEmissiveFactorGlowsAloneAndAMapMultipliesIt) {
    Material& card = add_card({.emissive = {40, 20, 10}});
    EXPECT_TRUE(is_near(shoot().middle().light, {40, 20, 10}));
    card.color_map = make_texture({1, 1, {Pixel(255)}});
    EXPECT_TRUE(is_near(shoot().middle().light, {40, 20, 10}));
    card.emissive_map = make_texture(blocks({{255, 0, 0, 255}, {0, 188, 255, 255}}));
    const Shot shot = shoot();
    EXPECT_TRUE(is_near(shot.over(left).light, {40, 0, 0}));
    EXPECT_TRUE(is_near(shot.over(right).light, {0, 10, 10}));
}

TEST_F(Drawn, APngIsUprightAndDecodedAndFarOffItAveragesAsLight) {
    const TemporaryFolder folder;
    write_png(folder / "map.png", blocks({{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 255}}));
    Material& card = add_card(chalk);
    card.color = {1, 0.5F, 1};
    card.color_map = make_texture(read_png(folder / "map.png"));
    scene.environment.hemisphere = {Vec3(1), Vec3(1)};
    // A non-metal mirrors 4% whatever its colour.
    const auto lit = [&](Vec3 color) { return color * card.color * 0.96F + 0.04F; };
    const Shot shot = shoot();
    EXPECT_TRUE(is_near(shot.over({-1, 1, 0}).light, lit({1, 0, 0}), 0.05F));
    EXPECT_TRUE(is_near(shot.over({1, 1, 0}).light, lit({0, 1, 0}), 0.05F));
    EXPECT_TRUE(is_near(shot.over({-1, -1, 0}).light, lit({0, 0, 1}), 0.05F));
    EXPECT_TRUE(is_near(shot.over({1, -1, 0}).light, lit(Vec3(0.5F)), 0.05F));

    scene.view = view_from({0, 0, 500}, {0, 0, 0});
    EXPECT_TRUE(is_near(shoot().middle().light, lit(Vec3(1.5F / 4)), 0.05F));
}

TEST_F(Drawn, ANormalMapsRedIsRightAndItsGreenIsUp) {
    add_card(chalk).normal_map = make_texture(blocks({{204, 128, 230, 255}, {128, 204, 230, 255}}));
    scene.environment.sun = {.direction = {0.6F, 0, 0.8F}, .intensity = pi, .shadows = false};
    const Shot from_right = shoot();
    EXPECT_TRUE(is_near(from_right.over(left).light, Vec3(1), 0.05F));
    EXPECT_TRUE(is_near(from_right.over(right).light, Vec3(0.64F), 0.05F));
    scene.environment.sun.direction = {0, 0.6F, 0.8F};
    EXPECT_TRUE(is_near(shoot().over(right).light, Vec3(1), 0.05F));
}

TEST_F(Drawn, AnImageAtTheAddressOfAnOldOneIsNotTakenForIt) {
    Material& card = add_card(chalk);
    scene.environment.hemisphere = {Vec3(1), Vec3(1)};
    Image place;
    for (const Vec3 color : {Vec3(1, 0, 0), Vec3(0, 1, 0)}) {
        place = {1, 1, {Pixel(Vec4(color, 1) * 255.0F)}};
        card.color_map = TextureHandle(&place, [](const Image*) {});
        EXPECT_TRUE(is_near(shoot().middle().light, glm::max(color, 0.04F), 0.05F));
    }
}

TEST_F(Drawn, ANormalScaleMultipliesTheTilt) {
    Material& card = add_card(chalk);
    card.normal_map = make_texture({1, 1, {Pixel(204, 128, 230, 255)}});
    card.normal_scale = -1;
    scene.environment.sun = {.direction = {0.6F, 0, 0.8F}, .intensity = pi, .shadows = false};
    EXPECT_TRUE(is_near(shoot().middle().light, Vec3(0.64F - 0.36F), 0.05F));
}

TEST_F(Drawn, AnOcclusionMapDimsAmbientLightAndMapsWrapAsAsked) {
    Material& card = add_card(chalk);
    card.occlusion_map = make_texture(blocks({{0, 255, 255, 255}, {255, 0, 0, 255}}));
    card.occlusion_strength = 0.75F;
    // The card shows u from 1 to 2.
    card.vertex_function =
        "fn animate(vertex: MaterialVertex, time: f32) -> MaterialVertex { var v = vertex; v.uv.x += 1.0; return v; }";
    scene.environment.hemisphere = {Vec3(1), Vec3(1)};
    for (const auto& [wrap, on_left, on_right] : {std::tuple(TextureWrap::repeat, 0.25F, 1.0F),
                                                  {TextureWrap::clamp, 1.0F, 1.0F},
                                                  {TextureWrap::mirror, 1.0F, 0.25F}}) {
        card.wrap = wrap;
        const Shot shot = shoot();
        EXPECT_TRUE(is_near(shot.over(left).light, Vec3(on_left), 0.05F));
        EXPECT_TRUE(is_near(shot.over(right).light, Vec3(on_right), 0.05F));
    }
}

TEST_F(Drawn, AnAlphaTestCutsTheMeshAndItsShadow) {
    add_card(chalk, {0, 0, -1}, 20);
    add_card({.color_map = make_texture(blocks({{9, 9, 9, 100}, {9, 9, 9, 160}})), .alpha_mode = AlphaMode::test},
             {0, 0, 1}, 2);
    scene.environment.sun = {.direction = {0, -1, 1}, .intensity = pi};
    renderer().settings.quality = Quality::medium;
    const Shot shot = shoot();
    EXPECT_NEAR(scene.view.near / shot.over({-0.5, 0, 1}).depth, 6, 1e-3);
    EXPECT_NEAR(scene.view.near / shot.over({0.5, 0, 1}).depth, 4, 1e-3);
    EXPECT_GT(shot.over({-0.5, 2.2, -1}).light.g, 0.6);
    EXPECT_LT(shot.over({0.5, 2.2, -1}).light.g, 0.05);
}

TEST_F(Drawn, GlassBlendsFromBackToFrontAndHidesBehindWalls) {
    const auto glass = [](Vec3 glow) {
        return Material{.alpha = 0.5F, .emissive = glow, .alpha_mode = AlphaMode::blend};
    };
    add_card(glass({1, 0, 0}), {0, 0, 1});
    add_card(glass({9, 9, 9}), {0, 0, -2});
    add_card(glass({0, 1, 0}), {0, 0, 0});
    add_card({.emissive = {0, 0, 1}}, {0, 0, -1});
    EXPECT_TRUE(is_near(shoot().middle().light, {0.5F, 0.25F, 0.25F}));
    std::swap(scene.meshes[0].pose, scene.meshes[2].pose);
    EXPECT_TRUE(is_near(shoot().middle().light, {0.25F, 0.5F, 0.25F}));
}

TEST_F(Drawn, AMirroredMeshIsNotInsideOut) {
    scene.meshes = {{make_mesh(box_mesh({2, 2, 2})), make_material(chalk), {}, {}, {-1, 1, 1}}};
    scene.environment.sun = {.direction = {0, 0, 1}, .intensity = pi, .shadows = false};
    for (const Faces faces : {Faces::front, Faces::both}) {
        scene.meshes[0].material->faces = faces;
        const Texel face = shoot().middle();
        EXPECT_NEAR(scene.view.near / face.depth, 4, 1e-3);
        EXPECT_TRUE(is_near(face.light, Vec3(1), 0.05F));
    }
}

TEST_F(Drawn, PosesAndVertexFunctionsWriteMotionButTheCameraDoesNot) {
    Material& card = add_card({});
    const auto expect_from = [&](const DVec3& was) {
        const Vec2 motion = (scene.view.world_to_screen(was, usual_size).value() / Vec2(usual_size)) - 0.5F;
        EXPECT_LT(glm::distance(shoot().middle().motion, motion), 1e-3);
    };
    scene.view = view_from({1, 0, 5}, {0, 0, 0});
    shoot();
    scene.view = view_from({0, 0, 5}, {0, 0, 0});
    expect_from({0, 0, 0});

    scene.meshes[0].previous_pose = Pose{{0.3, -0.2, 0}, scene.meshes[0].pose.rotation};
    expect_from({0.3, -0.2, 0});
    scene.meshes[0].previous_pose.reset();

    card.vertex_function = R"(fn animate(still: MaterialVertex, time: f32) -> MaterialVertex {
        var vertex = still;
        vertex.offset += material.parameters[0].xyz * time;
        return vertex;
    })";
    card.parameters[0] = {2, 1, 0, 0};
    scene.time = 0.25;
    expect_from({-0.5, -0.25, 0});
}

TEST_F(Drawn, FoliageSwaysAtItsTipButNotItsRootAlsoAMonthIn) {
    MeshData blade;
    blade.append(plane_mesh({1, 1}), {{0, 0.5, 0}, glm::angleAxis(pi / 2, Vec3(1, 0, 0))});
    scene.meshes = {{make_mesh(blade), make_foliage_material({.wind = {.strength = 0.3F, .direction = {1, 0}}})}};
    scene.view = view_from({0, 0.5, 2}, {0, 0.5, 0});
    // Across a moment when the shaders' time starts again.
    scene.time = 2560 * 1024 - 0.5;
    shoot();
    float tip = 0;
    float root = 0;
    for (int frame = 0; frame < 10; ++frame) {
        scene.time += 0.1;
        const Shot shot = shoot();
        tip = std::max(tip, std::abs(shot.over({0.2, 0.8, 0}).motion.x));
        root = std::max(root, std::abs(shot.over({0.2, 0.05, 0}).motion.x));
    }
    EXPECT_GT(tip, 0.002);
    EXPECT_LT(tip, 0.05);
    EXPECT_LT(root, tip / 5);
}

TEST_F(Drawn, ABadShaderIsRefusedWithTheCompilersWordsAndDrawingGoesOn) {
    Material& card =
        add_card({.emissive = Vec3(1),
                  .vertex_function = "fn animate(v: MaterialVertex, t: f32) -> MaterialVertex { return wobble; }"});
    EXPECT_TRUE(fails_with([&] { renderer().prepare(card); }, {"material", "wobble"}));
    EXPECT_TRUE(fails_with([&] { shoot(); }, {"material", "wobble"}));
    EXPECT_TRUE(
        fails_with([&] { compile_shader(device(), "mine", "#include \"none.wgsl\"\n"); }, {"mine", "none.wgsl"}));
    card.vertex_function.clear();
    EXPECT_TRUE(is_near(shoot().middle().light, Vec3(1)));
}

}  // namespace
}  // namespace farshore
