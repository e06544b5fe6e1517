#include <algorithm>
#include <format>
#include <thread>
#include <unordered_map>

#include <sqlite3.h>
#include <sys/stat.h>

#include "common/util/handle.hpp"
#include "common/util/overloaded.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server::sql {
namespace {

constexpr Dialect sqlite_dialect{
    .serial_key = "INTEGER PRIMARY KEY AUTOINCREMENT",
    .blob = "BLOB",
    .binary_text = "TEXT",
    .clustered = "WITHOUT ROWID",
    .begin_read = "BEGIN",
    .begin_write = "BEGIN IMMEDIATE",
    .list_tables = "SELECT name FROM sqlite_master WHERE type = 'table'",
    .get_serial = "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = '{0}'",
    .set_serial =
        "DELETE FROM sqlite_sequence WHERE name = '{0}'; INSERT INTO sqlite_sequence VALUES ('{0}', {1})",
    .current_time = "CAST(strftime('%s', 'now') AS INTEGER)"};

/// How long a statement waits for another writer. The caller retries, or spools.
constexpr int busy_timeout_ms = 1000;
/// A larger database skips the integrity check, which takes about a second at this size.
constexpr std::int64_t max_quick_check_pages = 25'000;

/// A checkpoint polls this often and this many times for readers to finish. SQLite's own backoff polls so
/// rarely that it can miss every gap between the transactions of a busy reader.
constexpr Time checkpoint_poll_interval = 250us;
constexpr int max_checkpoint_polls = 800;

/// The inode number, or 0 if there is no such file.
ino_t get_inode(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? status.st_ino : 0;
}

/// 0 if there is no such file.
std::uintmax_t get_size_or_zero(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    return error ? 0 : size;
}

/// SQLite treats an empty file as a new database, and deletes the write-ahead log beside it.
void require_content(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::file_size(file, error) == 0) {
        throw Damaged(std::format("{} is empty. It was left as it is: restore a backup", file.string()));
    }
    if (error) throw Damaged(std::format("cannot open {}: {}", file.string(), error.message()));
}

