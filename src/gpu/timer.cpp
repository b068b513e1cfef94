#include "farshore/gpu/timer.hpp"

#include <wgpu.h>

#include <algorithm>

namespace farshore::gpu {
namespace {

constexpr std::uint32_t max_stamps = 128;
constexpr std::size_t stamp_bytes = max_stamps * sizeof(std::uint64_t);
constexpr int frames_in_flight = 4;

}  // namespace

Timer::Timer(Device& device)
    : device_(device), resolved_(device, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, stamp_bytes) {
    if (!device.has_timestamps()) {
        return;
    }
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = max_stamps};
    queries_ = decltype(queries_)(wgpuDeviceCreateQuerySet(device, &descriptor));
    for (int frame = 0; frame < frames_in_flight; ++frame) {
        readbacks_.push_back({.buffer = Buffer(device, WGPUBufferUsage_MapRead, stamp_bytes)});
    }
}

Timer::~Timer() {
    // Pending callbacks point here.
    device_.poll(true);
}

void Timer::begin_frame(Commands& commands) {
    const auto idle = std::ranges::find(readbacks_, false, &Readback::pending);
    current_ = idle == readbacks_.end() ? nullptr : &*idle;
    if (current_) {
        current_->names.clear();
        commands.write_timestamp(queries_, 0);
    }
}

void Timer::lap(Commands& commands, std::string_view name) {
    if (current_ && current_->names.size() + 1 < max_stamps) {
        current_->names.push_back(name);
        commands.write_timestamp(queries_, current_->names.size());
    }
}

void Timer::end_frame(Commands& commands) {
    if (current_) {
        wgpuCommandEncoderResolveQuerySet(commands.encoder(), queries_, 0, current_->names.size() + 1, resolved_.raw(),
                                          0);
        wgpuCommandEncoderCopyBufferToBuffer(commands.encoder(), resolved_.raw(), 0, current_->buffer.raw(), 0,
                                             stamp_bytes);
    }
}

void Timer::after_submit() {
    if (!current_) {
        return;
    }
    current_->pending = true;
    const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* timer, void* readback) {
        if (status == WGPUMapAsyncStatus_Success) {
            static_cast<Timer*>(timer)->collect(*static_cast<Readback*>(readback));
        }
    };
    wgpuBufferMapAsync(
        current_->buffer.raw(), WGPUMapMode_Read, 0, stamp_bytes,
        {.mode = WGPUCallbackMode_AllowProcessEvents, .callback = on_mapped, .userdata1 = this, .userdata2 = current_});
}

void Timer::collect(Readback& readback) {
    const auto* stamps =
        static_cast<const std::int64_t*>(wgpuBufferGetConstMappedRange(readback.buffer.raw(), 0, stamp_bytes));
    const double milliseconds_per_tick = wgpuQueueGetTimestampPeriod(device_.queue()) * 1e-6;
    timings_.clear();
    for (std::size_t part = 0; part < readback.names.size(); ++part) {
        const std::int64_t ticks = std::max<std::int64_t>(0, stamps[part + 1] - stamps[part]);
        timings_.push_back({readback.names[part], static_cast<double>(ticks) * milliseconds_per_tick});
    }
    wgpuBufferUnmap(readback.buffer.raw());
    readback.pending = false;
}

}  // namespace farshore::gpu
