// Shows any glTF model in a window, or takes its picture. Link farshore::engine.
#include <fmt/base.h>

#include "farshore/engine/engine.hpp"
#include "farshore/ui/ui.hpp"

using namespace farshore;

int main(int argc, char** argv) try {
    if (argc < 2 || argc > 3) {
        throw Error("Usage: model_viewer MODEL.gltf [PICTURE.png]");
    }
    App app(argc == 2 ? AppSettings{.title = argv[1]}
                      : AppSettings{.size = {480, 270}, .headless = true, .seconds = 0, .screenshot = argv[2]});

    const Prefab prefab(argv[1]);
    const Entity model = prefab.spawn(app.world());
    for (const std::string& note : prefab.notes()) {
        fmt::println("Note: {}", note);
    }

    Bounds bounds;
    for (const Vec3 point : convex_hull_of(model).points) {
        bounds.include({point, point});
    }
    const Vec3 size = bounds.size();
    fmt::println("{} materials, {:.3g} x {:.3g} x {:.3g} m", prefab.materials().size(), size.x, size.y, size.z);

    // Whatever its size, it is shown 10 m across. A glTF model faces +Z, so the camera looks north.
    const float scale = 10 / std::max(glm::length(size), 1e-9F);
    model.transform() = {.position = -bounds.centre() * double{scale}, .scale = Vec3(scale)};
    app.world().create("Camera").add<OrbitCamera>(OrbitSettings{.start = {.bearing = radians(-25), .distance = 13}});
    app.ui().hints = {{"Right drag", "orbit"}, {"Wheel", "zoom"}};
    return app.run();
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
}
