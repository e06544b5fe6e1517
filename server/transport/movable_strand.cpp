#include "server/transport/movable_strand.hpp"

#include <tuple>

#include <boost/asio/post.hpp>

#include "common/util/assert.hpp"

namespace stampede::server {

void MovableStrand::post(Task task) {
    std::unique_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    if (std::exchange(is_busy_, true)) return;
    lock.unlock();
    schedule_next_task();
}

void MovableStrand::move_to(boost::asio::io_context& context) {
    const std::scoped_lock lock(mutex_);
    STAMPEDE_ASSERT(is_busy_);
    context_ = &context;
}

bool MovableStrand::try_acquire() {
    const std::scoped_lock lock(mutex_);
    return context_->get_executor().running_in_this_thread() && !std::exchange(is_busy_, true);
}

void MovableStrand::release() {
    std::unique_lock lock(mutex_);
    is_busy_ = !tasks_.empty();
    if (!is_busy_) return;
    lock.unlock();
    schedule_next_task();
}

void MovableStrand::schedule_next_task() {
    // Tasks own the strand, so a context that is shut down before this handler runs must discard them.
    auto discard_tasks = [self = shared_from_this()](MovableStrand* strand) {
        std::ignore = std::exchange(strand->tasks_, {});
    };
    std::unique_ptr<MovableStrand, decltype(discard_tasks)> guard(this, std::move(discard_tasks));
    boost::asio::post(*context_, [guard = std::move(guard)] mutable { guard.release()->run_next_task(); });
}

void MovableStrand::run_next_task() {
    std::unique_lock lock(mutex_);
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    release();
}

}  // namespace stampede::server
