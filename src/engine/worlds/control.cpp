// A simulator's orders and readings, and the lines that carry them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "farshore/core/random.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/text_file.hpp"
#include "farshore/engine/engine.hpp"
#include "farshore/engine/simulator.hpp"

namespace farshore {
namespace {

enum BoatOrder : std::size_t { rudder, main_sheet, jib_sheet, course, automatic_trim };
constexpr std::array<std::string_view, 5> boat_orders{"rudder", "main_sheet", "jib_sheet", "course_deg",
                                                      "automatic_trim"};
constexpr std::array<Range, 5> boat_ranges{{{-1, 1}, {0, 1}, {0, 1}, {-360, 360}, {0, 1}}};

std::size_t place_among(std::span<const std::string_view> names, std::string_view name, std::string_view what) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        const std::optional<std::string_view> near = nearest_word(name, names);
        throw Error("there is no {} named \"{}\"{}", what, name,
                    near ? fmt::format("; did you mean \"{}\"?", *near) : "");
    }
    return found - names.begin();
}

/// Normally distributed, by the method of Box and Muller.
Vec3 scatter(Random& random, float deviation) {
    Vec3 values(0);
    for (int axis = 0; axis < 3 && deviation > 0; ++axis) {
        const float radius = std::sqrt(-2 * std::log(1 - random.uniform()));
        values[axis] = deviation * radius * std::cos(random.uniform(0, 2 * pi));
    }
    return values;
}

void add_noise(BodyReading& reading, const SensorNoise& noise, Random random) {
    reading.position += scatter(random, noise.position);
    reading.velocity += scatter(random, noise.velocity);
    reading.acceleration += scatter(random, noise.acceleration);
    reading.rates += scatter(random, noise.rate);
    const Vec3 tilt = scatter(random, noise.angle);
    const auto [heading, pitch, roll] = reading.attitude;
    reading.attitude = {glm::mod(heading + tilt.x, 2 * pi), pitch + tilt.y, roll + tilt.z};
    const Vec2 wind = Vec2(std::sin(reading.wind_angle), std::cos(reading.wind_angle)) * reading.wind_speed +
                      Vec2(scatter(random, noise.wind));
    reading.wind_speed = glm::length(wind);
    reading.wind_angle = std::atan2(wind.x, wind.y);
}

}  // namespace

std::size_t Simulator::index_of(std::string_view body) const {
    std::vector<std::string_view> names;
    names.reserve(members_.size());
    for (const Member& member : members_) {
        names.emplace_back(member.entity.name());
    }
    return place_among(names, body, "body");
}

Simulator::Order Simulator::checked(std::string_view body, std::string_view actuator, double value) const {
    const std::size_t member = index_of(body);
    const Entity entity = members_[member].entity;
    const bool is_boat = entity.find<Sailboat>() != nullptr;
    std::vector<std::string_view> names(boat_orders.begin(), is_boat ? boat_orders.end() : boat_orders.begin());
    if (const auto* vessel = entity.find<Vessel>()) {
        for (const Vessel::Actuator& each : vessel->actuators) {
            names.emplace_back(each.name);
        }
    }
    const std::size_t index = place_among(names, actuator, fmt::format("actuator of \"{}\"", body));
    const Range range = is_boat ? boat_ranges.at(index) : Range{-1, 1};
    require_within(fmt::format("{}.{}", body, actuator), value, range.low, range.high);
    return {member, index, value};
}

void Simulator::set(std::string_view body, std::string_view actuator, double value) {
    const Order order = checked(body, actuator, value);
    order_.send(order.member, order.actuator, order.value);
}

void Simulator::carry_out(const Order& order) {
    // It may be from a recording.
    require_within("the number of an order's body", order.member, 0, static_cast<double>(members_.size()) - 1);
    require_within("an order's value", order.value, -360, 360);
    Member& member = members_[order.member];
    auto* const vessel = member.entity.find<Vessel>();
    const std::size_t for_boat = member.entity.find<Sailboat>() ? boat_orders.size() : 0;
    require_within("the number of an order's actuator", order.actuator, 0,
                   static_cast<double>(vessel ? vessel->actuators.size() : for_boat) - 1);
    const auto value = static_cast<float>(order.value);
    if (vessel) {
        vessel->actuators[order.actuator].wanted = value;
        return;
    }
    BoatControls& controls = member.entity.get<Sailboat>().controls;
    if (order.actuator == rudder || order.actuator == course) {
        member.waypoints = {};
        controls.course = order.actuator == course ? std::optional(radians(value)) : std::nullopt;
        controls.rudder = order.actuator == rudder ? value : 0;
        return;
    }
    controls.automatic_trim = order.actuator == automatic_trim && value > 0.5F;
    if (order.actuator != automatic_trim) {
        (order.actuator == main_sheet ? controls.main_sheet : controls.jib_sheet) = value;
    }
}

void Simulator::step(int count) {
    require_within("the number of steps", count, 0, max_steps);
    for (int done = 0; done < count; ++done) {
        app_.step();
    }
}

