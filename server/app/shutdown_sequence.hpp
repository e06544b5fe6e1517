#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/app/game_host.hpp"
#include "server/transport/listener.hpp"

namespace stampede::server {

/// SIGTERM and SIGINT, and SIGHUP unless it is ignored, as under nohup.
std::vector<int> get_stop_signals();

/// Stops the server on a signal or, under `--child`, once it has no users. Its last step stops `context`.
class ShutdownSequence {
public:
    /// `game` is null for a server that only serves the leaderboard. `users_lock` receives the lock that
    /// keeps new users from attaching to a child server while it stops.
    ShutdownSequence(boost::asio::io_context& context, const Options& options, Listener& listener,
                     GameHost* game, platform::FileLock& users_lock);

    /// Whether races may still be running or starting.
    [[nodiscard]] bool is_serving() const;
    /// The records that could not be written anywhere. Valid once `context` has stopped.
    [[nodiscard]] std::size_t get_lost_record_count() const;

private:
    struct Running {};
    /// Races in progress may finish until `deadline`.
    struct Draining {
        Time deadline;
    };
    struct StoringRuns {};
    /// Connections may finish their closing handshakes until `deadline`.
    struct ClosingConnections {
        Time deadline;
        std::size_t lost_record_count = 0;
    };

    void await_signal();
    void handle_signal();
    /// Moves to the next state if its condition holds, or polls again later.
    void poll_state();
    void schedule_poll(Time delay);
    [[nodiscard]] bool try_lock_out_users();
    void store_runs();

    boost::asio::io_context& context_;
    const Options& options_;
    Listener& listener_;
    GameHost* game_;
    platform::FileLock& users_lock_;
    boost::asio::signal_set signals_{context_};
    boost::asio::steady_timer poll_timer_{context_};
    std::variant<Running, Draining, StoringRuns, ClosingConnections> state_;
};

}  // namespace stampede::server
