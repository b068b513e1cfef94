farshore_module(platform PUBLIC farshore::core PRIVATE SDL3::SDL3)
