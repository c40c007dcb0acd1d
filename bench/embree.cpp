// Casts rays as a careful user of Embree would: coherent packets of 4x4 pixels, in tiles.
#include "bench/embree.hpp"

#include <Eigen/LU>
#include <array>
#include <cstring>
#include <limits>

#include "base/thread_pool.hpp"
#include "bench/race.hpp"

namespace rst::bench {

EmbreeScene::EmbreeScene(const Scene& scene, bool deforms)
    : device_(rtcNewDevice(cv::format("threads=%d", race_threads).c_str())),
      scene_(rtcNewScene(device_)),
      geometry_(rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE)),
      projection_(scene.projection) {
    CV_Assert(scene.size.width % 4 == 0 && scene.size.height % 4 == 0);
    maps_.depth.create(scene.size, CV_32FC1);
    maps_.triangle_ids.create(scene.size, CV_32SC1);
    rtcSetNewGeometryBuffer(geometry_, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                            sizeof(Eigen::Vector3f), scene.positions.size());
    std::memcpy(rtcSetNewGeometryBuffer(geometry_, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                        sizeof(Eigen::Vector3i), scene.triangles.size()),
                scene.triangles.front().data(), scene.triangles.size() * sizeof(Eigen::Vector3i));
    if (deforms) {
        rtcSetSceneFlags(scene_, RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_LOW);
        rtcSetGeometryBuildQuality(geometry_, RTC_BUILD_QUALITY_REFIT);
    } else {
        rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
    }
    rtcAttachGeometry(scene_, geometry_);
    refit(scene.positions);
}

EmbreeScene::~EmbreeScene() {
    rtcReleaseGeometry(geometry_);
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
}

void EmbreeScene::refit(const std::vector<Eigen::Vector3f>& positions) {
    std::memcpy(rtcGetGeometryBufferData(geometry_, RTC_BUFFER_TYPE_VERTEX, 0),
                positions.front().data(), positions.size() * sizeof(Eigen::Vector3f));
    rtcUpdateGeometryBuffer(geometry_, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry_);
    rtcCommitScene(scene_);
}

// A ray's direction has an eye-space z of -1, so its length to the hit is the depth.
void EmbreeScene::cast_packet(int x, int y, const Eigen::Matrix4f& to_world) {
    using Lanes = Eigen::Array<float, 16, 1>;
    static const Lanes across = Lanes::NullaryExpr([](Eigen::Index i) { return i & 3; }) + 0.5F;
    static const Lanes down = Lanes::NullaryExpr([](Eigen::Index i) { return i >> 2; }) + 0.5F;
    const cv::Size2f size = maps_.depth.size();
    const Lanes right = ((across + x) * (2 / size.width) - 1) * (1 / projection_(0, 0));
    const Lanes up = (1 - (down + y) * (2 / size.height)) * (1 / projection_(1, 1));

    RTCRayHit16 packet;
    RTCRay16& ray = packet.ray;
    const std::array origins{&ray.org_x[0], &ray.org_y[0], &ray.org_z[0]};
    const std::array directions{&ray.dir_x[0], &ray.dir_y[0], &ray.dir_z[0]};
    for (int i = 0; i < 3; ++i) {
        Lanes::Map(origins[i]).setConstant(to_world(i, 3));
        Lanes::Map(directions[i]) = right * to_world(i, 0) + up * to_world(i, 1) - to_world(i, 2);
    }
    alignas(64) std::array<int, 16> valid{};
    for (int i = 0; i < 16; ++i) {
        valid[i] = -1;
        ray.tnear[i] = ray.time[i] = 0;
        ray.tfar[i] = std::numeric_limits<float>::infinity();
        ray.flags[i] = 0;
        ray.mask[i] = packet.hit.geomID[i] = packet.hit.primID[i] = RTC_INVALID_GEOMETRY_ID;
    }
#if RTC_VERSION_MAJOR >= 4
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    arguments.feature_mask = RTC_FEATURE_FLAG_TRIANGLE;
    rtcIntersect16(valid.data(), scene_, &packet, &arguments);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid.data(), scene_, &context, &packet);
#endif

    for (int i = 0; i < 16; ++i) {
        ray.tfar[i] = packet.hit.primID[i] == RTC_INVALID_GEOMETRY_ID ? 0 : ray.tfar[i];
    }
    for (int i = 0; i < 16; i += 4) {
        std::memcpy(maps_.depth.ptr(y + i / 4, x), &ray.tfar[i], 16);
        std::memcpy(maps_.triangle_ids.ptr(y + i / 4, x), &packet.hit.primID[i], 16);
    }
}

const Maps& EmbreeScene::cast(const Eigen::Matrix4f& view) {
    constexpr int band = 16;
    const Eigen::Matrix4f to_world = view.inverse();
    const cv::Size size = maps_.depth.size();
    platform::ThreadPool{race_threads}.run(
        (size.height + band - 1) / band, [&](int job, int /*worker*/) {
            for (int x = 0; x < size.width; x += 4) {
                for (int y = job * band; y < std::min((job + 1) * band, size.height); y += 4) {
                    cast_packet(x, y, to_world);
                }
            }
        });
    return maps_;
}

}  // namespace rst::bench
