# The scenes and the Mesa peer serve the tests too. scripts/bench runs the benchmarks.

add_library(rst_scenes STATIC race.cpp scene.cpp scenes.cpp)
rst_configure_target(rst_scenes)
rst_join_sources(rst_scenes)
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
    rst_add_benchmark(draw_bench rst_mesa)
endif()

rst_add_benchmark(poses_bench rst_scenes)
rst_add_benchmark(scale_bench rst_scenes)

if(hwy_FOUND)
    # scripts/bench sets these two for conda-forge's Embree.
    find_path(RST_EMBREE_HEADERS NAMES embree4/rtcore.h embree3/rtcore.h)
    find_library(RST_EMBREE NAMES embree4 embree3)
    if(RST_EMBREE_HEADERS AND RST_EMBREE)
        rst_add_benchmark(maps_bench rst_scenes hwy::hwy ${RST_EMBREE})
        target_sources(maps_bench PRIVATE embree.cpp)
        target_include_directories(maps_bench SYSTEM PRIVATE ${RST_EMBREE_HEADERS})
    endif()
endif()
