#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include <boost/asio/execution.hpp>
#include <boost/asio/io_context.hpp>

namespace stampede::server {

/// Runs tasks in order and never concurrently, like `asio::strand`, on an io_context that can be changed.
class MovableStrand : public std::enable_shared_from_this<MovableStrand> {
public:
    using Task = std::move_only_function<void()>;
    class Executor;

    explicit MovableStrand(boost::asio::io_context& context)
        : initial_context_(context), context_(&context) {}

    /// Thread-safe. Never runs `task` before it returns.
    void post(Task task);

    /// Runs `function` at once if the strand is idle and this is its thread; otherwise posts it.
    template <typename Function>
    void dispatch(Function function) {
        if (!try_acquire()) return post(std::move(function));
        function();
        release();
    }

    /// Every later task runs on `context`. Call it from a task.
    void move_to(boost::asio::io_context& context);

private:
    [[nodiscard]] bool try_acquire();
    /// Schedules the next task, or marks the strand as idle.
    void release();
    void schedule_next_task();
    void run_next_task();

    boost::asio::io_context& initial_context_;
    std::mutex mutex_;
    boost::asio::io_context* context_;
    /// A list, since an empty deque would take 600 bytes for each connection.
    std::list<Task> tasks_;
    /// A task is running or scheduled.
    bool is_busy_ = false;
};

/// The strand as an Asio executor. Timers that are built on it stay with the strand's first io_context, and
/// their handlers run in the strand.
class MovableStrand::Executor {
public:
    explicit Executor(std::shared_ptr<MovableStrand> strand) : strand_(std::move(strand)) {}

    template <typename Function>
    void execute(Function&& function) const {
        strand_->post(std::forward<Function>(function));
    }

    [[nodiscard]] boost::asio::execution_context& query(
        boost::asio::execution::context_t /*property*/) const noexcept {
        return strand_->initial_context_;
    }
    static constexpr auto query(boost::asio::execution::blocking_t /*property*/) noexcept {
        return boost::asio::execution::blocking_t::never;
    }
    [[nodiscard]] Executor require(boost::asio::execution::blocking_t::never_t /*property*/) const {
        return *this;
    }

    bool operator==(const Executor&) const noexcept = default;

private:
    std::shared_ptr<MovableStrand> strand_;
};

}  // namespace stampede::server
