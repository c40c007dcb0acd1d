// Races this version against an earlier release, and prints the table.
//
//     release_bench release [SCENE...]
#include <hwy/targets.h>

#include <iostream>
#include <opencv2/core.hpp>

#include "bench/contenders.hpp"
#include "bench/race.hpp"

int main(int argc, char** argv) {
    using namespace rst::bench;
    const std::vector<std::string> wanted(argv + std::min(argc, 2), argv + argc);
    const Contenders ours = rst::contenders(race_threads);
    const Contenders theirs = rst_released::contenders(race_threads);
    for (const bool avx2 : {false, true}) {
        hwy::DisableTargets(avx2 ? HWY_AVX2 - 1 : 0);
        Table table({"ours", "the release", "% differing", avx2 ? "ratio AVX2" : "ratio"});
        for (std::size_t i = 0; i < ours.size(); ++i) {
            if (is_wanted(ours[i].first, wanted)) {
                cv::Mat difference;
                cv::absdiff(ours[i].second(), theirs[i].second(), difference);
                const cv::Mat channels = difference.reshape(1);
                const double percent =
                    100.0 * cv::countNonZero(channels > 8) / static_cast<double>(channels.total());
                // Two versions can be a few percent apart, which only many short turns tell.
                const std::vector<double> t = race({ours[i].second, theirs[i].second}, 100, 5);
                table.add(ours[i].first, {t[0], t[1], percent}, {t[1] / t[0]});
            }
        }
    }
}
