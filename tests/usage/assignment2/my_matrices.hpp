// A header of the student's own, which must still be found. Its matrix turns the picture round.
#pragma once

#include <Eigen/Core>

inline Eigen::Matrix4f my_projection() {
    Eigen::Matrix4f m;
    m << 2.41421F, 0, 0, 0, 0, 2.41421F, 0, 0, 0, 0, -1.00401F, 0.2004F, 0, 0, 1, 0;
    return m;
}
