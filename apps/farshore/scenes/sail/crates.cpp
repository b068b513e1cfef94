#include "scenes/sail/crates.hpp"

#include "farshore/engine/engine.hpp"
#include "farshore/render/renderer.hpp"

namespace farshore {
namespace {

constexpr Vec3 crate_size{1.5F, 1.0F, 1.2F};

/// Planks within a frame, with a diagonal brace.
TextureHandle boards() {
    constexpr int side = 128;
    constexpr int frame = 15;
    Image image{side, side};
    for (int index = 0; index < side * side; ++index) {
        const IVec2 at(index % side, index / side);
        const int inset = std::min({at.x, at.y, side - 1 - at.x, side - 1 - at.y});
        const int from_brace = std::abs(at.x - at.y) - 10;
        const bool raised = inset < frame || from_brace < 0;
        const bool gap = !raised && (inset < frame + 2 || from_brace < 3 || at.y % 20 == 4);
        const float grain =
            Random(hash(raised ? std::min(inset, frame + std::abs(at.x - at.y)) : at.y)).uniform(0.9F, 1);
        const float board = raised ? 1 : Random(hash((at.y + 16) / 20, 1)).uniform(0.74F, 0.9F);
        image.pixels.emplace_back(Vec3(204, 160, 106) * grain * (gap ? 0.4F : board), 255);
    }
    return make_texture(std::move(image));
}

}  // namespace

Crates::Crates(Entity boat, std::uint64_t seed)
    : Script(boat),
      random_(hash(seed)),
      look_{make_mesh(box_mesh(crate_size)), make_material({.roughness = 0.65F, .color_map = boards()})},
      cells_(voxelize(BoxShape{crate_size}, {.cells_per_axis = 8})),
      drop_(app().step_actions(), "crate", [this] {
          const Transform& at = entity().transform();
          const Vec3 ahead = at.forward() * random_.uniform(14, 18);
          const Vec3 aside = at.rotation * Vec3(random_.uniform(-2, 2), 0, 0);
          create(at.position + DVec3((ahead + aside) * Vec3(1, 0, 1) + up * 6.0F));
      }) {
    if (app().will_draw()) {
        app().renderer().prepare(*look_.material);
    }
}

void Crates::create(const DVec3& position) {
    if (crates_.size() == max_count) {
        crates_.front().destroy();
        crates_.pop_front();
    }
    const Quat tumble(Vec3{random_.uniform(-0.4F, 0.4F), random_.uniform(0, pi), random_.uniform(-0.4F, 0.4F)});
    const Entity crate = crates_.emplace_back(app().world().create("Crate", {position, tumble}));
    crate.add<MeshRenderer>(look_);
    crate.add<Rigidbody>(
        BodySettings{.shape = BoxShape{crate_size}, .density = 220, .friction = 0.2F, .restitution = 0.2F});
    crate.add<FloatingBody>(Buoyancy(cells_));
}

}  // namespace farshore
