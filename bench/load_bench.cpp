// Races load_mesh against tinyobjloader on OBJ files of a million triangles.
#include <sys/resource.h>
#include <sys/wait.h>
#include <tiny_obj_loader.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>

#include "io/load_mesh.hpp"

namespace {

namespace fs = std::filesystem;

constexpr int columns = 1000;
constexpr int rows = 500;
constexpr std::size_t triangle_count = std::size_t{2} * columns * rows;
constexpr int rounds = 5;

void write_torus_vertices(std::ostream& file, bool with_attributes) {
    const double full_turn = 2 * std::acos(-1.0);
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        const double u = static_cast<double>(i % columns) / columns;
        const double v = static_cast<double>(row) / rows;
        const Eigen::Vector3d outward(std::cos(full_turn * u), 0, std::sin(full_turn * u));
        const Eigen::Vector3d normal =
            std::cos(full_turn * v) * outward + std::sin(full_turn * v) * Eigen::Vector3d::UnitY();
        const Eigen::Vector3d point = 2 * outward + normal;
        file << "v " << point.x() << ' ' << point.y() << ' ' << point.z() << '\n';
        if (with_attributes) {
            file << "vt " << u << ' ' << v << '\n';
            file << "vn " << normal.x() << ' ' << normal.y() << ' ' << normal.z() << '\n';
        }
    }
}

void write_torus(const fs::path& path, bool with_attributes) {
    std::ofstream file(path);
    file << std::fixed << std::setprecision(6);
    write_torus_vertices(file, with_attributes);
    const auto corner = [&](int x, int y) {
        const std::string index = std::to_string(y % rows * columns + x % columns + 1);
        return " " + index + (with_attributes ? "/" + index + "/" + index : "");
    };
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            file << 'f' << corner(x, y) << corner(x, y + 1) << corner(x + 1, y + 1) << '\n';
            file << 'f' << corner(x, y) << corner(x + 1, y + 1) << corner(x + 1, y) << '\n';
        }
    }
    if (!file.flush()) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

std::size_t load_with_ours(const fs::path& path) {
    return rst::load_mesh(path).triangles.size();
}

std::size_t load_with_tinyobjloader(const fs::path& path) {
    tinyobj::ObjReaderConfig config;
    config.vertex_color = false;  // Or it would fill an array with white.
    tinyobj::ObjReader reader;
    return reader.ParseFromFile(path.string(), config)
               ? reader.GetShapes().at(0).mesh.num_face_vertices.size()
               : 0;
}

struct Cost {
    double seconds = std::numeric_limits<double>::infinity();
    double mebibytes = 0;
};

/// Loads in a child process, so that each loader has a peak of its own. `cost` keeps the
/// shortest time and the highest peak.
void measure(std::size_t (*load)(const fs::path&), const fs::path& path, Cost& cost) {
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        _exit(load(path) == triangle_count ? 0 : 1);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error("a loader did not return every triangle");
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    cost.seconds = std::min(cost.seconds, elapsed.count());
    cost.mebibytes = std::max(cost.mebibytes, static_cast<double>(usage.ru_maxrss) / 1024);
}

void print_row(const std::string& name, const Cost& cost) {
    std::cout << "  " << std::left << std::setw(15) << name << std::setprecision(3) << cost.seconds
              << " s  " << std::setprecision(0) << cost.mebibytes << " MiB\n";
}

void race(const fs::path& path, bool with_attributes) {
    write_torus(path, with_attributes);
    Cost ours;
    Cost theirs;
    for (int round = 0; round < rounds; ++round) {
        measure(load_with_ours, path, ours);
        measure(load_with_tinyobjloader, path, theirs);
    }
    std::cout << std::fixed << triangle_count << " triangles, "
              << (with_attributes ? "with UVs and normals" : "positions only (we compute normals)")
              << ", best of " << rounds << '\n';
    print_row("load_mesh", ours);
    print_row("tinyobjloader", theirs);
    std::cout << std::setprecision(2) << "  tinyobjloader takes " << theirs.seconds / ours.seconds
              << "x the time and " << theirs.mebibytes / ours.mebibytes << "x the memory"
              << std::endl;
}

}  // namespace

int main() {
    const fs::path folder = fs::temp_directory_path() / ("load_bench-" + std::to_string(getpid()));
    int status = 0;
    try {
        fs::create_directory(folder);
        race(folder / "torus.obj", false);
        race(folder / "torus.obj", true);
    } catch (const std::exception& error) {
        std::cerr << "load_bench: " << error.what() << '\n';
        status = 1;
    }
    fs::remove_all(folder);
    return status;
}
