// The triangles of a tile that may cover a sample, projected. Each is known by its index here.

class TriangleTable {
public:
    // x and y are subpixels from the tile's top left corner. Floats are kept as their bits.
    // `Source` is a place in the draw's faces, or ~i for clipped triangle i.
    enum Field { X = 0, Y = 3, InverseDepth = 6, Source = 9, Draw, SignedArea, FieldCount };

    // No more can show than a tile has samples. Past the capacity, the rest are cleared away.
    static constexpr int capacity = 16 * tile_pixels + 4096;

    TriangleTable() {
        if (memory_ == nullptr) {
            throw std::bad_alloc();
        }
    }

    void start(const Pass& pass, const cv::Rect& rect) {
        pass_ = &pass;
        rect_ = rect;
        size_ = 0;
        clipped_triangles_.clear();
    }

    cv::Point origin() const { return rect_.tl(); }
    int size() const { return size_; }
    void truncate(int size) { size_ = size; }

    HWY_INLINE std::int32_t* at(int field, std::size_t index) {
        return &cells_[field * stride + index];
    }
    HWY_INLINE const std::int32_t* at(int field, std::size_t index) const {
        return &cells_[field * stride + index];
    }
    HWY_INLINE std::array<Int, 3> corners(Field field, int first) const {
        return {load(at(field, first)), load(at(field + 1, first)), load(at(field + 2, first))};
    }
    HWY_INLINE float real(int field, std::size_t index) const {
        float value = 0;
        std::memcpy(&value, at(field, index), sizeof value);
        return value;
    }
    ScreenVertex corner(int i, std::size_t index) const {
        return {*at(X + i, index), *at(Y + i, index), real(InverseDepth + i, index)};
    }
    const DrawCall& draw(std::size_t index) const { return pass_->draws[*at(Draw, index)]; }

    // Its place in the order of drawing, which settles ties.
    std::tuple<int, int, int> turn(std::size_t index) const {
        const int source = *at(Source, index);
        if (source < 0) {
            const ClippedTriangle& clipped = *clipped_triangles_[~source];
            return {*at(Draw, index), clipped.triangle, clipped.number};
        }
        return {*at(Draw, index), clusters_of(draw(index)).faces[source].triangle, 0};
    }

    // Those of the cluster's faces that reach the tile.
    HWY_INLINE void add(const BinnedCluster& cluster, const ProjectedFaces& faces) {
        const Int origin_x = ints(rect_.x * subpixels);
        const Int origin_y = ints(rect_.y * subpixels);
        const cv::Rect rect = rect_;
        const BinnedCluster own = cluster;
        std::int32_t* const start = at(0, size_);
        std::int32_t* row = start;
        for (int first = 0; first < own.face_count; first += lanes) {
            const IntMask kept = reach(load(&faces.columns[first]), load(&faces.rows[first]), rect);
            if (hn::AllFalse(int_tag, kept)) {
                continue;
            }
            const Int chosen = lanes_of(kept);
            for (int i = 0; i < 3; ++i) {
                store(shuffled(load(&faces.x[i][first]), chosen) - origin_x,
                      row + (X + i) * stride);
                store(shuffled(load(&faces.y[i][first]), chosen) - origin_y,
                      row + (Y + i) * stride);
                store(shuffled(bits_of(load(&faces.inverse_depth[i][first])), chosen),
                      row + (InverseDepth + i) * stride);
            }
            store(chosen + ints(own.first_face + first), row + Source * stride);
            store(ints(own.draw), row + Draw * stride);
            row += count_of(kept);
        }
        size_ += static_cast<int>(row - start);
        assert(size_ <= capacity);
    }

    HWY_INLINE void add(const UnclusteredTriangle& triangle, const BinStore& store) {
        assert(size_ < capacity);
        const int origin_x = rect_.x * subpixels;
        const int origin_y = rect_.y * subpixels;
        std::int32_t* const row = at(0, size_++);
        for (int i = 0; i < 3; ++i) {
            row[(X + i) * stride] = triangle.corners[i].x - origin_x;
            row[(Y + i) * stride] = triangle.corners[i].y - origin_y;
            std::memcpy(row + (InverseDepth + i) * stride, &triangle.corners[i].inverse_depth,
                        sizeof(float));
        }
        row[Draw * stride] = triangle.draw;
        row[Source * stride] = triangle.source;
        hwy::Prefetch(clusters_of(pass_->draws[triangle.draw]).faces +
                      std::max(triangle.source, 0));
        if (HWY_UNLIKELY(triangle.source < 0)) {
            row[Source * stride] = ~static_cast<std::int32_t>(clipped_triangles_.size());
            clipped_triangles_.push_back(&store.clipped_triangles[~triangle.source]);
        }
    }

