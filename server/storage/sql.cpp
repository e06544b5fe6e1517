#include "server/storage/sql.hpp"

#include "common/util/scope_exit.hpp"

namespace stampede::server::sql {

std::vector<RawRow> Database::fetch_batch(const std::string& statement, std::span<const Parameters> batch) {
    std::vector<RawRow> first_rows;
    first_rows.reserve(batch.size());
    for (const Parameters& parameters : batch) {
        std::vector<RawRow> rows = fetch_rows(statement, parameters);
        first_rows.push_back(rows.empty() ? RawRow() : std::move(rows.front()));
    }
    return first_rows;
}

void Database::run_transaction(const char* begin_statement, const std::function<void()>& operation) {
    try {
        execute_script(begin_statement);
        operation();
        execute_script("COMMIT");
    } catch (...) {
        try {
            execute_script("ROLLBACK");
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first failure is the one to report
        }
        throw;
    }
}

void Database::run_bulk(const std::function<void()>& operation) {
    const ScopeExit restore_timeout =
        make_scope_exit([this, previous = timeout.duration] { timeout.duration = previous; });
    timeout.duration = bulk_timeout;
    operation();
}

bool is_postgres(std::string_view location) {
    return location.starts_with("postgresql://") || location.starts_with("postgres://");
}

std::unique_ptr<Database> open_database(const std::string& location, Timeout timeout) {
    return is_postgres(location) ? open_postgres(location, std::move(timeout)) : open_sqlite(location);
}

}  // namespace stampede::server::sql
