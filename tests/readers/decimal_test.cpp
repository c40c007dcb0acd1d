// Numbers in text, against the C library.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <random>
#include <sstream>

#include "base/text.hpp"

namespace rst::io {
namespace {

std::string printed(double value, int digits, std::ios::fmtflags flags) {
    std::ostringstream text;
    text << std::setiosflags(flags) << std::setprecision(digits) << value;
    return text.str();
}

TEST(Decimal, AgreesWithStrtodOnWhatPrintfWrites) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(-1, 1);
    for (int i = 0; i < 20000; ++i) {
        const double value = unit(random) * std::pow(10.0, i % 80 - 40);
        const int digits = static_cast<int>(random() % 30);
        for (const std::string& text :
             {printed(value, digits, std::ios::fixed),
              printed(value, digits,
                      std::ios::scientific | std::ios::showpos | std::ios::uppercase)}) {
            const double expected = std::strtod(text.c_str(), nullptr);
            ASSERT_NEAR(parse<double>(text).value_or(NAN), expected, 1e-15 * std::abs(expected))
                << text;
        }
        const std::string usual = printed(1e7 * unit(random), 6, std::ios::fixed);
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
}  // namespace rst::io
