#include <algorithm>
#include <cstring>
#include <fstream>

#include "farshore/core/require.hpp"
#include "file/records.hpp"
#include "validate.hpp"

namespace farshore {
namespace {

/// Takes fields from a section's contents. Whatever is left over is a newer version's.
class Record {
public:
    explicit Record(const Section& section) : tag_(section.tag), left_(section.contents) {}

    void operator()(auto&... fields) { (take(fields), ...); }

    template <class T>
    T next() {
        T value{};
        take(value);
        return value;
    }

    /// Checks that the values are there before it makes room for them.
    template <class Container>
    void append(Container& values, std::size_t count) {
        const std::span<const std::byte> bytes = take_bytes(count * sizeof(typename Container::value_type));
        values.resize(values.size() + count);
        std::ranges::copy(bytes, std::as_writable_bytes(std::span(values).last(count)).begin());
    }

private:
    std::span<const std::byte> take_bytes(std::size_t count) {
        if (count > left_.size()) {
            throw Error("it is damaged: a {} section is too short", tag_);
        }
        return std::exchange(left_, left_.subspan(count)).first(count);
    }

    template <class T>
    void take(T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        std::memcpy(&value, take_bytes(sizeof(T)).data(), sizeof(T));
    }
    void take(bool& value) { value = next<std::uint32_t>() != 0; }
    void take(std::optional<float>& value) {
        const bool present = next<bool>();
        const auto number = next<float>();
        value = present ? std::optional(number) : std::nullopt;
    }
    void take(std::string& text) { append(text, next<std::uint32_t>()); }
    void take(std::vector<std::string>& texts) {
        const auto count = next<std::uint32_t>();
        require_within("the number of names in a list", count, 0, 1024);
        texts.resize(count);
        std::ranges::for_each(texts, [this](std::string& text) { take(text); });
    }

    std::string_view tag_;
    std::span<const std::byte> left_;
};

class Reader {
public:
    Reader(FunctionRef<void(std::span<std::byte>)> source, std::uint64_t size) : sections_(source, size) {}

    TerrainFile read(const Progress& progress) {
        read_grid(sections_.next());
        for (Section section = sections_.next(); section.tag != "END."; section = sections_.next()) {
            read_section(section);
            progress(static_cast<double>(sections_.offset()), static_cast<double>(sections_.size()));
        }
        if (sections_.offset() != sections_.size()) {
            throw Error("it is damaged: {} bytes follow its end", sections_.size() - sections_.offset());
        }
        validate_terrain(file_.terrain);
        progress(1);
        return std::move(file_);
    }

private:
    SampleRect samples() const { return {0, 0, field_.columns, field_.rows}; }

    void read_grid(const Section& section) {
        if (section.tag != "GRID") {
            throw Error("it is damaged: its first section is {}, not GRID", section.tag);
        }
        Record record(section);
        grid_fields(record, file_.terrain);
        validate_grid(field_.columns, field_.rows, field_.cell_size, file_.terrain.centre);
        constexpr std::uint64_t best_deflate_ratio = 1032;
        if (samples().area() * sizeof(float) / best_deflate_ratio > sections_.size()) {
            throw Error("it is truncated: {} bytes cannot hold {} x {} heights", sections_.size(), field_.columns,
                        field_.rows);
        }
        field_.heights.reserve(samples().area());
    }

    void read_section(const Section& section) {
        Record record(section);
        TerrainData& terrain = file_.terrain;
        const std::string& tag = section.tag;
        if (tag == "GEOR") {
            georeference_fields(record, field_.georeference.emplace());
        } else if (tag == "LAYR") {
            require_within("the number of terrain layers", terrain.layers.size() + 1, 1, max_layers);
            layer_fields(record, terrain.layers.emplace_back());
        } else if ((tag == "ALBD" || tag == "NORM") && !terrain.layers.empty()) {
            (tag == "ALBD" ? terrain.layers.back().albedo_map : terrain.layers.back().normal_map) = read_map(record);
        } else if (tag == "SCAT") {
            require_within("the number of scatters", file_.scatters.size() + 1, 1, max_saved_scatters);
            scatter_fields(record, file_.scatters.emplace_back());
        } else if (tag == "HGHT") {
            read_heights(record);
        } else if (tag == "NODA") {
            read_tiles<std::uint8_t>(record, [&](SampleRect tile, auto marks) { mark_no_data(tile, marks); });
        } else if (tag == "PANT") {
            read_tiles<Paint>(record, [&](SampleRect tile, auto paint) { terrain.paint.set(tile, paint); });
        } else if (tag == "HOLE") {
            read_tiles<std::uint8_t>(record, [&](SampleRect tile, auto holes) { terrain.holes.set(tile, holes); });
        } else if (section.required) {
            throw Error("its {} section needs a newer Farshore", tag);
        } else if (file_.notes.empty()) {
            file_.notes.push_back("it has sections from a newer Farshore, such as " + tag + ", which saving will drop");
        }
    }

