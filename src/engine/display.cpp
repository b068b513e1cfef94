#include "display.hpp"

#include <fmt/base.h>

#include "farshore/ui/ui.hpp"
#include "stopwatch.hpp"

namespace farshore {

Display::Display(const AppSettings& settings, const Window* window, Preset preset)
    : window_(window),
      headless_size_(settings.size),
      device_(window ? std::optional(window->native()) : std::nullopt),
      swap_chain_(window ? std::optional<gpu::SwapChain>(std::in_place, device_) : std::nullopt),
      renderer_(device_, swap_chain_ ? swap_chain_->format() : WGPUTextureFormat_RGBA8Unorm, preset) {
    const bool moving = window != nullptr || settings.frames;
    const Quality quality = settings.quality.value_or(device_.is_software() && moving ? Quality::low : Quality::high);
    renderer_.settings.quality = quality;
    if (window && !settings.quality && !settings.frames) {
        governor_.emplace(quality);
    }
    if (device_.is_software()) {
        fmt::println(stderr, "No GPU was found, so drawing is in software ({}), at {} quality{}.", device_.name(),
                     name_of(quality),
                     moving || settings.quality ? "" : " for a still picture; a window would be at low");
    }
    if (settings.show_ui) {
        renderer_.features().add(Ui::make_feature(device_, renderer_.output_format()));
    }
}

double Display::draw(const DrawList& scene) {
    if (!swap_chain_) {
        renderer_.render(scene, headless_size_);
        return renderer_.stats().waited_seconds;
    }
    const Stopwatch whole;
    const gpu::Texture* image = swap_chain_->acquire(size());
    if (!image) {
        return whole.seconds();
    }
    const Stopwatch rendering;
    renderer_.render(scene, *image);
    const FrameStats stats = renderer_.stats();
    const double working = rendering.seconds() - stats.waited_seconds;
    swap_chain_->present();

    if (governor_) {
        // A software device's clock misses the copy to the screen, which takes the same processors.
        const bool by_clock = device_.has_timestamps() && !device_.is_software();
        const RenderSettings before = governor_->settings();
        governor_->add_frame(by_clock ? stats.gpu_milliseconds() / 1000 : whole.seconds());
        if (governor_->settings() != before) {
            renderer_.settings = governor_->settings();
        }
    }
    return whole.seconds() - working;
}

Image Display::picture(const DrawList& scene) {
    if (swap_chain_) {
        renderer_.render(scene, size());
    }
    return renderer_.read_picture();
}

}  // namespace farshore
