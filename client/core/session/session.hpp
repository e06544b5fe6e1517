#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "client/core/session/lobby_membership.hpp"
#include "common/protocol/datagram_cipher.hpp"
#include "common/protocol/messages.hpp"
#include "common/protocol/signer.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

struct Credentials {
    /// Never null.
    std::shared_ptr<const protocol::Signer> signer;
    std::string name;
    bool is_bot = false;
    std::string password;
    /// Issued by the server for `password`; see `Login::access_token`.
    std::string access_token;
    /// The player has not chosen `name`, so a name that the server has stored for this key takes precedence.
    bool name_is_generated = false;
    std::optional<art::Appearance> appearance;
};

/// The client's protocol state machine for one server, across any number of connections. It has no socket or
/// clock: the caller supplies the received bytes and the time, and sends the result of `take_outgoing`.
class Session {
public:
    static constexpr std::size_t max_chat_history = 50;

    /// Received messages that the caller consumes.
    struct Inbox {
        /// The text of unsolicited refusals, and of refused requests other than a ReplayQuery.
        std::vector<std::string> notices;
        std::optional<protocol::LobbyList> lobbies;
        /// Never the reply to a superseded BoardQuery.
        std::optional<protocol::BoardPage> board;
        /// The reply to the latest ReplayQuery, or the text of its refusal.
        std::optional<Result<protocol::ReplayFile>> replay;
        std::deque<protocol::Chat> chat;
    };

    Session(Credentials credentials, KeySource key_source, protocol::DatagramCipherFactory make_cipher);

    /// The control channel has opened, to a peer verified as `server_identity`; see `Login::server`.
    void handle_open(std::string server_identity);
    /// The control channel has closed. A race continues over UDP.
    void handle_close();
    void handle_message(BytesView bytes, Time now);
    void handle_datagram(BytesView bytes, Time now);
    /// Handles a message from a backup channel to `server_identity`. If it is the Hello, returns the Login.
    std::optional<Bytes> handle_backup_message(BytesView bytes, const std::string& server_identity, Time now);
    /// Plays the ticks and queues the packet that are due. During a race, call it at least every 100 ms.
    void advance_to(Time now);
    [[nodiscard]] OutgoingTraffic take_outgoing() { return std::exchange(outgoing_, {}); }

    /// Leaves the current lobby for `destination`: a QuickRace, CreateLobby, JoinLobby or SoloRace. The
    /// session's first such request is not sent if the server has retained a seat that satisfies it.
    void request_lobby(protocol::ClientMessage destination);
    void leave_lobby();
    /// Sends any other request. While offline, up to 16 are deferred until the next login.
    void send_request(const protocol::ClientMessage& message);

    [[nodiscard]] Credentials& get_credentials() { return credentials_; }
    [[nodiscard]] bool is_online() const { return std::holds_alternative<LoggedIn>(connection_state_); }
    /// Increments at each login. A request that was unanswered at that point may have been lost.
    [[nodiscard]] int get_login_count() const { return login_count_; }
    /// The refusal that ended the last connection. `handle_open` clears it.
    [[nodiscard]] std::optional<protocol::Refusal> get_refusal() const;
    /// The reason that the requested lobby was refused or lost.
    [[nodiscard]] std::optional<std::string> get_join_error() const;
    /// The HOST:PORT[/CODE] of a pending redirect. The lobby request is repeated after the login there.
    [[nodiscard]] std::optional<std::string> take_redirect() {
        return std::exchange(redirect_, std::nullopt);
    }
    [[nodiscard]] const std::vector<std::string>& get_alternative_servers() const {
        return alternative_servers_;
    }
    /// From the last Welcome; see `Welcome::site_origin`.
    [[nodiscard]] const std::string& get_site_origin() const { return site_origin_; }
    /// The request that leads back to the current lobby. Empty outside a lobby, and after a solo race.
    [[nodiscard]] std::optional<protocol::ClientMessage> make_rejoin_request() const;
    /// The reason that the server is not saving runs or starting races; empty if it is healthy.
    [[nodiscard]] const std::string& get_status_notice() const { return status_notice_; }
    [[nodiscard]] Inbox& get_inbox() { return inbox_; }

