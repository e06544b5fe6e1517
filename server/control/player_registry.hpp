#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/util/rate_limit.hpp"
#include "server/game/shard_messages.hpp"

namespace stampede::server {

/// A player who is connected, or who still has a seat in a lobby.
struct Player {
    /// The state that is reset when the player leaves a lobby.
    struct Membership {
        /// 0 outside a lobby.
        LobbyId lobby = 0;
        /// The player last asked to watch, which holds if their seat expires just as they reconnect.
        bool is_spectating = false;
        /// The race of each run that is not stored yet, by run id.
        std::map<std::string, protocol::RaceNumber> unsaved_runs;
        std::optional<protocol::RunSaved> last_saved_run;
        /// When the last run was recorded.
        Time finished_at = Time::min();
        /// The backup connections, oldest first.
        std::vector<std::shared_ptr<Connection>> backups;
    };

    PlayerIdentity identity;
    /// Null while disconnected.
    std::shared_ptr<Connection> connection;
    std::string address;
    bool is_browser = false;
    Membership membership;

    /// The id of the lobby request that is not answered yet, or 0.
    protocol::RequestId lobby_request_id = 0;
    /// Counts lobby requests, so that a slow lookup for a superseded one is discarded.
    std::uint64_t lobby_request_count = 0;
    /// The player asked for a quick race and not for this lobby, so may be moved to another.
    bool is_matchmade = false;
    Time countdown_deadline{};

    RateLimit chat_limit{5, 2s};
    /// Lower than the address's limit, so that one player cannot exhaust that.
    RateLimit wrong_code_limit{20, 10s};

    void send_message(const protocol::ServerMessage& message, protocol::RequestId request_id = 0) const {
        if (connection) connection->send_message(message, request_id);
    }
    /// Answers the pending lobby request, if there is one, with a `no_lobby` refusal.
    void refuse_lobby(std::string text);
};

/// The players of this server, by key and by name.
class PlayerRegistry {
public:
    /// Adds the player with `key` unless present, and reserves `name` for them. `level` is unset without
    /// the database.
    Player& register_player(const PlayerKey& key, const std::string& name, std::optional<int> level);
    /// Removes `player` if they have neither a connection nor a lobby.
    void remove_if_inactive(const Player& player);

    [[nodiscard]] Player* find_player(const PlayerKey& key);
    /// Whether a player other than `key` has `name`, ignoring case and confusable characters.
    [[nodiscard]] bool is_name_taken(const std::string& name, const PlayerKey& key) const;
    void broadcast_message(const protocol::ServerMessage& message) const;
    [[nodiscard]] std::size_t size() const { return players_.size(); }

private:
    void release_name(const Player& player);

    std::unordered_map<PlayerKey, Player> players_;
    /// Has each name under its case-folded form and its skeleton.
    std::unordered_map<std::string, PlayerKey> keys_by_name_;
};

}  // namespace stampede::server
