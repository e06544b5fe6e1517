#include "server/control/connection_manager.hpp"

#include <utility>

#include "common/crypto/crypto.hpp"
#include "common/util/assert.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

using Reason = protocol::Refusal::Reason;

constexpr std::size_t nonce_size = 32;

}  // namespace

void ConnectionManager::handle_connect(std::shared_ptr<Connection> connection, ClientAddress origin,
                                       Time now) {
    const ConnectionId id = connection->get_id();
    STAMPEDE_ASSERT(!clients_.contains(id));
    Bytes nonce = generate_random_bytes(nonce_size);
    connection->send_message(protocol::Hello{.nonce = nonce});
    clients_[id] = {std::move(connection), std::move(origin), AwaitingLogin{std::move(nonce)}};
    deadlines_[id] = now + login_timeout;
}

std::optional<ClientRequest> ConnectionManager::handle_message(ConnectionId id, BytesView bytes, Time now) {
    now_ = now;
    const auto found = clients_.find(id);
    if (found == clients_.end()) return std::nullopt;
    Client& client = found->second;
    const auto* logged_in = std::get_if<LoggedIn>(&client.state);

    auto envelope = protocol::decode_client_message(bytes);
    // A race packet gets here only if it was in flight when the connection's route changed.
    if (envelope &&
        (logged_in != nullptr || std::holds_alternative<Visiting>(client.state) ||
         std::holds_alternative<Backup>(client.state)) &&
        std::holds_alternative<protocol::TunnelledPacket>(envelope->message))
        return std::nullopt;
    if (!envelope) {
        close_connection(id, {Reason::login, "That was not a valid Stampede message."});
    } else if (!client.request_limit.try_acquire(now)) {
        close_connection(id, {Reason::login, "Too many requests: the limit is 20 a second."});
    } else if (logged_in != nullptr || std::holds_alternative<Visiting>(client.state)) {
        return ClientRequest{client.connection, logged_in != nullptr ? logged_in->player : nullptr,
                             std::move(envelope->message), envelope->request_id, client.origin.address};
    } else if (auto* login = std::get_if<protocol::Login>(&envelope->message);
               login != nullptr && std::holds_alternative<AwaitingLogin>(client.state)) {
        begin_login(client, std::move(*login));
    } else {
        close_connection(id, {Reason::login, "Log in first, and wait for the welcome."});
    }
    return std::nullopt;
}

void ConnectionManager::begin_login(Client& client, protocol::Login login) {
    const ConnectionId id = client.connection->get_id();
    const auto access_token =
        authenticator_.check_login(login, std::get<AwaitingLogin>(client.state).nonce, client.origin, now_);
    if (!access_token) return close_connection(id, access_token.error());
    if (login.is_backup) return admit_backup(client, login);
    if (login.name.empty()) {
        client.state = Visiting{};
        return client.connection->send_message(
            protocol::Welcome{.access_token = *access_token, .site_origin = client.origin.site_origin});
    }
    login.name = *parse_player_name(login.name);
    client.state = AwaitingLookup{login, *access_token};
    deadlines_[id] = now_ + lookup_timeout;
    // A player who is returning to a run cannot wait for the database.
    if (const Player* player = players_.find_player(login.key);
        player != nullptr && (player->identity.name == login.name || login.name_is_generated))
        return finish_login(id,
                            PlayerStore::PlayerLookupResult{player->identity.name, player->identity.level});
    store_.look_up_player(login.key, login.name, std::bind_front(&ConnectionManager::finish_login, this, id));
}

void ConnectionManager::admit_backup(Client& client, const protocol::Login& login) {
    const ConnectionId id = client.connection->get_id();
    Player* player = players_.find_player(login.key);
    if (player == nullptr || player->membership.lobby == 0)
        return close_connection(id, {Reason::login, "A backup connection needs a seat in a lobby."});
    if (backup_count_ >= max_backup_count || router_.is_overloaded())
        return close_connection(id, {Reason::full, "The server takes no more backup connections."});
    if (const auto& backups = player->membership.backups; backups.size() == protocol::max_backup_connections)
        close_connection(backups.front()->get_id(),
                         {Reason::replaced, "A newer backup connection has replaced this one."});
    ++backup_count_;
    client.state = Backup{login.key};
    deadlines_.erase(id);
    client.connection->mark_logged_in();
    router_.attach_backup(*player, client.connection, login.ticket);
}

