#include <wgpu.h>

#include <algorithm>
#include <bit>
#include <set>

#include "farshore/marine/sines_shader.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "farshore/marine/water_lod.hpp"
#include "studio.hpp"
#include "support/error_message.hpp"
#include "terrain/ground.hpp"

namespace farshore {
namespace {

constexpr double a_month = 30 * 86'400.0;
constexpr DVec2 far_out{1e6 + 0.37, -1e6 - 0.11};

struct Errors {
    double rms = 0;
    double worst = 0;
    int count = 0;
};

/// Each drawn vertex's tile texel is copied out, as the graph's own texture lasts only for its frame.
constexpr std::string_view copy_shader = R"(
@bind var source: texture_2d<u32>;
@bind var result: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    textureStore(result, id.xy, textureLoad(source, id.xy, 0));
})";

class Water : public Drawn {
protected:
    /// The nearest sixteen chunks.
    static constexpr IVec2 nearest_tiles{16 * 17, 17};

    void show(const WaveSurface& surface, DVec2 over, double height = 9) {
        scene.water = {.surface = surface};
        scene.view = view_from({over.x, height, over.y}, {over.x + 1, 0, over.y - 2});
    }

    /// How far the vertices that the water's draw reads are from `truth`, at their displaced positions.
    Errors vertex_errors(const WaveSurface& truth) {
        const gpu::Program program(device(), "copy", copy_shader);
        const gpu::ComputePipeline copy(device(), program);
        const gpu::Texture copied(device(), {nearest_tiles + IVec2(0, 7), WGPUTextureFormat_RGBA32Uint});
        renderer().features().add(std::make_unique<TestFeature>("Copy", [&](RenderGraph& graph, Frame& frame) {
            PassBuilder pass = graph.add_pass("Copy");
            pass.read(frame.water_vertices, "source");
            graph.mark_output(pass.write(graph.import("Copied", copied), "result"));
            pass.execute([&](PassContext& context) { context.commands.dispatch(copy, nearest_tiles); });
        }));
        shoot({32, 32});
        renderer().features().remove("Copy");

        Errors errors;
        const std::vector<Vec4> texels = copied.read<Vec4>(device());
        for (const Vec4& offset : std::span(texels).first(nearest_tiles.x * nearest_tiles.y)) {
            const DVec3 point = scene.view.pose.position + DVec3(offset);
            if (glm::length(horizontal(Vec3(offset))) < 12) {
                const double error = std::abs(point.y - truth.height_at(horizontal(point)));
                errors = {errors.rms + error * error, std::max(errors.worst, error), errors.count + 1};
            }
        }
        EXPECT_GT(errors.count, 1000);
        errors.rms = std::sqrt(errors.rms / errors.count);
        RecordProperty("rms " + std::to_string(++measured_),
                       std::to_string(errors.rms) + " worst " + std::to_string(errors.worst));
        return errors;
    }

    void light_from_above() {
        scene.environment.hemisphere.sky = Vec3(1);
        scene.environment.background = Vec3(0);
    }

private:
    int measured_ = 0;
};

TEST_F(Water, SpectralVerticesAreOnTheFeltSurfaceAlsoFarOutAndLate) {
    const std::array seas{
        SpectralWavesSettings{},
        SpectralWavesSettings{.sea = {.significant_height = 1.5, .peak_period = 7, .from = 1, .swell = {.height = 2}},
                              .depth = 18,
                              .seed = 5,
                              .resolution = 512,
                              .time_scale = 1.5}};
    for (const SpectralWavesSettings& settings : seas) {
        const SpectralWaves waves(settings);
        for (const auto& [over, time] : {std::pair(DVec2(0), 3.7), std::pair(far_out, a_month + 0.4)}) {
            show(waves.at(time), over);
            EXPECT_LT(vertex_errors(waves.at(time)).rms, 0.01) << "at " << time;
        }
    }
}

