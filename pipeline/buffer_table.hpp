// Buffers by their ids.
#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

namespace rst::pipeline {

struct Texture;

// One count serves all stores, so that a handle given to the wrong one is found out.
int next_buffer_id();

// The buffers of one kind. A bad handle throws std::invalid_argument.
template <class Buffer>
class BufferTable {
public:
    using Shared = std::shared_ptr<const Buffer>;

    explicit BufferTable(const char* kind) : kind_(kind) {}
    const char* kind() const { return kind_; }

    int add(Shared buffer) {
        int id = next_buffer_id();
        while (!buffers_.try_emplace(id, buffer).second) {
            id = next_buffer_id();
        }
        return id;
    }
    const Shared& at(int id) const {
        const auto found = buffers_.find(id);
        if (found == buffers_.end()) {
            throw std::invalid_argument(std::string("bad handle: this rasterizer has no ") + kind_ +
                                        " with the id " + std::to_string(id) +
                                        "; it was unloaded, or never loaded here");
        }
        return found->second;
    }
    void replace(int id, Shared buffer) {
        at(id);
        buffers_[id] = std::move(buffer);
    }
    void remove(int id) {
        at(id);
        buffers_.erase(id);
    }

private:
    const char* kind_;
    std::map<int, Shared> buffers_;
};

struct TextureSet : BufferTable<Texture> {
    TextureSet() : BufferTable("texture") {}
};

}  // namespace rst::pipeline
