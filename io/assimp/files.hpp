// Gives Assimp a model's files from memory, so that it can open no others.
#pragma once

#include <assimp/MemoryIOWrapper.h>

#include <cstdint>
#include <string>

#include "io/assimp/model.hpp"

namespace rst::io::assimp {

class MemoryFiles : public Assimp::IOSystem {
public:
    explicit MemoryFiles(const Source& source) : source_(source) {}

    std::string model_name() const { return "model" + source_.extension; }

    bool Exists(const char* name) const override { return bytes_of(name) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string* bytes = bytes_of(name);
        return bytes == nullptr
                   ? nullptr
                   : new Assimp::MemoryIOStream(
                         reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }

private:
    const std::string* bytes_of(const std::string& name) const {
        const auto buffer = source_.buffers.find(name);
        return name == model_name()              ? &source_.bytes
               : buffer != source_.buffers.end() ? &buffer->second
                                                 : nullptr;
    }

    const Source& source_;
};

}  // namespace rst::io::assimp
