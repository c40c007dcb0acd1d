// Opens files for Assimp, working round two kinds of valid file that it would refuse.
#pragma once

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>

#include "scene/readers/file_finder.hpp"
#include "scene/readers/input.hpp"
#include "scene/readers/text.hpp"

namespace rst::readers {

class AssimpFiles : public Assimp::IOSystem {
public:
    AssimpFiles(std::filesystem::path model, Report& report)
        : model_(std::move(model)), finder_(report) {}

    bool Exists(const char* name) const override { return disk_.Exists(name); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (name != model_.u8string()) {
            return open_companion(name, mode);
        }
        if (!is_keyword(model_.extension().u8string(), ".dae")) {
            return disk_.Open(name, mode);
        }
        if (collada_.empty()) {
            collada_ = without_space_after_tags(model_);
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(collada_.data()),
                                          collada_.size());
    }

private:
    /// Assimp leaves the URL escapes in the name of a glTF buffer.
    Assimp::IOStream* open_companion(std::string_view name, const char* mode) {
        const std::string folder = model_.parent_path().u8string();
        if (!folder.empty() && name.size() > folder.size() && starts_with(name, folder)) {
            name.remove_prefix(folder.size() + 1);
        }
        const auto path = finder_.find(model_.parent_path(), name);
        return path ? disk_.Open(path->u8string().c_str(), mode) : nullptr;
    }

    /// Assimp 5 cannot parse a number that follows its tag after a space, as in `<color> 1 0 0 1`.
    static std::string without_space_after_tags(const std::filesystem::path& path) {
        Input input(path);
        std::string text(input.take(input.remaining()));
        std::size_t length = 0;
        for (const char c : text) {
            if (length == 0 || text[length - 1] != '>' || !is_space(c)) {
                text[length++] = c;
            }
        }
        text.resize(length);
        return text;
    }

    std::filesystem::path model_;
    Assimp::DefaultIOSystem disk_;
    FileFinder finder_;
    std::string collada_;
};

}  // namespace rst::readers
