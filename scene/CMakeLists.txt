target_sources(rst_scene PRIVATE
    camera.cpp checks.cpp frame_reader.cpp interpolate.cpp lens.cpp load_camera.cpp mesh_buffers.cpp
    normal_map.cpp object.cpp outlines.cpp overlay.cpp points.cpp rays.cpp scene.cpp)
target_link_libraries(rst_scene PUBLIC rst::rasterizer
    PRIVATE opencv_imgproc opencv_imgcodecs Threads::Threads)
rst_optimize_less(rst_scene 2)
