// Loads and stores the access rules: the banned keys, the blocked words and the password verifier.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "server/model/access_rules.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {

std::set<PlayerKey> load_banned_keys(sql::Database& database);
std::set<std::string> load_blocked_words(sql::Database& database);
AccessRules load_access_rules(sql::Database& database);
/// An empty `verifier` removes the password. Writes only if the stored one differs.
void save_password_verifier(sql::Database& database, const std::string& verifier);

/// Reads the copy in `data_directory`, for a server that starts while PostgreSQL is unavailable.
Result<AccessRules> read_access_cache(const std::filesystem::path& data_directory);
/// Writes only if the file differs.
Result<> write_access_cache(const std::filesystem::path& data_directory, const AccessRules& rules);

/// Rewrites the copy in `data_directory` from `database`, if a server has left one there.
Result<> refresh_access_cache(sql::Database& database, const std::filesystem::path& data_directory);

}  // namespace stampede::server
