// Reads Wavefront OBJ: cuts it into pieces for the threads, and gives its faces their materials.
#include <cstdint>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "base/thread_pool.hpp"
#include "io/obj/mtl.hpp"
#include "io/obj/obj_lines.hpp"
#include "io/readers.hpp"

namespace rst::io {
namespace {

constexpr std::size_t obj_piece_bytes = 1 << 18;

/// Whole lines of the file, read by themselves. At anything that calls for a message, they are left
/// to the file's own reader, which knows what came before.
struct ObjPiece {
    explicit ObjPiece(std::string_view text) : input(Input::of_text(text)) {}

    Input input;
    bool is_sound = true;
    Report report{{}, {[this](const std::string& /*warning*/) { is_sound = false; }}, {}};
    ObjLines lines{input, report, true};
};

class ObjReader {
public:
    ObjReader(const std::filesystem::path& path, Report& report)
        : input_(path, &report), report_(report), library_(path.parent_path(), report) {
        raw_.colors.per_point = true;
        raw_.place = "line";
    }

    RawMesh read() {
        const platform::ThreadPool pool = platform::ThreadPool::of(0);
        while (input_.remaining() > 0) {
            pool.workers > 1 && input_.remaining() > 2 * obj_piece_bytes
                ? read_pieces(pool)
                : read_lines(obj_piece_bytes);
            apply_settings();
        }
        end_part(raw_.triangle_count());
        raw_.parts = std::move(parts_);
        if (const auto fault = range_fault(lines_.highest_point, raw_.points.size(), "vertex")) {
            throw ReadError(*fault);
        }
        check_attribute(lines_.highest_tex_coord, raw_.tex_coords, "texture coordinate");
        check_attribute(lines_.highest_normal, raw_.normals, "normal");
        if (raw_.tex_coords.of_corner.empty()) {
            raw_.tex_coords.values.clear();
        }
        scale_colors();
        load_materials();
        if (raw_.triangle_count() == 0 && raw_.line_count == 0 && !raw_.points.empty()) {
            report_.warn(
                "it has no faces, so it is drawn as a point cloud; if it should have some, the "
                "file was cut short");
        }
        return std::move(raw_);
    }

private:
    void read_lines(std::uint64_t bytes) {
        lines_.read(input_.remaining() - std::min(bytes, input_.remaining()));
    }

    void read_pieces(const platform::ThreadPool& pool) {
        const std::size_t bytes_at_once = 2 * obj_piece_bytes * pool.workers;
        std::vector<std::string_view> texts;
        for (std::string_view rest = input_.peek(bytes_at_once);;) {
            const std::size_t size = rest.substr(0, obj_piece_bytes).rfind('\n') + 1;
            if (size == 0) {
                break;
            }
            texts.push_back(rest.substr(0, size));
            rest.remove_prefix(size);
        }
        std::vector<std::optional<ObjPiece>> pieces(texts.size());
        pool.run(static_cast<int>(texts.size()), [&](int job, int /*worker*/) {
            ObjPiece& piece = pieces[job].emplace(texts[job]);
            try {
                piece.lines.read(0);
            } catch (const ReadError&) {
                piece.is_sound = false;
            }
        });
        std::uint64_t bytes_left = input_.remaining();
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            // A continued line may have led into this piece.
            const bool is_next = input_.remaining() == bytes_left;
            bytes_left -= texts[i].size();
            if (is_next && pieces[i]->is_sound) {
                lines_.append(pieces[i]->lines);
            } else {
                lines_.read(bytes_left);
            }
        }
        if (pieces.empty()) {  // One long line, or lines that end in CR.
            read_lines(bytes_at_once);
        }
    }

    void apply_settings() {
        for (const auto& [kind, name, triangle] : lines_.settings) {
            end_part(triangle);
            kind == ObjLines::Setting::Library    ? library_.read(name)
            : kind == ObjLines::Setting::Material ? use_material(name)
                                                  : use_smoothing_group(name);
        }
        lines_.settings.clear();
    }

