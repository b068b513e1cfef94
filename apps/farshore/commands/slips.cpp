#include "commands/slips.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "farshore/core/error.hpp"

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

void check(const CLI::App& command) {
    std::vector<const CLI::Option*> files;
    std::vector<const CLI::Option*> outputs;
    for (const CLI::Option* option : command.parse_order()) {
        const std::string name = option->get_name();
        if (std::ranges::any_of(option->results(), &std::string::empty)) {
            throw Error("{} is empty; give it a value, or leave it out", name);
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
