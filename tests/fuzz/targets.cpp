#include "targets.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>

#include "farshore/core/error.hpp"
#include "farshore/engine/simulator.hpp"
#include "farshore/io/elevation.hpp"
#include "farshore/io/mesh.hpp"
#include "farshore/io/model.hpp"
#include "farshore/marine/boat_polar.hpp"
#include "file/sections.hpp"
#include "recording.hpp"
#include "scenes/sail/scene.hpp"
#include "scenes/sculpt/scene.hpp"
#include "scenes/space/scene.hpp"
#include "seeds.hpp"
#include "support/temporary_folder.hpp"

namespace farshore {
namespace {

using Strings = std::vector<std::string>;

void promise(bool kept, std::string_view what) {
    if (!kept) {
        throw std::logic_error(std::string(what));
    }
}

void promise_finite(auto... numbers) {
    promise((std::isfinite(numbers) && ...), "a result is not finite");
}

/// What has been accepted must work.
void use(FunctionRef<void()> work) {
    try {
        work();
    } catch (const Error& error) {
        promise(false, fmt::format("it was accepted, but then: {}", error.what()));
    }
}

const TemporaryFolder& folder() {
    static const TemporaryFolder kept;
    return kept;
}

/// The paths in it cannot lead out of the fuzzer's folder.
Json json_of(std::string_view input) {
    if (input.find_first_of("/\\") != std::string_view::npos) {
        throw Error("it may name another folder");
    }
    return Json::parse(input, "input.json");
}

std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void use_terrain(const TerrainFile& file) {
    std::optional<Terrain> terrain;
    use([&] {
        const DVec2 middle = terrain.emplace(file.terrain).data().centre;
        const DVec3 viewer(middle.x, terrain->height_at(middle) + 1, middle.y);
        promise_finite(viewer.y, terrain->normal_at(middle).y);
        terrain->raycast({viewer, {0.6, -0.8, 0}});
    });
    // A scatter is checked only when it is placed.
    if (!file.scatters.empty()) {
        const Scatter scatter(*terrain, file.scatters.front());
    }
}

/// No changed byte would otherwise get past them.
std::string with_checksums_mended(std::string file) {
    constexpr std::size_t header = 16;
    std::uint32_t checksum = 0;
    std::size_t length = header;
    for (std::size_t at = 0; at + length + sizeof checksum <= file.size();) {
        checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(&file[at]), length);
        std::memcpy(&file[at + length], &checksum, sizeof checksum);
        at += length + sizeof checksum;
        std::uint32_t stored = 0;
        file.copy(reinterpret_cast<char*>(&stored), sizeof stored, std::min(at + 8, file.size()));
        length = header + stored;
    }
    return file;
}

void feed_terrain(std::string_view input) {
    const std::string bytes = with_checksums_mended(std::string(input));
    use_terrain(read_terrain(std::as_bytes(std::span(bytes)), "input.farshore"));
}

/// As saved, and with nothing deflated, so that changed bytes reach the fields.
Strings terrain_seeds() {
    TerrainData data{{.columns = 3, .rows = 3, .cell_size = {1, 2}, .heights = {0, 1, 2, 3, 4, 5, 6, 7, 8}}};
    data.field.no_data = {true, false, false, false, false, false, false, false, false};
    data.field.georeference = Georeference{"LOCAL_CS[\"Site\"]", {10, 1, 0, 20, 0, -2}};
    data.layers.front().albedo_map = std::make_shared<Image>(Image{1, 1, {Pixel(1, 2, 3, 4)}});
    data.paint.set({1, 1, 1, 1}, std::array<Paint, 1>{{{1, 2}}});
    data.holes.set({1, 0, 1, 1}, std::array<std::uint8_t, 1>{1});
    const std::array scatters{ScatterSettings{.name = "grass", .layers = {data.layers.front().name}}};
    const std::vector<std::byte> saved = terrain_file_bytes(Terrain(data), scatters);

    Strings seeds{text_of(saved)};
    for (const bool tiles : {true, false}) {
        std::span<const std::byte> left = saved;
        const auto source = [&](std::span<std::byte> next) {
            std::ranges::copy(std::exchange(left, left.subspan(next.size())).first(next.size()), next.begin());
        };
        std::string& plain = seeds.emplace_back();
        const auto sink = [&](std::span<const std::byte> bytes) { plain += text_of(bytes); };
        SectionReader reader(source, saved.size());
        for (SectionWriter writer(sink); !left.empty();) {
            if (const Section section = reader.next(); tiles || section.contents.size() < 1024) {
                writer.write(section.tag, section.required ? SectionFlags::required : 0, section.contents);
            }
        }
    }
    return seeds;
}

void feed_world(std::string_view input) {
    const Json file = json_of(input);
    // A million cells are allowed, and would only be slow.
    for (const Json& body : file.find("bodies") ? file.at("bodies").items() : std::vector<Json>()) {
        if (const auto cells = body.find("cells")) {
            cells->integer(1, 16);
        }
    }
    WorldDescription world = read_world(file, folder().path());
    App app({.headless = true, .show_ui = false});
    Simulator simulator(app, std::move(world));
    simulator.step(3);
    use([&] { Json::parse(simulator.state_line(), "the state"); });
}

void feed_boat(std::string_view input) {
    const BoatDesign design(read_boat(json_of(input), folder().path()));
    use([&] {
        const SteadySailing sailing = steady_sailing(design, 6, radians(60));
        promise_finite(sailing.speed, sailing.heel, sailing.leeway);
    });
}

void feed_spectrum(std::string_view input) {
    const SeaSpectrum sea({.measured = parse_spectrum(input, "input.txt", input.ends_with("\n\n") ? 2 : 1)});
    promise_finite(sea.significant_height(), sea.peak_period(), sea.density(0.1), sea.variance(0, 1));
}

void feed_polar(std::string_view input) {
    const TablePolar polar = parse_polar(input, "input.txt");
    for (int angle = -180; angle <= 180; angle += 5) {
        const FoilCoefficients found = polar.at(radians(static_cast<float>(angle)));
        promise_finite(found.lift, found.drag);
        promise(found.drag >= 0, "drag is negative");
    }
}

const WorldDescription& small_world() {
    static const WorldDescription world =
        read_world(json_of(R"({"bodies": [{"name": "usv", "box": {"size": [1, 1, 2]}, "cells": 2,
                    "thrusters": [{"name": "port"}], "rudders": [{"name": "rudder"}]}]})"),
                   {});
    return world;
}

