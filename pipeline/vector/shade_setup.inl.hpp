// What the shader needs of a group: the weights of ../interpolator.cpp, and the varyings.

HWY_INLINE CornerAttributes attributes_of(const Batch& batch, const DrawCall& draw,
                                          BinEntry entry) {
    const Piece* piece = batch.piece(entry);
    return HWY_UNLIKELY(piece != nullptr)
               ? pipeline::attributes_of(piece->triangle)
               : CornerAttributes{draw.colors, draw.normals, draw.tex_coords,
                                  draw.indices[entry.triangle]};
}

class alignas(64) ShadeSetup {
public:
    void set(const Corners& corners, const BinEntry* entries, int count, const Tile& tile) {
        for (int first = 0; first < count; first += double_lanes) {
            set_edge_values(corners, first);
        }
        const bool perspective = tile.batch.draws.front().call->transform.perspective;
        for (int first = 0; first < count; first += lanes) {
            set_weights(corners, first, perspective);
        }
        for (int slot = 0; slot < count; ++slot) {
            const DrawCall& call = *tile.batch.draws[entries[slot].draw].call;
            draws_[slot] = &call;
            set_varyings(call, attributes_of(tile.batch, call, entries[slot]),
                         signed_area_[slot] > 0, varyings_[slot]);
        }
    }

    HWY_INLINE const DrawCall& draw(std::size_t slot) const { return *draws_[slot]; }
    HWY_INLINE const Varyings& varyings(std::size_t slot) const { return varyings_[slot]; }
    HWY_INLINE std::array<Plane, 3> weights(std::size_t slot) const {
        return {weights_[0][slot], weights_[1][slot], weights_[2][slot]};
    }

private:
    // At the anchor. They wait in the weights' planes to be scaled.
    HWY_INLINE void set_edge_values(const Corners& corners, int first) {
        WideTriangles t(corners, first);
        for (int i = 0; i < 3; ++i) {
            t.x[i] = t.x[i] - t.anchor_x;
            t.y[i] = t.y[i] - t.anchor_y;
        }
        narrow(t.edge_at_origin(0) + t.edge_at_origin(1) + t.edge_at_origin(2),
               &signed_area_[first]);
        for (int i = 0; i < 3; ++i) {
            narrow(t.edge_at_origin(i), &weights_[i].at_anchor[first]);
        }
    }

    // Dividing by the signed area also turns each edge to be positive inside.
    HWY_INLINE void set_weights(const Corners& corners, int first, bool perspective) {
        const Float per_area = floats(1) / load(&signed_area_[first]);
        for (int i = 0; i < 3; ++i) {
            const Float per_w = perspective ? load(&corners.nearness[i][first]) : floats(1);
            const auto scale = [&](Float edge, float* to)
                                   HWY_ATTR { store(edge * per_area * per_w, to); };
            Planes& planes = weights_[i];
            scale(load(&planes.at_anchor[first]), &planes.at_anchor[first]);
            scale(to_float(corners.edge_a(i, first)) * floats(subpixels), &planes.per_x[first]);
            scale(to_float(corners.edge_b(i, first)) * floats(subpixels), &planes.per_y[first]);
        }
    }

    std::array<Planes, 3> weights_{};
    PerTriangle<float> signed_area_{};
    PerTriangle<Varyings> varyings_;
    PerTriangle<const DrawCall*> draws_{};
};
