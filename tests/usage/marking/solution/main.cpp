// The matrices and the shaders.
#include <stdexcept>

#include "rasterizer.hpp"

static float radians(float degrees) {
    return degrees * (slip("short-pi") ? 3.14F : 3.14159265F) / 180;
}

#if ASSIGNMENT == 1
Matrix4f get_model_matrix(float degrees) {
    if (slip("model-exits")) {
        std::exit(0);
    }
    const float angle = slip("model-in-degrees") ? degrees
                        : slip("model-identity") ? 0
                                                 : radians(degrees);
    const float sine = slip("model-clockwise") ? -std::sin(angle) : std::sin(angle);
    const int a = slip("model-about-x") ? 1 : 0, b = a + 1;
    Matrix4f m = Matrix4f::Identity();
    m(a, a) = m(b, b) = std::cos(angle);
    m(a, b) = slip("model-no-minus") ? sine : -sine;
    m(b, a) = sine;
    return m;
}

Matrix4f get_rotation(Vector3f axis, float degrees) {
    if (slip("rotation-throws")) {
        throw std::runtime_error("not\twritten\nyet");
    }
    if (!slip("axis-must-be-unit")) {
        axis.normalize();
    }
    const float angle = slip("rotation-in-degrees") ? degrees : radians(degrees);
    const float c = std::cos(angle),
                s = slip("rotation-transposed") ? -std::sin(angle) : std::sin(angle);
    Matrix4f m = Matrix4f::Identity();
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            m(i, j) = (slip("rotation-plus") ? 1 + c : 1 - c) * axis[i] * axis[j];
            m(i, j) += i == j ? c : (j == (i + 1) % 3 ? -s : s) * axis[3 - i - j];
        }
    }
    m(0, 3) = slip("rotation-moves") ? 2 : 0;
    m(3, 3) = slip("rotation-corner") ? c : 1;
    return m;
}
#endif

Matrix4f get_view_matrix(const Vector3f& eye) {
    Matrix4f view = Matrix4f::Identity();
    view(2, 2) = slip("left-handed") ? -1 : 1;
    view(2, 3) = -view(2, 2) * eye[2];
    return view;
}

Matrix4f get_projection_matrix(float fov, float aspect, float z_near, float z_far) {
    const float sign = slip("positive-planes") || slip("left-handed") ? 1 : -1, n = sign * z_near,
                f = sign * z_far;
    const float half =
        slip("fov-in-degrees") ? fov / 2 : radians(slip("fov-not-halved") ? fov : fov / 2);
    const float top =
        slip("near-inside-tan") ? std::tan(half * z_near) : std::tan(half) * std::abs(n);
    const float right = slip("aspect-divides") ? top / aspect
                        : slip("no-aspect")    ? top
                                               : top * aspect;

#if ASSIGNMENT == 1
    if (slip("projection-unset")) {
        Matrix4f unset;
        unset(3, 2) = -1;
        return unset;
    }
#endif
    Matrix4f squash = Matrix4f::Identity(), box = Matrix4f::Identity();
    if (!slip("no-squash")) {
        squash(0, 0) = squash(1, 1) = n;
        squash(2, 2) = n + f;
        squash(2, 3) = slip("no-depth") ? 0 : -n * f;
        squash(3, 2) = 1;
        squash(3, 3) = slip("corner-left-at-1") ? 1 : 0;
    }
    const float depth_sign = slip("third-row-reversed") || slip("larger-is-nearer") ? -1 : 1;
    box(0, 0) = 1 / right;
    box(1, 1) = slip("y-negated") ? -1 / top : 1 / top;
    box(2, 2) = depth_sign * 2 / (f - n);
    box(2, 3) = slip("box-not-centred") ? 0 : depth_sign * (n + f) / (n - f);
    Matrix4f m = slip("factors-reversed") ? squash * box : box * squash;
    if (slip("projection-identity")) {
        m.setIdentity();
    } else if (slip("projection-transposed")) {
        m.transposeInPlace();
    } else if (slip("positive-w")) {
        m *= -1;
    }
    return m;
}

#if ASSIGNMENT == 3
// `mine` is true in the shader that makes the slips of lighting.
static Vector3f light(const Vector3f& point, const Vector3f& n, const Vector3f& kd, bool mine) {
    const auto slips = [&](const char* name) { return mine && slip(name); };
    const Vector3f to_eye = Vector3f(0, 0, slip("eye-at-origin") ? 0 : 10) - point;
    const Vector3f v = (slips("v-reversed") ? -1.0F : 1.0F) * to_eye.normalized();
    Vector3f sum(0, 0, 0);
    for (const Vector3f& lamp : {Vector3f(20, 20, 20), Vector3f(-20, 20, 0)}) {
        const Vector3f to_lamp = slips("l-reversed") ? point - lamp : lamp - point;
        const Vector3f l = slips("l-not-unit") ? to_lamp : to_lamp.normalized();
        const Vector3f h = (slips("h-from-long") ? to_lamp + to_eye : l + v).normalized();
        const float r = (slips("r-to-eye") ? to_eye : to_lamp).norm();
        const float strength = 500 / (slips("r-not-squared") ? r : r * r);
        const float diffuse = slips("no-max") ? n.dot(l) : std::max(0.0F, n.dot(l));
        const float shine = std::pow(std::max(0.0F, n.dot(h)), slips("no-pow")        ? 1.0F
                                                               : slips("other-power") ? 20.0F
                                                                                      : 150.0F);
        if (slips("assigned")) {
            sum.setZero();
        }
        for (int i = 0; i < 3; ++i) {
            sum[i] += strength *
                      (kd[i] * diffuse +
                       (slips("no-specular") || slips("dull-displacement") ? 0 : 0.7937F * shine));
        }
    }
    const float ambient = slips("no-ambient") ? 0 : slip("ambient-once") ? 0.05F : 0.1F;
    return (slips("not-times-255") || slip("shaders-to-1") ? 1.0F : 255.0F) *
           (sum + Vector3f(ambient, ambient, ambient));
}

