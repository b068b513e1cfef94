farshore_module(io
    PUBLIC farshore::core farshore::terrain
    PRIVATE assimp::assimp GDAL::GDAL OpenEXR::OpenEXR libjpeg-turbo::turbojpeg PNG::PNG ZLIB::ZLIB
    BUILD_ONLY nlohmann_json::nlohmann_json)