/// An app stops at a first hash that is not its own, so the actions are sent from here.
void feed_replay(std::string_view input) {
    StateHash checksum;
    checksum.add_bytes(std::as_bytes(std::span(input)));
    const Recording recording =
        Recording::read(folder().write("input.replay", fmt::format("{}checksum\t{}\n", input, checksum.value())));
    App app({.headless = true, .show_ui = false, .step = recording.step});
    std::optional<Simulator> simulator;
    if (recording.scene == "sculpt") {
        const Terrain ground(TerrainSettings{.size = {16, 16}, .height = 2, .resolution = 9});
        build_sculpt_scene(app, {.terrain = TerrainFile{ground.data()}, .seed = recording.seed});
    } else if (recording.scene == "space") {
        build_space_scene(app, {.seed = recording.seed});
    } else if (recording.scene == "sail") {
        static const SailingSettings settings;
        build_sail_scene(app, settings);
    } else {
        simulator.emplace(app, small_world());
    }
    for (std::int64_t step = 0; step < std::min<std::int64_t>(recording.steps, 4); ++step) {
        for (const Recording::Entry& entry : recording.entries) {
            if (entry.step == step) {
                app.step_actions().send(entry.action);
            }
        }
        app.step();
    }
}

void feed_control(std::string_view input) {
    static App app({.headless = true, .show_ui = false});
    static Simulator simulator(app, small_world());
    // A million steps are allowed, and would only be slow.
    int steps = 0;
    const Connection limit = app.on_fixed_update.connect([&](float) {
        if (++steps > 20) {
            throw Error("that is enough steps");
        }
    });
    std::istringstream lines{std::string(input)};
    std::string last_error;
    for (std::string line; std::getline(lines, line);) {
        const std::uint64_t before = app.state_hash();
        const std::string answer = simulator.answer(line);
        promise(answer.find('\n') == std::string::npos, "the answer is more than a line");
        use([&] {
            if (const auto error = Json::parse(answer, "the answer").find("error")) {
                promise(app.state_hash() == before, "a bad line changed the state");
                last_error = error->text();
            }
        });
    }
    if (!last_error.empty()) {
        throw Error("{}", last_error);
    }
}

