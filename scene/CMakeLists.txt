target_sources(rst_scene PRIVATE camera.cpp mesh_buffers.cpp transforms.cpp)
target_link_libraries(rst_scene PUBLIC rst::rasterizer PRIVATE opencv_imgproc opencv_imgcodecs)
add_subdirectory(readers)
