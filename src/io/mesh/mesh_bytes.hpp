#pragma once

#include <string>

#include "input_file.hpp"

namespace farshore {

struct MeshBytes {
    std::string extension;  ///< In lower case, with no dot.
    std::string bytes;
};

/// An STL or OBJ file in the one spelling that assimp reads right. Throws for what it would misread, or choke on.
MeshBytes checked_mesh_bytes(InputFile& file);

/// Throws if the file is longer than a mesh's may be.
std::string whole_mesh_file(InputFile& file);

}  // namespace farshore
