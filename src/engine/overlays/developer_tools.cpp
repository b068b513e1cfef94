#include "overlays/developer_tools.hpp"

#include <fmt/format.h>

#include "farshore/engine/engine.hpp"
#include "farshore/render/renderer.hpp"

namespace farshore {
namespace {

constexpr std::size_t remembered_frames = 180;

std::string triple(const DVec3& value) {
    return fmt::format("{:.1f}  {:.1f}  {:.1f}", value.x, value.y, value.z);
}

std::string_view without_namespace(std::string_view type) {
    const std::size_t last = type.rfind("::", type.find('<'));
    return last == std::string_view::npos ? type : type.substr(last + 2);
}

void show_details(Entity entity, std::string_view component) {
    if (const auto* camera = entity.find<Camera>(); camera && component == "Camera") {
        LiveRows::readout("Field of view", fmt::format("{:.1f}°", degrees(camera->field_of_view)));
    } else if (const auto* drawn = entity.find<MeshRenderer>(); drawn && drawn->mesh && component == "MeshRenderer") {
        LiveRows::readout("Triangles", fmt::to_string(drawn->mesh->data.indices.size() / 3));
        LiveRows::readout("Visible", drawn->visible ? "yes" : "no");
    } else if (const auto* light = entity.find<PointLight>(); light && component == "PointLight") {
        LiveRows::readout("Intensity", fmt::format("{:.1f}", light->intensity));
        LiveRows::readout("Range", fmt::format("{:.1f} m", light->range));
    } else if (const auto* body = entity.find<Rigidbody>(); body && component == "Rigidbody") {
        if (body->motion() == BodyMotion::dynamic) {
            LiveRows::readout("Mass", fmt::format("{:.4g} kg", body->mass()));
        }
        LiveRows::readout("Velocity", triple(body->velocity()));
    } else if (const auto* terrain = entity.find<Terrain>(); terrain && component == "Terrain") {
        LiveRows::readout("Size", fmt::format("{:.0f} × {:.0f} m", terrain->size().x, terrain->size().y));
    }
}

}  // namespace

DeveloperTools::DeveloperTools(App& app)
    : app_(app),
      times_{.y_label = "ms", .series = {{"Frame"}, {"CPU"}, {"GPU"}}},
      frame_panel_(app.ui(), "Frame", PanelSide::left),
      entity_panel_(app.ui(), "Entities", PanelSide::right) {
    frame_panel_.plot(times_, 150);
    frame_panel_.live([this] { show_counts(); });
    entity_panel_.live(
        [this] {
            for (const Entity root : app_.world().roots()) {
                show_branch(root);
            }
        },
        210);
    entity_panel_.live([this] { show_chosen(); });
}

void DeveloperTools::end_frame(double waited_seconds) {
    const FrameStats stats = app_.renderer().stats();
    triangles_ = stats.triangles;
    const std::array milliseconds{1000 * frame_interval_, 1000 * (clock_.seconds() - waited_seconds),
                                  stats.gpu_milliseconds()};
    for (std::size_t index = 0; index < milliseconds.size(); ++index) {
        std::vector<DVec2>& points = times_.series[index].points;
        if (points.size() == remembered_frames) {
            points.erase(points.begin());
        }
        for (DVec2& point : points) {
            point.x -= 1;
        }
        points.emplace_back(0, milliseconds[index]);
    }
}

void DeveloperTools::show_counts() const {
    for (const PlotSeries& series : times_.series) {
        LiveRows::readout(series.label, series.points.empty() ? "" : fmt::format("{:.2f} ms", series.points.back().y));
    }
    LiveRows::heading("Counts");
    LiveRows::readout("Draws", fmt::to_string(app_.draw_calls()));
    LiveRows::readout("Triangles", fmt::to_string(triangles_));
    LiveRows::readout("Bodies", fmt::to_string(app_.physics().body_count()));
    LiveRows::readout("Entities", fmt::to_string(app_.world().entity_count()));
}

void DeveloperTools::show_branch(Entity entity) {
    const auto id = static_cast<std::uint64_t>(entity.id());
    const auto children = [&] {
        for (const Entity child : entity.children()) {
            show_branch(child);
        }
    };
    LiveRows::branch(id, entity.name().empty() ? "(no name)" : std::string_view(entity.name()), chosen_id_,
                     entity.children().empty() ? std::nullopt : std::optional<FunctionRef<void()>>(children));
    if (chosen_id_ == id) {
        chosen_ = entity;
    }
}

void DeveloperTools::show_chosen() const {
    LiveRows::heading(chosen_ ? std::string_view(chosen_.name()) : "Inspector");
    if (!chosen_) {
        LiveRows::readout("Click an entity.", "");
        return;
    }
    const Transform& transform = chosen_.transform();
    LiveRows::readout("Position", triple(transform.position));
    LiveRows::readout("Angles", triple(glm::degrees(glm::eulerAngles(transform.rotation))));
    LiveRows::readout("Scale", triple(transform.scale));
    for (const std::string_view type : chosen_.component_names()) {
        LiveRows::heading(without_namespace(type));
        show_details(chosen_, without_namespace(type));
    }
}

}  // namespace farshore
