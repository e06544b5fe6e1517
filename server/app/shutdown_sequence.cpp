#include "server/app/shutdown_sequence.hpp"

#include <csignal>

#include <spdlog/spdlog.h>

#include "common/io/server_info_file.hpp"
#include "common/util/overloaded.hpp"

namespace stampede::server {
namespace {

constexpr Time close_timeout = 300ms;

}  // namespace

std::vector<int> get_stop_signals() {
    struct sigaction hangup{};
    sigaction(SIGHUP, nullptr, &hangup);
    return hangup.sa_handler == SIG_IGN ? std::vector{SIGTERM, SIGINT} : std::vector{SIGTERM, SIGINT, SIGHUP};
}

ShutdownSequence::ShutdownSequence(boost::asio::io_context& context, const Options& options,
                                   Listener& listener, GameHost* game, platform::FileLock& users_lock)
    : context_(context), options_(options), listener_(listener), game_(game), users_lock_(users_lock) {
    for (const int signal : get_stop_signals()) signals_.add(signal);
    await_signal();
    schedule_poll(0ms);
}

bool ShutdownSequence::is_serving() const {
    return std::holds_alternative<Running>(state_) || std::holds_alternative<Draining>(state_);
}

std::size_t ShutdownSequence::get_lost_record_count() const {
    const auto* closing = std::get_if<ClosingConnections>(&state_);
    return closing == nullptr ? 0 : closing->lost_record_count;
}

void ShutdownSequence::await_signal() {
    signals_.async_wait([this](boost::system::error_code error, int /*signal*/) {
        if (error) return;
        await_signal();
        handle_signal();
    });
}

void ShutdownSequence::handle_signal() {
    if (std::holds_alternative<Running>(state_) && game_ != nullptr && options_.drain_timeout > 0s) {
        spdlog::info("letting races finish for up to {} s; signal again to stop now",
                     options_.drain_timeout / 1s);
        state_ = Draining{get_steady_time() + options_.drain_timeout};
        game_->start_draining();
        poll_state();
    } else if (is_serving()) {
        store_runs();
    }
}

void ShutdownSequence::poll_state() {
    const Time now = get_steady_time();
    std::visit(Overloaded{
                   [&](Running) {
                       if (!options_.is_child || game_ == nullptr) return;
                       if (try_lock_out_users()) return store_runs();
                       schedule_poll(100ms);
                   },
                   [&](Draining draining) {
                       if (now >= draining.deadline || game_->is_drained()) return store_runs();
                       schedule_poll(100ms);
                   },
                   [](StoringRuns) {},
                   [&](ClosingConnections closing) {
                       if (now >= closing.deadline || listener_.count_websockets() == 0)
                           return context_.stop();
                       schedule_poll(10ms);
                   },
               },
               state_);
}

void ShutdownSequence::schedule_poll(Time delay) {
    poll_timer_.expires_after(delay);
    poll_timer_.async_wait([this](boost::system::error_code error) {
        if (!error) poll_state();
    });
}

bool ShutdownSequence::try_lock_out_users() {
    if (game_->get_control_plane().get_connection_count() > 0) return false;
    users_lock_ =
        platform::try_lock_file(io::get_server_users_lock_path(options_.data_directory)).value_or(nullptr);
    return users_lock_ != nullptr;
}

void ShutdownSequence::store_runs() {
    state_ = StoringRuns{};
    listener_.stop_accepting();
    if (game_ == nullptr) return context_.stop();
    std::error_code ignored;
    std::filesystem::remove(io::ServerInfoFile::get_path(options_.data_directory), ignored);
    game_->stop([this](std::size_t lost_record_count) {
        state_ = ClosingConnections{get_steady_time() + close_timeout, lost_record_count};
        poll_state();
    });
}

}  // namespace stampede::server
