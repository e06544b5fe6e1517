#include "server/leaderboard/service.hpp"

#include "server/leaderboard/cups.hpp"
#include "server/leaderboard/game_boards.hpp"
#include "server/leaderboard/history.hpp"
#include "server/leaderboard/players.hpp"
#include "server/leaderboard/recorder.hpp"
#include "server/storage/access.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {
namespace {

Board::Period to_board_period(protocol::BoardQuery::Span span, std::uint64_t daily_seed) {
    using Span = protocol::BoardQuery::Span;
    switch (span) {
        case Span::all: break;
        case Span::week: return Board::Week{get_week_start(get_current_date())};
        case Span::day: return Board::Day{get_current_date()};
        case Span::daily_course: return Board::Course{daily_seed};
        case Span::rating: return Board::SkillRating{};
    }
    return Board::AllTime{};
}

}  // namespace

LeaderboardService::LeaderboardService(const RecordWriter::Config& config, Post post,
                                       const RecordWriter::Callbacks& callbacks)
    : config_(config),
      post_(std::move(post)),
      reader_(config.location.database),
      writer_(config, store_records,
              {[this, on_stored = callbacks.on_stored](std::vector<Receipt> receipts) {
                   post_([on_stored, receipts = std::move(receipts)] { on_stored(receipts); });
               },
               [this, on_state_change = callbacks.on_state_change](StorageState state) {
                   post_([on_state_change, state] { on_state_change(state); });
               }}) {}

template <typename Value, typename Query>
void LeaderboardService::submit_query(Callback<Value> callback, Query query_function) {
    reader_.submit_query<Value>(std::move(query_function),
                                [this, callback = std::move(callback)](Result<Value>&& value) mutable {
                                    post_([callback = std::move(callback), value = std::move(value)] mutable {
                                        callback(std::move(value));
                                    });
                                });
}

void LeaderboardService::look_up_player(const PlayerKey& key, const std::string& name,
                                        Callback<PlayerLookupResult> callback) {
    submit_query(std::move(callback), [key, name](sql::Database& database) {
        return server::look_up_player(database, key, name);
    });
}

void LeaderboardService::read_board(const protocol::BoardQuery& query, const PlayerKey& key,
                                    Callback<protocol::BoardPage> callback) {
    const Board board{to_board_period(query.span, get_daily_seed()), query.mode, query.difficulty,
                      query.bots};
    submit_query(std::move(callback), [query, key, board](sql::Database& database) {
        return load_board_page(database, board, query,
                               find_player_by_key(database, key).value_or(PlayerInfo{}).id);
    });
}

void LeaderboardService::read_run(const std::string& id, Callback<StoredReplay> callback) {
    submit_query(std::move(callback), [id](sql::Database& database) -> Result<StoredReplay> {
        const auto run = find_run(database, id);
        if (!run) return make_error("This server has no such run. Check the link.");
        if (run->source) return StoredReplay{run->source->name, run->replay, run->source->run_id};
        return StoredReplay{run->name, run->replay, run->id};
    });
}

void LeaderboardService::locate_lobby(const std::string& code, Callback<std::string> callback) {
    submit_query(std::move(callback),
                 [code, own_id = config_.server.id](sql::Database& database) -> Result<std::string> {
                     std::string address = find_lobby_server(database, code, own_id);
                     if (address.empty()) return make_error("no other server has it");
                     return address;
                 });
}

void LeaderboardService::read_cup_table(const std::string& cup_id, Callback<CupTable> callback) {
    submit_query(std::move(callback), [cup_id](sql::Database& database) -> Result<CupTable> {
        auto cup = find_cup(database, cup_id, get_current_timestamp());
        if (!cup) return make_error("the cup is not stored yet");
        return std::move(cup->table);
    });
}

void LeaderboardService::find_resumable_cup(const std::string& code,
                                            Callback<std::optional<CupRecord>> callback) {
    submit_query(std::move(callback), [code](sql::Database& database) {
        return server::find_resumable_cup(database, code, get_current_timestamp());
    });
}

void LeaderboardService::read_fleet_update(Callback<FleetUpdate> callback) {
    submit_query(std::move(callback), [this](sql::Database& database) {
        FleetUpdate update = server::load_fleet_update(database, config_.server.id);
        cache_access_rules(update.access);
        return update;
    });
}

void LeaderboardService::cache_access_rules(const AccessRules& rules) {
    if (!sql::is_postgres(config_.location.database) || cached_access_rules_ == rules) return;
    // After a failure, the next poll tries again.
    if (write_access_cache(config_.location.data_directory, rules)) cached_access_rules_ = rules;
}

void LeaderboardService::save_record(Record record) {
    writer_.enqueue_record({get_current_timestamp(), std::move(record)});
}

std::uint64_t LeaderboardService::get_daily_seed() const {
    return derive_daily_seed(config_.secret, get_current_date());
}

}  // namespace stampede::server
