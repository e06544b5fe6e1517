#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "client/core/session/transport.hpp"

namespace stampede::browser {

/// WebSockets to the page's origin. A browser has no UDP.
class BrowserTransport final : public client::Transport {
public:
    struct SocketEvent {
        enum class Kind : std::uint8_t { open, message, close };

        std::uint32_t socket_id = 0;
        Kind kind = Kind::open;
        Bytes message;
        Time timestamp{};
    };

    /// `origin` is the page's, and `server` its host and port.
    BrowserTransport(std::string origin, Address server)
        : origin_(std::move(origin)), server_(std::move(server)) {}

    /// A player's key belongs to one origin, so for another `address` this opens that server's page.
    std::unique_ptr<client::ControlChannel> open_control_channel(
        const Address& address, client::ControlChannel::Handlers handlers) override;
    std::unique_ptr<client::DatagramSocket> open_datagram_socket(const Address& /*peer*/) override {
        return nullptr;
    }
    std::unique_ptr<client::DatagramSocket> open_broadcast_listener(std::uint16_t /*port*/) override {
        return nullptr;
    }
    [[nodiscard]] protocol::DatagramCipherFactory get_cipher_factory() const override;
    void poll_events() override;
    /// The browser sends a closed socket's queued messages itself.
    void flush_closed_channels() override {}

    void queue_event(SocketEvent event) { events_.push_back(std::move(event)); }
    /// `poll_events` holds back the events after `time`. Handling a message plays the ticks up to its
    /// timestamp, which would make an earlier key press late.
    void set_event_horizon(Time time) { event_horizon_ = time; }
    [[nodiscard]] const Address& get_server() const { return server_; }

private:
    class Channel;

    std::string origin_;
    Address server_;
    std::uint32_t last_socket_id_ = 0;
    std::map<std::uint32_t, std::shared_ptr<client::ControlChannel::Handlers>> handlers_;
    std::deque<SocketEvent> events_;
    Time event_horizon_{};
};

}  // namespace stampede::browser
