// The maps' memory, and the plain loop's way into them.
#include "pipeline/outputs/map_writer.hpp"

#include <algorithm>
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
    wanted_maps.depth = make(Maps::Depth, maps.depth, CV_32FC1);
    wanted_maps.triangle_ids = make(Maps::TriangleIds, maps.triangle_ids, CV_32SC1);
    wanted_maps.draw_ids = make(Maps::DrawIds, maps.draw_ids, CV_32SC1);
    wanted_maps.barycentrics = make(Maps::Barycentrics, maps.barycentrics, CV_32FC3);
}

void MapWriter::write(const SampleBuffer& ids) const {
    scalar::TriangleGroup group;
    scalar::RayPlanes planes;
    Color current = no_triangle;
    for (int y = 0; y < ids.layout().height; ++y) {
        for (int x = 0; x < ids.layout().width; ++x) {
            const Color id = ids.color(x, y, 0);
            const bool is_hit = id != no_triangle;
            if (is_hit && std::exchange(current, id) != id) {
                const auto is_begun = [id](const DrawCall& draw) {
                    return draw.first_triangle <= id;
                };
                group.draw = std::partition_point(draws_.begin(), draws_.end(), is_begun) - 1;
                const auto triangle = static_cast<int>(id - group.draw->first_triangle);
                group.set_triangle(0, group.draw->corners_of(triangle).data(), triangle);
                group.count = 1;
                planes.set(group, true);
            }
            const auto put = [&](const cv::Mat& map, auto value) {
                if (!map.empty()) {
                    reinterpret_cast<decltype(value)*>(map.data + y * map.step[0])[x] = value;
                }
            };
            const scalar::Ray ray = planes.ray(static_cast<float>(x), static_cast<float>(y));
            put(wanted_maps.triangle_ids, id);
            put(wanted_maps.draw_ids, is_hit ? group.draw->id : -1);
            put(wanted_maps.depth, is_hit ? planes.distance(0, ray) : 0.0F);
            put(wanted_maps.barycentrics,
                is_hit ? planes.barycentrics(group, 0, ray) : std::array<float, 3>{});
        }
    }
}

}  // namespace rst::pipeline
