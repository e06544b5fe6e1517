#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/util/result.hpp"
#include "server/model/records.hpp"

namespace stampede::server {

/// The control plane's interface to the leaderboard. No call blocks. Each callback runs later, on the control
/// thread, and gets an error if the database is unreachable.
class PlayerStore {
public:
    template <typename Value>
    using Callback = std::function<void(Result<Value>)>;

    struct PlayerLookupResult {
        /// The name on record for this key; empty for a new player.
        std::string name;
        int level = initial_level;
        bool banned = false;
        /// Set if the name asked for is someone else's: one that is free.
        std::string suggestion;
        /// The host has replaced the name asked for, so the player gets `name`.
        bool is_name_replaced = false;
    };

    struct StoredReplay {
        std::string name;
        Bytes replay;
        /// The id of the run or, if it is a ghost, of its original.
        std::string source_run_id;
    };

    virtual ~PlayerStore() = default;

    virtual void look_up_player(const PlayerKey& key, const std::string& name,
                                Callback<PlayerLookupResult> callback) = 0;
    virtual void read_board(const protocol::BoardQuery& query, const PlayerKey& key,
                            Callback<protocol::BoardPage> callback) = 0;
    virtual void read_run(const std::string& id, Callback<StoredReplay> callback) = 0;
    /// HOST:PORT of the other server of the fleet that holds this lobby.
    virtual void locate_lobby(const std::string& code, Callback<std::string> callback) = 0;
    virtual void read_cup_table(const std::string& cup_id, Callback<CupTable> callback) = 0;
    /// The undecided cup that the lobby `code` last had, if it may still be resumed.
    virtual void find_resumable_cup(const std::string& code, Callback<std::optional<CupRecord>> callback) = 0;

    /// Stores `record`, retrying indefinitely. A stored run is reported to `ControlPlane::handle_receipt`.
    virtual void save_record(Record record) = 0;
    [[nodiscard]] virtual std::uint64_t get_daily_seed() const = 0;
};

}  // namespace stampede::server
