#pragma once

#include <deque>
#include <map>
#include <set>

#include "farshore/core/json.hpp"
#include "farshore/io/mesh.hpp"
#include "input_file.hpp"

namespace farshore {

inline constexpr std::uint64_t max_image_bytes = std::uint64_t{1} << 30U;

/// Empty if the object has no such key.
std::vector<Json> list_in(const Json& object, std::string_view key);
/// Follows keys down through objects, for as long as they are there.
std::optional<Json> find_in(const Json& object, Json::Words keys);
std::size_t size_in(const Json& object, std::string_view key, std::size_t low, std::size_t high);
std::string name_in(const Json& object);
/// Sets `numbers` if the object has the key, which must then have just as many.
void read_numbers(const Json& object, std::string_view key, std::span<double> numbers, double limit = 1e9);

/// A glTF file's JSON, and the bytes that it refers to, which are read when first asked for and last as long as this.
class GltfFile {
public:
    explicit GltfFile(InputFile& file);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    const Json& root() const { return root_; }
    /// One of the document's lists, such as "nodes".
    const std::vector<Json>& list(const std::string& name);
    /// Checks a reference into that list.
    std::size_t index(const std::string& name, const Json& reference);
    const Json& item(const std::string& name, const Json& reference) { return list(name)[index(name, reference)]; }

    /// The bytes of the object's "bufferView", from its "byteOffset" on.
    std::string_view view_of(const Json& object);
    /// From its view or its URI.
    std::string_view image_bytes(const Json& image);

    /// What was left out, in words.
    std::set<std::string> notes;

private:
    Json open_container();
    std::string_view buffer(const Json& reference);
    std::string_view fetch(const Json& uri, std::uint64_t& bytes_left);

    std::filesystem::path folder_;
    std::string bytes_;
    std::optional<std::string_view> binary_chunk_;
    Json root_;
    std::map<std::string, std::vector<Json>> lists_;
    std::map<std::size_t, std::string_view> buffers_;
    std::deque<std::string> fetched_;
    std::uint64_t buffer_bytes_left_ = max_mesh_file_bytes;
    std::uint64_t image_bytes_left_ = max_image_bytes;
};

}  // namespace farshore
