// Draws assignment 3 with known habits and mistakes, and checks that exactly those are named.
#include "tests/check/homework3.hpp"
#include "tests/check/verdict.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rst::test {
namespace {

using homework::CowProgram;

class CheckCow : public testing::Test {
protected:
    cv::Mat picture_of(const CowProgram& program) const {
        return homework::CowRenderer(toy, program).picture();
    }
    Diagnosis check(const CowProgram& program) const {
        return diagnose(picture_of(program), assignment);
    }

    ScratchFolder folder;
    ToyCow toy{folder.path()};
    learn::Cow cow = learn::load_cow(folder.path(), {});
    Assignment assignment{course::SceneName::Cow, false, {}, Eigen::Vector3f::UnitY(), &cow};
};

TEST_F(CheckCow, EachShaderIsFoundUnderAnotherConvention) {
    int turn = 0;
    for (const char* shader : {"normal", "phong", "texture", "bump", "displacement"}) {
        CowProgram program{shader, {}};
        program.covered_at = turn % 3 == 0 ? 0.5F : 0;
        program.shaded_at = turn % 3 == 1 ? 0 : 0.5F;
        program.row_of_y_zero = turn++ == 0 ? 699 : 700;
        EXPECT_TRUE(is(check(program), {"right"}, std::string("the ") + shader + " shader"));
    }
}

TEST_F(CheckCow, AnAliasedReliefIsNotCalledAntiAliased) {
    CowProgram program{"displacement", {}};
    program.shaded_at = 0;
    EXPECT_EQ(check(program).findings[0].explanation.find("anti-aliased"), std::string::npos);
}

TEST(CheckScene, RoundedTrianglesInAssignmentTwosColoursAreNoCow) {
    cv::Mat3b picture(700, 700, cv::Vec3b());
    cv::ellipse(picture, {450, 330}, {190, 110}, 20, 0, 360, {238, 217, 185}, cv::FILLED);
    cv::ellipse(picture, {350, 240}, {230, 130}, 0, 0, 360, {185, 238, 217}, cv::FILLED);
    EXPECT_EQ(learn::guess_scene({picture}), course::SceneName::TwoTriangles);
}

TEST_F(CheckCow, HarmlessHabitsAreRightWithARemark) {
    EXPECT_TRUE(is(check({"phong", {"ambient once"}}), {"right"}, "counted once"));
    EXPECT_TRUE(is(check({"bump", {"unit bitangent"}}), {"right"}, "bitangent"));
    EXPECT_TRUE(is(check({"texture", {"bilinear"}}), {"right"}, "bilinear"));
    EXPECT_TRUE(is(check({"bump", {"gram-schmidt"}}), {"right"}, "square to the normal"));
    CowProgram smooth{"texture", {}};
    smooth.samples_across = 2;
    EXPECT_TRUE(is(check(smooth), {"right"}, "anti-aliased"));
}

TEST_F(CheckCow, MistakesOfLightAndBumpsAreNamed) {
    EXPECT_TRUE(is(check({"phong", {"long l and v"}}), {"half-vector"}));
    EXPECT_TRUE(is(check({"bump", {"int 1/h"}}), {"lost-slope"}, "dV is"));
    EXPECT_TRUE(is(check({"bump", {"int 1/w", "int 1/h"}}), {"lost-slope"}, "dU and dV"));
    EXPECT_TRUE(is(check({"bump", {"light the bump"}}), {"wrong-bump"}, "is lit"));
    EXPECT_TRUE(is(check({"bump", {"long normal"}}), {"wrong-bump"}, "not normalised"));
    EXPECT_TRUE(is(check({"bump", {"red heights"}}), {"wrong-bump"}, "one channel"));
}

TEST_F(CheckCow, MistakesOfDisplacementAreNamedEvenTogether) {
    EXPECT_TRUE(
        is(check({"displacement", {"move along new"}}), {"wrong-displacement"}, "along the new"));
    EXPECT_TRUE(
        is(check({"displacement", {"light with old"}}), {"wrong-displacement"}, "the old normal"));
    EXPECT_TRUE(is(check({"displacement", {"move along new", "light with old", "int 1/w"}}),
                   {"wrong-displacement", "lost-slope"}));
    // A displacement that moves nothing is the same picture as a bump that is lit.
    assignment.is_meant_as_displacement = true;
    EXPECT_TRUE(is(check({"displacement", {"stay"}}), {"wrong-displacement"}, "not moved"));
}

TEST_F(CheckCow, MistakesOfTheCameraAreNamedInAScreenshotToo) {
    CowProgram program{"texture", {"reverse depth"}};
    program.tangent = -std::tan(22.5F);
    const cv::Mat picture = picture_of(program);
    EXPECT_TRUE(
        is(diagnose(picture, assignment), {"upside-down", "wrong-fov", "depth-reversed"}, "74.3%"));
    EXPECT_TRUE(is(learn::diagnose(screenshot(picture, 1.5), assignment),
                   {"screenshot", "upside-down", "wrong-fov", "depth-reversed"}));
    EXPECT_TRUE(is(learn::diagnose(screenshot(picture_of({}), 1.25), assignment), {"screenshot"},
                   "output.png phong"));
}

TEST_F(CheckCow, ACowThatIsPartlyBlackIsStillFound) {
    CowProgram program{"phong", {"no ambient"}};
    EXPECT_TRUE(is(check(program), {"unexplained"}, "phong"));
    program.tangent *= -1;
    EXPECT_TRUE(is(check(program), {"upside-down", "unexplained"}));
    EXPECT_TRUE(is(check({"bump", {"reverse depth"}}), {"depth-reversed"}));
}

TEST_F(CheckCow, ARightCowIsNotAccusedForBeingSmallOrAJpeg) {
    const cv::Mat picture = picture_of({"normal", {}});
    std::vector<uchar> jpeg;
    cv::imencode(".jpg", picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, 75});
    cv::Mat small;
    cv::resize(picture, small, {250, 250}, 0, 0, cv::INTER_AREA);
    for (const cv::Mat& each : {cv::imdecode(jpeg, cv::IMREAD_COLOR), small}) {
        EXPECT_TRUE(is(learn::diagnose({each, true}, assignment), {"screenshot"}));
    }
}

