// The network operations that client/core requires. client/native implements them with Asio, and
// client/browser with the WebSocket API.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "common/protocol/datagram_cipher.hpp"
#include "common/util/address.hpp"
#include "common/util/bytes.hpp"
#include "common/util/time.hpp"

namespace stampede::client {

/// The result of a TLS handshake.
struct PeerIdentity {
    /// The SHA-256 of the peer's certificate, in lower-case hexadecimal.
    std::string fingerprint;
    /// The certificate is valid for the requested host name and chains to a public certificate authority.
    bool is_certified = false;
    /// The peer's IP address and port.
    Address endpoint;
    /// Only in a browser, which checks the certificate itself: the page's origin.
    std::string page_origin;
};

/// One reliable, ordered connection to a server. Destroying it closes the connection after the queued
/// messages are sent. It may be destroyed from within a handler, and no handler is called afterwards.
class ControlChannel {
public:
    /// Called only from the transport's event loop, never from `Transport::open_control_channel`.
    struct Handlers {
        /// No message has been sent yet, so the owner can still reject `peer`.
        std::function<void(const PeerIdentity& peer)> on_open;
        std::function<void(BytesView message, Time now)> on_message;
        /// Called once, also if the connection attempt fails. `reason` is text for the player.
        std::function<void(const std::string& reason, Time now)> on_close;
    };

    virtual ~ControlChannel() = default;

    /// Discards `message` unless the channel is open.
    virtual void send_message(Bytes message) = 0;
};

/// A non-blocking, polled datagram socket. Every error, including a failure to open, appears as packet loss.
class DatagramSocket {
public:
    virtual ~DatagramSocket() = default;

    virtual void send_datagram(BytesView datagram) = 0;
    /// Calls `on_datagram` for each queued datagram.
    virtual void receive_datagrams(const std::function<void(BytesView)>& on_datagram) = 0;
    /// The source IP address of the current datagram. Valid only within `on_datagram`.
    [[nodiscard]] virtual std::string get_sender() const = 0;
};

/// Creates channels and sockets, and must outlive them. Single-threaded.
class Transport {
public:
    virtual ~Transport() = default;

    /// Starts connecting to `address`.
    virtual std::unique_ptr<ControlChannel> open_control_channel(const Address& address,
                                                                 ControlChannel::Handlers handlers) = 0;
    /// `peer` is the IP address and port that datagrams are sent to.
    virtual std::unique_ptr<DatagramSocket> open_datagram_socket(const Address& peer) = 0;
    /// Receives the local network's broadcasts to `port`, which other processes may share.
    virtual std::unique_ptr<DatagramSocket> open_broadcast_listener(std::uint16_t port) = 0;
    /// On a platform that has no UDP, the factory and the two functions above return null.
    [[nodiscard]] virtual protocol::DatagramCipherFactory get_cipher_factory() const = 0;

    /// Calls the handlers of all pending control channel events, without blocking.
    virtual void poll_events() = 0;
    /// Gives destroyed channels a few milliseconds to send their queued messages.
    virtual void flush_closed_channels() = 0;
};

}  // namespace stampede::client
