// Stands in for the starter's models/spot: a lumpy ball with no symmetry, and two maps.
#pragma once

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace rst::test {

struct ToyCow {
    struct Corner {
        cv::Vec3f position, normal;
        cv::Vec2f uv;
    };
    std::vector<std::array<Corner, 3>> triangles;
    cv::Mat3b texture, heights;  // BGR, as they read back.

    explicit ToyCow(const std::filesystem::path& folder) {
        std::filesystem::create_directories(folder);
        constexpr int rings = 30;
        const auto at = [](int column, int ring) {
            return corner(static_cast<float>(column) / (2 * rings),
                          static_cast<float>(ring) / rings);
        };
        for (int ring = 0; ring < rings; ++ring) {
            for (int column = 0; column < 2 * rings; ++column) {
                triangles.push_back(
                    {at(column, ring), at(column + 1, ring), at(column + 1, ring + 1)});
                triangles.push_back(
                    {at(column, ring), at(column + 1, ring + 1), at(column, ring + 1)});
            }
        }
        std::ofstream obj(folder / "spot_triangulated_good.obj");
        obj.precision(9);
        for (const auto& triangle : triangles) {
            for (const auto& [p, n, uv] : triangle) {
                obj << "v " << p[0] << " " << p[1] << " " << p[2] << "\nvn " << n[0] << " " << n[1]
                    << " " << n[2] << "\nvt " << uv[0] << " " << uv[1] << "\n";
            }
            obj << "f -3/-3/-3 -2/-2/-2 -1/-1/-1\n";
        }
        texture = map(folder / "spot_texture.png", 16, cv::INTER_NEAREST);
        heights = map(folder / "hmap.jpg", 48, cv::INTER_CUBIC);
    }

private:
    static cv::Vec3f surface(float u, float v) {
        const auto pi = static_cast<float>(CV_PI);
        const cv::Vec3f way(std::sin(pi * v) * std::sin(2 * pi * u), -std::cos(pi * v),
                            std::sin(pi * v) * std::cos(2 * pi * u));
        const auto lump = [&](const cv::Vec3f& towards) {
            return std::exp(9 * (way.dot(cv::normalize(towards)) - 1));
        };
        return way * (0.55F + 0.45F * lump({1, 1, 0.3F}) + 0.3F * lump({-1, -0.3F, -0.9F}) +
                      0.2F * lump({0.3F, -1, 0.6F}));
    }

    static Corner corner(float u, float v) {
        const float inner = 0.002F + 0.996F * v;  // The poles have no normal.
        const cv::Vec3f across = surface(u + 1e-3F, inner) - surface(u - 1e-3F, inner);
        const cv::Vec3f up = surface(u, inner + 1e-3F) - surface(u, inner - 1e-3F);
        return {surface(u == 1 ? 0 : u, v),
                cv::normalize(across.cross(up)),
                {0.05F + 0.9F * u, 0.05F + 0.9F * v}};
    }

    static cv::Mat map(const std::filesystem::path& file, int cells, int interpolation) {
        cv::Mat3b random(cells, cells);
        cv::RNG(cells).fill(random, cv::RNG::UNIFORM, 40, 250);
        cv::Mat large;
        cv::resize(random, large, {256, 256}, 0, 0, interpolation);
        cv::imwrite(file.string(), large);
        return cv::imread(file.string());
    }
};

}  // namespace rst::test
