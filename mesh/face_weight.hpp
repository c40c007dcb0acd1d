// How much a face counts in the normal of one of its vertices.
#pragma once

#include <cmath>

namespace rst {

// A face's weight in a normal is area x angle. Area keeps a large flat face flat beside a narrow
// fillet, and angle makes the result the same whichever diagonal splits a rectangle. This stands
// in for atan2, in right angles: within 5 degrees, and two that make up a right angle add to
// exactly 1.
inline double pseudo_angle(double sine, double cosine) {
    return 1 - cosine / (std::abs(cosine) + sine);
}

}  // namespace rst
