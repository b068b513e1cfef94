#pragma once

#include <cstdint>
#include <filesystem>

#include "farshore/core/mesh_data.hpp"

namespace farshore {

enum class UpAxis { y, z };

struct MeshOptions {
    UpAxis up = UpAxis::y;  ///< The file's. With Z up, its (x, y, z) becomes (x, z, -y).
    double scale = 1;       ///< Metres in one of the file's units.
};

inline constexpr std::uint64_t max_mesh_file_bytes = std::uint64_t{256} << 20U;
inline constexpr std::size_t max_mesh_triangles = 2'000'000;

/// The triangles of an STL, OBJ or glTF 2 file (.gltf or .glb), placed as in its scene. For a glTF file's materials and
/// nodes, see `import_model`. Throws `Error`, naming the file.
MeshData import_mesh(const std::filesystem::path& path, const MeshOptions& options = {});

}  // namespace farshore
