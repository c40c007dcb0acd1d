// Cuts a flat polygon, concave or not, into triangles.
#pragma once

#include <array>
#include <optional>
#include <vector>

namespace rst {

using Point2 = std::array<double, 2>;
using IndexTriple = std::array<int, 3>;

/// Whether the fan from the first corner covers the counter-clockwise `ring` without folding over.
bool fan_covers(const std::vector<Point2>& ring);

/// The n - 2 counter-clockwise triangles of a counter-clockwise `ring`, as indices into it.
/// The ring may touch itself, as it does where a hole is bridged to the outline. If it crosses
/// itself, what cannot be cut cleanly becomes a fan. Returns nothing for a ring so tangled that
/// the work would exceed a fixed amount a corner.
std::optional<std::vector<IndexTriple>> triangulate(const std::vector<Point2>& ring);

}  // namespace rst
