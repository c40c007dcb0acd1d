// Runs the plain loop's tests for one pixel, and writes down every value.
#include "learn/explain.hpp"

#include <iomanip>
#include <optional>
#include <set>
#include <sstream>
#include <tuple>
#include <vector>

#include "learn/black_edge.hpp"
#include "pipeline/fragment_shader.hpp"
#include "readback/inspector.hpp"

namespace rst::learn {
namespace {

using namespace pipeline;

// Fills the {} of a sentence, in either language, with the values in their order.
class Narrator {
public:
    explicit Narrator(Language language) : is_chinese_(language == Language::Chinese) {}

    template <class... Values>
    void operator()(std::string_view english, std::string_view chinese, const Values&... values) {
        std::string_view rest = is_chinese_ ? chinese : english;
        [[maybe_unused]] const auto put = [&](const auto& value) {
            text << rest.substr(0, rest.find("{}")) << value;
            rest.remove_prefix(rest.find("{}") + 2);
        };
        (put(values), ...);
        text << rest;
    }

    std::ostringstream text;

private:
    bool is_chinese_;
};

std::string rgb_text(const cv::Vec3b& bgr) {
    return cv::format("%d,%d,%d", bgr[2], bgr[1], bgr[0]);
}

template <class Numbers>
std::string listed(const Numbers& numbers, int digits = 4) {
    std::string text;
    for (int i = 0; i < static_cast<int>(numbers.size()); ++i) {
        text += cv::format("%s%.*g", i == 0 ? "(" : ", ", digits, numbers[i] + 0.0);
    }
    return text + ")";
}

void tell_matrices(rasterizer& source, Narrator& say) {
    const auto tell = [&](const char* english, const char* chinese, const Matrix& m) {
        say(english, chinese);
        for (const Row& row : {m.x, m.y, m.z, m.w}) {
            for (const double entry : row) {
                say.text << cv::format(" %11.5f", entry + 0.0);
            }
            say.text << "\n";
        }
    };
    const auto [model, view, projection] = Inspector(source).matrices();
    const Matrix unit;
    if (std::tie(view.x, view.y, view.z) == std::tie(unit.x, unit.y, unit.z)) {
        tell("model matrix, with the view already multiplied in:\n",
             "模型矩阵（已乘上视图矩阵）：\n", model);
    } else {
        tell("model matrix:\n", "模型矩阵：\n", model);
    }
    tell("view matrix:\n", "视图矩阵：\n", view);
    tell("projection matrix, at the scale and sign that make w the distance:\n",
         "投影矩阵（已整体缩放，使 w 等于距离）：\n", projection);
}

void tell_vertex(rasterizer& source, const ClippedTriangle& clipped, Narrator& say) {
    const auto [model, view, projection] = Inspector(source).matrices();
    const Eigen::Vector3f& position = clipped.draw->position(clipped.triangle, 0);
    const auto point = [](const Homogeneous& p) {
        return listed(std::array{p.x, p.y, p.z, p.w}, 6);
    };
    const Homogeneous clip = clipped.draw->transform.mvp * position;
    say("a vertex: {}\n  world: {}\n  eye space: {}\n  clip space: {}\n",
        "一个顶点：{}\n  世界空间：{}\n  相机空间：{}\n  裁剪空间：{}\n", listed(position, 6),
        point(model * position), point(view * model * position), point(clip));
    if (clip.w <= 0) {
        say("  It is behind the eye, and is clipped away.\n", "  它在相机背后，被裁剪掉了。\n");
        return;
    }
    const std::array ndc{clip.x / clip.w, clip.y / clip.w, clip.z / clip.w};
    const cv::Size size = source.layout().size();
    say("  NDC, after the division by w: {}\n  screen, from the top left: {}\n",
        "  NDC（除以 w 之后）：{}\n  屏幕（从左上角算起）：{}\n", listed(ndc, 6),
        listed(std::array{(ndc[0] + 1) * size.width / 2, (1 - ndc[1]) * size.height / 2}, 6));
}

void tell_terms(const CourseShader& shader, const Fragment& f, Narrator& say) {
    Eigen::Vector3f point = shader.scale * f.position;
    Eigen::Vector3f normal = f.normal;
    say.text << std::setprecision(4);
    say("  point {}, normal {} in eye space, uv {}\n", "  相机空间中的点 {}，法线 {}，uv {}\n",
        listed(point), listed(normal), listed(f.tex_coords));
    if (shader.shading >= CourseShading::Bump) {
        const Relief relief = shader.relief(f);
        normal = relief.tilt(f.normal);
        say("  height {}, dU {}, dV {}, new normal {}\n", "  高度 {}，dU {}，dV {}，新的法线 {}\n",
            relief.height, relief.du, relief.dv, listed(normal));
        if (shader.shading == CourseShading::Displacement) {
            point += kn * relief.height * f.normal;
            say("  moved point {}\n", "  移动后的点 {}\n", listed(point));
        }
    }
    if (shader.shading != CourseShading::Normal && shader.shading != CourseShading::Bump) {
        const Eigen::Vector3f kd =
            (shader.shading == CourseShading::Texture ? shader.texel(f) : f.color) / 255;
        say.text << "  kd " << listed(kd) << "\n";
        for (const Eigen::Vector3f& light : lights) {
            const LightTerms terms = light_terms(light, point, normal);
            say("  light at {}: ambient {}, diffuse {}, specular {}\n",
                "  位于 {} 的光源：环境光 {}，漫反射 {}，高光 {}\n", listed(light), terms.ambient,
                listed(Eigen::Vector3f(terms.diffuse * kd)), terms.specular);
        }
    }
    say("  result {} of 255\n", "  结果 {}（满值 255）\n", listed(shader(f)));
    say.text << std::setprecision(6);
}

class Story {
public:
    Story(rasterizer& source, const Question& question)
        : source_(source),
          question_(question),
          layout_(source.layout()),
          x_(question.pixel.x),
          y_(question.pixel.y),
          leaders_(question.shows_black_edge ? 1 : layout_.pattern.count),
          say_(question.language) {}

