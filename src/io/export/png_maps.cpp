// Deflates strips of rows apart, on every thread, and joins them into one stream. Height maps have few repeats to look
// for, so a predictor and Huffman's code do about as well as a full search, in a fraction of the time.
#include <zlib.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "export/writers.hpp"
#include "farshore/core/tasks.hpp"

namespace farshore {
namespace {

using Bytes = std::vector<std::uint8_t>;
/// Fills a row with its bytes, as a PNG has them.
using RowSource = FunctionRef<void(int row, std::uint8_t* bytes)>;

constexpr std::size_t strip_bytes = 1U << 18U;
/// The compiler turns a loop over this many bytes into vectors.
constexpr std::size_t run = 32;

struct Layout {
    IVec2 size;
    std::uint8_t bits;
    std::uint8_t channels;

    std::size_t row_bytes() const { return static_cast<std::size_t>(size.x) * channels * bits / 8; }
};

struct Strip {
    Bytes deflated;
    uLong checksum = 0;
    z_off_t length = 0;
};

void append_word(Bytes& bytes, std::uint32_t word) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        bytes.push_back(static_cast<std::uint8_t>(word >> shift));
    }
}

std::string chunk_of(std::string_view type, const Bytes& contents) {
    Bytes chunk;
    append_word(chunk, contents.size());
    chunk.insert(chunk.end(), type.begin(), type.end());
    chunk.insert(chunk.end(), contents.begin(), contents.end());
    append_word(chunk, crc32_z(0, &chunk[4], chunk.size() - 4));
    return {chunk.begin(), chunk.end()};
}

/// What follows the header: any title, and then zlib's own header in a chunk by itself, which other writers never make.
std::string preamble_of(std::string_view title) {
    const std::string text = std::string("Title") + '\0' + std::string(title);
    return (title.empty() ? "" : chunk_of("tEXt", {text.begin(), text.end()})) + chunk_of("IDAT", {0x78, 0x01});
}

/// Each byte less the one above it. The costlier predictors gain little on ground.
Bytes filter_rows(const Layout& layout, RowSource source, int begin, int end) {
    constexpr std::uint8_t from_above = 2;
    const std::size_t length = layout.row_bytes();
    Bytes above(length + run);
    Bytes row = above;
    if (begin > 0) {
        source(begin - 1, above.data());
    }
    Bytes filtered((end - begin) * (1 + length) + run);
    for (int z = begin; z < end; ++z, row.swap(above)) {
        source(z, row.data());
        std::uint8_t* const line = &filtered[(z - begin) * (1 + length)];
        line[0] = from_above;
        for (std::size_t first = 0; first < length; first += run) {
            std::array<std::uint8_t, run> rest{};
            std::transform(&row[first], &row[first + run], &above[first], rest.begin(), std::minus());
            std::ranges::copy(rest, line + 1 + first);
        }
    }
    filtered.resize(filtered.size() - run);
    return filtered;
}

/// It ends on a whole byte, so that the next strip can follow.
Strip deflate_strip(Bytes bytes, bool last) {
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&stream, deflateEnd);
    constexpr std::size_t flush_bytes = 16;
    Strip strip{Bytes(deflateBound(&stream, bytes.size()) + flush_bytes), adler32_z(1, bytes.data(), bytes.size()),
                std::ssize(bytes)};
    stream.next_in = bytes.data();
    stream.avail_in = bytes.size();
    stream.next_out = strip.deflated.data();
    stream.avail_out = strip.deflated.size();
    deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH);
    strip.deflated.resize(stream.total_out);
    return strip;
}

void write_png(OutputFile& file, const Layout& layout, RowSource source, const Progress& progress,
               std::string_view title = {}) {
    file.write("\x89PNG\r\n\x1A\n");
    Bytes header;
    append_word(header, layout.size.x);
    append_word(header, layout.size.y);
    const std::uint8_t grey_or_rgba = layout.channels == 1 ? 0 : 6;
    header.insert(header.end(), {layout.bits, grey_or_rgba, 0, 0, 0});
    file.write(chunk_of("IHDR", header) + preamble_of(title));

    const int rows = layout.size.y;
    const auto strip_rows = static_cast<int>(strip_bytes / layout.row_bytes() + 1);
    const int batch_rows = 8 * thread_count() * strip_rows;
    uLong checksum = 1;
    for (int first = 0; first < rows; first += batch_rows) {
        progress(first, rows);
        const int count = std::min(batch_rows, rows - first);
        std::vector<Strip> strips((count - 1) / strip_rows + 1);
        parallel_for(count, strip_rows, [&](int begin, int end) {
            strips[begin / strip_rows] =
                deflate_strip(filter_rows(layout, source, first + begin, first + end), first + end == rows);
        });
        for (const Strip& strip : strips) {
            file.write(chunk_of("IDAT", strip.deflated));
            checksum = adler32_combine(checksum, strip.checksum, strip.length);
        }
    }
    Bytes trailer;
    append_word(trailer, checksum);
    file.write(chunk_of("IDAT", trailer) + chunk_of("IEND", {}));
}

}  // namespace

void write_grey_png(OutputFile& file, IVec2 size, std::span<const std::uint16_t> values, const Progress& progress) {
    const auto source = [&](int row, std::uint8_t* bytes) {
        for (const std::uint16_t value : values.subspan(static_cast<std::size_t>(row) * size.x, size.x)) {
            *bytes++ = value >> 8U;
            *bytes++ = value & 0xFFU;
        }
    };
    write_png(file, {size, 16, 1}, source, progress);
}

void write_planar_png(OutputFile& file, IVec2 size, std::span<const std::uint8_t> planes, const Progress& progress,
                      std::string_view title) {
    const std::size_t channels = planes.size() / size.x / size.y;
    const auto source = [&](int row, std::uint8_t* bytes) {
        for (std::size_t channel = 0; channel < channels; ++channel) {
            for (std::size_t at = channel;
                 const std::uint8_t value : planes.subspan((channel * size.y + row) * size.x, size.x)) {
                bytes[std::exchange(at, at + channels)] = value;
            }
        }
    };
    write_png(file, {size, 8, static_cast<std::uint8_t>(channels)}, source, progress, title);
}

bool is_own_png(const std::filesystem::path& path, std::string_view title) {
    constexpr std::streamoff signature_and_header = 33;
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(path, unreadable))) {
        return false;
    }
    const std::string ours = preamble_of(title);
    std::string found(ours.size(), '\0');
    std::ifstream(path, std::ios::binary).seekg(signature_and_header).read(found.data(), std::ssize(found));
    return found == ours;
}

}  // namespace farshore
