#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "common/protocol/messages.hpp"
#include "server/model/identifiers.hpp"

namespace stampede::server {

/// An encoded `ServerMessage`, which many connections may share.
using EncodedMessage = std::shared_ptr<const Bytes>;

inline EncodedMessage encode_shared(const protocol::ServerMessage& message,
                                    protocol::RequestId request_id = 0) {
    return std::make_shared<const Bytes>(protocol::encode_message(message, request_id));
}

/// The lobby that a connection exchanges messages with directly, bypassing the control thread.
struct LobbyRoute {
    /// 0 outside a lobby.
    LobbyId lobby = 0;
    std::size_t shard_index = 0;

    /// False for a `sender` that the player has left, whose messages may still be in flight. Sender 0 is the
    /// control plane.
    [[nodiscard]] bool accepts_sender(LobbyId sender) const { return sender == 0 || sender == lobby; }

    /// Returns the race packet in `message` if it is for the shard; otherwise `message` is for the control
    /// plane.
    [[nodiscard]] std::optional<Bytes> extract_packet(BytesView message) const {
        auto envelope = lobby == 0 ? std::nullopt : protocol::decode_client_message(message);
        auto* tunnelled = envelope ? std::get_if<protocol::TunnelledPacket>(&envelope->message) : nullptr;
        return tunnelled == nullptr ? std::nullopt : std::optional(std::move(tunnelled->packet));
    }
};

/// One client's control channel. Calls take effect in order, never block, never call back into the caller,
/// and do nothing once the connection has closed.
class Connection {
public:
    explicit Connection(ConnectionId id) : id_(id) {}
    virtual ~Connection() = default;

    [[nodiscard]] ConnectionId get_id() const { return id_; }

    /// Thread-safe. Drops `message` unless the current route accepts `sender`.
    virtual void send_encoded(EncodedMessage message, LobbyId sender) = 0;

    // The rest are for the control thread only.

    void send_message(const protocol::ServerMessage& message, protocol::RequestId request_id = 0) {
        send_encoded(encode_shared(message, request_id), 0);
    }
    virtual void set_route(LobbyRoute route) = 0;
    /// Stops counting the connection against its address's quota of anonymous connections.
    virtual void mark_logged_in() = 0;
    /// Closes once the queued messages have been written.
    virtual void close() = 0;

private:
    ConnectionId id_;
};

}  // namespace stampede::server
