// Numbers in text, against the C library.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <opencv2/core.hpp>

#include "scene/readers/text.hpp"

namespace rst::readers {
namespace {

TEST(Decimal, AgreesWithStrtodOnWhatPrintfWrites) {
    cv::RNG random(1);
    for (int i = 0; i < 20000; ++i) {
        const double value = random.uniform(-1.0, 1.0) * std::pow(10.0, random.uniform(-40, 40));
        const int digits = random.uniform(0, 30);
        for (const std::string& text :
             {cv::format("%.*f", digits, value), cv::format("%+.*E", digits, value)}) {
            const double expected = std::strtod(text.c_str(), nullptr);
            ASSERT_NEAR(parse<double>(text).value_or(NAN), expected, 1e-15 * std::abs(expected))
                << text;
        }
        const std::string usual = cv::format("%.6f", random.uniform(-1e7, 1e7));
        ASSERT_EQ(parse<double>(usual), std::strtod(usual.c_str(), nullptr)) << usual;
    }
}

TEST(Decimal, TakesEverySpellingAndNothingElse) {
    for (const char* text : {".5", "5.", "-.5e1", "5.e+002", "007", "0e999",
                             "1e-99999999999999999999", "1e999", "INF", "-Infinity"}) {
        EXPECT_EQ(parse<double>(text), std::strtod(text, nullptr)) << text;
    }
    EXPECT_TRUE(std::isnan(parse<double>("-nan(ind)").value_or(0)));
    for (const char* text :
         {"", ".", "-", "+-1", "e5", "1e", "1e+", "1.2.3", "1,5", "0x10", "1f", "nano"}) {
        EXPECT_EQ(parse<double>(text), std::nullopt) << text;
    }
}

}  // namespace
}  // namespace rst::readers