class Sqlite : public Database {
public:
    /// `uri_parameters` are SQLite's, such as "mode=ro". `setup_script` runs before the file is first read.
    Sqlite(const std::filesystem::path& file, std::string_view uri_parameters,
           const std::string& setup_script = {})
        : path_(file.string()) {
        std::string uri = "file:";
        for (const char byte : path_) uri += std::format("%{:02x}", static_cast<unsigned char>(byte));
        sqlite3* connection = nullptr;
        const int status = sqlite3_open_v2(
            std::format("{}?{}", uri, uri_parameters).c_str(), &connection,
            SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
        connection_.reset(connection);
        check_status(status);
        inode_ = get_inode(path_);
        // Closing must not write to a damaged file. This also keeps the log and its index allocated, so the
        // database can be opened on a full disk.
        sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        sqlite3_busy_timeout(connection, busy_timeout_ms);
        Sqlite::execute_script(setup_script);
        // The page cache (64 MiB at most) is allocated on demand.
        Sqlite::execute_script(
            "PRAGMA synchronous = FULL; PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 0;"
            "PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY");
    }

    Sqlite(const Sqlite&) = delete;
    Sqlite& operator=(const Sqlite&) = delete;

    ~Sqlite() override {
        // After a failure here the log still holds the changes, and the next checkpoint moves them.
        if (sqlite3_total_changes(connection_.get()) > 0 && !is_damaged_ && has_same_files())
            try_checkpoint();
    }

    std::vector<RawRow> fetch_rows(const std::string& statement, const Parameters& parameters) override {
        // Resets the statement on every exit path, since an active one would hold its lock.
        const Handle<sqlite3_stmt, sqlite3_reset> prepared(prepare_statement(statement));
        int index = 0;
        for (const Value& parameter : parameters)
            check_status(bind_parameter(prepared.get(), ++index, parameter));

        std::vector<RawRow> rows;
        int status = SQLITE_OK;
        while ((status = sqlite3_step(prepared.get())) == SQLITE_ROW)
            rows.push_back(read_row(prepared.get()));
        if (status != SQLITE_DONE) check_status(status);
        return rows;
    }

    void execute_script(const std::string& script) override {
        check_status(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
    }

    [[nodiscard]] const Dialect& get_dialect() const override { return sqlite_dialect; }

    void prepare_for_writing() override {
        if (query_row<std::int64_t>("PRAGMA page_count") <= max_quick_check_pages &&
            query_row<std::string>("PRAGMA quick_check(1)") != "ok") {
            check_status(SQLITE_CORRUPT);
        }
        execute_script("PRAGMA journal_mode = WAL");
    }

    bool try_copy_to_file(const std::filesystem::path& file) override {
        execute_statement("VACUUM INTO $1", {file.string()});
        return true;
    }

    void check_files() override {
        if (has_same_files()) return;
        throw FileDetached(std::format("{} or its log was deleted, replaced or emptied while in use", path_));
    }

    void checkpoint_log() override {
        if (const int status = try_checkpoint(); status != SQLITE_BUSY) check_status(status);
    }

    [[nodiscard]] std::uintmax_t get_log_size() const override {
        return get_size_or_zero(get_log_path(path_));
    }
    [[nodiscard]] std::uintmax_t get_file_size() const override { return get_size_or_zero(path_); }

private:
    bool has_same_files() {
        const ino_t log_inode = get_inode(get_log_path(path_));
        if (log_inode_ == 0) log_inode_ = log_inode;
        return log_inode == log_inode_ && get_inode(path_) == inode_ && get_size_or_zero(path_) > 0;
    }

    /// Returns SQLite's status.
    int try_checkpoint() {
        if (Sqlite::get_log_size() == 0) return SQLITE_OK;
        const auto poll = [](void*, int poll_count) {
            std::this_thread::sleep_for(checkpoint_poll_interval);
            return poll_count < max_checkpoint_polls ? 1 : 0;
        };
        sqlite3_busy_handler(connection_.get(), poll, nullptr);
        const int status = sqlite3_wal_checkpoint_v2(connection_.get(), nullptr, SQLITE_CHECKPOINT_TRUNCATE,
                                                     nullptr, nullptr);
        sqlite3_busy_timeout(connection_.get(), busy_timeout_ms);
        return status;
    }

    void check_status(int status) {
        if (status == SQLITE_OK) return;
        if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
            is_damaged_ = true;
            throw Damaged(std::format(
                "{} is damaged, or is not a database. It was left as it is: move it away and restore a backup",
                path_));
        }
        const int system_error = sqlite3_system_errno(connection_.get());
        const bool has_cause = (status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && system_error != 0;
        throw Error(std::format("{}: {}{}", path_, sqlite3_errmsg(connection_.get()),
                                has_cause ? ": " + std::generic_category().message(system_error) : ""));
    }

    sqlite3_stmt* prepare_statement(const std::string& statement) {
        auto& prepared = statements_[statement];
        if (!prepared) {
            std::string sqlite_text = statement;
            std::ranges::replace(sqlite_text, '$', '?');
            sqlite3_stmt* handle = nullptr;
            check_status(sqlite3_prepare_v3(connection_.get(), sqlite_text.c_str(), -1,
                                            SQLITE_PREPARE_PERSISTENT, &handle, nullptr));
            prepared.reset(handle);
        }
        return prepared.get();
    }

    /// Binds without copying: `value` outlives the execution, and the next one rebinds every parameter.
    static int bind_parameter(sqlite3_stmt* statement, int index, const Value& value) {
        return std::visit(
            Overloaded{
                [&](std::monostate) { return sqlite3_bind_null(statement, index); },
                [&](std::int64_t number) { return sqlite3_bind_int64(statement, index, number); },
                [&](double number) { return sqlite3_bind_double(statement, index, number); },
                [&](const std::string& text) {
                    return sqlite3_bind_text64(statement, index, text.data(), text.size(), nullptr,
                                               SQLITE_UTF8);
                },
                [&](const Blob& blob) {
                    return sqlite3_bind_blob64(statement, index, blob.bytes.data(), blob.bytes.size(),
                                               nullptr);
                },
            },
            value.get_content());
    }

    static RawRow read_row(sqlite3_stmt* statement) {
        const int column_count = sqlite3_column_count(statement);
        RawRow row;
        row.reserve(static_cast<std::size_t>(column_count));
        for (int column = 0; column < column_count; ++column) {
            const auto read_bytes = [&] {
                const auto* start = static_cast<const char*>(sqlite3_column_blob(statement, column));
                return std::string(std::string_view(
                    start, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))));
            };
            switch (sqlite3_column_type(statement, column)) {
                case SQLITE_INTEGER: row.emplace_back(sqlite3_column_int64(statement, column)); break;
                case SQLITE_FLOAT: row.emplace_back(sqlite3_column_double(statement, column)); break;
                case SQLITE_TEXT: row.emplace_back(read_bytes()); break;
                case SQLITE_BLOB: row.emplace_back(Blob{read_bytes()}); break;
                default: row.emplace_back();
            }
        }
        return row;
    }

    std::string path_;
    ino_t inode_ = 0;
    ino_t log_inode_ = 0;
    bool is_damaged_ = false;
    Handle<sqlite3, sqlite3_close> connection_;
    std::unordered_map<std::string, Handle<sqlite3_stmt, sqlite3_finalize>> statements_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file) {
    require_content(file);
    return std::make_unique<Sqlite>(file, "mode=rw");
}

std::unique_ptr<Database> open_sqlite_read_only(const std::filesystem::path& file) {
    require_content(file);
    // The log's index exists, so a server may have the database open.
    if (std::filesystem::exists(file.string() + "-shm")) return std::make_unique<Sqlite>(file, "mode=ro");
    // Unless the file is declared immutable, SQLite creates the log and its index even for a reader.
    if (get_size_or_zero(get_log_path(file)) == 0)
        return std::make_unique<Sqlite>(file, "mode=ro&immutable=1");
    // "immutable" would ignore the log. In exclusive mode SQLite builds the index in memory, and this VFS
    // skips the write lock, which a read-only file cannot take.
    return std::make_unique<Sqlite>(file, "mode=ro&vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE");
}

std::unique_ptr<Database> create_sqlite(const std::filesystem::path& file) {
    try {
        auto database = std::make_unique<Sqlite>(file, "mode=rwc");
        // Writes the header, so that an empty file always means lost data.
        database->execute_script("PRAGMA user_version = 1");
        return database;
    } catch (const Error&) {
        if (std::error_code ignored; get_size_or_zero(file) == 0) std::filesystem::remove(file, ignored);
        throw;
    }
}

}  // namespace stampede::server::sql
