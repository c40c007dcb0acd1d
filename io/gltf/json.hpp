// A view of JSON that checks each value as it is asked for. What is never asked for cannot get a
// file refused.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace rst::io::gltf {

/// A value may be absent, and then has no members and gives each `otherwise`. One of the wrong type
/// throws ReadError, which names its key.
class Json {
public:
    Json() = default;
    Json(const nlohmann::json* value, std::string_view key) : value_(value), key_(key) {}

    explicit operator bool() const { return value_ != nullptr; }
    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    std::size_t size() const;  ///< Of an array.
    Json at(std::size_t index) const;
    Json at(const Json& index) const { return at(index.whole()); }
    std::vector<Json> items() const;
    std::vector<Json> members() const;  ///< Of an object; anything else has none.
    std::string_view key() const { return key_; }

    std::size_t whole() const;
    std::size_t whole(std::size_t otherwise) const { return *this ? whole() : otherwise; }
    double number(double otherwise) const;
    Eigen::VectorXd numbers(Eigen::VectorXd otherwise) const;
    bool flag(bool otherwise) const;
    std::string_view text() const;  ///< Empty for anything else.

    [[noreturn]] void fail(const std::string& cause) const;

private:
    const nlohmann::json* value_ = nullptr;
    std::string_view key_;
};

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text);

}  // namespace rst::io::gltf
