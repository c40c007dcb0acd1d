// Mesa's llvmpipe through surfaceless EGL: the tests' judge and the benchmark's peer.
#pragma once

#include <memory>
#include <opencv2/core.hpp>
#include <string>

#include "bench/scene.hpp"

namespace rst::bench {

// Such as "llvmpipe (LLVM 15.0.6, 256 bits), 4.5 (Core Profile) Mesa 22.3.6".
std::string mesa_version();

// A scene that has been uploaded to OpenGL. Use all of them from one thread. Throws
// std::runtime_error if there is no llvmpipe.
class MesaScene {
public:
    // Center is one sample, Rotated is OpenGL's 4x MSAA, and Grid2x2 is twice the size.
    MesaScene(const Scene& scene, SamplePattern pattern);
    ~MesaScene();

    // Clears, draws, resolves and reads back: BGRA, top row first. The next frame overwrites it.
    const cv::Mat& frame();
    // After a frame: one sample's distance along the view axis, or infinity, as CV_32FC1.
    cv::Mat sample_depths(int sample) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace rst::bench