void feed_elevation(const std::string& name, std::string_view bytes, const ElevationOptions& options = {}) {
    use_terrain({open_terrain(folder().write(name, bytes), options).terrain});
}

/// The first three bytes choose the extension, the flags and the size.
void feed_raw(std::string_view input) {
    if (input.size() < 3) {
        throw Error("it is too short");
    }
    const auto byte = [&](int at) { return static_cast<unsigned char>(input[at]); };
    constexpr std::array names{"a.raw", "a.r16", "a.r32", "N43E006.hgt", "N89W180.hgt", "S99E999.hgt", "a.hgt", "a"};
    feed_elevation(names.at(byte(0) % 8), input.substr(3),
                   {.height_range = (byte(0) & 8U) != 0 ? std::optional(Range{-10, 90}) : std::nullopt,
                    .raw_size = byte(1) > 0 ? std::optional(IVec2(byte(1), byte(2))) : std::nullopt,
                    .big_endian = (byte(0) & 16U) != 0});
}

Strings raw_seeds() {
    const std::array<std::uint16_t, 9> shades{0, 100, 200, 300, 0x80, 500, 600, 700, 800};
    const std::array<float, 9> heights{1, 2, 3, 4, NAN, 6, 7, -9999, 9};
    const std::string words = text_of(std::as_bytes(std::span(shades)));
    const std::string floats = text_of(std::as_bytes(std::span(heights)));
    return {std::string(3, '\0') + words, std::string("\1\0\0", 3) + std::string(512, '\1'), "\2\3\3" + floats,
            "\3\3\3" + words};
}

void feed_sidecar(std::string_view input) {
    folder().write("b.r16.json", input);
    feed_elevation("b.r16", "a0b0c0d0e0f0");
}

void use_mesh(const MeshData& mesh) {
    promise(std::ranges::all_of(mesh.indices, [&](std::size_t index) { return index < mesh.vertices.size(); }),
            "an index is beyond the vertices");
    for (const Vertex& vertex : mesh.vertices) {
        promise_finite(vertex.position.x, vertex.position.y, vertex.position.z, glm::length(vertex.normal));
    }
}

void feed_mesh(std::string_view input) {
    use_mesh(
        import_mesh(folder().write(input.starts_with('1') ? "a.stl" : "a.obj", input.substr(input.empty() ? 0 : 1))));
}

void feed_model(std::string_view input) {
    use_mesh(import_model(folder().write("a.gltf", input)).merged());
}

constexpr auto targets = std::to_array<FuzzTarget>({
    {"terrain", feed_terrain, terrain_seeds},
    {"world", feed_world, seeds::world},
    {"boat", feed_boat, seeds::boat},
    {"spectrum", feed_spectrum, seeds::spectrum},
    {"polar", feed_polar, seeds::polar},
    {"replay", feed_replay, seeds::replay},
    {"control", feed_control, seeds::control},
    {"raw", feed_raw, raw_seeds},
    {"asc", [](std::string_view input) { feed_elevation("a.asc", input); }, seeds::ascii_grid},
    {"sidecar", feed_sidecar, seeds::sidecar},
    {"mesh", feed_mesh, seeds::mesh},
    {"model", feed_model, seeds::model},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    return targets;
}

const FuzzTarget& fuzz_target(std::string_view name) {
    std::string names;
    for (const FuzzTarget& target : targets) {
        if (target.name == name) {
            return target;
        }
        names.append(" ").append(target.name);
    }
    throw Error("there is no parser named '{}'; there are:{}", name, names);
}

}  // namespace farshore
