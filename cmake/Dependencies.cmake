# Finds the libraries, and says what is left out for lack of one.

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(OpenCV REQUIRED)

macro(rst_find_optional wanted package feature debian_package)
    set(${package}_FOUND FALSE)
    if(${wanted})
        find_package(${package} QUIET ${ARGN})
    endif()
    if(NOT ${package}_FOUND)
        message(STATUS "Left out: ${feature}. It needs ${debian_package} and ${wanted}=ON.")
    endif()
endmacro()

rst_find_optional(RST_USE_HIGHWAY hwy "the vector kernel, so the slow plain loop draws"
    "Highway (libhwy-dev)" CONFIG)
rst_find_optional(RST_USE_ASSIMP assimp "reading glTF, GLB, FBX, Collada and 3DS"
    "Assimp (libassimp-dev)" CONFIG)

if(rst_is_top_level)
    rst_find_optional(BUILD_TESTING GTest "the test suite" "GoogleTest (libgtest-dev)" CONFIG)
    # Mesa judges the tests and races the benchmark. The product itself never uses it.
    find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
    find_file(RST_BUNNY bunny.obj PATHS /usr/share/glmark2/models DOC "The Stanford bunny")
endif()
