// Triangle.hpp as a student's main.cpp expects it, with Eigen's names in the global namespace.
#pragma once

#include <Eigen/Eigen>
#include <rst/Triangle.hpp>

using namespace Eigen;
