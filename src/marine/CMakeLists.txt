farshore_module(marine PUBLIC farshore::core PRIVATE hwy::hwy BUILD_ONLY farshore_simd)

set(water ${CMAKE_CURRENT_SOURCE_DIR}/water)
farshore_embed(farshore_marine embedded_sines_shader ${water} ${water}/sum_of_sines.wgsl ${water}/sum_of_sines.glsl)
