// A crate dropped on the sea. With no arguments it opens a window; `crate FILE.png` takes a picture instead.
#include <fmt/base.h>

#include <farshore/engine/engine.hpp>
#include <farshore/marine/spectral_waves.hpp>

using namespace farshore;

int main(int argc, char** argv) try {
    AppSettings settings{.title = "Crate"};
    if (argc > 1) {
        settings = {.size = {640, 360}, .headless = true, .seconds = 10, .screenshot = argv[1]};
    }
    App app(settings);

    Entity water = app.world().create("Sea");
    const SeaSettings waves{.significant_height = 0.6, .peak_period = 5.0};  // metres, seconds
    const Sea& sea = water.add<Sea>(std::make_shared<SpectralWaves>(SpectralWavesSettings{.sea = waves}));
    water.add<WaterMesh>();

    const Vec3 size{2, 1, 3};
    Entity crate = app.world().create("Crate", {.position = {0, 2, 0}});
    crate.add<MeshRenderer>({make_mesh(box_mesh(size)), make_material({.color = {0.5F, 0.25F, 0.08F}})});
    crate.add<Rigidbody>(BodySettings{.shape = BoxShape{size}, .density = 400});  // kg/m³
    crate.add<FloatingBody>();

    app.world().create("Camera").add<OrbitCamera>(OrbitSettings{.start = {.bearing = -1, .pitch = radians(20)}});
    app.run();

    const float height = -sea.ocean.depth_at(crate.transform().position);
    fmt::println("After {:.0f} s, the crate's centre is {:.1f} m above the water", app.time(), height);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 1;
}
