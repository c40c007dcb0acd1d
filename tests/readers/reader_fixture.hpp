// The fixture of the reader tests: loads a file or some text, and keeps what was said about it.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>
#include <string>

#include "io/load_mesh.hpp"
#include "tests/readers/mesh_faults.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rst::test {

inline std::filesystem::path sample(const std::string& name) {
    return std::filesystem::u8path(RST_TEST_MODELS) / name;
}

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos)
           << '"' << text << "\" against \"" << part << '"';
}

inline testing::AssertionResult is_near(const Eigen::VectorXf& actual,
                                        const std::vector<float>& expected,
                                        float tolerance = 1e-3F) {
    for (Eigen::Index i = 0; i < actual.size(); ++i) {
        if (!(std::abs(actual[i] - expected.at(i)) <= tolerance)) {
            return testing::AssertionFailure() << "component " << i << " is " << actual[i];
        }
    }
    return testing::AssertionSuccess();
}

/// The area of the tetrahedron with legs a, b and c along the axes, by de Gua's theorem.
inline double tetrahedron_area(double a, double b, double c) {
    return (a * b + b * c + c * a + std::hypot(a * b, b * c, c * a)) / 2;
}

/// Most samples spell the same tetrahedron, with legs of 1.5, 2.5 and 3.5.
inline void expect_the_tetrahedron(const Mesh& mesh) {
    EXPECT_EQ(mesh.triangles.size(), 4U);
    EXPECT_TRUE(is_near(bounds(mesh).min().cast<float>(), {0, 0, 0}));
    EXPECT_TRUE(is_near(bounds(mesh).max().cast<float>(), {1.5, 2.5, 3.5}));
    EXPECT_NEAR(surface_area(mesh), tetrahedron_area(1.5, 2.5, 3.5), 1e-5);
}

class Reader : public testing::Test {
protected:
    Mesh load(const std::filesystem::path& path) {
        warnings.clear();
        Mesh mesh =
            load_mesh(path, {[&](const std::string& line) { warnings += line + '\n'; }, {}});
        EXPECT_EQ(first_fault(mesh), "") << path;
        return mesh;
    }

    Mesh load(const std::string& name, const std::string& bytes) {
        return load(folder.write(name, bytes));
    }

    /// The error for `path`, which must be one line that begins with the path.
    static std::string error_of(const std::filesystem::path& path) {
        try {
            load_mesh(path);
        } catch (const std::runtime_error& error) {
            std::string message = error.what();
            EXPECT_EQ(message.rfind(path.u8string() + ": ", 0), 0U) << message;
            EXPECT_EQ(message.find('\n'), std::string::npos) << message;
            return message;
        }
        return "no error";
    }

    std::string error_of(const std::string& name, const std::string& bytes) const {
        return error_of(folder.write(name, bytes));
    }

    ScratchFolder folder;
    std::string warnings;
};

}  // namespace rst::test