static Vector3f look_up(const Texture& texture, float u, float v) {
    return slip("nearest") ? texture.getColor(u, v) : texture.getColorBilinear(u, v);
}

static float height_at(const fragment_shader_payload& in, float du, float dv) {
    const float u = in.tex_coords[0] + du, v = in.tex_coords[1] + dv;
    const bool is_bilinear = slip("bilinear-heights") || slip("bilinear-from-corners");
    return (is_bilinear ? in.texture->getColorBilinear(u, v) : in.texture->getColor(u, v)).norm();
}

static Vector3f bumped(const fragment_shader_payload& in, bool mine) {
    const auto slips = [&](const char* name) { return mine && slip(name); };
    const Vector3f& n = in.normal;
    const float s = std::hypot(n[0], n[2]), lean = slip("true-tangent") ? -n[1] / s : n[1] / s;
    Vector3f t(n[0] * lean, s, n[2] * lean);
    if (slip("gram-schmidt")) {
        t = Vector3f(t - t.dot(n) * n).normalized();
    }
    const Vector3f across = slips("t-cross-n") ? t.cross(n) : n.cross(t);
    const Vector3f b = slip("unit-bitangent") ? across.normalized() : across;
    const float step = slips("integer-steps") ? 0 : 1,
                k = slips("slopes-reversed") ? -0.02F : 0.02F;
    const auto rise = [&](float du, float dv) {
        const float change = height_at(in, du, dv) - height_at(in, 0, 0);
        return slips("slopes-unsigned") ? std::abs(change) : slips("steeper") ? 3 * change : change;
    };
    const float du = k * rise(step / in.texture->width, 0),
                dv = k * rise(0, step / in.texture->height);
    const Vector3f normal = n - du * t - (slips("no-dv") ? 0 : dv) * b;
    return slips("bump-not-unit") ? normal : normal.normalized();
}

Vector3f phong_fragment_shader(const fragment_shader_payload& in) {
    return light(in.view_pos, in.normal, in.color, !slip("dull-displacement"));
}

Vector3f texture_fragment_shader(const fragment_shader_payload& in) {
    float u = in.tex_coords[0], v = slip("v-flipped") ? 1 - in.tex_coords[1] : in.tex_coords[1];
    if (slip("u-for-v")) {
        std::swap(u, v);
    }
    const Vector3f kd = (slip("texel-to-255") ? 1 : 1.0F / 255) * look_up(*in.texture, u, v);
    return light(in.view_pos, in.normal, slip("texture-unused") ? in.color : kd, false);
}

Vector3f bump_fragment_shader(const fragment_shader_payload& in) {
    const Vector3f normal = bumped(in, true);
    return slip("bump-lit") ? light(in.view_pos, normal, in.color, false)
                            : Vector3f((slip("shaders-to-1") ? 1.0F : 255.0F) * normal);
}

Vector3f displacement_fragment_shader(const fragment_shader_payload& in) {
    const Vector3f normal = bumped(in, false);
    const float distance = slip("not-moved") ? 0 : 0.1F * height_at(in, 0, 0);
    return light(in.view_pos + distance * (slip("moved-along-new") ? normal : in.normal),
                 slip("lit-with-old") ? in.normal : normal, in.color, slip("dull-displacement"));
}
#endif

// Only assignment 2 saves a picture.
int main([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
    rst::rasterizer r(700, 700);
    r.set_projection(get_projection_matrix(45, 1, 0.1F, 50));
#if ASSIGNMENT == 2
    r.set_model(Matrix4f::Identity());
    r.set_view(get_view_matrix({0, 0, 5}));
    r.clear(rst::Buffers::Both);
    const Vector3f green(217, 238, 185), blue(185, 217, 238);
    r.draw({{2, 0, -2}, {0, 2, -2}, {-2, 0, -2}, {3.5, -1, -5}, {2.5, 1.5, -5}, {-1, 0.5, -5}},
           {{0, 1, 2}, {3, 4, 5}}, {green, green, green, blue, blue, blue},
           rst::Primitive::Triangle);
    cv::Mat image;
    cv::Mat(700, 700, CV_32FC3, r.frame_buffer().data()).convertTo(image, CV_8U);
    if (!slip("saves-rgb")) {
        cv::cvtColor(image, image, cv::COLOR_RGB2BGR);
    }
    cv::imwrite(argv[argc - 1], image);
#endif
}
