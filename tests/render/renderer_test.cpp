#include <algorithm>
#include <set>

#include "farshore/render/foliage.hpp"
#include "farshore/terrain/scatter.hpp"
#include "studio.hpp"
#include "support/count_allocations.hpp"
#include "support/error_message.hpp"

namespace farshore {
namespace {

/// Something for every feature to do.
struct Meadow {
    explicit Meadow(DrawList& scene) {
        scene.environment = {};
        scene.view = view_from({0, 3, 8}, {0, 1, 0});
        scene.terrains = {{&terrain}};
        scene.scatters = {{&scatter, &look}};
        const MeshHandle box = make_mesh(box_mesh({1, 1, 1}));
        scene.meshes = {{box, make_material({}), {{0, 1, 0}}},
                        {box, make_material({.alpha = 0.5F, .alpha_mode = AlphaMode::blend}), {{2, 1, 0}}}};
        scene.lights = {{{0, 3, 2}}};
        scatter.follow(scene.view.pose.position);
    }

    Terrain terrain{TerrainSettings{.size = {16, 16}, .height = 1, .resolution = 17}};
    Scatter scatter{terrain, {.density = 0.2F}};
    ScatterLook look{make_mesh(grass_tuft_mesh({.blades = 4})), make_foliage_material({})};
};

std::vector<std::string_view> passes_run(const Renderer& renderer) {
    std::vector<std::string_view> names;
    for (const RenderGraph::PassNode& pass : renderer.graph().passes()) {
        if (!pass.culled) {
            names.push_back(pass.name);
        }
    }
    return names;
}

Vec3 mean_color(const Image& image) {
    Vec3 sum(0);
    for (const Pixel pixel : image.pixels) {
        sum += Vec3(pixel);
    }
    return sum / static_cast<float>(image.pixels.size());
}

TEST_F(Drawn, AnyFeatureCanGoAndComeBackWhileRunning) {
    const Meadow meadow(scene);
    scene.environment.stars = Stars{};
    scene.environment.flare = LensFlare{};
    scene.environment.planet = Planet{};
    scene.environment.sun.direction = scene.view.pose.rotation * Vec3(0, 0.4F, -1);
    scene.particles.push_back({});
    scene.water = WaterDraw{};
    renderer().settings.quality = Quality::medium;
    const auto draw_without = [&](std::string_view name) {
        use_preset_without({name});
        shoot();
        return std::pair(passes_run(renderer()), mean_color(renderer().read_picture()));
    };
    // The first frame also makes the planet's map.
    draw_without("");
    const auto [all_passes, whole] = draw_without("");
    for (const std::string& name : preset()) {
        EXPECT_LT(draw_without(name).first.size(), all_passes.size()) << name;
    }
    const auto [passes, color] = draw_without("");
    EXPECT_EQ(passes, all_passes);
    EXPECT_TRUE(is_near(color, whole));
    EXPECT_TRUE(fails_with([] { renderer().features().remove("Fog"); }, {"Fog", "Lighting"}));
    EXPECT_TRUE(fails_with([] { renderer().features().add(nullptr); }, {"render feature"}));
}

TEST_F(Drawn, FeaturesActInTheirOrderAndAnyOrderDraws) {
    add_card({.emissive = Vec3(1)});
    FeatureList& features = renderer().features();
    features.insert_before("Meshes", features.remove("Lighting"));
    EXPECT_TRUE(is_near(shoot().middle().light, Vec3(0)));
    features.insert_before("Lighting", features.remove("Meshes"));
    EXPECT_TRUE(is_near(shoot().middle().light, Vec3(1)));

    const Meadow meadow(scene);
    renderer().settings.quality = Quality::medium;
    for (const std::string& name : preset()) {
        use_preset_without({});
        features.insert_before("Probe", features.remove(name));
        EXPECT_NO_THROW(shoot()) << name << " last";
    }
}

TEST_F(Drawn, EveryPassIsTimedAndOneThatLeadsNowhereIsNotRun) {
    const Meadow meadow(scene);
    renderer().settings.quality = Quality::low;
    bool ran = false;
    renderer().features().add(std::make_unique<TestFeature>("Idle", [&](RenderGraph& graph, Frame&) {
        PassBuilder pass = graph.add_pass("Idle");
        (void)pass.write(graph.create("Unread", {}));
        pass.execute([&ran](PassContext&) { ran = true; });
    }));
    shoot();
    EXPECT_FALSE(ran);
    std::vector<std::string_view> timed;
    for (const gpu::Timing& pass : renderer().stats().passes) {
        timed.push_back(pass.name);
    }
    EXPECT_EQ(timed, device().has_timestamps() ? passes_run(renderer()) : std::vector<std::string_view>());
    EXPECT_EQ(renderer().stats().gpu_milliseconds() > 0, device().has_timestamps());
}

TEST_F(Drawn, AThousandMeshesTakeAsManyDrawsAsTwo) {
    const MeshHandle box = make_mesh(box_mesh(Vec3(0.1F)));
    const std::array materials{make_material({}), make_material({})};
    const auto draw = [&](int count) {
        scene.meshes.clear();
        for (int index = 0; index < count; ++index) {
            scene.meshes.push_back({box, materials[index % 2], {{0.001 * index, 0, 0}}});
            scene.meshes.push_back({box, materials[0], {{0, 0, 9}}});  // Behind the camera.
        }
        shoot();
        return renderer().stats();
    };
    const FrameStats few = draw(2);
    const FrameStats many = draw(1000);
    EXPECT_EQ(many.draw_calls, few.draw_calls);
    EXPECT_EQ(many.triangles - few.triangles, 998 * 12);
}

TEST_F(Drawn, OneNanOrInfinityStaysWhereItIsAndGoesWithItsCause) {
    const gpu::Program program(device(), "poison", R"(
@bind var<uniform> poison: vec4f;
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * f32(index >> 1u) - 1.0, 1.0 - 4.0 * f32(index & 1u), 0.0, 1.0);
}
@fragment fn fragment() -> @location(0) vec4f { return poison; })");
    const gpu::DrawPipeline pipeline(device(), program, {.colors = {hdr_format}});
    std::optional<float> poison;
    const auto add_poison = [&](RenderGraph& graph, Frame& frame) {
        if (!poison) {
            return;
        }
        PassBuilder pass = graph.add_pass("Poison");
        frame.hdr = pass.write(frame.hdr);
        pass.execute([&, hdr = frame.hdr](PassContext& context) {
            gpu::Drawing drawing = context.commands.begin_drawing({{context.attachment(hdr)}});
            drawing.use(pipeline, {{"poison", context.commands.uniform(Vec4(*poison))}});
            drawing.set_scissor({20, 20}, {1, 1});
            drawing.draw(3);
        });
    };
    scene.environment.background = Vec3(0.3F);
    // How many pixels are darker, and how many lighter, than in a clean frame.
    const auto count_changed = [&](std::optional<float> value, int clean) {
        poison = value;
        shoot();
        const Image picture = renderer().read_picture();
        return IVec2(std::ranges::count_if(picture.pixels, [&](Pixel pixel) { return pixel.g < clean - 12; }),
                     std::ranges::count_if(picture.pixels, [&](Pixel pixel) { return pixel.g > clean + 12; }));
    };
    shoot();
    const int clean = renderer().read_picture().at(0, 0).g;
    for (const std::string_view before : {"TAA", "Bloom"}) {
        use_preset_without({});
        renderer().features().insert_before(before, std::make_unique<TestFeature>("Poison", add_poison));
        for (const float value : {NAN, infinity, -infinity}) {
            SCOPED_TRACE(testing::Message() << value << " before " << before);
            const IVec2 changed = count_changed(value, clean);
            EXPECT_LE(changed.x, 9);
            EXPECT_LE(changed.y, usual_size.x * usual_size.y / 2) << "an infinity may glow";
            EXPECT_EQ(count_changed({}, clean), IVec2(0));
        }
    }
}