    std::string tell() {
        std::vector<ClippedTriangle> nearby;
        std::optional<ClippedTriangle> example;
        Inspector(source_).for_each_triangle([&](const ClippedTriangle& clipped) {
            const PixelBox box = clipped.box({x_, y_, x_, y_});
            if (box.left <= box.right && box.top <= box.bottom) {
                nearby.push_back(clipped);
            }
            example = example ? example : clipped;
        });
        tell_matrices(source_, say_);
        if (example) {
            tell_vertex(source_, nearby.empty() ? *example : nearby[0], say_);
        }
        say_(
            "\npixel {},{} (from the top left; the course, with y up, calls it {},{})\n"
            "Edge values are in pixels squared, and positive inside. Depth is the distance along "
            "the view axis.\n",
            "\n像素 {},{}（从左上角算起；课程的 y 轴朝上，记作 {},{}）\n"
            "边函数的单位是像素的平方，内侧为正。深度是沿视线方向的距离。\n",
            x_, y_, x_, layout_.height - 1 - y_);
        for (const ClippedTriangle& clipped : nearby) {
            add_triangle(clipped);
        }
        if (nearby.empty()) {
            say_("\nno triangle's bounding box reaches this pixel\n",
                 "\n没有三角形的包围盒覆盖这个像素\n");
        }
        add_shading();
        add_result();
        return say_.text.str();
    }

private:
    struct Leader {
        std::optional<std::int64_t> id;
        float inverse_depth = nothing_drawn;
        ClippedTriangle clipped;
    };

    float distance(float inverse_depth) const {
        return distance_of(inverse_depth, Inspector(source_).draws().is_perspective());
    }

    void add_triangle(const ClippedTriangle& clipped) {
        const Triangle triangle = clipped.on_screen();
        const Edges edges = triangle.edges();
        const PixelBox box = triangle.boundingBox(layout_.width, layout_.height);
        const std::int64_t id = clipped.draw->geometry->indices().numbers[clipped.triangle];
        std::string corners;
        for (const Eigen::Vector3f& corner : triangle.v) {
            corners += cv::format(" (%.2f, %.2f)", corner.x(), corner.y());
        }
        say_("\ntriangle {}: corners{}, box {},{} to {},{}\n",
             "\n三角形 {}：顶点{}，包围盒 {},{} 至 {},{}\n", id, corners, box.left, box.top,
             box.right, box.bottom);
        const unsigned solid =
            FragmentShader(clipped, static_cast<int>(leaders_.size()))
                .solid_samples(triangle.perspectiveCorrectWeights(center_of(x_), center_of(y_)), x_,
                               y_);
        const auto compete = [&](int place, SubpixelPoint point) {
            add_depth_test(
                {id, triangle.perspectiveCorrectDepth(barycentrics(edges, point)), clipped},
                (solid >> place & 1) == 0, leaders_[place]);
        };
        int covered = 0;
        for (int sample = 0; sample < layout_.pattern.count; ++sample) {
            const SubpixelPoint point = sample_position(x_, y_, layout_.pattern[sample]);
            if (add_inside_test(triangle, sample, point)) {
                ++covered;
                question_.shows_black_edge ? say_("\n", "\n") : compete(sample, point);
            }
        }
        if (question_.shows_black_edge && covered > 0) {
            say_("  {} of 4 samples, and the pixel's one depth is tested at its centre",
                 "  覆盖 4 个采样点中的 {} 个，整个像素只在中心测一次深度", covered);
            compete(0, sample_position(x_, y_, pixel_center));
        }
    }

