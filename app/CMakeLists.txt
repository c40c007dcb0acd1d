add_library(rst_app STATIC
    camera_file.cpp checking.cpp frame_files.cpp pose_file.cpp
    flag_value.cpp flags.cpp model.cpp native_window.cpp options.cpp output_files.cpp
    output_format.cpp overlays.cpp questions.cpp spelling.cpp tasks.cpp terminal.cpp view.cpp
    window.cpp)
rst_configure_target(rst_app)
rst_join_sources(rst_app)
set_property(SOURCE questions.cpp PROPERTY COMPILE_DEFINITIONS RST_VERSION="${PROJECT_VERSION}")
target_link_libraries(rst_app PUBLIC rst::scene PRIVATE rst_learn opencv_highgui)
