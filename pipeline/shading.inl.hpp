// The colours of fragments: the built-in shader, and the hand-over to the user's.

RST_INLINE Vector unit(const Vector& v) {
    const Float scale =
        floats(1) / square_root(larger(v[0] * v[0] + v[1] * v[1] + v[2] * v[2], floats(1e-30F)));
    return {v[0] * scale, v[1] * scale, v[2] * scale};
}

RST_INLINE Float largest(const Vector& color) {
    return larger(larger(color[0], color[1]), color[2]);
}

// Blinn-Phong with a distant viewer: a key light from the upper left, which alone makes a
// highlight, a fill light from the right, and a sky that is brighter than the ground. The
// directions are unit vectors in eye space. Dark colours are lifted, as no real paint is black.
RST_INLINE Vector lit(const Vector& color, const Vector& normal) {
    constexpr std::array<float, 3> key{-0.42F, 0.5F, 0.757364F};
    constexpr std::array<float, 3> halfway{-0.224029F, 0.266701F, 0.937380F};
    constexpr std::array<float, 3> fill{0.75F, -0.1F, 0.653835F};
    const Float light = floats(0.3F) + floats(0.14F) * normal[1] +
                        floats(0.66F) * larger(dot(key.data(), normal), floats(0)) +
                        floats(0.22F) * larger(dot(fill.data(), normal), floats(0));
    const Float lift = larger(floats(54) - floats(0.45F) * largest(color), floats(0));
    // The floor keeps the 32nd power clear of denormal numbers, which some processors crawl
    // through.
    Float highlight = larger(dot(halfway.data(), normal), floats(0.125F));
    for (int i = 0; i < 5; ++i) {
        highlight = highlight * highlight;
    }
    const Float grey = highlight * floats(0.12F * 255) + lift * light;
    return {color[0] * light + grey, color[1] * light + grey, color[2] * light + grey};
}

RST_INLINE Vector lit_by(const Light& light, const Vector& color, const Vector& normal,
                         const Vector& to_light) {
    const Float facing =
        normal[0] * to_light[0] + normal[1] * to_light[1] + normal[2] * to_light[2];
    const Float share =
        smaller(floats(light.ambient) +
                    floats(light.strength.value_or(1 - light.ambient)) * larger(facing, floats(0)),
                floats(1));
    return {color[0] * share, color[1] * share, color[2] * share};
}

// Both run to 255. Square roots are exactly rounded on every processor, and a power is not: this
// sum of them is a least-squares fit to sRGB's curve, within 0.02.
RST_INLINE Float to_srgb(Float linear) {
    const Float x = linear * floats(1.0F / 255);
    const Float second = square_root(x);
    const Float fourth = square_root(second);
    const Float curve = floats(166.94413F) * second + floats(175.65736F) * fourth -
                        floats(81.41916F) * square_root(fourth) - floats(5.25268F) * x -
                        floats(0.94755F);
    return choose(x < floats(0.0031308F), linear * floats(12.92F), curve);
}

// A colour with 10 bits a channel and blue lowest, so that four can be added up. Each channel is
// from -0.5 to 255. The sums round as in nearest_int, whose constant is taken from all at once.
RST_INLINE Word to_fields(const Vector& rgb) {
    const auto rounded = [](Float value)
                             RST_LAMBDA { return to_word(bits_of(value + floats(0x1.8p23F))); };
    return rounded(rgb[2]) + shift_left<10>(rounded(rgb[1])) + shift_left<20>(rounded(rgb[0])) -
           words(0x4B400000);
}

// As a Color, but for its alpha.
RST_INLINE Word fields_to_bytes(Word fields) {
    return (fields & words(0xFF)) | (shift_right<2>(fields) & words(0xFF00)) |
           (shift_right<4>(fields) & words(0xFF0000));
}

// Shades runs of fragments of one group. Each step goes over the whole run: one vector's steps wait
// on each other, and together are too long for the processor to overlap with the next vector's.
class GroupShader {
public:
    // The caller fills in the group, and for each run the weights. A user's shader also needs the
    // pixels and triangles of `user`.
    TriangleGroup group;
    Varyings varyings;
    std::array<Weights, run_vectors> weights;
    alignas(lane_alignment) std::array<std::uint32_t, std::size_t{run_vectors} * lanes> fields;
    FragmentRun user;
    const Attributes* mixed = nullptr;  // The plain loop's, which Triangle::interpolate has mixed.

