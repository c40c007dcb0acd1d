// The shaders that the plain loop calls, one fragment at a time.
#pragma once

#include <Eigen/Core>
#include <optional>

#include "pipeline/fragments/shading.inl.hpp"

namespace rst::pipeline {

// The colour of a piece, by the built-in shader or the user's; nothing in a texture's hole.
class PlainShader {
public:
    // The piece must outlive it.
    explicit PlainShader(const Piece& piece) : piece_(piece) {}

    std::optional<Color> operator()(const Eigen::Vector3f& weights, int x, int y);
    bool is_hole(const Eigen::Vector3f& weights);

private:
    scalar::GroupShader& shader();

    const Piece& piece_;
    bool is_set_up_ = false;  // Many pieces never show.
    scalar::GroupShader shader_;
};

// In place of a colour, the triangle's number in the frame.
class IdShader {
public:
    explicit IdShader(const Piece& piece)
        : surface_(piece), id_(static_cast<Color>(piece.draw->first_triangle + piece.triangle)) {}

    std::optional<Color> operator()(const Eigen::Vector3f& weights, int /*x*/, int /*y*/) {
        return surface_.is_hole(weights) ? std::nullopt : std::optional(id_);
    }

private:
    PlainShader surface_;
    Color id_;
};

}  // namespace rst::pipeline
