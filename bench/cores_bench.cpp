// Simulates 16 cores: runs every job by itself, times it, and schedules those times as the pool
// would. All the time outside jobs counts as serial. It knows nothing of shared caches, of memory
// bandwidth, or of the time that threads take to wake.
#include <algorithm>
#include <ctime>
#include <iostream>

#include "bench/race.hpp"
#include "bench/scenes.hpp"
#include "kernel/tiles/tile_renderer.hpp"
#include "readback/inspector.hpp"

namespace {

using namespace rst;
using namespace rst::bench;
using namespace rst::kernel;
using platform::Job;

class Simulation {
public:
    explicit Simulation(int cores) : pool_{cores} {
        pool_.runner = [this](int jobs, int workers, const Job& work) {
            std::vector<double> busy_until(workers);
            saved_ += milliseconds_of([&] { schedule(jobs, work, busy_until); });
            saved_ -= *std::max_element(busy_until.begin(), busy_until.end());
            ++stage_;
        };
    }

    double frame(rasterizer& source, const Output& output) {
        saved_ = stage_ = 0;
        const double time = milliseconds_of(
            [&] { tiles_.render(Inspector(source).draws(), source.layout(), output, pool_); });
        return time - saved_;
    }

private:
    static constexpr int tile_stage = 2;  // After making clusters, and binning.

    void schedule(int jobs, const Job& work, std::vector<double>& busy_until) const {
        for (int job = 0; job < jobs; ++job) {
            const auto first_free = std::min_element(busy_until.begin(), busy_until.end());
            // Tiles are all drawn in one worker's memory: a real core has its own cache, and
            // sixteen workers' scratch memory would not fit in this one's.
            const int worker =
                stage_ == tile_stage ? 0 : static_cast<int>(first_free - busy_until.begin());
            *first_free += milliseconds_of([&] { work(job, worker); });
        }
    }

    ThreadPool pool_;
    TileRenderer tiles_;
    double saved_ = 0;
    int stage_ = 0;
};

void add_row(Table& table, const std::string& name, Scene scene, cv::Size size, float distance) {
    scene.size = size;
    scene.projection = perspective(45, size, 0.1, 500);
    scene.view(2, 3) *= distance;
    LoadedScene loaded(scene, SamplePattern::Grid2x2);
    cv::Mat picture = loaded.frame();
    Simulation one(1);
    Simulation many(16);
    std::vector<std::pair<double, double>> times(41);
    for (auto& [alone, shared] : times) {
        alone = one.frame(loaded.target, {nullptr, &picture});
        shared = many.frame(loaded.target, {nullptr, &picture});
    }
    std::sort(times.begin(), times.end(),
              [](const auto& a, const auto& b) { return a.first / a.second < b.first / b.second; });
    const auto [alone, shared] = times[times.size() / 2];
    table.add(name, {alone, shared}, {alone / shared});
}

// Of the processor, with so small a budget that the frame is drawn in many parts.
double processor_milliseconds(rasterizer& source, int workers) {
    TileRenderer tiles;
    tiles.set_bin_budget(1 << 20);
    cv::Mat picture(source.layout().size(), CV_8UC3);
    std::vector<double> times(8);
    for (double& time : times) {
        const std::clock_t start = std::clock();
        tiles.render(Inspector(source).draws(), source.layout(), {nullptr, &picture}, {workers});
        time = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    return *std::min_element(times.begin(), times.end());
}

}  // namespace

int main() {
    Table table({"1 core", "16, simulated", "ratio"});
    add_row(table, "bunny, 1080p", bunny(), {1920, 1080}, 1);
    add_row(table, "bunny, 480p", bunny(), {640, 480}, 1);
    add_row(table, "distant sphere, 1080p", sphere(1000000), {1920, 1080}, 10);

    Table budget({"2 threads", "32 threads", "ratio"});
    LoadedScene loaded(small_triangles(), SamplePattern::Grid2x2);
    loaded.draw();
    const double few = processor_milliseconds(loaded.target, 2);
    const double many = processor_milliseconds(loaded.target, 32);
    budget.add("CPU, past the bin budget", {few, many}, {many / few});
}
