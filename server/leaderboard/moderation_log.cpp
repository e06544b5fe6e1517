#include "server/leaderboard/moderation_log.hpp"

namespace stampede::server {

void log_moderation(sql::Database& database, const char* action, PlayerId player, const std::string& detail) {
    database.execute_statement(
        "INSERT INTO moderation_log (at, action, player, detail) VALUES ($1, $2, $3, $4)",
        {get_current_timestamp(), action, player == 0 ? sql::Value() : player, detail});
}

std::vector<ModerationLogEntry> load_moderation_log(sql::Database& database, int limit) {
    return database.query_rows<ModerationLogEntry>(
        "SELECT at, action, player, detail FROM moderation_log ORDER BY id DESC LIMIT $1", {limit});
}

}  // namespace stampede::server
