#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "server/model/player_store.hpp"
#include "server/storage/database_reader.hpp"
#include "server/storage/record_writer.hpp"

namespace stampede::server {

/// Implements `PlayerStore` with a reader thread for queries and a writer thread for records.
class LeaderboardService : public PlayerStore {
public:
    /// Schedules a function on the control thread. It is called from the reader and writer threads.
    using Post = std::function<void(std::move_only_function<void()>)>;

    /// `callbacks` are called on the control thread.
    LeaderboardService(const RecordWriter::Config& config, Post post,
                       const RecordWriter::Callbacks& callbacks);

    void look_up_player(const PlayerKey& key, const std::string& name,
                        Callback<PlayerLookupResult> callback) override;
    void read_board(const protocol::BoardQuery& query, const PlayerKey& key,
                    Callback<protocol::BoardPage> callback) override;
    void read_run(const std::string& id, Callback<StoredReplay> callback) override;
    void locate_lobby(const std::string& code, Callback<std::string> callback) override;
    void read_cup_table(const std::string& cup_id, Callback<CupTable> callback) override;
    void find_resumable_cup(const std::string& code, Callback<std::optional<CupRecord>> callback) override;
    void save_record(Record record) override;
    [[nodiscard]] std::uint64_t get_daily_seed() const override;

    void read_fleet_update(Callback<FleetUpdate> callback);
    [[nodiscard]] RecordWriter& get_writer() { return writer_; }

private:
    template <typename Value, typename Query>
    void submit_query(Callback<Value> callback, Query query_function);

    void cache_access_rules(const AccessRules& rules);

    RecordWriter::Config config_;
    Post post_;
    /// Used on the reader's thread only.
    std::optional<AccessRules> cached_access_rules_;
    DatabaseReader reader_;
    RecordWriter writer_;
};

}  // namespace stampede::server