TEST_F(CheckCow, AnotherAngleIsFound) {
    CowProgram program;
    program.degrees = 100;
    EXPECT_TRUE(is(check(program), {"right"}, "by 100.0 degrees"));
    program.degrees = 140.3F;
    EXPECT_TRUE(is(check(program), {"right"}, "by 140.3 degrees"));
    program.degrees = 140 * 180 / homework::pi;
    EXPECT_TRUE(is(check(program), {"radians"}));
}

TEST_F(CheckCow, AnotherSlipIsDescribedAndGetsNoCause) {
    EXPECT_TRUE(is(check({"phong", {"last light only"}}), {"unexplained"}, "The outline is right"));
    EXPECT_TRUE(is(check({"phong", {"no shine"}}), {"unexplained"}, "no highlights"));
    const cv::Mat picture = picture_of({});
    EXPECT_TRUE(is(diagnose(picture * 4, assignment), {"unexplained"}, "4.0 times too bright"));
    EXPECT_TRUE(is(learn::diagnose(screenshot(picture > 0, 1), assignment),
                   {"screenshot", "unexplained"}, "one colour"));
}

TEST_F(CheckCow, AnUnknownFaultIsNeverRight) {
    cv::Mat picture = picture_of({});
    EXPECT_TRUE(is(diagnose(picture * 1.1, assignment), {"unexplained"}));
    picture(cv::Rect(345, 345, 8, 8)) += cv::Scalar::all(12);
    EXPECT_TRUE(is(diagnose(picture, assignment), {"unexplained"}, "64 pixels"));
    EXPECT_TRUE(is(check({"displacement", {"broad shine"}}), {"unexplained"}));
}

}  // namespace
}  // namespace rst::test