    // Leaves the colours of `count` fragments in `fields`. picks(i) is the pick for vector i.
    template <class Picks>
    void shade(int count, const Picks& picks) {
        const DrawCall& draw = *group.draw;
        const int vectors = (count + lanes - 1) / lanes;
        if (draw.surface.colors != nullptr && is_plain(draw)) {
            for (int i = 0; i < vectors; ++i) {
                store(to_fields(color_at(picks(i), i)), fields_of(i));
            }
            return;
        }
        for (int i = 0; i < vectors; ++i) {
            colors_[i] = is_plain_loop || draw.surface.colors != nullptr ? color_at(picks(i), i)
                                                                         : own_color(draw);
        }
        for (int i = 0; i < vectors && draw.surface.has_linear_colors; ++i) {
            colors_[i] = {to_srgb(colors_[i][0]), to_srgb(colors_[i][1]), to_srgb(colors_[i][2])};
        }
        if (draw.surface.texture != nullptr && !draw.surface.is_painted) {
            apply_texture(*draw.surface.texture, vectors, picks, colors_);
        }
        for (int i = 0; i < vectors && draw.surface.shows_edges; ++i) {
            inks_[i] = choose(largest(colors_[i]) < floats(64), floats(200), floats(16));
        }
        if (draw.surface.shader) {
            call_user(draw, count, picks);
        } else if (draw.surface.shading != Shading::Unlit) {
            apply_shading(draw.surface.shading, vectors, picks);
        }
        if (draw.surface.emits) {
            add_emission(draw, vectors, picks);
        }
        if (draw.surface.shows_edges) {
            add_edges(vectors, picks);
        }
        for (int i = 0; i < vectors; ++i) {
            const Vector& rgb = colors_[i];
            const Float most = floats(255);
            store(to_fields({smaller(rgb[0], most), smaller(rgb[1], most), smaller(rgb[2], most)}),
                  fields_of(i));
        }
    }

    // Whether the colours are the corners', with nothing done to them.
    static bool is_plain(const DrawCall& draw) {
        return draw.surface.texture == nullptr && draw.surface.shading == Shading::Unlit &&
               !draw.surface.shader && !draw.surface.emits && !draw.surface.has_linear_colors &&
               !draw.surface.shows_edges;
    }
    static RST_INLINE Vector own_color(const DrawCall& draw) {
        return {floats(draw.surface.color[0]), floats(draw.surface.color[1]),
                floats(draw.surface.color[2])};
    }

    RST_INLINE std::uint32_t* fields_of(std::size_t vector) { return &fields[vector * lanes]; }

private:
    static constexpr bool is_plain_loop = lanes == 1;

    template <class Pick>
    RST_INLINE Vector clamped(const std::array<Varying, 3>& three,
                              const Eigen::Vector3f Attributes::*own, const Pick& pick,
                              int i) const {
        const auto at = [&](int axis) RST_LAMBDA {
            return is_plain_loop ? floats((mixed->*own)[axis])
                                 : three[axis].clamped_at(pick, weights[i]);
        };
        return {at(0), at(1), at(2)};
    }
    template <class Pick>
    RST_INLINE Vector color_at(const Pick& pick, int i) const {
        return clamped(varyings.color, &Attributes::color, pick, i);
    }
    template <class Pick>
    RST_INLINE Vector normal_at(const Pick& pick, int i) const {
        return unit(clamped(varyings.normal, &Attributes::normal, pick, i));
    }
    template <class Pick>
    RST_INLINE Float tex_coord_at(int axis, const Pick& pick, int i) const {
        return is_plain_loop ? floats(mixed->tex_coords[axis])
                             : varyings.tex_coord[axis].at(pick, weights[i]);
    }

    using Colors = std::array<Vector, run_vectors>;

    template <class Picks>
    void apply_texture(const Texture& texture, int vectors, const Picks& picks, Colors& colors) {
        for (int i = 0; i < vectors; ++i) {
            texture_points_[i] =
                texture_point(texture, tex_coord_at(0, picks(i), i), tex_coord_at(1, picks(i), i),
                              varyings.footprint(picks(i), weights[i]), group.draw->surface.filter);
        }
        filter(texture, vectors, colors);
    }

    void filter(const Texture& texture, int vectors, Colors& colors) {
        for (int i = 0; i < vectors; ++i) {
            find_texels(texture, texture_points_[i], lookups_[i]);
        }
        for (int i = 0; i < vectors; ++i) {
            colors[i] = textured(colors[i], texture, trilinear(texture, lookups_[i]));
        }
    }

