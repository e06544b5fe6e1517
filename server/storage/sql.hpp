// A minimal database interface, so that each query is written once for SQLite and PostgreSQL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/util/result.hpp"
#include "common/util/time.hpp"
#include "server/storage/row_mapping.hpp"
#include "server/storage/sql_error.hpp"
#include "server/storage/sql_value.hpp"

namespace stampede::server::sql {

inline constexpr Time default_timeout = 5s;
/// For statements that scan or rewrite whole tables.
inline constexpr Time bulk_timeout = 30min;
inline constexpr Time shutdown_timeout = 700ms;

/// The batch for a statement with one parameter: an element for each of `values`, in order.
template <std::ranges::sized_range Values>
std::vector<Parameters> make_batch(const Values& values) {
    std::vector<Parameters> batch;
    batch.reserve(std::ranges::size(values));
    for (const auto& value : values) batch.push_back({value});
    return batch;
}

/// How long to wait for a database server's response to one statement.
struct Timeout {
    Time duration = default_timeout;
    /// Requesting it shortens the timeout to `shutdown_timeout`, also for a wait in progress.
    std::stop_token stop;

    [[nodiscard]] Time get_effective_duration() const {
        return stop.stop_requested() ? shutdown_timeout : duration;
    }
};

/// The SQL fragments that differ between the two databases.
struct Dialect {
    const char* serial_key;
    const char* blob;
    /// Text that sorts by its bytes.
    const char* binary_text;
    /// The suffix of CREATE TABLE that stores the rows in primary-key order.
    const char* clustered;
    const char* begin_read;
    /// Also acquires a lock that excludes every other writer, on any server, until the transaction ends.
    const char* begin_write;
    const char* list_tables;
    /// Selects the greatest serial key that the table `{0}` has issued, deleted rows included; 0 if none.
    const char* get_serial;
    /// Makes the table `{0}` issue serial keys greater than `{1}`.
    const char* set_serial;
    /// An expression for the database's own clock, in Unix seconds.
    const char* current_time;
};

/// One connection. Not thread-safe. Every operation throws `Error` on failure.
class Database {
public:
    virtual ~Database() = default;

    /// Executes `statement` and returns its rows untyped. Each distinct statement is prepared once and
    /// cached.
    virtual std::vector<RawRow> fetch_rows(const std::string& statement, const Parameters& parameters) = 0;
    /// Executes `statement` for each element of `batch`, in order and pipelined where possible. Returns the
    /// first row of each result, or an empty row for a result that has none.
    virtual std::vector<RawRow> fetch_batch(const std::string& statement, std::span<const Parameters> batch);
    /// Executes statements that have no parameters and no results.
    virtual void execute_script(const std::string& script) = 0;
    [[nodiscard]] virtual const Dialect& get_dialect() const = 0;
    /// Called after the schema has been recognised, and before the first write.
    virtual void prepare_for_writing() {}
    /// Copies the database to the new SQLite file `file`. Returns false if the backend has no native copy.
    virtual bool try_copy_to_file(const std::filesystem::path& /*file*/) { return false; }
    /// Throws `FileDetached` if commits would no longer reach the files at the database's path.
    virtual void check_files() {}
    /// Moves the write-ahead log into the database file and truncates it, unless a reader still needs it.
    virtual void checkpoint_log() {}
    /// The size in bytes of the write-ahead log; 0 if the database has a server that manages its own.
    [[nodiscard]] virtual std::uintmax_t get_log_size() const { return 0; }
    [[nodiscard]] virtual std::uintmax_t get_file_size() const { return 0; }

    void execute_statement(const std::string& statement, const Parameters& parameters = {}) {
        fetch_rows(statement, parameters);
    }
    void execute_batch(const std::string& statement, std::span<const Parameters> batch) {
        fetch_batch(statement, batch);
    }

    /// Returns every row of the result. `map_row` states the requirements on `Row`.
    template <typename Row>
    std::vector<Row> query_rows(const std::string& statement, const Parameters& parameters = {}) {
        std::vector<RawRow> raw_rows = fetch_rows(statement, parameters);
        std::vector<Row> rows;
        rows.reserve(raw_rows.size());
        for (RawRow& raw_row : raw_rows) rows.push_back(map_row<Row>(std::move(raw_row)));
        return rows;
    }

    /// Returns the first row of the result, if it has one.
    template <typename Row>
    std::optional<Row> query_optional(const std::string& statement, const Parameters& parameters = {}) {
        std::vector<RawRow> raw_rows = fetch_rows(statement, parameters);
        if (raw_rows.empty()) return std::nullopt;
        return map_row<Row>(std::move(raw_rows.front()));
    }

    /// Returns the first row of the result, and throws if it has none.
    template <typename Row>
    Row query_row(const std::string& statement, const Parameters& parameters = {}) {
        if (auto row = query_optional<Row>(statement, parameters)) return std::move(*row);
        throw Error("expected a row from: " + statement);
    }

    /// Returns what `query_optional` would for each element of `batch`.
    template <typename Row>
    std::vector<std::optional<Row>> query_batch(const std::string& statement,
                                                std::span<const Parameters> batch) {
        std::vector<std::optional<Row>> rows;
        rows.reserve(batch.size());
        for (RawRow& raw_row : fetch_batch(statement, batch))
            rows.push_back(raw_row.empty() ? std::optional<Row>() : map_row<Row>(std::move(raw_row)));
        return rows;
    }

    /// Each runs `operation` in one transaction, which an exception rolls back. A write is durable on return.
    void run_read_transaction(const std::function<void()>& operation) {
        run_transaction(get_dialect().begin_read, operation);
    }
    void run_write_transaction(const std::function<void()>& operation) {
        run_transaction(get_dialect().begin_write, operation);
    }

    /// Runs `operation` with `bulk_timeout` as the timeout of each statement.
    void run_bulk(const std::function<void()>& operation);

    Timeout timeout;

private:
    void run_transaction(const char* begin_statement, const std::function<void()>& operation);
};

[[nodiscard]] bool is_postgres(std::string_view location);

/// Rejects a `url` that libpq would parse so that part of its password could appear in an error message. The
/// returned error never quotes `url`.
Result<> validate_postgres_url(std::string_view url);

/// `location` is a postgresql:// URL, or the path of a SQLite file that exists and is not empty.
std::unique_ptr<Database> open_database(const std::string& location, Timeout timeout = {});
std::unique_ptr<Database> open_postgres(const std::string& url, Timeout timeout);
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file);
/// Writes nothing, so the file and its directory may be read-only.
std::unique_ptr<Database> open_sqlite_read_only(const std::filesystem::path& file);
/// Creates a database with no tables. `file` must be missing or empty.
std::unique_ptr<Database> create_sqlite(const std::filesystem::path& file);

/// The path of a SQLite file's write-ahead log.
inline std::filesystem::path get_log_path(std::filesystem::path file) {
    return file += "-wal";
}

}  // namespace stampede::server::sql
