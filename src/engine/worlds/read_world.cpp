#include <algorithm>
#include <set>

#include "farshore/io/elevation.hpp"
#include "farshore/io/mesh.hpp"
#include "farshore/render/lights.hpp"
#include "farshore/terrain/landscape.hpp"
#include "worlds/reading.hpp"

namespace farshore {
namespace {

constexpr long long max_seed = 1LL << 53;

SpectralWavesSettings read_spectral(const Json& sea, const std::filesystem::path& folder, double from, double depth) {
    SpectralWavesSettings settings{.sea = {.from = from}, .depth = depth};
    SeaSettings& state = settings.sea;
    if (sea.find("hs")) {
        state.significant_height = sea.at("hs").number(0, 40);
        state.peak_period = state.significant_height == 0 ? std::nullopt : std::optional(sea.at("tp").number(0.1, 60));
    } else if (sea.find("tp")) {
        sea.at("hs");
    }
    sea.read_number("wind", state.wind_speed, 0, 100);
    sea.read_number("fetch", state.fetch, 1);
    if (const auto file = sea.find("spectrum")) {
        const auto row = static_cast<int>(sea.find("row") ? sea.at("row").integer(1, 10'000'000) : 1);
        state.measured = located(*file, [&] { return read_spectrum(folder / file->text(), row); });
    }
    sea.read_number("gamma", state.gamma);
    sea.read_number("spread", state.spread);
    sea.read_number("choppiness", state.choppiness);
    if (const auto swell = sea.find("swell")) {
        swell->allow_keys({"height", "from"});
        state.swell = {.height = swell->at("height").number(0, 40), .from = from};
        read_degrees(*swell, "from", state.swell.from);
    }
    located(sea, [&] { return SpectralWaves(settings); });
    return settings;
}

decltype(WorldSea::waves) read_waves(const Json& sea, const std::filesystem::path& folder, double from, double depth) {
    sea.allow_keys({"hs", "tp", "wind", "fetch", "spectrum", "row", "regular", "sines", "from", "gamma", "spread",
                    "choppiness", "swell", "density"});
    read_degrees(sea, "from", from);
    const std::optional<std::string_view> kind = one_of(sea, {"hs", "wind", "spectrum", "regular", "sines"});
    if (kind == "regular" || kind == "sines") {
        sea.allow_keys({*kind, "from", "density"});
    }
    if (kind == "regular") {
        const Json wave = sea.at("regular");
        wave.allow_keys({"height", "period", "choppiness"});
        RegularWaveSettings settings{wave.at("height").number(), wave.at("period").number(), from, depth};
        wave.read_number("choppiness", settings.choppiness);
        located(wave, [&] { return RegularWave(settings); });
        return settings;
    }
    if (kind == "sines") {
        const Json sines = sea.at("sines");
        sines.allow_keys({"wavelength", "amplitude"});
        SumOfSinesSettings settings{.from = from};
        sines.read_number("wavelength", settings.wavelength);
        sines.read_number("amplitude", settings.amplitude);
        located(sines, [&] { return SumOfSines(settings); });
        return settings;
    }
    if (!kind && (sea.find("tp") || sea.find("fetch") || sea.find("swell"))) {
        sea.refuse(R"(a sea with "hs", "wind" or "spectrum")");
    }
    if (!kind || (kind == "hs" && sea.at("hs").number() == 0 && !sea.find("swell"))) {
        return {};
    }
    return read_spectral(sea, folder, from, depth);
}

void read_air_and_water(const Json& file, const std::filesystem::path& folder, WorldDescription& world) {
    if (const auto wind = file.find("wind")) {
        wind->allow_keys({"speed", "from", "gustiness", "roughness"});
        world.wind.speed = wind->at("speed").number(0, 100);
        read_degrees(*wind, "from", world.wind.from);
        wind->read_number("gustiness", world.wind.gustiness);
        wind->read_number("roughness", world.wind.roughness);
        located(*wind, [&] { return Wind(world.wind); });
    }
    double depth = deep_water;
    file.read_number("depth", depth, 0.01, 12'000);
    if (const auto sea = file.find("sea")) {
        world.sea->waves = read_waves(*sea, folder, world.wind.from, depth);
        sea->read_number("density", world.sea->water.density, 1, 30'000);
    }
    if (const auto current = file.find("current")) {
        current->allow_keys({"speed", "towards"});
        world.sea->water.current = -direction_from(glm::radians(current->at("towards").number(-360, 360))) *
                                   current->at("speed").number(0, 50);
    }
    if (file.find("terrain") && !file.find("sea") && !file.find("current") && !file.find("boats") &&
        !file.find("moorings")) {
        world.sea.reset();
    }
}

TerrainData read_ground(const Json& ground, const std::filesystem::path& folder, std::uint64_t seed) {
    TerrainData data;
    if (const auto file = ground.find("file")) {
        ground.allow_keys({"file", "cell_size", "height_range", "base"});
        ElevationOptions options;
        if (const auto cell = ground.find("cell_size")) {
            options.cell_size = DVec2(cell->number(1e-6, 1e7));
        }
        if (const auto range = ground.find("height_range")) {
            const std::vector<Json> ends = range->items(2);
            if (ends.size() != 2) {
                range->refuse("a low and a high number");
            }
            options.height_range = {static_cast<float>(ends[0].number()), static_cast<float>(ends[1].number())};
        }
        data = located(*file, [&] { return open_terrain(folder / file->text(), options).terrain; });
    } else {
        ground.allow_keys(
            {"file", "size", "height", "resolution", "seed", "octaves", "frequency", "persistence", "ridged", "base"});
        TerrainSettings settings{
            .noise = {.seed = ground.find("seed") ? ground.at("seed").integer(0, max_seed) : seed}};
        settings.size = DVec2(ground.find("size") ? ground.at("size").number(1, 1e7) : settings.size.x);
        settings.resolution = ground.find("resolution") ? static_cast<int>(ground.at("resolution").integer(2, 8193))
                                                        : settings.resolution;
        settings.noise.octaves = ground.find("octaves")
                                     ? static_cast<int>(ground.at("octaves").integer(1, NoiseSettings::max_octaves))
                                     : settings.noise.octaves;
        settings.noise.ridged = ground.find("ridged") && ground.at("ridged").boolean();
        ground.read_number("height", settings.height, 0, 1e5);
        ground.read_number("frequency", settings.noise.frequency, 1e-9, 100);
        ground.read_number("persistence", settings.noise.persistence, 0, 1);
        settings.layers = landscape_layers({});
        data = located(ground, [&] { return Terrain(settings).data(); });
    }
    float base = 0;
    ground.read_number("base", base, -1e5, 1e5);
    for (float& height : data.field.heights) {
        height += base;
    }
    return data;
}

DVec2 read_place(const Json& place) {
    const std::vector<Json> numbers = place.items(3);
    if (numbers.size() < 2) {
        place.refuse("[x, z] or [x, y, z]");
    }
    return {numbers.front().number(-farthest_in_world, farthest_in_world),
            numbers.back().number(-farthest_in_world, farthest_in_world)};
}

WorldBoat read_world_boat(const Json& object, const std::filesystem::path& folder) {
    object.allow_keys({"name", "file", "design", "position", "heading", "speed", "course", "waypoints"});
    const auto read_mesh = [](const std::filesystem::path& path) { return import_mesh(path); };
    const std::optional<std::string_view> source = one_of(object, {"file", "design"});
    const auto read_design = [&] {
        if (source == "file") {
            return read_boat_design(folder / object.at("file").text(), read_mesh);
        }
        return BoatDesign(source ? read_boat(object.at("design"), folder, read_mesh) : BoatSettings());
    };
    WorldBoat boat{object.find("name") ? object.at("name").text() : object.path(), located(object, read_design)};
    if (const auto position = object.find("position")) {
        boat.position = read_place(*position);
    }
    if (one_of(object, {"course", "waypoints"}) == "course") {
        read_degrees(object, "course", boat.heading);
        boat.course = boat.heading;
    }
    read_degrees(object, "heading", boat.heading);
    object.read_number("speed", boat.speed, 0, 30);
    for (const Json& place : items_of(object, "waypoints", 10'000)) {
        boat.waypoints.push_back(read_place(place));
    }
    return boat;
}

void read_mooring(const Json& object, std::vector<WorldBody>& bodies) {
    object.allow_keys({"body", "anchor", "fairlead", "length", "stiffness", "damping"});
    const auto body = std::ranges::find(bodies, object.at("body").text(), &WorldBody::name);
    if (body == bodies.end()) {
        object.at("body").refuse("the name of one of the bodies");
    }
    if (body->body.motion == BodyMotion::fixed) {
        object.at("body").refuse("a body that is not fixed");
    }
    Mooring mooring{.anchor = object.at("anchor").vector(-farthest_in_world, farthest_in_world)};
    read_vector(object, "fairlead", mooring.fairlead);
    const Pose& pose = body->body.pose;
    mooring.length =
        static_cast<float>(glm::distance(mooring.anchor, pose.position + DVec3(pose.rotation * mooring.fairlead)));
    object.read_number("length", mooring.length, 0, 1e6);
    // By default, the body's weight stretches it by a twentieth.
    mooring.stiffness = 20 * *body->body.mass * static_cast<float>(earth_gravity) / std::max(mooring.length, 0.1F);
    object.read_number("stiffness", mooring.stiffness, 0, 1e13);
    mooring.damping = 0.2F * std::sqrt(mooring.stiffness * *body->body.mass);
    object.read_number("damping", mooring.damping, 0, 1e13);
    body->vessel.moorings.push_back(mooring);
}

SensorNoise read_noise(const Json& object) {
    object.allow_keys({"position", "velocity", "acceleration", "angle", "rate", "wind"});
    SensorNoise noise;
    object.read_number("position", noise.position, 0, 1e6);
    object.read_number("velocity", noise.velocity, 0, 1e6);
    object.read_number("acceleration", noise.acceleration, 0, 1e6);
    read_degrees(object, "angle", noise.angle, 0);
    read_degrees(object, "rate", noise.rate, 0);
    object.read_number("wind", noise.wind, 0, 1e6);
    return noise;
}

}  // namespace

WorldDescription read_world(const std::filesystem::path& path) {
    return read_world(Json::read(path), path.parent_path());
}

WorldDescription read_world(const Json& file, const std::filesystem::path& folder) {
    file.check_format("farshore.world", 1);
    file.allow_keys({"format", "version", "seed", "sea", "wind", "current", "depth", "terrain", "sun", "bodies",
                     "boats", "moorings", "noise"});
    WorldDescription world;
    world.seed = file.find("seed") ? file.at("seed").integer(0, max_seed) : 0;
    read_air_and_water(file, folder, world);
    if (const auto sun = file.find("sun")) {
        sun->allow_keys({"bearing", "elevation"});
        Vec2 angles(radians(227), radians(25));
        read_degrees(*sun, "bearing", angles.x);
        read_degrees(*sun, "elevation", angles.y, 0, 90);
        world.sun = direction_in_sky(angles.x, angles.y);
    }
    std::set<std::string> names;
    const auto claim = [&](const Json& object, const std::string& name) {
        if (!names.insert(name).second) {
            object.at("name").refuse("a name that no other body or boat has");
        }
    };
    const std::vector<Json> bodies = items_of(file, "bodies", WorldDescription::max_bodies);
    world.bodies = read_bodies(bodies, folder);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        claim(bodies[index], world.bodies[index].name);
    }
    for (const Json& object : items_of(file, "boats", 200)) {
        claim(object, world.boats.emplace_back(read_world_boat(object, folder)).name);
    }
    for (const Json& object : items_of(file, "moorings", WorldDescription::max_bodies)) {
        read_mooring(object, world.bodies);
    }
    if (const auto noise = file.find("noise")) {
        world.noise = read_noise(*noise);
    }
    if (const auto ground = file.find("terrain")) {
        world.terrain = read_ground(*ground, folder, world.seed);
    }
    return world;
}

}  // namespace farshore
