// Lays a tile's see-through triangles over its samples, as pipeline/blending.cpp does. It sorts a
// stamp's layers as wholes, and sorts by themselves only the samples for which that order is wrong.

template <int Samples>
class Blender {
public:
    explicit Blender(GroupShader& shader) : shader_(shader) {}

    // `kept` and `colors` are the opaque triangles'. No draw that blends may have a user's shader.
    HWY_NOINLINE void run(const Pass& pass, const cv::Rect& rect, const TileEntries& entries,
                          const float* kept, Color* colors) {
        layers_.clear();
        for (auto& stack : stacks_) {
            stack.clear();
        }
        table_.start(pass, rect);
        const auto add_waiting = [&]() HWY_ATTR {
            for (int first = 0; first < table_.size(); first += group_size) {
                add_group(pass, rect.size(), first, std::min(table_.size() - first, group_size),
                          kept);
            }
            table_.start(pass, rect);
        };
        // A group is of one draw.
        const auto takes = [&](int draw) HWY_ATTR {
            if (pass.is_blended(draw) && table_.size() > 0 &&
                (&table_.draw(0) != &pass.draws[draw] || table_.size() >= 4 * group_size)) {
                add_waiting();
            }
            return pass.is_blended(draw);
        };
        for (const auto& [triangle, store] : entries.unclustered) {
            if (takes(triangle->draw)) {
                table_.add(*triangle, *store);
            }
        }
        for (int i = 0; i < entries.cluster_count(); ++i) {
            if (const BinnedCluster& cluster = entries.cluster(i); takes(cluster.draw)) {
                table_.add(cluster, cache_.project(pass, cluster));
            }
        }
        add_waiting();
        for (std::size_t stamp = 0; stamp < tile_stamps; ++stamp) {
            if (!stacks_[stamp].empty()) {
                blend(stamp, colors);
            }
        }
    }

private:
    // A triangle on a stamp. Where it is absent, its depth is `nothing_drawn`.
    struct StampLayer {
        std::array<std::array<float, lanes>, Samples> inverse_depth;
        std::array<float, lanes> opacity;
        std::array<Color, lanes> color;
        std::int64_t triangle;
    };

    HWY_NOINLINE void add_group(const Pass& pass, cv::Size size, int first, int count,
                                const float* kept) {
        setup_.set(table_, first, count, pass, size);
        stamps_.set(setup_, count);
        std::array<std::int32_t, group_size + lanes> indices;
        std::iota(indices.begin(), indices.end(), first);
        table_.fill(count, indices.data(), shader_.group);
        shader_.varyings.set(shader_.group);
        shader_.varyings.set_for_alpha(shader_.group);

        std::array<TriangleStamp, run_vectors> run;
        int waiting = 0;
        for (std::size_t i = 0; i < stamps_.size();) {
            const std::size_t place = stamps_[i].index();
            const ExactDepth exact(table_, first + place);
            for (; i < stamps_.size() && stamps_[i].index() == place; ++i) {
                run[waiting] = stamps_[i];
                waiting += add_layer(stamps_[i], exact, pass.layout.pattern, kept) ? 1 : 0;
                if (waiting == run_vectors) {
                    shade(run.data(), std::exchange(waiting, 0));
                }
            }
        }
        shade(run.data(), waiting);
    }

    // Returns whether any sample is inside, and in front of what is opaque.
    HWY_INLINE bool add_layer(TriangleStamp entry, const ExactDepth& exact,
                              const SampleOffsets& pattern, const float* kept) {
        const std::size_t place = entry.index();
        const std::size_t stamp = entry.stamp();
        const std::array<Int, 3> edges = setup_.edges_on(place, stamp);
        const Float absent = floats(nothing_drawn);
        Float nearest = absent;
        StampLayer& layer = layers_.emplace_back();
        for (int s = 0; s < Samples; ++s) {
            const Inside inside = setup_.inside(edges, place, s);
            Float depth = inside.raise(absent, exact.at(stamp, pattern[s]));
            depth = choose(depth < load(kept + place_of(stamp, s)), absent, depth);
            store(depth, layer.inverse_depth[s].data());
            nearest = larger(nearest, depth);
        }
        if (hn::AllTrue(float_tag, nearest == absent)) {
            layers_.pop_back();
            return false;
        }
        layer.triangle = shader_.group.draw->first_triangle + shader_.group.triangle[place];
        stacks_[stamp].emplace_back(largest_lane(nearest), layers_.size() - 1);
        return true;
    }

