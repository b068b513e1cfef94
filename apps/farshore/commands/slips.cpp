#include "commands/slips.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "farshore/core/error.hpp"
#include "farshore/core/json.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

constexpr std::array input_flags{"--replay", "--spectrum"};
constexpr std::array output_flags{"--csv", "--plot", "--record", "--report", "--screenshot"};

/// Any number of outputs may share a pipe or a device.
bool same_file(const fs::path& first, const fs::path& second) {
    std::error_code error;
    const auto place = [&](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path, error), error); };
    return !fs::is_other(first, error) && !place(first).empty() && place(first) == place(second);
}

void gather_texts(const Json& value, std::set<std::string>& texts) {
    if (value.is_text()) {
        texts.insert(value.text());
    } else if (value.is_array()) {
        for (const Json& item : value.items()) {
            gather_texts(item, texts);
        }
    } else if (value.is_object()) {
        for (const std::string& key : value.keys()) {
            gather_texts(value.at(key), texts);
        }
    }
}

/// Worlds and boats name meshes, polars, spectra, maps and boats, by paths from their own folders.
bool names_file(const fs::path& document, const fs::path& file, int nesting = 1) {
    std::error_code missing;
    std::set<std::string> texts;
    try {
        // A pipe can be read only once.
        if (fs::is_regular_file(document, missing)) {
            gather_texts(Json::read(document), texts);
        }
    } catch (const Error&) {
        return false;  // If it should be JSON, the command will say what is wrong with it.
    }
    return std::ranges::any_of(texts, [&](const std::string& text) {
        const fs::path named = document.parent_path() / text;
        return fs::equivalent(named, file, missing) || (nesting > 0 && names_file(named, file, nesting - 1));
    });
}

void check(const CLI::App& command) {
    std::vector<const CLI::Option*> files;
    std::vector<const CLI::Option*> documents;
    std::vector<const CLI::Option*> outputs;
    for (const CLI::Option* option : command.parse_order()) {
        const std::string name = option->get_name();
        if (std::ranges::any_of(option->results(), &std::string::empty)) {
            throw Error("{} is empty; give it a value, or leave it out", name);
        }
        if (name.ends_with(".json")) {
            documents.push_back(option);
        }
        if (option->get_positional() || std::ranges::find(input_flags, name) != input_flags.end()) {
            files.push_back(option);
        } else if (std::ranges::find(output_flags, name) != output_flags.end()) {
            outputs.push_back(option);
        }
    }
    for (const CLI::Option* output : outputs) {
        const std::string& path = output->results().back();
        for (const CLI::Option* other : files) {
            if (other != output && same_file(path, other->results().back())) {
                throw Error("cannot write '{}' for {}: it is also given as {}; choose another name", path,
                            output->get_name(), other->get_name());
            }
        }
        files.push_back(output);
        for (const CLI::Option* document : documents) {
            if (std::error_code missing;
                fs::is_regular_file(path, missing) && names_file(document->results().back(), path)) {
                throw Error("cannot write '{}' for {}: '{}' reads it; choose another name", path, output->get_name(),
                            document->results().back());
            }
        }
    }
}

}  // namespace

void refuse_slips(CLI::App& program) {
    program.parse_complete_callback([&program] {
        for (const CLI::App* command = &program; !command->get_subcommands().empty();) {
            command = command->get_subcommands().front();
            check(*command);
        }
    });
}

}  // namespace farshore
