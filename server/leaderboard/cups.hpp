// Stores cups, and computes their tables from the stored runs. All of it runs in the caller's transaction.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/leaderboard/rankings.hpp"
#include "server/model/records.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {

/// How long after its last change the code of an undecided cup still reopens its lobby.
inline constexpr std::chrono::hours cup_resume_window{24};

struct StoredCup {
    CupRecord record;
    Timestamp created_at;
    /// When its list of races or its status last changed.
    Timestamp changed_at;
    protocol::CupState::Phase phase = protocol::CupState::Phase::entry;
    CupTable table;
};

/// Stores each `CupRecord` in `records`, unless a later revision is stored. Call it after storing their runs.
void store_cups(sql::Database& database, std::span<const DatedRecord> records);

/// An open cup that no server has saved for three heartbeats before `now` is unfinished.
std::optional<StoredCup> find_cup(sql::Database& database, std::string_view id, Timestamp now);
/// The latest cup of the lobby `code`, if it is undecided and within `cup_resume_window`.
std::optional<CupRecord> find_resumable_cup(sql::Database& database, const std::string& code, Timestamp now);

/// These return at most `limit` ids of cups in which a race has counted, newest first.
std::vector<std::string> load_recent_cup_ids(sql::Database& database, int limit);
std::vector<std::string> load_finished_cup_ids(sql::Database& database, int limit);
std::vector<std::string> load_player_cup_ids(sql::Database& database, PlayerId player, int limit);

}  // namespace stampede::server
