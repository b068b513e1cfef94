#pragma once

#include "farshore/core/text_file.hpp"
#include "farshore/io/model.hpp"
#include "input_file.hpp"

namespace farshore {

inline bool is_gltf(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".gltf" || extension == ".glb";
}

/// The work of `import_model`.
ModelData import_gltf(InputFile& input, const ModelOptions& options);

}  // namespace farshore
