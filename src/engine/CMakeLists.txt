farshore_module(engine
    PUBLIC farshore::world farshore::flight farshore::physics farshore::ui farshore::io
    BUILD_ONLY nlohmann_json::nlohmann_json)
