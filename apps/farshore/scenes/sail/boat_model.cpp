#include "scenes/sail/boat_model.hpp"

#include <cmath>

#include "farshore/engine/engine.hpp"

namespace farshore {
namespace {

constexpr float cloth_seconds = 0.1F;

void stretch(Entity rope, Vec3 from, Vec3 to) {
    rope.transform() = {from, Quat(up, glm::normalize(to - from)), {1, glm::distance(from, to), 1}};
}

}  // namespace

BoatModel::BoatModel(Entity boat) : Script(boat), boat_(boat.get<Sailboat>()) {
    const auto attach = [&](const std::string& name, const BoatPart& part) {
        const Entity child = boat.world().create(name);
        child.set_parent(boat);
        child.add<MeshRenderer>({part.mesh, part.material});
        return child;
    };
    const BoatMeshes meshes(boat_.design());
    for (const BoatPart& part : meshes.hull) {
        hull_.push_back(attach("Hull", part));
    }
    attach("Rig", meshes.rig);
    boom_ = attach("Boom", meshes.boom);
    rudder_ = attach("Rudder", meshes.rudder);
    sheets_ = {attach("Main sheet", meshes.line), attach("Jib sheet", meshes.line)};
    constexpr BySail<const char*> names{{"Mainsail", "Jib", "Spinnaker"}};
    for (const Sail sail : all_sails) {
        sails_[sail] = attach(names[sail], make_sail_cloth(boat_.design(), sail));
    }
}

void BoatModel::late_update(float dt) {
    const float share = std::exchange(settled_, app().time() > 0) ? 1 - std::exp(-dt / cloth_seconds) : 1;
    for (const Sail sail : all_sails) {
        set_sail(sail, share);
    }
    run_sheets();
    trim_.rudder = std::lerp(trim_.rudder, boat_.trim().rudder, share);
    const Vec3 stock = boat_.design().rudder().shape.along_span(0);
    const Quat turn = glm::angleAxis(trim_.rudder, up);
    rudder_.transform() = {stock - turn * stock, turn};
    for (const Entity part : hull_) {
        part.get<MeshRenderer>().visible = shows_hull;
    }
}

void BoatModel::set_sail(Sail sail, float share) {
    SailTrim& trim = trim_.sails[sail];
    const SailTrim& wanted = boat_.trim().sails[sail];
    trim = {std::lerp(trim.angle, wanted.angle, share), std::lerp(trim.size, wanted.size, share),
            std::lerp(trim.hoist, wanted.hoist, share)};
    const FoilForce& force = boat_.forces().sails[sail];
    const float fill = sail_fill(sail, force);

    SailSet& set = sets_[sail];
    set.corners = sail_corners(boat_.design(), sail, trim);
    set.belly = std::lerp(set.belly, std::copysign(0.2F + 0.8F * fill, -force.angle_of_attack), share);
    set.flog = std::lerp(set.flog, (1 - fill) * std::min(glm::length(force.flow) / 5, 1.0F), share);
    // A jib rolls up on its stay, and the others come down.
    SailCorners& corners = set.corners;
    if (sail == Sail::jib) {
        corners.clew = glm::mix(glm::mix(corners.tack, corners.head, 0.15F), corners.clew, trim.hoist);
    } else {
        corners.head = glm::mix(glm::mix(corners.tack, corners.clew, 0.2F), corners.head, trim.hoist);
    }
    auto& renderer = sails_[sail].get<MeshRenderer>();
    renderer.visible = trim.hoist > 0.02F && corners.clew != corners.tack;
    shape_sail_cloth(*renderer.material, sail, set);
}

void BoatModel::run_sheets() {
    const BoatDesign& design = boat_.design();
    const Rig& rig = design.rig();
    const Quat swing = glm::angleAxis(trim_.sails[Sail::main].angle, up);
    boom_.transform() = {rig.gooseneck, swing};
    const Vec3 along_boom(0, 0, 0.9F * rig.boom_length);
    stretch(sheets_[0], {0, 0.5F * design.freeboard(), rig.gooseneck.z + along_boom.z},
            rig.gooseneck + swing * along_boom);

    const Sail headsail = trim_.sails[Sail::spinnaker].hoist > 0.5F ? Sail::spinnaker : Sail::jib;
    const Vec3 clew = sets_[headsail].corners.clew;
    const BoatSettings& boat = design.settings();
    sheets_[1].get<MeshRenderer>().visible = sails_[headsail].get<MeshRenderer>().visible;
    stretch(sheets_[1], {std::copysign(0.38F * boat.beam, clew.x), 1.1F * design.freeboard(), 0.22F * boat.length},
            clew);
}

}  // namespace farshore
