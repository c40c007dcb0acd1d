// Every header of assignment 3's starter, as a student's main.cpp expects them.
#pragma once

#include <Eigen/Eigen>
#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <opencv2/opencv.hpp>

#include "assignment3.hpp"
#include "global.hpp"

// NOLINTBEGIN(misc-unused-using-decls): the student's file uses them.
using namespace Eigen;
using course3::fragment_shader_payload;
using course3::Texture;
using course3::Triangle;
using course3::vertex_shader_payload;

namespace rst {
using course3::Buffers;
using course3::rasterizer;
}  // namespace rst
// NOLINTEND(misc-unused-using-decls)
