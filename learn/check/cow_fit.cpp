// Changes one thing at a time, for as long as that brings a sample of the pixels closer.
#include "learn/check/cow_fit.hpp"

#include <algorithm>
#include <atomic>
#include <random>

#include "learn/check/appearance.hpp"
#include "learn/check/cow_surface.hpp"
#include "learn/check/frame.hpp"

namespace rst::learn {
namespace {

using Eigen::Vector3f;

constexpr std::size_t probe_count = 1200;
constexpr float level_tolerance = 2.5F;  // Levels of 255.
constexpr int ambient_level = 28;        // Unlit pixels match whatever the shader is.
// A change must gain this much, so that what makes no difference is not reported.
constexpr double least_gain = 0.97;
// The depth order and the channels are reported even if nothing fits well, so they must gain more.
constexpr double plain_gain = 0.8;

struct Trial {
    Habits habits;
    Convention convention;
    double cost = HUGE_VAL;
};

Assignment turned(Assignment assignment, double degrees) {
    assignment.angle_degrees = assignment.angle_degrees.value_or(0) + static_cast<float>(degrees);
    return assignment;
}

class CowSearch {
public:
    CowSearch(const cv::Mat& frame, const Outlined& outlined, const Assignment& assignment)
        : frame_(frame),
          outlined_(outlined),
          cow_(*assignment.cow),
          surface_(cow_.mesh, model_rotation(assignment)) {}

    void set_probes(const cv::Mat& area) {
        cv::findNonZero(area, probes_);
        std::shuffle(probes_.begin(), probes_.end(), std::minstd_rand());
        probes_.resize(std::min(probes_.size(), probe_count));
    }

    Trial best(bool is_exact) const {
        std::vector<Trial> trials;
        for (const bool reversed : {false, true}) {
            for (int shader = 0; shader <= static_cast<int>(CourseShading::Displacement);
                 ++shader) {
                Trial& trial = trials.emplace_back(Trial{{static_cast<CourseShading>(shader)}, {}});
                trial.convention.depth_reversed = reversed;
                fit_habits(trial);
            }
        }
        for (Trial& trial : trials) {
            if (is_exact) {
                start_afresh(trial);
            }
        }
        Trial best = trials[0];
        for (const Trial& trial : trials) {
            const bool reverses =
                trial.convention.depth_reversed && !best.convention.depth_reversed;
            best = trial.cost < (reverses ? plain_gain : least_gain) * best.cost ? trial : best;
        }
        for (int round = 0; round < 2 && is_exact; ++round) {
            fit_place(best);
            fit_sampling(best);
            fit_habits(best);
        }
        return best;
    }

    // Where nothing fits: the plain shader whose colours rise and fall most like the picture's.
    CourseShading likest_shader(const Convention& convention) const {
        const std::vector<SurfacePoint> points = points_of(convention);
        const std::size_t each = points.size() / std::max<std::size_t>(probes_.size(), 1);
        std::pair best(0.5, CourseShading::Phong);
        for (int i = 0; i <= static_cast<int>(CourseShading::Displacement); ++i) {
            cv::Mat3f theirs;
            cv::Mat3f ours;
            for (std::size_t j = 0; j < probes_.size(); ++j) {
                const Vector3f rgb =
                    color(&points[j * each], each, {static_cast<CourseShading>(i)});
                ours.push_back(cv::Vec3f(rgb.z(), rgb.y(), rgb.x()));
                theirs.push_back(cv::Vec3f(frame_.at<cv::Vec3b>(probes_[j])));
            }
            cv::Mat1f correlation(1, 1, 0.0F);
            if (!ours.empty()) {
                cv::matchTemplate(theirs.reshape(1), ours.reshape(1), correlation,
                                  cv::TM_CCOEFF_NORMED);
            }
            best = std::max(best, {correlation(0), static_cast<CourseShading>(i)});
        }
        return best.second;
    }

