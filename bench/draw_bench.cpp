// Races our rasterizer against llvmpipe, and prints the table.
//
//     draw_bench [more] [SCENE...]
//
// `more` gives the table of one sample, AVX2 and one thread. A SCENE is part of a scene's name.
#include <hwy/targets.h>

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

struct Row {
    std::vector<double> milliseconds;
    std::vector<double> ratios;
};

Row main_row(const Scene& scene) {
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
    return {t, {std::min(t[1], t[2]) / t[0]}};
}

Row more_row(const Scene& scene) {
    LoadedScene ours(scene, SamplePattern::Grid2x2, Kernel::Vector, race_threads);
    LoadedScene avx2(scene, SamplePattern::Grid2x2, Kernel::Vector, race_threads);
    LoadedScene one_thread(scene, SamplePattern::Grid2x2, Kernel::Vector, 1);
    LoadedScene one_sample(scene, SamplePattern::Center, Kernel::Vector, race_threads);
    MesaScene msaa(scene, SamplePattern::Rotated);
    MesaScene twice(scene, SamplePattern::Grid2x2);
    MesaScene single(scene, SamplePattern::Center);
    require_agreement(scene, SamplePattern::Center, single);
    const Frame held_to_avx2 = [&] {
        hwy::DisableTargets(HWY_AVX2 - 1);  // The better targets have the lower bits.
        avx2.frame();
        hwy::DisableTargets(0);
    };
    const std::vector<double> t =
        race({frame_of(one_sample), frame_of(single), held_to_avx2, frame_of(one_thread),
              frame_of(ours), frame_of(msaa), frame_of(twice)});
    return {{t[0], t[1], t[2], t[3]}, {t[1] / t[0], std::min(t[5], t[6]) / t[2], t[3] / t[4]}};
}

void print_table(const std::vector<std::string>& titles, Row (*row_of)(const Scene&),
                 const std::vector<std::string>& wanted) {
    Table table(titles);
    const auto add = [&](const std::vector<std::function<Scene()>>& scenes) {
        for (const auto& make_scene : scenes) {
            if (const Scene scene = make_scene(); is_wanted(scene.name, wanted)) {
                const Row row = row_of(scene);
                table.add(scene.name, row.milliseconds, row.ratios);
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
        if (argc > 1 && std::string(argv[1]) == "more") {
            print_table({"1 sample", "llvmpipe 1", "AVX2", "1 thread", "ratio at 1", "ratio AVX2",
                         "2 threads / 1"},
                        more_row, {argv + 2, argv + argc});
        } else {
            print_table({"ours", "llvmpipe 4x", "llvmpipe 2x2", "plain loop", "ratio"}, main_row,
                        {argv + 1, argv + argc});
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "\ndraw_bench: " << error.what() << "\n";
        return 1;
    }
}
