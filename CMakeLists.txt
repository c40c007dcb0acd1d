cmake_minimum_required(VERSION 3.16...3.31)
project(rst VERSION 2.0.0 LANGUAGES CXX DESCRIPTION "The GAMES101 software rasterizer, finished")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

# rst::rasterizer: the class, the triangle, and the pipeline and the kernel under them.
rst_add_library(rasterizer rasterizer.cpp Triangle.cpp readback/readback.cpp)
add_subdirectory(kernel)
add_subdirectory(pipeline)

# rst::scene: rst::Scene, and the meshes, files and helpers under it.
rst_add_library(scene)
add_subdirectory(base)
add_subdirectory(mesh)
add_subdirectory(io)
add_subdirectory(scene)

# The first two are there to be changed, and the rest bring in other people's macros.
set_source_files_properties(rasterizer.cpp Triangle.cpp kernel/tiles/targets.cpp base/guard.cpp
    base/platform.cpp io/pictures/tga.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GCC gives the loops of PNG's filter vectors only at this level.
set_source_files_properties(io/output/png.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)

if(RST_VECTOR_TARGET)
    set_property(SOURCE kernel/tiles/targets.cpp PROPERTY COMPILE_DEFINITIONS RST_ONLY_TARGET=HWY_${RST_VECTOR_TARGET})
endif()

if(RST_MSVC_AVX2)
    set_property(SOURCE kernel/tiles/targets.cpp PROPERTY COMPILE_OPTIONS /arch:AVX2)
endif()

include(cmake/PublicHeaders.cmake)

# As a part of another project, the libraries are all there is.
if(NOT rst_is_top_level)
    set_target_properties(rst_scene PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

add_subdirectory(python)
if(SKBUILD) # pip wants only that.
    return()
endif()

add_subdirectory(learn)
add_subdirectory(app)
add_executable(Rasterizer main.cpp)
rst_configure_target(Rasterizer)
rst_optimize_less(Rasterizer 1)
rst_place_in_build_folder(Rasterizer)
target_link_libraries(Rasterizer PRIVATE rst_app)

include(cmake/Homework.cmake)
include(cmake/Install.cmake)

add_subdirectory(examples)
foreach(example assignment0 triangle depth_map pose_dataset shadows toon)
    rst_configure_target(${example})
    rst_optimize_less(${example} 1)
endforeach()

add_subdirectory(bench EXCLUDE_FROM_ALL)
if(BUILD_TESTING AND GTest_FOUND)
    enable_testing()
    add_subdirectory(tests)
endif()
