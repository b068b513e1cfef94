#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farshore {

/// One parser, with the first use that the program makes of its result.
struct FuzzTarget {
    std::string_view name;
    /// Throws `Error` if the input is refused. Any other exception is a fault, such as a result that is not finite.
    void (*feed)(std::string_view input);
    /// Good inputs, which between them use most of the format.
    std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();
/// Throws if there is none of that name.
const FuzzTarget& fuzz_target(std::string_view name);

}  // namespace farshore
