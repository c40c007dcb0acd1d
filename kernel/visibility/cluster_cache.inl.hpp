// The clusters that a worker projected last.

// A cluster mostly reaches several tiles, and a worker takes neighbouring ones in turn.
class ClusterCache {
public:
    const ProjectedFaces& project(const Pass& pass, const BinnedCluster& cluster) {
        std::uint8_t& place = places_[hash_of(cluster)];
        if (!holds(pass, cluster)) {
            place = static_cast<std::uint8_t>(filled_++ % size);
            tags_[place] = {pass.number, cluster.draw, cluster.number};
            project_faces(pass.draws[cluster.draw], faces_of(pass, cluster), cluster.face_count,
                          projected_[place], nullptr);
            bound_faces(pass.layout, cluster.face_count, projected_[place]);
        }
        return projected_[place];
    }

    // Two turns before a cluster's own, its faces; and one turn before, the positions that they
    // name.
    HWY_INLINE void prefetch(const Pass& pass, const BinnedCluster& cluster, int turns) const {
        if (holds(pass, cluster)) {
            return;
        }
        const Face* const faces = faces_of(pass, cluster);
        const Eigen::Vector3f* const positions = pass.draws[cluster.draw].geometry->positions();
        for (int i = 0; i < cluster.face_count; i += turns == 2 ? 4 : 2) {
            hwy::Prefetch(turns == 2 ? static_cast<const void*>(faces + i)
                                     : positions + faces[i].vertices[i % 3]);
        }
    }

private:
    static constexpr std::size_t size = 128;
    static constexpr std::size_t hashes = 16 * size;

    struct Tag {
        std::uint64_t pass;
        std::int32_t draw;
        std::int32_t cluster;
    };

    static std::size_t hash_of(const BinnedCluster& cluster) {
        return (cluster.number + std::size_t{37} * cluster.draw) % hashes;
    }
    static const Face* faces_of(const Pass& pass, const BinnedCluster& cluster) {
        return &clusters_of(pass.draws[cluster.draw]).faces[cluster.first_face];
    }
    bool holds(const Pass& pass, const BinnedCluster& cluster) const {
        const Tag& tag = tags_[places_[hash_of(cluster)]];
        return tag.cluster == cluster.number && tag.draw == cluster.draw && tag.pass == pass.number;
    }

    // The oldest makes room. Each hash leads to where the last cluster with it went.
    std::size_t filled_ = 0;
    std::array<std::uint8_t, hashes> places_{};
    std::array<Tag, size> tags_{};
    std::array<ProjectedFaces, size> projected_{};
};
