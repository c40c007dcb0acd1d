// The course's program: three matrices, two triangles, and a loop that draws and shows them.
#include <Eigen/Geometry>
#include <cmath>
#include <exception>
#include <opencv2/highgui.hpp>
#include <vector>

#include "app/output/save_frames.hpp"
#include "app/output/tasks.hpp"
#include "app/terminal.hpp"
#include "app/window/window.hpp"
#include "rasterizer.hpp"

namespace {

using Eigen::Matrix3d, Eigen::Matrix4d, Eigen::Matrix4f;
using Eigen::Vector3d, Eigen::Vector3f, Eigen::Vector3i;
using namespace rst;

// The matrices are worked out in double. A lone // keeps a row on its line.

// Turns the model about z.
Matrix4f get_model_matrix(double angle_degrees) {
    const double a = angle_degrees * (CV_PI / 180);
    Matrix4d model;
    model << std::cos(a), -std::sin(a), 0, 0,  //
        std::sin(a), std::cos(a), 0, 0,        //
        0, 0, 1, 0,                            //
        0, 0, 0, 1;
    return model.cast<float>();
}

// Turns it about any axis through the origin, by Rodrigues' formula.
Matrix4f get_rotation(const Vector3d& axis, double angle_degrees) {
    const double a = angle_degrees * (CV_PI / 180);
    const Vector3d n = axis.stableNormalized();
    Matrix3d cross_with_n;
    cross_with_n << 0, -n.z(), n.y(),  //
        n.z(), 0, -n.x(),              //
        -n.y(), n.x(), 0;
    Matrix4d model = Matrix4d::Identity();
    model.topLeftCorner<3, 3>() = std::cos(a) * Matrix3d::Identity() +
                                  (1 - std::cos(a)) * n * n.transpose() +
                                  std::sin(a) * cross_with_n;
    return model.cast<float>();
}

// Moves the eye to the origin, then turns the world so that the eye looks down -z.
Matrix4f get_view_matrix(const Vector3d& eye, const Vector3d& target, const Vector3d& up) {
    const Vector3d back = (eye - target).stableNormalized();
    const Vector3d right = up.cross(back).stableNormalized();
    const Vector3d top = back.cross(right);
    Matrix4d translate, rotate;
    translate << 1, 0, 0, -eye.x(),  //
        0, 1, 0, -eye.y(),           //
        0, 0, 1, -eye.z(),           //
        0, 0, 0, 1;
    rotate << right.x(), right.y(), right.z(), 0,  //
        top.x(), top.y(), top.z(), 0,              //
        back.x(), back.y(), back.z(), 0,           //
        0, 0, 0, 1;
    return (rotate * translate).cast<float>();
}

// Squashes the frustum into a box, moves the box to the origin, and scales it to the unit cube.
// As in the lecture, the near plane goes to z = 1, so the nearer z is the larger. The starter's
// depth test keeps the smaller, so there you must flip one of the two. Our rasterizer compares
// distances instead, and works with either.
Matrix4f get_projection_matrix(double fov_degrees, double aspect, double z_near, double z_far) {
    // The eye looks down -z, so both planes lie at negative z.
    const double n = -z_near, f = -z_far;
    const double t = std::abs(n) * std::tan(fov_degrees * (CV_PI / 180) / 2);
    const double r = t * aspect;
    Matrix4d squash, translate, scale;
    squash << n, 0, 0, 0,     //
        0, n, 0, 0,           //
        0, 0, n + f, -n * f,  //
        0, 0, 1, 0;
    translate << 1, 0, 0, 0,    //
        0, 1, 0, 0,             //
        0, 0, 1, -(n + f) / 2,  //
        0, 0, 0, 1;
    scale << 1 / r, 0, 0, 0,   //
        0, 1 / t, 0, 0,        //
        0, 0, 2 / (n - f), 0,  //
        0, 0, 0, 1;
    return (scale * translate * squash).cast<float>();
}

int run(const app::Options& options) {
    if (options.task != app::Task::Window && options.task != app::Task::Save) {
        return app::run_task(options);  // Such as --check or --help.
    }
    const std::vector<Vector3f> positions{
        {2, 0, -2},    {0, 2, -2},     {-2, 0, -2},    // The near triangle.
        {3.5, -1, -5}, {2.5, 1.5, -5}, {-1, 0.5, -5},  // The far one.
    };
    const std::vector<Vector3f> colors{
        {217, 238, 185}, {217, 238, 185}, {217, 238, 185},  // Green.
        {185, 217, 238}, {185, 217, 238}, {185, 217, 238},  // Blue.
    };
    std::vector<Vector3i> indices{{0, 1, 2}, {3, 4, 5}};
    if (options.scene == course::SceneName::Triangle) {
        indices.resize(1);  // Assignment 1 has only the near one.
    }
    app::View view;
    view.eye = {0, 0, 5};
    view.target = {0, 0, -2};
    view.fov_degrees = 45;

    rasterizer r(options.size.width, options.size.height);
    const pos_buf_id pos_id = r.load_positions(positions);
    const ind_buf_id ind_id = r.load_indices(indices);
    const col_buf_id col_id = r.load_colors(colors);

    const auto draw = [&](const app::View& v, Primitive primitive, const MeshBuffers& cow) {
        r.clear(Buffers::Color | Buffers::Depth);
        r.set_model(v.axis == Vector3d::UnitZ() ? get_model_matrix(v.angle_degrees)
                                                : get_rotation(v.axis, v.angle_degrees));
        r.set_view(get_view_matrix(v.eye, v.target, v.up));
        r.set_projection(get_projection_matrix(v.fov_degrees, v.size.aspectRatio(), 0.1, 50));
        if (!cow.parts.empty()) {
            rst::draw(r, cow, primitive);  // Assignment 3, or the floor.
        } else if (primitive == Primitive::Line) {
            r.draw(pos_id, ind_id, Primitive::Triangle);  // Assignment 1.
        } else {
            r.draw(pos_id, ind_id, col_id, Primitive::Triangle);  // Assignment 2.
        }
    };

    // A model's file, or another kind of camera, is drawn by the library's rst::Scene instead.
    app::Model model(options, {positions, indices, colors}, view);
    if (options.is_homework()) {
        model.draw_with(r, draw);
    }
    if (options.task == app::Task::Save) {
        return app::save_frames(options, model);
    }

    view = model.first_view();
    app::Window window(model, view);
    while (window.is_open()) {
        if (window.needs_frame()) {
            cv::imshow(app::window_name, window.picture());  // draw(), and then r.image().
        }
        const char key = app::letter_of(cv::waitKeyEx(app::poll_milliseconds));
        if (key == 'a') {
            view.angle_degrees += 10;
        } else if (key == 'd') {
            view.angle_degrees -= 10;
        }
        window.handle_key(key);  // Esc, and the keys that H lists.
        window.handle_mouse();
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(app::start(argc, argv));
    } catch (const std::exception& error) {
        app::print_error(error);
        return app::error_status;
    }
}
