#pragma once

#include "farshore/render/draw_list.hpp"

namespace farshore {

/// For lighting/ring.wgsl.
struct alignas(16) RingUniforms {
    Vec3 color{0};
    float radius = 0;
    Vec2 centre{0};
};

inline RingUniforms first_ring(const DrawList& scene) {
    for (const TerrainDraw& draw : scene.terrains) {
        if (const auto& ring = draw.look.ring) {
            return {ring->color, ring->radius, ring->centre - horizontal(scene.view.pose.position)};
        }
    }
    return {};
}

}  // namespace farshore
