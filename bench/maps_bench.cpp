// Races our depth and id maps against Embree's, and prints the table.
//
//     maps_bench maps [SCENE...]
#include <hwy/targets.h>

#include <cmath>
#include <iostream>
#include <stdexcept>

#include "base/transforms.hpp"
#include "bench/embree.hpp"
#include "bench/race.hpp"
#include "bench/scenes.hpp"

namespace {

using namespace rst;
using namespace rst::bench;

constexpr int steps = 8;

// Each frame has the next of a few views, and for a mesh that deforms, the next of as many shapes.
class Motion {
public:
    Motion(const Scene& scene, bool deforms) {
        for (int step = 0; step < steps; ++step) {
            views.emplace_back(scene.view * rotation({0, 1, 0}, 3.0 * step).cast<float>());
            if (deforms) {
                for (Eigen::Vector3f& point : shapes.emplace_back(scene.positions)) {
                    point.x() += 0.1F * std::sin(3 * point.y() + 0.8F * static_cast<float>(step));
                }
            }
        }
    }

    std::vector<Eigen::Matrix4f> views;
    std::vector<std::vector<Eigen::Vector3f>> shapes;
};

// Snapping moves edges by up to 1/512 pixel, which gives a few pixels to a neighbouring triangle.
void require_agreement(const std::string& name, const Maps& ours, const Maps& theirs) {
    const auto share = [](const cv::Mat& mask) {
        return cv::countNonZero(mask) / static_cast<double>(mask.total());
    };
    const double ids = share(ours.triangle_ids != theirs.triangle_ids);
    const double depths = share(cv::abs(ours.depth - theirs.depth) > 1e-4 * theirs.depth);
    if (ids > 0.01 || depths > 0.0005) {
        throw std::runtime_error(cv::format("%s: %.3f%% of the ids and %.3f%% of the depths differ",
                                            name.c_str(), 100 * ids, 100 * depths));
    }
}

void add_row(Table& table, Scene scene, cv::Size size, bool deforms) {
    scene.size = size;
    scene.projection = perspective(45, size, 0.1, 50);
    const Motion motion(scene, deforms);
    LoadedScene loaded(scene, SamplePattern::Center, Kernel::Vector, race_threads);
    LoadedScene held(scene, SamplePattern::Center, Kernel::Vector, race_threads);
    EmbreeScene embree(scene, deforms);

    Maps maps;
    const auto ours = [&](LoadedScene& own, int step) {
        if (deforms) {
            own.target.update(own.positions, motion.shapes[step]);
        }
        own.target.set_view(motion.views[step]);
        own.draw();
        own.target.read_maps(Maps::Depth | Maps::TriangleIds, maps);
    };
    const auto theirs = [&](int step) -> const Maps& {
        if (deforms) {
            embree.refit(motion.shapes[step]);
        }
        return embree.cast(motion.views[step]);
    };
    const std::string name = scene.name + cv::format(", %dp", size.height);
    for (int step = 0; step < steps; ++step) {
        ours(loaded, step);
        require_agreement(name, maps, theirs(step));
    }
    const std::vector<double> t = race({[&, step = 0]() mutable { ours(loaded, step++ % steps); },
                                        [&, step = 0]() mutable {
                                            hwy::DisableTargets(HWY_AVX2 - 1);
                                            ours(held, step++ % steps);
                                            hwy::DisableTargets(0);
                                        },
                                        [&, step = 0]() mutable { theirs(step++ % steps); }});
    table.add(name, t, {t[2] / t[0], t[2] / t[1]});
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> wanted(argv + std::min(argc, 2), argv + argc);
    std::cout << "ours: " << vector_target() << "; peer: Embree " RTC_VERSION_STRING "; "
              << race_threads << " threads each\n";
    const std::vector<Scene> scenes{bunny(), sphere(1000000), mostly_hidden()};
    for (const bool deforms : {false, true}) {
        Table table(
            {"ours", "held to AVX2", deforms ? "Embree, refit" : "Embree", "ratio", "ratio AVX2"});
        for (std::size_t i = 0; i < (deforms ? 2 : 3); ++i) {
            for (const cv::Size& size : {cv::Size(640, 480), cv::Size(1920, 1080)}) {
                if (is_wanted(scenes[i].name, wanted)) {
                    add_row(table, scenes[i], size, deforms);
                }
            }
        }
        table.print_means();
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "maps_bench: " << error.what() << "\n";
    return 1;
}
