// An in-memory Transport. The test plays the server's part on each connection.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "client/core/session/transport.hpp"
#include "common/protocol/messages.hpp"
#include "common/protocol/signer.hpp"

namespace stampede::test {

/// The "signature" of a message is the message.
class FakeSigner final : public protocol::Signer {
public:
    [[nodiscard]] const Bytes& get_public_key() const override { return public_key_; }
    [[nodiscard]] Bytes sign(BytesView message) const override { return Bytes(message); }

private:
    Bytes public_key_ = Bytes(32, 'k');
};

class PlaintextCipher final : public protocol::DatagramCipher {
public:
    Bytes seal_datagram(BytesView payload) override { return Bytes(payload); }
    Result<protocol::OpenedDatagram, protocol::DropReason> open_datagram(BytesView datagram) override {
        return protocol::OpenedDatagram{Bytes(datagram), true};
    }
};

/// The server's end of one control channel. It delivers nothing once the client has closed the channel.
struct FakeConnection {
    /// Completes the TLS handshake with the certificate `fingerprint`, and sends Hello.
    void accept(const std::string& fingerprint = "aa", bool is_certified = false) {
        handlers.on_open({fingerprint, is_certified, {"192.0.2.1", address.port.value_or(default_port)}});
        send_message(protocol::Hello{.nonce = Bytes(32, 'n')});
    }

    /// Accepts the connection and its login.
    void log_in(const protocol::Welcome& welcome = {.name = "Ada", .site_origin = "https://race.example"}) {
        accept();
        send_message(welcome);
    }

    /// Gives the client member id 1 and ticket 7 in `lobby`.
    void assign_seat(const protocol::LobbyState& lobby = {.code = "ABCD", .members = {{1, "Ada"}}},
                     protocol::RequestId request_id = 0) {
        const Bytes key(protocol::datagram_key_size, 'k');
        send_message(protocol::Joined{1, 7, key, key}, request_id);
        send_message(lobby);
    }

    void send_message(const protocol::ServerMessage& message, protocol::RequestId request_id = 0) {
        if (!is_closed) handlers.on_message(protocol::encode_message(message, request_id), now);
    }

    void close(const std::string& reason = "The connection was lost.") {
        if (!std::exchange(is_closed, true)) handlers.on_close(reason, now);
    }

    /// Every `Message` that the client has sent, oldest first.
    template <typename Message>
    [[nodiscard]] std::vector<protocol::Envelope<Message>> find_requests() const {
        std::vector<protocol::Envelope<Message>> matches;
        for (const auto& request : requests) {
            if (const auto* message = std::get_if<Message>(&request.message))
                matches.push_back({*message, request.request_id});
        }
        return matches;
    }

    /// Throws if the client has sent no `Message`.
    template <typename Message>
    [[nodiscard]] protocol::Envelope<Message> get_last_request() const {
        const auto matches = find_requests<Message>();
        return matches.at(matches.size() - 1);
    }

    Address address;
    client::ControlChannel::Handlers handlers;
    const Time& now;
    Time created_at = now;
    bool is_closed = false;
    std::vector<protocol::Envelope<protocol::ClientMessage>> requests;
};

class FakeTransport final : public client::Transport {
public:
    std::unique_ptr<client::ControlChannel> open_control_channel(
        const Address& address, client::ControlChannel::Handlers handlers) override {
        return std::make_unique<Channel>(connections.emplace_back(address, std::move(handlers), now));
    }
    std::unique_ptr<client::DatagramSocket> open_datagram_socket(const Address& /*peer*/) override {
        ++datagram_socket_count;
        return std::make_unique<Socket>(inbound_datagrams);
    }
    std::unique_ptr<client::DatagramSocket> open_broadcast_listener(std::uint16_t /*port*/) override {
        return std::make_unique<Socket>(inbound_broadcasts);
    }
    [[nodiscard]] protocol::DatagramCipherFactory get_cipher_factory() const override {
        return [this](BytesView /*send_key*/, BytesView /*receive_key*/) {
            return has_udp ? std::make_unique<PlaintextCipher>() : nullptr;
        };
    }
    // A FakeConnection calls its handlers synchronously, so no event is ever pending.
    void poll_events() override {}
    void flush_closed_channels() override {}

    /// The test's virtual clock.
    Time now = 1s;
    /// Every connection attempt, oldest first.
    std::deque<FakeConnection> connections;
    /// Both come from 192.0.2.1.
    std::vector<Bytes> inbound_datagrams;
    std::vector<Bytes> inbound_broadcasts;
    int datagram_socket_count = 0;
    bool has_udp = true;

private:
    class Channel final : public client::ControlChannel {
    public:
        explicit Channel(FakeConnection& connection) : connection_(connection) {}
        ~Channel() override { connection_.is_closed = true; }

        void send_message(Bytes message) override {
            connection_.requests.push_back(protocol::decode_client_message(message).value());
        }

    private:
        FakeConnection& connection_;
    };

    /// Outbound datagrams are lost.
    class Socket final : public client::DatagramSocket {
    public:
        explicit Socket(std::vector<Bytes>& inbound) : inbound_(inbound) {}

        void send_datagram(BytesView /*datagram*/) override {}
        void receive_datagrams(const std::function<void(BytesView)>& on_datagram) override {
            for (const Bytes& datagram : std::exchange(inbound_, {})) on_datagram(datagram);
        }
        [[nodiscard]] std::string get_sender() const override { return "192.0.2.1"; }

    private:
        std::vector<Bytes>& inbound_;
    };
};

}  // namespace stampede::test
