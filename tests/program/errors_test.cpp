// What goes wrong gets one line and status 2, and loses nothing.
#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include <array>

#include "tests/program/program.hpp"

namespace rst::test {
namespace {

void expect_refusal(const Outcome& outcome, const std::string& cause) {
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
    EXPECT_TRUE(contains(outcome.err, cause));
}

TEST_F(Program, WithNoDisplayOrADeadOneItSuggestsAFilename) {
#ifdef __APPLE__
    GTEST_SKIP() << "a Mac always has a display";
#endif
    expect_refusal(run({}), "pass a filename");
    expect_refusal(run({}, [] { setenv("DISPLAY", ":4093", 1); }), "pass a filename");
}

TEST_F(Program, BadArgumentsAreNamedAndNothingIsWritten) {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"nowhere/out.png"}, "'nowhere' does not exist"},
        {{"out.xyz"}, "no known extension"},
        {{"--frobnicate", "out.png"}, "unknown option '--frobnicate'"},
        {{"-o", "out.png"}, "name by itself"},
        {{"--output=out.png"}, "name by itself"},
        {{"-size", "9x9", "out.png"}, "two dashes"},
        {{"--check=mine.png"}, "--check takes no value"},
        {{"--depth", "--ids", "i.tiff"}, "a file name"},
        {{"out.png", "-r"}, "-r needs a value"},
        {{"-r", "20deg", "out.png"}, "'20deg'"},
        {{"-r", "nan", "out.png"}, "'nan'"},
        {{"--aa", "3x3", "out.png"}, "rotated"},
        {{"--size", "16385x2", "out.png"}, "16384"},
        {{"--size", "16384x16384", "--aa", "4x4", "out.png"}, "fewer samples"},
        {{"--axis", "0,0,0", "out.png"}, "not zero"},
        {{"--threads", "0", "out.png"}, "from 1"},
        {{"--background", "transparent", "out.jpg"}, "transparent"},
        {{"--ids", "ids.png"}, "tiff"},
        {{"--pose", "0,0,0,0,0,1", "out.png"}, "--intrinsics"},
        {{"--depth", "out.png", "out.png"}, "named twice"},
        {{"--depth", "d.png", "--depth-scale", "10000", "out.png"}, "--depth-scale 1000"},
        {{"missing.obj", "out.png"}, "missing.obj"},
        {{"--check", "missing.png"}, "missing.png"},
        {{"--explain", "700,0"}, "outside the frame"}};
    for (const auto& [arguments, cause] : cases) {
        expect_refusal(run(arguments), cause);
    }
    EXPECT_TRUE(files().empty());
}

TEST_F(Program, ADamagedModelIsAnErrorWithItsLineAndAMissingTextureIsAWarning) {
    folder.write("bad.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n");
    expect_refusal(run({"bad.obj", "out.png"}), "bad.obj: line 3");
    folder.write("a.mtl", "newmtl m\nmap_Kd gone.png\n");
    folder.write("a.obj",
                 "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    const Outcome outcome = run({"a.obj", "out.png"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.err, "gone.png"));
    EXPECT_GT(cv::sum(read("out.png"))[0], 0);
}

TEST_F(Program, ACameraThatMissesOrLooksLikeASlipIsAWarning) {
    const auto said = [&](Arguments arguments) {
        arguments.insert(arguments.end(), {RST_HOUSE, "out.png"});
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0);
        return outcome.err;
    };
    const std::string lens = "--intrinsics=60,60,31.5,23.5";
    EXPECT_EQ(said({lens, "--size=64x48", "--pose=0,0,0,0,0,5", "--wireframe"}), "");
    EXPECT_EQ(said({"--intrinsics=600,600,352,341", "--pose=0,0,0,0,0,5"}), "");
    EXPECT_TRUE(contains(said({lens, "--pose=0,0,0,0,0,5"}), "--size that the camera"));
    EXPECT_TRUE(contains(said({lens, "--size=64x48", "--pose=180,0,0,0,0,5"}), "not degrees"));
    for (const std::string tvec : {"0,0,-5", "0,0,5000", "50,0,5"}) {
        EXPECT_TRUE(contains(said({lens, "--size=64x48", "--pose=0,0,0," + tvec}), "no triangle"));
    }
    EXPECT_TRUE(contains(said({"--eye=0,0,5", "--target=0,0,9"}), "no triangle"));
}

TEST_F(Program, WhenTheDiskFillsTheOldPictureStays) {
    const std::filesystem::path old = folder.write("out.png", "the old picture");
    expect_refusal(run({"out.png"}, with_limit(RLIMIT_FSIZE, 1000)), "free some space");
    EXPECT_EQ(contents_of(old), "the old picture");
    EXPECT_EQ(files(), std::set<std::string>{"out.png"});
}

// OpenCV encodes EXR through a temporary file of its own.
TEST_F(Program, WhenTheDiskFillsNoDepthMapIsCutShort) {
    for (const std::string name : {"d.pfm", "d.exr"}) {
        expect_refusal(run({RST_HOUSE, "--depth", name}, with_limit(RLIMIT_FSIZE, 1000)), name);
    }
    EXPECT_TRUE(files().empty());
}

TEST_F(Program, TooLittleMemoryIsAnError) {
#if RST_IS_SANITIZED || defined(__APPLE__)
    GTEST_SKIP() << "a sanitizer cannot start under a limit on its memory, and macOS ignores one";
#endif
    expect_refusal(run({"--size", "16384x16384", "--kernel", "scalar", "out.png"},
                       with_limit(RLIMIT_AS, rlim_t{3} << 30)),
                   "out of memory");
    EXPECT_TRUE(files().empty());
}

TEST_F(Program, AWebpThatIsTooWideIsRefusedForItsWidth) {
    EXPECT_TRUE(contains(run({"--size=16384x1", "a.webp"}).err, "at most 16383 pixels"));
}

#ifdef __linux__
// A filter ends the process at the first call that would start a thread.
TEST_F(Program, OneThreadMeansThatNoOtherIsStarted) {
    if (RST_IS_SANITIZED) {
        GTEST_SKIP() << "The sanitizers start threads of their own.";
    }
    std::string model;
    for (int i = 0; i < 30000; ++i) {
        model += cv::format("v %d 0 1\nv %d 1 1\nv %d 0 2\nf -1 -2 -3\n", i, i, i);
    }
    folder.write("m.obj", model);
    folder.write("camera.json", R"({"fx": 9, "fy": 9, "cx": 350, "cy": 350, "k1": 0})");
    const auto forbid_threads = [] {
        setenv("OPENBLAS_NUM_THREADS", "1", 1);
        std::array<sock_filter, 8> rules{{
            {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
            {BPF_JMP | BPF_JEQ, 5, 0, SYS_clone3},  // The C library then tries clone.
            {BPF_JMP | BPF_JEQ, 0, 2, SYS_clone},
            {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args)},
            {BPF_JMP | BPF_JSET, 1, 0, CLONE_THREAD},
            {BPF_RET, 0, 0, SECCOMP_RET_ALLOW},
            {BPF_RET, 0, 0, SECCOMP_RET_KILL_PROCESS},
            {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | ENOSYS},
        }};
        const sock_fprog filter{rules.size(), rules.data()};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    };
    EXPECT_EQ(run({"m.obj", "--camera=camera.json", "a.png", "--threads=1"}, forbid_threads).status,
              0);
}
#endif

}  // namespace
}  // namespace rst::test