TEST_F(Water, SinesAndRegularVerticesAreWithinAMillimetre) {
    const SumOfSines sines;
    const RegularWave regular({.height = 2, .period = 5, .choppiness = 1});
    for (const Waves* waves : std::array<const Waves*, 2>{&sines, &regular}) {
        for (const auto& [over, time] : {std::pair(DVec2(0), 3.7), std::pair(far_out, a_month + 0.4)}) {
            show(waves->at(time), over);
            EXPECT_LT(vertex_errors(waves->at(time)).worst, 0.001) << "at " << time;
        }
    }
}

TEST_F(Water, VerticesFollowAChangeOfSeaAFadeAndTheTimeBetweenSteps) {
    SpectralWaves waves;
    waves.set_sea({.wind_speed = 7, .from = 2}, 10, 4);
    const SpectralWaves other({.seed = 3});
    const SumOfSines sines;
    for (const Waves* second : std::array<const Waves*, 2>{&other, &sines}) {
        const auto faded = [&](double time) {
            WaveSurface surface;
            surface.add(waves.at(time), 0.6F);
            surface.add(second->at(time), 0.4F);
            return surface;
        };
        show(faded(12), {40, 7});
        EXPECT_LT(vertex_errors(faded(12)).rms, 0.01);
        show(faded(20), {40, 7});
        scene.water->seconds_on = -0.1;
        EXPECT_LT(vertex_errors(faded(19.9)).rms, 0.01);
    }
}

TEST_F(Water, VerticesDieDownOverAReefAsTheFeltWavesDoAndFollowItsEdit) {
    const auto bed = std::make_shared<DepthMap>(far_out - 20.0, DVec2(2.5, 4), IVec2(17, 11));
    WaveSurface surface = SpectralWaves().at(9);
    surface.set_shallows({bed, 2.6F});
    show(surface, far_out);
    for (const float reef : {6.0F, -0.5F}) {
        for (int row = 0; row < (reef > 0 ? 11 : 5); ++row) {
            for (int column = 0; float& depth : bed->edit_row(row)) {
                depth = reef + 0.1F * static_cast<float>(column++);
            }
        }
        EXPECT_LT(vertex_errors(surface).rms, 0.01);
    }
}

TEST_F(Water, ItsPixelsLieOnTheSurfaceAndNoSkyShowsBelowTheHorizon) {
    const WaveSurface surface = SpectralWaves().at(5);
    for (const Quality quality : {Quality::low, Quality::high}) {
        renderer().settings.quality = quality;
        show(surface, far_out, 6);
        const Shot near = shoot();
        double squares = 0;
        for (std::size_t index = 0; index < near.texels.size(); ++index) {
            squares += std::pow(near.point(index).y - surface.height_at(horizontal(near.point(index))), 2);
        }
        EXPECT_LT(std::sqrt(squares / near.texels.size()), 0.02) << name_of(quality);

        scene.water->follow = far_out + DVec2(15, -70);
        scene.view = view_from({far_out.x, 14, far_out.y}, {far_out.x + 9, 0, far_out.y - 50}, radians(35));
        const Shot wide = shoot({300, 200});
        for (std::size_t index = 0; index < wide.texels.size(); ++index) {
            ASSERT_TRUE(wide.texels[index].depth > 0 || wide.ray(index).direction.y > -0.001)
                << name_of(quality) << index;
        }
    }
}

TEST_F(Water, ItsMotionIsThatOfItsParticles) {
    const RegularWave wave({.height = 2, .period = 5, .choppiness = 1});
    show(wave.at(1), {0, 0});
    shoot();
    scene.time = 0.2;
    show(wave.at(1.2), {0, 0});
    const Shot shot = shoot();
    const DVec3 point = shot.point(shot.texels.size() / 2);
    const DVec3 was =
        wave.at(1).surface_point(horizontal(point) + DVec2(wave.at(1.2).sample(horizontal(point)).offset));
    const Vec2 expected = *scene.view.world_to_screen(was, shot.size) - *scene.view.world_to_screen(point, shot.size);
    EXPECT_GT(glm::length(expected), 0.3);
    EXPECT_LT(glm::distance(shot.middle().motion * Vec2(shot.size), expected), 0.03);
}

