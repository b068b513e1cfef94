#include "farshore/core/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "farshore/core/error.hpp"

namespace farshore {
namespace {

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string from_utf16(std::string_view bytes, std::string_view name) {
    const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units.push_back(static_cast<char16_t>(256 * static_cast<unsigned char>(bytes[at + high]) +
                                              static_cast<unsigned char>(bytes[at + 1 - high])));
    }
    try {
        // A path is the standard library's one converter between encodings that is not deprecated.
        return std::filesystem::path(units).string();
    } catch (const std::filesystem::filesystem_error&) {
        throw Error("{}: its UTF-16 is broken; save it as UTF-8", name);
    }
}

}  // namespace

std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
    const std::string name = path.string();
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        throw Error("{}: it is a directory, not a file", name);
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        throw Error("{}: it cannot be opened: {}", name, std::generic_category().message(errno));
    }
    std::string bytes;
    for (std::array<char, 1U << 14U> block{}; stream.read(block.data(), block.size()).gcount() > 0;) {
        bytes.append(block.data(), stream.gcount());
        if (!is_utf16(bytes) && bytes.find('\0', bytes.size() - stream.gcount()) != std::string::npos) {
            break;  // It is not text, however much more there is.
        }
        if (bytes.size() > max_bytes) {
            throw Error("{}: it is longer than the limit of {} bytes", name, max_bytes);
        }
    }
    if (stream.bad()) {
        throw Error("{}: reading failed at byte {}", name, bytes.size());
    }
    return decode_text(bytes, name);
}

std::string decode_text(std::string_view bytes, std::string_view name) {
    std::string converted;
    if (is_utf16(bytes)) {
        converted = from_utf16(bytes, name);
        bytes = converted;
    } else if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    if (trimmed(bytes).empty()) {
        throw Error("{}: the file is empty", name);
    }
    if (const std::size_t zero = bytes.find('\0'); zero != std::string_view::npos) {
        throw Error("{}: it is not text (byte {} is zero); save it as UTF-8 text", name, zero);
    }
    std::string text;
    text.reserve(bytes.size());
    char previous = 0;
    for (const char byte : bytes) {
        if (byte != '\n' || previous != '\r') {
            text.push_back(byte == '\r' ? '\n' : byte);
        }
        previous = byte;
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::array<std::string_view, 5> spaces{" ", "\t", "\n", "\r", "\xC2\xA0"};
    const auto is_ink = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (!text.empty() && is_ink(text.front()) && is_ink(text.back())) {
        return text;
    }
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : spaces) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
}

}  // namespace farshore
