farshore_module(core
    PUBLIC fmt::fmt glm::glm-header-only
    PRIVATE hwy::hwy Threads::Threads
    BUILD_ONLY farshore_simd nlohmann_json::nlohmann_json Taskflow::Taskflow)

# Link this to write Highway kernels. Each target is a full compilation, so only AVX-512, AVX2 and the baseline stay.
add_library(farshore_simd INTERFACE)
target_link_libraries(farshore_simd INTERFACE hwy::hwy)
target_compile_definitions(farshore_simd INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
