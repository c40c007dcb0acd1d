// Checks the reading of students' files, and the report's picture.
#include <gtest/gtest.h>

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>

#include "learn/check/check.hpp"
#include "tests/support/scratch_folder.hpp"

namespace {

namespace fs = std::filesystem;
using rst::learn::read_student_picture;
using rst::learn::report_picture;

cv::Mat frame() {
    cv::Mat picture = cv::Mat::zeros(700, 700, CV_8UC3);
    picture(cv::Rect(100, 50, 300, 200)).setTo(cv::Scalar(185, 238, 217));
    return picture;
}

cv::Mat converted(const cv::Mat& picture, cv::ColorConversionCodes code) {
    cv::Mat result;
    cv::cvtColor(picture, result, code);
    return result;
}

std::string encoded(const cv::Mat& picture, const std::string& extension = ".png") {
    std::vector<uchar> bytes;
    cv::imencode(extension, picture, bytes);
    return {bytes.begin(), bytes.end()};
}

testing::AssertionResult refused(const fs::path& path, const std::string& phrase) {
    try {
        read_student_picture(path);
    } catch (const std::runtime_error& error) {
        const std::string message = error.what();
        const auto has = [&](const std::string& part) {
            return message.find(part) != std::string::npos;
        };
        return testing::AssertionResult(has(phrase) && has(path.u8string()) && !has("\n"))
               << message;
    }
    return testing::AssertionFailure() << "it was read";
}

class StudentFile : public testing::Test {
protected:
    fs::path saved(const std::string& bytes) const {
        return scratch.write("my 100%s picture.png", bytes);
    }

    double error_in_reading(const std::string& bytes, const cv::Mat& expected) const {
        return cv::norm(read_student_picture(saved(bytes)).pixels, expected, cv::NORM_INF);
    }

    rst::test::ScratchFolder scratch;
    const fs::path folder = scratch.path();
};

TEST_F(StudentFile, LosslessFormsGiveTheSameFrame) {
    cv::Mat deep;
    frame().convertTo(deep, CV_16U, 257);
    const cv::Mat grey = converted(frame(), cv::COLOR_BGR2GRAY);
    EXPECT_EQ(error_in_reading(encoded(frame()), frame()), 0);
    EXPECT_EQ(error_in_reading(encoded(frame(), ".bmp"), frame()), 0);
    EXPECT_EQ(error_in_reading(encoded(converted(frame(), cv::COLOR_BGR2BGRA)), frame()), 0);
    EXPECT_EQ(error_in_reading(encoded(deep), frame()), 0);
    EXPECT_EQ(error_in_reading(encoded(grey), converted(grey, cv::COLOR_GRAY2BGR)), 0);
}

TEST_F(StudentFile, AJpegIsKnownAsLossyWhateverItsName) {
    EXPECT_TRUE(read_student_picture(saved(encoded(frame(), ".jpg"))).is_lossy);
    EXPECT_FALSE(read_student_picture(saved(encoded(frame()))).is_lossy);
}

TEST_F(StudentFile, DamageIsReportedWithoutTheDecodersOwnComplaints) {
    std::string png = encoded(frame());
    testing::internal::CaptureStderr();
    EXPECT_TRUE(refused(saved(png.substr(0, 20)), "damaged"));
    EXPECT_TRUE(refused(saved(png.substr(0, png.size() / 2)), "damaged"));
    EXPECT_TRUE(refused(saved(encoded(frame(), ".bmp").substr(0, 5000)), "damaged"));
    EXPECT_TRUE(refused(saved(encoded(frame(), ".jpg").substr(0, 5000)), "damaged"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    png[png.size() / 2] ^= 1;
    EXPECT_TRUE(refused(saved(png), "damaged"));
}

TEST_F(StudentFile, WhatIsNotAPictureIsRefusedWithTheCause) {
    EXPECT_TRUE(refused(folder / "absent.png", "No such file"));
    EXPECT_TRUE(refused(folder, "it is a folder"));
    EXPECT_TRUE(refused(saved(""), "empty"));
    EXPECT_TRUE(refused(saved("int main() {}"), "not a PNG, BMP or JPEG"));
}

TEST_F(StudentFile, AHugeFileOrHeaderIsRefusedUndecoded) {
    std::string png = encoded(frame());
    const fs::path path = saved(png);
    fs::resize_file(path, 150'000'000);
    EXPECT_TRUE(refused(path, "too large"));
    std::string bmp = encoded(frame(), ".bmp");
    bmp[20] = 1;  // Adds 65536 to the width.
    EXPECT_TRUE(refused(saved(bmp), "66236x700"));
}

int pixels_of_colour(const cv::Mat& picture, const cv::Scalar& colour) {
    cv::Mat matches;
    cv::inRange(picture, colour, colour, matches);
    return cv::countNonZero(matches);
}

TEST(Report, TheWorstSpotIsMagnifiedUnderTheStudentsPictureEvenInACorner) {
    const cv::Scalar slight(20, 0, 0);
    const cv::Scalar glaring(250, 0, 0);
    cv::Mat picture = frame();
    picture(cv::Rect(600, 100, 2, 2)).setTo(slight);
    picture(cv::Rect(699, 699, 1, 1)).setTo(glaring);
    const cv::Mat report = report_picture(picture, frame());
    const cv::Mat theirs = report.colRange(0, report.cols / 3);
    EXPECT_EQ(pixels_of_colour(theirs, slight), 4);
    EXPECT_GT(pixels_of_colour(theirs, glaring), 400);
    EXPECT_EQ(pixels_of_colour(report.colRange(report.cols / 3, report.cols), glaring), 0);
}

TEST(Report, PicturesOfDifferentSizesAreRefused) {
    EXPECT_THROW(report_picture(frame(), cv::Mat::zeros(70, 70, CV_8UC3)), std::invalid_argument);
}

}  // namespace
