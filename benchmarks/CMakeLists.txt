find_package(benchmark REQUIRED)
find_package(embree 4 REQUIRED)

# The ray casters, the ground and the rays, which the benchmark times and the test compares.
file(GLOB raycast_sources CONFIGURE_DEPENDS raycast/*.cpp)
add_library(raycast_contest STATIC ${raycast_sources})
target_include_directories(raycast_contest PUBLIC .)
target_link_libraries(raycast_contest PUBLIC farshore::terrain PRIVATE embree Jolt::Jolt)

# The same for the sea's transforms. FFTW is under the GPL, so nothing but these benchmarks may link it.
find_library(FFTW_LIBRARY fftw3f REQUIRED)
add_library(waves_contest STATIC waves/contest.cpp)
target_include_directories(waves_contest PUBLIC .)
target_link_libraries(waves_contest PUBLIC farshore::marine PRIVATE ${FFTW_LIBRARY})

file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
add_executable(farshore_benchmarks main.cpp ${sources})
target_link_libraries(farshore_benchmarks PRIVATE
    raycast_contest waves_contest farshore::flight $<TARGET_NAME_IF_EXISTS:farshore::physics> farshore_simd
    benchmark::benchmark)

if(FARSHORE_TESTS)
    add_subdirectory(agreement)
endif()
