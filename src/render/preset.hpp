#pragma once

#include <memory>

#include "farshore/render/feature.hpp"

/// The features of the deferred preset. Each is defined in its own folder.
namespace farshore {

std::unique_ptr<RenderFeature> make_sky_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_shadow_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_terrain_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_mesh_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_scatter_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_occlusion_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_lighting_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_planet_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_water_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_compiled_water_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_transparent_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_taa_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_stars_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_flare_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_particles_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_bloom_feature(gpu::Device& device);
std::unique_ptr<RenderFeature> make_tone_map_feature(gpu::Device& device, WGPUTextureFormat output_format);

}  // namespace farshore