TEST_F(Water, AnOpenHullStaysDryAtAnyHeelAndTheSeaMeetsItsSides) {
    MeshData tub = box_mesh({2, 2, 5});
    std::erase_if(tub.indices, [&](std::uint32_t index) { return tub.vertices[index].normal.y > 0.5F; });
    const HullInterior interior(tub);
    const Pose pose{{3, 0, 1}, glm::angleAxis(0.6F, up) * glm::angleAxis(0.3F, Vec3(0, 0, 1))};
    scene.meshes.push_back({make_mesh(tub), make_material({.faces = Faces::both}), pose});
    scene.water = WaterDraw{};
    scene.view = view_from({3, 12, 1.01}, pose.position);
    const auto count_wet = [&](const Shot& shot) {
        int inside = 0;
        for (std::size_t index = 0; index < shot.texels.size(); ++index) {
            EXPECT_GT(shot.texels[index].depth, 0);
            const Vec3 local = glm::abs(glm::conjugate(pose.rotation) * Vec3(shot.point(index) - pose.position));
            inside += glm::all(glm::lessThan(local, Vec3(0.97F, 0.97F, 2.47F))) ? 1 : 0;
        }
        return inside;
    };
    EXPECT_GT(count_wet(shoot()), 100);
    scene.dry_hulls.push_back({&interior, pose});
    EXPECT_EQ(count_wet(shoot()), 0);
    EXPECT_TRUE(fails_with([] { HullInterior(plane_mesh({1, 1})); }, {"hull", "height"}));
}

TEST_F(Water, ItMirrorsByFresnelAndAbsorbsByBeersLaw) {
    scene.water = {.look = {.color = Vec3(0), .absorption = {0.3F, 0.1F, 0.05F}}};
    scene.environment.background = Vec3(1);
    // Of water, n = 1.333, for unpolarised light.
    for (const auto& [incidence, share] :
         {std::pair(10.0F, 0.0204F), std::pair(60.0F, 0.0597F), std::pair(80.0F, 0.348F)}) {
        scene.view = view_from({0, 3, 3 * std::tan(radians(incidence))}, {0, 0, 0}, radians(5));
        EXPECT_TRUE(is_near(shoot().middle().light, Vec3(share), 0.2F)) << incidence;
    }

    scene.environment.background = Vec3(0);
    scene.environment.sun.direction = {1, 0, 0};
    scene.view = view_from({0, 5, 0.01}, {0, 0, 0});
    add_floor({.color = Vec3(0), .emissive = Vec3(1)});
    const auto bed_at = [&](double depth) {
        scene.meshes[0].pose.position.y = -depth;
        return shoot().middle().light;
    };
    EXPECT_TRUE(is_near(bed_at(5) / bed_at(3), glm::exp(-4.0F * scene.water->look.absorption)));
}

TEST_F(Water, ABrushsRingShowsThroughWaterThatHidesTheBed) {
    const Terrain bed(field_of(9, 9, {4, 4}, [](DVec2) { return -20.0F; }));
    scene.terrains = {{&bed, {.ring = GroundRing{.radius = 6}}}};
    scene.water = {.look = {.color = Vec3(0), .absorption = Vec3(1)}};
    scene.view = view_from({0, 5, 0.01}, {0, 0, 0});
    const Shot shot = shoot();
    EXPECT_GT(shot.over({6, -20, 0}).light.r, 0.2);
    EXPECT_LT(shot.over({10, -20, 0}).light.r, 0.01);
}

TEST_F(Water, FromBelowTheSkyShowsOnlyWithinSnellsWindow) {
    scene.water = {.look = {.color = Vec3(0), .absorption = Vec3(0)}};
    scene.environment.background = Vec3(1);
    const auto looking_up = [&](float from_vertical) {
        scene.view = view_from({0, -2, 0}, {0, 0, -2 * std::tan(radians(from_vertical))}, radians(5));
        return shoot().middle().light.g;
    };
    EXPECT_GT(looking_up(45), 0.8);
    EXPECT_LT(looking_up(52), 0.01);
}

