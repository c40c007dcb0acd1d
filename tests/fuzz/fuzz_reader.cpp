// Feeds libFuzzer's bytes to one reader, which must give a sound mesh or a one-line error.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "io/load_mesh.hpp"
#include "tests/readers/mesh_faults.hpp"
#include "tests/support/scratch_folder.hpp"

namespace {

/// What follows this line in an input is written to model.mtl.
constexpr std::string_view mtl_marker = "#model.mtl\n";

void require_no(const std::string& fault) {
    if (!fault.empty()) {
        std::cerr << fault << '\n';
        std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const rst::test::ScratchFolder folder;
    static const std::filesystem::path texture = folder.write("tex.ppm", "P6 1 1 255 abc");
    static const std::filesystem::path mask = folder.write("mask.pgm", "P5 2 1 255 az");

    std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (std::string_view(RST_FUZZ_FORMAT) == "obj") {
        const std::size_t split = std::min(bytes.find(mtl_marker), bytes.size());
        folder.write("model.mtl", bytes.substr(split));
        bytes = bytes.substr(0, split);
    }
    rst::LoadCallbacks callbacks;
    callbacks.around_assimp = [](const auto& /*parse*/) {};  // It is not ours to fuzz.
    try {
        const rst::Mesh mesh =
            rst::load_mesh(folder.write("model." RST_FUZZ_FORMAT, bytes), callbacks);
        require_no(rst::test::first_fault(mesh));
    } catch (const std::runtime_error& error) {
        const std::string message = error.what();
        const bool is_clear = message.find("model." RST_FUZZ_FORMAT ": ") != std::string::npos &&
                              message.find('\n') == std::string::npos;
        require_no(is_clear ? "" : "unclear error: " + message);
    }
    return 0;
}
