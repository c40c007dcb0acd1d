// rasterizer.hpp as a student's main.cpp expects it, with the headers that come along with it.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <rst/rasterizer.hpp>

#include "Triangle.hpp"
#include "global.hpp"
