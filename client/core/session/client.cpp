#include "client/core/session/client.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "common/protocol/login.hpp"

namespace stampede::client {

Client::Client(Transport& transport, Address address, Credentials credentials, KnownServers& known_servers,
               KeySource key_source)
    : transport_(transport),
      address_{std::move(address.host), address.port},
      known_servers_(known_servers),
      session_(std::move(credentials), std::move(key_source), transport.get_cipher_factory()) {
    open_channel();
}

Client::~Client() {
    session_.leave_lobby();
    flush_outgoing();
}

void Client::retry_connection() {
    state_ = Connecting{};
    open_channel();
}

void Client::retry_after_timeout() {
    if (const Failure* failure = get_failure(); failure != nullptr && failure->is_timeout)
        state_ = Reconnecting{last_update_time_, last_update_time_};
}

void Client::open_channel() {
    channel_ = transport_.open_control_channel(
        address_, {.on_open = [this](const PeerIdentity& peer) { handle_open(peer); },
                   .on_message = [this](BytesView bytes, Time now) { handle_message(bytes, now); },
                   .on_close = [this](const std::string& reason, Time now) { handle_close(reason, now); }});
}

void Client::close_channel() {
    channel_.reset();
    session_.handle_close();
}

void Client::fail_connection(Failure failure) {
    state_ = std::move(failure);
    backup_channels_.reset();
    close_channel();
}

void Client::handle_open(const PeerIdentity& peer) {
    address_.port = peer.endpoint.port;
    auto server_identity = peer.page_origin.empty() ? known_servers_.check_certificate(
                                                          address_, peer.fingerprint, peer.is_certified)
                                                    : protocol::make_origin_identity(peer.page_origin);
    if (!server_identity) {
        fail_connection({.text = server_identity.error(), .changed_certificate = peer});
        return;
    }
    // The socket survives a reconnect to the same endpoint, since a race may be using it.
    if (std::exchange(socket_peer_, peer.endpoint) != peer.endpoint)
        socket_ = transport_.open_datagram_socket(socket_peer_);
    Credentials& credentials = session_.get_credentials();
    if (credentials.password.empty()) credentials.password = known_servers_.get_password(address_);
    // The server limits wrong passwords per token, so a token is sent only with the password that earned it.
    if (auto token = known_servers_.get_access_token(address_, credentials.password); !token.empty())
        credentials.access_token = std::move(token);
    verified_server_ = {address_, peer.fingerprint, *server_identity};
    session_.handle_open(std::move(*server_identity));
}

void Client::handle_message(BytesView bytes, Time now) {
    const bool was_online = session_.is_online();
    session_.handle_message(bytes, now);
    if (session_.is_online()) state_ = Connected{};
    if (session_.is_online() && !was_online) {
        const Credentials& credentials = session_.get_credentials();
        known_servers_.record_login(address_, credentials.password, credentials.access_token);
    }
    if (session_.get_lobby()) redirect_count_ = 0;
    flush_outgoing();

    if (const auto refusal = session_.get_refusal()) {
        fail_connection({.text = refusal->text, .refusal = refusal});
    } else if (const auto target = session_.take_redirect()) {
        follow_redirect(*target);
    }
}

void Client::follow_redirect(const std::string& target) {
    const auto address = parse_address(target);
    if (!address || ++redirect_count_ > max_redirects) {
        fail_connection(
            {"The servers of this fleet keep sending you on. Their host should check --public-address."});
        return;
    }
    close_channel();
    address_ = *address;
    retry_connection();
}

void Client::handle_close(const std::string& reason, Time now) {
    if (std::holds_alternative<Connecting>(state_)) {
        fail_connection({reason});
        return;
    }
    close_channel();
    const auto* reconnecting = std::get_if<Reconnecting>(&state_);
    const Time lost_at = reconnecting != nullptr ? reconnecting->lost_at : now;
    // The delay is half of the outage so far: zero at first, and then growing exponentially up to its limit.
    state_ = Reconnecting{lost_at, now + std::min((now - lost_at) / 2, max_reconnect_delay)};
}

void Client::update(Time now) {
    const bool was_suspended = now - std::exchange(last_update_time_, now) > max_update_interval;
    if (get_failure() != nullptr) return;
    if (socket_)
        socket_->receive_datagrams([&](BytesView datagram) { session_.handle_datagram(datagram, now); });
    session_.advance_to(now);
    update_backup_channels(now);
    flush_outgoing();
    detect_silence(now);
    if (was_suspended && std::holds_alternative<Reconnecting>(state_)) state_ = Reconnecting{now, now};
    reconnect_if_due(now);
}

void Client::update_backup_channels(Time now) {
    if (backup_channels_ && !backup_channels_->is_current()) backup_channels_.reset();
    const RaceLink* link = session_.get_link();
    if (!session_.is_online() || link == nullptr || !link->needs_backup_channels()) return;
    // A viewer has no seat to attach them to.
    if (session_.get_credentials().name.empty()) return;
    if (!backup_channels_) backup_channels_.emplace(transport_, session_, verified_server_);
    backup_channels_->update(now);
}

void Client::detect_silence(Time now) {
    auto* connected = std::get_if<Connected>(&state_);
    if (connected == nullptr) return;
    const RaceLink* link = session_.get_link();
    if (link == nullptr || !link->is_udp_down(now)) {
        connected->silent_since.reset();
    } else if (!connected->silent_since) {
        connected->silent_since = now;
    } else if (now - *connected->silent_since > silence_timeout) {
        handle_close({}, now);
    }
}

void Client::reconnect_if_due(Time now) {
    auto* reconnecting = std::get_if<Reconnecting>(&state_);
    if (reconnecting == nullptr) return;
    const RaceLink* link = session_.get_link();
    const Time last_contact =
        std::max(reconnecting->lost_at, link != nullptr ? link->get_last_receive_time() : Time{});
    if (now - last_contact > (socket_ ? reconnect_timeout : protocol::browser_seat_timeout)) {
        fail_connection(
            {.text = std::format(
                 "The connection to {} was lost, and it does not answer. Check your network, or try again later.",
                 address_.format_authority()),
             .is_timeout = true});
    } else if (now >= reconnecting->next_attempt_at) {
        reconnecting->next_attempt_at = now + silence_timeout;
        close_channel();
        open_channel();
    }
}

void Client::flush_outgoing() {
    OutgoingTraffic outgoing = session_.take_outgoing();
    for (const Bytes& datagram : outgoing.datagrams) {
        if (socket_) socket_->send_datagram(datagram);
    }
    for (const Bytes& message : outgoing.backup_messages) {
        if (backup_channels_) backup_channels_->send_message(message);
    }
    for (Bytes& message : outgoing.messages) {
        if (channel_) channel_->send_message(std::move(message));
    }
}

}  // namespace stampede::client
