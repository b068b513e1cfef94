farshore_module(terrain PUBLIC farshore::core PRIVATE hwy::hwy ZLIB::ZLIB BUILD_ONLY farshore_simd)

# Triangles that share an edge must round its test alike, or rays slip between them.
set_source_files_properties(raycast.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
