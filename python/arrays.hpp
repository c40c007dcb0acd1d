// Between NumPy's arrays and the library's types.
#pragma once

#include <pybind11/numpy.h>

#include <Eigen/Core>
#include <exception>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <vector>

namespace rst::python {

namespace py = pybind11;

template <class Number>
using Array = py::array_t<Number, py::array::c_style | py::array::forcecast>;

// Each row becomes an Eigen vector.
template <class Vector>
std::vector<Vector> rows_of(const Array<typename Vector::Scalar>& array) {
    constexpr int width = Vector::SizeAtCompileTime;
    std::vector<Vector> rows(array.size() / width);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i] = Vector(array.data() + width * i);
    }
    return rows;
}

template <class Vector>
py::array array_of(const std::vector<Vector>& rows) {
    return Array<typename Vector::Scalar>({rows.size(), std::size_t{Vector::SizeAtCompileTime}},
                                          rows.empty() ? nullptr : rows[0].data());
}

template <class Number>
Array<Number> flat_array_of(const std::vector<Number>& values) {
    Array<Number> array(std::vector{values.size()}, std::vector{sizeof(Number)});
    std::copy(values.begin(), values.end(), array.mutable_data());
    return array;
}

inline Eigen::Matrix4d pose_of(const Array<double>& array, py::ssize_t index = 0) {
    if (array.size() < 16 * (index + 1)) {
        throw std::invalid_argument("pose: it must be 4x4");
    }
    return Eigen::Matrix4d(array.data() + 16 * index).transpose();
}

inline Array<double> pose_array(const Eigen::Matrix4d& pose) {
    return Array<double>({4, 4}, Eigen::Matrix4d(pose.transpose()).data());
}

// Rows x columns, with any channels last. It does not own the memory.
template <class Number>
cv::Mat view_of(const Array<Number>& array) {
    if (array.size() == 0) {
        return {};
    }
    const auto channels = static_cast<int>(array.ndim() > 2 ? array.shape(2) : 1);
    return {static_cast<int>(array.shape(0)), static_cast<int>(array.shape(1)),
            CV_MAKETYPE(cv::traits::Depth<Number>::value, channels),
            const_cast<Number*>(array.data())};
}

// The array shares the memory, and keeps it alive.
inline py::array array_of(const cv::Mat& map) {
    std::vector<py::ssize_t> shape{map.rows, map.cols};
    if (map.channels() > 1) {
        shape.push_back(map.channels());
    }
    const py::dtype type = map.depth() == CV_8U    ? py::dtype::of<uchar>()
                           : map.depth() == CV_32S ? py::dtype::of<int>()
                                                   : py::dtype::of<float>();
    // Before version 2.12, pybind11 works out strides of 0 under NumPy 2 unless it is given them.
    std::vector<std::size_t> strides{map.step[0], map.elemSize(), map.elemSize1()};
    strides.resize(shape.size());
    return {type, shape, strides, map.data,
            py::capsule(new cv::Mat(map), [](void* own) { delete static_cast<cv::Mat*>(own); })};
}

// At the interpreter's exit, taking the GIL back ends a daemon thread by unwinding it, which must
// not start in a destructor.
template <class Work>
void without_gil(const Work& work) {
    std::exception_ptr failure;
    PyThreadState* const state = PyEval_SaveThread();
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    PyEval_RestoreThread(state);
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace rst::python
