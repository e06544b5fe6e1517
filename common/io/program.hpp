#pragma once

#include <cstdio>
#include <exception>
#include <format>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "common/util/result.hpp"
#include "common/util/text.hpp"

namespace stampede {

/// Returns the value, or throws `std::runtime_error` with the error. For start-up code.
template <typename Value>
Value unwrap_or_throw(Result<Value> result) {
    if (!result) throw std::runtime_error(result.error());
    if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

/// Returns `body()`. If that throws, prints one line to stderr and returns exit status 1.
template <typename Body>
int run_program(const char* name, Body body) noexcept {
    try {
        return body();
    } catch (const std::exception& error) {
        // std::print would throw if standard error is on a full disk.
        std::fputs(std::format("{}: {}\n", name, sanitise_text(redact_credentials(error.what()))).c_str(),
                   stderr);
        return 1;
    }
}

}  // namespace stampede
