#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "farshore/core/attitude.hpp"
#include "farshore/core/shapes.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/io/mesh.hpp"
#include "farshore/physics/floater.hpp"
#include "worlds/reading.hpp"

namespace farshore {
namespace {

constexpr double least_size = 0.002;
constexpr double greatest_size = 5000;
constexpr std::size_t max_parts = 64;

struct Hull {
    MeshHandle mesh;
    Voxels cells;
    std::optional<CollisionShape> exact_shape{};
};

/// Makes each distinct hull once, for any thread, so that bodies of one shape share their cells and their mesh.
class Shipyard {
public:
    explicit Shipyard(std::filesystem::path files) : folder(std::move(files)) {}

    const Hull& hull(const std::string& key, FunctionRef<Hull()> make) {
        Berth& berth = [&]() -> Berth& {
            const std::scoped_lock lock(mutex_);
            return berths_[key];
        }();
        const std::scoped_lock lock(berth.mutex);
        return berth.hull ? *berth.hull : berth.hull.emplace(make());
    }

    const std::filesystem::path folder;

private:
    struct Berth {
        std::mutex mutex;
        std::optional<Hull> hull;
    };

    std::mutex mutex_;
    std::map<std::string, Berth> berths_;
};

/// Turns it so that its Y is along another axis, then moves it.
Hull placed(Hull hull, int axis, Vec3 position) {
    if (axis == 1 && position == Vec3(0)) {
        return hull;
    }
    const Quat turn(up, Mat3(1)[axis]);
    std::vector<Cell> cells(hull.cells.cells().begin(), hull.cells.cells().end());
    for (Cell& cell : cells) {
        cell = {position + turn * cell.centre, glm::abs(turn * cell.size), cell.volume};
    }
    MeshData mesh;
    mesh.append(hull.mesh->data, {position, turn});
    return {make_mesh(std::move(mesh)), Voxels(std::move(cells))};
}

const Hull& read_hull(const Json& object, Shipyard& yard, const VoxelizeOptions& cells, Vec3 position) {
    const std::optional<std::string_view> kind = one_of(object, {"sphere", "box", "capsule", "cylinder", "mesh"});
    if (!kind) {
        object.refuse("an object with a sphere, box, capsule, cylinder or mesh");
    }
    const Json shape = object.at(*kind);
    const auto size = [&](std::string_view key) {
        return static_cast<float>(shape.at(key).number(least_size, greatest_size));
    };
    const auto exact = [&](MeshData mesh, const CollisionShape& solid) {
        return Hull{make_mesh(std::move(mesh)), voxelize(solid, cells), solid};
    };
    const auto faceted = [&](const MeshData& mesh) { return Hull{make_mesh(mesh), voxelize(mesh, cells)}; };
    const auto shared = [&](const std::string& details, int axis, FunctionRef<Hull()> make) {
        const std::string key = fmt::format("{} {} {} {} {} {} {}", *kind, cells.cells_per_axis, axis, position.x,
                                            position.y, position.z, details);
        return &yard.hull(key, [&] { return placed(make(), axis, position); });
    };
    return *located(shape, [&] {
        if (kind == "sphere") {
            shape.allow_keys({"radius"});
            const float radius = size("radius");
            return shared(fmt::to_string(radius), 1,
                          [&] { return exact(sphere_mesh(radius, 48), SphereShape{radius}); });
        }
        if (kind == "box") {
            shape.allow_keys({"size"});
            const Vec3 edges(shape.at("size").vector(least_size, greatest_size));
            return shared(fmt::format("{} {} {}", edges.x, edges.y, edges.z), 1,
                          [&] { return exact(box_mesh(edges), BoxShape{edges}); });
        }
        if (kind == "mesh") {
            shape.allow_keys({"file", "up", "scale"});
            MeshOptions options{.up = shape.find("up") ? static_cast<UpAxis>(shape.at("up").choice({"y", "z"}))
                                                       : UpAxis::y};
            shape.read_number("scale", options.scale, 1e-9, 1e9);
            const std::string file = shape.at("file").text();
            return shared(fmt::format("{} {} {}", options.up == UpAxis::z, options.scale, file), 1,
                          [&] { return faceted(import_mesh(yard.folder / file, options)); });
        }
        shape.allow_keys({"radius", "length", "axis"});
        const int axis = shape.find("axis") ? static_cast<int>(shape.at("axis").choice({"x", "y", "z"})) : 1;
        const float radius = size("radius");
        const float length = size("length");
        return shared(fmt::format("{} {}", radius, length), axis, [&] {
            return kind == "cylinder" ? faceted(cylinder_mesh(radius, length, 128))
                                      : exact(capsule_mesh(radius, length), CapsuleShape{radius, length});
        });
    });
}

MeshHandle joined(std::span<const MeshHandle> meshes) {
    if (meshes.size() == 1) {
        return meshes.front();
    }
    MeshData whole;
    for (const MeshHandle& mesh : meshes) {
        whole.append(mesh->data);
    }
    return make_mesh(std::move(whole));
}

void read_hulls(const Json& object, Shipyard& yard, WorldBody& body) {
    VoxelizeOptions cells;
    if (const auto count = object.find("cells")) {
        cells.cells_per_axis = static_cast<int>(count->integer(1, 100));
    }
    std::optional<CollisionShape> exact_shape;
    std::vector<MeshHandle> meshes;
    const auto add = [&](const Hull& hull) {
        exact_shape = body.hulls.empty() ? hull.exact_shape : std::nullopt;
        meshes.push_back(hull.mesh);
        body.hulls.push_back(hull.cells);
    };
    if (one_of(object, {"hulls", "sphere", "box", "capsule", "cylinder", "mesh"}) != "hulls") {
        add(read_hull(object, yard, cells, Vec3(0)));
    }
    for (const Json& part : items_of(object, "hulls", max_parts)) {
        part.allow_keys({"sphere", "box", "capsule", "cylinder", "mesh", "position"});
        Vec3 position(0);
        read_vector(part, "position", position);
        add(read_hull(part, yard, cells, position));
    }
    if (body.hulls.empty()) {
        object.at("hulls").refuse("a list of at least one hull");
    }
    body.mesh = joined(meshes);
    ConvexHullShape wrapping;
    for (const Vertex& vertex : exact_shape ? std::span<const Vertex>() : body.mesh->data.vertices) {
        wrapping.points.push_back(vertex.position);
    }
    body.body.shape = exact_shape.value_or(wrapping);
}

void read_mass(const Json& object, const Voxels& solid, BodySettings& body) {
    float density = 500;
    one_of(object, {"density", "mass"});
    object.read_number("density", density, 1, 30'000);
    body.mass = solid.mass(density);
    object.read_number("mass", body.mass, 1e-6, 1e13);
    body.centre_of_mass = solid.centre();
    read_vector(object, "centre_of_mass", *body.centre_of_mass);
    body.inertia = solid.inertia(*body.mass);
    if (const auto moments = object.find("inertia")) {
        const Vec3 about(moments->vector(1e-12, 1e24));
        body.inertia = Mat3({about.x, 0, 0}, {0, about.y, 0}, {0, 0, about.z});
    }
}

void read_gear(const Json& object, const Voxels& solid, WorldBody& body) {
    for (const Json& item : items_of(object, "thrusters", max_parts)) {
        item.allow_keys({"name", "position", "direction", "max_force", "reverse", "lag", "diameter"});
        Thruster& thruster = body.vessel.thrusters.emplace_back(item.at("name").text());
        read_vector(item, "position", thruster.position);
        read_vector(item, "direction", thruster.direction);
        item.read_number("max_force", thruster.max_force, 0, 1e12);
        item.read_number("reverse", thruster.reverse, 0, 1);
        item.read_number("lag", thruster.lag, 0, 1000);
        item.read_number("diameter", thruster.diameter, 0.001, 100);
    }
    for (const Json& item : items_of(object, "rudders", max_parts)) {
        item.allow_keys({"name", "position", "area", "span", "max_angle", "max_rate"});
        Rudder& rudder = body.vessel.rudders.emplace_back(item.at("name").text());
        read_vector(item, "position", rudder.position);
        item.read_number("area", rudder.area, 1e-4, 1e4);
        item.read_number("span", rudder.span, 0.01, 100);
        read_degrees(item, "max_angle", rudder.max_angle, 1, 89);
        read_degrees(item, "max_rate", rudder.max_rate, 0.01, 1e6);
    }
    // The mean section across each axis gives a box a drag coefficient of 1, and a sphere one of 2/3.
    const Vec3 size(solid.bounds().size());
    body.vessel.windage = {static_cast<float>(solid.volume()) / size, solid.centre() + up * size.y / 4.0F};
    if (const auto windage = object.find("windage")) {
        windage->allow_keys({"area", "centre"});
        body.windage_is_estimate = !windage->find("area");
        read_vector(*windage, "area", body.vessel.windage.area, 0, 1e9);
        read_vector(*windage, "centre", body.vessel.windage.centre);
    }
    located(object, [&] { return Vessel(body.vessel); });
}

Voxels joined(std::span<const Voxels> hulls) {
    std::vector<Cell> cells;
    for (const Voxels& hull : hulls) {
        cells.insert(cells.end(), hull.cells().begin(), hull.cells().end());
    }
    return Voxels(std::move(cells));
}

/// A file's triangles may be wound either way.
MeshShape both_faces_of(const MeshData& mesh) {
    MeshShape shape{mesh};
    shape.mesh.indices.insert(shape.mesh.indices.end(), mesh.indices.rbegin(), mesh.indices.rend());
    return shape;
}

WorldBody read_body(const Json& object, Shipyard& yard) {
    object.allow_keys({"name",      "sphere",        "box",      "capsule",        "cylinder", "mesh",     "hulls",
                       "cells",     "density",       "mass",     "centre_of_mass", "inertia",  "position", "heading",
                       "pitch",     "roll",          "velocity", "fixed",          "friction", "color",    "drag",
                       "spin_drag", "least_damping", "windage",  "thrusters",      "rudders"});
    WorldBody body{.name = object.find("name") ? object.at("name").text() : object.path()};
    read_hulls(object, yard, body);
    const Voxels solid =
        body.hulls.size() == 1 ? body.hulls.front() : located(object, [&] { return joined(body.hulls); });
    read_mass(object, solid, body.body);
    read_gear(object, solid, body);

    Attitude attitude;
    read_degrees(object, "heading", attitude.heading);
    read_degrees(object, "pitch", attitude.pitch);
    read_degrees(object, "roll", attitude.roll);
    body.body.pose.rotation = attitude.rotation();
    read_vector(object, "position", body.body.pose.position, -farthest_in_world, farthest_in_world);
    if (const auto velocity = object.find("velocity")) {
        body.body.velocity = velocity->vector(-250, 250);
    }
    object.read_number("friction", body.body.friction, 0, 10);
    body.body.motion = object.find("fixed") && object.at("fixed").boolean() ? BodyMotion::fixed : BodyMotion::dynamic;
    if (body.body.motion == BodyMotion::fixed && std::holds_alternative<ConvexHullShape>(body.body.shape)) {
        body.body.shape = both_faces_of(body.mesh->data);
    }
    for (const std::string_view gear : {"thrusters", "rudders"}) {
        if (body.body.motion == BodyMotion::fixed && !items_of(object, gear, max_parts).empty()) {
            object.at(gear).refuse("left out, as the body is fixed");
        }
    }
    read_vector(object, "color", body.color, 0);
    read_vector(object, "drag", body.buoyancy.drag, 0, 1000);
    read_vector(object, "spin_drag", body.buoyancy.spin_drag, 0, 1000);
    object.read_number("least_damping", body.buoyancy.least_damping, 0, 1);
    return body;
}

}  // namespace

std::optional<std::string_view> one_of(const Json& object, Json::Words keys) {
    std::optional<std::string_view> found;
    for (const std::string_view key : keys) {
        if (object.find(key) && found) {
            throw Error(R"({}: {} has both "{}" and "{}"; it may have one)", object.file(), object.path(), *found, key);
        }
        found = object.find(key) ? key : found;
    }
    return found;
}

std::vector<WorldBody> read_bodies(std::span<const Json> objects, const std::filesystem::path& folder) {
    Shipyard yard(folder);
    std::vector<WorldBody> bodies(objects.size());
    std::vector<std::exception_ptr> errors(objects.size());
    std::atomic<int> failed = std::numeric_limits<int>::max();
    parallel_for(static_cast<int>(objects.size()), 1, [&](int index, int) {
        try {
            if (index < failed) {
                bodies[index] = read_body(objects[index], yard);
            }
        } catch (...) {
            errors[index] = std::current_exception();
            failed = index;
        }
    });
    // The first in the file, whichever thread met one first.
    if (const auto error = std::ranges::find_if(errors, [](const auto& each) { return each != nullptr; });
        error != errors.end()) {
        std::rethrow_exception(*error);
    }
    return bodies;
}

}  // namespace farshore
