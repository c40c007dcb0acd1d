# The kernel takes longest to compile, so it comes first.
if(hwy_FOUND)
    target_sources(rst_rasterizer PRIVATE tiles/kernel.cpp)
    target_link_libraries(rst_rasterizer PRIVATE hwy::hwy)
else()
    target_sources(rst_rasterizer PRIVATE tiles/no_vector_kernel.cpp)
endif()

target_sources(rst_rasterizer PRIVATE
    buffers/buffer_store.cpp buffers/geometry.cpp buffers/loading.cpp buffers/texture.cpp
    vertices/transform.cpp
    clip/clip.cpp
    bins/binner.cpp
    fragments/plain_shader.cpp
    outputs/layers.cpp outputs/lines.cpp outputs/map_writer.cpp outputs/probes.cpp
    outputs/sample_buffer.cpp
    tiles/tile_jobs.cpp tiles/tile_renderer.cpp)
target_link_libraries(rst_rasterizer PUBLIC Eigen3::Eigen opencv_core)
