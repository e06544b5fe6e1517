#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "client/core/session/backup_channels.hpp"
#include "client/core/session/known_servers.hpp"
#include "client/core/session/session.hpp"
#include "client/core/session/transport.hpp"
#include "common/util/address.hpp"
#include "common/util/time.hpp"

namespace stampede::client {

/// Runs a Session over a Transport. It verifies the server's certificate, reconnects with back-off after a
/// lost connection, and follows redirects within a fleet. It reads no clock.
class Client {
public:
    /// Reconnecting stops this long after the connection was lost or the last race packet arrived. Without
    /// UDP, as in a browser, it goes on for `protocol::browser_seat_timeout`.
    static constexpr Time reconnect_timeout = 12s;
    static constexpr Time max_reconnect_delay = 1500ms;
    /// A control channel that leaves race packets unanswered for this long is replaced, as is an attempt to
    /// reconnect that takes this long. After a change of network, neither would fail for minutes.
    static constexpr Time silence_timeout = 5s;
    /// A longer gap between updates means that the process was suspended, which does not count as an outage.
    static constexpr Time max_update_interval = 2s;
    /// The limit on consecutive redirects. Joining a lobby resets the count.
    static constexpr int max_redirects = 3;

    struct Failure {
        /// One line for the player, with the cause and the remedy.
        std::string text;
        /// Set if the server refused the connection.
        std::optional<protocol::Refusal> refusal;
        /// Set if `KnownServers::check_certificate` rejected this peer.
        std::optional<PeerIdentity> changed_certificate;
        /// The client was logged in, and `reconnect_timeout` has elapsed.
        bool is_timeout = false;
    };

    /// Starts connecting to `address`. `transport` and `known_servers` must outlive the client.
    Client(Transport& transport, Address address, Credentials credentials, KnownServers& known_servers,
           KeySource key_source);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    /// Queues a Leave, which frees the seat if the transport is flushed afterwards.
    ~Client();

    /// Receives datagrams, advances the session and reconnects if that is due. The caller polls the
    /// transport.
    void update(Time now);
    /// Clears the failure and starts a new connection attempt.
    void retry_connection();
    /// If the failure is a timeout, clears it and reconnects for another `reconnect_timeout`.
    void retry_after_timeout();

    /// Null unless the client has stopped connecting. `retry_connection` invalidates it.
    [[nodiscard]] const Failure* get_failure() const { return std::get_if<Failure>(&state_); }
    [[nodiscard]] Session& get_session() { return session_; }
    /// Includes the port once a connection has opened.
    [[nodiscard]] const Address& get_address() const { return address_; }

private:
    /// The first attempt at `address_`, which is not repeated if it fails.
    struct Connecting {};
    struct Connected {
        /// Since when race packets have been tunnelled with no message in return.
        std::optional<Time> silent_since;
    };
    struct Reconnecting {
        Time lost_at{};
        Time next_attempt_at{};
    };

    void open_channel();
    void close_channel();
    void fail_connection(Failure failure);
    void handle_open(const PeerIdentity& peer);
    void handle_message(BytesView bytes, Time now);
    void handle_close(const std::string& reason, Time now);
    void follow_redirect(const std::string& target);
    void detect_silence(Time now);
    void update_backup_channels(Time now);
    void reconnect_if_due(Time now);
    void flush_outgoing();

    Transport& transport_;
    Address address_;
    KnownServers& known_servers_;
    Session session_;
    std::variant<Connecting, Connected, Reconnecting, Failure> state_;
    std::unique_ptr<ControlChannel> channel_;
    std::unique_ptr<DatagramSocket> socket_;
    Address socket_peer_;
    BackupChannels::Server verified_server_;
    std::optional<BackupChannels> backup_channels_;
    Time last_update_time_{};
    int redirect_count_ = 0;
};

}  // namespace stampede::client
