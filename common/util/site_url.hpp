// The URLs by which a browser reaches a server.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/util/address.hpp"

namespace stampede {

inline constexpr std::uint16_t http_port = 80;

/// `host` is in the form of `Address::host`, here and below.
bool is_loopback_host(std::string_view host);
/// Whether `host` can only mean a machine on the caller's own network, where plain HTTP is allowed: a
/// loopback, private or link-local address, a single-label name, or a name under .local or .localhost.
bool is_local_network_host(std::string_view host);

/// SCHEME://HOST[:PORT], without the port if it is the scheme's default or `address` has none.
std::string format_origin(const Address& address, bool is_secure);
/// The origin at which a browser can play: plain HTTP on a local network, and otherwise HTTPS. A missing port
/// is `default_port`.
std::string format_game_origin(const Address& address);
/// The link to the browser game, and to the lobby `code` unless that is empty.
std::string format_play_url(std::string_view origin, std::string_view code = {});

}  // namespace stampede
