#pragma once

#include <array>
#include <memory>
#include <string>

#include "farshore/core/image.hpp"
#include "farshore/core/math.hpp"

namespace farshore {

using TextureHandle = std::shared_ptr<const Image>;

enum class AlphaMode {
    opaque,
    test,   ///< Cut out below `alpha_cutoff`, in shadows too.
    blend,  ///< Drawn back to front after lighting. It casts no shadow.
};

enum class Faces {
    front,
    both,
    leaf,  ///< Both, lit by the same normal.
};

/// What a map shows beyond texture coordinates 0 and 1.
enum class TextureWrap { repeat, clamp, mirror };

/// Metal and roughness, as in glTF. Colours are linear. Each map multiplies its factor, and a missing one is white.
struct Material {
    Vec3 color{0.8F};
    float alpha = 1;
    float roughness = 0.5F;
    float metallic = 0;
    Vec3 emissive{0};        ///< Radiance; sunlit white is about 3.
    float translucency = 0;  ///< How much light comes through a thin surface, from 0 to 1.

    TextureHandle color_map;            ///< sRGB, with alpha.
    TextureHandle roughness_metal_map;  ///< Roughness in green and metal in blue.
    TextureHandle emissive_map;         ///< sRGB.
    TextureHandle normal_map;           ///< Tangent space, with green up.
    TextureHandle occlusion_map;        ///< Red is the share of the ambient light that reaches the surface.
    float normal_scale = 1;             ///< Multiplies the normal map's tilt.
    float occlusion_strength = 1;       ///< From 0, which leaves that map out, to 1.
    TextureWrap wrap = TextureWrap::repeat;

    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    Faces faces = Faces::front;

    /// WGSL that defines `fn animate(vertex: MaterialVertex, time: f32) -> MaterialVertex`. It runs at this frame's
    /// time and the last one's, so that what it moves stays sharp. It can read `material.parameters`.
    std::string vertex_function;
    std::array<Vec4, 4> parameters{};

    std::string name;  ///< As its file called it.
};

}  // namespace farshore