BodyReading Simulator::read(std::string_view body) const {
    return read(index_of(body));
}

BodyReading Simulator::read(std::size_t index) const {
    const Entity entity = members_[index].entity;
    const auto& body = entity.get<Rigidbody>();
    const Transform& transform = entity.transform();
    const Vec3 spin = glm::conjugate(transform.rotation) * body.angular_velocity();
    BodyReading reading{.position = transform.position,
                        .velocity = body.velocity_at(transform.position),
                        .attitude = Attitude::of(transform.rotation),
                        .rates = {-spin.z, spin.x, -spin.y}};
    reading.acceleration =
        (reading.velocity - members_[index].last_velocity) / static_cast<float>(app_.settings().step);

    Vec3 vane(0);
    if (const auto* vessel = entity.find<Vessel>()) {
        vane = vessel->settings().windage.centre;
        reading.tensions = vessel->tensions();
        for (const Vessel::Actuator& actuator : vessel->actuators) {
            reading.actuators.emplace_back(actuator.name, actuator.position);
        }
    } else if (const auto* boat = entity.find<Sailboat>()) {
        vane = boat->design().rig().masthead / 2.0F;
        reading.actuators = {{"rudder", boat->trim().rudder / Keelboat::max_rudder},
                             {"main_sheet", boat->instruments().main_sheet},
                             {"jib_sheet", boat->instruments().jib_sheet}};
    }
    if (const Sea* sea = Sea::find(app_.world())) {
        const DVec3 point = transform.apply(vane);
        const Vec3 from =
            glm::angleAxis(reading.attitude.heading, up) * (body.velocity_at(point) - sea->wind.velocity_at(point));
        reading.wind_speed = glm::length(horizontal(from));
        reading.wind_angle = std::atan2(from.x, -from.z);
        reading.wave_height = sea->ocean.surface().height_at(horizontal(transform.position));
    }
    const std::uint64_t seed = app_.settings().seed.value_or(description_.seed);
    add_noise(reading, description_.noise, Random(hash(seed, index, std::llround(app_.time() / app_.settings().step))));
    return reading;
}

std::string Simulator::state_line() const {
    std::string line = fmt::format(R"({{"time": {:.12g}, "bodies": {{)", app_.time());
    const auto out = std::back_inserter(line);
    const auto add_vector = [&](std::string_view key, const auto& vector) {
        fmt::format_to(out, R"("{}": [{}, {}, {}], )", key, vector.x, vector.y, vector.z);
    };
    for (std::size_t index = 0; index < members_.size(); ++index) {
        const BodyReading reading = read(index);
        fmt::format_to(out, "{}{}: {{", index > 0 ? ", " : "", json_string(members_[index].entity.name()));
        add_vector("position", reading.position);
        add_vector("velocity", reading.velocity);
        add_vector("acceleration", reading.acceleration);
        add_vector("rates_deg_s", glm::degrees(reading.rates));
        const auto [heading, pitch, roll] = reading.attitude;
        fmt::format_to(
            out,
            R"("heading_deg": {}, "pitch_deg": {}, "roll_deg": {}, "apparent_wind": {{"speed": {}, "angle_deg": {}}}, )"
            R"("wave_height": {}, "tensions": [{}], "actuators": {{)",
            degrees(heading), degrees(pitch), degrees(roll), reading.wind_speed, degrees(reading.wind_angle),
            reading.wave_height, fmt::join(reading.tensions, ", "));
        for (const auto& [name, position] : reading.actuators) {
            fmt::format_to(out, "{}{}: {}", line.ends_with('{') ? "" : ", ", json_string(name), position);
        }
        line += "}}";
    }
    return line + "}}";
}

std::string Simulator::answer(std::string_view line) {
    std::vector<Order> orders;
    int steps = 0;
    bool resets = false;
    std::optional<std::uint64_t> seed;
    try {
        if (trimmed(line).empty()) {
            throw Error("the line is empty; {{}} takes one step");
        }
        const Json request = Json::parse(line, "the line");
        request.allow_keys({"steps", "set", "reset"});
        if (const auto reset = request.find("reset")) {
            reset->allow_keys({"seed"});
            resets = true;
            seed = reset->find("seed") ? std::optional(reset->at("seed").integer(0, 1LL << 53)) : std::nullopt;
        }
        steps = resets ? 0 : 1;
        steps = request.find("steps") ? static_cast<int>(request.at("steps").integer(0, max_steps)) : steps;
        const std::optional<Json> settings = request.find("set");
        for (const std::string& body : settings ? settings->keys() : std::vector<std::string>()) {
            index_of(body);
            for (const std::string& actuator : settings->at(body).keys()) {
                orders.push_back(checked(body, actuator, settings->at(body).at(actuator).number()));
            }
        }
    } catch (const Error& error) {
        return R"({"error": )" + json_string(error.what()) + "}";
    }
    if (resets) {
        reset(seed);
    }
    for (const Order& order : orders) {
        order_.send(order.member, order.actuator, order.value);
    }
    step(steps);
    return state_line();
}

}  // namespace farshore
