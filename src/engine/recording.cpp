#include "recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "farshore/core/error.hpp"
#include "farshore/core/output_file.hpp"
#include "farshore/core/require.hpp"
#include "farshore/core/state_hash.hpp"
#include "farshore/core/text_file.hpp"

namespace farshore {
namespace {

constexpr std::string_view signature = "farshore.replay\t";
constexpr std::string_view checksum_label = "checksum\t";
constexpr int version = 1;
constexpr std::size_t max_bytes = std::size_t{1} << 30U;

std::string checksum_of(std::string_view text) {
    StateHash hash;
    hash.add_bytes(std::as_bytes(std::span(text)));
    return fmt::to_string(hash.value());
}

/// Takes fields from the front of the text.
struct Fields {
    std::string_view rest;
    bool ended_line = true;

    std::string_view word() {
        const std::size_t end = rest.find_first_of("\t\n");
        if (end == std::string_view::npos) {
            throw Error("it ends too soon");
        }
        ended_line = rest[end] == '\n';
        return std::exchange(rest, rest.substr(end + 1)).substr(0, end);
    }

    template <class Number>
    Number number() {
        const std::string_view text = word();
        Number value{};
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        if (error != std::errc() || end != text.end() || !std::isfinite(static_cast<double>(value))) {
            throw Error("'{}' stands where a number should", text.substr(0, 40));
        }
        return value;
    }

    /// Skips the label of a line of the heading.
    Fields& labelled() { return word(), *this; }
};

Recording parse(std::string_view text) {
    if (!text.starts_with(signature)) {
        throw Error("it is not a recording; make one with --record");
    }
    const std::size_t checksum = std::min(text.rfind(checksum_label), text.size());
    Fields fields{text.substr(0, checksum)};
    if (const int found = fields.labelled().number<int>(); found != version) {
        throw Error("it is a recording of version {}, and this program reads version {}", found, version);
    }
    if (trimmed(text.substr(checksum, text.find('\n', checksum) - checksum)) !=
        std::string(checksum_label) + checksum_of(text.substr(0, checksum))) {
        throw Error("it has been cut short or changed, as its checksum shows");
    }
    Recording recording{.scene = std::string(fields.labelled().word())};
    if (fields.word(); !fields.ended_line) {
        recording.seed = fields.number<std::uint64_t>();
    }
    recording.step = fields.labelled().number<double>();
    recording.steps = fields.labelled().number<std::int64_t>();
    require_within("its step, in seconds,", recording.step, 1e-9, 1e9);
    require_within("its number of steps", static_cast<double>(recording.steps), 0, 1e15);
    recording.first_hash = fields.labelled().number<std::uint64_t>();
    recording.last_hash = fields.number<std::uint64_t>();
    while (!fields.rest.empty()) {
        auto& [step, action] = recording.entries.emplace_back(fields.number<std::int64_t>());
        action.name = fields.word();
        for (std::size_t index = 0; index < action.values.size() && !fields.ended_line; ++index) {
            action.values[index] = fields.number<double>();
        }
    }
    return recording;
}

}  // namespace

Recording Recording::read(const std::filesystem::path& path) {
    const std::string text = read_text_file(path, max_bytes);
    try {
        return parse(text);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

void Recording::write(const std::filesystem::path& path) const {
    std::string text = fmt::format("{}{}\nscene\t{}\nseed{}\nstep\t{}\nsteps\t{}\nhashes\t{}\t{}\n", signature, version,
                                   scene, seed ? fmt::format("\t{}", *seed) : "", step, steps, first_hash, last_hash);
    for (const auto& [at, action] : entries) {
        fmt::format_to(std::back_inserter(text), "{}\t{}", at, action.name);
        const auto last = std::ranges::find_if(action.values | std::views::reverse,
                                               [](double value) { return value != 0 || std::signbit(value); });
        for (const double value : std::span(action.values.begin(), last.base())) {
            fmt::format_to(std::back_inserter(text), "\t{}", value);
        }
        text += '\n';
    }
    write_file(path, text + std::string(checksum_label) + checksum_of(text) + '\n');
}

}  // namespace farshore
