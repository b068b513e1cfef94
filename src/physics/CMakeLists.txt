# Jolt stays private: it turns AVX2 on in whatever links it.
farshore_module(physics PUBLIC farshore::marine farshore::terrain PRIVATE Jolt::Jolt)

# It derives from a class whose type information Jolt's library leaves out.
set_source_files_properties(terrain_shape.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
