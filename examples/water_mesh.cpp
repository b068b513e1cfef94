// The sea for another renderer: a mesh and maps as plain arrays. Link farshore::marine.
#include <fmt/base.h>

#include <cmath>
#include <numeric>

#include "farshore/marine/spectral_field.hpp"
#include "farshore/marine/spectral_waves.hpp"
#include "farshore/marine/water_mesher.hpp"

using namespace farshore;

int main() {
    const SpectralWaves waves({.sea = {.significant_height = 2.0, .peak_period = 8.0}, .seed = 7});
    const WaveSurface surface = waves.at(12.5);
    const DVec3 camera{5000, 4, -3000};

    // Each frame, upload the vertices and indices, and place them at mesher.origin().
    WaterMesher mesher;
    mesher.update(surface, {.camera = camera, .wave_reach = 3});
    const MeshData& mesh = mesher.mesh();

    double worst = 0;
    for (const Vertex& vertex : mesh.vertices) {
        if (const DVec3 point = mesher.origin() + DVec3(vertex.position); glm::distance(point, camera) < 12) {
            worst = std::max(worst, std::abs(point.y - surface.height_at(horizontal(point))));
        }
    }
    fmt::println("{} triangles; the nearest are within {:.2f} m of what bodies feel", mesh.indices.size() / 3, worst);

    // Or displace and shade on the GPU, from a few square maps that repeat. They hold the shortest waves too.
    double variance = 0;
    const SpectralModes& modes = dynamic_cast<const SpectralField&>(*surface.layers()[0].field).modes();
    for (int patch = 0; patch < patch_count; ++patch) {
        const std::size_t side = (*modes.patches)[patch].resolution;
        std::vector<float> heights(side * side);
        write_patch_maps(modes, patch, std::array{PatchMap{PatchQuantity::height, heights}});
        variance += std::inner_product(heights.begin(), heights.end(), heights.begin(), 0.0) / heights.size();
    }
    fmt::println("The maps hold a sea of Hs {:.1f} m", 4 * std::sqrt(variance));
}
