// Fits filled triangles: first the view and the depth order, from the pixels clear of every edge,
// then the sampling and the exact zoom, from the pixels on the edges.
#include <algorithm>
#include <array>
#include <utility>

#include "learn/check/evidence.hpp"
#include "learn/check/fit.hpp"

namespace rst::learn {
namespace {

// Six edges, each as long as the frame's diagonal and five pixels wide, come to less than this.
constexpr int most_edge_pixels = 30000;

// One edge pixel in this many may misfit: programs differ in the few where two edges meet.
constexpr std::size_t edge_pixels_per_misfit = 500;

// So many edge pixels are enough to rule out most ranges of zoom.
constexpr std::size_t quick_probes = 400;

// The two triangles on the screen, for every zoom in a range.
struct Layers {
    std::array<Shape, 2> shapes;  // In drawing order.
    std::size_t front = 0;
};

Layers project(const TurnedScene& scene, const Fit& fit, ZoomRange zooms, double margin_pixels) {
    Placement view = fit.view;
    view.zoom = middle(zooms);
    Layers layers;
    for (std::size_t i = 0; i < scene.size(); ++i) {
        layers.shapes[i] = Shape(scene.outline(i, view), zooms.high / view.zoom - 1, margin_pixels);
    }
    layers.front = fit.depth_reversed ? 1 - scene.nearest(view) : scene.nearest(view);
    return layers;
}

Coverage visible_behind(const Coverage& back, const Coverage& front) {
    return {back.surely & ~front.possibly, back.possibly & ~front.surely};
}

bool allows(const Coverage& coverage, int samples) {
    const auto count = static_cast<std::size_t>(samples);
    return coverage.surely.count() <= count && count <= coverage.possibly.count();
}

// Whether a pixel that holds one colour can show these samples of the triangle that prevails
// wherever it has any, and these of the other.
bool allows_one_colour(const Coverage& winner, int winner_samples, const Coverage& loser,
                       int loser_samples) {
    return allows(winner, winner_samples) &&
           (winner_samples > 0 ? loser_samples == 0 : allows(loser, loser_samples));
}

bool allows(const std::array<Coverage, 2>& coverage, std::size_t front, Resolve resolve,
            const Mixture& mixture) {
    const std::size_t back = 1 - front;
    std::array<Coverage, 2> visible = coverage;
    visible[back] = visible_behind(coverage[back], coverage[front]);
    if (resolve == Resolve::PerSample) {
        const Coverage either{coverage[0].surely | coverage[1].surely,
                              coverage[0].possibly | coverage[1].possibly};
        return allows(visible[0], mixture[0]) && allows(visible[1], mixture[1]) &&
               allows(either, mixture[0] + mixture[1]);
    }
    if (resolve == Resolve::OneColour) {
        return allows_one_colour(visible[1], mixture[1], visible[0], mixture[0]);
    }
    return allows_one_colour(coverage[front], mixture[front], coverage[back], mixture[back]);
}

enum class Boxes { Whole, MayBeCut };

class Search {
public:
    Search(Evidence evidence, const TurnedScene& scene)
        : evidence_(std::move(evidence)),
          scene_(scene),
          misfits_to_beat_(evidence_.edge_probes / edge_pixels_per_misfit + 1) {
        for (Sampling& sampling : samplings()) {
            if (impossible_colours(sampling.side) < misfits_to_beat_) {
                samplings_.push_back(std::move(sampling));
            }
        }
    }

    // The fit with the fewest misfits; of equals, the first tried.
    std::optional<Fit> best_fit(const ZoomGuess& guess) {
        for (const Orientation orientation : orientations) {
            Fit fit;
            fit.view = {orientation, guess.cause};
            fit.channels_swapped = evidence_.channels_swapped;
            try_layout(fit, guess);
            if (scene_.size() > 1) {
                fit.depth_reversed = true;
                try_layout(fit, guess);
            }
        }
        return best_;
    }

private:
    std::size_t impossible_colours(int grid_side) const {
        return std::count_if(
            evidence_.probes.begin(), evidence_.probes.end(),
            [&](const Probe& probe) { return evidence_.colours[probe.colour][grid_side].empty(); });
    }

    // No way of sampling changes a pixel clear of the edges, so none of those may misfit.
    bool layout_fits(const Fit& fit, ZoomRange zooms) const {
        const Layers layers = project(scene_, fit, zooms, sample_reach_pixels);
        return std::all_of(evidence_.probes.begin(), evidence_.probes.end(), [&](const Probe& at) {
            const std::array<Coverage, 2> coverage{layers.shapes[0].cover(at.centre, centre_),
                                                   layers.shapes[1].cover(at.centre, centre_)};
            const Coverage& front = coverage[layers.front];
            const Coverage back = visible_behind(coverage[1 - layers.front], front);
            const bool near_edge = front.surely != front.possibly || back.surely != back.possibly;
            const std::vector<Mixture>& pure = evidence_.colours[at.colour][1];
            return near_edge ||
                   (!pure.empty() && allows(coverage, layers.front, Resolve::PerSample, pure[0]));
        });
    }

