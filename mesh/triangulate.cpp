// Cuts a flat polygon into triangles by clipping ears, with a k-d tree to keep big ones quick.
#include "mesh/triangulate.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <queue>
#include <utility>

namespace rst {
namespace {

/// Stars, combs and spirals of 100,000 corners stay well below this.
constexpr std::int64_t max_steps_per_corner = 4000;
constexpr int leaf_size = 8;

/// Twice the signed area of abc: positive for a left turn.
double turn(const Point2& a, const Point2& b, const Point2& c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

struct Box {
    Point2 low;
    Point2 high;

    void extend(const Point2& point) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }

    bool lies_right_of(const Point2& from, const Point2& to) const {
        const Point2 leftmost{to[1] > from[1] ? low[0] : high[0],
                              to[0] > from[0] ? high[1] : low[1]};
        return turn(from, to, leftmost) < 0;
    }
};

/// The triangle that clipping corner b would cut off.
struct Ear {
    Point2 a;
    Point2 b;
    Point2 c;

    /// Copies of the ear's own corners, which bridges make, are not in its way.
    bool holds(const Point2& p) const {
        return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b &&
               p != c;
    }

    bool misses(const Box& box) const {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax({a[axis], b[axis], c[axis]});
            if (high < box.low[axis] || low > box.high[axis]) {
                return true;
            }
        }
        return box.lies_right_of(a, b) || box.lies_right_of(b, c) || box.lies_right_of(c, a);
    }

    /// A repeated point, or the tip of a spike with no width: clipping it changes no area.
    bool is_void() const {
        const double onward = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]);
        return turn(a, b, c) == 0 && onward <= 0;
    }
};

class EarClipper {
public:
    explicit EarClipper(const std::vector<Point2>& ring)
        : ring_(ring),
          count_(static_cast<int>(ring.size())),
          links_(ring.size()),
          tree_order_(ring.size()),
          steps_left_(max_steps_per_corner * count_) {
        for (int i = 0; i < count_; ++i) {
            links_[i] = {(i + count_ - 1) % count_, (i + 1) % count_};
        }
        std::iota(tree_order_.begin(), tree_order_.end(), 0);
        build_tree(root());
    }

    std::optional<std::vector<IndexTriple>> run() {
        while (corners_left() > 3 && clip_all_ears()) {
        }
        if (steps_left_ < 0) {
            return std::nullopt;
        }
        while (corners_left() >= 3) {
            clip(links_[survivor_].next);
        }
        return std::move(triangles_);
    }

private:
    struct Link {
        int previous = 0;
        int next = 0;
        int times_queued = 0;
        bool clipped = false;
    };

    /// A range of `tree_order_`, with its place in `boxes_`, which is laid out as a binary heap.
    struct Node {
        std::size_t id;
        int begin;
        int end;

        bool is_leaf() const { return end - begin <= leaf_size; }
        int middle() const { return begin + (end - begin) / 2; }
        Node left() const { return {2 * id + 1, begin, middle()}; }
        Node right() const { return {2 * id + 2, middle(), end}; }
    };

    Node root() const { return {0, 0, count_}; }
    int corners_left() const { return count_ - static_cast<int>(triangles_.size()); }

    Ear ear_at(int corner) const {
        return {ring_[links_[corner].previous], ring_[corner], ring_[links_[corner].next]};
    }

    void build_tree(const Node& node) {
        Box box{ring_[tree_order_[node.begin]], ring_[tree_order_[node.begin]]};
        for (int i = node.begin; i < node.end; ++i) {
            box.extend(ring_[tree_order_[i]]);
        }
        boxes_.resize(std::max(boxes_.size(), node.id + 1));
        boxes_[node.id] = box;
        if (node.is_leaf()) {
            return;
        }
        const std::size_t axis = box.high[0] - box.low[0] > box.high[1] - box.low[1] ? 0 : 1;
        const auto order = tree_order_.begin();
        std::nth_element(order + node.begin, order + node.middle(), order + node.end,
                         [&](int a, int b) { return ring_[a][axis] < ring_[b][axis]; });
        build_tree(node.left());
        build_tree(node.right());
    }

    bool is_blocked(const Ear& ear, const Node& node) {
        --steps_left_;
        if (ear.misses(boxes_[node.id])) {
            return false;
        }
        if (!node.is_leaf()) {
            return is_blocked(ear, node.left()) || is_blocked(ear, node.right());
        }
        return std::any_of(tree_order_.begin() + node.begin, tree_order_.begin() + node.end,
                           [&](int i) { return !links_[i].clipped && ear.holds(ring_[i]); });
    }

    bool can_clip(int corner) {
        --steps_left_;
        const Ear ear = ear_at(corner);
        return ear.is_void() || (turn(ear.a, ear.b, ear.c) > 0 && !is_blocked(ear, root()));
    }

    void clip(int corner) {
        Link& link = links_[corner];
        triangles_.push_back({link.previous, corner, link.next});
        links_[link.previous].next = link.next;
        links_[link.next].previous = link.previous;
        link.clipped = true;
        survivor_ = link.previous;
    }

    /// Void corners go first: beside one, a turn says nothing of which side is inside.
    void enqueue(int corner) {
        if (ear_at(corner).is_void()) {
            void_corners_.push_back(corner);
        }
        ++links_[corner].times_queued;
        queue_.push(corner);
    }

    /// A corner that is queued again loses its earlier turn. That spreads the clipping round the
    /// ring, so that ears stay small and cheap to test.
    std::optional<int> dequeue() {
        if (!void_corners_.empty()) {
            const int corner = void_corners_.back();
            void_corners_.pop_back();
            return corner;
        }
        while (!queue_.empty()) {
            const int corner = queue_.front();
            queue_.pop();
            if (--links_[corner].times_queued == 0) {
                return corner;
            }
        }
        return std::nullopt;
    }

    /// Tries every corner, and again the neighbours of each clipped one. Returns whether any went.
    bool clip_all_ears() {
        const int before = corners_left();
        for (int i = 0, corner = survivor_; i < before; ++i, corner = links_[corner].next) {
            enqueue(corner);
        }
        while (corners_left() > 3 && steps_left_ >= 0) {
            const std::optional<int> corner = dequeue();
            if (!corner) {
                break;
            }
            if (!links_[*corner].clipped && can_clip(*corner)) {
                clip(*corner);
                enqueue(links_[*corner].previous);
                enqueue(links_[*corner].next);
            }
        }
        return corners_left() < before;
    }

    const std::vector<Point2>& ring_;
    int count_;
    std::vector<Link> links_;
    std::vector<int> tree_order_;
    std::vector<Box> boxes_;
    std::queue<int> queue_;
    std::vector<int> void_corners_;
    std::vector<IndexTriple> triangles_;
    std::int64_t steps_left_;
    int survivor_ = 0;  ///< Any corner that is still in the ring.
};

}  // namespace

bool fan_covers(const std::vector<Point2>& ring) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
        if (turn(ring[0], ring[i - 1], ring[i]) < 0) {
            return false;
        }
    }
    return true;
}

std::optional<std::vector<IndexTriple>> triangulate(const std::vector<Point2>& ring) {
    return EarClipper(ring).run();
}

}  // namespace rst
