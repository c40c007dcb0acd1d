// Includes the student's sources. They come after the tests, which their macros then cannot reach.
#pragma once

#include "results.hpp"

// "int main(" becomes three declarations. The second learns the path of their main.cpp, in which
// the tests look up how it calls the functions.
#define main                                         \
    selftest_unused();                               \
    const char* const selftest_main_file = __FILE__; \
    auto selftest_their_main
#include "main.cpp"
#undef main
#include "rasterizer.cpp"
#if __has_include("Triangle.cpp")
#include "Triangle.cpp"
#endif
#if __has_include("Texture.cpp")
#include "Texture.cpp"
#endif

struct fragment_shader_payload;  // Only assignment 3 defines it.
