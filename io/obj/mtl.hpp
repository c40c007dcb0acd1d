// Reads the MTL files that an OBJ file names.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/input.hpp"
#include "io/file_finder.hpp"
#include "io/pictures/textures.hpp"
#include "mesh/raw_mesh.hpp"

namespace rst::io {

/// A fault in an MTL file is a warning: the geometry is sound without it.
class MaterialLibrary {
public:
    MaterialLibrary(std::filesystem::path model_folder, Report& report)
        : model_folder_(std::move(model_folder)),
          report_(report),
          finder_(report),
          textures_(report) {}

    /// Reads the files of one `mtllib` statement.
    void read(std::string_view file_names);

    /// The material called `name`, with its textures loaded; nothing if no file defines it.
    std::optional<RawMaterial> load(const std::string& name);

    /// The name of the one material with a texture, if there is just one.
    std::optional<std::string> only_textured() const;

    /// A `map_Kd`, `map_Ke` or `map_d` statement.
    struct Map {
        std::string file_name;
        Eigen::Vector2f scale{1, 1};
        Eigen::Vector2f offset{0, 0};
        Wrap wrap = Wrap::Repeat;
        char channel = 0;  ///< As Textures::apply takes it.
    };

    struct Definition {
        std::filesystem::path folder;
        Eigen::Vector3f color{255, 255, 255};
        Eigen::Vector3f emission{0, 0, 0};
        std::optional<float> opacity;       ///< `d`
        std::optional<float> transparency;  ///< `Tr`, which exporters disagree on, so `d` wins.
        Map color_map;
        Map opacity_map;
        Map emission_map;
    };

private:
    void read_file(const std::filesystem::path& path);
    void read_statements(const std::filesystem::path& path);
    const Definition* find(const std::string& name) const;
    const Image* load_image(const Definition& definition, const Map& map);
    void load_emission(const Definition& definition, const Map& leading, Material& material);

    std::filesystem::path model_folder_;
    Report& report_;
    FileFinder finder_;
    Textures textures_;
    std::set<std::filesystem::path> files_read_;
    std::map<std::string, Definition> definitions_;
    std::map<std::string, const Definition*> by_loose_name_;
    bool lacks_a_file_ = false;
};

}  // namespace rst::io