    static std::shared_ptr<const Image> read_map(Record& record) {
        Image image;
        record(image.width, image.height);
        require_within("the width of a layer's map", image.width, 1, max_layer_texture_side);
        require_within("the height of a layer's map", image.height, 1, max_layer_texture_side);
        record.append(image.pixels, static_cast<std::size_t>(image.width) * image.height);
        return std::make_shared<const Image>(std::move(image));
    }

    void read_heights(Record& record) {
        const auto rows_read = static_cast<double>(field_.heights.size()) / field_.columns;
        require_within("the first row of a HGHT section", record.next<int>(), rows_read, rows_read);
        const int rows = record.next<int>();
        require_within("the number of rows in a HGHT section", rows, 1, field_.rows - rows_read);
        record.append(field_.heights, static_cast<std::size_t>(rows) * field_.columns);
    }

    template <class T>
    void read_tiles(Record& record, const auto& take) const {
        constexpr int side = file_tile_side;
        if (field_.heights.size() != samples().area()) {
            throw Error("it is damaged: it has tiles before the last of its heights");
        }
        std::vector<IVec2> places;
        record.append(places, record.next<std::uint32_t>());
        std::vector<T> values;
        for (const IVec2 place : places) {
            if (!samples().tiles(side).contains(place.x, place.y)) {
                throw Error("it is damaged: tile ({}, {}) is beyond the terrain", place.x, place.y);
            }
            values.clear();
            record.append(values, std::size_t{side} * side);
            take(SampleRect{place.x * side, place.y * side, side, side}, std::span<const T>(values));
        }
    }

    void mark_no_data(SampleRect tile, std::span<const std::uint8_t> marks) {
        field_.no_data.resize(samples().area());
        const SampleRect part = tile.intersection(samples());
        for (int z = part.z; z < part.end_z(); ++z) {
            std::copy_n(&marks[tile.index_of(part.x, z)], part.width,
                        field_.no_data.begin() + samples().index_of(part.x, z));
        }
    }

    SectionReader sections_;
    TerrainFile file_{.terrain = {.layers = {}}};
    HeightField& field_ = file_.terrain.field;
};

TerrainFile named(std::string_view name, FunctionRef<TerrainFile()> read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error("{}: {}", name, error.what());
    }
}

}  // namespace

bool is_terrain_file(const std::filesystem::path& path) {
    // Without the bytes that a transfer as text changes, so that such a file is refused for the right reason.
    std::string start(9, '\0');
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) &&
           std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) &&
           file_signature.starts_with(start);
}

TerrainFile read_terrain(const std::filesystem::path& path, const Progress& progress) {
    return named(path.string(), [&] {
        std::error_code error;
        const std::uint64_t size = std::filesystem::file_size(path, error);
        if (error) {
            throw Error("it cannot be opened: {}", error.message());
        }
        std::ifstream stream(path, std::ios::binary);
        const auto source = [&](std::span<std::byte> bytes) {
            if (!stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
                throw Error("it cannot be read: {}", std::generic_category().message(errno));
            }
        };
        return Reader(source, size).read(progress);
    });
}

TerrainFile read_terrain(std::span<const std::byte> bytes, std::string_view name) {
    std::span<const std::byte> left = bytes;
    const auto source = [&](std::span<std::byte> next) {
        std::ranges::copy(left.first(next.size()), next.begin());
        left = left.subspan(next.size());
    };
    return named(name, [&] { return Reader(source, bytes.size()).read({}); });
}

}  // namespace farshore
