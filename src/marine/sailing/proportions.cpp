#include "sailing/proportions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "farshore/core/require.hpp"
#include "sailing/delft_series.hpp"
#include "sailing/finite_wing.hpp"

namespace farshore {
namespace {

/// Fins are sized for the sails, or for a usual rig if the boat's own is smaller.
float fin_reference_area(const BoatSettings& boat) {
    return std::max(boat.main.area + boat.jib.area, 18 * std::pow(displaced_volume(boat), 2.0F / 3));
}

struct FinPlace {
    float z = 0;
    float draft = 0;
    float usual_area = 0;
    bool carries_hull =
        false;  ///< It makes the hull above it lift too, as if it went on to the surface (Gerritsma 1971).
};

Fin make_fin(std::string_view name, const FinSettings& settings, const FloatedHull& hull, const FinPlace& place) {
    require_within(fmt::format("{}.taper", name), settings.taper, 0.1, 2);
    require_within(fmt::format("{}.thickness", name), settings.thickness, 0.01, 0.3);
    const auto length = static_cast<float>(hull.wet.bounds.size().z);
    const float root = std::min(hull.profile_at(place.z).low, 0.0F);
    const float span = root + place.draft;
    const float area =
        given_or(fmt::format("{}.area", name), settings.area, place.usual_area, span * span / 30, 0.8F * span * length);
    Fin fin{.shape = {.area = area, .span = span, .taper = settings.taper, .span_axis = -up},
            .thickness = settings.thickness,
            .polar = {}};
    fin.shape.centre = Vec3(0, root, place.z) - fin.shape.along_span(0);

    // Both faces' friction at a usual speed, with Hoerner's form factor.
    const float chord = area / span;
    const float friction = 2 * skin_friction(1.1F * std::sqrt(length), chord) *
                           (1 + 2 * fin.thickness + 60 * std::pow(fin.thickness, 4.0F));
    const TablePolar usual =
        symmetric_foil_polar({.lift_slope = 5.7F, .stall_angle = radians(13), .zero_lift_drag = friction});
    const float lifting_span = place.carries_hull ? place.draft : span;
    // The hull is a mirror, which doubles the span.
    fin.polar =
        finite_wing(settings.section ? *settings.section : usual,
                    {.aspect_ratio = 2 * lifting_span / chord, .lift_factor = std::min(lifting_span / span, 2.0F)});
    return fin;
}

}  // namespace

BoatSettings usual_boat(float length) {
    require_within("length", length, 0.5, 100);
    const float scale = length / 10;
    const float area = std::pow(scale, 1.9F);
    return {.name = "Boat",
            .length = length,
            .beam = 3.25F * std::pow(scale, 0.75F),
            .draft = 1.9F * std::pow(scale, 0.85F),
            .mass = 4500 * std::pow(scale, 2.7F),
            .crew_mass = length < 3 ? 0 : 500 * std::pow(scale, 1.4F),
            .main = {.area = 31 * area},
            .jib = {.area = 28 * area},
            .spinnaker = {.area = 78 * area},
            .full_sail_wind = 13 * std::min(1.0F, std::sqrt(length / 7))};
}

Rig make_rig(const BoatSettings& boat, const FloatedHull& hull) {
    const float length = boat.length;
    const float bow = -0.5F * length;
    const float mast_z = bow + given_or("rig.mast_position", boat.rig.mast_position,
                                        (boat.jib.area > 0 ? 0.39F : 0.25F) * length, 0.05F * length, 0.7F * length);
    const float deck = hull.profile_at(mast_z).high;
    const float boom = given_or("rig.boom_height", boat.rig.boom_height, deck + 0.125F * length, deck, deck + length);

    // A mainsail with its roach fills 60% of luff times foot, and its luff is 2.8 times its foot.
    const float luff = std::sqrt(boat.main.area * 2.8F / 0.6F);
    const float jib_height = deck + std::sqrt(5 * boat.jib.area);
    const float top = given_or("rig.mast_height", boat.rig.mast_height, std::max(boom + luff, jib_height),
                               boom + 0.2F * length, boom + 4 * length);
    const float hounds = given_or("rig.forestay_height", boat.rig.forestay_height,
                                  std::max(std::lerp(deck, top, 0.87F), jib_height), std::lerp(boom, top, 0.3F), top);
    const float stem_z = bow + 0.01F * length;
    return {.mast_foot = {0, deck, mast_z},
            .masthead = {0, top, mast_z},
            .gooseneck = {0, boom, mast_z},
            .stem_head = {0, hull.profile_at(stem_z).high, stem_z},
            .hounds = {0, hounds, mast_z},
            .boom_length = boat.main.area / (0.6F * (top - boom)),
            .jib_foot = boat.jib.area / (0.54F * (hounds - deck)),
            .spinnaker_foot = boat.spinnaker.area / (0.85F * (top - deck)),
            .mast_diameter = 0.011F * (top - deck)};
}

Fin make_keel(const BoatSettings& boat, const FloatedHull& hull, const Rig& rig) {
    // The sails' centre leads the keel's, to offset the turn to windward that heel gives.
    const float main_z = rig.mast_foot.z + rig.boom_length / 3;
    const float jib_z = (2 * rig.stem_head.z + rig.jib_foot + rig.hounds.z) / 3;
    const float sails_z = std::lerp(main_z, jib_z, boat.jib.area / (boat.main.area + boat.jib.area));
    const float position = given_or("keel.position", boat.keel.position, sails_z + 0.52F * boat.length,
                                    0.25F * boat.length, 0.7F * boat.length);
    return make_fin("keel", boat.keel, hull,
                    {.z = position - 0.5F * boat.length,
                     .draft = boat.draft,
                     .usual_area = 0.03F * fin_reference_area(boat),
                     .carries_hull = true});
}

Fin make_rudder(const BoatSettings& boat, const FloatedHull& hull) {
    const auto usual_z = static_cast<float>(std::lerp(hull.wet.bounds.low.z, hull.wet.bounds.high.z, 0.93));
    const float z = given_or("rudder.position", boat.rudder.position, usual_z + 0.5F * boat.length, 0.75F * boat.length,
                             boat.length) -
                    0.5F * boat.length;
    const float hinge = std::min(z, 0.495F * boat.length);
    const float area = 0.017F * fin_reference_area(boat);
    const float root = std::max(0.0F, -hull.profile_at(hinge).low);
    const float draft = given_or("rudder.draft", boat.rudder_draft,
                                 std::min(0.9F * boat.draft, root + std::sqrt(3.5F * boat.rudder.area.value_or(area))),
                                 root + 0.02F * boat.length, root + 0.5F * boat.length);
    return make_fin("rudder", boat.rudder, hull, {.z = hinge, .draft = draft, .usual_area = area});
}

BodyState weigh(const BoatSettings& boat, const FloatedHull& hull, const Rig& rig, const Fin& keel) {
    struct Part {
        float mass;
        float height;
        Vec3 spread;  ///< The standard deviation of its mass along each axis.
    };
    // A light boat carries more of its mass as ballast, and carries it in a bulb. A narrow one needs most of all.
    const float bulb = std::clamp(lightness(boat) / 1.5F, 0.0F, 1.0F);
    const float narrowness = std::clamp((boat.length / boat.beam - 3.4F) / 2.4F, 0.0F, 1.0F);
    const float ballast_share = 0.4F + std::max(0.06F * bulb, 0.3F * narrowness);
    const float ballast = given_or("ballast", boat.ballast, ballast_share * boat.mass, 0, 0.85F * boat.mass);
    const float spars = 0.03F * boat.mass;
    const float mast = rig.masthead.y - rig.mast_foot.y;
    const float deck = hull.freeboard();
    const auto bottom = static_cast<float>(hull.wet.bounds.low.y);
    const std::array<Part, 4> parts{{
        {ballast, keel.shape.along_span(std::lerp(0.6F, 0.85F, bulb)).y,
         Vec3(0, keel.shape.span, keel.root_chord()) * 0.28F},
        {spars, rig.mast_foot.y + 0.42F * mast, Vec3(0, 0.29F * mast, 0.1F * boat.length)},
        {boat.mass - ballast - spars, std::lerp(bottom, deck, 0.55F),
         Vec3(0.27F * boat.beam, 0.33F * (deck - bottom), 0.25F * boat.length)},
        {boat.crew_mass, deck + 0.02F * boat.length, Vec3(0.3F * boat.beam, 0, 0.15F * boat.length)},
    }};
    BodyState body{.mass = boat.mass + boat.crew_mass};
    float height = 0;
    for (const Part& part : parts) {
        height += part.height * part.mass / body.mass;
    }
    height = given_or("gravity_height", boat.gravity_height, height, -boat.draft, rig.masthead.y);
    Vec3 moments(0);
    for (const Part& part : parts) {
        moments += part.mass * (part.spread * part.spread + up * (part.height - height) * (part.height - height));
    }
    // A builder trims a boat to float level.
    body.centre_of_mass = Vec3(hull.wet.centre_of_buoyancy.x, height, hull.wet.centre_of_buoyancy.z);
    body.inertia[0][0] = moments.y + moments.z;
    body.inertia[1][1] = moments.x + moments.z;
    body.inertia[2][2] = moments.x + moments.y;
    return body;
}

}  // namespace farshore
