#include "commands/hull.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "commands/arguments.hpp"
#include "commands/plot_file.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/io/mesh.hpp"
#include "farshore/marine/hydrostatics.hpp"

namespace farshore {
namespace {

struct Request {
    std::string file;
    std::string up_axis = "y";
    std::string scale = "1";
    std::string density = "1025";
    std::optional<std::string> waterline;
    std::optional<std::string> mass;
    std::optional<std::string> cog_height;
    std::optional<std::string> heels;
    std::optional<std::string> plot;
    bool json = false;
};

struct Result {
    Hydrostatics upright;
    double mass = 0;
    std::optional<double> gm;
    std::vector<DVec2> gz;  ///< Degrees and metres.
};

template <class... Args>
void note(fmt::format_string<Args...> message, Args&&... args) {
    fmt::println(stderr, "note: {}", fmt::format(message, std::forward<Args>(args)...));
}

double number_within(std::string_view flag, std::string_view text, double low, double high) {
    const double number = parse_number(flag, text);
    require_within(flag, number, low, high);
    return number;
}

void note_repairs(const Solid& solid) {
    const MeshRepairs& repairs = solid.repairs();
    if (repairs.openings > 0) {
        note("the mesh is open: {} opening{} capped; caps are not wetted area", repairs.openings,
             repairs.openings == 1 ? " was" : "s were");
        DVec3 facing(0);
        for (const Facet& facet : solid.facets()) {
            facing += facet.cap ? facet.area() : DVec3(0);
        }
        if (glm::length(horizontal(facing)) > std::abs(facing.y) + 0.01 * solid.volume() / solid.bounds().size().y) {
            note("it is open at the side more than at the top; check --up, and that this is not half a hull");
        }
    }
    if (repairs.turned > 0) {
        note("{} triangles faced inward, and were turned", repairs.turned);
    }
    if (repairs.buried > 0) {
        note("{} triangles lie wholly or partly inside the hull; what is inside was left out", repairs.buried);
    }
}

Solid read_solid(const Request& request) {
    const MeshData mesh = import_mesh(request.file, {.up = parse_choice<UpAxis>("--up", request.up_axis, {"y", "z"}),
                                                     .scale = number_within("--scale", request.scale, 1e-9, 1e9)});
    try {
        return Solid(mesh);
    } catch (const Error& error) {
        throw Error("{}: {}", request.file, error.what());
    }
}

Hydrostatics float_upright(const Solid& solid, const Request& request, double density) {
    const Bounds& bounds = solid.bounds();
    if (request.mass) {
        const double mass = number_within("--mass", *request.mass, 1e-9, 1e18);
        // A mesh that ends at its waterline may be given its displacement in round figures.
        if (mass > density * solid.volume() * (1 + 1e-4)) {
            throw Error("{} cannot float: --mass is {:.7g} kg, but wholly under water it displaces only {:.7g} kg",
                        request.file, mass, density * solid.volume());
        }
        return hydrostatics(solid, waterline_for(solid, std::min(mass / density, solid.volume())));
    }
    const Hydrostatics upright = hydrostatics(solid, number_within("--waterline", *request.waterline, -1e9, 1e9));
    if (upright.volume == 0) {
        throw Error("--waterline is {:g}, which leaves {} dry; along the up axis it reaches from {:g} to {:g} m",
                    upright.waterline, request.file, bounds.low.y, bounds.high.y);
    }
    if (upright.waterline > bounds.high.y + 1e-6 * bounds.size().y) {
        note("the hull is wholly under water: its top is at {:g} m", bounds.high.y);
    }
    return upright;
}

/// Replaces each point's y with the arm at its x, in degrees.
void find_arms(const Solid& solid, const Result& result, std::span<DVec2> points) {
    const Hydrostatics& upright = result.upright;
    const DVec3 gravity = upright.centre_of_buoyancy + DVec3(0, upright.bm - *result.gm, 0);
    parallel_for(static_cast<int>(points.size()), 1, [&](int index, int) {
        points[index].y = righting_arm(solid, upright.volume, gravity, glm::radians(points[index].x));
    });
}

std::vector<Plot> plots_of(const Solid& solid, const Result& result) {
    if (result.gm) {
        std::vector<DVec2> curve;
        for (int heel = 0; heel <= 180; heel += 2) {
            curve.emplace_back(heel, 0);
        }
        find_arms(solid, result, curve);
        Plot plot{.title = fmt::format("Righting arm at {:.6g} kg, GM {:.3f} m", result.mass, *result.gm),
                  .x_label = "Heel (degrees)",
                  .y_label = "GZ (m)",
                  .series = {{.points = curve, .style = SeriesStyle::area}}};
        if (!result.gz.empty()) {
            plot.series.push_back({.points = result.gz, .style = SeriesStyle::points});
        }
        return {plot};
    }
    const auto against_waterline = [&](const char* title, const char* label, double Hydrostatics::* quantity) {
        constexpr int levels = 50;
        std::vector<DVec2> curve;
        for (int level = 1; level <= levels; ++level) {
            const double height = solid.bounds().low.y + solid.bounds().size().y * level / levels;
            curve.emplace_back(height, hydrostatics(solid, height).*quantity);
        }
        const DVec2 asked(result.upright.waterline, result.upright.*quantity);
        return Plot{.title = title,
                    .x_label = "Waterline (m)",
                    .y_label = label,
                    .series = {{.points = curve}, {.points = {asked}, .style = SeriesStyle::points}}};
    };
    return {against_waterline("Displacement", "Volume (m³)", &Hydrostatics::volume),
            against_waterline("Waterplane", "Area (m²)", &Hydrostatics::waterplane_area)};
}

void print_json(const Result& result) {
    std::vector<std::string> arms;
    arms.reserve(result.gz.size());
    for (const DVec2 point : result.gz) {
        arms.push_back(fmt::format(R"({{"heel_deg": {}, "gz_m": {}}})", point.x, point.y));
    }
    const Hydrostatics& upright = result.upright;
    fmt::println(R"({{"volume_m3": {}, "waterplane_area_m2": {}, "wetted_area_m2": {}, "buoyancy_height_m": {}, )"
                 R"("bm_m": {}, "gm_m": {}, "gz": [{}], "waterline_m": {}, "draft_m": {}, "mass_kg": {}, )"
                 R"("longitudinal_bm_m": {}}})",
                 upright.volume, upright.waterplane_area, upright.wetted_area, upright.centre_of_buoyancy.y, upright.bm,
                 result.gm ? fmt::format("{}", *result.gm) : "null", fmt::join(arms, ", "), upright.waterline,
                 upright.bounds.size().y, result.mass, upright.longitudinal_bm);
}

void print_table(const Result& result) {
    const auto row = [](std::string_view name, double value, std::string_view unit) {
        fmt::println("{:<17} {:.{}f} {}", name, value + 0.0, std::abs(value) < 1000 ? 4 : 1, unit);
    };
    const Hydrostatics& upright = result.upright;
    row("Waterline", upright.waterline, "m");
    row("Draft", upright.bounds.size().y, "m");
    row("Volume", upright.volume, "m³");
    row("Mass", result.mass, "kg");
    row("Waterplane area", upright.waterplane_area, "m²");
    row("Wetted area", upright.wetted_area, "m²");
    row("Buoyancy height", upright.centre_of_buoyancy.y, "m");
    row("BM", upright.bm, "m");
    row("Longitudinal BM", upright.longitudinal_bm, "m");
    if (result.gm) {
        row("GM", *result.gm, *result.gm < 0 ? "m (unstable upright)" : "m");
    }
    for (const DVec2 point : result.gz) {
        row(fmt::format("GZ at {:g}°", point.x), point.y, "m");
    }
}

void run(const Request& request) {
    if (request.waterline.has_value() == request.mass.has_value()) {
        throw Error("give either --waterline or --mass, to say how deep the hull floats");
    }
    if (request.heels && !request.cog_height) {
        throw Error("--heel needs --cog-height: the righting arm depends on the centre of gravity");
    }
    Result result;
    for (const double heel :
         request.heels ? parse_numbers("--heel", *request.heels, -180, 180) : std::vector<double>()) {
        result.gz.emplace_back(heel, 0);
    }
    const double density = number_within("--density", request.density, 1e-3, 1e5);
    const Solid solid = read_solid(request);
    note_repairs(solid);
    result.upright = float_upright(solid, request, density);
    result.mass = result.upright.volume * density;
    if (request.cog_height) {
        result.gm = result.upright.gm(number_within("--cog-height", *request.cog_height, -1e9, 1e9));
        find_arms(solid, result, result.gz);
        if ((request.heels || request.plot) && result.upright.volume > 0.9999 * solid.volume()) {
            note("the mesh has no freeboard, so GZ is that of a submerged body; give the hull up to its deck");
        }
    }
    if (request.plot) {
        write_plots(*request.plot, plots_of(solid, result));
    }
    (request.json ? print_json : print_table)(result);
}

}  // namespace

void add_hull_command(CLI::App& app) {
    const auto request = std::make_shared<Request>();
    CLI::App& command = *app.add_subcommand("hull", "Print a hull's exact hydrostatics and righting arms");
    command.add_option("MESH", request->file, "STL, OBJ, glTF or GLB; openings are capped")->type_name("")->required();
    command.add_option("--up", request->up_axis, "The mesh's up axis (y)")->type_name("y|z");
    command.add_option("--scale", request->scale, "Metres in one of the mesh's units (1)")->type_name("K");
    command.add_option("--waterline", request->waterline, "Its height along the up axis, in metres")->type_name("H");
    command.add_option("--mass", request->mass, "Find the waterline at which this floats")->type_name("KG");
    command.add_option("--density", request->density, "Of the water (1025)")->type_name("KG/M3");
    command.add_option("--cog-height", request->cog_height, "Of the centre of gravity; gives GM")->type_name("H");
    command.add_option("--heel", request->heels, "Print GZ at these angles")->type_name("DEG,...")->join(',');
    command.add_option("--plot", request->plot, "Draw GZ; without --cog-height, volume and waterplane by waterline")
        ->type_name("F.png");
    command.add_flag("--json", request->json, "Print one JSON object");
    command.footer(
        "Examples:\n"
        "  farshore hull tanker.obj --up z --waterline 0\n"
        "  farshore hull yacht.stl --scale 0.001 --mass 4500 --cog-height 0.2 --heel 10,30,60 --plot gz.png");
    command.callback([request] { run(*request); });
}

}  // namespace farshore