    // These forward to the LobbyMembership, and are empty or null outside a lobby. A change of lobby
    // invalidates the references and pointers.
    [[nodiscard]] const std::optional<protocol::LobbyState>& get_lobby() const;
    [[nodiscard]] const protocol::LobbyState::Member* get_local_member() const;
    [[nodiscard]] const std::shared_ptr<RaceReplica>& get_race() const;
    [[nodiscard]] const std::optional<protocol::RunSaved>& get_saved_run() const;
    [[nodiscard]] const RaceLink* get_link() const;
    [[nodiscard]] std::optional<Time> get_server_time(Time now) const;

private:
    struct Disconnected {};
    struct LoggingIn {
        std::string server_identity;
    };
    struct LoggedIn {};
    struct Refused {
        protocol::Refusal refusal;
    };
    using ConnectionState = std::variant<Disconnected, LoggingIn, LoggedIn, Refused>;

    struct NoLobby {};
    /// `destination` is sent at each login until it is answered.
    struct Joining {
        protocol::ClientMessage destination;
    };
    /// The server has retained a seat from an earlier process, and its Joined has not arrived yet.
    struct AwaitingRetainedSeat {
        protocol::ClientMessage destination;
        /// The seat's last saved run, which may arrive before the Joined.
        std::optional<protocol::RunSaved> saved_run;
    };
    struct InLobby {
        LobbyMembership membership;
        /// In a retained seat, the request to compare with the first LobbyState.
        std::optional<protocol::ClientMessage> unchecked_destination;
    };
    struct JoinFailed {
        std::string reason;
    };
    using MembershipState = std::variant<NoLobby, Joining, AwaitingRetainedSeat, InLobby, JoinFailed>;

    void handle_hello(const protocol::Hello& hello);
    [[nodiscard]] protocol::Login make_login(BytesView nonce, const std::string& server_identity) const;
    void handle_welcome(const protocol::Welcome& welcome);
    void handle_refusal(protocol::Refusal refusal, protocol::RequestId request_id);
    void handle_joined(const protocol::Joined& joined, protocol::RequestId request_id);
    void handle_redirect(protocol::Redirect redirect, protocol::RequestId request_id);
    void handle_lobby_state(protocol::LobbyState lobby);
    void handle_run_saved(protocol::RunSaved saved_run);
    void handle_chat(protocol::Chat chat);
    /// Reconciles `membership_state_` with the server's after a login.
    void restore_membership(bool has_seat);
    void send_lobby_request(const protocol::ClientMessage& destination);
    void set_membership_state(MembershipState state);
    /// The lobby request that is not yet known to be satisfied, or null.
    [[nodiscard]] protocol::ClientMessage* find_pending_destination();
    [[nodiscard]] LobbyMembership* find_membership();
    [[nodiscard]] const LobbyMembership* find_membership() const;

    Credentials credentials_;
    KeySource key_source_;
    protocol::DatagramCipherFactory make_cipher_;

    ConnectionState connection_state_;
    int login_count_ = 0;
    std::vector<std::string> alternative_servers_;
    std::string site_origin_;
    std::string status_notice_;
    std::optional<std::string> redirect_;

    MembershipState membership_state_;
    /// Once true, a seat that the server retains is this process's own, and not an earlier one's.
    bool has_joined_before_ = false;

    /// Ids increase, so a reply with a lower id than the latest request of its kind is to a superseded one.
    protocol::RequestId last_request_id_ = 0;
    protocol::RequestId lobby_request_id_ = 0;
    protocol::RequestId replay_request_id_ = 0;
    /// The id of the first request for `board_query_`, so that a retry does not invalidate a slow reply.
    protocol::RequestId board_request_id_ = 0;
    std::optional<protocol::BoardQuery> board_query_;
    std::vector<Bytes> deferred_requests_;

    Inbox inbox_;
    OutgoingTraffic outgoing_;
};

}  // namespace stampede::client
