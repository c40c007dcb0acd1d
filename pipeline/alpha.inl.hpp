// How opaque a fragment is, and which of its samples its holes leave.

// The varyings need only be set for alpha.
class Alpha {
public:
    template <class Pick>
    RST_INLINE Alpha(const DrawCall& draw, const Varyings& varyings, const Pick& pick,
                     const Weights& at)
        : alpha_(ints(255)),
          cutoff_(ints(0)),
          spread_(ints(0)),
          opacity_(floats(draw.surface.opacity)) {
        if (draw.surface.texture != nullptr && draw.surface.texture->has_alpha) {
            const TexturePoint point =
                texture_point(*draw.surface.texture, varyings.tex_coord[0].at(pick, at),
                              varyings.tex_coord[1].at(pick, at), varyings.footprint(pick, at),
                              draw.surface.filter);
            alpha_ = alpha_of(texel_at(*draw.surface.texture, point));
            cutoff_ = ints(draw.surface.texture->min_alpha);
            spread_ = smaller(point.detail, ints(256));
        }
        if (draw.surface.blends) {
            blend(draw, draw.surface.opacities != nullptr ? varyings.opacity[0].clamped_at(pick, at)
                                                          : floats(1));
        }
    }

    // 0 to 1, for a draw that blends.
    RST_INLINE Float opacity() const { return opacity_; }

    // Negative if the sample lies in a hole. As texels shrink below a pixel, the samples' cut-offs
    // spread evenly over all alphas. They shift from pixel to pixel, so that any alpha is right on
    // average, and from triangle to triangle, so that layers add up.
    RST_INLINE Int margin(int sample, int samples, Int x, Int y, std::int64_t triangle) const {
        if (samples == 1) {
            return alpha_ - cutoff_;
        }
        const Int dither = (x * ints(193) + y * ints(146)) & ints(255);
        const Int spaced = shift_right<4>((dither + ints(256 * sample)) * ints(16 / samples));
        const Int own = larger(
            (spaced + ints(static_cast<std::int32_t>(triangle * 159 % 256))) & ints(255), ints(1));
        return alpha_ - cutoff_ - shift_right<8>((own - cutoff_) * spread_);
    }

private:
    // Leaves a margin that says whether the maps have it.
    RST_INLINE void blend(const DrawCall& draw, Float of_vertices) {
        const Float texel =
            draw.surface.texture != nullptr && draw.surface.texture->min_alpha > 0
                ? choose(to_float(alpha_ - cutoff_) < floats(0), floats(0), floats(1))
                : to_float(alpha_) / floats(255);
        opacity_ = opacity_ * of_vertices * texel;
        const auto is_absent = opacity_ < floats(std::max(draw.surface.opacity_cutoff,
                                                          std::numeric_limits<float>::min()));
        const Float presence = choose(is_absent, floats(0), floats(draw.surface.fade > 0 ? 1 : 0));
        opacity_ =
            (draw.surface.opacity_cutoff > 0 ? presence : opacity_) * floats(draw.surface.fade);
        alpha_ = nearest_int(presence);
        cutoff_ = ints(1);
        spread_ = ints(0);
    }

    Int alpha_, cutoff_, spread_;
    Float opacity_;
};
