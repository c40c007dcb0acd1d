# Finds the libraries, and says what is left out for lack of one.
#
# Each one's least version is compared here. Given to find_package, it would also rule out the
# next major version, which works.

macro(rst_find_required package least)
    find_package(${package} QUIET ${ARGN})
    if(NOT ${package}_FOUND)
        message(FATAL_ERROR "${package} was not found. Install the C++ libraries, and try again:\n"
            " Debian, Ubuntu: sudo apt install g++ libeigen3-dev libopencv-dev libhwy-dev\n"
            " conda:          conda install -c conda-forge cxx-compiler eigen libopencv libhwy\n"
            " macOS:          brew install eigen opencv highway\n"
            " Windows:        vcpkg install eigen3 opencv4 highway")
    endif()
    if(${package}_VERSION VERSION_LESS ${least})
        message(FATAL_ERROR "${package} ${${package}_VERSION} is too old: it must be ${least} or "
            "later. docs/building.md says what to do on the course's virtual machine.")
    endif()
endmacro()

macro(rst_find_optional wanted package least feature debian_package)
    set(${package}_FOUND FALSE)
    set(rst_lack "")
    if(${wanted})
        find_package(${package} QUIET CONFIG)
    endif()
    if(${package}_FOUND AND ${package}_VERSION VERSION_LESS ${least})
        set(${package}_FOUND FALSE)
        set(rst_lack " The installed ${${package}_VERSION} is too old.")
    endif()
    if(NOT ${package}_FOUND)
        message(STATUS "Left out: ${feature}. It needs ${debian_package} ${least} or later, and "
            "${wanted}=ON.${rst_lack}")
    endif()
endmacro()

# For a library with no usable CMake package. The arguments after the feature are its files' names.
# Setting `variable` to OFF goes without it.
macro(rst_find_library variable package header feature)
    find_path(${variable}_HEADERS ${header} DOC "The headers for ${feature}")
    find_library(${variable} NAMES ${ARGN} DOC "The library for ${feature}; OFF goes without")
    set(${package}_FOUND FALSE)
    if(${variable} AND ${variable}_HEADERS)
        set(${package}_FOUND TRUE)
    else()
        message(STATUS "Left out: ${feature}. It needs ${package} (${package}-dev).")
    endif()
endmacro()

rst_find_required(Eigen3 3.3.7 NO_MODULE)
rst_find_required(OpenCV 4.5)
find_package(Threads REQUIRED)
if(NOT WIN32)
    find_package(Iconv REQUIRED) # A part of the system on Linux and macOS.
endif()

rst_find_optional(RST_USE_HIGHWAY hwy 1.0.3 "the vector kernel, so the slow plain loop draws"
    "Highway (libhwy-dev)")
rst_find_optional(RST_USE_ASSIMP assimp 5.2 "reading FBX, Collada and 3DS" "Assimp (libassimp-dev)")
rst_find_optional(RST_USE_XML pugixml 1.11 "reading 3MF and Collada" "pugixml (libpugixml-dev)")
# Debian's CMake package for libzip is an error unless three of its programs are installed too.
rst_find_library(RST_LIBZIP libzip zip.h "reading 3MF" zip)
rst_find_optional(RST_USE_GLTF nlohmann_json 3.7 "reading glTF and GLB"
    "nlohmann-json (nlohmann-json3-dev)")
rst_find_optional(RST_USE_GLTF draco 1.5.5 "glTF with Draco" "Draco (libdraco-dev)")
rst_find_optional(RST_USE_GLTF meshoptimizer 0.17 "glTF with meshopt" "meshoptimizer (libmeshoptimizer-dev)")
rst_find_optional(RST_USE_YAML yaml-cpp 0.6 "calibrations in all of YAML and JSON"
    "yaml-cpp (libyaml-cpp-dev)")
rst_find_library(RST_ISAL libisal isa-l/igzip_lib.h "fast saving of PNG" isal isa-l)
find_path(RST_STB_HEADERS stb_image.h PATH_SUFFIXES stb DOC "stb_image, for TGA; OFF goes without")
if(NOT RST_STB_HEADERS)
    message(STATUS "Left out: TGA textures. They need stb_image.h (libstb-dev).")
endif()

if(rst_is_top_level)
    rst_find_optional(BUILD_TESTING GTest 1.10 "the test suite" "GoogleTest (libgtest-dev)")
    # Mesa judges the tests and races the benchmark. The product itself never uses it.
    find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
    find_file(RST_BUNNY bunny.obj PATHS /usr/share/glmark2/models DOC "The Stanford bunny")
endif()
