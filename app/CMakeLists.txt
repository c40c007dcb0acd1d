add_library(rst_app STATIC
    flag_value.cpp model.cpp options.cpp overlays.cpp picture_file.cpp questions.cpp system.cpp
    tasks.cpp terminal.cpp view.cpp window.cpp)
rst_configure_target(rst_app)
set_property(SOURCE questions.cpp PROPERTY COMPILE_DEFINITIONS RST_VERSION="${PROJECT_VERSION}")
target_link_libraries(rst_app PUBLIC rst::scene PRIVATE rst_learn opencv_highgui)
