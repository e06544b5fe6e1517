#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "server/control/admission_policy.hpp"
#include "server/control/authenticator.hpp"
#include "server/control/lobby_router.hpp"

namespace stampede::server {

/// A message from a client that has been welcomed.
struct ClientRequest {
    std::shared_ptr<Connection> connection;
    /// Null for a visitor, who logged in without a name.
    Player* player = nullptr;
    protocol::ClientMessage message;
    protocol::RequestId id = 0;
    /// The client's address, for rate limits.
    std::string address;

    void send_reply(const protocol::ServerMessage& reply) const { connection->send_message(reply, id); }
};

/// Takes each connection from `Hello` to `Welcome`, and binds it to its player until it closes.
class ConnectionManager {
public:
    /// Also the lifetime of a visitor's connection, unless it views a lobby.
    static constexpr Time login_timeout = 10s;
    /// If the database has not answered by then, the login is decided without it.
    static constexpr Time lookup_timeout = 2s;
    /// For the whole server, so that backup connections never take the descriptors of players.
    static constexpr int max_backup_count = 1'000;

    ConnectionManager(Authenticator& authenticator, AdmissionPolicy& admission, PlayerRegistry& players,
                      LobbyRouter& router, PlayerStore& store)
        : authenticator_(authenticator),
          admission_(admission),
          players_(players),
          router_(router),
          store_(store) {}

    void handle_connect(std::shared_ptr<Connection> connection, ClientAddress origin, Time now);
    /// Returns the message in `bytes` unless it belongs to the login, is invalid or exceeds the rate limit.
    [[nodiscard]] std::optional<ClientRequest> handle_message(ConnectionId id, BytesView bytes, Time now);
    void handle_disconnect(ConnectionId id);
    void enforce_timeouts(Time now);
    /// Closes the visitor's connection at `deadline` at the latest; `never` lifts its deadline.
    void set_visitor_deadline(ConnectionId id, Time deadline);
    /// `callback` is called when the connection of a visitor closes.
    void set_visitor_disconnect_callback(std::function<void(ConnectionId)> callback) {
        on_visitor_disconnect_ = std::move(callback);
    }

    /// Sends `refusal`, and closes the connection.
    void close_connection(ConnectionId id, const protocol::Refusal& refusal);
    void close_all_connections(const protocol::Refusal& refusal);

    /// The fleet's other servers, for `Welcome::alternatives`.
    void set_alternative_servers(std::vector<std::string> servers) {
        alternative_servers_ = std::move(servers);
    }
    /// Sends `text` to every player, now and at each login; an empty one withdraws the notice.
    void set_status_notice(std::string_view text);
    [[nodiscard]] std::size_t size() const { return clients_.size(); }

private:
    struct AwaitingLogin {
        Bytes nonce;
    };
    struct AwaitingLookup {
        protocol::Login login;
        std::string new_access_token;
    };
    struct Visiting {};
    struct LoggedIn {
        /// The registry keeps a player who has a connection.
        Player* player = nullptr;
    };

    /// See `Login::is_backup`.
    struct Backup {
        PlayerKey key;
    };

    struct Client {
        std::shared_ptr<Connection> connection;
        ClientAddress origin;
        std::variant<AwaitingLogin, AwaitingLookup, Visiting, LoggedIn, Backup> state;
        RateLimit request_limit{60, 50ms};
    };

    void begin_login(Client& client, protocol::Login login);
    void admit_backup(Client& client, const protocol::Login& login);
    void finish_login(ConnectionId id, Result<PlayerStore::PlayerLookupResult> lookup);
    void admit_player(Client& client, const AwaitingLookup& pending, std::optional<int> level);

    Authenticator& authenticator_;
    AdmissionPolicy& admission_;
    PlayerRegistry& players_;
    LobbyRouter& router_;
    PlayerStore& store_;
    std::unordered_map<ConnectionId, Client> clients_;
    /// One for each client that is not `LoggedIn`, a `Backup` or a viewer.
    std::map<ConnectionId, Time> deadlines_;
    std::vector<std::string> alternative_servers_;
    std::string status_notice_;
    int backup_count_ = 0;
    std::function<void(ConnectionId)> on_visitor_disconnect_ = [](ConnectionId) {};
    /// The latest time given, for the store's callbacks.
    Time now_{};
};

}  // namespace stampede::server
