#pragma once

#include <optional>

#include "farshore/engine/app.hpp"
#include "farshore/gpu/swap_chain.hpp"
#include "farshore/platform/window.hpp"
#include "farshore/render/renderer.hpp"

namespace farshore {

/// The GPU side of an app: where its frames go, and at what quality.
class Display {
public:
    /// The window, if any, must outlive this.
    Display(const AppSettings& settings, const Window* window, Preset preset);

    /// Returns the seconds spent waiting for the GPU and the screen.
    double draw(const DrawList& scene);
    /// The last frame. For a window, `scene` is drawn once more to get it.
    Image picture(const DrawList& scene);

    Renderer& renderer() { return renderer_; }
    const std::string& adapter() const { return device_.name(); }
    IVec2 size() const { return window_ ? window_->pixel_size() : headless_size_; }

private:
    const Window* window_;
    IVec2 headless_size_;
    gpu::Device device_;
    std::optional<gpu::SwapChain> swap_chain_;
    Renderer renderer_;
    std::optional<QualityGovernor> governor_;
};

}  // namespace farshore
