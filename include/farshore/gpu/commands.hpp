#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>

#include "farshore/gpu/program.hpp"

namespace farshore::gpu {

class BindGroups;
class Commands;

using Bindings = std::initializer_list<Binding>;

struct Attachment {
    const Texture* texture = nullptr;
    bool clear = false;  ///< To zero, which is also the far depth.
};

struct Attachments {
    std::array<Attachment, 4> colors{};
    Attachment depth{};
};

/// An open render pass, which ends with this object.
class Drawing {
public:
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;
    ~Drawing();

    void use(const DrawPipeline& pipeline, Bindings bindings = {});
    void set_viewport(IVec2 corner, IVec2 size);
    void set_scissor(IVec2 corner, IVec2 size);
    void set_vertices(const Buffer& vertices);
    void set_indices(const Buffer& indices, WGPUIndexFormat format = WGPUIndexFormat_Uint32);

    struct Counts {
        std::uint32_t indices = 0;
        std::uint32_t instances = 1;
        std::uint32_t first_instance = 0;
        std::uint32_t first_index = 0;
        std::int32_t first_vertex = 0;
    };
    void draw_indexed(const Counts& counts);
    /// With the counts that a shader has left at `offset`. The frame's triangles are counted by `at_most`.
    void draw_indirect(const Buffer& counts, std::size_t offset, const Counts& at_most);
    void draw(std::uint32_t vertices);

private:
    friend Commands;
    Drawing(Commands& commands, WGPURenderPassEncoder pass) : commands_(commands), pass_(pass) {}

    Commands& commands_;
    Handle<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease> pass_;
};

/// Records one frame after another. It caches bind groups and packs uniforms, so a steady frame creates neither.
class Commands {
public:
    explicit Commands(Device& device);
    ~Commands();

    /// Starts a frame, and drops one that was never submitted.
    void begin();
    /// Waits, if need be, so that the CPU is at most two frames ahead.
    void submit();

    /// For commands of your own, outside any pass.
    WGPUCommandEncoder encoder();

    /// Notes when the work so far ends. Unlike `encoder`, it lets dispatches before and after share a pass.
    void write_timestamp(WGPUQuerySet queries, std::uint32_t index);

    /// A copy of `value` to bind to a `var<uniform>` in this frame.
    template <class T>
    Resource uniform(const T& value) {
        static_assert(sizeof(T) % 16 == 0, "pad a uniform to 16 bytes");
        return uniform_bytes(std::as_bytes(std::span(&value, 1)));
    }

    /// Offers a resource to every later draw and dispatch that declares the name and is given no other.
    void share(const Binding& binding) { shared_.push_back(binding); }
    std::size_t shared_count() const { return shared_.size(); }
    /// Withdraws all but the first `count` offers.
    void keep_shared(std::size_t count) { shared_.erase(shared_.begin() + count, shared_.end()); }

    /// Runs at least `size` threads.
    void dispatch(const ComputePipeline& pipeline, IVec2 size, Bindings bindings = {});
    Drawing begin_drawing(const Attachments& attachments);

    int draw_calls() const { return draw_calls_; }
    std::uint64_t triangles() const { return triangles_; }
    /// How long the last `submit` waited for the GPU.
    double waited_seconds() const { return waited_seconds_; }

private:
    friend Drawing;
    using Encoder = Handle<WGPUCommandEncoder, wgpuCommandEncoderRelease>;

    Resource uniform_bytes(std::span<const std::byte> bytes);
    /// Before a pass: starts a new part if this one has its share of the frame.
    void share_out();

    Device& device_;
    /// The frame in parts, which the driver translates on as many threads.
    std::vector<Encoder> parts_;
    std::vector<WGPUCommandBuffer> translated_;
    int part_cost_ = 0;
    Handle<WGPUComputePassEncoder, wgpuComputePassEncoderRelease> compute_pass_;  ///< Open between dispatches.
    std::unique_ptr<BindGroups> bind_groups_;
    std::vector<Binding> shared_;
    std::vector<std::byte> uniform_data_;
    Buffer uniforms_;
    std::optional<std::uint64_t> last_submission_;
    int draw_calls_ = 0;
    std::uint64_t triangles_ = 0;
    double waited_seconds_ = 0;
};

}  // namespace farshore::gpu