    bool add_inside_test(const Triangle& triangle, int sample, SubpixelPoint point) {
        const Edges edges = triangle.edges();
        const auto pixels = [](std::int64_t value) {
            return static_cast<double>(value) / subpixels;
        };
        const auto edge = [&](int i) { return pixels(edges[i].at(point)) / subpixels; };
        const std::array<double, 3> weights = barycentrics(edges, point);
        say_("  sample {} at {}: edges {}, barycentrics {}, depth {}: ",
             "  采样点 {} 位于 {}：边函数 {}，重心坐标 {}，深度 {}：", sample,
             cv::format("(%.3f, %.3f)", pixels(point.x), pixels(point.y)),
             cv::format("%.3f %.3f %.3f", edge(0), edge(1), edge(2)),
             cv::format("%.4f %.4f %.4f", weights[0], weights[1], weights[2]),
             distance(triangle.perspectiveCorrectDepth(weights)));
        if (inside(edges, point)) {
            say_("inside", "在内部");
            return true;
        }
        edge(0) >= 0 && edge(1) >= 0 && edge(2) >= 0
            ? say_("outside: on an edge that is neither top nor left\n",
                   "在外部：所在的边既不是上边也不是左边\n")
            : say_("outside\n", "在外部\n");
        return false;
    }

    void add_depth_test(const Leader& own, bool is_hole, Leader& leader) {
        if (own.inverse_depth <= leader.inverse_depth) {
            say_(", but not nearer than triangle {}\n", "，但不比三角形 {} 更近\n",
                 leader.id.value_or(-1));
        } else if (own.clipped.draw->surface.blends && !question_.shows_black_edge) {
            say_(", and see-through: it is blended over what is behind it\n",
                 "，是半透明的：与后面的颜色混合\n");
        } else if (is_hole) {
            say_(", but the texture has a hole here\n", "，但纹理在这里是镂空的\n");
        } else {
            say_(", and the nearest so far\n", "，是目前最近的\n");
            leader = own;
        }
    }

    // Shades the pixel again, with a shader that writes down what the real one works out.
    void add_shading() {
        std::set<std::int64_t> told;
        for (Leader leader : leaders_) {
            if (!leader.id || !question_.shader_of || !told.insert(*leader.id).second) {
                continue;
            }
            say_("\nshading triangle {} at the pixel's centre:\n",
                 "\n在像素中心为三角形 {} 着色：\n", *leader.id);
            DrawCall draw = *leader.clipped.draw;
            draw.surface.shader = [&](const Fragment& f) {
                tell_terms(question_.shader_of(f.triangle), f, say_);
                return f.color;
            };
            leader.clipped.draw = &draw;
            FragmentShader shader(leader.clipped, 1);
            const Triangle t = shader.triangle();
            shader.color(t,
                         t.interpolate(t.perspectiveCorrectWeights(center_of(x_), center_of(y_))),
                         x_, y_);
        }
    }

    void add_result() {
        say_.text << "\n";
        if (question_.shows_black_edge) {
            const cv::Mat3b picture = black_edge_picture(source_);
            say_(
                "resolved colour: {} (RGB, the nearest triangle's times its share of the samples; "
                "the rest count as black)\n",
                "最终颜色：{}（RGB，最近的三角形的颜色乘以覆盖比例，其余部分算作黑色）\n",
                rgb_text(picture(y_, x_)));
            return;
        }
        const SampleBuffers samples = source_.samples();
        for (int sample = 0; sample < layout_.pattern.count; ++sample) {
            const std::string color = rgb_text(to_bgr(samples.color(x_, y_, sample)));
            if (const std::optional<std::int64_t> id = leaders_[sample].id) {
                say_("sample {}: triangle {} won at depth {}, colour {}\n",
                     "采样点 {}：三角形 {} 胜出，深度 {}，颜色 {}\n", sample, *id,
                     distance(samples.inverse_depth(x_, y_, sample)), color);
            } else {
                say_("sample {}: background, colour {}\n", "采样点 {}：背景，颜色 {}\n", sample,
                     color);
            }
        }
        say_("resolved colour: {} (RGB, the mean of the samples)\n",
             "最终颜色：{}（RGB，各采样点的平均）\n",
             rgb_text(source_.image().at<cv::Vec3b>(y_, x_)));
    }

    rasterizer& source_;
    const Question& question_;
    FrameLayout layout_;
    int x_;
    int y_;
    std::vector<Leader> leaders_;  // By sample; with the black edge, the pixel has one.
    Narrator say_;
};

}  // namespace

std::string explain_pixel(rasterizer& source, const Question& question) {
    return Story(source, question).tell();
}

}  // namespace rst::learn
