#include "model/gltf_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include "farshore/core/error.hpp"
#include "mesh/mesh_bytes.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

void spend(std::uint64_t& bytes_left, std::uint64_t bytes) {
    if (bytes > bytes_left) {
        throw Error("a model's buffers may have up to {} MiB in all, and its images {} MiB", max_mesh_file_bytes >> 20U,
                    max_image_bytes >> 20U);
    }
    bytes_left -= bytes;
}

/// In a URI, "%20" is a space. Some exporters write Windows' separator.
std::string file_name_of(std::string_view uri) {
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string_view digits = uri.substr(at + 1, 2);
        unsigned char byte = 0;
        const bool escape = uri[at] == '%' &&
                            std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() == 2 &&
                            byte != 0;
        name += escape ? static_cast<char>(byte) : uri[at];
        at += escape ? 2 : 0;
    }
    std::ranges::replace(name, '\\', '/');
    return name;
}

std::optional<std::string> from_base64(std::string_view text) {
    static constexpr std::uint8_t no_digit = 64;
    constexpr auto values = [] {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> table{};
        table.fill(no_digit);
        for (std::size_t value = 0; value < digits.size(); ++value) {
            table[static_cast<unsigned char>(digits[value])] = static_cast<std::uint8_t>(value);
        }
        return table;
    }();
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    unsigned bits = 0;
    unsigned held = 0;
    for (const char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::uint8_t value = values[static_cast<unsigned char>(digit)];
        if (value == no_digit) {
            return std::nullopt;
        }
        bits = bits << 6U | value;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>(bits >> held);
        }
    }
    return bytes;
}

/// The part of `bytes` from the object's "byteOffset" on.
std::string_view from_offset(std::string_view bytes, const Json& object) {
    return object.find("byteOffset") ? bytes.substr(size_in(object, "byteOffset", 0, bytes.size())) : bytes;
}

}  // namespace

std::vector<Json> list_in(const Json& object, std::string_view key) {
    const std::optional<Json> list = object.find(key);
    return list ? list->items() : std::vector<Json>{};
}

std::optional<Json> find_in(const Json& object, Json::Words keys) {
    std::optional<Json> found = object;
    for (const std::string_view key : keys) {
        found = found ? found->find(key) : std::nullopt;
    }
    return found;
}

std::size_t size_in(const Json& object, std::string_view key, std::size_t low, std::size_t high) {
    return object.at(key).integer(static_cast<long long>(low), static_cast<long long>(high));
}

std::string name_in(const Json& object) {
    const std::optional<Json> name = object.find("name");
    return name && name->is_text() ? name->text() : "";
}

void read_numbers(const Json& object, std::string_view key, std::span<double> numbers, double limit) {
    if (const std::optional<Json> list = object.find(key)) {
        const std::vector<Json> items = list->items();
        if (items.size() != numbers.size()) {
            list->refuse(fmt::format("{} numbers", numbers.size()));
        }
        std::ranges::transform(items, numbers.begin(),
                               [limit](const Json& item) { return item.number(-limit, limit); });
    }
}

GltfFile::GltfFile(InputFile& file)
    : folder_(file.path().parent_path()), bytes_(whole_mesh_file(file)), root_(open_container()) {
    if (const Json version = root_.at("asset").at("version"); !version.text().starts_with("2")) {
        version.refuse("2.0");
    }
}

Json GltfFile::open_container() {
    if (!bytes_.starts_with("glTF")) {
        return Json::parse(bytes_, "its JSON");
    }
    std::string_view rest = bytes_;
    const auto take = [&](std::size_t count) {
        if (count > rest.size()) {
            throw Error("it is cut short, at {} bytes", bytes_.size());
        }
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    };
    const auto take_word = [&] {
        std::uint32_t word = 0;
        std::memcpy(&word, take(sizeof word).data(), sizeof word);
        return word;
    };
    take(4);
    if (const std::uint32_t version = take_word(); version != 2) {
        throw Error("it is version {} of binary glTF; it must be 2", version);
    }
    take(4);
    const std::uint32_t text_size = take_word();
    take(4);
    const std::string_view text = take(text_size);
    if (rest.size() >= 8 && rest.substr(4, 3) == "BIN") {
        const std::uint32_t size = take_word();
        take(4);
        binary_chunk_ = take(size);
    }
    // Some writers pad it with zeros.
    return Json::parse(text.substr(0, text.find_last_not_of('\0') + 1), "its JSON");
}

const std::vector<Json>& GltfFile::list(const std::string& name) {
    const auto found = lists_.find(name);
    return found != lists_.end() ? found->second : lists_[name] = list_in(root_, name);
}

std::size_t GltfFile::index(const std::string& name, const Json& reference) {
    if (list(name).empty()) {
        reference.refuse(fmt::format("one of the file's {}, but it has none", name));
    }
    return reference.integer(0, std::ssize(list(name)) - 1);
}

std::string_view GltfFile::view_of(const Json& object) {
    const Json& view = item("bufferViews", object.at("bufferView"));
    const std::string_view rest = from_offset(buffer(view.at("buffer")), view);
    return from_offset(rest.substr(0, size_in(view, "byteLength", 0, rest.size())), object);
}

std::string_view GltfFile::image_bytes(const Json& image) {
    if (const std::optional<Json> uri = image.find("uri")) {
        return fetch(*uri, image_bytes_left_);
    }
    const std::string_view bytes = view_of(image);
    spend(image_bytes_left_, bytes.size());
    return bytes;
}

std::string_view GltfFile::buffer(const Json& reference) {
    const std::size_t at = index("buffers", reference);
    if (!buffers_.contains(at)) {
        const Json& entry = list("buffers")[at];
        const bool within = at == 0 && binary_chunk_ && !entry.find("uri");
        const std::string_view bytes = within ? *binary_chunk_ : fetch(entry.at("uri"), buffer_bytes_left_);
        if (const Json length = entry.at("byteLength"); length.number() > static_cast<double>(bytes.size())) {
            length.refuse(
                fmt::format("at most the {} bytes that are there; the buffer may be cut short", bytes.size()));
        }
        buffers_[at] = bytes;
    }
    return buffers_[at];
}

std::string_view GltfFile::fetch(const Json& uri, std::uint64_t& bytes_left) {
    const std::string text = uri.text();
    if (text.starts_with("data:")) {
        constexpr std::string_view mark = ";base64,";
        const std::size_t start = text.find(mark);
        std::optional<std::string> bytes =
            start == std::string::npos ? std::nullopt : from_base64(std::string_view(text).substr(start + mark.size()));
        if (!bytes) {
            uri.refuse("a file's name, or data in base64");
        }
        return fetched_.emplace_back(std::move(*bytes));
    }
    const std::string name = file_name_of(text);
    try {
        const fs::path path = fs::path(name).lexically_normal();
        if (path.empty() || path.is_absolute() || *path.begin() == ".." || name.find('\0') != std::string::npos ||
            path.begin()->string().ends_with(':')) {
            throw Error("it must be in the model's own folder, or below it");
        }
        InputFile file(folder_ / path);
        spend(bytes_left, file.size());
        return fetched_.emplace_back(file.text(0, file.size()));
    } catch (const Error& error) {
        throw Error("{} is '{:.200}': {}", uri.path(), name, error.what());
    }
}

}  // namespace farshore