TEST_F(Water, AWakeIsLeftBehindAndFadesAndWindBringsWhitecaps) {
    light_from_above();
    renderer().settings.quality = Quality::medium;
    scene.water = WaterDraw{};
    scene.view = view_from({far_out.x, 40, far_out.y + 0.1}, {far_out.x, 0, far_out.y});
    const auto light_at = [&](DVec2 spot) {
        return shoot({41, 41}).over({far_out.x + spot.x, 0, far_out.y + spot.y}).light.g;
    };
    const float clear = light_at({0, 0});
    for (int step = 0; step < 8; ++step) {
        scene.time += 0.5;
        scene.wakes = {
            {.centre = far_out + DVec2(3 * step - 9, 0), .forward = {1, 0}, .size = {3, 4}, .velocity = {6, 0}}};
        renderer().skip(scene, {41, 41});
    }
    scene.wakes.clear();
    const float fresh = light_at({1.5, 0});
    EXPECT_GT(fresh, 3 * clear);
    EXPECT_NEAR(light_at({0, 8}), clear, 0.1 * clear);
    for (int step = 0; step < 20; ++step) {
        scene.time += 1.9;
        renderer().skip(scene, {41, 41});
    }
    EXPECT_LT(light_at({1.5, 0}), 1.1 * clear);

    const auto whiteness = [&](float wind) {
        scene.time += 100;
        scene.water = {.surface = SpectralWaves().at(1), .wind = {wind, 0}};
        return std::ranges::count_if(shoot().texels, [](const Texel& texel) { return texel.light.r > 0.2F; });
    };
    EXPECT_EQ(whiteness(2), 0);
    EXPECT_GT(whiteness(25), 20);
}

/// Runs a chunk as another renderer would, with nothing of ours but the uniforms. Each texel is a shift.
std::vector<Vec4> run_chunk(gpu::Device& device, const WGPUChainedStruct& source, const SumOfSinesUniforms& uniforms) {
    const WGPUShaderModuleDescriptor module_descriptor{.nextInChain = &source};
    const gpu::Handle<WGPUShaderModule, wgpuShaderModuleRelease> module(
        wgpuDeviceCreateShaderModule(device, &module_descriptor));
    device.check();
    const gpu::Program layout(
        device, "layout",
        "@bind var<uniform> sines: vec4f;\n@bind var result: texture_storage_2d<rgba32float, write>;\n"
        "@compute @workgroup_size(8, 8) fn main() {}");
    gpu::ComputePipeline pipeline(device, layout);
    const WGPUComputePipelineDescriptor descriptor{.layout = layout.layout(),
                                                   .compute = {.module = module, .entryPoint = gpu::to_wgpu("main")}};
    pipeline.raw = decltype(pipeline.raw)(wgpuDeviceCreateComputePipeline(device, &descriptor));
    const gpu::Texture result(device, {{16, 16}, WGPUTextureFormat_RGBA32Float});
    gpu::Commands commands(device);
    commands.begin();
    commands.dispatch(pipeline, {16, 16}, {{"sines", commands.uniform(uniforms)}, {"result", result}});
    commands.submit();
    return result.read<Vec4>(device);
}