    // Unclustered triangles have their vertices all over memory. Asked for before the depth test,
    // those of the rows from `first` on arrive in time for shading.
    HWY_INLINE void prefetch_vertices(int first) const {
        const DrawCall& own = draw(first);
        const auto& attribute =
            own.surface.colors != nullptr ? own.surface.colors : own.surface.normals;
        const Eigen::Vector3f* const values = pass_->output.maps != nullptr || attribute == nullptr
                                                  ? own.geometry->positions()
                                                  : attribute->data();
        const Face* const faces = clusters_of(own).faces;
        const std::int32_t* const sources = at(Source, 0);
        const std::int32_t* const draws = at(Draw, 0);
        for (int i = first; i < size_ && draws[i] == draws[first]; ++i) {
            const Face& face = faces[std::max(sources[i], 0)];
            prefetch_far(values + face.vertices[0]);
            prefetch_far(values + face.vertices[2] + 1);
        }
    }

    void move(int from, int to) {
        for (int field = 0; field < FieldCount; ++field) {
            *at(field, to) = *at(field, from);
        }
    }

    // Which triangles have these indices. They all belong to one draw. The indices rise, and a
    // vector can be loaded from any of them.
    void identify(int count, const std::int32_t* indices, TriangleGroup& group) const {
        group.draw = &draw(indices[0]);
        group.count = count;
        group.has_clipped = false;
        const Face* const faces = clusters_of(*group.draw).faces;
        const std::int32_t* const sources = at(Source, 0);
        for (int i = 0; i < count; ++i) {
            if (const int source = sources[indices[i]]; HWY_LIKELY(source >= 0)) {
                group.set_triangle(i, faces[source].vertices.data(), faces[source].triangle);
            } else {
                const int triangle = clipped_triangles_[~source]->triangle;
                group.set_triangle(i, group.draw->corners_of(triangle).data(), triangle);
                group.has_clipped = true;
            }
        }
        for (Column<std::int32_t>& vertices : group.vertices) {
            store(ints(vertices[0]), &vertices[count]);
        }
    }

    // That, and where they are on the screen.
    void fill(int count, const std::int32_t* indices, TriangleGroup& group) const {
        identify(count, indices, group);
        for (int first = 0; first < count; first += lanes) {
            fill_corners(std::min(count - first, lanes), first, indices, group);
        }
        const ClippedTriangle whole;
        for (int i = 0; i < count && group.has_clipped; ++i) {
            const int source = *at(Source, indices[i]);
            group.set_barycentrics(i, source < 0 ? *clipped_triangles_[~source] : whole);
        }
    }

private:
    // Indices rise, so a vector of them is mostly found in a few vectors of the table.
    HWY_INLINE void fill_corners(int count, int first, const std::int32_t* indices,
                                 TriangleGroup& group) const {
        const bool perspective = group.draw->transform.corrects_weights;
        for (int done = 0; done < count;) {
            const int start = indices[first + done];
            const Int offsets = load(indices + first + done) - ints(start);
            const auto pick = [&](int field) HWY_ATTR {
                return shuffled(load(at(field, start)), offsets & ints(lanes - 1));
            };
            for (int i = 0; i < 3; ++i) {
                store(to_float(pick(X + i)) * floats(1.0F / subpixels), &group.x[i][first + done]);
                store(to_float(pick(Y + i)) * floats(1.0F / subpixels), &group.y[i][first + done]);
                store(perspective ? from_bits(pick(InverseDepth + i)) : floats(1),
                      &group.per_w[i][first + done]);
            }
            store(from_bits(pick(SignedArea)), &group.signed_area[first + done]);
            done += count_of(hn::And(offsets < ints(lanes), lane_numbers() < ints(count - done)));
        }
    }

    // The odd lines of the cache keep the fields out of each other's sets.
    static constexpr std::size_t stride = capacity + 5 * max_lanes;

    // Most of it is never touched, and so takes no memory. Spare lanes compute on what lies past
    // the end, so it starts as zeros: Intel's processors crawl through stray denormal numbers.
    std::unique_ptr<void, decltype(&std::free)> memory_{
        std::calloc(FieldCount * stride + max_lanes, sizeof(std::int32_t)), &std::free};
    std::int32_t* cells_ = cv::alignPtr(static_cast<std::int32_t*>(memory_.get()), 64);
    int size_ = 0;
    std::vector<const ClippedTriangle*> clipped_triangles_;
    const Pass* pass_ = nullptr;
    cv::Rect rect_;
};
