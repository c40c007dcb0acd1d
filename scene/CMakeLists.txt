target_sources(rst_scene PRIVATE camera.cpp load_mesh.cpp make_mesh.cpp mesh.cpp mesh_buffers.cpp
    transforms.cpp)
target_link_libraries(rst_scene PUBLIC rst::rasterizer PRIVATE opencv_imgproc opencv_imgcodecs)
add_subdirectory(readers)

target_sources(rst_scene PRIVATE ../platform/guard.cpp ../platform/platform.cpp)
target_link_libraries(rst_scene PRIVATE Threads::Threads)
if(NOT WIN32 AND NOT Iconv_IS_BUILT_IN)
    target_link_libraries(rst_scene PRIVATE Iconv::Iconv)
endif()
