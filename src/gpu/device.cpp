#include "farshore/gpu/device.hpp"

#include <wgpu.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "software_driver.hpp"

namespace farshore::gpu {
namespace {

std::string to_string(WGPUStringView text) {
    if (text.data == nullptr) {
        return {};
    }
    return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

void keep_first_error(WGPUStringView message, void* error) {
    auto& first = *static_cast<FirstError*>(error);
    if (const std::scoped_lock lock(first.mutex); first.message.empty()) {
        first.message = to_string(message);
    }
}

WGPUInstance create_instance() {
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Vulkan,
                                    .flags = WGPUInstanceFlag_DiscardHalLabels};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    return wgpuCreateInstance(&descriptor);
}

WGPUSurface create_surface(WGPUInstance instance, const NativeWindow& window) {
    const auto create = [&](const auto& source) {
        const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
        return wgpuInstanceCreateSurface(instance, &descriptor);
    };
    if (const auto* x11 = std::get_if<X11Window>(&window)) {
        return create(
            WGPUSurfaceSourceXlibWindow{{.sType = WGPUSType_SurfaceSourceXlibWindow}, x11->display, x11->window});
    }
    const auto& [display, surface] = std::get<WaylandWindow>(window);
    return create(WGPUSurfaceSourceWaylandSurface{{.sType = WGPUSType_SurfaceSourceWaylandSurface}, display, surface});
}

// wgpu-native answers both requests before they return.
WGPUAdapter request_adapter(WGPUInstance instance, WGPUSurface surface) {
    WGPUAdapter adapter = nullptr;
    const WGPURequestAdapterOptions options{.featureLevel = WGPUFeatureLevel_Core,
                                            .powerPreference = WGPUPowerPreference_HighPerformance,
                                            .compatibleSurface = surface};
    wgpuInstanceRequestAdapter(instance, &options,
                               {.mode = WGPUCallbackMode_AllowSpontaneous,
                                .callback = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView, void* out,
                                               void*) { *static_cast<WGPUAdapter*>(out) = found; },
                                .userdata1 = static_cast<void*>(&adapter)});
    return adapter;
}

WGPUDevice request_device(WGPUAdapter adapter, const std::vector<WGPUFeatureName>& features, const WGPULimits& limits,
                          FirstError& error) {
    const WGPUDeviceDescriptor descriptor{
        .requiredFeatureCount = features.size(),
        .requiredFeatures = features.data(),
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView message,
                                                  void* out, void*) { keep_first_error(message, out); },
                                   .userdata1 = &error},
        .uncapturedErrorCallbackInfo = {.callback = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message,
                                                       void* out, void*) { keep_first_error(message, out); },
                                        .userdata1 = &error}};
    WGPUDevice device = nullptr;
    const auto receive = [](WGPURequestDeviceStatus, WGPUDevice made, WGPUStringView message, void* out, void* why) {
        *static_cast<WGPUDevice*>(out) = made;
        keep_first_error(message, why);
    };
    wgpuAdapterRequestDevice(adapter, &descriptor,
                             {.mode = WGPUCallbackMode_AllowSpontaneous,
                              .callback = receive,
                              .userdata1 = static_cast<void*>(&device),
                              .userdata2 = &error});
    return device;
}

}  // namespace

Device::Device(const std::optional<NativeWindow>& window) {
    const auto find_adapter = [&] {
        // Letting go first unloads the drivers that were tried.
        surface_ = {};
        instance_ = {};
        instance_ = decltype(instance_)(create_instance());
        if (window) {
            // Making a surface with no driver aborts.
            if (wgpuInstanceEnumerateAdapters(instance_, nullptr, nullptr) == 0) {
                return false;
            }
            surface_ = decltype(surface_)(create_surface(instance_, *window));
        }
        adapter_ = decltype(adapter_)(request_adapter(instance_, surface_));
        return adapter_ != nullptr;
    };
    if (!find_adapter() && !with_software_driver(find_adapter)) {
        throw std::runtime_error("no Vulkan driver was found. Install your GPU's driver, or Mesa's lavapipe");
    }

    WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
    wgpuAdapterGetInfo(adapter_, &info);
    name_ = to_string(info.device);
    is_software_ = info.adapterType == WGPUAdapterType_CPU;
    wgpuAdapterInfoFreeMembers(info);

    WGPULimits limits{};
    wgpuAdapterGetLimits(adapter_, &limits);
    max_texture_size_ = static_cast<int>(limits.maxTextureDimension2D);

    std::vector features{WGPUFeatureName_DepthClipControl, WGPUFeatureName_IndirectFirstInstance};
    const std::array timestamps{WGPUFeatureName_TimestampQuery,
                                static_cast<WGPUFeatureName>(WGPUNativeFeature_TimestampQueryInsideEncoders),
                                static_cast<WGPUFeatureName>(WGPUNativeFeature_TimestampQueryInsidePasses)};
    has_timestamps_ = wgpuAdapterHasFeature(adapter_, timestamps.back()) != 0;
    if (has_timestamps_) {
        features.insert(features.end(), timestamps.begin(), timestamps.end());
    }
    device_ = decltype(device_)(request_device(adapter_, features, limits, error_));
    check();
    queue_ = decltype(queue_)(wgpuDeviceGetQueue(device_));
}

ObjectCounts Device::object_counts() const {
    WGPUGlobalReport report{};
    wgpuGenerateReport(instance_, &report);
    const WGPUHubReport& hub = report.hub;
    return {.textures = hub.textures.numKeptFromUser,
            .texture_views = hub.textureViews.numKeptFromUser,
            .buffers = hub.buffers.numKeptFromUser,
            .bind_groups = hub.bindGroups.numKeptFromUser,
            .pipelines = hub.renderPipelines.numKeptFromUser + hub.computePipelines.numKeptFromUser};
}

void Device::check() {
    if (const std::scoped_lock lock(error_.mutex); !error_.message.empty()) {
        throw std::runtime_error("GPU error on " + name_ + ": " + std::exchange(error_.message, {}));
    }
}

void Device::poll(bool wait) const {
    wgpuDevicePoll(device_, static_cast<WGPUBool>(wait), nullptr);
}

}  // namespace farshore::gpu
