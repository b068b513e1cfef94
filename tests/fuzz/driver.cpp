// Joins the targets to libFuzzer. Only the fuzz preset links it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "farshore/core/error.hpp"
#include "targets.hpp"

namespace {

const farshore::FuzzTarget* target = nullptr;

/// libFuzzer reads these as it would its own, which only Clang can make.
[[gnu::section("__libfuzzer_extra_counters"), gnu::used]] std::array<std::uint8_t, 1U << 16U> counters;

/// Changing bytes at random seldom turns one number into a very different one.
void change_a_number(std::string& text, unsigned choice) {
    constexpr std::array extremes{"0",     "-1",   "1e-3", "1e-6",  "1e-9",  "1e-30",      "1e-300",
                                  "0.999", "3",    "99",   "360",   "5000",  "1e6",        "1e9",
                                  "-1e9",  "1e13", "3e38", "1e300", "-3e38", "2147483647", "4294967296"};
    const std::size_t digit = text.find_first_of("0123456789", choice / extremes.size() % (text.size() + 1));
    if (digit != std::string::npos) {
        constexpr std::string_view parts = "0123456789.-e";
        const std::size_t start = text.find_last_not_of(parts, digit) + 1;
        text.replace(start, text.find_first_not_of(parts, digit) - start, extremes.at(choice % extremes.size()));
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the compiler and libFuzzer name these.
extern "C" {

[[gnu::no_sanitize("address", "undefined")]] void __wrap___sanitizer_cov_trace_pc() {
    const auto place = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
    auto* const count = reinterpret_cast<std::uint8_t*>(&counters) + (place * 0x9E3779B97F4A7C15U >> 48U);
    *count += *count < 255 ? 1 : 0;
}
void __sanitizer_cov_trace_cmpf(float, float) {}
void __sanitizer_cov_trace_cmpd(double, double) {}

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

/// The first argument is --NAME, which libFuzzer ignores. The seeds are written to the folder that is the second.
int LLVMFuzzerInitialize(int*, char*** arguments) try {
    target = &farshore::fuzz_target((*arguments)[1] + 2);
    int number = 0;
    for (const std::string& seed : target->seeds()) {
        std::ofstream(fmt::format("{}/seed-{}", (*arguments)[2], ++number), std::ios::binary) << seed;
    }
    return 0;
} catch (const farshore::Error& error) {
    fmt::println(stderr, "{}", error.what());
    std::exit(2);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
    target->feed({data, size});
    return 0;
} catch (const farshore::Error&) {
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size, unsigned seed) {
    std::string text(data, size);
    if (seed % 2 == 0 || text.find('\0') != std::string::npos) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    change_a_number(text, seed / 2);
    return text.copy(data, max_size);
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
