#include "body_log.hpp"

#include <fmt/format.h>

#include "farshore/core/attitude.hpp"
#include "farshore/engine/components.hpp"
#include "farshore/engine/sea_components.hpp"
#include "farshore/world/world.hpp"

namespace farshore {
namespace {

constexpr std::size_t written_at_once = 1U << 16U;

/// From our axes to a frame's, for the world and for a body. The columns are where our X, Y and Z go.
std::pair<Mat3, Mat3> axes_of(AxesFrame frame) {
    const Mat3 north_east_down({0, 1, 0}, {0, 0, -1}, {-1, 0, 0});
    switch (frame) {
        case AxesFrame::ned:
            return {north_east_down, north_east_down};
        case AxesFrame::enu:
            return {Mat3({1, 0, 0}, {0, 0, 1}, {0, -1, 0}), Mat3({0, -1, 0}, {0, 0, 1}, {-1, 0, 0})};
        default:
            return {Mat3(1), Mat3(1)};
    }
}

/// A name stays one field, and a spreadsheet does not take it for a formula.
void append_name(std::string& text, std::string_view name) {
    const bool formula = name.find_first_of("=+-@\t\r") == 0;
    if (!formula && name.find_first_of(",\"\r\n") == std::string_view::npos) {
        text += name;
        return;
    }
    text += formula ? "\"'" : "\"";
    for (const char letter : name) {
        text.append(letter == '"' ? 2 : 1, letter);
    }
    text += '"';
}

}  // namespace

BodyLog::BodyLog(const std::filesystem::path& path, AxesFrame frame)
    : file_(path),
      frame_(frame),
      waiting_("time,name,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz,roll_deg,pitch_deg,heading_deg,wave_height\n") {}

void BodyLog::add_step(App& app) {
    const auto [world_axes, body_axes] = axes_of(frame_);
    const Sea* sea = Sea::find(app.world());
    const auto dt = static_cast<float>(app.settings().step);
    app.world().each<Interpolated>([&, &axes = world_axes, &own = body_axes](Entity entity, const Interpolated& kept) {
        const Transform& now = entity.transform();
        const Transform before = kept.before_step.value_or(now);
        const Quat turn = now.rotation * glm::conjugate(before.rotation);
        const auto* body = entity.find<Rigidbody>();
        const Vec3 velocity =
            axes * (body ? body->velocity_at(now.position) : Vec3(now.position - before.position) / dt);
        const Vec3 spin =
            axes * (body ? body->angular_velocity() : Vec3(turn.x, turn.y, turn.z) * std::copysign(2 / dt, turn.w));
        const DVec3 position = glm::dmat3(axes) * now.position;
        const Quat rotation = glm::quat_cast(axes) * now.rotation * glm::conjugate(glm::quat_cast(own));
        const Attitude attitude = Attitude::of(now.rotation);

        fmt::format_to(std::back_inserter(waiting_), "{:.6f},", app.time());
        append_name(waiting_, entity.name());
        fmt::format_to(std::back_inserter(waiting_), ",{:.5f},{:.5f},{:.5f}", position.x, position.y, position.z);
        for (const float value :
             {rotation.w, rotation.x, rotation.y, rotation.z, velocity.x, velocity.y, velocity.z, spin.x, spin.y,
              spin.z, degrees(attitude.roll), degrees(attitude.pitch), degrees(attitude.heading)}) {
            fmt::format_to(std::back_inserter(waiting_), ",{}", value);
        }
        waiting_ += ',';
        if (sea) {
            fmt::format_to(std::back_inserter(waiting_), "{}",
                           sea->ocean.surface().height_at(horizontal(now.position)));
        }
        waiting_ += '\n';
    });
    if (waiting_.size() >= written_at_once) {
        file_.write(waiting_);
        waiting_.clear();
    }
}

void BodyLog::commit() {
    file_.write(waiting_);
    file_.commit();
}

}  // namespace farshore
