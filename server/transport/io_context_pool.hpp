#pragma once

#include <cstddef>
#include <deque>

#include <boost/asio/io_context.hpp>

namespace stampede::server {

/// The event loops of the control thread and of each shard's thread. It must outlive every object that uses
/// one, and the threads must have been joined before it is destroyed.
class IoContextPool {
public:
    explicit IoContextPool(std::size_t shard_count) : contexts_(shard_count + 1) {}
    IoContextPool(const IoContextPool&) = delete;
    IoContextPool& operator=(const IoContextPool&) = delete;

    ~IoContextPool() {
        // A pending handler of one context can own a socket or a timer of another.
        for (Context& context : contexts_) context.shutdown();
    }

    [[nodiscard]] boost::asio::io_context& get_control_context() { return contexts_.front(); }
    [[nodiscard]] boost::asio::io_context& get_shard_context(std::size_t index) {
        return contexts_.at(index + 1);
    }

private:
    struct Context : boost::asio::io_context {
        using io_context::shutdown;
    };

    std::deque<Context> contexts_;
};

}  // namespace stampede::server
