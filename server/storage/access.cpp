#include "server/storage/access.hpp"

#include <format>
#include <ranges>
#include <sstream>

#include <boost/algorithm/hex.hpp>

#include "common/crypto/crypto.hpp"
#include "common/io/files.hpp"
#include "server/storage/settings_table.hpp"

namespace stampede::server {
namespace {

/// The first line. The password verifier follows, and then each banned key in hex and each blocked word after
/// `word_prefix`, one on a line.
constexpr const char* access_cache_header = "stampede-access-1";
constexpr std::string_view word_prefix = "word ";
constexpr const char* access_cache_name = "fleet-access";
constexpr std::size_t max_access_cache_size = 64UZ << 20U;

std::string load_password_verifier(sql::Database& database) {
    return find_setting(database, "password_verifier").value_or("");
}

}  // namespace

std::set<PlayerKey> load_banned_keys(sql::Database& database) {
    std::set<PlayerKey> keys;
    for (const std::string& hex_key :
         database.query_rows<std::string>("SELECT public_key FROM players WHERE banned = 1"))
        keys.insert(boost::algorithm::unhex(hex_key));
    return keys;
}

std::set<std::string> load_blocked_words(sql::Database& database) {
    return database.query_rows<std::string>("SELECT word FROM blocked_words") | std::ranges::to<std::set>();
}

AccessRules load_access_rules(sql::Database& database) {
    return {load_banned_keys(database), load_password_verifier(database), load_blocked_words(database)};
}

void save_password_verifier(sql::Database& database, const std::string& verifier) {
    if (load_password_verifier(database) == verifier) return;
    database.run_write_transaction([&] { save_setting(database, "password_verifier", verifier); });
}

Result<AccessRules> read_access_cache(const std::filesystem::path& data_directory) {
    const std::filesystem::path file = data_directory / access_cache_name;
    return read_file(file, max_access_cache_size).and_then([&](const Bytes& content) -> Result<AccessRules> {
        std::istringstream lines(content);
        std::string line;
        AccessRules rules;
        bool is_valid = std::getline(lines, line) && line == access_cache_header &&
                        std::getline(lines, rules.password_verifier);
        while (is_valid && std::getline(lines, line)) {
            if (line.starts_with(word_prefix)) {
                rules.blocked_words.insert(line.substr(word_prefix.size()));
                continue;
            }
            is_valid = line.size() == 2 * SigningKey::size &&
                       line.find_first_not_of("0123456789abcdef") == std::string::npos;
            if (is_valid) rules.banned_keys.insert(boost::algorithm::unhex(line));
        }
        if (!is_valid)
            return make_error(std::format("{} is damaged, or from a newer release", file.string()));
        return rules;
    });
}

Result<> write_access_cache(const std::filesystem::path& data_directory, const AccessRules& rules) {
    if (read_access_cache(data_directory) == rules) return {};
    std::string content = std::format("{}\n{}\n", access_cache_header, rules.password_verifier);
    for (const PlayerKey& key : rules.banned_keys) content += to_hex(key) + '\n';
    for (const std::string& word : rules.blocked_words) content += std::format("{}{}\n", word_prefix, word);
    return write_file(data_directory / access_cache_name, content);
}

Result<> refresh_access_cache(sql::Database& database, const std::filesystem::path& data_directory) {
    if (std::error_code ignored; !std::filesystem::exists(data_directory / access_cache_name, ignored))
        return {};
    return write_access_cache(data_directory, load_access_rules(database));
}

}  // namespace stampede::server
