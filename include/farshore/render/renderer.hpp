#pragma once

#include <memory>

#include "farshore/render/feature.hpp"

namespace farshore {

struct FrameStats {
    int draw_calls = 0;
    std::uint64_t triangles = 0;
    double waited_seconds = 0;            ///< For the GPU to catch up.
    std::span<const gpu::Timing> passes;  ///< Of the newest frame that the GPU has finished.

    double gpu_milliseconds() const;
};

/// The features that a renderer starts with.
enum class Preset {
    deferred,  ///< From Sky to Tone map, as listed in docs/features.md.
    at_sea,    ///< The same. The water's shaders compile beside the others, and not when a sea is first drawn.
    empty,
};

/// Turns draw lists into pictures.
class Renderer {
public:
    /// The format is 8-bit RGBA or BGRA, and not sRGB.
    explicit Renderer(gpu::Device& device, WGPUTextureFormat output_format = WGPUTextureFormat_RGBA8Unorm,
                      Preset preset = Preset::deferred);
    ~Renderer();

    void render(const DrawList& scene, const gpu::Texture& target);
    /// Draws the same frame into a texture of its own.
    void render(const DrawList& scene, IVec2 size);
    /// Lets a frame pass undrawn. Only what builds up over time, such as foam, is brought up to date.
    void skip(const DrawList& scene, IVec2 size);
    /// Waits for the last frame drawn that way.
    Image read_picture();

    /// Compiles what a material needs now, so that its first appearance does not stutter.
    void prepare(const Material& material);

    gpu::Device& device();
    FeatureList& features();
    WGPUTextureFormat output_format() const;
    /// The last frame's.
    const RenderGraph& graph() const;
    FrameStats stats() const;

    RenderSettings settings;

private:
    struct State;

    void run_frame(const DrawList& scene, const gpu::Texture& target, bool shown);
    const gpu::Texture& own_picture(IVec2 size);

    std::unique_ptr<State> state_;
};

}  // namespace farshore