TEST_F(Water, TheWgslAndGlslChunksGiveTheFeltSurfaceAndItsNormal) {
    const std::string wgsl = std::string(sum_of_sines_wgsl()) + R"(
@group(0) @binding(0) var<uniform> sines: SumOfSines;
@group(0) @binding(1) var result: texture_storage_2d<rgba32float, write>;
@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
    let point = sum_of_sines(vec2f(id.xy) * 3.25, sines.sample_spacing);
    textureStore(result, id.xy, vec4f(point.shift, normalize(cross(point.along_z, point.along_x)).x));
})";
    const std::string glsl =
        "#version 450\n#define SINES_LAYOUT layout(std140, binding = 0)\n" + std::string(sum_of_sines_glsl()) + R"(
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32f) writeonly uniform image2D result;
void main() {
    SinesPoint point = sum_of_sines(vec2(gl_GlobalInvocationID.xy) * 3.25, sines.sample_spacing);
    imageStore(result, ivec2(gl_GlobalInvocationID.xy), vec4(point.shift, normalize(cross(point.along_z, point.along_x)).x));
})";
    const WGPUShaderSourceWGSL wgsl_source{{.sType = WGPUSType_ShaderSourceWGSL}, gpu::to_wgpu(wgsl)};
    const WGPUShaderSourceGLSL glsl_source{
        {.sType = static_cast<WGPUSType>(WGPUSType_ShaderSourceGLSL)}, WGPUShaderStage_Compute, gpu::to_wgpu(glsl)};

    const SumOfSines waves({.seed = 2});
    const WaveSurface start = waves.at(0);
    const auto& field = dynamic_cast<const SinesField&>(*start.layers()[0].field);
    SumOfSinesUniforms uniforms = create_sum_of_sines_uniforms(field, far_out);
    update_sum_of_sines_time(uniforms, field, far_out, a_month);
    const WaveSurface truth = waves.at(a_month);
    for (const WGPUChainedStruct* source : {&wgsl_source.chain, &glsl_source.chain}) {
        const std::vector<Vec4> texels = run_chunk(device(), *source, uniforms);
        for (int index = 0; index < 256; ++index) {
            const DVec2 grid = far_out + DVec2(IVec2(index % 16, index / 16)) * 3.25;
            const DVec3 point = DVec3(grid.x, 0, grid.y) + DVec3(texels[index]);
            ASSERT_LT(glm::distance(point, truth.surface_point(grid)), 0.001);
            ASSERT_NEAR(texels[index].w, truth.normal_at(horizontal(point)).x, 0.01);
        }
    }
}

TEST(WaterLod, CoversTheSeaOnceOnAFixedLatticeInStepsThatMorphShut) {
    const WaterLodOptions options{.reach = 3000};
    WaterLod lod;
    for (const DVec3 camera : {DVec3(0.3, 2, 0.1), DVec3(far_out.x, 40, far_out.y), DVec3(-77.7, 0, 31)}) {
        const DVec2 follow = horizontal(camera) + DVec2(30, 11);
        compute_water_lod(options, {.camera = camera, .follow = follow}, lod);
        const auto side_of = [&](const WaterChunk& chunk) { return std::ldexp(16 * options.spacing, chunk.level); };
        const auto level_at = [&](DVec2 point) {
            const auto holds = [&](const WaterChunk& chunk) {
                return glm::floor((point - chunk.corner) / side_of(chunk)) == DVec2(0);
            };
            EXPECT_EQ(std::ranges::count_if(lod.chunks, holds), 1);
            return std::ranges::find_if(lod.chunks, holds)->level;
        };
        EXPECT_EQ(level_at(follow), 0);
        for (std::size_t index = 0; index < lod.chunks.size(); index += 7) {
            const WaterChunk& chunk = lod.chunks[index];
            EXPECT_EQ(glm::fract(chunk.corner / side_of(chunk)), DVec2(0));
            const DVec2 edge = chunk.corner + DVec2(0, 0.4375 * side_of(chunk));
            if (glm::distance(edge, horizontal(camera)) < 2900) {
                const int beside = level_at(edge - DVec2(0.01, 0));
                EXPECT_LE(std::abs(beside - chunk.level), 1);
                EXPECT_TRUE(beside <= chunk.level ||
                            (lod.morph_at(edge, chunk.level) == 1 && lod.morph_at(edge, beside) == 0));
            }
        }
    }
    EXPECT_TRUE(fails_with([&] { compute_water_lod({.spacing = 0}, {}, lod); }, {"spacing"}));
}

}  // namespace
}  // namespace farshore
