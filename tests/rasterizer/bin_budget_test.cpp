// The kernel's bins keep to their budget of memory.
#include "kernel/tiles/tile_renderer.hpp"
#include "readback/inspector.hpp"
#include "tests/support/drawing.hpp"

namespace rst::test {
namespace {

TEST(Kernel, WorkThatPassesTheMemoryBudgetIsDrawnInPartsToTheSameBytes) {
    if (kernel::vector_code() == nullptr) {
        GTEST_SKIP() << "there is no vector kernel for this processor";
    }
    Scene scene = empty_scene({170, 130}, 1, 7);
    cv::RNG random(3);
    add_soup(scene, random, 900, 0.3F);
    add_soup(scene, random, 70, 20);
    scene.models.resize(3, Eigen::Affine3f(Eigen::Translation3f(0.1F, 0.2F, 0.3F)).matrix());
    LoadedScene plain(scene, SamplePattern::Grid2x2, Kernel::Scalar);
    const cv::Mat expected = plain.frame();
    kernel::TileRenderer tight;
    tight.set_bin_budget(3000);
    cv::Mat picture(scene.size, CV_8UC3);
    tight.render(Inspector(plain.target).draws(), plain.target.layout(), {nullptr, &picture}, {2});
    EXPECT_TRUE(same_bytes(picture, expected));
}

}  // namespace
}  // namespace rst::test
