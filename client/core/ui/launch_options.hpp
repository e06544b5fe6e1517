#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/protocol/messages.hpp"
#include "common/sim/rules.hpp"
#include "common/util/address.hpp"

namespace stampede::client {

/// The start-up options of a front end. Empty members were not specified.
struct LaunchOptions {
    std::optional<sim::Difficulty> difficulty;
    std::optional<sim::Mode> mode;
    std::optional<std::uint64_t> seed;
    std::string name;
    std::string profile;
    std::optional<Address> join;
    /// Starts a quick race on the local server.
    bool local = false;
    /// The id of a run to race against.
    std::string ghost;
    std::string password;
    std::string replay_path;
    /// The lobby request that resumes the seat of a page that was reloaded. It overrides `join` and `ghost`.
    std::optional<protocol::ClientMessage> rejoin_request;
    /// Asks for a name first, and then races.
    bool asks_for_name = false;
    /// Opens the live view of the lobby in `join`, with no name.
    bool is_watching = false;
};

}  // namespace stampede::client
