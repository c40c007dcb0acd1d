# -DCOURSE_MAIN=path/to/main.cpp builds a student's program, unchanged, on our rasterizer.

if(NOT COURSE_MAIN)
    return()
endif()
get_filename_component(COURSE_MAIN "${COURSE_MAIN}" ABSOLUTE)
if(NOT EXISTS "${COURSE_MAIN}" OR IS_DIRECTORY "${COURSE_MAIN}")
    # Forgotten, so that a mistyped or moved file does not stop every later build.
    unset(COURSE_MAIN CACHE)
    message(FATAL_ERROR "COURSE_MAIN is '${COURSE_MAIN}', which is not a file. "
        "Give the path of your main.cpp, or run this again without it.")
endif()

# A compiler looks beside the source first, where the student's own rasterizer.hpp lies, so a
# copy is compiled. It follows every change to the original, and errors name the original.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${COURSE_MAIN}")
file(READ "${COURSE_MAIN}" course_source)
string(ASCII 239 187 191 byte_order_mark)
string(REPLACE "${byte_order_mark}" "" course_source "${course_source}")
string(REPLACE "\"" "\\\"" course_name "${COURSE_MAIN}")
file(WRITE ${PROJECT_BINARY_DIR}/homework_source/main.cpp
    "#line 1 \"${course_name}\"\n${course_source}")
add_executable(Homework ${PROJECT_BINARY_DIR}/homework_source/main.cpp)
rst_use_standard_cpp(Homework)
rst_place_in_build_folder(Homework)
target_link_libraries(Homework PRIVATE rst::rasterizer opencv_highgui opencv_imgcodecs opencv_imgproc)

# Our headers first, then any others of the student's.
get_filename_component(course_folder "${COURSE_MAIN}" DIRECTORY)
target_include_directories(Homework PRIVATE learn/course "${course_folder}")

# <eigen3/Eigen/Eigen> and <Eigen>, beside the usual <Eigen/Eigen>.
get_target_property(eigen_folders Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
list(GET eigen_folders 0 eigen_folder)
get_filename_component(above_eigen "${eigen_folder}" DIRECTORY)
target_include_directories(Homework SYSTEM PRIVATE "${above_eigen}" "${eigen_folder}/Eigen")
