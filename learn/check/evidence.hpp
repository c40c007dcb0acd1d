// A filled picture, reduced to the pixels worth testing and the mixtures that give their colours.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <vector>

#include "learn/check/frame.hpp"
#include "learn/check/samplings.hpp"

namespace rst::learn {

// The colours of the near and the far triangle, in a picture's order of channels.
using Palette = std::array<Eigen::Vector3d, 2>;

inline Palette palette(bool channels_swapped) {
    const course::Scene scene = course::scene(course::SceneName::TwoTriangles);
    Palette colours{scene.colors.front().cast<double>(), scene.colors.back().cast<double>()};
    if (!channels_swapped) {
        colours[0].reverseInPlace();
        colours[1].reverseInPlace();
    }
    return colours;
}

// How many of a pixel's samples show each triangle. The rest are black.
using Mixture = std::array<int, 2>;

// Every mixture whose mean is the colour, within the 1 that rounding or truncating can lose.
inline std::vector<Mixture> mixtures(const cv::Vec3b& colour, int samples, const Palette& colours) {
    const Eigen::Vector3d sum = Eigen::Vector3d(colour[0], colour[1], colour[2]) * samples;
    std::vector<Mixture> found;
    for (int first = 0; first <= samples; ++first) {
        const Eigen::Vector3d rest = sum - first * colours[0];
        const int second = static_cast<int>(std::lround(rest.sum() / colours[1].sum()));
        const double error = (rest - second * colours[1]).cwiseAbs().maxCoeff();
        if (second >= 0 && first + second <= samples && error <= samples) {
            found.push_back({first, second});
        }
    }
    return found;
}

// One colour's mixtures, indexed by the grid's side.
using ColourMixtures = std::array<std::vector<Mixture>, largest_grid_side + 1>;

struct Probe {
    Eigen::Vector2d centre;
    std::size_t colour;  // Index into Evidence::colours.
};

struct Evidence {
    bool channels_swapped = false;
    std::vector<ColourMixtures> colours;

    // Every pixel beside a change of colour, then a lattice of the others, which is enough because
    // they lie in areas of one colour. Each part is shuffled, so that any few are a fair sample.
    std::vector<Probe> probes;
    std::size_t edge_probes = 0;
};

inline int pixels_in_palette(const cv::Mat& picture, const Palette& colours) {
    int count = 0;
    for (const Eigen::Vector3d& colour : colours) {
        const cv::Scalar exact(colour[0], colour[1], colour[2]);
        cv::Mat matches;
        cv::inRange(picture, exact - cv::Scalar::all(1), exact + cv::Scalar::all(1), matches);
        count += cv::countNonZero(matches);
    }
    return count;
}

inline std::vector<cv::Point> probe_positions(const cv::Mat& edges) {
    constexpr int lattice_step = 4;
    std::vector<cv::Point> positions;
    cv::findNonZero(edges, positions);
    const auto edge_count = static_cast<std::ptrdiff_t>(positions.size());
    for (int row = 0; row < edges.rows; row += lattice_step) {
        for (int column = 0; column < edges.cols; column += lattice_step) {
            if (edges.at<uchar>(row, column) == 0) {
                positions.emplace_back(column, row);
            }
        }
    }
    std::minstd_rand random;
    std::shuffle(positions.begin(), positions.begin() + edge_count, random);
    std::shuffle(positions.begin() + edge_count, positions.end(), random);
    return positions;
}

inline Evidence gather_evidence(const cv::Mat& picture, const cv::Mat& edges) {
    Evidence evidence;
    evidence.channels_swapped =
        pixels_in_palette(picture, palette(true)) > pixels_in_palette(picture, palette(false));
    evidence.edge_probes = cv::countNonZero(edges);
    const Palette colours = palette(evidence.channels_swapped);
    std::map<int, std::size_t> index_of;
    for (const cv::Point& position : probe_positions(edges)) {
        const cv::Vec3b& colour = picture.at<cv::Vec3b>(position);
        const int key = colour[0] << 16 | colour[1] << 8 | colour[2];
        const auto [entry, is_new] = index_of.try_emplace(key, evidence.colours.size());
        if (is_new) {
            ColourMixtures& by_side = evidence.colours.emplace_back();
            for (int side = 1; side <= largest_grid_side; ++side) {
                by_side[side] = mixtures(colour, side * side, colours);
            }
        }
        evidence.probes.push_back({pixel_centre(position.x, position.y), entry->second});
    }
    return evidence;
}

}  // namespace rst::learn
