#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "farshore/core/math.hpp"
#include "farshore/gpu/device.hpp"

namespace farshore::gpu {

/// The usages of a texture that shaders read and that is filled by drawing, by compute, or from the CPU.
inline constexpr WGPUTextureUsage drawn =
    WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc;
inline constexpr WGPUTextureUsage computed =
    WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopySrc;
inline constexpr WGPUTextureUsage uploaded = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst;

struct TextureShape {
    IVec2 size{1};
    WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float;
    WGPUTextureUsage usage = computed;
    int mip_levels = 1;
    int depth = 1;   ///< Above 1, the texture is a volume.
    int layers = 1;  ///< Above 1, it is an array.

    IVec2 mip_size(int level) const { return glm::max(size >> level, 1); }
    bool operator==(const TextureShape&) const = default;
};

using TextureView = Handle<WGPUTextureView, wgpuTextureViewRelease>;

class Texture {
public:
    Texture() = default;
    /// Starts as zeros.
    Texture(Device& device, const TextureShape& shape);
    /// Takes over one reference to a texture made elsewhere.
    Texture(WGPUTexture texture, const TextureShape& shape);

    explicit operator bool() const { return texture_ != nullptr; }
    WGPUTexture raw() const { return texture_; }
    const TextureShape& shape() const { return shape_; }
    WGPUTextureView view() const { return view_; }
    WGPUTextureView mip(int level) const { return mips_.empty() ? view_ : mips_[level]; }

    /// Replaces a rectangle before the next submit. `texels` starts at its corner and has `row_bytes` a row.
    void write(Device& device, IVec2 corner, IVec2 size, std::span<const std::byte> texels, std::size_t row_bytes,
               int level = 0, int layer = 0) const;

    /// Waits for the GPU, and returns the first level row after row. `Texel` must have the format's size.
    template <class Texel>
    std::vector<Texel> read(Device& device) const {
        std::vector<Texel> texels(static_cast<std::size_t>(shape_.size.x) * shape_.size.y);
        read(device, std::as_writable_bytes(std::span(texels)));
        return texels;
    }

private:
    void read(Device& device, std::span<std::byte> texels) const;

    TextureShape shape_;
    Handle<WGPUTexture, wgpuTextureRelease> texture_;
    TextureView view_;
    std::vector<TextureView> mips_;
};

class Buffer {
public:
    Buffer(Device& device, WGPUBufferUsage usage, std::size_t size = 256);

    WGPUBuffer raw() const { return buffer_; }
    std::size_t size() const { return size_; }

    /// Replaces the contents before the next submit, growing if need be. The bytes must be a multiple of four.
    template <class T>
    void write(Device& device, std::span<const T> values) {
        write_bytes(device, std::as_bytes(values));
    }
    /// Replaces a part, which must fit.
    void write_at(Device& device, std::size_t offset, std::span<const std::byte> bytes) const;
    /// Grows if need be, and then loses its contents.
    void reserve(Device& device, std::size_t bytes);

private:
    void write_bytes(Device& device, std::span<const std::byte> bytes);

    Handle<WGPUBuffer, wgpuBufferRelease> buffer_;
    WGPUBufferUsage usage_;
    std::size_t size_;
};

using Sampler = Handle<WGPUSampler, wgpuSamplerRelease>;

/// Filters linearly within and between levels.
struct SamplerSettings {
    WGPUAddressMode wrap = WGPUAddressMode_ClampToEdge;
    WGPUCompareFunction compare = WGPUCompareFunction_Undefined;
    std::uint16_t anisotropy = 1;
};

Sampler make_sampler(Device& device, const SamplerSettings& settings);

}  // namespace farshore::gpu