    // The starter's barycentrics miss a sum of 1 by a little, which can reach the next texel.
    bool matches(cv::Point pixel, const Trial& trial) const {
        std::vector<SurfacePoint> points;
        add_points(pixel, trial.convention, points);
        return std::any_of(uv_errors.begin(), uv_errors.end(), [&](float error) {
            return distance(pixel, color(points.data(), points.size(), trial.habits, 1 + error)) <=
                   level_tolerance;
        });
    }

    bool is_highlight(cv::Point pixel, const Trial& trial) const {
        Trial matte = trial;
        matte.habits.matte = 1;
        return cv::norm(bgr_at(pixel, trial), bgr_at(pixel, matte), cv::NORM_INF) >
               3 * level_tolerance;
    }

    // The starter's window turns the cow by a tenth of a degree at each key, and saves every frame.
    // Returns the further turn that fits far better, or 0. The trial may have taken it for a shift
    // or for a mistake.
    double further_turn(const Trial& trial, const Assignment& assignment) const {
        constexpr int most_tenths = 20;
        if (trial.cost < 0.05 * static_cast<double>(probes_.size())) {
            return 0;
        }
        cv::Mat1d costs(2 * most_tenths + 1, 1, HUGE_VAL);
        cv::parallel_for_({0, costs.rows}, [&](const cv::Range& range) {
            for (int i = range.start; i < range.end; ++i) {
                CowSearch other(frame_, outlined_, turned(assignment, (i - most_tenths) / 10.0));
                other.probes_ = probes_;
                Convention convention = trial.convention;
                for (const double x : {-0.5, 0.0, 0.5}) {
                    convention.shaded_at.x = x;
                    const std::vector<SurfacePoint> points = other.points_of(convention);
                    costs(i) = std::min({costs(i), cost(points, trial.habits),
                                         cost(points, {trial.habits.shader})});
                }
            }
        });
        const auto best = std::min_element(costs.begin(), costs.end());
        return *best < 0.6 * trial.cost
                   ? static_cast<double>(best - costs.begin() - most_tenths) / 10
                   : 0;
    }

    // Whether a lookup a few texels away would give another colour.
    bool is_near_a_texture_edge(cv::Point pixel, const Trial& trial) const {
        std::vector<SurfacePoint> points;
        add_points(pixel, trial.convention, points);
        const auto at = [&](float du, float dv) {
            SurfacePoint point = points[0];
            point.uv += Eigen::Vector2f(du, dv) * 4 / cow_.texture.cols;
            return color(&point, 1, trial.habits);
        };
        return (at(1, 1) - at(-1, -1)).norm() + (at(1, -1) - at(-1, 1)).norm() +
                   (at(1, 1) - at(0, 0)).norm() >
               1;
    }

    cv::Vec3b bgr_at(cv::Point pixel, const Trial& trial) const {
        std::vector<SurfacePoint> points;
        add_points(pixel, trial.convention, points);
        const Vector3f rgb = color(points.data(), points.size(), trial.habits);
        return cv::Vec3f(rgb.z(), rgb.y(), rgb.x());
    }

private:
    static constexpr std::array uv_errors{0.0F, 1e-4F, -1e-4F, 4e-4F, -4e-4F};

    // A sample that misses the cow gets a zero normal.
    void add_points(cv::Point pixel, const Convention& convention,
                    std::vector<SurfacePoint>& points) const {
        const Eigen::Vector2d center = outlined_.on_screen(pixel);
        const Eigen::Vector2d step = outlined_.on_screen(pixel + cv::Point(1, 1)) - center;
        const auto moved = [&](cv::Point2d by) -> Eigen::Vector2d {
            return center + step.cwiseProduct(Eigen::Vector2d(by.x, by.y));
        };
        const int n = convention.samples_across;
        for (int row = 0; row < n; ++row) {
            for (int column = 0; column < n; ++column) {
                const cv::Point2d at = convention.shaded_at +
                                       cv::Point2d(column + 0.5, row + 0.5) / n -
                                       cv::Point2d(0.5, 0.5);
                const int triangle = surface_.triangle_at(moved(at + convention.covered_at),
                                                          convention.depth_reversed);
                points.push_back(triangle >= 0
                                     ? surface_.at(triangle, moved(at), convention.in_perspective)
                                     : SurfacePoint{Vector3f::Zero(), Vector3f::Zero(),
                                                    Eigen::Vector2f::Zero()});
            }
        }
    }

