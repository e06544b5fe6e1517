// The parts of authentication that client and server share.
#pragma once

#include <optional>
#include <string>

#include "common/protocol/messages.hpp"

namespace stampede::protocol {

/// The values of `Login::server`, for a server verified by pinned fingerprint or by certified host name.
std::string make_fingerprint_identity(std::string_view fingerprint);
std::string make_host_identity(std::string_view host);
/// The value of `Login::server` in a browser whose page is at `origin`.
std::string make_origin_identity(std::string_view origin);

/// The message that a player signs. It includes `server`, so that one server cannot relay a login to another.
Bytes make_login_statement(BytesView nonce, std::string_view server);

/// A message that says which side to update; nullopt if the protocol and rules versions are equal.
std::optional<std::string> find_incompatibility(const Versions& client, const Versions& server);

}  // namespace stampede::protocol
