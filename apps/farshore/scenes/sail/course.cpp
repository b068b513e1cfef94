#include "scenes/sail/course.hpp"

#include <cmath>

#include "farshore/engine/engine.hpp"
#include "farshore/ui/ui.hpp"

namespace farshore {
namespace {

constexpr float buoy_radius = 0.75F;
constexpr float buoy_mass = 420;
constexpr Ink orange{1, 0.62F, 0.2F, 1};

MeshHandle buoy_mesh() {
    MeshData mesh;
    const auto add = [&](MeshData part, float height, Vec3 color) {
        for (Vertex& vertex : part.vertices) {
            vertex.color = color;
        }
        mesh.append(part, {{0, height, 0}});
    };
    constexpr Vec3 paint{0.9F, 0.2F, 0.01F};
    add(sphere_mesh(buoy_radius, 20), 0, paint);
    add(torus_mesh(buoy_radius, 0.09F, 20), 0, Vec3(0.02F));
    add(cone_mesh(0.55F, 2.6F, 20), 1.7F, paint);
    add(cylinder_mesh(0.31F, 0.3F, 20), 1.75F, Vec3(0.8F));
    add(sphere_mesh(0.24F, 12), 3.1F, {0.9F, 0.65F, 0.02F});
    return make_mesh(std::move(mesh));
}

void print_time(const Canvas& canvas, Vec2 at, const TextStyle& style, std::string_view label, double seconds) {
    const auto tenths = std::llround(seconds * 10);
    canvas.print(at, style, "{}{}:{:02}.{}", label, tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace

Course::Course(Entity entity, Entity boat, std::span<const DVec2> marks)
    : Script(entity), boat_(boat), anchors_(marks.begin(), marks.end()) {
    const MeshRenderer look{buoy_mesh(), make_material({.color = Vec3(1), .roughness = 0.4F})};
    for (const DVec2 anchor : anchors_) {
        const Entity buoy =
            app().world().create("Mark " + std::to_string(buoys_.size() + 1), {{anchor.x, 0, anchor.y}});
        buoy.add<MeshRenderer>(look);
        buoy.add<Rigidbody>(
            BodySettings{.shape = SphereShape{buoy_radius}, .mass = buoy_mass, .angular_damping = 1.5F});
        buoy.add<FloatingBody>(VoxelizeOptions{.cells_per_axis = 8});
        buoys_.push_back(buoy);
    }
    entity.own(app().ui().on_paint.connect([this](const Canvas& canvas) { paint(canvas); }));
    entity.own(app().on_hash.connect([this](StateHash& hash) { hash.add(rounded_); }));
}

void Course::fixed_update(float) {
    for (std::size_t index = 0; index < buoys_.size(); ++index) {
        // The chain hangs from under the buoy, so its weight keeps the mark upright.
        auto& body = buoys_[index].get<Rigidbody>();
        const Pose pose = body.pose();
        const Vec2 stray = Vec2(horizontal(pose.position) - anchors_[index]) * 0.25F;
        body.add_force(buoy_mass * Vec3(-stray.x, 0, -stray.y));
        body.add_force(buoy_mass * up * -6.0F, pose.position - DVec3(pose.rotation * up * 0.6F));
    }
    const DVec3 mark = buoys_[rounded_ % buoys_.size()].transform().position;
    if (glm::distance(horizontal(boat_.transform().position), horizontal(mark)) < rounding_distance &&
        ++rounded_ % buoys_.size() == 0) {
        const double lap = app().time() - std::exchange(lap_start_, app().time());
        best_lap_ = std::min(lap, best_lap_.value_or(lap));
    }
}

void Course::paint(const Canvas& canvas) const {
    const std::size_t next = rounded_ % buoys_.size();
    const DVec3 buoy = app().shown_transform(buoys_[next]).position;
    ScreenMark mark = mark_on_screen(app().view(), buoy + DVec3(0, 4.5, 0), canvas.size(), 90);
    // Out from behind a panel, from where it points at the buoy.
    const float outward = std::copysign(1.0F, mark.position.x - canvas.size().x / 2);
    while (app().ui().covers(mark.position + Vec2(6 * outward, 0)) &&
           (mark.position.x - canvas.size().x / 2) * outward > 0) {
        mark = {mark.position - Vec2(outward, 0), false, {outward, 0}};
    }
    const Vec2 way = mark.in_view ? Vec2(0, 1) : mark.direction;
    const Vec2 across(-way.y, way.x);
    const Vec2 tip = mark.position - Vec2(0, 4);
    canvas.polygon({tip, tip - way * 13.0F + across * 7.0F, tip - way * 13.0F - across * 7.0F}, orange);
    canvas.print(tip - way * Vec2(40, 25), {.size = 14, .ink = orange, .anchor = Vec2(0.5F)}, "{:.0f} m",
                 glm::distance(horizontal(boat_.transform().position), horizontal(buoy)));

    const Vec2 top(canvas.size().x / 2, 12);
    print_time(canvas, top, {.size = 26, .anchor = {0.5F, 0}}, "", app().time() - lap_start_);
    const TextStyle small{.size = 13, .anchor = {0.5F, 0}};
    canvas.print(top + Vec2(0, 30), small, "Lap {}, mark {} of {}", rounded_ / buoys_.size() + 1, next + 1,
                 buoys_.size());
    if (best_lap_) {
        print_time(canvas, top + Vec2(0, 47), small, "Best ", *best_lap_);
    }
}

}  // namespace farshore
