// How time and memory grow with the triangles.
#include <algorithm>
#include <iostream>
#include <vector>

#include "bench/memory.hpp"
#include "bench/race.hpp"
#include "bench/scenes.hpp"

namespace {

using namespace rst;
using namespace rst::bench;

// Turns the model once round, so that each frame spreads its triangles over the tiles anew.
double median_milliseconds(LoadedScene& scene, int frames) {
    std::vector<double> times;
    for (int frame = 0; frame < frames; ++frame) {
        const float angle = 6.283F * static_cast<float>(frame) / static_cast<float>(frames);
        scene.models[0].topLeftCorner<3, 3>() =
            Eigen::AngleAxisf(angle, Eigen::Vector3f::UnitX()).matrix();
        times.push_back(milliseconds_of([&] { scene.frame(); }));
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

struct Cost {
    double milliseconds;
    double megabytes;
};

Cost measure(int triangles) {
    LoadedScene scene(sphere(triangles), SamplePattern::Grid2x2, Kernel::Vector, 2);
    const Cost cost{median_milliseconds(scene, 50), peak_megabytes()};
    std::cout << cv::format("%d triangles: %.1f ms a frame, peak %.0f MB\n", triangles,
                            cost.milliseconds, cost.megabytes);
    return cost;
}

}  // namespace

int main() {
    const Cost small = measure(1000000);
    const Cost large = measure(10000000);
    std::cout << cv::format("ten times the triangles: %.1fx the time, %.1fx the memory\n",
                            large.milliseconds / small.milliseconds,
                            large.megabytes / small.megabytes);
}
