// Heavy to compile: include it only where a socket is driven.
#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <utility>

#include <boost/asio/steady_timer.hpp>

#include "common/io/file_descriptor.hpp"
#include "common/io/stream.hpp"
#include "common/util/rate_limit.hpp"
#include "server/transport/movable_strand.hpp"

namespace stampede::server {

/// A TCP socket that can move to another io_context with operations pending, unnoticed by the TLS and
/// WebSocket layers above it. Call it from its strand, where every handler runs too.
class MovableSocket {
public:
    // NOLINTBEGIN(readability-identifier-naming): Asio's names
    using executor_type = MovableStrand::Executor;
    using lowest_layer_type = MovableSocket;
    // NOLINTEND(readability-identifier-naming)

    explicit MovableSocket(io::TcpSocket socket)
        : strand_(std::make_shared<MovableStrand>(socket.get_executor().context())),
          socket_(std::move(socket)) {}

    [[nodiscard]] executor_type get_executor() const { return executor_type(strand_); }
    [[nodiscard]] MovableSocket& lowest_layer() { return *this; }
    /// Thread-safe.
    [[nodiscard]] MovableStrand& get_strand() const { return *strand_; }
    [[nodiscard]] io::TcpSocket& get_tcp_socket() { return socket_; }

    /// If the move fails, the socket is closed.
    void move_to(boost::asio::io_context& context) {
        if (&socket_.get_executor().context() == &context) return;
        strand_->move_to(context);
        io::ErrorCode error;
        const auto protocol = socket_.local_endpoint(error).protocol();
        // Aborts the pending operations, whose handlers start them again.
        platform::FileDescriptor descriptor(socket_.release(error));
        socket_ = io::TcpSocket(context.get_executor());
        if (!error) socket_.assign(protocol, descriptor.get(), error);
        if (!error) std::ignore = descriptor.release();
    }

    /// From now on, reads are delayed past a burst of 1,200 units and then 200 a second, where a read costs
    /// one unit and another for each 256 bytes. So a flood takes little of a shard's time.
    void limit_read_rate() { read_limit_.emplace(1200, read_interval); }

    void close(io::ErrorCode& error) { socket_.close(error); }

    template <typename Handler>
    void async_read_some(boost::asio::mutable_buffer buffer, Handler handler) {
        if (read_limit_ && socket_.is_open() && !read_limit_->has_capacity(get_steady_time()))
            return delay_read(buffer, std::move(handler));
        socket_.async_read_some(buffer, bind_to_strand([this, buffer, handler = std::move(handler)](
                                                           io::ErrorCode error, std::size_t size) mutable {
                                    if (was_moved(error)) return async_read_some(buffer, std::move(handler));
                                    charge_read(size);
                                    handler(error, size);
                                }));
    }

    template <typename Handler>
    void async_write_some(boost::asio::const_buffer buffer, Handler handler) {
        socket_.async_write_some(buffer, bind_to_strand([this, buffer, handler = std::move(handler)](
                                                            io::ErrorCode error, std::size_t size) mutable {
                                     if (was_moved(error))
                                         return async_write_some(buffer, std::move(handler));
                                     handler(error, size);
                                 }));
    }

private:
    static constexpr Time read_interval = 5ms;
    static constexpr std::size_t bytes_per_read_unit = 256;

    [[nodiscard]] bool was_moved(io::ErrorCode error) const {
        return error == boost::asio::error::operation_aborted && socket_.is_open();
    }

    template <typename Handler>
    auto bind_to_strand(Handler handler) {
        return [strand = strand_, handler = std::move(handler)](io::ErrorCode error,
                                                                std::size_t size) mutable {
            strand->dispatch([handler = std::move(handler), error, size] mutable { handler(error, size); });
        };
    }

    void charge_read(std::size_t size) {
        if (!read_limit_) return;
        const Time now = get_steady_time();
        for (std::size_t unit = 0; unit <= size / bytes_per_read_unit; ++unit) read_limit_->charge(now);
    }

    void delay_read(boost::asio::mutable_buffer buffer,
                    std::move_only_function<void(io::ErrorCode, std::size_t)> handler) {
        const auto timer = std::make_shared<boost::asio::steady_timer>(get_executor(), 10 * read_interval);
        timer->async_wait([this, timer, buffer, handler = std::move(handler)](io::ErrorCode) mutable {
            async_read_some(buffer, std::move(handler));
        });
    }

    std::shared_ptr<MovableStrand> strand_;
    io::TcpSocket socket_;
    std::optional<RateLimit> read_limit_;
};

}  // namespace stampede::server
