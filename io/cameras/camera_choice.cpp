// Lists the cameras of a calibration file by their paths, such as cam0 or rectified.2, and picks
// one.
#include "io/cameras/camera_choice.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/report.hpp"
#include "base/text.hpp"

namespace rst::io {
namespace {

// `Camera.fx: 500`, as ORB-SLAM and RealSense's viewer write it, becomes `Camera: {fx: 500}`.
void nest_dotted_keys(Tree& tree, int depth) {
    std::map<std::string, std::size_t> places;
    for (Tree& child : std::exchange(tree.children, {})) {
        const std::size_t dot = child.key.find('.');
        if (dot == std::string::npos || depth >= max_tree_depth) {
            tree.children.push_back(std::move(child));
            continue;
        }
        const auto [place, is_new] =
            places.try_emplace(child.key.substr(0, dot), tree.children.size());
        if (is_new) {
            tree.children.push_back({place->first, "", {}});
        }
        child.key.erase(0, dot + 1);
        tree.children[place->second].children.push_back(std::move(child));
    }
    for (Tree& child : tree.children) {
        nest_dotted_keys(child, depth + 1);
    }
}

struct NamedCamera {
    std::string name;
    std::vector<const Tree*> path;  // From the root to the camera.
};

void list_cameras(const NamedCamera& at, const std::function<bool(const Tree&)>& is_camera,
                  std::vector<NamedCamera>& found) {
    if (is_camera(*at.path.back())) {
        found.push_back(at);
        return;
    }
    int index = 0;
    for (const Tree& child : at.path.back()->children) {
        if (!child.children.empty()) {
            NamedCamera below = at;
            below.name += (at.name.empty() ? "" : ".") +
                          (child.key.empty() ? std::to_string(index) : child.key);
            below.path.push_back(&child);
            list_cameras(below, is_camera, found);
        }
        ++index;
    }
}

std::string names_of(const std::vector<NamedCamera>& cameras) {
    constexpr std::size_t most_named = 20;
    std::string names;
    for (std::size_t i = 0; i < std::min(cameras.size(), most_named); ++i) {
        names += (i > 0 ? ", " : "") + in_quotes(cameras[i].name);
    }
    return names + (cameras.size() > most_named ? " and more" : "");
}

}  // namespace

ChosenCamera choose_camera(Tree root, const std::string& name,
                           const std::function<bool(const Tree&)>& is_camera) {
    nest_dotted_keys(root, 0);
    std::vector<NamedCamera> cameras;
    list_cameras({"", {&root}}, is_camera, cameras);
    if (cameras.empty()) {
        return {root, root};
    }
    const auto chosen = std::find_if(cameras.begin(), cameras.end(), [&](const NamedCamera& each) {
        return name.empty() ? cameras.size() == 1 : each.name == name;
    });
    if (chosen == cameras.end() && name.empty()) {
        throw ReadError("it has " + std::to_string(cameras.size()) + " cameras, " +
                        names_of(cameras) +
                        "; name one with --camera-name, or with load_camera's `name`");
    }
    if (chosen == cameras.end()) {
        throw ReadError("it has no camera named " + in_quotes(name) + "; " +
                        (cameras[0].name.empty() ? "its only camera needs no name"
                                                 : "it has " + names_of(cameras)));
    }
    std::set<const Tree*> of_cameras;
    for (const NamedCamera& each : cameras) {
        of_cameras.insert(each.path.begin(), each.path.end());
    }
    Tree camera = *chosen->path.back();
    // ORB-SLAM3 keeps the size and the lens model of Camera1 and Camera2 under Camera.
    const std::string family = camera.key.substr(0, camera.key.find_last_not_of("0123456789") + 1);
    for (auto above = chosen->path.rbegin() + 1; above != chosen->path.rend(); ++above) {
        for (const Tree& shared : (*above)->children) {
            if (of_cameras.count(&shared) == 0 && !shared.key.empty()) {
                const std::vector<Tree> values =
                    shared.key == family ? shared.children : std::vector{shared};
                camera.children.insert(camera.children.end(), values.begin(), values.end());
            }
        }
    }
    return {*chosen->path.back(), camera};
}

}  // namespace rst::io
