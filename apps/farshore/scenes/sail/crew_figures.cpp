#include "scenes/sail/crew_figures.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/shapes.hpp"
#include "farshore/engine/engine.hpp"
#include "scenes/sail/boat_meshes.hpp"

namespace farshore {
namespace {

constexpr float sailor_mass = 80;
constexpr float elbow_room = 0.66F;
constexpr float crossing_seconds = 1.6F;

/// Seated on the origin, facing -Z, with the lower legs hanging.
MeshData sailor_mesh() {
    constexpr Vec3 jacket{0.5F, 0.025F, 0.02F};
    constexpr Vec3 trousers{0.02F, 0.03F, 0.055F};
    constexpr Vec3 skin{0.5F, 0.27F, 0.17F};
    constexpr Vec3 cap{0.75F};
    MeshData mesh;
    const auto limb = [&](Vec3 from, Vec3 to, float radius, Vec3 color, float breadth = 1) {
        MeshData part = capsule_mesh(radius, glm::distance(from, to) + 2 * radius, radius > 0.09F ? 10 : 6);
        for (Vertex& vertex : part.vertices) {
            vertex.color = color;
        }
        mesh.append(part, {(from + to) / 2.0F, Quat(up, glm::normalize(to - from))}, {breadth, 1, 1});
    };
    limb({0, 0.1F, 0}, {0, 0.14F, 0}, 0.125F, trousers, 1.45F);
    limb({0, 0.23F, 0}, {0, 0.47F, -0.09F}, 0.13F, jacket, 1.5F);
    limb({0, 0.69F, -0.145F}, {0, 0.73F, -0.15F}, 0.091F, skin, 0.9F);
    limb({0, 0.755F, -0.14F}, {0, 0.76F, -0.14F}, 0.095F, cap, 0.95F);
    limb({0, 0.77F, -0.17F}, {0, 0.765F, -0.3F}, 0.014F, cap, 5);
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 knee(0.14F * side, 0.1F, -0.43F);
        const Vec3 ankle(0.13F * side, -0.3F, -0.47F);
        const Vec3 elbow(0.26F * side, 0.3F, -0.24F);
        const Vec3 wrist(0.13F * side, 0.33F, -0.45F);
        limb({0.09F * side, 0.08F, 0}, knee, 0.082F, trousers);
        limb(knee, ankle, 0.062F, trousers);
        limb(ankle - 0.05F * up, ankle + Vec3(0, -0.09F, -0.15F), 0.046F, cap);
        limb({0.19F * side, 0.51F, -0.1F}, elbow, 0.058F, jacket);
        limb(elbow, wrist, 0.047F, jacket);
        limb(wrist, wrist + Vec3(-0.04F * side, 0, -0.07F), 0.036F, skin);
    }
    return mesh;
}

}  // namespace

CrewFigures::CrewFigures(Entity boat) : Script(boat) {
    const BoatSettings& settings = boat.get<Sailboat>().design().settings();
    const MeshRenderer look{make_mesh(sailor_mesh()), make_material({.color = Vec3(1), .roughness = 0.65F})};
    for (int index = 0; index < std::lround(settings.crew_mass / sailor_mass); ++index) {
        const float station = index == 0 ? 0.87F : 0.76F - index * elbow_room / settings.length;
        if (station < 0.4F) {
            break;
        }
        const Entity figure = boat.world().create("Sailor");
        figure.set_parent(boat);
        figure.add<MeshRenderer>(look);
        sailors_.push_back({figure, station});
    }
}

void CrewFigures::late_update(float dt) {
    const auto& boat = entity().get<Sailboat>();
    const float to_starboard = 0.5F + 0.5F * boat.trim().crew / std::max(boat.design().hiking_distance(), 1e-3F);
    const auto count = static_cast<float>(sailors_.size());
    for (std::size_t index = 0; index < sailors_.size(); ++index) {
        Sailor& sailor = sailors_[index];
        // The helm keeps to windward. The margin stops the others from dithering.
        const float lead = index == 0 ? boat.instruments().true_wind_angle
                                      : to_starboard - (static_cast<float>(index) - 0.5F) / (count - 1);
        sailor.side = std::abs(lead) > 0.06F ? std::copysign(1.0F, lead) : sailor.side;
        const float stride = 2 * dt / crossing_seconds;
        sailor.across += std::clamp(sailor.side - sailor.across, -stride, stride);
        seat(sailor, index == 0);
    }
}

void CrewFigures::seat(const Sailor& sailor, bool steers) const {
    const Vec3 sheer = sheer_point(entity().get<Sailboat>().design(), sailor.station);
    const float across = std::sin(0.5F * pi * sailor.across);
    const float over_cabin = 0.45F * (1 - across * across);
    const Vec3 place = steers ? Vec3(across * 0.72F * sheer.x, sheer.y + 0.13F, sheer.z)
                              : Vec3(across * (sheer.x - 0.36F), sheer.y + 0.02F + over_cabin, sheer.z);
    sailor.figure.transform() = {place, glm::angleAxis(across * (steers ? 0.36F : -0.5F) * pi, up)};
    // Out of the way of a camera on deck.
    sailor.figure.get<MeshRenderer>().visible =
        glm::distance(entity().transform().apply(place + 0.7F * up), app().view().pose.position) > 1.5;
}

}  // namespace farshore
