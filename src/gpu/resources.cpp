#include "farshore/gpu/resources.hpp"

#include <algorithm>
#include <bit>

#include "farshore/core/error.hpp"

namespace farshore::gpu {
namespace {

WGPUExtent3D extent(IVec2 size, int depth = 1) {
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), static_cast<std::uint32_t>(depth)};
}

WGPUTexture create_texture(Device& device, const TextureShape& shape) {
    if (std::min(shape.size.x, shape.size.y) < 1 || std::max(shape.size.x, shape.size.y) > device.max_texture_size()) {
        throw Error("an image of {}x{} pixels cannot be drawn; on {}, each side must be from 1 to {}", shape.size.x,
                    shape.size.y, device.name(), device.max_texture_size());
    }
    const WGPUTextureDescriptor descriptor{
        .usage = shape.usage,
        .dimension = shape.depth > 1 ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
        .size = extent(shape.size, shape.depth * shape.layers),
        .format = shape.format,
        .mipLevelCount = static_cast<std::uint32_t>(shape.mip_levels),
        .sampleCount = 1};
    return wgpuDeviceCreateTexture(device, &descriptor);
}

}  // namespace

Texture::Texture(Device& device, const TextureShape& shape) : Texture(create_texture(device, shape), shape) {
    device.check();
}

Texture::Texture(WGPUTexture texture, const TextureShape& shape)
    : shape_(shape), texture_(texture), view_(wgpuTextureCreateView(texture, nullptr)) {
    for (int level = 0; shape.mip_levels > 1 && level < shape.mip_levels; ++level) {
        const WGPUTextureViewDescriptor descriptor{.baseMipLevel = static_cast<std::uint32_t>(level),
                                                   .mipLevelCount = 1,
                                                   .arrayLayerCount = static_cast<std::uint32_t>(shape.layers)};
        mips_.emplace_back(wgpuTextureCreateView(texture, &descriptor));
    }
}

void Texture::write(Device& device, IVec2 corner, IVec2 size, std::span<const std::byte> texels, std::size_t row_bytes,
                    int level, int layer) const {
    const WGPUTexelCopyTextureInfo destination{
        .texture = texture_,
        .mipLevel = static_cast<std::uint32_t>(level),
        .origin = {static_cast<std::uint32_t>(corner.x), static_cast<std::uint32_t>(corner.y),
                   static_cast<std::uint32_t>(layer)}};
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = static_cast<std::uint32_t>(row_bytes),
                                           .rowsPerImage = WGPU_COPY_STRIDE_UNDEFINED};
    const WGPUExtent3D written = extent(size);
    wgpuQueueWriteTexture(device.queue(), &destination, texels.data(), texels.size(), &layout, &written);
}

void Texture::read(Device& device, std::span<std::byte> texels) const {
    constexpr std::size_t row_alignment = 256;
    const std::size_t row_bytes = texels.size() / shape_.size.y;
    const std::size_t padded = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
    const Buffer staging(device, WGPUBufferUsage_MapRead, padded * shape_.size.y);

    const Handle<WGPUCommandEncoder, wgpuCommandEncoderRelease> encoder(
        wgpuDeviceCreateCommandEncoder(device, nullptr));
    const WGPUTexelCopyTextureInfo source{.texture = texture_};
    const WGPUTexelCopyBufferInfo destination{
        .layout = {.bytesPerRow = static_cast<std::uint32_t>(padded), .rowsPerImage = WGPU_COPY_STRIDE_UNDEFINED},
        .buffer = staging.raw()};
    const WGPUExtent3D size = extent(shape_.size);
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &size);
    const Handle<WGPUCommandBuffer, wgpuCommandBufferRelease> finished(wgpuCommandEncoderFinish(encoder, nullptr));
    device.check();
    WGPUCommandBuffer copy = finished;
    wgpuQueueSubmit(device.queue(), 1, &copy);

    wgpuBufferMapAsync(staging.raw(), WGPUMapMode_Read, 0, staging.size(),
                       {.mode = WGPUCallbackMode_AllowProcessEvents,
                        .callback = [](WGPUMapAsyncStatus, WGPUStringView, void*, void*) {}});
    device.poll(true);
    device.check();
    const auto* rows = static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(staging.raw(), 0, staging.size()));
    for (int row = 0; row < shape_.size.y; ++row) {
        std::copy_n(rows + row * padded, row_bytes, &texels[row * row_bytes]);
    }
}

Buffer::Buffer(Device& device, WGPUBufferUsage usage, std::size_t size) : usage_(usage), size_(size) {
    const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
    buffer_ = decltype(buffer_)(wgpuDeviceCreateBuffer(device, &descriptor));
    device.check();
}

void Buffer::reserve(Device& device, std::size_t bytes) {
    if (bytes > size_) {
        *this = Buffer(device, usage_, std::bit_ceil(bytes));
    }
}

void Buffer::write_at(Device& device, std::size_t offset, std::span<const std::byte> bytes) const {
    if (!bytes.empty()) {
        wgpuQueueWriteBuffer(device.queue(), buffer_, offset, bytes.data(), bytes.size());
    }
}

void Buffer::write_bytes(Device& device, std::span<const std::byte> bytes) {
    reserve(device, bytes.size());
    write_at(device, 0, bytes);
}

Sampler make_sampler(Device& device, const SamplerSettings& settings) {
    const WGPUSamplerDescriptor descriptor{.addressModeU = settings.wrap,
                                           .addressModeV = settings.wrap,
                                           .addressModeW = settings.wrap,
                                           .magFilter = WGPUFilterMode_Linear,
                                           .minFilter = WGPUFilterMode_Linear,
                                           .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                           .lodMaxClamp = 32,
                                           .compare = settings.compare,
                                           .maxAnisotropy = settings.anisotropy};
    return Sampler(wgpuDeviceCreateSampler(device, &descriptor));
}

}  // namespace farshore::gpu
