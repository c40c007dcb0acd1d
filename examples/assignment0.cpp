// Assignment 0: turns the point (2, 1) by 45 degrees anticlockwise, then moves it by (1, 2).
#include <iostream>
#include <rst/scene/transforms.hpp>

int main() {
    // The last coordinate, 1, lets a matrix move the point as well as turn it.
    const Eigen::Vector4d point(2, 1, 0, 1);
    const Eigen::Vector4d moved =
        rst::translation({1, 2, 0}) * rst::rotation({0, 0, 1}, 45) * point;
    std::cout << "(" << moved.x() << ", " << moved.y() << ", " << moved.w() << ")\n";
}
