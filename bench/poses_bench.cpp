// The memory that 1,000 poses of the bunny take; and the cost of a real lens, of a see-through
// surface and of an overlay.
#include <iostream>

#include "bench/memory.hpp"
#include "bench/race.hpp"
#include "bench/scenes.hpp"
#include "io/load_mesh.hpp"
#include "scene/scene.hpp"

int main() {
    using rst::Frame;
    using namespace rst::bench;
    constexpr int count = 1000;
    constexpr int all = Frame::Color | Frame::Depth | Frame::TriangleIds;
    const rst::CalibratedCamera camera{{600, 0, 319.5, 0, 600, 239.5, 0, 0, 1}, {640, 480}};
    const cv::Vec3d tvec(0, 0, 4);
    std::vector<cv::Vec3d> rvecs(count);
    std::vector<Eigen::Matrix4d> poses;
    cv::RNG random(1);
    for (cv::Vec3d& rvec : rvecs) {
        random.fill(rvec, cv::RNG::UNIFORM, -2, 2);
        poses.push_back(rst::make_pose(rvec, tvec));
    }
    rst::Scene scene;
    scene.settings.threads = race_threads;
    scene.add(rst::load_mesh(bunny_path()));
    const auto batch = [&](const rst::CalibratedCamera& own, int wanted, int first, int length) {
        scene.render(own, {poses.begin() + first, poses.begin() + first + length}, wanted,
                     [](std::size_t, Frame&) {});
    };
    batch(camera, all, 0, 20);
    const double early = peak_megabytes();
    batch(camera, all, 0, count);
    std::cout << "peak memory: " << early << " MB after 20 poses, " << peak_megabytes()
              << " MB after 1,000\n";

    rst::CalibratedCamera distorted = camera;
    distorted.distortion = {-0.28, 0.09, 0.001, -0.001, -0.01};
    Table table({"without", "with", "cost"});
    for (const auto& job : {std::pair<const char*, int>{"lens: colour, depth, ids", all},
                            {"lens: colour", Frame::Color},
                            {"lens: depth", Frame::Depth}}) {
        const std::vector<double> t = race({[&] { batch(camera, job.second, 0, 20); },
                                            [&] { batch(distorted, job.second, 0, 20); }});
        table.add(job.first, {t[0] / 20, t[1] / 20}, {t[1] / t[0]});
    }

    const auto compare = [&](const char* name, const rst::bench::Frame& without,
                             const rst::bench::Frame& with) {
        const std::vector<double> t = race({without, with});
        table.add(name, t, {t[1] / t[0]});
    };
    const rst::CalibratedCamera large{
        {1400, 0, 959.5, 0, 1400, 539.5, 0, 0, 1}, {1920, 1080}, {}, poses[0]};
    rst::CalibratedCamera lens = large;
    lens.distortion = distorted.distortion;
    Frame frame;
    const auto through_lens = [&] { scene.render(lens, all, frame); };
    compare("1080p: a new lens", through_lens, [&] {
        lens.distortion[0] += 1e-6;
        through_lens();
    });
    rst::Scene glass = scene;
    glass.set_opacity(0, 0.5F);
    compare(
        "1080p: see-through", [&] { scene.render(large, Frame::Color, frame); },
        [&] { glass.render(large, Frame::Color, frame); });
    scene.render(large, Frame::Color | Frame::Alpha, frame);
    cv::Mat photograph(large.size, CV_8UC3), copy;
    random.fill(photograph, cv::RNG::UNIFORM, 0, 256);
    compare(
        "1080p: copy, overlay", [&] { photograph.copyTo(copy); },
        [&] {
            photograph.copyTo(copy);
            rst::overlay(frame.color, 0.6, copy);
        });
}
