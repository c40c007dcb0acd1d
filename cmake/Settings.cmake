# The build's options, and how each of our targets is compiled. Nothing here reaches a parent
# project's targets.

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" rst_is_top_level)

option(RST_USE_HIGHWAY "Build the vector kernel if Highway is found" ON)
option(RST_USE_ASSIMP "Read FBX, Collada and 3DS if Assimp is found" ON)
option(RST_USE_XML "Read 3MF, and let Assimp read Collada, if pugixml is found" ON)
option(RST_USE_GLTF "Read glTF with nlohmann-json, Draco and meshoptimizer if they are found" ON)
option(RST_USE_YAML "Read calibrations with yaml-cpp if it is found" ON)
set(RST_VECTOR_TARGET "" CACHE STRING "The one vector target to build, such as AVX2; empty for all")

# Under Visual Studio, Highway's half-width vectors are very slow without /arch:AVX2. That option
# makes the program need AVX2, so it is on only if the processor that builds has it.
if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND NOT CMAKE_CROSSCOMPILING)
    include(CheckCXXSourceRuns)
    check_cxx_source_runs("#include <windows.h>
        int main() { return !IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE); }" RST_MSVC_AVX2)
endif()

if(rst_is_top_level)
    option(BUILD_TESTING "Build the tests if GoogleTest is found" ON)
    option(RST_USE_PYTHON "Build the Python package if pybind11 is found" ON)
    option(RST_WERROR "Treat warnings as errors" OFF)
    option(RST_FUZZ "Build the readers' libFuzzer targets; needs Clang" OFF)
    set(RST_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
    set(COURSE_MAIN "" CACHE FILEPATH "A student's main.cpp, to be built as Homework")

    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
    if(CMAKE_GENERATOR STREQUAL "Ninja Multi-Config" AND NOT CMAKE_DEFAULT_BUILD_TYPE)
        set(CMAKE_DEFAULT_BUILD_TYPE Release)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(RST_FUZZ)
        set(RST_SANITIZE fuzzer-no-link,address)
    endif()
    if(RST_SANITIZE)
        # The check of objects' sizes is slow to compile, and AddressSanitizer makes it too.
        add_compile_options(-fsanitize=${RST_SANITIZE} -fno-sanitize=object-size -fno-sanitize-recover=all -UNDEBUG)
        add_link_options(-fsanitize=${RST_SANITIZE})
    endif()
endif()

# What any source needs of its compiler, a student's too.
function(rst_use_standard_cpp target)
    if(MSVC)
        # Otherwise sources are read in the local code page, where a Chinese comment can swallow
        # the next line. The vector kernel needs /bigobj in a debug build.
        target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE _USE_MATH_DEFINES _CRT_SECURE_NO_WARNINGS)
    endif()
endfunction()

function(rst_configure_target target)
    rst_use_standard_cpp(${target})
    target_compile_features(${target} PUBLIC cxx_std_17)
    # Whatever the compiler's default or a parent's choice: C++20 changes path::u8string's type.
    # The headers suit any later standard.
    set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    # A static library need not wait for those that it links.
    set_target_properties(${target} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    # The readers must see NaNs, and every processor must round alike: no fused multiply-add.
    if(MSVC)
        target_compile_options(${target} PRIVATE
            /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    endif()
    if(rst_is_top_level AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Eigen's templates are mostly not garbage, and GCC spends a tenth of its time finding so.
        target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=400000)
    endif()
    if(rst_is_top_level AND NOT MSVC)
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
            $<$<BOOL:${RST_WERROR}>:-Werror>)
    endif()
endfunction()

# Eigen is slow to compile, so these sources are joined into a few files. Names that are local to
# one must not clash with another's.
function(rst_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
endfunction()

# For code in which a release build spends little time. It compiles sooner.
function(rst_optimize_less target level)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
    endif()
endfunction()

# Visual Studio and Xcode would put a release build of the program in build/Release.
function(rst_place_in_build_folder target)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY_RELEASE ${PROJECT_BINARY_DIR})
endfunction()

# Makes rst_<name>, which users know as rst::<name>.
function(rst_add_library name)
    add_library(rst_${name} STATIC ${ARGN})
    add_library(rst::${name} ALIAS rst_${name})
    set_target_properties(rst_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    rst_configure_target(rst_${name})
    rst_join_sources(rst_${name})
    if(NOT MSVC)
        # A parent that chose no build type still gets a rasterizer that runs at speed.
        target_compile_options(rst_${name} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND MINGW)
        # GCC does not align Windows' stack for the vectors that it keeps there.
        target_compile_options(rst_${name} PRIVATE -Wa,-muse-unaligned-vector-move)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Otherwise position-independent code inlines none of a file's own public functions.
        target_compile_options(rst_${name} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()
