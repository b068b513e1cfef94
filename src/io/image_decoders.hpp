#pragma once

#include <cstdint>
#include <string_view>

#include "farshore/core/function_ref.hpp"
#include "farshore/core/image.hpp"

namespace farshore {

/// Given an image's number of pixels before any memory is taken for them. It may throw.
using PixelCheck = FunctionRef<void(std::size_t)>;

/// Throws unless each side is from 1 to `max_image_side`.
void check_image_size(std::int64_t width, std::int64_t height);

/// These give the values as stored, whatever gamma or colour profile the file names, as glTF asks.
Image decode_png(std::string_view bytes, PixelCheck check);
Image decode_jpeg(std::string_view bytes, PixelCheck check);

}  // namespace farshore
