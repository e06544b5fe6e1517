#pragma once

#include <expected>
#include <string>
#include <utility>

namespace stampede {

/// A value or an error. The default error is a one-line message for the user.
template <typename Value = void, typename Error = std::string>
using Result = std::expected<Value, Error>;

inline std::unexpected<std::string> make_error(std::string message) {
    return std::unexpected<std::string>(std::move(message));
}

}  // namespace stampede
