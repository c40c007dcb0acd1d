// What a build without Assimp says of the formats that need it.
#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

TEST_F(Reader, WithoutAssimpTheErrorSaysWhatToInstall) {
    EXPECT_TRUE(mentions(error_of(sample("mirror.gltf")), "libassimp-dev"));
    EXPECT_EQ(model_formats(), (std::vector<std::string>{"obj", "ply", "stl"}));
}

}  // namespace
}  // namespace rst::test
