// Races our rasterizer against llvmpipe, and prints the table.
//
//     draw_bench [more] [SCENE...]
//
// `more` gives the table of one sample, AVX2 and one thread. A SCENE is part of a scene's name.
#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/mesa.hpp"
#include "bench/scenes.hpp"

namespace {

using namespace rst;
using namespace rst::bench;
using Frame = std::function<void()>;

constexpr int threads = 2;
constexpr int rounds = 7;
constexpr double turn_milliseconds = 100;

double milliseconds_of(const Frame& frame) {
    const auto start = std::chrono::steady_clock::now();
    frame();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

// The contenders take turns, so that a slow spell of the machine hits all. Each turn starts with
// a frame that warms the caches, and counts only if it is very slow. Returns each one's median
// frame.
std::vector<double> race(const std::vector<Frame>& contenders) {
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const double first = milliseconds_of(contenders[i]);
            if (first > 5 * turn_milliseconds) {
                times[i].push_back(first);
                continue;
            }
            for (double spent = 0; spent < turn_milliseconds;) {
                spent += times[i].emplace_back(milliseconds_of(contenders[i]));
            }
        }
    }
    std::vector<double> medians;
    for (std::vector<double>& own : times) {
        std::sort(own.begin(), own.end());
        medians.push_back(own[own.size() / 2]);
    }
    return medians;
}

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
    LoadedScene ours(scene, SamplePattern::Grid2x2, Kernel::Vector, threads);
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
    LoadedScene ours(scene, SamplePattern::Grid2x2, Kernel::Vector, threads);
    LoadedScene avx2(scene, SamplePattern::Grid2x2, Kernel::Vector, threads);
    LoadedScene one_thread(scene, SamplePattern::Grid2x2, Kernel::Vector, 1);
    LoadedScene one_sample(scene, SamplePattern::Center, Kernel::Vector, threads);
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
    std::cout << cv::format("%-16s", "ms a frame");
    for (const std::string& title : titles) {
        std::cout << cv::format("%14s", title.c_str());
    }
    std::vector<Row> rows;
    for (const auto& make_scene : benchmark_scenes()) {
        const Scene scene = make_scene();
        if (!wanted.empty() && std::none_of(wanted.begin(), wanted.end(), [&](const auto& part) {
                return scene.name.find(part) != std::string::npos;
            })) {
            continue;
        }
        const Row& row = rows.emplace_back(row_of(scene));
        std::cout << cv::format("\n%-16s", scene.name.c_str());
        for (const double milliseconds : row.milliseconds) {
            std::cout << cv::format("%14.2f", milliseconds);
        }
        for (const double ratio : row.ratios) {
            std::cout << cv::format("%13.2fx", ratio);
        }
        std::cout << std::flush;
    }
    if (rows.empty()) {
        throw std::runtime_error("no scene has such a name");
    }
    std::cout << "\ngeometric mean  " << std::string(14 * rows[0].milliseconds.size(), ' ');
    for (std::size_t i = 0; i < rows[0].ratios.size(); ++i) {
        double sum = 0;
        for (const Row& row : rows) {
            sum += std::log(row.ratios[i]);
        }
        std::cout << cv::format("%13.2fx", std::exp(sum / static_cast<double>(rows.size())));
    }
    std::cout << "\n";
}

}  // namespace

int main(int argc, char** argv) {
    try {
        setenv("LP_NUM_THREADS", std::to_string(threads).c_str(), 1);
        std::cout << "ours: " << vector_target() << "; peer: " << mesa_version() << "; " << threads
                  << " threads each\n";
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
