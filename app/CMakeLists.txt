add_library(rst_app STATIC
    terminal.cpp
    options/flag_value.cpp options/flags.cpp options/folders.cpp options/options.cpp
    output/batch.cpp output/checking.cpp output/model_info.cpp output/save_frames.cpp output/tasks.cpp
    model/course_shaders.cpp model/model.cpp model/view.cpp
    window/native_window.cpp window/overlays.cpp window/window.cpp)
rst_configure_target(rst_app)
rst_join_sources(rst_app)
rst_optimize_less(rst_app 1)
target_compile_definitions(rst_app PRIVATE RST_VERSION="${PROJECT_VERSION}")
target_link_libraries(rst_app PUBLIC rst::scene opencv_highgui PRIVATE rst_learn)
