// Loaded vertices and triangles. None of them ever changes, so any number of threads may use them.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "pipeline/settings.hpp"

namespace rst::pipeline {

// One value for each vertex, and a spare one, so that 16 bytes can be read from any of them.
template <class Value>
class VertexBuffer {
public:
    template <class Convert>
    VertexBuffer(const std::vector<Value>& values, const Convert& convert) {
        values_.resize(values.size() + 1);
        std::transform(values.begin(), values.end(), values_.begin(), convert);
        values_.back().setZero();
    }

    std::size_t size() const { return values_.size() - 1; }
    const Value* data() const { return values_.data(); }

private:
    std::vector<Value> values_;
};

using PositionBuffer = VertexBuffer<Eigen::Vector3f>;

// Whatever a renderer works out from a buffer. The first thread that needs it makes it, and it goes
// with the buffer.
class Derived {
public:
    // Null until it is made.
    const void* get() const { return made_.load(std::memory_order_acquire); }

    // `make` returns a std::shared_ptr.
    template <class Make>
    const void* get_or_make(const Make& make) const {
        const std::scoped_lock lock(making_);
        if (value_ == nullptr) {
            value_ = make();
            made_ = value_.get();
        }
        return value_.get();
    }

private:
    mutable std::atomic<const void*> made_{nullptr};
    mutable std::shared_ptr<const void> value_;
    mutable std::mutex making_;
};

struct IndexBuffer {
    std::vector<Eigen::Vector3i> triangles;  // All with their front anticlockwise.
    std::vector<bool> reversed;   // Whose last two corners were swapped for that. May be empty.
    std::vector<bool> one_sided;  // Whose backs are left out. Empty if all are alike.
    bool has_one_sided = false;
    TriangleNumbers numbers;
    int lowest = 0;
    int highest = -1;
    Derived derived;

    bool is_reversed(int triangle) const { return !reversed.empty() && reversed[triangle]; }
};

// Indices with positions that they fit.
class Geometry {
public:
    Geometry(std::shared_ptr<const PositionBuffer> positions,
             std::shared_ptr<const IndexBuffer> indices)
        : positions_(std::move(positions)), indices_(std::move(indices)) {}

    const Eigen::Vector3f* positions() const { return positions_->data(); }
    const IndexBuffer& indices() const { return *indices_; }
    const Derived& derived() const { return derived_; }

private:
    std::shared_ptr<const PositionBuffer> positions_;
    std::shared_ptr<const IndexBuffer> indices_;
    Derived derived_;
};

}  // namespace rst::pipeline
