// Decodes a primitive that is compressed with KHR_draco_mesh_compression.
#include <draco/compression/decode.h>

#include <stdexcept>

#include "base/report.hpp"
#include "base/text.hpp"
#include "io/gltf/compression.hpp"

namespace rst::io::gltf {

DracoMesh decode_draco(std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    try {
        if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
            !status.ok()) {
            throw ReadError("its Draco data is damaged: " + in_quotes(status.error_msg_string()));
        }
    } catch (const std::logic_error&) {  // A vector that is asked for an impossible size.
        throw ReadError("its Draco data is damaged");
    }
    DracoMesh result{Values(1, 3 * Eigen::Index{mesh.num_faces()}), {}};
    for (std::uint32_t i = 0; i < result.indices.size(); ++i) {
        result.indices(i) = mesh.face(draco::FaceIndex(i / 3))[i % 3].value();
    }
    for (int i = 0; i < mesh.num_attributes(); ++i) {
        draco::PointAttribute& attribute = *mesh.attribute(i);
        attribute.set_normalized(false);
        Values& values = result.attributes[attribute.unique_id()];
        values.resize(attribute.num_components(), mesh.num_points());
        for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
            const draco::AttributeValueIndex index =
                attribute.mapped_index(draco::PointIndex(point));
            if (index.value() >= attribute.size() ||
                !attribute.ConvertValue(index, values.col(point).data())) {
                throw ReadError("its Draco data is damaged");
            }
        }
    }
    return result;
}

}  // namespace rst::io::gltf
