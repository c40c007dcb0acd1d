// Finds the starter's files where students keep them.
#include "learn/cow.hpp"

#include <array>
#include <opencv2/imgproc.hpp>
#include <stdexcept>

#include "base/transforms.hpp"
#include "io/pictures/textures.hpp"
#include "learn/course_scene.hpp"
#include "learn/text.hpp"

namespace rst::learn {
namespace {

namespace fs = std::filesystem;

constexpr const char* model_name = "spot_triangulated_good.obj";
constexpr std::array map_names{"spot_texture.png", "hmap.jpg"};

Error lack_of_files(const Text& lack) {
    return Error(
        lack +
        Text{"It needs spot_triangulated_good.obj, spot_texture.png and hmap.jpg, which are in "
             "models/spot "
             "of the course's starter code for assignment 3: give that folder as --assets DIR",
             "需要 spot_triangulated_good.obj、spot_texture.png 和 hmap.jpg，它们在作业 3 框架的 "
             "models/spot 里。请用 --assets 指定这个文件夹"});
}

bool has(const fs::path& folder, const char* name) {
    std::error_code ignored;
    return fs::is_regular_file(folder / name, ignored);
}

std::optional<fs::path> find_in(const fs::path& folder) {
    for (const char* tail :
         {"", "spot", "models/spot", "Code/models/spot", "代码框架/models/spot"}) {
        if (has(folder / fs::u8path(tail), model_name)) {
            return folder / fs::u8path(tail);
        }
    }
    return std::nullopt;
}

// Also in the subfolders whose names have a 3 in them, as in Assignment3, hw3 or pa3.
std::optional<fs::path> find_under(const fs::path& folder, int depth = 2) {
    std::optional<fs::path> found = find_in(folder);
    std::error_code error;
    int entries_left = 2000;
    for (fs::directory_iterator entry(folder, error);
         !found && depth > 0 && !error && entry != fs::directory_iterator() && entries_left-- > 0;
         entry.increment(error)) {
        const std::string name = entry->path().filename().u8string();
        if (name.find('3') != std::string::npos || name.find("三") != std::string::npos) {
            found = find_under(entry->path(), depth - 1);
        }
    }
    return found;
}

}  // namespace

fs::path find_cow(const fs::path& given, const std::vector<fs::path>& nearby_files) {
    std::optional<fs::path> found = given.empty() ? std::nullopt : find_under(given);
    std::vector<fs::path> starts = nearby_files;
    starts.emplace_back("any file");
    for (std::size_t i = 0; given.empty() && i < starts.size(); ++i) {
        std::error_code ignored;
        fs::path folder = fs::absolute(starts[i], ignored).lexically_normal();
        // A student's program runs in build, or in build/Debug.
        for (int up = 0; up < 4 && !found; ++up) {
            folder = folder.parent_path();
            found = up < 2 ? find_under(folder) : find_in(folder);
        }
    }
    if (!found) {
        throw lack_of_files({"the cow's files were not found" +
                                 (given.empty() ? "" : " in '" + given.u8string() + "'") + ".",
                             "找不到小牛的模型。"});
    }
    return *found;
}

cv::Mat load_cow_map(const fs::path& folder, CowMap map, const LoadCallbacks& callbacks) {
    const char* name = map_names.at(static_cast<std::size_t>(map));
    if (!has(folder, name)) {
        return {};
    }
    if (callbacks.on_file) {
        callbacks.on_file(folder / name);
    }
    try {
        return io::read_picture(folder / name);
    } catch (const ReadError& error) {
        throw std::runtime_error("'" + (folder / name).u8string() + "' " + error.what());
    }
}

Cow load_cow(const fs::path& folder, const LoadCallbacks& callbacks) {
    Cow cow{
        load_mesh(folder / model_name,
                  {{}, callbacks.on_progress, callbacks.on_file, {}, callbacks.on_missing_file}),
        load_cow_map(folder, CowMap::Texture, callbacks),
        load_cow_map(folder, CowMap::Heights, callbacks),
        {}};
    if (cow.texture.empty() || cow.heights.empty()) {
        const std::string name = map_names.at(cow.texture.empty() ? 0 : 1);
        throw lack_of_files({"'" + folder.u8string() + "' lacks " + name + ".",
                             "“" + folder.u8string() + "”里缺少 " + name + "。"});
    }
    if (cow.mesh.tex_coords.empty()) {
        const std::string name = (folder / model_name).u8string();
        throw lack_of_files(
            {"'" + name + "' has no texture coordinates.", "“" + name + "”没有纹理坐标。"});
    }
    for (const int divisor : {2, 4, 8}) {
        cv::resize(cow.texture, cow.shrunken.emplace_back(),
                   (cow.texture.size() + cv::Size(divisor - 1, divisor - 1)) / divisor, 0, 0,
                   cv::INTER_AREA);
    }
    const Eigen::Matrix3d turn = rotation({0, 1, 0}, course::cow_degrees).topLeftCorner<3, 3>();
    for (std::size_t i = 0; i < cow.mesh.positions.size(); ++i) {
        Eigen::Vector3f& position = cow.mesh.positions[i];
        position = (course::cow_scale * (turn * (cow.mesh.origin + position.cast<double>())))
                       .cast<float>();
        cow.mesh.normals[i] = (turn * cow.mesh.normals[i].cast<double>()).cast<float>();
    }
    cow.mesh.origin.setZero();
    cow.mesh.colors.clear();
    cow.mesh.materials.clear();
    cow.mesh.parts.clear();
    return cow;
}

}  // namespace rst::learn
