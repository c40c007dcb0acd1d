// Reads a Frame from a rasterizer: the colour in one pass, and in another the rasterizer's own
// maps, from which the other maps follow.
#include "scene/frame_reader.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "mesh/deformer.hpp"
#include "readback/inspector.hpp"
#include "scene/checks.hpp"

namespace rst {
namespace {

void point_map(const cv::Mat& depth, const Lens& lens, const platform::ThreadPool& pool,
               cv::Mat& points) {
    points.create(depth.size(), CV_32FC3);
    pool.run_rows(depth.rows, [&](int y) {
        for (int x = 0; x < depth.cols; ++x) {
            const float z = depth.at<float>(y, x);
            points.at<cv::Vec3f>(y, x) = z > 0 ? lens.point(x, y, z) : cv::Vec3f();
        }
    });
}

constexpr int any_color = Frame::Color | Frame::Alpha;

bool is_uniform(const cv::Mat& map) {
    const std::size_t step = map.elemSize();
    for (int y = 0; y < map.rows; ++y) {
        if (std::memcmp(map.ptr(y), map.data, step) != 0 ||
            std::memcmp(map.ptr(y), map.ptr(y) + step, (map.cols - 1) * step) != 0) {
            return false;
        }
    }
    return true;
}

// Most frames show at once that they are not empty.
bool has_detail(const Frame& frame, int wanted) {
    for (const auto& [kind, map] : {std::pair(any_color, &frame.color),
                                    {Frame::Mask, &frame.mask},
                                    {Frame::Depth, &frame.depth},
                                    {Frame::TriangleIds, &frame.triangle_ids}}) {
        if ((wanted & kind) != 0) {
            return !is_uniform(*map);
        }
    }
    return false;
}

}  // namespace

void FrameReader::render(rasterizer& target, const Scene::Settings& settings,
                         const std::function<void(Primitive)>& draw, int wanted, Frame& frame) {
    check_settings(settings);
    target.set_background(settings.background);
    target.set_sample_pattern(settings.sample_pattern);
    target.set_culling(settings.culling);
    target.set_kernel(settings.kernel);
    target.set_threads(settings.threads);
    target.set_affine(settings.interpolation == Interpolation::Affine);
    // Lines have no depth, so a wireframe's maps are those of its faces.
    const int of_lines = settings.wireframe ? wanted & any_color : 0;
    for (const auto& [primitive, maps] :
         {std::pair(Primitive::Triangle, wanted & ~of_lines), {Primitive::Line, of_lines}}) {
        if (maps != 0) {
            draw(primitive);
            read(target, maps, platform::ThreadPool::of(settings.threads), frame);
        }
    }
}

void FrameReader::read(rasterizer& source, int wanted, const platform::ThreadPool& pool,
                       Frame& frame) {
    if ((wanted & any_color) != 0) {
        read_color(source, (wanted & Frame::Alpha) != 0, pool, frame);
    }
    if ((wanted & ~(any_color | Frame::IsEmpty)) != 0) {
        read_maps(source, wanted, pool, frame);
    }
    if ((wanted & Frame::IsEmpty) != 0) {
        Frame outline;  // A frame of one value may also be filled by one surface.
        if (!has_detail(frame, wanted)) {
            read_maps(source, Frame::Mask, pool, outline);
        }
        frame.is_empty = !outline.mask.empty() && cv::countNonZero(outline.mask) == 0;
    }
}

void FrameReader::read_color(rasterizer& source, bool has_alpha, const platform::ThreadPool& pool,
                             Frame& frame) {
    const pipeline::SampleBuffers samples = Inspector(source).buffers();
    cv::Mat& picture = distorts(lens.get()) ? pinhole_picture_ : frame.color;
    if (!points.empty() && parts.empty()) {
        picture.create(source.layout().size(), has_alpha ? CV_8UC4 : CV_8UC3);
        points.paint(samples.background, pool, picture);
    } else {
        if (!points.empty()) {
            points.paint(samples, pool);  // Before what is see-through.
        }
        source.read_image(picture, has_alpha);
    }
    if (distorts(lens.get())) {
        lens->distort(pinhole_picture_, source.layout().pattern.count > 1, samples.background,
                      frame.color);
    }
}

void FrameReader::read_maps(rasterizer& source, int wanted, const platform::ThreadPool& pool,
                            Frame& frame) {
    const auto wants = [&](int any) { return (wanted & any) != 0; };
    const pipeline::DrawRange draws = Inspector(source).draws();
    const bool needs_draws = !draws.empty() && (parts.front().object != parts.back().object ||
                                                !draws[0].geometry->indices().numbers.list.empty());
    const int needed =
        (wanted & Maps::All) | (wants(Frame::Points) || !points.empty() ? Maps::Depth : 0) |
        (wants(Frame::Mask | Frame::ObjectIds) ? Maps::TriangleIds : 0) |
        (wants(Frame::ObjectIds | Frame::TriangleIds) && needs_draws ? Maps::DrawIds : 0) |
        (wants(Frame::Normals) ? maps_for_normals : 0);
    // What is wanted goes straight into the frame.
    const auto for_each_needed = [&](const auto& visit) {
        for (const auto& [kind, map] : {std::pair(Maps::Depth, &Maps::depth),
                                        {Maps::TriangleIds, &Maps::triangle_ids},
                                        {Maps::DrawIds, &Maps::draw_ids},
                                        {Maps::Barycentrics, &Maps::barycentrics}}) {
            if ((needed & kind) != 0) {
                visit(map, wants(kind) ? frame.*map : spare_.*map);
            }
        }
    };
    Maps maps;
    for_each_needed([&](cv::Mat Maps::*map, const cv::Mat& memory) { maps.*map = memory; });
    source.read_maps(needed, maps, distorts(lens.get()) ? &lens->positions() : nullptr);
    for_each_needed([&](cv::Mat Maps::*map, cv::Mat& memory) { memory = maps.*map; });

    if (wants(Frame::Normals)) {
        normal_map(draws, parts, maps, pool, frame.normals);
    }
    if (wants(Frame::Points)) {
        point_map(maps.depth, *lens, pool, frame.points);
    }
    if (wants(Frame::Mask)) {
        frame.mask.create(maps.triangle_ids.size(), CV_8UC1);
    }
    if (wants(Frame::ObjectIds)) {
        frame.object_ids.create(maps.triangle_ids.size(), CV_32SC1);
    }
    if (wants(Frame::Mask | Frame::ObjectIds) || (wants(Frame::TriangleIds) && needs_draws)) {
        pool.run_rows(maps.triangle_ids.rows,
                      [&](int y) { derive_row(y, wanted, maps, draws, frame); });
    }
    if (!points.empty()) {
        add_points(wanted, maps.depth, pool, frame);
    }
}

// `maps` may share memory with the frame. Without draw ids, there is one object at most, in its own
// order.
void FrameReader::derive_row(int y, int wanted, const Maps& maps, pipeline::DrawRange draws,
                             Frame& frame) const {
    const int width = maps.triangle_ids.cols;
    const int* const ids = maps.triangle_ids.ptr<int>(y);
    const int* const draw_ids = maps.draw_ids.empty() ? nullptr : maps.draw_ids.ptr<int>(y);
    if ((wanted & Frame::Mask) != 0) {
        std::transform(ids, ids + width, frame.mask.ptr(y),
                       [](int id) { return id < 0 ? 0 : 255; });
    }
    if ((wanted & Frame::ObjectIds) != 0 && draw_ids != nullptr) {
        std::transform(draw_ids, draw_ids + width, frame.object_ids.ptr<int>(y),
                       [&](int draw) { return draw < 0 ? -1 : parts[draw].object; });
    } else if ((wanted & Frame::ObjectIds) != 0) {
        const int only = parts.empty() ? -1 : parts[0].object;
        std::transform(ids, ids + width, frame.object_ids.ptr<int>(y),
                       [=](int id) { return id < 0 ? -1 : only; });
    }
    if ((wanted & Frame::TriangleIds) != 0 && draw_ids != nullptr) {
        std::transform(
            ids, ids + width, draw_ids, frame.triangle_ids.ptr<int>(y), [&](int id, int draw) {
                return draw < 0 ? -1
                                : draws[draw].geometry->indices().numbers[static_cast<int>(
                                      id - draws[draw].first_triangle)];
            });
    }
}

// A point faces the camera, and is all of its own first corner.
void FrameReader::add_points(int wanted, const cv::Mat& depth, const platform::ThreadPool& pool,
                             Frame& frame) const {
    pool.run_rows(depth.rows, [&](int y) {
        for (int x = 0; x < depth.cols; ++x) {
            const cv::Point pixel =
                distorts(lens.get()) ? lens->pinhole_pixel({x, y}) : cv::Point(x, y);
            const PointBuffer::Hit hit = pixel.x >= 0 ? points.at(pixel) : PointBuffer::Hit();
            if (const float behind = depth.at<float>(y, x);
                hit.cloud == nullptr || (behind > 0 && behind < hit.depth)) {
                continue;
            }
            const auto put = [&](int kind, cv::Mat& map, const auto& value) {
                if ((wanted & kind) != 0) {
                    map.at<std::decay_t<decltype(value)>>(y, x) = value;
                }
            };
            put(Frame::Depth, frame.depth, hit.depth);
            put(Frame::TriangleIds, frame.triangle_ids,
                hit.cloud->first_id + file_vertex_of(*hit.cloud->mesh, hit.point));
            put(Frame::DrawIds, frame.draw_ids, -1);
            put(Frame::Barycentrics, frame.barycentrics, cv::Vec3f(1, 0, 0));
            put(Frame::Mask, frame.mask, uchar{255});
            put(Frame::ObjectIds, frame.object_ids, hit.cloud->object);
            put(Frame::Normals, frame.normals, cv::Vec3f(0, 0, -1));
            if ((wanted & Frame::Points) != 0 && lens != nullptr) {
                frame.points.at<cv::Vec3f>(y, x) = lens->point(x, y, hit.depth);
            }
        }
    });
}

}  // namespace rst