    Vector3f color(const SurfacePoint* points, std::size_t count, const Habits& habits,
                   float uv_scale = 1) const {
        Vector3f sum = Vector3f::Zero();
        for (const SurfacePoint* point = points; point != points + count; ++point) {
            if (!point->normal.isZero()) {
                sum += shade({point->position, point->normal, point->uv * uv_scale}, habits, cow_);
            }
        }
        return (sum / static_cast<float>(count)).cwiseMax(0).cwiseMin(255);
    }

    float distance(cv::Point pixel, const Vector3f& rgb) const {
        const auto& bgr = frame_.at<cv::Vec3b>(pixel);
        return (Vector3f(bgr[2], bgr[1], bgr[0]) - rgb).cwiseAbs().maxCoeff();
    }

    std::vector<SurfacePoint> points_of(const Convention& convention) const {
        std::vector<SurfacePoint> points;
        for (const cv::Point& probe : probes_) {
            add_points(probe, convention, points);
        }
        return points;
    }

    // The root keeps a few wild pixels from outweighing many that are a little off.
    double cost(const std::vector<SurfacePoint>& points, const Habits& habits) const {
        const std::size_t each = points.size() / std::max<std::size_t>(probes_.size(), 1);
        double sum = 1;
        for (std::size_t i = 0; i < probes_.size(); ++i) {
            sum += std::sqrt(std::max(
                distance(probes_[i], color(&points[i * each], each, habits)) - 0.6F, 0.0F));
        }
        return sum;
    }

    void fit_habits(Trial& trial) const {
        const std::vector<SurfacePoint> points = points_of(trial.convention);
        trial.cost = cost(points, trial.habits);
        for (bool changed = true; changed;) {
            Trial best = trial;
            for (const Habit& habit : known_habits()) {
                Habits other = trial.habits;
                const bool drops = other.*habit.which == habit.value;
                other.*habit.which = drops ? 0 : habit.value;
                if (habit.shows_in(other.shader) && !is_plain_phong(other)) {
                    const double own = cost(points, other);
                    const double gain = habit.which == &Habits::channels ? plain_gain : least_gain;
                    if (own < best.cost && (drops || own < gain * trial.cost)) {
                        best = {other, trial.convention, own};
                    }
                }
            }
            changed = best.cost < trial.cost;
            trial = best;
        }
    }

    // Sampled in the wrong place, a relief is hardly more like the picture than no relief is. Nor
    // does one mistake of a displacement show until the others are known.
    void start_afresh(Trial& trial) const {
        Trial fresh{{trial.habits.shader}, trial.convention};
        fresh.habits.bump = trial.habits.bump;
        fresh.habits.channels = trial.habits.channels;
        fit_place(fresh);
        std::vector<Trial> starts{fresh};
        for (const Habit& habit : known_habits()) {
            const bool hides_others =
                habit.which == &Habits::one_texel_short ||
                (!habit.remark.tag.empty() && !habit.shows_in(CourseShading::Texture));
            if (hides_others && habit.shows_in(fresh.habits.shader) &&
                !fresh.convention.depth_reversed) {
                starts.emplace_back(fresh).habits.*habit.which = habit.value;
            }
        }
        for (Trial& start : starts) {
            fit_habits(start);
            trial = start.cost < least_gain * trial.cost && !is_plain_phong(start.habits) ? start
                                                                                          : trial;
        }
    }

