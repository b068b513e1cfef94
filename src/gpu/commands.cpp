#include "farshore/gpu/commands.hpp"

#include <wgpu.h>

#include <algorithm>
#include <chrono>

#include "bind_groups.hpp"
#include "farshore/core/error.hpp"
#include "farshore/core/tasks.hpp"

namespace farshore::gpu {
namespace {

constexpr std::size_t uniform_alignment = 256;
constexpr std::size_t max_uniform_bytes = 8U << 20U;
// In draws, as the driver's time goes.
constexpr int dispatch_cost = 2;
constexpr int pass_cost = 5;
constexpr int cost_of_a_part = 30;

WGPULoadOp load_of(const Attachment& attachment) {
    return attachment.clear ? WGPULoadOp_Clear : WGPULoadOp_Load;
}

}  // namespace

Drawing::~Drawing() {
    wgpuRenderPassEncoderEnd(pass_);
}

void Drawing::use(const DrawPipeline& pipeline, Bindings bindings) {
    const auto [group, offsets] = commands_.bind_groups_->find(*pipeline.program, bindings, commands_.shared_);
    ++commands_.part_cost_;
    wgpuRenderPassEncoderSetPipeline(pass_, pipeline.raw);
    wgpuRenderPassEncoderSetBindGroup(pass_, 0, group, offsets.size(), offsets.data());
}

void Drawing::set_viewport(IVec2 corner, IVec2 size) {
    wgpuRenderPassEncoderSetViewport(pass_, corner.x, corner.y, size.x, size.y, 0, 1);
    set_scissor(corner, size);
}

void Drawing::set_scissor(IVec2 corner, IVec2 size) {
    wgpuRenderPassEncoderSetScissorRect(pass_, corner.x, corner.y, size.x, size.y);
}

void Drawing::set_vertices(const Buffer& vertices) {
    wgpuRenderPassEncoderSetVertexBuffer(pass_, 0, vertices.raw(), 0, vertices.size());
}

void Drawing::set_indices(const Buffer& indices, WGPUIndexFormat format) {
    wgpuRenderPassEncoderSetIndexBuffer(pass_, indices.raw(), format, 0, indices.size());
}

void Drawing::draw_indexed(const Counts& counts) {
    if (counts.indices == 0 || counts.instances == 0) {
        return;
    }
    wgpuRenderPassEncoderDrawIndexed(pass_, counts.indices, counts.instances, counts.first_index, counts.first_vertex,
                                     counts.first_instance);
    ++commands_.draw_calls_;
    commands_.triangles_ += std::uint64_t{counts.indices / 3} * counts.instances;
}

void Drawing::draw_indirect(const Buffer& counts, std::size_t offset, const Counts& at_most) {
    wgpuRenderPassEncoderDrawIndexedIndirect(pass_, counts.raw(), offset);
    ++commands_.draw_calls_;
    commands_.triangles_ += std::uint64_t{at_most.indices / 3} * at_most.instances;
}

void Drawing::draw(std::uint32_t vertices) {
    wgpuRenderPassEncoderDraw(pass_, vertices, 1, 0, 0);
    ++commands_.draw_calls_;
    commands_.triangles_ += vertices / 3;
}

Commands::Commands(Device& device)
    : device_(device),
      bind_groups_(std::make_unique<BindGroups>(device)),
      uniforms_(device, WGPUBufferUsage_Uniform, max_uniform_bytes) {}

Commands::~Commands() = default;

WGPUCommandEncoder Commands::encoder() {
    if (compute_pass_) {
        wgpuComputePassEncoderEnd(compute_pass_);
        compute_pass_ = {};
    }
    return parts_.back();
}

void Commands::share_out() {
    if (part_cost_ >= cost_of_a_part) {
        encoder();
        parts_.emplace_back(wgpuDeviceCreateCommandEncoder(device_, nullptr));
        part_cost_ = 0;
    }
}

void Commands::write_timestamp(WGPUQuerySet queries, std::uint32_t index) {
    compute_pass_ ? wgpuComputePassEncoderWriteTimestamp(compute_pass_, queries, index)
                  : wgpuCommandEncoderWriteTimestamp(parts_.back(), queries, index);
}

void Commands::begin() {
    compute_pass_ = {};
    parts_.clear();
    parts_.emplace_back(wgpuDeviceCreateCommandEncoder(device_, nullptr));
    part_cost_ = 0;
    shared_.clear();
    uniform_data_.clear();
    draw_calls_ = 0;
    triangles_ = 0;
}

void Commands::submit() {
    uniforms_.write<std::byte>(device_, uniform_data_);
    encoder();
    translated_.resize(parts_.size());
    const auto count = static_cast<int>(parts_.size());
    // A software device has better use for the other cores.
    parallel_for(count, device_.is_software() ? count : 1, [this](int begin, int end) {
        for (int part = begin; part < end; ++part) {
            translated_[part] = wgpuCommandEncoderFinish(parts_[part], nullptr);
        }
    });
    parts_.clear();
    const auto release = [](std::vector<WGPUCommandBuffer>* all) {
        std::ranges::for_each(*all, wgpuCommandBufferRelease);
    };
    const std::unique_ptr<std::vector<WGPUCommandBuffer>, decltype(release)> releasing(&translated_);
    // Submitting an invalid command buffer aborts the process.
    device_.check();
    const auto submitting = std::chrono::steady_clock::now();
    const auto earlier =
        std::exchange(last_submission_, wgpuQueueSubmitForIndex(device_.queue(), count, translated_.data()));
    bind_groups_->end_frame();

    // A software device makes the submit itself wait for the frame before.
    const auto start = device_.is_software() ? submitting : std::chrono::steady_clock::now();
    if (earlier) {
        wgpuDevicePoll(device_, 1, &*earlier);
    }
    waited_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Resource Commands::uniform_bytes(std::span<const std::byte> bytes) {
    Resource part(uniforms_);
    part.offset = static_cast<std::uint32_t>((uniform_data_.size() + uniform_alignment - 1) & ~(uniform_alignment - 1));
    part.size = bytes.size();
    if (part.offset + part.size > max_uniform_bytes) {
        throw Error("a frame has more than {} sets of uniforms", max_uniform_bytes / uniform_alignment);
    }
    uniform_data_.resize(part.offset);
    uniform_data_.insert(uniform_data_.end(), bytes.begin(), bytes.end());
    return part;
}

void Commands::dispatch(const ComputePipeline& pipeline, IVec2 size, Bindings bindings) {
    const auto [group, offsets] = bind_groups_->find(*pipeline.program, bindings, shared_);
    share_out();
    if (!compute_pass_) {
        compute_pass_ = decltype(compute_pass_)(wgpuCommandEncoderBeginComputePass(parts_.back(), nullptr));
        part_cost_ += pass_cost;
    }
    part_cost_ += dispatch_cost;
    wgpuComputePassEncoderSetPipeline(compute_pass_, pipeline.raw);
    wgpuComputePassEncoderSetBindGroup(compute_pass_, 0, group, offsets.size(), offsets.data());
    const IVec2 groups = (size + ComputePipeline::group_side - 1) / ComputePipeline::group_side;
    wgpuComputePassEncoderDispatchWorkgroups(compute_pass_, groups.x, groups.y, 1);
}

Drawing Commands::begin_drawing(const Attachments& attachments) {
    std::array<WGPURenderPassColorAttachment, 4> colors{};
    std::size_t color_count = 0;
    for (const Attachment& color : attachments.colors) {
        if (color.texture) {
            colors[color_count++] = {.view = color.texture->view(),
                                     .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                     .loadOp = load_of(color),
                                     .storeOp = WGPUStoreOp_Store};
        }
    }
    const Texture* depth_texture = attachments.depth.texture;
    const WGPURenderPassDepthStencilAttachment depth{.view = depth_texture ? depth_texture->view() : nullptr,
                                                     .depthLoadOp = load_of(attachments.depth),
                                                     .depthStoreOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = color_count,
                                              .colorAttachments = colors.data(),
                                              .depthStencilAttachment = depth_texture ? &depth : nullptr};
    share_out();
    part_cost_ += pass_cost;
    return {*this, wgpuCommandEncoderBeginRenderPass(encoder(), &descriptor)};
}

}  // namespace farshore::gpu
