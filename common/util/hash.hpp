#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "common/util/bytes.hpp"

namespace stampede {

inline constexpr std::size_t sha256_size = 32;

Bytes compute_sha256(BytesView data);
/// In lower case.
std::string to_hex(BytesView data);
/// Accepts either case. Returns nothing unless `text` is pairs of hexadecimal digits.
std::optional<Bytes> parse_hex(std::string_view text);

}  // namespace stampede
