// Tests each function of a student's homework, for assignments 1 to 3. See docs/marking.md.
//
//   g++ -std=c++17 -I YOUR_FOLDER -I /usr/include/eigen3 selftest.cpp -o selftest
//       $(pkg-config --cflags --libs opencv4)
//
// It stands alone, and keeps to GCC 7 and OpenCV 3.2, which the course's virtual machine has.
#pragma once

#include "binding.hpp"

int main(int argc, char** argv) {
    try {
        return selftest::run(
            selftest::bind_homework<rst::rasterizer, Triangle, fragment_shader_payload>(),
            selftest::parse({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        std::cerr << "selftest: " << error.what() << '\n';
        return 2;
    }
}
