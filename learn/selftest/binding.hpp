// Calls whichever of the student's functions exist, with whichever parameters they have.
#pragma once

#include "their_sources.hpp"

namespace selftest {

// A type whose objects make the call. std::is_invocable then tells whether it would compile.
#define SELFTEST_CALL(Name, call)                            \
    struct Name {                                            \
        template <class First, class... Rest>                \
        auto operator()(First&& first, Rest&&... rest) const \
            -> decltype((static_cast<void>(first), call)) {  \
            return call;                                     \
        }                                                    \
    }

SELFTEST_CALL(CallModel, get_model_matrix(first, rest...));
SELFTEST_CALL(CallView, get_view_matrix(first, rest...));
SELFTEST_CALL(CallRotation, get_rotation(first, rest...));
SELFTEST_CALL(CallProjection, get_projection_matrix(first, rest...));
SELFTEST_CALL(CallInside, insideTriangle(first, rest...));
SELFTEST_CALL(CallPhong, phong_fragment_shader(first, rest...));
SELFTEST_CALL(CallTexture, texture_fragment_shader(first, rest...));
SELFTEST_CALL(CallBump, bump_fragment_shader(first, rest...));
SELFTEST_CALL(CallDisplacement, displacement_fragment_shader(first, rest...));
SELFTEST_CALL(CallBilinear, first.getColorBilinear(rest...));
SELFTEST_CALL(CallDraw, first.draw(rest...));
SELFTEST_CALL(CallResolve, first.resolve(rest...));
SELFTEST_CALL(CallLoadColors, first.load_colors(rest...));
SELFTEST_CALL(CallSetFragmentShader, first.set_fragment_shader(rest...));
SELFTEST_CALL(CallSetTexture, first.set_texture(rest...));
SELFTEST_CALL(CallSetVertexShader, first.set_vertex_shader(rest...));

template <class Call, class... Arguments>
constexpr bool can = std::is_invocable_v<Call, Arguments...>;

// Eigen offers to convert between any two sizes of vector, and then fails to compile. This doesn't.
template <class Type>
using Exactly = std::reference_wrapper<Type>;

template <class Vector = Eigen::Vector3f>
Vector to_eigen(Vec v, double w = 1) {
    const std::array<float, 4> values{static_cast<float>(v.x), static_cast<float>(v.y),
                                      static_cast<float>(v.z), static_cast<float>(w)};
    Vector result;
    std::copy_n(values.data(), result.size(), result.data());
    return result;
}

Vec from_eigen(const Eigen::Vector3f& v) {
    return {v[0], v[1], v[2]};
}

template <class Theirs>
Matrix to_matrix(const Theirs& theirs) {
    Matrix result = identity;
    for (int row = 0; row < theirs.rows(); ++row) {
        for (int column = 0; column < theirs.cols(); ++column) {
            result.at(row).at(column) = theirs(row, column);
        }
    }
    return result;
}

template <class Call, class... Floats>
void bind_matrix(std::function<Matrix(Floats...)>& function) {
    if constexpr (can<Call, Floats...>) {
        function = [](Floats... values) { return to_matrix(Call{}(values...)); };
    }
}

// A view matrix may mirror z, for a projection that looks down +z. The tests then see the two as
// one.
template <class Call = CallView>
void allow_for_mirrored_view(Homework& homework) {
    if constexpr (can<Call, Eigen::Vector3f&>) {
        homework.projection = [theirs = homework.projection](auto... lens) {
            Matrix m = theirs(lens...);
            Eigen::Vector3f eye(0, 0, 5);
            if (project(m, {1, 1, -1}).x < 0 &&
                agree(project(to_matrix(Call{}(eye)), {1, 1, 0}), {1, 1, 5}, 1e-3)) {
                for (auto& row : m) {
                    row[2] = -row[2];
                }
            }
            return m;
        };
    }
}

template <class Axis, class Call = CallRotation>
void bind_rotation(Homework& homework) {
    if constexpr (can<Call, Exactly<Axis>, float>) {
        homework.rotation = [](Vec direction, float degrees) {
            Axis axis = to_eigen<Axis>(direction, 0);
            return to_matrix(Call{}(std::ref(axis), degrees));
        };
    } else if constexpr (can<Call, float, Exactly<Axis>>) {
        homework.rotation = [](Vec direction, float degrees) {
            Axis axis = to_eigen<Axis>(direction, 0);
            return to_matrix(Call{}(degrees, std::ref(axis)));
        };
    }
}

template <class Vertex>
std::array<Vertex, 3> to_vertices(const Corners& c) {
    return {to_eigen<Vertex>(c[0]), to_eigen<Vertex>(c[1]), to_eigen<Vertex>(c[2])};
}

template <class Vertex, class Call = CallInside>
void bind_inside(Homework& homework) {
    if constexpr (can<Call, float, float, Vertex*>) {
        homework.inside = [](float x, float y, const Corners& corners) -> bool {
            return Call{}(x, y, to_vertices<Vertex>(corners).data());
        };
    } else if constexpr (can<Call, float, float, std::array<Vertex, 3>>) {
        homework.inside = [](float x, float y, const Corners& corners) -> bool {
            return Call{}(x, y, to_vertices<Vertex>(corners));
        };
    } else if constexpr (can<Call, float, float, std::vector<Vertex>>) {
        homework.inside = [](float x, float y, const Corners& corners) -> bool {
            const auto vertices = to_vertices<Vertex>(corners);
            return Call{}(x, y, std::vector<Vertex>(vertices.begin(), vertices.end()));
        };
    }
}

template <class Payload>
using TextureOf = std::decay_t<decltype(*std::declval<Payload&>().texture)>;

template <class Call, class Payload>
void bind_shader(ShaderWithTexture& shader) {
    if constexpr (can<Call, Payload&>) {
        shader = [](const std::string& texture_file) -> Shader {
            using Image = TextureOf<Payload>;
            const auto image = std::make_shared<Image>(texture_file);
            return [image](const Fragment& f) {
                Payload payload;
                payload.color = to_eigen(f.colour);
                payload.normal = to_eigen(f.normal);
                payload.tex_coords = to_eigen<Eigen::Vector2f>(f.uv);
                if constexpr (std::is_pointer_v<decltype(payload.texture)>) {
                    payload.texture = image.get();
                } else {
                    payload.texture = image;
                }
                payload.view_pos = to_eigen(f.position);
                return from_eigen(Call{}(payload));
            };
        };
    }
}

template <class Image>
void bind_bilinear(Homework& homework) {
    if constexpr (std::is_invocable_r_v<Eigen::Vector3f, CallBilinear, Image&, float, float>) {
        homework.bilinear = [](const std::string& texture_file) -> Shader {
            return [image = std::make_shared<Image>(texture_file)](const Fragment& f) {
                return from_eigen(
                    CallBilinear{}(*image, static_cast<float>(f.uv.x), static_cast<float>(f.uv.y)));
            };
        };
    }
}

// scripts/mark defines SELFTEST_SETUP as main()'s own call that turns on anti-aliasing, such as
// set_msaa(true).
#define SELFTEST_TEXT(...) #__VA_ARGS__
#define SELFTEST_VALUE(...) SELFTEST_TEXT(__VA_ARGS__)

template <class Rasterizer>
std::unique_ptr<Rasterizer> make_rasterizer() {
    std::unique_ptr<Rasterizer> r;
    if constexpr (std::is_constructible_v<Rasterizer, int, int>) {
        r = std::make_unique<Rasterizer>(frame_size, frame_size);
    } else {
        // 4 does as a switch for anti-aliasing, as a number of samples, and as their root.
        r = std::make_unique<Rasterizer>(frame_size, frame_size, 4);
    }
#ifdef SELFTEST_SETUP
    r->SELFTEST_SETUP;
#endif
    return r;
}

template <class Rasterizer>
void start_frame(Rasterizer* r, const Matrix& projection) {
    Eigen::Matrix4f theirs, unmoved;
    for (int i = 0; i < 16; ++i) {
        theirs(i / 4, i % 4) = static_cast<float>(projection[i / 4][i % 4]);
        unmoved(i / 4, i % 4) = static_cast<float>(identity[i / 4][i % 4]);
    }
    r->clear(rst::Buffers::Color | rst::Buffers::Depth);
    r->set_model(unmoved);
    r->set_view(unmoved);
    r->set_projection(theirs);
}

template <class Rasterizer>
Frame read_frame(Rasterizer& r) {
    const auto copy = [](const auto& pixels) {
        Frame frame(3 * pixels.size());
        if (!frame.empty()) {
            std::copy_n(pixels[0].data(), frame.size(), frame.data());
        }
        return frame;
    };
    Picture picture{copy(r.frame_buffer())};
    if constexpr (can<CallResolve, Rasterizer&>) {
        if (picture.has_size() && picture.is_blank()) {
            r.resolve();
            return copy(r.frame_buffer());
        }
    }
    return picture.frame;
}

template <class Rasterizer>
Frame draw_coloured(const Drawing& drawing) {
    const auto r = make_rasterizer<Rasterizer>();
    Frame frame;
    for (const std::vector<Face>& faces : drawing.frames) {
        std::vector<Eigen::Vector3f> positions, colours;
        std::vector<Eigen::Vector3i> indices;
        for (const Face& face : faces) {
            const int first = static_cast<int>(positions.size());
            indices.emplace_back(first, first + 1, first + 2);
            for (const Vec corner : face.corners) {
                positions.push_back(to_eigen(corner));
                colours.push_back(to_eigen(face.is_back ? back_colour : front_colour));
            }
        }
        start_frame(r.get(), drawing.projection);
        r->draw(r->load_positions(positions), r->load_indices(indices), r->load_colors(colours),
                rst::Primitive::Triangle);
        frame = read_frame(*r);
    }
    return frame;
}

template <class Rasterizer, class Theirs, class Payload>
Frame draw_shaded(const Drawing& drawing) {
    const auto r = make_rasterizer<Rasterizer>();
    if constexpr (can<CallSetVertexShader, Rasterizer&, std::nullptr_t>) {
        r->set_vertex_shader([](const auto& vertex) { return vertex.position; });
    }
    using Image = TextureOf<Payload>;
    if constexpr (can<CallSetTexture, Rasterizer&, Image>) {
        r->set_texture(Image(drawing.texture_file));
    }
    r->set_fragment_shader([&](const Payload& in) {
        return to_eigen(drawing.shader({from_eigen(in.view_pos),
                                        from_eigen(in.normal),
                                        from_eigen(in.color),
                                        {in.tex_coords[0], in.tex_coords[1], 0},
                                        can<CallSetTexture, Rasterizer&, Image> && !in.texture}));
    });
    Frame frame;
    for (const std::vector<Face>& faces : drawing.frames) {
        std::vector<Theirs> triangles(faces.size());
        std::vector<Theirs*> list;
        for (const Face& face : faces) {
            list.push_back(&triangles[list.size()]);
            for (int i = 0; i < 3; ++i) {
                list.back()->setVertex(i, to_eigen<Eigen::Vector4f>(face.corners[i]));
                list.back()->setNormal(i, to_eigen(face.normals[i]));
                list.back()->setTexCoord(i, to_eigen<Eigen::Vector2f>(face.uvs[i]));
                list.back()->setColor(i, 148, 121, 92);
            }
        }
        start_frame(r.get(), drawing.projection);
        r->draw(list);
        frame = read_frame(*r);
    }
    return frame;
}

// The rasterizer's methods tell the assignments apart.
template <class Rasterizer, class Theirs, class Payload>
Homework bind_homework() {
    Homework homework;
    const std::string main_file = selftest_main_file;
    homework.main_code = read_code(main_file);
    for (const char* name : {"rasterizer.cpp", "Texture.hpp", "Texture.cpp"}) {
        homework.other_code +=
            ';' + read_code(main_file.substr(0, main_file.find_last_of("/\\") + 1) + name);
    }
#ifdef SELFTEST_SETUP
    homework.setup = SELFTEST_VALUE(SELFTEST_SETUP);
#endif
    bind_matrix<CallProjection>(homework.projection);
    if (homework.projection) {
        allow_for_mirrored_view(homework);
    }
    bind_inside<Eigen::Vector3f>(homework);
    bind_inside<Eigen::Vector4f>(homework);
    constexpr bool can_make = std::is_constructible_v<Rasterizer, int, int> ||
                              std::is_constructible_v<Rasterizer, int, int, int>;
    if constexpr (can<CallSetFragmentShader, Rasterizer&, std::nullptr_t>) {
        homework.assignment = 3;
        bind_shader<CallPhong, Payload>(homework.phong);
        bind_shader<CallTexture, Payload>(homework.texture);
        bind_shader<CallBump, Payload>(homework.bump);
        bind_shader<CallDisplacement, Payload>(homework.displacement);
        bind_bilinear<TextureOf<Payload>>(homework);
        if constexpr (can_make && can<CallDraw, Rasterizer&, std::vector<Theirs*>&>) {
            homework.draw = draw_shaded<Rasterizer, Theirs, Payload>;
        }
    } else if constexpr (can<CallLoadColors, Rasterizer&, std::vector<Eigen::Vector3f>&>) {
        homework.assignment = 2;
        using Colours =
            std::invoke_result_t<CallLoadColors, Rasterizer&, std::vector<Eigen::Vector3f>&>;
        if constexpr (can_make && can<CallDraw, Rasterizer&, rst::pos_buf_id, rst::ind_buf_id,
                                      Colours, rst::Primitive>) {
            homework.draw = draw_coloured<Rasterizer>;
        }
    } else {
        bind_matrix<CallModel>(homework.model);
        bind_rotation<Eigen::Vector3f>(homework);
        bind_rotation<Eigen::Vector4f>(homework);
    }
    return homework;
}

}  // namespace selftest