    void try_layout(Fit fit, const ZoomGuess& guess) {
        if (misfits_to_beat_ == 0 || samplings_.empty()) {
            return;
        }
        const std::optional<ZoomRange> zooms =
            fitting_zooms(guess, 1.01, [&](ZoomRange step) { return layout_fits(fit, step); });
        if (!zooms) {
            return;
        }
        for (const Sampling& sampling : samplings_) {
            fit.grid_side = sampling.side;
            fit.rotated_grid = sampling.rotated;
            fit.shift_pixels = sampling.shift.cwiseAbs().maxCoeff();
            for (const Resolve resolve : {Resolve::PerSample, Resolve::OneDepth,
                                          Resolve::OneDepthAtCentre, Resolve::OneColour}) {
                if (resolve == Resolve::PerSample || (sampling.side > 1 && scene_.size() > 1)) {
                    fit.resolve = resolve;
                    bisect(fit, sampling, *zooms);
                }
            }
        }
    }

    // Branch and bound: a pixel that misfits for a whole range of zooms misfits for each of them.
    void bisect(const Fit& fit, const Sampling& sampling, ZoomRange zooms) {
        const Layers layers = project(scene_, fit, zooms, tie_pixels);
        const bool narrow = (zooms.high / zooms.low - 1) * half_frame < tie_pixels;
        const std::size_t probes =
            narrow ? evidence_.probes.size() : std::min(quick_probes, evidence_.edge_probes);
        const std::size_t count =
            misfits(layers, sampling, fit.resolve, Boxes::MayBeCut, probes, misfits_to_beat_);
        if (count >= misfits_to_beat_) {
            return;
        }
        if (!narrow) {
            bisect(fit, sampling, {zooms.low, middle(zooms)});
            bisect(fit, sampling, {middle(zooms), zooms.high});
            return;
        }
        Fit better = fit;
        better.view.zoom = middle(zooms);
        better.cut_pixels = static_cast<int>(
            misfits(layers, sampling, fit.resolve, Boxes::Whole, probes, probes) - count);
        best_ = better;
        misfits_to_beat_ = count;
    }

    // Counts among the first `probes` pixels, and stops at `limit`.
    std::size_t misfits(const Layers& layers, const Sampling& sampling, Resolve resolve,
                        Boxes boxes, std::size_t probes, std::size_t limit) const {
        std::size_t count = 0;
        for (std::size_t i = 0; i < probes && count < limit; ++i) {
            const Probe& probe = evidence_.probes[i];
            const std::array<Coverage, 2> coverage{
                drawn(layers.shapes[0], probe.centre, sampling, resolve, boxes),
                drawn(layers.shapes[1], probe.centre, sampling, resolve, boxes)};
            const std::vector<Mixture>& options = evidence_.colours[probe.colour][sampling.side];
            count += std::none_of(options.begin(), options.end(), [&](const Mixture& mixture) {
                return allows(coverage, layers.front, resolve, mixture);
            });
        }
        return count;
    }

    // The covered samples that the student's loop gets as far as drawing.
    Coverage drawn(const Shape& shape, const Eigen::Vector2d& centre, const Sampling& sampling,
                   Resolve resolve, Boxes boxes) const {
        Coverage coverage = shape.cover(centre, sampling.offsets);
        if (boxes == Boxes::MayBeCut && !shape.box_holds_pixel(centre)) {
            coverage.surely.reset();
        }
        if (resolve == Resolve::OneDepthAtCentre) {
            const Coverage gate = shape.cover(centre + sampling.shift, centre_);
            coverage.surely = gate.surely.any() ? coverage.surely : SampleMask();
            coverage.possibly = gate.possibly.any() ? coverage.possibly : SampleMask();
        }
        return coverage;
    }

    Evidence evidence_;
    const TurnedScene& scene_;
    SamplePoints centre_{Eigen::Vector2d::Zero()};
    std::vector<Sampling> samplings_;  // Those that can give the picture's colours.
    std::size_t misfits_to_beat_;
    std::optional<Fit> best_;
};

}  // namespace

std::optional<Fit> fit_filled(const cv::Mat& picture, const TurnedScene& scene) {
    const cv::Mat edges = edge_mask(picture);
    const int edge_pixels = cv::countNonZero(edges);
    if (edge_pixels > most_edge_pixels) {
        return std::nullopt;
    }
    Search search(gather_evidence(picture, edges), scene);
    for (const ZoomGuess& guess : zoom_guesses()) {
        if (std::optional<Fit> fit = search.best_fit(guess)) {
            return fit;
        }
        if (edge_pixels == 0) {
            break;  // A blank picture says nothing of the camera.
        }
    }
    return std::nullopt;
}

cv::Mat draw_filled(const TurnedScene& scene) {
    const Layers layers = project(scene, Fit(), {1, 1}, 0);
    const std::size_t back = 1 - layers.front;
    const Palette colours = palette(false);
    const SamplePoints samples = grid(2, 0.5).offsets;
    const auto share = [&](const SampleMask& mask) {
        return static_cast<double>(mask.count()) / static_cast<double>(samples.size());
    };
    cv::Mat picture = cv::Mat::zeros(course::frame_size, course::frame_size, CV_8UC3);
    for (int row = 0; row < picture.rows; ++row) {
        for (int column = 0; column < picture.cols; ++column) {
            const Eigen::Vector2d centre = pixel_centre(column, row);
            const SampleMask over = layers.shapes[layers.front].cover(centre, samples).surely;
            const SampleMask under = layers.shapes[back].cover(centre, samples).surely & ~over;
            if ((over | under).any()) {
                const Eigen::Vector3d mean =
                    colours[layers.front] * share(over) + colours[back] * share(under);
                picture.at<cv::Vec3b>(row, column) = cv::Vec3d(mean[0], mean[1], mean[2]);
            }
        }
    }
    return picture;
}

}  // namespace rst::learn
