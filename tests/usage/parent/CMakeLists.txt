# Someone else's project, which fetches ours from RST_URL.
cmake_minimum_required(VERSION 3.16)
project(parent LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(flags_before "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}")

include(FetchContent)
FetchContent_Declare(rst GIT_REPOSITORY ${RST_URL} GIT_TAG ${RST_TAG})
FetchContent_MakeAvailable(rst)

find_package(OpenCV REQUIRED COMPONENTS imgcodecs)
add_executable(triangle ${rst_SOURCE_DIR}/examples/triangle.cpp)
target_link_libraries(triangle PRIVATE rst::rasterizer opencv_imgcodecs)
add_executable(depth_map EXCLUDE_FROM_ALL ${rst_SOURCE_DIR}/examples/depth_map.cpp)
target_link_libraries(depth_map PRIVATE rst::scene opencv_imgcodecs)

get_directory_property(options COMPILE_OPTIONS)
if(options OR NOT flags_before STREQUAL "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}")
    message(FATAL_ERROR "The subproject changed its parent's flags.")
endif()
if(TARGET Rasterizer OR TARGET rasterizer_tests)
    message(FATAL_ERROR "The subproject brought more than its libraries.")
endif()
