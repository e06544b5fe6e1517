// The record of the host's moderation commands. Each function runs in the caller's transaction.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/leaderboard/rankings.hpp"

namespace stampede::server {

struct ModerationLogEntry {
    Timestamp timestamp;
    /// The name of the admin command.
    std::string action;
    std::optional<PlayerId> player;
    /// Never a name, which would outlive an erasure.
    std::string detail;
};

/// `player` is 0 for an action that concerns no player.
void log_moderation(sql::Database& database, const char* action, PlayerId player,
                    const std::string& detail = {});
/// Newest first.
std::vector<ModerationLogEntry> load_moderation_log(sql::Database& database, int limit);

}  // namespace stampede::server
