#include "commands/polar.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "commands/arguments.hpp"
#include "commands/boat_file.hpp"
#include "commands/plot_file.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/marine/boat_polar.hpp"

namespace farshore {
namespace {

constexpr std::size_t max_points = 100'000;

struct Request {
    std::string file;
    std::string winds = "6,8,10,12,14,16,20";
    std::string angles = "40,45,52,60,75,90,110,120,135,150,165,180";
    std::optional<std::string> plot;
    bool json = false;
};

struct Point {
    double wind = 0;   ///< Knots.
    double angle = 0;  ///< Degrees.
    SteadySailing sailing{};

    float knots() const { return sailing.speed / knot; }
};

/// By wind, then by angle.
std::vector<Point> solve(const BoatDesign& design, const std::vector<double>& winds,
                         const std::vector<double>& angles) {
    std::vector<Point> points(winds.size() * angles.size());
    parallel_for(static_cast<int>(points.size()), 16, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            const double wind = winds[index / angles.size()];
            const double angle = angles[index % angles.size()];
            points[index] = {
                .wind = wind,
                .angle = angle,
                .sailing = steady_sailing(design, static_cast<float>(wind) * knot, radians(static_cast<float>(angle)))};
        }
    });
    return points;
}

Plot diagram(const BoatDesign& design, const std::vector<double>& winds) {
    std::vector<double> angles;
    for (int angle = 20; angle <= 180; angle += 2) {
        angles.push_back(angle);
    }
    Plot plot{
        .title = design.settings().name, .x_label = "True wind angle (°)", .y_label = "Boat speed (kn)", .polar = true};
    for (const double wind : winds) {
        PlotSeries& series = plot.series.emplace_back(fmt::format("{:g} kn", wind));
        for (const Point& point : solve(design, {wind}, angles)) {
            if (point.knots() > 0) {
                series.points.emplace_back(point.angle, point.knots());
            }
        }
    }
    return plot;
}

void print_json(const std::vector<Point>& points) {
    std::vector<std::string> objects;
    objects.reserve(points.size());
    for (const Point& point : points) {
        const SteadySailing& sailing = point.sailing;
        objects.push_back(fmt::format(
            R"({{"wind_kn": {}, "angle_deg": {}, "speed_kn": {:.3f}, "heel_deg": {:.2f}, "leeway_deg": {:.2f}, )"
            R"("rudder_deg": {:.2f}, "spinnaker": {}, "sail_area_share": {:.3f}, "power": {:.3f}}})",
            point.wind, point.angle, point.knots(), degrees(sailing.heel), degrees(sailing.leeway),
            degrees(sailing.rudder), sailing.plan.spinnaker, sailing.plan.size * sailing.plan.size,
            sailing.plan.power));
    }
    fmt::println(R"({{"points": [{}]}})", fmt::join(objects, ", "));
}

std::string describe(const SteadySailing& sailing) {
    if (sailing.speed == 0) {
        return "cannot sail this course";
    }
    const SailPlan& plan = sailing.plan;
    const std::string sails = plan.spinnaker ? "spinnaker" : "plain sail";
    if (plan.size < 0.99F) {
        return fmt::format("{}, reefed to {:.0f}%", sails, 100 * plan.size * plan.size);
    }
    return plan.power < 0.9F ? sails + ", eased" : sails;
}

void print_table(const std::vector<Point>& points) {
    fmt::println("Wind (kn)  Angle (°)  Speed (kn)  VMG (kn)  Heel (°)  Leeway (°)  Sails");
    double wind = points.front().wind;
    for (const Point& point : points) {
        fmt::println("{}{:>9g}  {:>9g}  {:>10.2f}  {:>8.2f}  {:>8.1f}  {:>10.1f}  {}", point.wind == wind ? "" : "\n",
                     point.wind, point.angle, point.knots(),
                     std::abs(point.knots() * std::cos(glm::radians(point.angle))), degrees(point.sailing.heel),
                     degrees(point.sailing.leeway), describe(point.sailing));
        wind = point.wind;
    }
}

void run(const Request& request) {
    const std::vector<double> winds = parse_numbers("--wind", request.winds, 0, 100);
    const std::vector<double> angles = parse_numbers("--angles", request.angles, -180, 360);
    require_within("the number of winds times angles", static_cast<double>(winds.size() * angles.size()), 1,
                   max_points);
    const BoatDesign design = load_boat(request.file);
    if (request.plot) {
        require_within("the number of winds to --plot", static_cast<double>(winds.size()), 1, 50);
        write_plots(*request.plot, std::array{diagram(design, winds)});
    }
    (request.json ? print_json : print_table)(solve(design, winds, angles));
}

}  // namespace

void add_polar_command(CLI::App& app) {
    const auto request = std::make_shared<Request>();
    CLI::App& command =
        *app.add_subcommand("polar", "Predict a keelboat's speed in flat water, with its best sails and trim");
    command.add_option("BOAT.json", request->file, "A boat file")->type_name("")->required();
    command.add_option("--wind", request->winds, "True wind speeds at 10 m (" + request->winds + ")")
        ->type_name("KNOTS,...");
    command.add_option("--angles", request->angles, "Between the true wind and the boat's track (40 to 180)")
        ->type_name("DEG,...");
    command.add_option("--plot", request->plot, "Draw the polar diagram, at every angle")->type_name("F.png");
    command.add_flag("--json", request->json, "Print one JSON object");
    command.footer(
        "Examples:\n"
        "  farshore polar j24.json --wind 10,16 --angles 52,90,150 --plot j24.png\n"
        "A boat file, in metres, kilograms and square metres:\n"
        R"(  {"format": "farshore.boat", "version": 1, "name": "J/24",)"
        "\n"
        R"(   "length": 7.318, "beam": 2.69, "draft": 1.23, "mass": 1269, "crew_mass": 400,)"
        "\n"
        R"(   "sails": {"main": 16.03, "jib": 18.78, "spinnaker": 35.34}})");
    command.callback([request] { run(*request); });
}

}  // namespace farshore
