#include "client/core/profile/player_key.hpp"

#include <format>

#include "common/util/hash.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// The format's name and version. The secret follows in hex.
constexpr std::string_view key_file_prefix = "stampede-key-1 ";
constexpr std::string_view byte_order_mark = "\uFEFF";

}  // namespace

std::string format_player_key(BytesView secret) {
    return std::format("{}{}\n", key_file_prefix, to_hex(secret));
}

std::optional<Bytes> parse_player_key(std::string_view text) {
    text = trim_whitespace(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
    if (!text.starts_with(key_file_prefix)) return std::nullopt;
    auto secret = parse_hex(text.substr(key_file_prefix.size()));
    return secret && secret->size() == player_secret_size ? secret : std::nullopt;
}

std::string make_imported_profile_id(BytesView secret) {
    return "imported-" + to_hex(compute_sha256(secret)).substr(0, 8);
}

}  // namespace stampede::client
