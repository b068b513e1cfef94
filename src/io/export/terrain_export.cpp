#include "farshore/io/terrain_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <ranges>

#include "elevation/sidecar.hpp"
#include "export/writers.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/core/text_file.hpp"
#include "farshore/terrain/resample.hpp"
#include "farshore/terrain/simplify.hpp"
#include "farshore/terrain/terrain_file.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

enum class Format { geotiff, png, r16, exr, r32, glb, gltf, native };

Format format_of(const fs::path& path) {
    using enum Format;
    constexpr std::array<std::pair<std::string_view, Format>, 10> formats{{{".tif", geotiff},
                                                                           {".tiff", geotiff},
                                                                           {".png", png},
                                                                           {".r16", r16},
                                                                           {".raw", r16},
                                                                           {".exr", exr},
                                                                           {".r32", r32},
                                                                           {".glb", glb},
                                                                           {".gltf", gltf},
                                                                           {terrain_file_extension, native}}};
    const std::string ending = lower_case(path.extension().string());
    for (const auto& [known, format] : formats) {
        if (ending == known) {
            return format;
        }
    }
    throw Error("cannot write '{}': the name must end in .farshore, .tif, .png, .r16, .raw, .exr, .r32, .glb or .gltf",
                path.string());
}

void keep_source(const fs::path& path, const ExportSettings& settings) {
    if (std::error_code missing; fs::equivalent(path, settings.source, missing)) {
        throw Error("cannot write '{}': it is the file that was opened, which is never replaced; choose another name",
                    path.string());
    }
}

/// Only letters, digits and the like, so that a layer's name cannot lead out of the folder.
std::string as_file_name(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, '_');
    return name;
}

class Exporter {
public:
    Exporter(const fs::path& path, const Terrain& terrain, const ExportSettings& settings)
        : path_(path), terrain_(terrain), settings_(settings), size_(terrain.columns(), terrain.rows()) {
        const Bounds bounds = terrain.bounds();
        result_ = {.size = size_,
                   .cell_size = terrain.cell_size(),
                   .heights = {static_cast<float>(bounds.low.y), static_cast<float>(bounds.high.y)}};
    }

    Exported write(std::span<const ScatterSettings> scatters, const Progress& progress) {
        const Format format = format_of(path_);
        const double weights_share = settings_.weights == WeightMaps::none ? 0 : 0.7;
        write_weights(progress.part(0, weights_share));
        const Progress main = progress.part(weights_share, 1);
        bool without_holes = false;
        if (format == Format::native) {
            save_terrain(path_, terrain_, scatters, main);
            result_.files.push_back(path_);
        } else if (format == Format::glb || format == Format::gltf) {
            write_mesh(format, main);
        } else {
            write_heights(format, main);
            write_holes();
            without_holes = !terrain_.has_holes();
        }
        progress(1);
        std::ranges::for_each(files_, &OutputFile::commit);
        if (without_holes) {
            clear_old_holes();
        }
        return std::move(result_);
    }

private:
    OutputFile& open(const fs::path& path) {
        keep_source(path, settings_);
        result_.files.push_back(path);
        return files_.emplace_back(path);
    }

    fs::path beside(const std::string& ending) const { return fs::path(path_).replace_extension(ending); }

    void write_heights(Format format, const Progress& progress) {
        const HeightField& field = terrain_.field();
        OutputFile& file = open(path_);
        if (format == Format::geotiff) {
            write_geotiff(file, field, progress);
            return;
        }
        Sidecar sidecar{size_, field.cell_size};
        if (format == Format::exr) {
            write_exr(file, field, progress);
        } else if (format == Format::r32) {
            file.write(std::as_bytes(terrain_.heights()));
        } else {
            const std::vector<std::uint16_t> shades = quantise();
            sidecar.height_range = result_.heights;
            format == Format::png ? write_grey_png(file, size_, shades, progress)
                                  : file.write(std::as_bytes(std::span(shades)));
        }
        open(sidecar_path(path_)).write(sidecar_text(sidecar));
        if (std::ranges::find(field.no_data, true) != field.no_data.end()) {
            result_.notes.emplace_back("this format has no no-data, so those samples have their filled heights");
        }
    }

    std::vector<std::uint16_t> quantise() {
        Range& range = result_.heights;
        range.high += range.span() > 0 ? 0.0F : 1.0F;
        const double step = (double{range.high} - range.low) / 65535;
        result_.max_error = static_cast<float>(step / 2);
        std::vector<std::uint16_t> shades(terrain_.heights().size());
        std::ranges::transform(terrain_.heights(), shades.begin(), [&](double height) {
            return static_cast<std::uint16_t>(std::lrint((height - range.low) / step));
        });
        return shades;
    }

    void write_mesh(Format format, const Progress& progress) {
        result_.max_error = settings_.max_error.value_or(result_.heights.span() / 1000);
        const MeshData mesh = simplify(terrain_, result_.max_error, progress);
        if (mesh.indices.empty()) {
            throw Error("cannot write '{}': the terrain is all holes, so its mesh is empty", path_.string());
        }
        result_.triangles = mesh.indices.size() / 3;
        OutputFile& file = open(path_);
        format == Format::glb ? write_glb(file, mesh)
                              : write_gltf(file, open(beside("bin")), beside("bin").filename(), mesh);
    }

