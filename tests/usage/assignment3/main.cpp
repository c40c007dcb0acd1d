// A program in the manner of assignment 3's, which draws the model with the texture shader.
#include <iostream>
#include <opencv2/opencv.hpp>

#include "OBJ_Loader.h"
#include "Shader.hpp"
#include "Texture.hpp"
#include "Triangle.hpp"
#include "global.hpp"
#include "rasterizer.hpp"

namespace {

struct light {
    Vector3f position;
    float power;
};

Vector3f texture_fragment_shader(const fragment_shader_payload& in) {
    const Vector3f kd = in.texture->getColorBilinear(in.tex_coords.x(), in.tex_coords.y()) / 255;
    Vector3f sum = Vector3f::Constant(0.1F);
    for (const light& lamp : {light{{20, 20, 20}, 500}, light{{-20, 20, 0}, 500}}) {
        const Vector3f l = lamp.position - in.view_pos;
        const Vector3f h = l.normalized() + (Vector3f(0, 0, 10) - in.view_pos).normalized();
        const float shine = std::pow(std::max(0.0F, in.normal.dot(h.normalized())), 150.0F);
        sum += (kd * std::max(0.0F, in.normal.dot(l.normalized())) +
                Vector3f::Constant(0.7937F * shine)) *
               lamp.power / l.squaredNorm();
    }
    return 255 * sum;
}

}  // namespace

int main(int /*argc*/, const char** argv) {
    objl::Loader loader;
    loader.LoadFile("../models/spot/spot_triangulated_good.obj");
    const std::vector<objl::Vertex>& corners = loader.LoadedMeshes[0].Vertices;
    std::vector<Triangle> triangles(corners.size() / 3);
    std::vector<Triangle*> list;
    for (Triangle& triangle : triangles) {
        for (int j = 0; j < 3; ++j) {
            const objl::Vertex& own = corners[3 * list.size() + j];
            triangle.setVertex(j, {own.Position.X, own.Position.Y, own.Position.Z, 1});
            triangle.setNormal(j, {own.Normal.X, own.Normal.Y, own.Normal.Z});
            triangle.setTexCoord(j, {own.TextureCoordinate.X, own.TextureCoordinate.Y});
        }
        list.push_back(&triangle);
    }

    Matrix4f projection;
    projection << 2.41421F, 0, 0, 0, 0, 2.41421F, 0, 0, 0, 0, -1.004F, -0.2004F, 0, 0, -1, 0;
    rst::rasterizer r(700, 700);
    r.set_texture(Texture("../models/spot/spot_texture.png"));
    r.set_fragment_shader(texture_fragment_shader);
    r.clear(rst::Buffers::Color | rst::Buffers::Depth);
    r.set_model(
        Affine3f(AngleAxisf(140 * MY_PI / 180, Vector3f::UnitY()) * Scaling(2.5F)).matrix());
    r.set_view(Affine3f(Translation3f(0, 0, -10)).matrix());
    r.set_projection(projection);
    r.draw(list);

    cv::Mat image(700, 700, CV_32FC3, r.frame_buffer().data());
    image.convertTo(image, CV_8UC3);
    cv::cvtColor(image, image, cv::COLOR_RGB2BGR);
    cv::imwrite(argv[1], image);
}
