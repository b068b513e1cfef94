#include <turbojpeg.h>

#include <memory>
#include <new>

#include "farshore/core/error.hpp"
#include "image_decoders.hpp"

namespace farshore {

Image decode_jpeg(std::string_view bytes, PixelCheck check) {
    // Encoders write about ten. Thousands would take minutes.
    constexpr int max_scans = 100;
    const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tjhandle jpeg = owner.get();
    if (!jpeg) {
        throw std::bad_alloc();
    }
    tj3Set(jpeg, TJPARAM_SCANLIMIT, max_scans);
    tj3Set(jpeg, TJPARAM_STOPONWARNING, 1);
    const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
    if (tj3DecompressHeader(jpeg, data, bytes.size()) != 0) {
        throw Error("it is not a readable JPEG ({})", tj3GetErrorStr(jpeg));
    }
    Image image{.width = tj3Get(jpeg, TJPARAM_JPEGWIDTH), .height = tj3Get(jpeg, TJPARAM_JPEGHEIGHT)};
    check_image_size(image.width, image.height);
    const std::size_t count = static_cast<std::size_t>(image.width) * image.height;
    check(count);
    image.pixels.resize(count);
    if (tj3Decompress8(jpeg, data, bytes.size(), reinterpret_cast<unsigned char*>(image.pixels.data()), 0, TJPF_RGBA) !=
        0) {
        throw Error("the JPEG is truncated or damaged, or is not 8-bit RGB or grey ({})", tj3GetErrorStr(jpeg));
    }
    return image;
}

}  // namespace farshore
