// Embree's ray caster: the peer for depth and ids.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "bench/scene.hpp"

namespace rst::bench {

// A scene with one model matrix and a symmetric perspective, with its tree built.
class EmbreeScene {
public:
    // A tree that is to be refitted is a little slower to search than one that is not.
    EmbreeScene(const Scene& scene, bool deforms);
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;
    ~EmbreeScene();

    void refit(const std::vector<Eigen::Vector3f>& positions);
    // Depth and triangle ids, into memory that it keeps.
    const Maps& cast(const Eigen::Matrix4f& view);

private:
    void cast_packet(int x, int y, const Eigen::Matrix4f& to_world);

    RTCDevice device_;
    RTCScene scene_;
    RTCGeometry geometry_;
    Eigen::Matrix4f projection_;
    Maps maps_;
};

}  // namespace rst::bench
