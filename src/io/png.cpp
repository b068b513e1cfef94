#include "farshore/io/png.hpp"

#include <png.h>

#include <memory>

#include "farshore/core/error.hpp"
#include "farshore/core/output_file.hpp"
#include "image_decoders.hpp"
#include "input_file.hpp"

namespace farshore {
namespace {

/// `begin` opens it with libpng.
Image decode(FunctionRef<int(png_image&)> begin, PixelCheck check) {
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
    if (begin(png) == 0) {
        throw Error("it is not a readable PNG ({})", png.message);
    }
    check_image_size(png.width, png.height);
    const std::size_t count = std::size_t{png.width} * png.height;
    check(count);

    Image image{.width = static_cast<int>(png.width), .height = static_cast<int>(png.height)};
    image.pixels.resize(count);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
        throw Error("the PNG is truncated or damaged ({})", png.message);
    }
    return image;
}

/// Libpng would bend every value by that chunk, a normal map's too.
std::string without_gamma(std::string_view bytes) {
    constexpr std::size_t signature = 8;
    constexpr std::size_t frame = 12;
    std::string kept(bytes);
    for (std::size_t at = signature; at + frame <= kept.size();) {
        const std::size_t size = frame + png_get_uint_32(reinterpret_cast<png_const_bytep>(&kept[at]));
        if (kept.compare(at + 4, 4, "gAMA") == 0) {
            return kept.erase(at, size);
        }
        at += size;
    }
    return kept;
}

std::vector<std::byte> encode(const Image& image) {
    check_image_size(image.width, image.height);
    if (image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
        throw Error("a {} x {} image cannot have {} pixels", image.width, image.height, image.pixels.size());
    }
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::byte> bytes(size);
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
        throw Error("{}", png.message);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace

void check_image_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1 || width > max_image_side || height > max_image_side) {
        throw Error("the image is {} x {}; each side must be from 1 to {} pixels", width, height, max_image_side);
    }
}

Image decode_png(std::string_view bytes, PixelCheck check) {
    const std::string plain = without_gamma(bytes);
    return decode([&](png_image& png) { return png_image_begin_read_from_memory(&png, plain.data(), plain.size()); },
                  check);
}

Image read_png(const std::filesystem::path& path) {
    try {
        const InputFile file(path);
        return decode([&](png_image& png) { return png_image_begin_read_from_file(&png, path.c_str()); },
                      // A pixel may be a single bit.
                      [&](std::size_t pixels) { file.check_can_inflate_to(pixels / 8); });
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

void write_png(const std::filesystem::path& path, const Image& image) {
    std::vector<std::byte> bytes;
    try {
        bytes = encode(image);
    } catch (const Error& error) {
        throw Error("cannot write '{}': {}", path.string(), error.what());
    }
    write_file(path, bytes);
}

}  // namespace farshore
