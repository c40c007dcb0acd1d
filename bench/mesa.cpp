// Draws a scene as a careful OpenGL program would: static buffers, and the least shader needed.
#include "bench/mesa.hpp"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <Eigen/LU>
#include <array>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <vector>

#include "bench/mesa_shaders.hpp"

namespace rst::bench {
namespace {

std::string gl_string(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

// Everything that is made in a context goes away with it.
class Context {
public:
    Context() {
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
        setenv("GALLIUM_DRIVER", "llvmpipe", 1);
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION,
                                            5, EGL_NONE};
        if (eglInitialize(display_, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)) {
            context_ = eglCreateContext(display_, nullptr, nullptr, version.data());
        }
        if (context_ == nullptr || !use() || gl_string(GL_RENDERER).rfind("llvmpipe", 0) != 0) {
            throw std::runtime_error("no llvmpipe: install libegl-mesa0 and libgl1-mesa-dri");
        }
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
        eglMakeCurrent(display_, nullptr, nullptr, nullptr);
        eglDestroyContext(display_, context_);
    }

    bool use() const {
        return eglGetCurrentContext() == context_ ||
               eglMakeCurrent(display_, nullptr, nullptr, context_);
    }

private:
    EGLDisplay display_ = nullptr;
    EGLContext context_ = nullptr;
};

GLuint make_program(const std::string& defines, const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::array<const char*, 3> source{"#version 450\n", defines.c_str(),
                                                stage == GL_VERTEX_SHADER ? vertex : fragment};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, source.size(), source.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw std::runtime_error("Mesa refused a shader");
    }
    return program;
}

std::string defines_for(const Scene& scene) {
    const auto flag = [](const std::string& name, bool on) {
        return "#define " + name + (on ? " true\n" : " false\n");
    };
    cv::Mat alpha;
    if (!scene.texture.empty()) {
        cv::extractChannel(scene.texture, alpha, 3);
    }
    return flag("COLORS", !scene.colors.empty()) + flag("TEXTURE", !scene.texture.empty()) +
           flag("HOLES", !alpha.empty() && cv::countNonZero(alpha < 255) > 0) +
           flag("POINT_LIGHT", scene.has_own_shader) + flag("LIT", scene.shading == Shading::Lit) +
           flag("NORMALS", scene.shading == Shading::Normals) + "#define CUTOFF " +
           std::to_string(scene.texture_options.alpha_cutoff) + "\n";
}

template <class Value>
void upload(GLenum target, const std::vector<Value>& values) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(Value)), values.data(),
                 GL_STATIC_DRAW);
}

template <class Value>
void upload_attribute(GLuint location, const std::vector<Value>& values) {
    if (!values.empty()) {
        upload(GL_ARRAY_BUFFER, values);
        glVertexAttribPointer(location, Value::RowsAtCompileTime, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(location);
    }
}

void upload_texture(const cv::Mat& picture, const TextureOptions& options) {
    cv::Mat bottom_first;
    cv::flip(picture, bottom_first, 0);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.cols, picture.rows, 0, GL_BGRA,
                 GL_UNSIGNED_BYTE, bottom_first.data);
    glGenerateMipmap(GL_TEXTURE_2D);
    const auto mode = [](Wrap wrap) { return wrap == Wrap::Repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE; };
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, mode(options.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, mode(options.wrap_v));
}

GLuint make_framebuffer() {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    return framebuffer;
}

// Returns the texture.
GLuint attach(GLuint framebuffer, GLenum attachment, GLenum format, cv::Size size, bool msaa) {
    GLuint texture = 0;
    glCreateTextures(msaa ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &texture);
    if (msaa) {
        glTextureStorage2DMultisample(texture, 4, format, size.width, size.height, GL_TRUE);
    } else {
        glTextureStorage2D(texture, 1, format, size.width, size.height);
    }
    glNamedFramebufferTexture(framebuffer, attachment, texture, 0);
    return texture;
}

}  // namespace

struct MesaScene::State {
    Context context;
    cv::Mat picture;
    bool msaa = false;
    int scale = 1;
    GLuint program = 0;
    GLuint drawn = 0;  // Framebuffers. With one sample they are the same.
    GLuint resolved = 0;
    GLuint depths = 0;
    GLsizei index_count = 0;
    std::vector<Eigen::Matrix4f> models;
    Eigen::Matrix4f view;
    Eigen::Matrix4f projection;
};

std::string mesa_version() {
    const Context context;
    return gl_string(GL_RENDERER) + ", " + gl_string(GL_VERSION);
}

