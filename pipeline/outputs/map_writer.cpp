// The maps' memory and background, and the plain loop's way into them.
#include "pipeline/outputs/map_writer.hpp"

#include <cstring>
#include <stdexcept>
#include <utility>

#include "pipeline/outputs/ray_planes.inl.hpp"

namespace rst::pipeline {

MapWriter::MapWriter(int wanted, cv::Size size, DrawRange draws, Maps& maps) : draws_(draws) {
    if (wanted < 0 || wanted >= 2 * Maps::Barycentrics) {
        throw std::invalid_argument("there is no such map: join the values of Maps::Kind with |");
    }
    if (draws.triangle_count() > INT32_MAX) {
        throw std::overflow_error(
            "more than 2^31 triangles were drawn since the depth was cleared");
    }
    const auto make = [&](Maps::Kind kind, cv::Mat& map, int type) {
        if ((wanted & kind) == 0) {
            return cv::Mat();
        }
        map.create(size, type);
        return map;
    };
    depth_ = make(Maps::Depth, maps.depth, CV_32FC1);
    triangle_ids_ = make(Maps::TriangleIds, maps.triangle_ids, CV_32SC1);
    draw_ids_ = make(Maps::DrawIds, maps.draw_ids, CV_32SC1);
    barycentrics_ = make(Maps::Barycentrics, maps.barycentrics, CV_32FC3);
}

void MapWriter::write_background(cv::Rect rect) const {
    const auto fill = [&](const cv::Mat& map, int byte, std::size_t pixel_bytes) {
        for (int y = rect.y; y < rect.br().y && map.data != nullptr; ++y) {
            std::memset(map.data + y * map.step[0] + rect.x * pixel_bytes, byte,
                        rect.width * pixel_bytes);
        }
    };
    fill(depth_, 0, 4);
    fill(triangle_ids_, 0xFF, 4);
    fill(draw_ids_, 0xFF, 4);
    fill(barycentrics_, 0, 12);
}

void MapWriter::write(const SampleBuffer& ids) const {
    const FrameLayout& layout = ids.layout();
    write_background({0, 0, layout.width, layout.height});
    scalar::TriangleGroup group;
    scalar::GroupPlanes planes{};
    Color current = no_triangle;
    for (int y = 0; y < layout.height; ++y) {
        for (int x = 0; x < layout.width; ++x) {
            const Color id = ids.color(x, y, 0);
            if (id == no_triangle) {
                continue;
            }
            if (std::exchange(current, id) != id) {
                group.draw = std::partition_point(
                                 draws_.begin(), draws_.end(),
                                 [id](const DrawCall& draw) { return draw.first_triangle <= id; }) -
                             1;
                const auto triangle = static_cast<int>(id - group.draw->first_triangle);
                group.set_triangle(0, group.draw->corners_of(triangle).data(), triangle);
                group.count = 1;
                scalar::set_ray_planes(group, needs_shares(), planes);
            }
            write(*group.draw, group.triangle.data(), planes, 1, [&](int) { return Hit{x, y, 0}; });
        }
    }
}

}  // namespace rst::pipeline
