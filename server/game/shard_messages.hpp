// The messages between the control plane, which tracks the players, and the shards, which run the lobbies.
// They share no other state, so each has its own thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "server/game/message_queue.hpp"
#include "server/model/connection.hpp"
#include "server/model/identifiers.hpp"
#include "server/model/records.hpp"

namespace stampede::server {

struct PlayerIdentity {
    PlayerKey key;
    std::string name;
    bool bot = false;
    int level = initial_level;
    /// False after a login without the database, whose stored level must then not be overwritten.
    bool is_level_known = true;
    std::optional<art::Appearance> appearance;
};

struct LobbyConfig {
    std::string code;
    protocol::LobbyKind kind = protocol::LobbyKind::quick;
    protocol::LobbySettings settings;
    /// Whether `settings.seed` is the daily seed.
    bool daily = false;
    /// The keys of a stored run to race against.
    std::optional<sim::KeyLog> ghost;
    std::string ghost_name;
    std::string ghost_run_id;
    /// The ghost's version of the rules; nothing for the current one.
    std::optional<sim::RulesVersion> rules_version;
};

/// From the control plane to a lobby.
namespace command {

struct Close {};

/// A player joins, or returns on a new connection.
struct Enter {
    PlayerIdentity player;
    std::shared_ptr<Connection> connection;
    /// Echoed in `Joined`.
    protocol::RequestId request_id = 0;
    protocol::TicketId held_ticket = 0;
    bool spectate = false;
    /// In a quick lobby, the countdown starts by then even if others are not ready.
    Time countdown_deadline = never;
    Time seat_timeout = protocol::seat_timeout;
};

/// Adds a connection that duplicates the race packets of the seat with `ticket`.
struct AttachBackup {
    PlayerKey key;
    std::shared_ptr<Connection> connection;
    protocol::TicketId ticket = 0;
};

struct DetachBackup {
    ConnectionId connection = 0;
};

/// The player's connection has closed. The seat is kept for `Enter::seat_timeout`.
struct Disconnect {
    PlayerKey key;
};

struct Request {
    PlayerKey key;
    protocol::ClientMessage message;
    /// Echoed in a `Refusal`.
    protocol::RequestId request_id = 0;
};

/// Opens a cup in a standing lobby, unless it has one that is not over.
struct OpenScheduledCup {
    protocol::CupSettings settings;
};

/// Continues a stored cup in a lobby that has none.
struct ResumeCup {
    CupRecord record;
};

}  // namespace command

struct ShardCommand {
    LobbyId lobby = 0;
    /// A LobbyConfig opens the lobby.
    std::variant<LobbyConfig, command::Close, command::Enter, command::AttachBackup, command::DetachBackup,
                 command::Disconnect, command::Request, command::OpenScheduledCup, command::ResumeCup,
                 CupTable>
        body;
};

/// From a lobby to the control plane.
namespace event {

/// The lobby has removed a member: kicked, or disconnected for `protocol::seat_timeout`.
struct MemberEjected {
    LobbyId lobby = 0;
    PlayerKey key;
    bool kicked = false;
};

struct LobbySummary {
    LobbyId lobby = 0;
    protocol::LobbyListing listing;
    bool listed = false;
    int spectator_count = 0;
    /// Whoever enters before then is in the next race to start; `never` between races.
    Time entry_deadline = never;
    /// In a quick lobby: the members who are ready and have no race.
    std::vector<PlayerKey> waiting_players;
    /// The members who are in the lobby's current race.
    int starter_count = 0;

    bool operator==(const LobbySummary&) const = default;
};

struct RecordProduced {
    LobbyId lobby = 0;
    protocol::RaceNumber race = 0;
    Record record;
    /// False for the `LevelChange` of a player whose stored level is not known.
    bool should_store = true;
};

}  // namespace event

using ShardEvent = std::variant<event::MemberEjected, event::LobbySummary, event::RecordProduced>;

/// The queues between the control plane and one shard.
struct ShardChannel {
    /// While it is full, the control plane refuses logins and all requests but `Leave`.
    MessageQueue<ShardCommand> commands;
    /// While it is full, the shard starts no race.
    MessageQueue<ShardEvent> events;
};

}  // namespace stampede::server