TEST_F(Drawn, TaaSettlesOnAnEdgesCoverageAndLeavesNoTrail) {
    // The card's edge runs down the middle of the middle pixel. Dim light is blended linearly.
    add_card({.emissive = Vec3(0.1F)}, {2, 0, 0});
    use_preset_without({"Bloom"});
    for (int frame = 0; frame < 24; ++frame) {
        shoot();
    }
    EXPECT_TRUE(is_near(shoot().middle().light, Vec3(0.05F), 0.25F));
    scene.meshes.clear();
    EXPECT_TRUE(is_near(shoot().at(usual_size / 2 + 9).light, Vec3(0)));
}

TEST_F(Drawn, AnySizeAndRenderScaleGivesTheSamePicture) {
    const Meadow meadow(scene);
    use_preset_without({});
    renderer().settings.quality = Quality::medium;
    shoot({96, 64});
    const Vec3 color = mean_color(renderer().read_picture());
    for (const float scale : {0.25F, 2.0F}) {
        renderer().settings.render_scale = scale;
        EXPECT_EQ(shoot({96, 64}).size, IVec2(Vec2(96, 64) * scale));
        const Image picture = renderer().read_picture();
        EXPECT_EQ(IVec2(picture.width, picture.height), IVec2(96, 64));
        EXPECT_TRUE(is_near(mean_color(picture), color, 0.06F));
    }
    renderer().settings = {Quality::low, 0.25F};
    for (const IVec2 size : {IVec2(1, 1), IVec2(1, 301), IVec2(257, 3)}) {
        shoot(size);
        const Image picture = renderer().read_picture();
        EXPECT_EQ(IVec2(picture.width, picture.height), size);
        EXPECT_GT(mean_color(picture).g, 20);
    }
}

