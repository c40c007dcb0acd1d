// Decodes a buffer view that is compressed with EXT_meshopt_compression. The library only asserts
// that its arguments are in range, so they are checked here.
#include <meshoptimizer.h>

#include "base/report.hpp"
#include "io/gltf/compression.hpp"

namespace rst::io::gltf {

bool has_meshopt() {
    return true;
}

std::string decode_meshopt(std::string_view bytes, const Json& extension) {
    const auto require = [](bool condition) {
        if (!condition) {
            throw ReadError(
                "its meshopt data is damaged, or newer than this build's meshoptimizer");
        }
    };
    const std::size_t count = extension["count"].whole();
    const std::size_t stride = extension["byteStride"].whole();
    const std::string_view mode = extension["mode"].text();
    const std::string_view filter = extension["filter"].text();
    // No data shrinks as far as that.
    require(count > 0 && stride > 0 && stride <= 256 && count * stride / 4096 <= bytes.size());

    std::string result(count * stride, '\0');
    const auto* const from = reinterpret_cast<const unsigned char*>(bytes.data());
    if (mode == "ATTRIBUTES") {
        require(stride % 4 == 0 &&
                meshopt_decodeVertexBuffer(result.data(), count, stride, from, bytes.size()) == 0);
    } else {
        require((stride == 2 || stride == 4) &&
                (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)));
        require((mode == "INDICES"
                     ? meshopt_decodeIndexSequence(result.data(), count, stride, from, bytes.size())
                     : meshopt_decodeIndexBuffer(result.data(), count, stride, from,
                                                 bytes.size())) == 0);
    }
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(result.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(result.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(result.data(), count, stride);
    } else {
        require(filter.empty() || filter == "NONE");
    }
    return result;
}

}  // namespace rst::io::gltf
