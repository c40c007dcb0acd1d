# This folder also builds by itself, against an installed copy: `cmake -S examples -B build`.
cmake_minimum_required(VERSION 3.16...3.31)
project(rst_examples LANGUAGES CXX)

if(NOT TARGET rst::rasterizer)
    find_package(rst REQUIRED)
endif()
find_package(OpenCV REQUIRED COMPONENTS core imgcodecs)

add_executable(assignment0 assignment0.cpp)
target_link_libraries(assignment0 PRIVATE rst::scene)

add_executable(triangle triangle.cpp)
target_link_libraries(triangle PRIVATE rst::rasterizer opencv_imgcodecs)

foreach(example depth_map pose_dataset shadows toon)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE rst::scene opencv_imgcodecs)
endforeach()