    void try_convention(Trial& trial, const Convention& other) const {
        if (const double own = cost(points_of(other), trial.habits);
            own < least_gain * trial.cost) {
            trial = {trial.habits, other, own};
        }
    }

    // A corner or the centre, in its own row and column or the next.
    void fit_place(Trial& trial) const {
        Convention other = trial.convention;
        trial.cost = cost(points_of(other), trial.habits);
        for (int y = -2; y <= 2; ++y) {
            for (int x = -2; x <= 2; ++x) {
                other.shaded_at = {x / 2.0, y / 2.0};
                try_convention(trial, other);
            }
        }
    }

    void fit_sampling(Trial& trial) const {
        Convention other = trial.convention;
        other.in_perspective = !other.in_perspective;
        try_convention(trial, other);
        other = trial.convention;
        for (const cv::Point2d& corner :
             {cv::Point2d(), {-0.5, 0.5}, {0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}}) {
            other.covered_at = corner;
            try_convention(trial, other);
        }
        other = trial.convention;
        other.covered_at = {};
        for (other.samples_across = 1; other.samples_across <= 4; ++other.samples_across) {
            try_convention(trial, other);
        }
    }

    const cv::Mat& frame_;
    Outlined outlined_;
    const Cow& cow_;
    CowSurface surface_;
    std::vector<cv::Point> probes_;
};

cv::Mat shrunk(const cv::Mat& area, int pixels) {
    cv::Mat result;
    cv::erode(area, result, cv::Mat(), {-1, -1}, pixels);
    return result;
}

// The share of these pixels that are dimmer than one sample would make them, without being put out.
double dimmed_share(const cv::Mat& frame, const cv::Mat& area, const CowSearch& search,
                    Trial trial) {
    trial.convention.samples_across = 1;
    std::vector<cv::Point> pixels;
    cv::findNonZero(area, pixels);
    const auto dimmed = std::count_if(pixels.begin(), pixels.end(), [&](cv::Point pixel) {
        const double theirs = cv::norm(frame.at<cv::Vec3b>(pixel));
        return theirs > 0 && theirs < 0.85 * cv::norm(search.bgr_at(pixel, trial));
    });
    return static_cast<double>(dimmed) / std::max(static_cast<double>(pixels.size()), 1.0);
}

Trial without_mistakes(Trial trial) {
    for (const Habit& habit : known_habits()) {
        int& value = trial.habits.*habit.which;
        value = value == habit.value && !habit.remark.tag.empty() ? 0 : value;
    }
    trial.convention.depth_reversed = false;
    return trial;
}

cv::Mat picture_of(Trial trial, const Assignment& assignment) {
    trial.convention.samples_across = 1;
    cv::Mat3b picture(course::frame_size, course::frame_size);
    const cv::Mat unread;
    const CowSearch right(unread, {{}, 0, {half_frame, half_frame}}, assignment);
    picture.forEach([&](cv::Vec3b& pixel, const int* at) {
        pixel = right.bgr_at({at[1], at[0]}, trial);
    });
    return picture;
}

}  // namespace

CowFit fit_cow(const cv::Mat& frame, const cv::Mat& drawn, const Outlined& outlined, bool is_exact,
               const Assignment& assignment, bool may_turn) {
    CowSearch search(frame, outlined, assignment);
    const cv::Mat inner = shrunk(drawn, 2);
    search.set_probes(inner);
    Trial best = search.best(is_exact);
    if (const double degrees = is_exact && may_turn ? search.further_turn(best, assignment) : 0;
        degrees != 0) {
        CowFit fit = fit_cow(frame, drawn, outlined, is_exact, turned(assignment, degrees));
        fit.turned_further = degrees;
        return fit;
    }
    settle_what_was_meant(best.habits, assignment.is_meant_as_displacement);
    CowFit fit;
    fit.habits = best.habits;
    fit.convention = best.convention;
    const cv::Mat model = picture_of(best, assignment);
    // Seams darken the whole, and are judged below.
    cv::Mat upright = outlined.upright(frame);
    cv::Mat unseamed;
    cv::morphologyEx(upright, unseamed, cv::MORPH_CLOSE, cv::Mat());
    if (!looks_like(upright, model, !is_exact) &&
        !(is_exact && looks_like(unseamed, model, true) &&
          best.habits.shader < CourseShading::Bump && !looks_like(upright, unseamed, false))) {
        best.convention.depth_reversed = false;
        fit.habits = best.habits = {search.likest_shader(best.convention)};
        fit.right_picture = picture_of(best, assignment);
        best.habits.matte = 1;
        fit.matte_picture = picture_of(best, assignment);
        return fit;
    }
    fit.match = CowFit::Coarse;
    fit.right_picture = picture_of(without_mistakes(best), assignment);
    if (!is_exact) {
        return fit;
    }

    // Every pixel but those of the outline, where students' rules for coverage differ.
    cv::Mat beside;
    cv::dilate(drawn, beside, cv::Mat(), {-1, -1}, 2);
    fit.misfits = (largest_channel(frame) > 0) & ~beside;
    const int strays = cv::countNonZero(fit.misfits);
    std::atomic<int> darker{0};
    std::atomic<int> at_texture_edges{0};
    cv::Mat1b highlights(frame.size(), 0);
    fit.misfits.forEach<uchar>([&](uchar& misfit, const int* at) {
        const cv::Point pixel(at[1], at[0]);
        highlights(pixel) =
            inner.at<uchar>(pixel) != 0 && search.is_highlight(pixel, best) ? 255 : 0;
        if (inner.at<uchar>(pixel) != 0 && !search.matches(pixel, best)) {
            misfit = 255;
            at_texture_edges += search.is_near_a_texture_edge(pixel, best) ? 1 : 0;
            darker +=
                cv::norm(frame.at<cv::Vec3b>(pixel)) < 0.85 * cv::norm(search.bgr_at(pixel, best))
                    ? 1
                    : 0;
        }
    });
    const double area = std::max(cv::countNonZero(inner), 1);
    const double share = cv::countNonZero(fit.misfits) / area;
    // Sampling leaves single pixels and thin lines. A wrong formula leaves patches.
    const int in_patches = cv::countNonZero(shrunk(fit.misfits, 1));
    fit.has_dark_seams =
        darker > 0.05 * area && darker > 0.75 * share * area && in_patches < 0.2 * share * area;
    // Each program that shrinks a picture does it a little differently.
    const bool is_shrunken = best.habits.halvings > 0 && at_texture_edges > 0.8 * share * area;
    // Anti-aliasing dims many of the outermost pixels. A relief's noise dims as many of those next
    // to them.
    const cv::Mat within = shrunk(drawn, 1);
    fit.is_anti_aliased = dimmed_share(frame, drawn & ~within, search, best) >
                          0.1 + dimmed_share(frame, within & ~inner, search, best);
    const double most = dimmed_share(frame, drawn & ~inner, search, best) > 0.05 ? 0.05
                        : best.habits.shader >= CourseShading::Bump              ? 0.03
                                                                                 : 0.005;
    // A relief scatters its highlights into so few pixels that all of them could be wrong unseen.
    const bool highlights_fit =
        2 * cv::countNonZero(fit.misfits & highlights) <= cv::countNonZero(highlights) + 4;
    if (((share < most && in_patches < 10) || is_shrunken) && strays < 10 && highlights_fit &&
        !fit.has_dark_seams) {
        fit.match = CowFit::Exact;
    } else if (highlights_fit &&
               share * area < 0.25 * cv::countNonZero(largest_channel(frame) > ambient_level)) {
        fit.match = CowFit::Close;
    }
    if (fit.match != CowFit::Exact) {
        best = without_mistakes(best);
        best.habits.matte = 1;
        fit.matte_picture = picture_of(best, assignment);
    }
    return fit;
}

}  // namespace rst::learn