void ConnectionManager::finish_login(ConnectionId id, Result<PlayerStore::PlayerLookupResult> lookup) {
    const auto found = clients_.find(id);
    if (found == clients_.end() || !std::holds_alternative<AwaitingLookup>(found->second.state)) return;
    Client& client = found->second;
    AwaitingLookup pending = std::get<AwaitingLookup>(client.state);
    protocol::Login& login = pending.login;
    if (lookup && (login.name_is_generated || lookup->is_name_replaced) && !lookup->name.empty()) {
        login.name = lookup->name;
        lookup->suggestion.clear();
    }
    if (router_.is_overloaded()) return close_connection(id, {Reason::full, LobbyRouter::overload_message});
    if (const auto refusal = admission_.check_admission(login, lookup, client.origin, now_))
        return close_connection(id, *refusal);
    // Without the database, a generated name might replace a chosen one. A new player is stored with their
    // first run.
    if (lookup ? lookup->name != login.name : !login.name_is_generated)
        store_.save_record(NameClaim{login.key, login.name});
    admit_player(client, pending, lookup ? std::optional(lookup->level) : std::nullopt);
}

void ConnectionManager::admit_player(Client& client, const AwaitingLookup& pending,
                                     std::optional<int> level) {
    const protocol::Login& login = pending.login;
    if (const Player* previous = players_.find_player(login.key);
        previous != nullptr && previous->connection) {
        // `level` may be a copy of the placeholder of the player whom this removes.
        if (!previous->identity.is_level_known) level.reset();
        close_connection(previous->connection->get_id(),
                         {Reason::replaced, "This profile has connected from somewhere else."});
    }
    Player& player = players_.register_player(login.key, login.name, level);
    player.identity.bot = login.bot;
    player.identity.appearance = login.appearance;
    player.is_browser = !client.origin.page_origin.empty();
    player.connection = client.connection;
    player.address = client.origin.address;
    client.state = LoggedIn{&player};
    deadlines_.erase(client.connection->get_id());
    client.connection->mark_logged_in();

    player.send_message(protocol::Welcome{login.name, player.membership.lobby != 0, alternative_servers_,
                                          pending.new_access_token, client.origin.site_origin});
    if (!status_notice_.empty()) player.send_message(protocol::StatusNotice{status_notice_});
    router_.report_reconnect(player, login.ticket);
}

void ConnectionManager::handle_disconnect(ConnectionId id) {
    deadlines_.erase(id);
    const auto client = clients_.extract(id);
    if (const auto* backup = client ? std::get_if<Backup>(&client.mapped().state) : nullptr) {
        --backup_count_;
        if (Player* player = players_.find_player(backup->key)) router_.detach_backup(*player, id);
    }
    if (client && std::holds_alternative<Visiting>(client.mapped().state)) on_visitor_disconnect_(id);
    const auto* logged_in = client ? std::get_if<LoggedIn>(&client.mapped().state) : nullptr;
    if (logged_in == nullptr) return;
    Player& player = *logged_in->player;
    STAMPEDE_ASSERT(player.connection == client.mapped().connection);
    player.connection.reset();
    router_.report_disconnect(player);
    players_.remove_if_inactive(player);
}

void ConnectionManager::set_visitor_deadline(ConnectionId id, Time deadline) {
    if (deadline == never) {
        deadlines_.erase(id);
    } else {
        deadlines_.try_emplace(id, deadline);
    }
}

void ConnectionManager::enforce_timeouts(Time now) {
    now_ = now;
    for (const auto& [id, deadline] : auto(deadlines_)) {
        if (deadline > now) continue;
        if (std::holds_alternative<AwaitingLookup>(clients_.at(id).state)) {
            finish_login(id, make_error("the player lookup timed out"));
        } else {
            close_connection(id, {Reason::login, "No login arrived in time."});
        }
    }
}

void ConnectionManager::close_connection(ConnectionId id, const protocol::Refusal& refusal) {
    Connection& connection = *clients_.at(id).connection;
    // First, so that no message from the lobby follows the refusal.
    connection.set_route({});
    connection.send_message(refusal);
    connection.close();
    handle_disconnect(id);
}

void ConnectionManager::close_all_connections(const protocol::Refusal& refusal) {
    while (!clients_.empty()) close_connection(clients_.begin()->first, refusal);
}

void ConnectionManager::set_status_notice(std::string_view text) {
    if (std::exchange(status_notice_, text) != text)
        players_.broadcast_message(protocol::StatusNotice{status_notice_});
}

}  // namespace stampede::server
