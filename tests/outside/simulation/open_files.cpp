// Writes a terrain, a boat, a spectrum and a polar in the current folder, and opens and uses each.

#include <cmath>
#include <farshore/core/error.hpp>
#include <farshore/flight/intercept.hpp>
#include <farshore/marine/boat_polar.hpp>
#include <farshore/marine/spectral_waves.hpp>
#include <farshore/terrain/terrain_file.hpp>
#include <fstream>
#include <iostream>

using namespace farshore;

namespace {

void expect(const char* what, double found, double wanted, double tolerance) {
    if (std::isnan(found) || std::abs(found - wanted) > tolerance) {
        throw Error("{} is {}, not {}", what, found, wanted);
    }
    std::cout << what << " is " << found << '\n';
}

std::filesystem::path write(const std::filesystem::path& path, const char* text) {
    std::ofstream(path) << text;
    return path;
}

}  // namespace

int main() try {
    const Terrain hills(TerrainSettings{.size = {96, 96}, .resolution = 129, .noise = {.seed = 4}});
    save_terrain("hills.farshore", hills);
    const Terrain opened(read_terrain("hills.farshore").terrain);
    expect("the ground's height", opened.height_at({7, -3}), hills.height_at({7, -3}), 0);

    // A cruiser that reaches in a fresh breeze is near its hull speed, 0.4 √(g L).
    const BoatDesign boat(read_boat(write("boat.json", R"({"format": "farshore.boat", "version": 1, "length": 10})")));
    expect("the boat's speed", steady_sailing(boat, 8, radians(90)).speed, 3.8, 0.6);

    // Three bins, each of 0.1 Hz, hold 0.25 m² in all. The significant height is four times its root.
    const SeaSettings sea{.measured = read_spectrum(write("buoy.txt", "0.1 1.5\n0.2 0.75\n0.3 0.25\n"))};
    expect("the significant height", SeaSpectrum(sea).significant_height(), 2, 1e-3);
    expect("the water's height", SpectralWaves({.sea = sea}).at(3).height_at({0, 0}), 0, 3);

    const TablePolar foil = read_polar(write("foil.csv", "alpha,cl,cd\n0,0,0.01\n10,1,0.02\n"));
    expect("the lift", foil.at(radians(5)).lift, 0.5, 1e-5);

    expect("the shot's time", lead_point({}, {.position = {0, 0, -100}}, 50).value().seconds, 2, 1e-5);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