MesaScene::MesaScene(const Scene& scene, SamplePattern pattern)
    : state_(std::make_unique<State>()) {
    State& s = *state_;
    s.picture.create(scene.size, CV_8UC4);
    s.msaa = pattern == SamplePattern::Rotated;
    s.scale = pattern == SamplePattern::Grid2x2 ? 2 : 1;
    s.program = make_program(defines_for(scene), glsl::vertex, glsl::fragment);
    s.index_count = static_cast<GLsizei>(3 * scene.triangles.size());
    s.models = scene.models;
    s.view = scene.view;
    s.projection = scene.projection;
    s.projection.row(1) *= -1;  // The top row first, which also turns the winding round.
    glFrontFace(GL_CW);

    s.drawn = s.resolved = make_framebuffer();
    attach(s.drawn, GL_COLOR_ATTACHMENT0, GL_RGBA8, scene.size * s.scale, s.msaa);
    s.depths =
        attach(s.drawn, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, scene.size * s.scale, s.msaa);
    if (pattern != SamplePattern::Center) {
        s.resolved = make_framebuffer();
        attach(s.resolved, GL_COLOR_ATTACHMENT0, GL_RGBA8, scene.size, false);
    }

    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    upload(GL_ELEMENT_ARRAY_BUFFER, scene.triangles);
    upload_attribute(0, scene.positions);
    upload_attribute(1, scene.colors);
    upload_attribute(2, scene.normals);
    upload_attribute(3, scene.tex_coords);
    if (!scene.texture.empty()) {
        upload_texture(scene.texture, scene.texture_options);
        // At twice the size, the same mip level is one further down.
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, s.scale - 1);
    }
    glEnable(GL_DEPTH_TEST);
}

MesaScene::~MesaScene() = default;

const cv::Mat& MesaScene::frame() {
    State& s = *state_;
    s.context.use();
    const cv::Size size = s.picture.size();
    glBindFramebuffer(GL_FRAMEBUFFER, s.drawn);
    glViewport(0, 0, size.width * s.scale, size.height * s.scale);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(s.program);
    const GLint to_clip = glGetUniformLocation(s.program, "to_clip");
    const GLint eye_matrix = glGetUniformLocation(s.program, "to_eye");
    const GLint normal_matrix = glGetUniformLocation(s.program, "normal_matrix");
    for (const Eigen::Matrix4f& model : s.models) {
        const Eigen::Matrix4f to_eye = s.view * model;
        glUniformMatrix4fv(to_clip, 1, GL_FALSE, (s.projection * to_eye).eval().data());
        if (eye_matrix >= 0) {
            glUniformMatrix4fv(eye_matrix, 1, GL_FALSE, to_eye.data());
        }
        if (normal_matrix >= 0) {
            glUniformMatrix3fv(normal_matrix, 1, GL_TRUE,
                               to_eye.topLeftCorner<3, 3>().inverse().eval().data());
        }
        glDrawElements(GL_TRIANGLES, s.index_count, GL_UNSIGNED_INT, nullptr);
    }
    if (s.resolved != s.drawn) {
        glBlitNamedFramebuffer(s.drawn, s.resolved, 0, 0, size.width * s.scale,
                               size.height * s.scale, 0, 0, size.width, size.height,
                               GL_COLOR_BUFFER_BIT, s.msaa ? GL_NEAREST : GL_LINEAR);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, s.resolved);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, s.picture.data);
    if (glGetError() != GL_NO_ERROR) {
        throw std::runtime_error("OpenGL reported an error");
    }
    return s.picture;
}

cv::Mat MesaScene::sample_depths(int sample) const {
    const State& s = *state_;
    s.context.use();
    const int in_grid = s.msaa ? 0 : sample;
    const std::string defines = cv::format(
        "#define SAMPLER %s\n#define SCALE %d\n#define OFFSET ivec2(%d, %d)\n#define SAMPLE %d\n",
        s.msaa ? "sampler2DMS" : "sampler2D", s.scale, in_grid % 2, in_grid / 2, sample - in_grid);
    cv::Mat1f result(s.picture.size());
    const GLuint copy = make_framebuffer();
    attach(copy, GL_COLOR_ATTACHMENT0, GL_R32F, result.size(), false);
    glBindFramebuffer(GL_FRAMEBUFFER, copy);
    glViewport(0, 0, result.cols, result.rows);
    glUseProgram(make_program(defines, glsl::whole_screen, glsl::fetch_depth));
    glBindTextureUnit(1, s.depths);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, result.cols, result.rows, GL_RED, GL_FLOAT, result.data);

    // The buffer holds (1 + (a z + b) / (c z + d)) / 2, and 1 where it was only cleared.
    const Eigen::Matrix2d m = s.projection.bottomRightCorner<2, 2>().cast<double>();
    for (float& depth : result) {
        const double z = 2.0 * depth - 1;
        depth = depth == 1 ? std::numeric_limits<float>::infinity()
                           : static_cast<float>((m(1, 1) * z - m(0, 1)) / (m(1, 0) * z - m(0, 0)));
    }
    return result;
}

}  // namespace rst::bench
