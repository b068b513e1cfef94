farshore_module(gpu PUBLIC farshore::core wgpu::native)
