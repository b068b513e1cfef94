// Editing a terrain, and hearing of every edit: a tally of the earth that has been moved. Link farshore::terrain.
#include <fmt/base.h>

#include <numeric>

#include "farshore/terrain/brush.hpp"
#include "farshore/terrain/history.hpp"

using namespace farshore;

namespace {

double volume_under(const Terrain& terrain, SampleRect rect) {
    std::vector<float> heights(rect.area());
    terrain.get_heights(rect, heights);
    return std::accumulate(heights.begin(), heights.end(), 0.0) * terrain.cell_size().x * terrain.cell_size().y;
}

}  // namespace

int main() {
    Terrain terrain(TerrainSettings{.size = {96, 96}, .height = 16, .resolution = 129, .noise = {.seed = 4}});
    TerrainHistory history(terrain);

    // Each edit is announced with its rectangle: once while the old heights are there, and once with the new.
    // A listener lasts as long as its Connection.
    double added = 0;
    const Connection before =
        terrain.on_changing.connect([&](const TerrainChange& change) { added -= volume_under(terrain, change.rect); });
    const Connection after =
        terrain.on_changed.connect([&](const TerrainChange& change) { added += volume_under(terrain, change.rect); });

    // A raised cosine, 2 m high and 7 m in radius, holds 2 * 7² * (π/2 - 2/π) = 91.5 m³.
    if (const auto hit = terrain.raycast({.origin = {0, 50, 0}, .direction = {0, -1, 0}})) {
        stamp(terrain, {.mode = BrushMode::raise, .radius = 7, .strength = 2}, horizontal(hit->point), 1);
    }
    fmt::println("The brush added {:.1f} m3", added);

    // An undo is an edit like any other.
    history.undo();
    fmt::println("After an undo, {:.1f} m3", std::abs(added));
}