    template <class Picks>
    void add_emission(const DrawCall& draw, int vectors, const Picks& picks) {
        for (int i = 0; i < vectors; ++i) {
            emitted_[i] = {floats(draw.surface.emission[0]), floats(draw.surface.emission[1]),
                           floats(draw.surface.emission[2])};
        }
        if (draw.surface.emission_texture != nullptr) {
            apply_texture(*draw.surface.emission_texture, vectors, picks, emitted_);
        }
        for (int i = 0; i < vectors; ++i) {
            for (int channel = 0; channel < 3; ++channel) {
                colors_[i][channel] = colors_[i][channel] + emitted_[i][channel];
            }
        }
    }

    template <class Picks>
    void apply_shading(Shading shading, int vectors, const Picks& picks) {
        for (int i = 0; i < vectors; ++i) {
            normals_[i] = normal_at(picks(i), i);
        }
        if (const std::optional<Light>& light = group.draw->surface.light;
            light && shading != Shading::Normals) {
            for (int i = 0; i < vectors; ++i) {
                const float sign = light->is_position ? 1 : -1;
                Vector to{floats(sign * light->vector[0]), floats(sign * light->vector[1]),
                          floats(sign * light->vector[2])};
                for (int axis = 0; axis < 3 && light->is_position; ++axis) {
                    to[axis] = to[axis] - varyings.position[axis].at(picks(i), weights[i]);
                }
                colors_[i] = lit_by(*light, colors_[i], normals_[i], unit(to));
            }
            return;
        }
        const Float half = floats(127.5F);
        for (int i = 0; i < vectors; ++i) {
            const Vector& n = normals_[i];
            colors_[i] = shading != Shading::Normals
                             ? lit(colors_[i], n)
                             : Vector{n[0] * half + half, n[1] * half + half, n[2] * half + half};
        }
    }

    // Each triangle draws its half of a line that is a pixel wide, by the distance from it.
    template <class Picks>
    void add_edges(int vectors, const Picks& picks) {
        for (int i = 0; i < vectors; ++i) {
            const Float nearness = floats(1) - varyings.distance_to_edge(picks(i), weights[i]);
            const Float share = choose(nearness > floats(0), nearness, floats(0));
            for (Float& channel : colors_[i]) {
                channel = channel + share * (inks_[i] - channel);
            }
        }
    }

    template <class Picks>
    void call_user(const DrawCall& draw, int count, const Picks& picks) {
        // Adding zero turns -0 into 0. Which of the two comes out depends on the rest of the group.
        const Float zero = floats(0);
        for (int i = 0, at = 0; at < count; ++i, at += lanes) {
            const auto pick = picks(i);
            const Vector normal = normal_at(pick, i);
            for (int axis = 0; axis < 3; ++axis) {
                store(varyings.position[axis].at(pick, weights[i]) + zero,
                      &user.position[axis][at]);
                store(normal[axis] + zero, &user.normal[axis][at]);
                store(colors_[i][axis] + zero, &user.color[axis][at]);
            }
            const bool has_uv = draw.surface.tex_coords != nullptr;
            for (int axis = 0; axis < 2; ++axis) {
                store(varyings.barycentrics[axis].at(pick, weights[i]) + zero,
                      &user.barycentrics[axis][at]);
                store(has_uv ? tex_coord_at(axis, pick, i) + zero : zero,
                      &user.tex_coords[axis][at]);
            }
            const std::array<Float, 4> footprint =
                has_uv ? varyings.footprint(pick, weights[i]) : std::array{zero, zero, zero, zero};
            for (int j = 0; j < 4; ++j) {
                store(footprint[j], &user.footprint[j][at]);
            }
        }
        const TriangleNumbers& numbers = draw.geometry->indices().numbers;
        for (int i = 0; i < count && (numbers.first != 0 || !numbers.list.empty()); ++i) {
            user.triangle[i] = numbers[user.triangle[i]];
        }
        user.textures = draw.surface.shader_textures.get();
        draw.surface.shader.run(user, count);
        for (int i = 0, at = 0; at < count; ++i, at += lanes) {
            for (int axis = 0; axis < 3; ++axis) {
                const Float value = load(&user.color[axis][at]);
                colors_[i][axis] = choose(value > zero, value, zero);  // Also for NaN.
            }
        }
    }

    static_assert(run_vectors * lanes <= FragmentRun::capacity);
    Colors colors_, emitted_;
    std::array<Vector, run_vectors> normals_;
    std::array<Float, run_vectors> inks_;  // The edges' grey.
    std::array<TexturePoint, run_vectors> texture_points_;
    std::array<TextureLookup, run_vectors> lookups_;
};
