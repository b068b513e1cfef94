#pragma once

#include <array>

#include "farshore/core/material.hpp"
#include "model/gltf_file.hpp"

namespace farshore {

/// Which of a mesh's texture coordinates a map uses, and how they are moved.
struct UvSource {
    std::size_t set = 0;
    glm::dmat3x2 transform{1};

    bool operator==(const UvSource&) const = default;
};

/// Reads those of a file's materials that are used, and then their images.
class MaterialReader {
public:
    /// Unless they are `wanted`, all are the default.
    MaterialReader(GltfFile& file, bool wanted) : file_(file), wanted_(wanted) {}

    /// The place of a primitive's material in what `finish` returns.
    std::size_t add(const Json& primitive);
    /// A `Material` has one for all its maps.
    UvSource uv_source(std::size_t material) const { return uv_sources_[material].value_or(UvSource{}); }
    std::vector<Material> finish();

private:
    struct WaitingImage {
        std::string name;
        std::string_view bytes;
        std::shared_ptr<Image> image;
    };

    /// These fill in the newest material.
    void read(const Json& entry);
    void read_base(const Json& entry);
    TextureHandle map_in(const Json& object, std::string_view key);
    TextureHandle image(const Json& reference);

    GltfFile& file_;
    bool wanted_;
    std::map<std::optional<std::size_t>, std::size_t> places_;
    std::vector<Material> materials_;
    std::vector<std::optional<UvSource>> uv_sources_;
    std::map<std::size_t, WaitingImage> images_;
};

}  // namespace farshore
