// Draws the lines of a technical drawing over a picture: silhouettes, steps in depth and creases.
#pragma once

#include "scene/object.hpp"

namespace rst {

constexpr int maps_for_outlines = Frame::Depth | Frame::ObjectIds | Frame::TriangleIds;

// The camera that those maps are drawn through. It has 2x2 samples for each pixel, if that fits.
CalibratedCamera outline_camera(CalibratedCamera camera);

// `picture` is the ordinary camera's, with or without alpha.
void draw_outlines(const Frame& maps, const Lens& lens, const SceneObjects& objects,
                   const Eigen::Matrix4d& pose, const platform::ThreadPool& pool, cv::Mat& picture);

}  // namespace rst
