find_package(nlohmann_json REQUIRED)

farshore_tests(io farshore::io GDAL::GDAL OpenEXR::OpenEXR libjpeg-turbo::turbojpeg nlohmann_json::nlohmann_json)
