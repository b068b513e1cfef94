farshore_module(ui PUBLIC farshore::render farshore::platform PRIVATE imgui::imgui implot::implot)

find_file(FARSHORE_FONT DejaVuSans.ttf PATH_SUFFIXES fonts share/fonts/truetype/dejavu REQUIRED)
mark_as_advanced(FARSHORE_FONT)
cmake_path(GET FARSHORE_FONT PARENT_PATH font_folder)
farshore_embed(farshore_ui embedded_font ${font_folder} ${FARSHORE_FONT})
farshore_embed(farshore_ui embedded_ui_shader ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/ui.wgsl)
