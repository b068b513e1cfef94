#include "mesh/mesh_bytes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "farshore/core/error.hpp"
#include "farshore/core/text_file.hpp"
#include "farshore/core/text_table.hpp"
#include "farshore/io/mesh.hpp"

namespace farshore {
namespace {

std::uint64_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word <= bytes.size()) {
        std::memcpy(&word, &bytes[offset], sizeof word);
    }
    return word;
}

std::string_view take(std::string_view& text, std::string_view separators) {
    const std::string_view part(text.begin(), std::ranges::find_first_of(text, separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

/// Writes a vertex's line with decimal points. Anything after its three coordinates, such as a colour, is left out.
void add_vertex(std::string_view rest, int line, std::string& text) {
    for (int axis = 0; axis < 3; ++axis) {
        rest = trimmed(rest);
        std::string word(take(rest, " \t"));
        const std::optional<double> number = to_number(word, word.find(',') == std::string::npos ? '.' : ',');
        if (!number || word.ends_with(',')) {
            throw Error("line {} has the coordinate '{:.40}'; a vertex needs three numbers, parted by spaces", line,
                        word);
        }
        fmt::format_to(std::back_inserter(text), " {}", *number);
    }
}

/// Keeps the lines that begin with a vertex's keyword or one of the `others`, in lower case and with single spaces.
std::string tidy_lines(std::string_view bytes, std::string_view vertex,
                       std::initializer_list<std::string_view> others) {
    std::string whole = lower_case(decode_text(bytes, "it"));
    for (std::size_t at = 0; (at = whole.find("\\\n", at)) != std::string::npos;) {
        whole[at] = whole[at + 1] = ' ';
    }
    std::string text;
    std::string_view lines = whole;
    for (int line = 1; !lines.empty(); ++line) {
        std::string_view rest = take(lines, "\n");
        rest = trimmed(take(rest, "#"));
        const std::string_view keyword = take(rest, " \t");
        if (keyword == vertex) {
            text += keyword;
            add_vertex(rest, line, text);
            text += '\n';
        } else if (std::ranges::find(others, keyword) != others.end()) {
            text += keyword;
            while (!(rest = trimmed(rest)).empty()) {
                std::string_view word = take(rest, " \t");
                text.append(" ").append(take(word, "/"));
            }
            text += '\n';
        }
    }
    return text;
}

std::string checked_obj(std::string_view bytes) {
    constexpr std::ptrdiff_t max_corners = 4096;
    std::string text = tidy_lines(bytes, "v", {"f"});
    if (text.find("\nf ") == std::string::npos) {
        throw Error("it has no faces; export the surface as polygons");
    }
    for (std::string_view lines = text; !lines.empty();) {
        if (const auto corners = std::ranges::count(take(lines, "\n"), ' '); corners < 3 || corners > max_corners) {
            throw Error("a face has {} corners; it must have from 3 to {}", corners, max_corners);
        }
    }
    return text;
}

std::string checked_stl(std::string bytes) {
    constexpr std::size_t header = 84;
    constexpr std::size_t facet = 50;
    // Many binary files begin with "solid" too. Text never has a zero where they count their triangles.
    const std::uint64_t triangles = word_at(bytes, header - 4);
    const bool wide_text = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (bytes.size() >= header && bytes[header - 1] == 0 && !wide_text) {
        if (triangles == 0 || (bytes.size() - header) / facet != triangles) {
            throw Error("its header promises {} triangles, but it holds {}", triangles,
                        (bytes.size() - header) / facet);
        }
        bytes.resize(header + facet * triangles);
        std::fill_n(bytes.begin(), header - 4, ' ');
        return bytes;
    }
    std::string text = tidy_lines(bytes, "vertex", {"endsolid"});
    std::string facets = "solid\n";
    std::size_t corners = 0;
    std::string_view line;
    for (std::string_view lines = text; !lines.empty();) {
        if (line = take(lines, "\n"); line.starts_with("vertex")) {
            facets.append(corners++ % 3 == 0 ? "facet normal 0 0 0\n" : "").append(line).append("\n");
        }
    }
    if (corners == 0 || corners % 3 != 0 || !line.starts_with("endsolid")) {
        throw Error("it is cut short, or is not STL: it has {} vertices, and needs three a facet and then 'endsolid'",
                    corners);
    }
    return facets + "endsolid\n";
}

}  // namespace

std::string whole_mesh_file(InputFile& file) {
    if (file.size() > max_mesh_file_bytes) {
        throw Error("it has {} bytes; a mesh may have up to {} MiB", file.size(), max_mesh_file_bytes >> 20U);
    }
    return file.text(0, file.size());
}

MeshBytes checked_mesh_bytes(InputFile& file) {
    const std::string extension = lower_case(file.path().extension().string());
    if (extension == ".obj") {
        return {"obj", checked_obj(whole_mesh_file(file))};
    }
    if (extension == ".stl") {
        return {"stl", checked_stl(whole_mesh_file(file))};
    }
    throw Error("its extension is '{}'; a mesh must be .stl, .obj, .gltf or .glb", extension);
}

}  // namespace farshore
