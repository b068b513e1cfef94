// A terrain for another engine: meshes, layer weights and instances as plain arrays. Link farshore::terrain.
#include <fmt/base.h>

#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/chunk_mesh.hpp"
#include "farshore/terrain/scatter.hpp"

using namespace farshore;

int main() {
    Terrain terrain(TerrainSettings{.size = {128, 128}, .height = 20, .resolution = 129, .noise = {.seed = 4}});

    // These stand for your engine's mesh objects.
    DirtyChunks chunks(terrain, 32);
    std::vector<ChunkMesh> meshes(chunks.count());
    const auto rebuild = [&] {
        const std::span<const int> dirty = chunks.take();
        for (const int chunk : dirty) {
            build_chunk_mesh(terrain, chunks.cells_of(chunk), meshes[chunk]);
            // Upload its mesh.vertices, mesh.indices and weights, and place it at its origin.
        }
        return dirty.size();
    };

    const std::size_t built = rebuild();
    std::size_t triangles = 0;
    for (const ChunkMesh& chunk : meshes) {
        triangles += chunk.mesh.indices.size() / 3;
    }
    fmt::println("{} chunks hold {} triangles", built, triangles);

    // Paint rock over the north-west corner of chunk 10. Three others meet it there.
    stamp(terrain, {.mode = BrushMode::paint, .radius = 6, .layer = 1}, {0, 0}, 5);
    const std::size_t rebuilt = rebuild();
    fmt::println("An edit rebuilds {}, and leaves {:.0f}% rock", rebuilt, 100 * meshes[10].weights[0][1]);

    // A tile's revision changes whenever its instances may have, so each is uploaded only when needed.
    Scatter grass(terrain, {.density = 0.5F, .layers = {"grass"}, .radius = 40});
    std::vector<std::uint64_t> uploaded(grass.tiles().size());
    double worst = 0;
    grass.follow({0, 20, 0});
    for (std::size_t slot = 0; const ScatterTile& tile : grass.tiles()) {
        if (std::exchange(uploaded[slot++], tile.revision) == tile.revision) {
            continue;
        }
        for (const ScatterInstance& instance : tile.instances) {
            const DVec3 root = tile.origin + DVec3(instance.position);  // With instance.rotation and instance.scale.
            worst = std::max(worst, std::abs(root.y - terrain.height_at(horizontal(root))));
        }
    }
    fmt::println("{} tufts stand within {:.3f} m of the ground", grass.count(), worst);
}
