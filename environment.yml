# What ./run needs. environment-check.yml adds the tests' libraries, the linters and the benchmarks' peers.
name: farshore
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build. Not gxx_linux-64, which adds flags of its own to every compilation.
  - gxx=14.4.0
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  # Graphics
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4
  - mesa-lavapipe=26.2
  - sdl3=3.4
  - imgui=1.92.3
  - implot=0.17
  - font-ttf-dejavu-sans-mono=2.37
  # Core
  - cli11=2.7.2
  - entt=3.16.0
  - fmt=12.1.0
  - glm=1.0.3
  - jolt-physics=5.5.0
  - libhwy=1.4.0
  - taskflow=4.0.0
  # Files
  - assimp=6.0
  - libgdal-core=3.13
  - libjpeg-turbo=3.2
  - libpng=1.6
  - nlohmann_json=3.12.0
  - openexr=3.4
  - sqlite=3.53  # For PROJ. Unpinned, an old one is chosen that overwrites libsqlite's files.
  - zlib=1.3
