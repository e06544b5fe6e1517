#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/game/shard_messages.hpp"
#include "server/model/fleet_update.hpp"

namespace stampede::server {

/// The index of lobbies: their codes, shards and occupancy, here and on the fleet's other servers.
class LobbyDirectory {
public:
    static constexpr int quick_seats = 8;
    /// Racers and spectators together.
    static constexpr int max_members = 320;
    static constexpr std::size_t max_list_length = 100;

    /// Time for a player to receive `Joined` and send a first packet.
    static constexpr Time entry_margin = 400ms;

    struct Entry {
        protocol::LobbyListing listing;
        bool listed = false;
        std::size_t shard_index = 0;
        int member_count = 0;
        /// Members who have a connection.
        int connected_count = 0;
        int spectator_count = 0;
        /// Viewers are not members.
        int viewer_count = 0;
        /// Keeps an empty lobby open until the last record of its cup is stored.
        bool has_unsaved_cup = false;
        std::set<PlayerKey> kicked_keys;
        /// `entry_deadline`, `waiting_players` and `starter_count` are from the latest `event::LobbySummary`.
        Time entry_deadline = never;
        std::vector<PlayerKey> waiting_players;
        int starter_count = 0;

        /// Includes members whose `Enter` is in flight.
        [[nodiscard]] int count_racers() const { return member_count - spectator_count; }
        /// Whether a player who is sent there at `now` will be in its next race to start.
        [[nodiscard]] bool accepts_entries(Time now) const { return now + entry_margin < entry_deadline; }
        /// The members who are certain to be in that race.
        [[nodiscard]] int count_committed() const {
            return starter_count + static_cast<int>(waiting_players.size());
        }
    };

    explicit LobbyDirectory(std::size_t shard_count) : shard_loads_(shard_count) {}

    /// Puts a lobby on the shard that has the fewest.
    LobbyId add_lobby(const LobbyConfig& config);
    void remove_lobby(LobbyId id);
    void apply_summary(const event::LobbySummary& summary);
    void adjust_member_counts(LobbyId id, int member_delta, int connected_delta);
    /// Replaces what is known of the other servers' lobbies.
    void set_remote_lobbies(std::vector<FleetLobby> lobbies);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool contains(LobbyId id) const { return entries_.contains(id); }
    [[nodiscard]] Entry& at(LobbyId id) { return entries_.at(id); }
    [[nodiscard]] std::optional<LobbyId> find_by_code(const std::string& code) const;
    [[nodiscard]] const FleetLobby* find_remote_by_code(const std::string& code) const;
    /// A public lobby's code is not secret, so the limits on wrong codes do not apply to it.
    [[nodiscard]] bool is_public(const std::string& code) const;

    /// The quick lobby of this game that accepts entries, has `seat_count` free seats and has the most
    /// committed members; of equals, the oldest.
    [[nodiscard]] std::optional<LobbyId> match_quick_lobby(const protocol::QuickRace& game, int seat_count,
                                                           Time now) const;
    /// A lobby of this game on another server, if a player is likelier to find opponents there than here.
    [[nodiscard]] const FleetLobby* match_remote_lobby(const protocol::QuickRace& game) const;
    /// The lobbies that have `waiting_players`.
    [[nodiscard]] const std::set<LobbyId>& get_waiting_lobbies() const { return waiting_lobbies_; }

    /// The public lobbies of the whole fleet, busiest first.
    [[nodiscard]] protocol::LobbyList list_public_lobbies() const;
    /// This server's lobbies that can be joined, for the rest of the fleet.
    [[nodiscard]] std::vector<FleetLobby> list_fleet_lobbies() const;

private:
    LobbyId last_id_ = 0;
    std::unordered_map<LobbyId, Entry> entries_;
    std::unordered_map<std::string, LobbyId> lobby_ids_by_code_;
    /// Quick lobbies with players and a free seat. Matching scans only these.
    std::set<LobbyId> open_quick_lobby_ids_;
    std::set<LobbyId> waiting_lobbies_;
    std::vector<std::size_t> shard_loads_;
    std::map<std::string, FleetLobby> remote_lobbies_;
};

}  // namespace stampede::server
