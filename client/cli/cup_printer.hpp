#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/messages.hpp"
#include "common/util/address.hpp"

namespace stampede::client {

/// Prints the progress of a cup, as text or as lines of JSON. Each `lobby` must have a cup.
class CupPrinter {
public:
    CupPrinter(const Address& server, std::string site_url, bool as_json);

    /// Prints the invitation at the first call, and then what has changed since the last.
    void print_changes(const protocol::LobbyState& lobby);
    /// Prints the members with their readiness, and the cup's state.
    void print_status(const protocol::LobbyState& lobby) const;

private:
    void print_invitation(const protocol::LobbyState& lobby) const;
    void print_standings(const protocol::LobbyState& lobby) const;
    void print_arrivals(const protocol::LobbyState& lobby);

    std::string authority_;
    std::string site_url_;
    bool as_json_;
    std::optional<protocol::CupState> printed_cup_;
    /// Sorted.
    std::vector<std::string> printed_names_;
    bool was_racing_ = false;
};

}  // namespace stampede::client
