add_library(rst_learn STATIC black_edge.cpp cow.cpp explain.cpp magnifier.cpp)
rst_configure_target(rst_learn)
target_link_libraries(rst_learn PUBLIC rst::scene opencv_imgproc opencv_imgcodecs)
add_subdirectory(check)
