#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace stampede::server {

/// A queue from one thread to another. It never drops a message: while `is_full`, the producer must refuse
/// new work, and push only what completes work that it has already accepted.
template <typename Message>
class MessageQueue {
public:
    static constexpr std::size_t capacity = 65'536;

    /// `push` calls `notify` when the queue stops being empty. Set it before the producer starts.
    void set_notifier(std::function<void()> notify) { notify_ = std::move(notify); }

    void push(Message message) {
        std::unique_lock lock(mutex_);
        messages_.push_back(std::move(message));
        const bool was_empty = size_++ == 0;
        lock.unlock();
        if (was_empty && notify_) notify_();
    }

    [[nodiscard]] std::vector<Message> take_all() {
        if (is_empty()) return {};
        const std::scoped_lock lock(mutex_);
        size_ = 0;
        return std::exchange(messages_, {});
    }

    [[nodiscard]] bool is_empty() const { return size_ == 0; }
    [[nodiscard]] bool is_full() const { return size_ >= capacity; }

private:
    std::mutex mutex_;
    std::vector<Message> messages_;
    std::atomic<std::size_t> size_ = 0;
    std::function<void()> notify_;
};

}  // namespace stampede::server
