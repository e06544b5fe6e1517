#include "server/storage/reconnecting_database.hpp"

#include <utility>

namespace stampede::server {
namespace {

constexpr Time reconnect_delay = 500ms;

}  // namespace

Result<> ReconnectingDatabase::run_operation(const std::stop_token& stop,
                                             const std::function<void(sql::Database&)>& operation) {
    const bool was_connected = database_ != nullptr;
    const Time start = get_steady_time();
    if (!was_connected && start < retry_at_) return make_error(last_error_);
    try {
        if (!was_connected) {
            auto database = sql::open_database(location_, {timeout_, stop});
            if (on_open_) on_open_(*database);
            database_ = std::move(database);
        }
        operation(*database_);
        return {};
    } catch (const std::exception& error) {
        // A SQLite connection stays usable after an error, and is the only handle to a deleted file.
        if (sql::is_postgres(location_)) database_.reset();
        is_damaged_ = is_damaged_ || dynamic_cast<const sql::Damaged*>(&error) != nullptr;
        last_error_ = error.what();
        const bool timed_out = get_steady_time() - start >= timeout_;
        if (!was_connected || timed_out || stop.stop_requested())
            retry_at_ = get_steady_time() + reconnect_delay;
        return make_error(last_error_);
    }
}

}  // namespace stampede::server
