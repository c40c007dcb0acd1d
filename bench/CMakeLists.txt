# The scenes and the Mesa peer serve the tests too. scripts/bench runs the benchmarks.

add_library(rst_scenes STATIC scene.cpp scenes.cpp)
rst_configure_target(rst_scenes)
target_compile_definitions(rst_scenes PRIVATE RST_BUNNY="${RST_BUNNY}")
target_link_libraries(rst_scenes PUBLIC rst::scene)

add_custom_target(benchmarks)
function(rst_add_benchmark name)
    add_executable(${name} ${name}.cpp)
    rst_configure_target(${name})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_dependencies(benchmarks ${name})
endfunction()

if(TARGET OpenGL::EGL AND TARGET OpenGL::OpenGL AND RST_BUNNY)
    add_library(rst_mesa STATIC mesa.cpp)
    rst_configure_target(rst_mesa)
    target_link_libraries(rst_mesa PUBLIC rst_scenes PRIVATE OpenGL::EGL OpenGL::OpenGL)
    if(hwy_FOUND)
        rst_add_benchmark(draw_bench rst_mesa hwy::hwy)
    endif()
endif()

rst_add_benchmark(scale_bench rst_scenes)

find_package(tinyobjloader QUIET CONFIG)
if(tinyobjloader_FOUND)
    rst_add_benchmark(load_bench rst::scene tinyobjloader::tinyobjloader)
endif()
