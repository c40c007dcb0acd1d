// Runs a parser under the guard, and carries its result back as bytes.
#pragma once

#include <filesystem>
#include <functional>
#include <new>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

#include "base/guard.hpp"
#include "base/report.hpp"

namespace rst {

/// Calls `copy(address, size)` for each run of bytes in a value, and so serves to pack it and to
/// unpack it. A value is plain data, a string or a vector, or lists its members in `fields`.
template <class Value, class Copy>
void copy_bytes(Value& value, const Copy& copy);

template <class Value, class Copy>
auto copy_members(Value& value, const Copy& copy) -> decltype(value.resize(0)) {
    std::size_t count = value.size();
    copy(&count, sizeof count);
    value.resize(count);
    if constexpr (std::is_trivially_destructible_v<typename Value::value_type>) {
        copy(value.data(), count * sizeof(typename Value::value_type));
    } else {
        for (auto& item : value) {
            copy_bytes(item, copy);
        }
    }
}

template <class Value, class Copy>
auto copy_members(Value& value, const Copy& copy) -> decltype(void(value.fields())) {
    std::apply([&](auto&... members) { (copy_bytes(members, copy), ...); }, value.fields());
}

template <class Value, class Copy>
void copy_bytes(Value& value, const Copy& copy) {
    if constexpr (std::is_trivially_destructible_v<Value>) {
        copy(&value, sizeof value);
    } else {
        copy_members(value, copy);
    }
}

/// What `parse` returns, or throws as a ReadError. `library` is named if it crashes or runs wild.
/// A caller's own guard, `around`, takes the place of ours.
template <class Parse>
auto parse_guarded(const std::filesystem::path& file, const std::string& library,
                   const Parse& parse,
                   const std::function<void(const std::function<void()>&)>& around = nullptr) {
    struct Outcome {
        auto fields() { return std::tie(result, error); }

        decltype(parse()) result;
        std::string error;
    } outcome;
    const std::string failure =
        "it is damaged or nested too deeply, and " + library + " failed on it; save it again";
    const auto run = [&] {
        try {
            outcome = {parse(), ""};
        } catch (const std::bad_alloc&) {
            outcome.error = "it is damaged, or too large for this machine";
        } catch (const ReadError& error) {
            outcome.error = error.what();
        }
    };
    std::error_code ignored;
    outcome.error = failure;
    if (around) {
        around(run);
    } else if (const std::optional<std::string> bytes = platform::run_guarded(
                   std::filesystem::file_size(file, ignored),
                   printable(file.u8string()) + ": " + failure, [&] {
                       run();
                       std::string packed;
                       copy_bytes(outcome, [&](const void* from, std::size_t size) {
                           packed.append(static_cast<const char*>(from), size);
                       });
                       return packed;
                   })) {
        std::size_t at = 0;
        copy_bytes(outcome, [&](void* to, std::size_t size) {
            at += size > 0 ? bytes->copy(static_cast<char*>(to), size, at) : 0;
        });
    }
    if (!outcome.error.empty()) {
        throw ReadError(outcome.error);
    }
    return std::move(outcome.result);
}

}  // namespace rst
