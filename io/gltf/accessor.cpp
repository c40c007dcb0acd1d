// Reads the numbers of glTF's accessors, which may be dense, sparse, strided or quantized.
#include "io/gltf/accessor.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "mesh/raw_mesh.hpp"

namespace rst::io::gltf {
namespace {

/// Calls visit() with a zero of the component's type.
template <class Visit>
void with_type(const Json& component_type, const Visit& visit) {
    switch (component_type.whole()) {
    case 5120:
        return visit(std::int8_t{});
    case 5121:
        return visit(std::uint8_t{});
    case 5122:
        return visit(std::int16_t{});
    case 5123:
        return visit(std::uint16_t{});
    case 5124:
        return visit(std::int32_t{});
    case 5125:
        return visit(std::uint32_t{});
    case 5126:
        return visit(float{});
    default:
        component_type.fail("is not one of glTF's");
    }
}

int rows_of(const Json& type) {
    const std::string_view name = type.text();
    return name == "SCALAR" ? 1
           : name == "VEC2" ? 2
           : name == "VEC3" ? 3
           : name == "VEC4" ? 4
           : name == "MAT4" ? 16
                            : 0;
}

/// `where` has the view and the offset. glTF is little-endian, as is every processor that we name.
Values read_packed(File& file, const Json& where, const Json& component_type, int rows,
                   std::size_t count, const Selection& only = {}) {
    const std::string_view bytes = file.view(where["bufferView"]);
    const std::size_t offset = where["byteOffset"].whole(0);
    Values values;
    with_type(component_type, [&](auto value) {
        const std::size_t size = rows * sizeof value;
        const Json given_stride = file["bufferViews"].at(where["bufferView"])["byteStride"];
        const std::size_t stride = given_stride.whole(0) > 0 ? given_stride.whole() : size;
        if (stride < size || stride > 65536 ||
            (count > 0 && offset + (count - 1) * stride + size > bytes.size())) {
            throw ReadError(
                "an accessor does not fit its buffer view; the file is cut short or damaged");
        }
        values.resize(rows, static_cast<Eigen::Index>(only.empty() ? count : only.size()));
        double* out = values.data();
        for (Eigen::Index column = 0; column < values.cols(); ++column) {
            const std::size_t i = only.empty() ? column : only[column];
            for (std::size_t at = 0; at < size; at += sizeof value) {
                std::memcpy(&value, &bytes[offset + i * stride + at], sizeof value);
                *out++ = value;
            }
        }
    });
    return values;
}

}  // namespace

void normalize(const Json& accessor, Values& values) {
    with_type(accessor["componentType"], [&](auto zero) {
        using Limits = std::numeric_limits<decltype(zero)>;
        if (Limits::is_integer && accessor["normalized"].flag(false)) {
            values = (values / static_cast<double>(Limits::max())).cwiseMax(-1);
        }
    });
}

Values read_accessor(File& file, const Json& index, int least_rows, const Selection& only) {
    const Json accessor = file["accessors"].at(index);
    const std::size_t count = accessor["count"].whole();
    const int rows = rows_of(accessor["type"]);
    if (rows < least_rows) {
        index.fail("has an accessor of the wrong type");
    }
    // Without a view, nothing in the file vouches for the count.
    if (count > (accessor["bufferView"] ? max_points : 30'000'000 / rows)) {
        index.fail("has an accessor whose count is past the limit");
    }
    if (!only.empty() && static_cast<std::size_t>(only.back()) >= count) {
        index.fail("has fewer values than there are positions");
    }
    Values values =
        accessor["bufferView"]
            ? read_packed(file, accessor, accessor["componentType"], rows, count, only)
            : Values::Zero(rows, static_cast<Eigen::Index>(only.empty() ? count : only.size()));
    if (const Json sparse = accessor["sparse"]) {
        const std::size_t changes = sparse["count"].whole();
        const Values places =
            read_packed(file, sparse["indices"], sparse["indices"]["componentType"], 1, changes);
        const Values changed =
            read_packed(file, sparse["values"], accessor["componentType"], rows, changes);
        for (Eigen::Index i = 0; i < places.size(); ++i) {
            if (!(places(i) >= 0 && places(i) < static_cast<double>(count))) {
                sparse.fail("has an index that is out of range");
            }
            const auto place = static_cast<int>(places(i));
            const auto kept = std::lower_bound(only.begin(), only.end(), place);
            if (only.empty() || (kept != only.end() && *kept == place)) {
                values.col(only.empty() ? place : kept - only.begin()) = changed.col(i);
            }
        }
    }
    normalize(accessor, values);
    return values;
}

}  // namespace rst::io::gltf
