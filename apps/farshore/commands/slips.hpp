#pragma once

#include <CLI/App.hpp>

namespace farshore {

/// Before any command runs, refuses a flag whose value is empty, as an unset shell variable leaves it, and an output
/// that would replace one of the command's inputs, a file that those name, or another output.
void refuse_slips(CLI::App& program);

}  // namespace farshore
