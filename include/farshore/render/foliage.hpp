#pragma once

#include <cstdint>

#include "farshore/render/material.hpp"

namespace farshore {

struct FoliageWind {
    float strength = 0.18F;   ///< How far a gust moves the tip, in metres.
    float frequency = 1.3F;   ///< Of the flutter, in hertz.
    float height = 1;         ///< Of the tip above the mesh's origin; the root stays still.
    Vec2 direction{1, 0.3F};  ///< Towards (x, z).
};

struct FoliageSettings {
    Vec3 color{1};
    TextureHandle color_map;  ///< If given, it is alpha tested.
    float alpha_cutoff = 0.45F;
    FoliageWind wind;
    /// How far the colour varies from place to place, as a terrain's grass layer does. At 1, and with that layer's
    /// colour, the plant matches its ground.
    float ground_tint = 0;
};

/// A two-sided, translucent material that sways in travelling gusts.
MaterialHandle make_foliage_material(const FoliageSettings& settings);

struct TuftSettings {
    int blades = 24;
    int segments = 2;     ///< Along a blade; with 1, it is one triangle.
    float radius = 0.8F;  ///< Of the patch that the roots cover, in metres.
    float height = 0.6F;
    float width = 0.06F;     ///< Of a blade at its root.
    std::uint64_t seed = 0;  ///< Tufts of one seed share their first blades, so one can be another's far mesh.
};

/// Curved blades with dark roots.
MeshData grass_tuft_mesh(const TuftSettings& settings);

struct ConiferSettings {
    float height = 10;  ///< Metres.
    int boughs = 90;    ///< From 1 to 1000.
    int sprays = 9;     ///< Pairs of twigs on the longest bough; with none, a bough is two triangles, for a far mesh.
    std::uint64_t seed = 0;
};

/// A spruce, with its own colours: give it a white foliage material.
MeshData conifer_mesh(const ConiferSettings& settings);

struct PalmSettings {
    float height = 9;   ///< Metres.
    int fronds = 22;    ///< From 1 to 100.
    int leaflets = 16;  ///< Pairs on a frond; with none, a frond is a folded strip, for a far mesh.
    std::uint64_t seed = 0;
};

/// A leaning coconut palm, with its own colours.
MeshData palm_mesh(const PalmSettings& settings);

struct BroadleafSettings {
    float height = 8;  ///< Metres.
    int leaves = 900;  ///< Sprigs of one triangle each, from 1 to 100,000. Fewer are larger, for a far mesh.
    std::uint64_t seed = 0;
};

/// A round-crowned tree, with its own colours.
MeshData broadleaf_mesh(const BroadleafSettings& settings);

/// A weathered boulder about `radius` metres from its middle to its sides, shaded around white. It has 12 times
/// `detail` squared triangles, from 1 to 64, and the same seed gives the same shape at any detail.
MeshData boulder_mesh(float radius, int detail, std::uint64_t seed = 0);

}  // namespace farshore