TEST_F(Drawn, WhatCannotBeDrawnIsRefusedByName) {
    const auto refuses = [&](FunctionRef<void()> spoil, std::initializer_list<std::string_view> phrases) {
        const DrawList good = scene;
        spoil();
        const testing::AssertionResult result = fails_with([&] { shoot(); }, phrases);
        scene = good;
        renderer().settings = {};
        return result;
    };
    EXPECT_TRUE(refuses([&] { renderer().settings.render_scale = 3; }, {"render scale", "3", "0.25"}));
    EXPECT_TRUE(refuses([&] { scene.view.field_of_view = 50; }, {"field of view", "radians", "50"}));
    EXPECT_TRUE(refuses([&] { scene.view.pose.position.x = NAN; }, {"camera", "nan"}));
    EXPECT_TRUE(refuses([&] { scene.environment.sun.direction = Vec3(0); }, {"sun's direction"}));
    EXPECT_TRUE(refuses([&] { scene.meshes.emplace_back(); }, {"mesh"}));
    EXPECT_TRUE(refuses([&] { scene.terrains.emplace_back(); }, {"terrain"}));
    EXPECT_TRUE(refuses([&] { scene.scatters.emplace_back(); }, {"scatter"}));
    EXPECT_TRUE(refuses([&] { scene.dry_hulls.emplace_back(); }, {"hull"}));
    EXPECT_TRUE(fails_with([&] { shoot({0, 4}); }, {"0x4", "from 1"}));
}

TEST_F(Drawn, ResizingAndPassingAssetsLeaveNothingBehind) {
    const Meadow meadow(scene);
    use_preset_without({});
    renderer().settings.quality = Quality::low;
    const auto settle = [&] {
        for (int frame = 0; frame < 6; ++frame) {
            shoot();
        }
        return std::pair(device().object_counts(), renderer().graph().pool_size());
    };
    const auto before = settle();
    for (int side = 60; side < 72; ++side) {
        add_card({.color_map = make_texture({1, 1, {Pixel(side)}})});
        shoot({side, side + 7});
        scene.meshes.pop_back();
        EXPECT_LE(renderer().graph().pool_size(), before.second);
    }
    const auto after = settle();
    EXPECT_GT(before.first.textures, before.second);
    EXPECT_EQ(after.first.textures, before.first.textures);
    EXPECT_EQ(after.first.texture_views, before.first.texture_views);
    EXPECT_EQ(after.first.buffers, before.first.buffers);
    EXPECT_EQ(after.first.bind_groups, before.first.bind_groups);
}

TEST_F(Drawn, ASteadyFrameMakesNothingAndAPreparedMaterialNoPipeline) {
    const Meadow meadow(scene);
    use_preset_without({});
    renderer().settings.quality = Quality::medium;
    const auto frames = [&] {
        for (int frame = 0; frame < 4; ++frame) {
            scene.time += 0.01;
            renderer().render(scene, usual_size);
        }
        device().poll(true);
    };
    frames();
    frames();
    const gpu::ObjectCounts steady = device().object_counts();
    EXPECT_EQ(count_allocations(frames), 0);
    EXPECT_EQ(device().object_counts(), steady);

    const Material leaf{.faces = Faces::leaf};
    renderer().prepare(leaf);
    const std::size_t prepared = device().object_counts().pipelines;
    EXPECT_GT(prepared, steady.pipelines);
    add_card(leaf).color = {1, 0, 0};
    frames();
    EXPECT_EQ(device().object_counts().pipelines, prepared);
}

TEST(GraphMemory, ASteadyGraphAllocatesNothing) {
    RenderGraph graph;
    const auto build = [&] {
        graph.reset();
        GraphTexture texture = graph.create("Colour", {});
        for (int index = 0; index < 100; ++index) {
            PassBuilder pass = graph.add_pass("Pass");
            texture = pass.write(texture);
            pass.execute([texture](PassContext& context) { context.texture(texture); });
        }
        graph.mark_output(texture);
        graph.compile();
    };
    EXPECT_GT(count_allocations(build), 0);
    EXPECT_EQ(count_allocations(build), 0);
}

}  // namespace
}  // namespace farshore
