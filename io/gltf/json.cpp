// Parses JSON with nlohmann-json. That library is slow to compile, so no other file includes it.
// tinygltf would refuse meshopt's buffers, and a whole file for a fault in its cameras.
#include "io/gltf/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/report.hpp"
#include "base/text.hpp"

namespace rst::io::gltf {

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text) {
    const bool is_ascii =
        std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 128; });
    const std::string decoded = is_ascii ? "" : as_text(text);
    text = is_ascii ? text : decoded;
    try {
        return std::make_shared<nlohmann::json>(nlohmann::json::parse(text.begin(), text.end()));
    } catch (const nlohmann::json::exception& error) {
        std::string_view cause = error.what();
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        throw ReadError("its JSON is damaged:" + as_text(cause.substr(cause.find(']') + 1)));
    }
}

void Json::fail(const std::string& cause) const {
    throw ReadError(in_quotes(key_) + " " + cause);
}

Json Json::operator[](std::string_view key) const {
    if (value_ == nullptr || !value_->is_object()) {
        return {nullptr, key};
    }
    const auto found = value_->find(std::string(key));
    return found == value_->end() || found->is_null() ? Json(nullptr, key)
                                                      : Json(&*found, found.key());
}

std::size_t Json::size() const {
    if (value_ != nullptr && !value_->is_array()) {
        fail("must be an array");
    }
    return value_ != nullptr ? value_->size() : 0;
}

Json Json::at(std::size_t index) const {
    if (index >= size()) {
        fail("has no entry " + std::to_string(index));
    }
    return {&(*value_)[index], key_};
}

std::vector<Json> Json::items() const {
    std::vector<Json> all(size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = at(i);
    }
    return all;
}

std::vector<Json> Json::members() const {
    std::vector<Json> all;
    if (value_ != nullptr && value_->is_object()) {
        for (auto member = value_->begin(); member != value_->end(); ++member) {
            all.emplace_back(&*member, member.key());
        }
    }
    return all;
}

double Json::number(double otherwise) const {
    if (value_ != nullptr && !value_->is_number()) {
        fail("must be a number");
    }
    return value_ != nullptr ? value_->get<double>() : otherwise;
}

// The limit keeps a count times a stride within 64 bits.
std::size_t Json::whole() const {
    const double value = number(-1);
    if (!(value >= 0 && value <= 0x1p40 && value == std::floor(value))) {
        fail(*this ? "must be a whole number from 0 on" : "is missing");
    }
    return static_cast<std::size_t>(value);
}

Eigen::VectorXd Json::numbers(Eigen::VectorXd otherwise) const {
    if (*this && size() < static_cast<std::size_t>(otherwise.size())) {
        fail("must have " + counted(otherwise.size(), "number"));
    }
    for (Eigen::Index i = 0; *this && i < otherwise.size(); ++i) {
        otherwise[i] = at(i).number(0);
    }
    return otherwise;
}

bool Json::flag(bool otherwise) const {
    return value_ != nullptr && value_->is_boolean() ? value_->get<bool>()
                                                     : number(otherwise ? 1 : 0) != 0;
}

std::string_view Json::text() const {
    return value_ != nullptr && value_->is_string() ? value_->get_ref<const std::string&>()
                                                    : std::string_view();
}

}  // namespace rst::io::gltf
