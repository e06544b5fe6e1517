#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "client/core/session/transport.hpp"
#include "common/protocol/messages.hpp"

namespace stampede::client {

/// Collects the announcements of games hosted on the local network. It sends nothing.
class LanBrowser {
public:
    static constexpr std::size_t max_games = 16;
    static constexpr Time announcement_ttl = 4s;

    struct Game {
        std::string name;
        Address address;
        Time announced_at{};
    };

    explicit LanBrowser(Transport& transport)
        : socket_(transport.open_broadcast_listener(protocol::announcement_port)) {}

    /// Returns the games announced within `announcement_ttl` of `now`, keyed by HOST:PORT.
    const std::map<std::string, Game>& poll_games(Time now) {
        std::erase_if(
            games_, [now](const auto& entry) { return now - entry.second.announced_at > announcement_ttl; });
        socket_->receive_datagrams([&](BytesView datagram) {
            const auto announcement = protocol::decode_announcement(datagram);
            if (!announcement) return;
            const Address address{socket_->get_sender(), announcement->port};
            if (games_.size() < max_games || games_.contains(address.to_string()))
                games_[address.to_string()] = {announcement->name, address, now};
        });
        return games_;
    }

private:
    std::unique_ptr<DatagramSocket> socket_;
    std::map<std::string, Game> games_;
};

}  // namespace stampede::client