    /// The triangles before this one that have no material and smoothing group yet get the present
    /// ones.
    void end_part(std::size_t end) {
        const std::size_t first =
            parts_.empty() ? 0 : parts_.back().first_triangle + parts_.back().triangle_count;
        if (end == first) {
            return;
        }
        if (parts_.empty() || parts_.back().material != material_) {
            parts_.push_back({first, 0, material_});
        }
        parts_.back().triangle_count += end - first;
        if (smoothing_group_ != none) {
            raw_.smoothing_groups.resize(first, none);
            raw_.smoothing_groups.resize(end, smoothing_group_);
        }
    }

    void use_smoothing_group(std::string_view name) {
        const int next = static_cast<int>(smoothing_groups_.size()) + 1;
        smoothing_group_ =
            is_keyword(name, "off") || name == "0"
                ? flat_group
                : smoothing_groups_.try_emplace(std::string(name), next).first->second;
    }

    static std::optional<std::string> range_fault(const HighestIndex& highest, std::size_t count,
                                                  const std::string& noun) {
        if (highest.index >= 0 && highest.index <= static_cast<std::int64_t>(count)) {
            return std::nullopt;
        }
        return "line " + std::to_string(highest.line) + ": a face uses " + noun + " " +
               std::to_string(highest.index) + ", which is out of range: the file has " +
               std::to_string(count);
    }

    /// Tools that strip vt or vn lines often leave the indices to them.
    template <class Value>
    void check_attribute(const HighestIndex& highest, Attribute<Value>& attribute,
                         const std::string& noun) {
        if (const auto fault = range_fault(highest, attribute.values.size(), noun)) {
            report_.warn(*fault + "; such corners get none");
            for (int& index : attribute.of_corner) {
                index = index < static_cast<int>(attribute.values.size()) ? index : none;
            }
        }
    }

    void use_material(const std::string& name) {
        const int next_index = static_cast<int>(material_names_.size());
        const auto [place, is_new] = material_indices_.try_emplace(name, next_index);
        if (is_new) {
            material_names_.push_back(name);
        }
        material_ = place->second;
    }

    void scale_colors() {
        const float scale = color_scale(raw_.colors.values);
        for (Eigen::Vector3f& color : raw_.colors.values) {
            color = color.x() == ObjLines::no_color ? Eigen::Vector3f(255, 255, 255)
                                                    : Eigen::Vector3f(color * scale);
        }
    }

    /// Done last, because `mtllib` may follow `usemtl`. Only materials that faces use are loaded.
    void load_materials() {
        // Scans often name a library with one texture, and never say to use it.
        if (const std::optional<std::string> lone = library_.only_textured();
            lone && material_names_.empty() && !raw_.tex_coords.values.empty()) {
            use_material(*lone);
            for (MeshPart& part : raw_.parts) {
                part.material = material_;
            }
        }
        std::map<int, int> loaded{{none, none}};
        for (MeshPart& part : raw_.parts) {
            const auto [place, is_new] = loaded.try_emplace(part.material, none);
            if (is_new) {
                if (auto material = library_.load(material_names_[part.material])) {
                    place->second = static_cast<int>(raw_.materials.size());
                    raw_.materials.push_back(std::move(*material));
                }
            }
            part.material = place->second;
        }
    }

    Input input_;
    Report& report_;
    MaterialLibrary library_;
    ObjLines lines_{input_, report_, false};
    RawMesh& raw_ = lines_.raw;
    std::vector<MeshPart> parts_;
    std::vector<std::string> material_names_;
    std::map<std::string, int> material_indices_;
    int material_ = none;
    std::map<std::string, int> smoothing_groups_;
    int smoothing_group_ = none;
};

}  // namespace

RawMesh read_obj(const std::filesystem::path& path, Report& report) {
    return ObjReader(path, report).read();
}

void report_files_of_obj(const std::filesystem::path& path, Report& report) {
    std::string text = read_whole(path);
    text.erase(std::remove(text.begin(), text.end(), '\0'), text.end());  // As UTF-16 has them.
    MaterialLibrary library(path.parent_path(), report);
    for (const char first : {'m', 'M'}) {
        for (std::size_t at = 0; (at = text.find(first, at)) != std::string::npos; ++at) {
            if (std::string_view rest = std::string_view(text).substr(at, 8192);
                is_keyword(rest.substr(0, 6), "mtllib")) {
                library.read(trim(rest.substr(6, rest.find_first_of("\r\n") - 6)));
            }
        }
    }
}

}  // namespace rst::io
