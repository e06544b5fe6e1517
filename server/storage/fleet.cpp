#include "server/storage/fleet.hpp"

#include <chrono>
#include <format>
#include <utility>

#include "server/storage/access.hpp"

namespace stampede::server {
namespace {

constexpr Time heartbeat_interval = 2s;
/// Long enough for a missed heartbeat.
constexpr std::chrono::seconds heartbeat_timeout = 6s;
/// The rows of a server that was killed are deleted by the next one to start after this long.
constexpr std::chrono::seconds server_expiry = 60s;

struct LobbyRow {
    std::string address;
    std::string code;
    protocol::LobbyKind kind;
    sim::Mode mode;
    sim::Difficulty difficulty;
    int racers;
    int seats;
    bool racing;
    bool listed;
};

/// An SQL condition for the live servers other than the one whose id is $1.
std::string make_live_peer_condition(const sql::Database& database) {
    return std::format("id <> $1 AND seen_at >= {} - {}", database.get_dialect().current_time,
                       heartbeat_timeout.count());
}

}  // namespace

bool FleetPublisher::send_heartbeat(sql::Database& database) const {
    const char* const now = database.get_dialect().current_time;
    if (database.query_optional<std::string>(
            std::format("UPDATE servers SET seen_at = {} WHERE id = $1 RETURNING id", now), {self_.id}))
        return true;
    // A SQLite file has one game server, so any other row is from a process that was killed.
    database.execute_statement(
        is_shared_ ? std::format("DELETE FROM servers WHERE seen_at < {} - {}", now, server_expiry.count())
                   : "DELETE FROM servers");
    database.execute_statement("DELETE FROM lobbies WHERE server NOT IN (SELECT id FROM servers)");
    database.execute_statement(std::format("INSERT INTO servers VALUES ($1, $2, {})", now),
                               {self_.id, self_.address});
    return false;
}

void FleetPublisher::publish_lobbies(sql::Database& database, const std::vector<FleetLobby>& lobbies,
                                     Time now) {
    std::map<std::string, FleetLobby> current;
    for (const FleetLobby& lobby : lobbies) current[lobby.listing.code] = lobby;
    const bool heartbeat_due = (is_shared_ || !current.empty()) && now >= next_heartbeat_at_;
    if (published_ == current && !heartbeat_due) return;

    auto previous = std::exchange(published_, std::nullopt);
    const auto contains_unchanged = [](const std::map<std::string, FleetLobby>& lobbies_by_code,
                                       const FleetLobby& lobby) {
        const auto found = lobbies_by_code.find(lobby.listing.code);
        return found != lobbies_by_code.end() && found->second == lobby;
    };
    database.run_write_transaction([&] {
        if (!send_heartbeat(database) || !previous) {
            database.execute_statement("DELETE FROM lobbies WHERE server = $1", {self_.id});
            previous.emplace();
        }
        for (const auto& [code, lobby] : *previous) {
            if (!contains_unchanged(current, lobby))
                database.execute_statement("DELETE FROM lobbies WHERE server = $1 AND code = $2",
                                           {self_.id, code});
        }
        for (const auto& [code, lobby] : current) {
            if (contains_unchanged(*previous, lobby)) continue;
            const protocol::LobbyListing& listing = lobby.listing;
            database.execute_statement("INSERT INTO lobbies VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
                                       {self_.id, code, listing.kind, listing.mode, listing.difficulty,
                                        listing.racers, listing.seats, listing.racing, lobby.listed});
        }
    });
    published_ = std::move(current);
    next_heartbeat_at_ = now + heartbeat_interval;
}

void FleetPublisher::withdraw_server(sql::Database& database) const {
    database.run_write_transaction([&] {
        database.execute_statement("DELETE FROM lobbies WHERE server = $1", {self_.id});
        database.execute_statement("DELETE FROM servers WHERE id = $1", {self_.id});
    });
}

std::string find_game_server(sql::Database& database) {
    return database.query_optional<std::string>("SELECT address FROM servers ORDER BY seen_at DESC LIMIT 1")
        .value_or("");
}

std::string find_lobby_server(sql::Database& database, const std::string& code, const std::string& own_id) {
    return database
        .query_optional<std::string>(
            "SELECT address FROM lobbies JOIN servers ON id = server WHERE code = $2 AND " +
                make_live_peer_condition(database),
            {own_id, code})
        .value_or("");
}

FleetUpdate load_fleet_update(sql::Database& database, const std::string& own_id) {
    FleetUpdate update{.access = load_access_rules(database)};
    const std::string is_live_peer = make_live_peer_condition(database);
    update.servers = database.query_rows<std::string>(
        std::format("SELECT DISTINCT address FROM servers WHERE {} ORDER BY address", is_live_peer),
        {own_id});
    if (update.servers.empty()) return update;
    for (const LobbyRow& row : database.query_rows<LobbyRow>(
             "SELECT address, code, kind, mode, difficulty, racers, seats, racing, listed FROM lobbies"
             " JOIN servers ON id = server WHERE " +
                 is_live_peer,
             {own_id})) {
        update.lobbies.push_back(
            {row.address,
             {row.code, row.kind, row.mode, row.difficulty, row.racers, row.seats, row.racing},
             row.listed});
    }
    return update;
}

}  // namespace stampede::server
