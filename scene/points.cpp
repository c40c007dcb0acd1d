// Draws point clouds: it projects a run of points into bands of rows, and then draws each band
// while it is in the cache.
#include "scene/points.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "pipeline/one_lane.hpp"

namespace rst {
namespace {

using pipeline::Color;

constexpr std::uint64_t no_point = UINT64_MAX;
constexpr int run_points = 1 << 20;
constexpr int band_rows = 16;

float depth_of(std::uint64_t key) {
    const auto bits = static_cast<std::uint32_t>(key >> 32U);
    float depth = 0;
    std::memcpy(&depth, &bits, sizeof bits);
    return depth;
}

// The first pixel whose centre is at or past this edge.
int first_from(float edge) {
    return cvCeil(edge - 0.5F);
}

Eigen::Vector3f own_color(const PointBuffer::Hit& hit) {
    const PlacedCloud& cloud = *hit.cloud;
    return !cloud.color && !cloud.mesh->colors.empty()
               ? cloud.mesh->colors[hit.point]
               : cloud.color.value_or(Eigen::Vector3f(200, 200, 200));
}

Color color_of(const PointBuffer::Hit& hit, const Eigen::Vector3f& color) {
    namespace scalar = pipeline::scalar;
    const PlacedCloud& cloud = *hit.cloud;
    scalar::Vector rgb{color[0], color[1], color[2]};
    if (cloud.lighting == PlacedCloud::ByNormals) {
        const Eigen::Vector3f& own = cloud.mesh->normals[hit.point];
        const auto along = [&](int axis) {
            return scalar::dot(cloud.transform.normal_matrix[axis].data(),
                               {own.x(), own.y(), own.z()});
        };
        const float side = along(2) < 0 ? -1 : 1;
        rgb = scalar::lit(rgb, scalar::unit({side * along(0), side * along(1), side * along(2)}));
        rgb = {std::min(rgb[0], 255.0F), std::min(rgb[1], 255.0F), std::min(rgb[2], 255.0F)};
    }
    return scalar::fields_to_bytes(scalar::to_fields(rgb)) | pipeline::opaque;
}

}  // namespace

void PointBuffer::draw(std::vector<PlacedCloud> clouds, const Lens& lens,
                       std::pair<double, double> depths, const Scene::Settings& settings) {
    clouds_ = std::move(clouds);
    if (clouds_.empty()) {
        return;
    }
    firsts_.clear();
    std::uint64_t total = 0;
    for (const PlacedCloud& cloud : clouds_) {
        firsts_.push_back(static_cast<std::uint32_t>(total));
        total += cloud.positions->size();
    }
    if (total > UINT32_MAX) {
        throw std::overflow_error("the scene has more than the limit of 2^32 points");
    }
    const platform::ThreadPool pool = platform::ThreadPool::of(settings.threads);
    radius_ = settings.point_size / 2;
    shape_ = settings.point_shape;
    const cv::Size size = size_ = lens.pinhole_size();
    depths_ = {std::max(depths.first, 1e-30), std::min(depths.second, 1e38)};
    pixel_size_ = 2 / (lens.projection()(1, 1) * static_cast<float>(size.height));
    code_ = settings.kernel == Kernel::Vector ? kernel::point_code() : nullptr;
    keys_.resize(place_of({0, size.height}));
    const int bands = (size.height + band_rows - 1) / band_rows;
    bins_.resize(pool.workers);
    pool.run_rows(size.height, [&](int y) {
        std::fill_n(&keys_[place_of({0, y})], place_of({0, 1}), no_point);
    });
    // A large point is in many bands.
    const int run = run_points / (1 + static_cast<int>(settings.point_size) / band_rows);
    for (std::size_t cloud = 0; cloud < clouds_.size(); ++cloud) {
        const auto points = static_cast<int>(clouds_[cloud].positions->size());
        for (int start = 0; start < points; start += run) {
            const int count = std::min(run, points - start);
            const int share = (count + pool.workers - 1) / pool.workers;
            pool.run(pool.workers, [&](int job, int /*worker*/) {
                bins_[job].resize(bands);
                project(cloud, {start + job * share, start + std::min((job + 1) * share, count)},
                        bins_[job]);
            });
            pool.run(bands, [&](int band, int /*worker*/) {
                for (const Bands& bins : bins_) {
                    splat(bins[band], band);
                }
            });
        }
    }
    if (std::any_of(clouds_.begin(), clouds_.end(), [](const PlacedCloud& cloud) {
            return cloud.lighting == PlacedCloud::ByDepth;
        })) {
        find_depth_ramp();
    }
}

void PointBuffer::find_depth_ramp() {
    std::vector<float> depths{};
    for (std::size_t i = 0; i < keys_.size(); i += keys_.size() / 50000 | 1U) {
        if (keys_[i] != no_point) {
            depths.push_back(depth_of(keys_[i]));
        }
    }
    std::sort(depths.begin(), depths.end());
    ramp_ = depths.empty() ? std::pair(0.0F, 1.0F)
                           : std::pair(depths[depths.size() / 50],
                                       depths[depths.size() - 1 - depths.size() / 50]);
}

// Eye-dome lighting: a point is darker the further it lies behind those round it, which shows
// slopes and rims. The far side of the cloud is darker too, which shows the form of a sparse one.
Color PointBuffer::shaded_by_depth(const Hit& hit, cv::Point pixel) const {
    const int reach = cvCeil(radius_) + 1;
    const float run = static_cast<float>(reach) * pixel_size_ *
                      (hit.cloud->transform.perspective ? hit.depth : 1);
    float slopes = 0;
    for (const cv::Point& step : {cv::Point(reach, 0), {-reach, 0}, {0, reach}, {0, -reach}}) {
        const cv::Point other = pixel + step;
        if (other.inside({{}, size_})) {
            const std::uint64_t key = keys_[place_of(other)];
            slopes +=
                key == no_point ? 0 : std::clamp((hit.depth - depth_of(key)) / run, 0.0F, 3.0F);
        }
    }
    const float back = (hit.depth - ramp_.first) / std::max(ramp_.second - ramp_.first, 8 * run);
    return color_of(
        hit, (1 - 0.45F * std::clamp(back, 0.0F, 1.0F)) / (1 + 0.3F * slopes) * own_color(hit));
}

void PointBuffer::project(std::size_t cloud, cv::Range points, Bands& bands) const {
    for (std::vector<Splat>& band : bands) {
        band.clear();
    }
    const pipeline::Transform transform = clouds_[cloud].transform;
    const Eigen::Vector3f* const positions = clouds_[cloud].positions->data();
    const float radius = radius_;
    const std::pair<double, double> depths = depths_;
    const std::uint32_t first = firsts_[cloud];
    const cv::Size size = size_;
    const float right = static_cast<float>(size.width) + radius;
    const float below = static_cast<float>(size.height) + radius;
    const auto add = [&](int i, float x, float y, double depth) {
        if (!(depth >= depths.first && depth <= depths.second && x > -radius && x < right &&
              y > -radius && y < below)) {
            return;
        }
        const auto bits =
            static_cast<std::uint64_t>(pipeline::scalar::bits_of(static_cast<float>(depth)));
        const int bottom = std::min(first_from(y + radius), size.height);
        for (int band = std::max(first_from(y - radius), 0) / band_rows; band * band_rows < bottom;
             ++band) {
            Splat& point = bands[band].emplace_back();  // A copy would wait for its parts' stores.
            point.x = x;
            point.y = y;
            point.key = bits << 32U | (first + i);
        }
    };
    int i = points.start;
    for (constexpr int run = kernel::PointCode::run; code_ != nullptr && i + run < points.end;
         i += run) {
        std::array<float, run> xs, ys;
        std::array<double, run> zs;
        code_->project(transform, positions + i, xs.data(), ys.data(), zs.data());
        for (int j = 0; j < run; ++j) {
            add(i + j, xs[j], ys[j], zs[j]);
        }
    }
    for (; i < points.end; ++i) {
        const pipeline::Homogeneous p = transform.mvp * positions[i];
        const double per_w = 0.5 / p.w;
        add(i, static_cast<float>(std::clamp((p.x * per_w + 0.5) * size.width, -1e6, 1e6)),
            static_cast<float>(std::clamp((0.5 - p.y * per_w) * size.height, -1e6, 1e6)),
            transform.perspective ? p.w : -pipeline::dot(transform.eye_z, positions[i]));
    }
}

void PointBuffer::splat(const std::vector<Splat>& points, int band) {
    const float radius = radius_;
    // A smaller disc could fall between the pixels' centres.
    const float reach = shape_ == PointShape::Disc && radius > 0.71F ? radius * radius : HUGE_VALF;
    const int end = std::min((band + 1) * band_rows, size_.height);
    const int width = size_.width;
    const kernel::KeyRows rows{keys_.data(), width, band * band_rows, end};
    if (code_ != nullptr) {
        code_->splat(points.data(), points.size(), radius, reach, rows);
        return;
    }
    for (const Splat point : points) {
        const int top = std::max(first_from(point.y - radius), band * band_rows);
        const int bottom = std::min(first_from(point.y + radius), end);
        const int left = std::max(first_from(point.x - radius), 0);
        const int right = std::min(first_from(point.x + radius), width);
        for (int y = top; y < bottom; ++y) {
            std::uint64_t* const row = rows.row(y);
            const float down = pipeline::center_of(y) - point.y;
            for (int x = left; x < right; ++x) {
                const float across = pipeline::center_of(x) - point.x;
                const bool is_outside = across * across + down * down > reach;
                row[x] = std::min(row[x], point.key | (0 - static_cast<std::uint64_t>(is_outside)));
            }
        }
    }
}

PointBuffer::Hit PointBuffer::at(cv::Point pixel) const {
    const std::uint64_t key = keys_[place_of(pixel)];
    if (key == no_point) {
        return {};
    }
    const auto number = static_cast<std::uint32_t>(key);
    const auto first = std::upper_bound(firsts_.begin(), firsts_.end(), number) - 1;
    return {&clouds_[first - firsts_.begin()], static_cast<int>(number - *first), depth_of(key)};
}

void PointBuffer::paint(Color background, const platform::ThreadPool& pool,
                        cv::Mat& picture) const {
    const int channels = picture.channels();
    pool.run_rows(size_.height, [&](int y) {
        uchar* pixel = picture.ptr(y);
        const std::uint64_t* const keys = &keys_[place_of({0, y})];
        // A shuffled cloud's colours are all over the memory. With no branch, their fetches
        // overlap.
        const std::vector<Eigen::Vector3f>& colors = clouds_[0].mesh->colors;
        std::vector<Eigen::Vector3f> fetched(
            clouds_.size() == 1 && !clouds_[0].color && !colors.empty() ? size_.width : 0);
        std::transform(keys, keys + fetched.size(), fetched.begin(), [&](std::uint64_t key) {
            return colors[std::min<std::size_t>(key & UINT32_MAX, colors.size() - 1)];
        });
        Color color = 0;
        Hit hit;
        for (int x = 0, width = size_.width; x < width; ++x, pixel += channels) {
            const bool is_another = x == 0 || keys[x] != keys[x - 1];
            if (is_another) {
                hit = at({x, y});
            }
            if (hit.cloud == nullptr) {
                color = channels == 4 ? 0 : background;
            } else if (hit.cloud->lighting == PlacedCloud::ByDepth) {
                color = shaded_by_depth(hit, {x, y});
            } else if (is_another) {
                color = color_of(hit, fetched.empty() ? own_color(hit) : fetched[x]);
            }
            for (int i = 0; i < 3; ++i) {
                pixel[i] = pipeline::channel(color, i);
            }
            pixel[channels - 1] = pipeline::channel(color, channels - 1);
        }
    });
}

void PointBuffer::paint(const pipeline::SampleBuffers& samples,
                        const platform::ThreadPool& pool) const {
    samples.allocate();
    pool.run_rows(size_.height, [&](int y) {
        for (int x = 0; x < size_.width; ++x) {
            const Hit hit = at({x, y});
            if (hit.cloud == nullptr) {
                continue;
            }
            const float inverse_depth =
                hit.cloud->transform.perspective ? 1 / hit.depth : -hit.depth;
            const Color color = hit.cloud->lighting == PlacedCloud::ByDepth
                                    ? shaded_by_depth(hit, {x, y})
                                    : color_of(hit, own_color(hit));
            for (int s = 0; s < samples.layout.pattern.count; ++s) {
                if (inverse_depth > samples.inverse_depth(x, y, s)) {
                    samples.inverse_depth(x, y, s) = inverse_depth;
                    samples.color(x, y, s) = color;
                }
            }
        }
    });
}

}  // namespace rst
