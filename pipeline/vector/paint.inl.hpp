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
                shade_run(next, count, tile.batch.has_textures, canvas);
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

    template <class Canvas>
    HWY_NOINLINE void shade_run(const Fragment<Samples>* run, std::ptrdiff_t count,
                                bool has_textures, const Canvas canvas) {
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const Visit visit = run[i].visit;
            points_[i] = locate(setup_.weights(visit.triangle()), corners_.patch_x(visit),
                                corners_.patch_y(visit));
        }
        if (has_textures) {
            fetch_texels(run, count);
        }
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const std::size_t slot = run[i].visit.triangle();
            canvas.paint(run[i], Canvas::pack(shade(setup_.draw(slot), setup_.varyings(slot),
                                                    points_[i], texels_[i])));
        }
    }

    HWY_NOINLINE void fetch_texels(const Fragment<Samples>* run, std::ptrdiff_t count) {
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const std::size_t slot = run[i].visit.triangle();
            if (const Texture* texture = setup_.draw(slot).texture) {
                texels_[i] =
                    texel_at(*texture, setup_.varyings(slot), setup_.weights(slot), points_[i]);
            }
        }
    }

    Corners corners_;
    ShadeSetup setup_;
    std::array<SurfacePoint, run_length> points_;
    std::array<WideTexel, run_length> texels_;
    PerTriangle<BinEntry> entries_{};
    PerTriangle<Color> flat_colors_{};
    int count_ = 0;
};
