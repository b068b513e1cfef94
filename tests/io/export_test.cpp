#include <ogr_srs_api.h>

#include <nlohmann/json.hpp>

#include "farshore/io/mesh.hpp"
#include "farshore/io/png.hpp"
#include "farshore/io/terrain_export.hpp"
#include "farshore/terrain/brush.hpp"
#include "sample_files.hpp"
#include "support/reference_data.hpp"
#include "support/sanitized.hpp"
#include "terrain/ground.hpp"

namespace farshore {
namespace {

using Export = ElevationTest;

/// Writes every height map, and reads each back with no options.
void expect_round_trips(const Terrain& terrain, const TemporaryFolder& folder) {
    const HeightField& field = terrain.field();
    const double range = terrain.bounds().size().y;
    const double largest = std::max(-terrain.bounds().low.y, terrain.bounds().high.y);
    for (const std::string ending : {".tif", ".png", ".r16", ".exr", ".r32", ".farshore"}) {
        SCOPED_TRACE(ending);
        const Exported result = export_terrain(folder / ("out" + ending), terrain);
        const bool shades = ending == ".png" || ending == ".r16";
        const double span = range > 0 ? range : 1;
        EXPECT_NEAR(result.max_error, shades ? span / 131070 : 0, 1e-11 * span);
        const HeightField back = read_elevation(folder / ("out" + ending));
        ASSERT_EQ(IVec2(back.columns, back.rows), IVec2(field.columns, field.rows));
        EXPECT_EQ(back.cell_size, field.cell_size);
        double worst = 0;
        for (std::size_t index = 0; index < field.heights.size(); ++index) {
            const bool filled = !back.no_data.empty() && back.no_data[index];
            worst = std::max<double>(worst, filled ? 0 : std::abs(back.heights[index] - field.heights[index]));
        }
        EXPECT_LE(worst, result.max_error + (shades ? largest * 0x1p-23 : 0));
        if (ending == ".tif" || ending == ".farshore") {
            EXPECT_EQ(back.no_data, field.no_data);
            EXPECT_TRUE(!field.georeference || back.georeference->transform == field.georeference->transform);
        }
    }
}

/// Reads the mesh with another library.
void expect_mesh_on_ground(const Terrain& terrain, const std::filesystem::path& path, float max_error) {
    const Exported result = export_terrain(path, terrain, {.max_error = max_error});
    const MeshData mesh = import_mesh(path);
    EXPECT_EQ(mesh.indices.size(), 3 * result.triangles);
    const auto [error, area] = error_and_area(mesh, terrain);
    EXPECT_LE(error, max_error + 1e-9);
    EXPECT_EQ(area, terrain.cells().area());
}

TEST_F(Export, APngOfManyStripsIsOneImage) {
    const Terrain terrain(field_of(700, 401, {1, 1}, [](DVec2 p) { return std::sin(p.x * p.y / 900) + 1; }));
    export_terrain(folder / "a.png", terrain, {.weights = WeightMaps::rgba});
    const HeightField back = read_elevation(folder / "a.png");
    for (std::size_t index = 0; index < back.heights.size(); ++index) {
        ASSERT_NEAR(back.heights[index], terrain.heights()[index], 2e-5);
    }
    const Image splat = read_png(folder / "a.splat0.png");
    EXPECT_TRUE(std::ranges::all_of(splat.pixels, [](Pixel pixel) { return pixel.r + pixel.g == 255; }));
}

TEST_F(Export, HeightMapsReadBackInMetres) {
    Random random(1);
    expect_round_trips(Terrain(jagged_field(37, 21, {0.1, 0.23}, random)), folder);
    // Heights that could pass for shades, no range at all, and the smallest size.
    expect_round_trips(Terrain(field_of(5, 4, {30, 30}, [](DVec2 p) { return p.x / 200 - 0.3; })), folder);
    expect_round_trips(Terrain(flat_field(2, 2)), folder);
}

TEST_F(Export, AGeoTiffKeepsItsPlaceAndTheNoDataThatWasNotSculpted) {
    const auto survey = write("in.tif", {.type = GDT_Int16,
                                         .bands = {{-500, 2, 3, 4, 5, -500}},
                                         .transform = utm_grid,
                                         .crs = "EPSG:32633",
                                         .adjust = [](GDALRasterBandH band) { GDALSetRasterNoDataValue(band, -500); }});
    Terrain terrain(open_terrain(survey).terrain);
    terrain.set_heights({2, 1, 1, 1}, std::array{7.25F});
    export_terrain(folder / "out.tif", terrain);
    EXPECT_EQ(folder.entry_count(), 2);

    const std::unique_ptr<void, decltype(&GDALClose)> file(GDALOpen((folder / "out.tif").c_str(), GA_ReadOnly),
                                                           GDALClose);
    std::array<double, 6> transform{};
    GDALGetGeoTransform(file.get(), transform.data());
    EXPECT_EQ(transform, utm_grid);
    EXPECT_STREQ(OSRGetAuthorityCode(GDALGetSpatialRef(file.get()), nullptr), "32633");
    GDALRasterBandH band = GDALGetRasterBand(file.get(), 1);
    EXPECT_EQ(GDALGetRasterDataType(band), GDT_Float32);
    EXPECT_EQ(GDALGetRasterNoDataValue(band, nullptr), -500);
    std::array<float, 6> values{};
    ASSERT_EQ(GDALRasterIO(band, GF_Read, 0, 0, 3, 2, values.data(), 3, 2, GDT_Float32, 0, 0), CE_None);
    EXPECT_EQ(values, (std::array<float, 6>{-500, 2, 3, 4, 5, 7.25F}));

    // Ground dug to just the survey's marker is still ground.
    terrain.set_heights({1, 0, 1, 1}, std::array{-500.0F});
    expect_round_trips(terrain, folder);
    EXPECT_TRUE(fails_with([&] { export_terrain(folder / "./in.tif", terrain, {.source = survey}); },
                           {"in.tif", "never replaced"}));
}

TEST_F(Export, ASidecarGivesWayToFlagsAndIsCheckedOrIgnored) {
    const auto path = folder / "a.r16";
    export_terrain(path, Terrain(field_of(3, 2, {5, 5}, [](DVec2 p) { return 100 + p.x; })));
    EXPECT_EQ(contents_of(path), std::string("\0\0\0\x80\xFF\xFF\0\0\0\x80\xFF\xFF", 12));
    const HeightField flagged = read_elevation(path, {.cell_size = DVec2(2), .height_range = Range{0, 1}});
    EXPECT_EQ(flagged.heights[2], 1);
    EXPECT_EQ(flagged.cell_size.x, 2);

    folder.write(
        "a.r16.json",
        R"({"format": "farshore.heightmap", "columns": 3, "rows": 2, "cell_size_m": [5, 5], "height_range_m": [9, 1]})");
    EXPECT_TRUE(refused(path, {"a.r16.json", "height_range_m"}));
    folder.write("a.r16.json", R"({"another": "program"})");
    EXPECT_EQ(read_elevation(path, {.raw_size = IVec2(3, 2)}).heights[0], 0);
}

TEST_F(Export, WeightsAndHolesLieBesideTheHeights) {
    Terrain terrain(flat_field(33, 17), {{.name = "turf"}, {.name = "../wet sand", .height = {9, 10}}});
    terrain.set_paint({4, 3, 1, 1}, std::vector(1, Paint{0, 100}));
    terrain.set_holes({20, 9, 1, 1}, std::array<std::uint8_t, 1>{1});
    EXPECT_EQ(export_terrain(folder / "a.png", terrain, {.weights = WeightMaps::grey}).files.size(), 5);
    EXPECT_EQ(read_png(folder / "a.turf.png").at(4, 3).r, 155);
    EXPECT_EQ(read_png(folder / "a.___wet_sand.png").at(4, 3).r, 100);
    const Image holes = read_png(folder / "a.holes.png");
    EXPECT_EQ(holes.at(20, 9).r, 255);
    EXPECT_EQ(std::ranges::count(holes.pixels, Pixel(0, 0, 0, 255)), 33 * 17 - 1);

    export_terrain(folder / "b.r16", terrain, {.size = IVec2(65, 33), .weights = WeightMaps::rgba});
    const Image splat = read_png(folder / "b.splat0.png");
    EXPECT_EQ(splat.at(8, 6), Pixel(155, 100, 0, 0));
    EXPECT_EQ(splat.at(64, 32), Pixel(255, 0, 0, 0));
    EXPECT_EQ(read_elevation(folder / "b.r16").cell_size, DVec2(0.5));
}

TEST_F(Export, AMapWithoutHolesTakesAwayOnlyItsOwnOldOnes) {
    const Terrain whole(flat_field(9, 9));
    Terrain holed(flat_field(9, 9));
    holed.set_holes({2, 3, 1, 1}, std::array<std::uint8_t, 1>{1});
    const auto holes = folder / "a.holes.png";
    export_terrain(folder / "a.png", holed);
    EXPECT_TRUE(export_terrain(folder / "a.r16", whole).notes.at(0).ends_with("left as it is"));
    export_terrain(folder / "a.png", whole, {.source = holes});
    EXPECT_TRUE(std::filesystem::exists(holes));
    EXPECT_TRUE(export_terrain(folder / "a.png", whole).notes.at(0).ends_with("removed"));
    EXPECT_FALSE(std::filesystem::exists(holes));
    EXPECT_TRUE(export_terrain(folder / "a.png", whole).notes.empty());

    export_terrain(holes, whole);
    EXPECT_TRUE(export_terrain(folder / "a.png", whole).notes.at(0).ends_with("left as it is"));
    EXPECT_TRUE(std::filesystem::exists(holes));
}

TEST_F(Export, AMeshOpensElsewhereWithinItsError) {
    const Terrain terrain(TerrainSettings{.size = {300, 200}, .resolution = 65});
    expect_mesh_on_ground(terrain, folder / "a.glb", 0.5F);
    expect_mesh_on_ground(terrain, folder / "a b.gltf", 0.1F);
}

TEST_F(Export, NothingAppearsIfItFailsOrIsStopped) {
    const Terrain terrain(flat_field(9, 9));
    EXPECT_TRUE(fails_with([&] { export_terrain(folder / "a.jpg", terrain); }, {"a.jpg", ".tif, .png"}));
    EXPECT_TRUE(
        fails_with([&] { export_terrain(folder / "a.png", terrain, {.size = IVec2(1, 9)}); }, {"columns is 1"}));
    const Progress stop([](double done) { done < 0.8 ? void() : throw Error("stop"); });
    EXPECT_TRUE(fails_with([&] { export_terrain(folder / "a.png", terrain, {.weights = WeightMaps::grey}, {}, stop); },
                           {"stop"}));
    EXPECT_EQ(folder.entry_count(), 0);
}

TEST(EngineSizes, LoseNoSamplesUntilTheEnginesLimit) {
    EXPECT_EQ(size_for(GameEngine::unity, {508, 514}), IVec2(1025));
    EXPECT_EQ(size_for(GameEngine::unity, {8193, 8193}), IVec2(4097));
    EXPECT_EQ(size_for(GameEngine::unreal, {505, 300}), IVec2(505));
    EXPECT_EQ(size_for(GameEngine::godot, {1201, 1201}), IVec2(2048));
}

TEST_F(Export, RealFilesReadBackWithinEachFormatsPrecision) {
    const auto real = reference_data("elevation");
    if (!real) {
        GTEST_SKIP() << no_reference_data;
    }
    const auto files = nlohmann::json::parse(contents_of(*real / "expected.json"));
    for (const auto& [name, expected] : files.items()) {
        SCOPED_TRACE(name);
        if (sanitized && expected.at("columns").get<int>() * expected.at("rows").get<int>() > 75'000) {
            continue;
        }
        const bool coded = expected.at("flags").dump().find("mapbox") != std::string::npos;
        const Terrain terrain(
            open_terrain(*real / name, {.encoding = coded ? ColorEncoding::mapbox : ColorEncoding::none}).terrain);
        expect_round_trips(terrain, folder);
        expect_mesh_on_ground(terrain, folder / "out.glb", static_cast<float>(terrain.bounds().size().y / 50));
    }
}

}  // namespace
}  // namespace farshore
