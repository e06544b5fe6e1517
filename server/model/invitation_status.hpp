#pragma once

#include <cstdint>
#include <string>

namespace stampede::server {

/// The result of looking up the lobby code in a link.
struct InvitationStatus {
    enum class State : std::uint8_t { open, not_open, rate_limited };

    State state = State::open;
    /// HOST:PORT, if the lobby is on another server of the fleet.
    std::string remote_server;
};

}  // namespace stampede::server
