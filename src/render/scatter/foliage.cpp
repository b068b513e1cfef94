#include "farshore/render/foliage.hpp"

#include <cmath>

#include "common/frame_bindings.hpp"
#include "farshore/core/directions.hpp"
#include "farshore/core/require.hpp"

namespace farshore {

MaterialHandle make_foliage_material(const FoliageSettings& settings) {
    const FoliageWind& wind = settings.wind;
    require_within("the height of foliage in the wind", wind.height, 1e-6, 1e6);
    require_within("the length of the foliage wind's direction", glm::length(wind.direction), 1e-6, 1e6);
    // Whole cycles of the flutter, and of gusts at a quarter of its rate, fit the period of shader time.
    const auto cycles = static_cast<float>(4 * std::round(wind.frequency * time_period / 4));
    return make_material({.color = settings.color,
                          .roughness = 0.6F,
                          .translucency = 0.55F,
                          .color_map = settings.color_map,
                          .alpha_mode = settings.color_map ? AlphaMode::test : AlphaMode::opaque,
                          .alpha_cutoff = settings.alpha_cutoff,
                          .faces = Faces::leaf,
                          .vertex_function = "#include \"scatter/foliage.wgsl\"\n",
                          .parameters = {Vec4(glm::normalize(wind.direction), wind.strength, wind.height),
                                         Vec4(cycles, settings.ground_tint, 0, 0)}});
}

MeshData grass_tuft_mesh(const TuftSettings& settings) {
    if (settings.blades < 1 || settings.blades > 10'000 || settings.segments < 1 || settings.segments > 16) {
        throw Error("a tuft has {} blades of {} segments; it must have 1 to 10000 blades, of 1 to 16", settings.blades,
                    settings.segments);
    }
    MeshData mesh;
    Random random(hash(settings.seed));
    for (int blade = 0; blade < settings.blades; ++blade) {
        const float bearing = random.uniform(0, 2 * pi);
        const float out = std::pow(random.uniform(), 0.7F);
        const float height = settings.height * random.uniform(0.6F, 1.15F) * (1 - 0.35F * out);
        const Vec3 lean = level_direction(bearing + random.uniform(-1.3F, 1.3F));
        const float curl = random.uniform(0.15F, 0.75F);
        const float dryness = std::pow(random.uniform(), 3.0F);
        // Sunk a little, as the ground curves under a wide tuft.
        const Vec3 root = level_direction(bearing) * (out * settings.radius) - up * (0.08F * settings.height);
        const Vec3 tip_color = glm::mix(Vec3(1.2F, 1.22F, 1.1F), Vec3(2.2F, 1.55F, 1.9F), dryness);

        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (int corner = 0; corner <= 2 * settings.segments; ++corner) {
            const int joint = corner / 2;
            const float along = static_cast<float>(joint) / settings.segments;
            const float side = corner % 2 == 0 ? -0.5F : 0.5F;
            const Vec3 across = glm::cross(up, lean) * (side * settings.width * (1 - along * along));
            mesh.vertices.push_back({.position = root + (up + lean * (curl * along)) * (height * along) + across,
                                     // Mostly the ground's normal, so that a meadow is lit as one surface.
                                     .normal = glm::normalize(up + lean * (0.35F * along)),
                                     .uv = {side + 0.5F, 1 - along},
                                     .color = glm::mix(Vec3(0.55F), tip_color, along)});
        }
        for (std::uint32_t corner = first; corner + 2 < mesh.vertices.size(); ++corner) {
            mesh.indices.insert(mesh.indices.end(), {corner, corner + 1, corner + 2});
        }
    }
    return mesh;
}

}  // namespace farshore
