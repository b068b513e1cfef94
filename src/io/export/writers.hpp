#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "farshore/core/mesh_data.hpp"
#include "farshore/core/output_file.hpp"
#include "farshore/core/progress.hpp"
#include "farshore/terrain/height_field.hpp"

/// These write a file's bytes, and leave it to be committed.
namespace farshore {

void write_geotiff(OutputFile& file, const HeightField& field, const Progress& progress);
void write_exr(OutputFile& file, const HeightField& field, const Progress& progress);

/// Values lie row after row.
void write_grey_png(OutputFile& file, IVec2 size, std::span<const std::uint16_t> values, const Progress& progress);
/// One channel for grey, or four, each whole before the next. A title is ASCII.
void write_planar_png(OutputFile& file, IVec2 size, std::span<const std::uint8_t> planes, const Progress& progress,
                      std::string_view title = {});
/// Whether `write_planar_png` made the file, with that title. Not so once an editor has saved it, title and all.
bool is_own_png(const std::filesystem::path& path, std::string_view title);

void write_glb(OutputFile& file, const MeshData& mesh);
/// `buffer_name` is of the second file, which lies beside the first.
void write_gltf(OutputFile& file, OutputFile& buffer, const std::string& buffer_name, const MeshData& mesh);

}  // namespace farshore
