#include "server/storage/identity.hpp"

#include <format>

#include <spdlog/spdlog.h>

#include "common/crypto/crypto.hpp"
#include "common/io/certificate.hpp"
#include "common/io/files.hpp"
#include "common/io/program.hpp"
#include "server/storage/access.hpp"
#include "server/storage/settings_table.hpp"

namespace stampede::server {
namespace {

constexpr std::size_t secret_size = 32;
constexpr std::size_t max_identity_cache_size = 64 * 1024;

/// If several servers start at once on a new database, all of them get the value that was inserted first.
std::string load_or_create_setting(sql::Database& database, const char* name,
                                   const std::function<std::string()>& make_value) {
    if (auto value = find_setting(database, name)) return std::move(*value);
    database.execute_statement("INSERT INTO settings VALUES ($1, $2) ON CONFLICT DO NOTHING",
                               {name, make_value()});
    return find_setting(database, name).value();
}

/// Holds the secret on one line, and then the PEM.
std::filesystem::path get_identity_cache_path(const StorageLocation& location) {
    return location.data_directory / "fleet-identity";
}

ServerIdentity load_identity(sql::Database& database, const std::optional<std::string>& password) {
    ServerIdentity identity{load_or_create_setting(database, "certificate", io::make_self_signed_pem),
                            load_or_create_setting(database, "secret", [] {
                                return to_hex(generate_random_bytes(secret_size));
                            })};
    if (password) save_password_verifier(database, compute_password_verifier(identity.secret, *password));
    identity.access = load_access_rules(database);
    return identity;
}

void write_identity_cache(const StorageLocation& location, const ServerIdentity& identity) {
    const std::string content = identity.secret + '\n' + identity.pem;
    // Unchanged files are not written, so the server starts on a full disk.
    if (read_file(get_identity_cache_path(location), max_identity_cache_size) != content)
        unwrap_or_throw(write_file(get_identity_cache_path(location), content));
    unwrap_or_throw(write_access_cache(location.data_directory, identity.access));
}

}  // namespace

ServerIdentity open_identity(const StorageLocation& location, CreatePolicy policy,
                             const std::optional<std::string>& password,
                             const std::function<void(sql::Database&)>& on_open) {
    try {
        const auto database = prepare_database(location, policy);
        if (on_open) on_open(*database);
        const ServerIdentity identity = load_identity(*database, password);
        if (sql::is_postgres(location.database)) write_identity_cache(location, identity);
        return identity;
    } catch (const sql::Unavailable& error) {
        const auto cached = read_file(get_identity_cache_path(location), max_identity_cache_size);
        if (!cached) throw;
        const auto access = read_access_cache(location.data_directory);
        if (!access) {
            throw sql::Unavailable(
                std::format("{}. The bans are not known without it: {}", error.what(), access.error()));
        }
        spdlog::warn("starting without the database; runs will wait for it ({})", error.what());
        const std::size_t line_end = cached->find('\n');
        return {cached->substr(line_end + 1), cached->substr(0, line_end), *access};
    }
}

}  // namespace stampede::server
