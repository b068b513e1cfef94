#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "raycast/contest.hpp"
#include "waves/contest.hpp"

namespace {

void print_help() {
    fmt::println("--avx2\n          Keep Farshore and Embree from using AVX-512\n");
    benchmark::PrintDefaultHelp();
}

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, print_help);
    const std::span arguments(argv, argc);
    const auto flags = std::ranges::remove(arguments, std::string_view("--avx2"));
    if (benchmark::ReportUnrecognizedArguments(argc - static_cast<int>(flags.size()), argv)) {
        return 2;
    }
    if (!flags.empty()) {
        // With DisableTargets, merely asking which are supported would choose the best again.
        hwy::SetSupportedTargetsForTest(HWY_AVX2);
        farshore::contest::limit_embree_to_avx2();
    }
    benchmark::AddCustomContext("farshore_simd", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
    benchmark::AddCustomContext("embree_simd", flags.empty() ? "its best" : "at most AVX2");
    benchmark::AddCustomContext("jolt_simd", "AVX2, as built");
    benchmark::AddCustomContext("fftw_simd", farshore::fftw_build());
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