    // The last `count` layers.
    HWY_NOINLINE void shade(const TriangleStamp* run, int count) {
        const auto picks = [=](int i) HWY_ATTR { return PickOne{run[i].index()}; };
        for (int i = 0; i < count; ++i) {
            shader_.weights[i] = weights_at(shader_.group, picks(i), float_pixels.x(run[i].stamp()),
                                            float_pixels.y(run[i].stamp()));
        }
        shader_.shade(count * lanes, picks);
        for (int i = 0; i < count; ++i) {
            StampLayer& layer = layers_[layers_.size() - count + i];
            store(fields_to_bytes(load(shader_.fields_of(i))) | words(opaque), layer.color.data());
            const Alpha alpha(*shader_.group.draw, shader_.varyings, picks(i), shader_.weights[i]);
            store(at_least(alpha.opacity(), floats(0)), layer.opacity.data());
        }
    }

    static HWY_INLINE std::array<Float, 4> channels_of(Word color) {
        const auto byte = [](Word shifted)
                              HWY_ATTR { return to_float(to_int(shifted & words(255))); };
        return {byte(color), byte(shift_right<8>(color)), byte(shift_right<16>(color)),
                byte(shift_right<24>(color))};
    }

    HWY_NOINLINE void blend(std::size_t stamp, Color* colors) {
        auto& stack = stacks_[stamp];
        std::sort(stack.begin(), stack.end());
        for (int s = 0; s < Samples; ++s) {
            Color* const below = colors + place_of(stamp, s);
            std::array<Float, 4> mixed = channels_of(load(below));
            Float nearest = floats(nothing_drawn);
            FloatMask is_misordered = hn::FirstN(float_tag, 0);
            for (const auto& entry : stack) {
                const StampLayer& layer = layers_[entry.second];
                const Float depth = load(layer.inverse_depth[s].data());
                const FloatMask is_there = depth > floats(nothing_drawn);
                is_misordered = hn::Or(is_misordered, hn::And(is_there, depth <= nearest));
                nearest = larger(nearest, depth);
                const Float share = hn::IfThenElseZero(is_there, load(layer.opacity.data()));
                const std::array<Float, 4> own = channels_of(load(layer.color.data()));
                for (int i = 0; i < 4; ++i) {  // Rounded as in nearest_int.
                    mixed[i] = share * own[i] + (floats(1) - share) * mixed[i] + floats(0x1.8p23F) -
                               floats(0x1.8p23F);
                }
            }
            const auto byte = [&](int i) HWY_ATTR { return to_word(nearest_int(mixed[i])); };
            const Word color = byte(0) | shift_left<8>(byte(1)) | shift_left<16>(byte(2)) |
                               shift_left<24>(byte(3));
            store(choose(hn::RebindMask(word_tag, is_misordered), load(below), color), below);
            std::array<std::int32_t, lanes> misordered;
            store(lanes_of(for_ints(is_misordered)), misordered.data());
            for (int i = 0; i < count_of(for_ints(is_misordered)); ++i) {
                blend_sample(stamp, s, misordered[i], below[misordered[i]]);
            }
        }
    }

    HWY_NOINLINE void blend_sample(std::size_t stamp, int s, int lane, Color& color) {
        sample_layers_.clear();
        for (const auto& entry : stacks_[stamp]) {
            const StampLayer& layer = layers_[entry.second];
            if (const float depth = layer.inverse_depth[s][lane]; depth > nothing_drawn) {
                sample_layers_.push_back(
                    {depth, layer.opacity[lane], layer.color[lane], layer.triangle});
            }
        }
        color = blended(sample_layers_, color);
    }

    GroupShader& shader_;
    TriangleTable table_;
    ClusterCache cache_;
    RasterSetup<Samples> setup_{};
    StampList<Samples> stamps_;
    std::vector<StampLayer> layers_;
    // For each stamp: the nearest depth of each of its layers, and its place among them.
    std::array<std::vector<std::pair<float, std::size_t>>, tile_stamps> stacks_;
    std::vector<Layer> sample_layers_;
};
