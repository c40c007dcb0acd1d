# The headers that users see as <rst/...>. In the build tree, each is a line that leads to the
# source, so that a subproject has the same includes as an installed copy and no others.

set(rst_public_headers
    rasterizer.hpp Triangle.hpp
    pipeline/buffer_store.hpp pipeline/buffer_table.hpp pipeline/color.hpp pipeline/handles.hpp
    pipeline/limits.hpp pipeline/maps.hpp pipeline/sample_pattern.hpp pipeline/samples.hpp
    pipeline/settings.hpp pipeline/shader.hpp pipeline/transform.hpp
    scene/camera.hpp scene/load_camera.hpp scene/mesh_buffers.hpp scene/scene.hpp
    base/load_callbacks.hpp base/transforms.hpp io/load_mesh.hpp mesh/mesh.hpp)

set(rst_include_folder ${PROJECT_BINARY_DIR}/include/rst)
foreach(header IN LISTS rst_public_headers)
    file(GENERATE OUTPUT ${rst_include_folder}/${header}
        CONTENT "#include \"${PROJECT_SOURCE_DIR}/${header}\"\n")
endforeach()
# Users find all of rst::scene under <rst/scene/>, wherever its source lies.
foreach(header base/transforms.hpp io/load_mesh.hpp mesh/mesh.hpp)
    get_filename_component(name ${header} NAME)
    file(GENERATE OUTPUT ${rst_include_folder}/scene/${name} CONTENT "#include \"../${header}\"\n")
    list(APPEND rst_header_aliases ${rst_include_folder}/scene/${name})
endforeach()
target_include_directories(rst_rasterizer INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
