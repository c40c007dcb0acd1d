// Races our rasterizer against llvmpipe, and prints the table.
//
//     draw_bench [SCENE...]
//
// A SCENE is part of a scene's name.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/mesa.hpp"
#include "bench/race.hpp"
#include "bench/scenes.hpp"

namespace {

using namespace rst;
using namespace rst::bench;

template <class Renderer>
Frame frame_of(Renderer& renderer) {
    return [&renderer] { renderer.frame(); };
}

void require_agreement(const Scene& scene, SamplePattern pattern, MesaScene& mesa) {
    const double different = fraction_different(LoadedScene(scene, pattern).frame(), mesa.frame());
    if (different > allowed_difference(scene.is_nearly_all_edges)) {
        throw std::runtime_error(cv::format("%s: %.3f%% of the pixels differ from llvmpipe's",
                                            scene.name.c_str(), 100 * different));
    }
}

void add_row(const Scene& scene, Table& table) {
    LoadedScene ours(scene, SamplePattern::Grid2x2, Kernel::Vector, race_threads);
    LoadedScene plain(scene, SamplePattern::Grid2x2, Kernel::Scalar);
    MesaScene msaa(scene, SamplePattern::Rotated);
    MesaScene twice(scene, SamplePattern::Grid2x2);
    require_agreement(scene, SamplePattern::Rotated, msaa);
    require_agreement(scene, SamplePattern::Grid2x2, twice);
    if (cv::norm(ours.frame(), plain.frame(), cv::NORM_INF) != 0) {
        throw std::runtime_error(scene.name + ": the kernel's picture is not the plain loop's");
    }
    const std::vector<double> t =
        race({frame_of(ours), frame_of(msaa), frame_of(twice), frame_of(plain)});
    table.add(scene.name, t, {std::min(t[1], t[2]) / t[0]});
}

void print_table(const std::vector<std::string>& wanted) {
    Table table({"ours", "llvmpipe 4x", "llvmpipe 2x2", "plain loop", "ratio"});
    const auto add = [&](const std::vector<std::function<Scene()>>& scenes) {
        for (const auto& make_scene : scenes) {
            if (const Scene scene = make_scene(); is_wanted(scene.name, wanted)) {
                add_row(scene, table);
            }
        }
    };
    add(benchmark_scenes());
    table.print_means();
    add(further_scenes());
}

}  // namespace

int main(int argc, char** argv) {
    try {
        setenv("LP_NUM_THREADS", std::to_string(race_threads).c_str(), 1);
        std::cout << "ours: " << vector_target() << "; peer: " << mesa_version() << "; "
                  << race_threads << " threads each\n";
        print_table({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "\ndraw_bench: " << error.what() << "\n";
        return 1;
    }
}
