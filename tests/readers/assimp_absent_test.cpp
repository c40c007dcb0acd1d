// What a build without Assimp says of the formats that need it.
#include "tests/readers/reader_fixture.hpp"

namespace rst::test {
namespace {

TEST_F(Reader, WithoutAssimpTheErrorSaysWhatToInstall) {
    EXPECT_TRUE(mentions(error_of("model.dae", "<COLLADA/>"), "libassimp-dev"));
    EXPECT_EQ(model_formats().back(), RST_HAS_OWN_GLTF != 0 ? "glb" : "stl");
}

}  // namespace
}  // namespace rst::test
