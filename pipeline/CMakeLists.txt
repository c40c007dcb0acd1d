target_sources(rst_rasterizer PRIVATE
    bins.cpp buffer_store.cpp clip.cpp depth_map.cpp frame.cpp interpolator.cpp lines.cpp
    resolve.cpp sample_buffer.cpp texture.cpp tile_renderer.cpp transform.cpp)
target_link_libraries(rst_rasterizer PUBLIC Eigen3::Eigen opencv_core)

if(hwy_FOUND)
    target_sources(rst_rasterizer PRIVATE vector/kernel.cpp)
    target_link_libraries(rst_rasterizer PRIVATE hwy::hwy)
else()
    target_sources(rst_rasterizer PRIVATE no_vector_kernel.cpp)
endif()