    void write_holes() {
        if (terrain_.has_holes()) {
            std::vector<std::uint8_t> mask(terrain_.heights().size());
            terrain_.data().holes.get(terrain_.samples(), mask);
            std::ranges::replace(mask, 1, 255);
            write_planar_png(open(beside("holes.png")), size_, mask, {}, holes_title());
        }
    }

    /// Maps that differ only in their ending share the name of their holes, so those say which they are for.
    std::string holes_title() const { return "Holes of the Farshore " + path_.extension().string() + " of this name"; }

    /// Removes the holes that an earlier export gave this same map, and points out any others.
    void clear_old_holes() {
        const fs::path holes = beside("holes.png");
        std::error_code failed;
        if (!fs::exists(holes, failed)) {
            return;
        }
        const bool removed = is_own_png(holes, holes_title()) && !fs::equivalent(holes, settings_.source, failed) &&
                             fs::remove(holes, failed);
        result_.notes.push_back(
            fmt::format("the terrain has no holes, so '{}' {}", holes.filename().string(),
                        removed ? "of the earlier export was removed" : "is not of this map; it was left as it is"));
    }

    /// A plane for each layer, and blank ones up to a multiple of four. A sample's shades add up to just 255.
    std::vector<std::uint8_t> weight_planes(const Progress& progress) const {
        constexpr int band_rows = 256;
        const std::size_t area = terrain_.heights().size();
        const std::size_t layers = terrain_.layers().size();
        std::vector<std::uint8_t> planes(area * ((layers + 3) / 4 * 4));
        for (int first = 0; first < size_.y; first += band_rows) {
            progress(first, size_.y);
            parallel_for(std::min(band_rows, size_.y - first), 1, [&](int row, int) {
                for (IVec2 at(0, first + row); at.x < size_.x; ++at.x) {
                    const LayerWeights weights = terrain_.layer_weights_at(terrain_.sample_to_world(at));
                    float sum = 0;
                    long given = 0;
                    for (std::size_t layer = 0; layer < layers; ++layer) {
                        const long due = std::lrint(255 * (sum += weights[layer]));
                        planes[layer * area + terrain_.samples().index_of(at.x, at.y)] =
                            due - std::exchange(given, due);
                    }
                }
            });
        }
        return planes;
    }

    void write_weights(const Progress& progress) {
        if (settings_.weights == WeightMaps::none) {
            return;
        }
        const std::vector<std::uint8_t> planes = weight_planes(progress.part(0, 0.5));
        const bool grey = settings_.weights == WeightMaps::grey;
        const std::size_t bytes = terrain_.heights().size() * (grey ? 1 : 4);
        const std::size_t count = grey ? terrain_.layers().size() : planes.size() / bytes;
        for (std::size_t index = 0; index < count; ++index) {
            std::string name = grey ? as_file_name(terrain_.layers()[index].name) : fmt::format("splat{}", index);
            while (name.empty() || name == "holes" || std::ranges::count(result_.files, beside(name + ".png")) > 0) {
                name += std::to_string(index);
            }
            const double share = 0.5 / static_cast<double>(count);
            write_planar_png(open(beside(name + ".png")), size_, std::span(planes).subspan(index * bytes, bytes),
                             progress.part(0.5 + share * index, 0.5 + share * (index + 1)));
        }
    }

    const fs::path& path_;
    const Terrain& terrain_;
    const ExportSettings& settings_;
    IVec2 size_;
    Exported result_;
    std::deque<OutputFile> files_;
};

}  // namespace

IVec2 size_for(GameEngine engine, IVec2 size) {
    const auto fitting = [&](std::initializer_list<int> sides) {
        const auto* side = std::ranges::lower_bound(sides, std::max(size.x, size.y));
        return IVec2(side == sides.end() ? std::ranges::max(sides) : *side);
    };
    switch (engine) {
        case GameEngine::godot:
            return fitting({256, 512, 1024, 2048, 4096, 8192, 16384});
        case GameEngine::unity:
            return fitting({33, 65, 129, 257, 513, 1025, 2049, 4097});
        default:
            return fitting({127, 253, 505, 1009, 2017, 4033, 8129});
    }
}

void check_export(const fs::path& path, const ExportSettings& settings) {
    format_of(path);
    keep_source(path, settings);
    check_writable(path);
    require_within("the mesh's greatest error in metres", settings.max_error.value_or(0), 0, 2 * Terrain::max_height);
}

Exported export_terrain(const fs::path& path, const Terrain& terrain, const ExportSettings& settings,
                        std::span<const ScatterSettings> scatters, const Progress& progress) {
    check_export(path, settings);
    if (!settings.size || settings.size == IVec2(terrain.columns(), terrain.rows())) {
        return Exporter(path, terrain, settings).write(scatters, progress);
    }
    const Terrain resampled(resample(terrain, *settings.size));
    return Exporter(path, resampled, settings).write(scatters, progress);
}

}  // namespace farshore
