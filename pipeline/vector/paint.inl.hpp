// The second pass over a tile: shades each visible fragment once, and hands it to a canvas.

template <int Samples>
class PaintPass {
public:
    template <class Canvas>
    void run(const Tile& tile, FragmentList<Samples>& fragments, const Canvas& canvas) {
        for (Fragment<Samples>* next = fragments.begin(); next != fragments.end();) {
            Fragment<Samples>* const group_end = take_group(tile, next, fragments.end());
            if (find_flat_colors<Canvas>(tile.batch)) {
                for (; next != group_end; ++next) {
                    canvas.paint(*next, words(flat_colors_[next->visit.triangle()]));
                }
                continue;
            }
            corners_.set(tile, entries_.data(), count_);
            setup_.set(corners_, entries_.data(), count_, tile);
            while (next != group_end) {
                const auto count = std::min<std::ptrdiff_t>(group_end - next, run_length);
                shade_run(next, count, tile.batch, canvas);
                next += count;
            }
        }
    }

private:
    // The shader's steps each go over a run of fragments. One fragment's steps wait on each other,
    // and together are too long for the processor to overlap with the next fragment's.
    static constexpr int run_length = 32;

    // Makes a group of the next triangles that show, and turns their fragments' triangles into its
    // slots. Returns the end of those fragments.
    Fragment<Samples>* take_group(const Tile& tile, Fragment<Samples>* next,
                                  const Fragment<Samples>* end) {
        const BinEntry* const entries = tile.entries.data();
        std::size_t slot = 0;
        for (std::size_t last = next->visit.triangle(); next != end; ++next) {
            const Visit visit = next->visit;
            const std::size_t its_slot = slot + (visit.triangle() != last ? 1 : 0);
            if (its_slot == group_size) {
                break;
            }
            slot = its_slot;
            last = visit.triangle();
            entries_[slot] = entries[last];
            next->visit.number = static_cast<std::uint32_t>(slot * tile_patches + visit.patch());
        }
        count_ = static_cast<int>(slot) + 1;
        return next;
    }

    // Returns whether each of the group's triangles is one colour all over, and needs no shader.
    template <class Canvas>
    bool find_flat_colors(const Batch& batch) {
        for (int slot = 0; slot < count_; ++slot) {
            const BinEntry entry = entries_[slot];
            const DrawCall& draw = *batch.draws[entry.draw].call;
            if (draw.paints_ids) {
                const Piece* piece = batch.piece(entry);
                flat_colors_[slot] = static_cast<Color>(draw.first_id) +
                                     (piece != nullptr ? piece->index : entry.triangle);
                continue;
            }
            if (draw.shading != Shading::Unlit || draw.texture != nullptr) {
                return false;
            }
            Varyings varyings;
            set_varyings(draw, attributes_of(batch, draw, entry), false, varyings);
            const auto& [red, green, blue] = varyings.color;
            if (!red.is_constant() || !green.is_constant() || !blue.is_constant()) {
                return false;
            }
            flat_colors_[slot] = hn::GetLane(
                Canvas::pack({floats(red.first), floats(green.first), floats(blue.first)}));
        }
        return true;
    }

    // The steps of Interpolator::color().
    template <class Canvas>
    HWY_NOINLINE void shade_run(const Fragment<Samples>* run, std::ptrdiff_t count,
                                const Batch& batch, const Canvas canvas) {
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const Visit visit = run[i].visit;
            points_[i] = locate(setup_.weights(visit.triangle()), corners_.patch_x(visit),
                                corners_.patch_y(visit));
        }
        const auto own_color = [&](std::ptrdiff_t i) HWY_ATTR {
            return interpolate(setup_.varyings(run[i].visit.triangle()).color, points_[i]);
        };
        if (!batch.has_textures && !batch.has_normals) {
            for (std::ptrdiff_t i = 0; i < count; ++i) {
                canvas.paint(run[i], Canvas::pack(own_color(i)));
            }
            return;
        }
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            colors_[i] = own_color(i);
        }
        if (batch.has_textures) {
            apply_textures(run, count);
        }
        if (batch.has_normals) {
            apply_shading(run, count);
        }
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            canvas.paint(run[i], Canvas::pack(colors_[i]));
        }
    }

    HWY_NOINLINE void apply_textures(const Fragment<Samples>* run, std::ptrdiff_t count) {
        const auto for_each_textured = [&](const auto& step) HWY_ATTR {
            for (std::ptrdiff_t i = 0; i < count; ++i) {
                const std::size_t slot = run[i].visit.triangle();
                if (const Texture* texture = setup_.draw(slot).texture) {
                    step(i, slot, *texture);
                }
            }
        };
        for_each_textured([&](std::ptrdiff_t i, std::size_t slot, const Texture& texture) HWY_ATTR {
            texture_points_[i] =
                texture_point(texture, setup_.varyings(slot), setup_.weights(slot), points_[i]);
        });
        for_each_textured([&](std::ptrdiff_t i, std::size_t, const Texture& texture)
                              HWY_ATTR { find_texels(texture, texture_points_[i], lookups_[i]); });
        for_each_textured([&](std::ptrdiff_t i, std::size_t, const Texture& texture) HWY_ATTR {
            colors_[i] = textured(colors_[i], texture, trilinear(texture, lookups_[i]));
        });
    }

    HWY_NOINLINE void apply_shading(const Fragment<Samples>* run, std::ptrdiff_t count) {
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const std::size_t slot = run[i].visit.triangle();
            if (const DrawCall& draw = setup_.draw(slot); draw.shading != Shading::Unlit) {
                normals_[i] = eye_normal(draw.transform,
                                         interpolate(setup_.varyings(slot).normal, points_[i]));
            }
        }
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            if (const Shading shading = setup_.draw(run[i].visit.triangle()).shading;
                shading != Shading::Unlit) {
                colors_[i] = shaded(shading, colors_[i], normals_[i]);
            }
        }
    }

    Corners corners_;
    ShadeSetup setup_;
    std::array<SurfacePoint, run_length> points_;
    std::array<Triple, run_length> colors_;
    std::array<Triple, run_length> normals_;
    std::array<TexturePoint, run_length> texture_points_;
    std::array<TextureLookup, run_length> lookups_;
    PerTriangle<BinEntry> entries_{};
    PerTriangle<Color> flat_colors_{};
    int count_ = 0;
};
