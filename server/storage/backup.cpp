#include "server/storage/backup.hpp"

#include <format>
#include <set>
#include <string>
#include <system_error>

#include "common/crypto/crypto.hpp"
#include "common/io/platform.hpp"
#include "common/util/scope_exit.hpp"
#include "server/storage/schema.hpp"

namespace stampede::server {
namespace {

std::string make_placeholders(std::size_t first_number, std::size_t placeholder_count) {
    std::string list;
    for (std::size_t index = 0; index < placeholder_count; ++index)
        list += std::format("{}${}", index == 0 ? "" : ", ", first_number + index);
    return list;
}

void copy_table(sql::Database& source, sql::Database& target, const TableInfo& table) {
    constexpr int page_size = 200;
    const std::string select = std::format("SELECT * FROM {}", table.name);
    const std::string order = std::format("ORDER BY {} LIMIT {}", table.key, page_size);
    const std::string select_next = std::format("{} WHERE ({}) > ({}) {}", select, table.key,
                                                make_placeholders(1, table.key_column_count), order);

    target.execute_script(std::format("DELETE FROM {}", table.name));
    for (auto rows = source.fetch_rows(std::format("{} {}", select, order), {}); !rows.empty();) {
        std::string insert = std::format("INSERT INTO {} VALUES ", table.name);
        sql::Parameters values;
        for (const sql::RawRow& row : rows) {
            insert += std::format("{}({})", values.empty() ? "" : ", ",
                                  make_placeholders(values.size() + 1, row.size()));
            values.insert(values.end(), row.begin(), row.end());
        }
        target.execute_statement(insert, values);
        rows.back().resize(table.key_column_count);
        rows = source.fetch_rows(select_next, rows.back());
    }
    if (std::string_view(table.key) != "id") return;
    // The greatest stored id is not enough: the id of a deleted row must never be issued again.
    const auto serial = source.query_row<std::int64_t>(
        std::vformat(source.get_dialect().get_serial, std::make_format_args(table.name)));
    if (serial > 0)
        target.execute_script(
            std::vformat(target.get_dialect().set_serial, std::make_format_args(table.name, serial)));
}

}  // namespace

void back_up_database(sql::Database& database, const std::filesystem::path& file,
                      const std::function<void(sql::Database&)>& finalise) {
    if (std::filesystem::exists(file))
        throw sql::Error(std::format("{} exists already; choose a new name", file.string()));
    // Written under a temporary name, so that `file` is never a partial backup.
    const std::filesystem::path target_path = std::filesystem::absolute(file);
    const std::filesystem::path temporary_path =
        std::format("{}.{}.tmp", target_path.string(), to_hex(generate_random_bytes(4)));
    const ScopeExit remove_temporary = make_scope_exit([&temporary_path] {
        std::error_code ignored;
        std::filesystem::remove(temporary_path, ignored);
    });
    std::filesystem::create_directories(target_path.parent_path());
    if (!database.try_copy_to_file(temporary_path)) {
        const auto copy = sql::create_sqlite(temporary_path);
        apply_migrations(*copy, get_migrations().first(get_schema_version(database)));
        copy_database(database, *copy);
    }
    if (finalise) finalise(*sql::open_sqlite(temporary_path));
    // VACUUM INTO does not fsync; this commit does, for the whole file.
    sql::open_sqlite(temporary_path)
        ->execute_script("DELETE FROM servers; DELETE FROM lobbies; PRAGMA user_version = 1");
    if (const auto error = platform::replace_file(temporary_path, target_path))
        throw std::system_error(error, target_path.string());
}

void copy_database(sql::Database& source, sql::Database& target) {
    if (get_schema_version(source) != get_schema_version(target))
        throw sql::Error("the two databases have different schema versions");
    // The read transaction is the inner one, since PostgreSQL would terminate it if it were idle during a
    // long commit to `target`.
    target.run_write_transaction([&] {
        source.run_read_transaction([&] {
            if (target.query_optional<int>("SELECT 1 FROM runs LIMIT 1") ||
                (list_tables(target).contains("hidden_runs") &&
                 target.query_optional<int>("SELECT 1 FROM hidden_runs LIMIT 1"))) {
                throw sql::Error("the database has runs already, and they would be lost; use an empty one");
            }
            // A backup made before a migration lacks the tables that the migration adds.
            const std::set<std::string> source_tables = list_tables(source);
            for (const TableInfo& table : get_persistent_tables()) {
                if (source_tables.contains(table.name)) copy_table(source, target, table);
            }
        });
    });
}

}  // namespace stampede::server
