// Heavy to compile: include it only where a socket is driven.
#pragma once

#include <deque>
#include <memory>
#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "common/io/stream.hpp"
#include "common/util/bytes.hpp"
#include "common/util/time.hpp"

namespace stampede::io {

/// A connection that carries, or may be upgraded to carry, the control channel. Writes are serialised here.
template <typename Socket>
class BasicWebSocket : public std::enable_shared_from_this<BasicWebSocket<Socket>> {
public:
    using BeastStream = boost::beast::websocket::stream<BasicStream<Socket>, false>;

    /// A peer that falls this many bytes behind is disconnected.
    static constexpr std::size_t max_backlog_size = 1024 * 1024;

    /// The peer is pinged twice in every `idle_timeout`, and disconnected if it does not answer. By default
    /// it is not.
    BasicWebSocket(Socket socket, std::size_t max_message_size,
                   boost::beast::websocket::stream_base::duration idle_timeout =
                       boost::beast::websocket::stream_base::none())
        : beast_(std::move(socket)) {
        beast_.binary(true);
        beast_.auto_fragment(false);
        beast_.read_message_max(max_message_size);
        beast_.set_option(boost::beast::websocket::stream_base::timeout{10s, idle_timeout, true});
    }

    /// For the handshake and for reading. Without compression, which halves the time to compile.
    BeastStream& get_beast_stream() { return beast_; }
    BasicStream<Socket>& get_stream() { return beast_.next_layer(); }

    void send(std::shared_ptr<const Bytes> message) {
        if (is_closing_) return;
        backlog_size_ += message->size();
        if (backlog_size_ > max_backlog_size) {
            is_closing_ = true;
            get_stream().close();
            return;
        }
        queue_.push_back(std::move(message));
        if (queue_.size() == 1) write_next();
    }

    /// Does nothing while an earlier ping is still being written.
    void ping() {
        if (is_closing_ || std::exchange(is_pinging_, true)) return;
        beast_.async_ping({}, [self = this->shared_from_this()](ErrorCode) { self->is_pinging_ = false; });
    }

    /// Closes once the queued messages have been written.
    void close() {
        if (!std::exchange(is_closing_, true) && queue_.empty()) write_next();
    }

private:
    void write_next() {
        if (queue_.empty()) {
            if (is_closing_) beast_.async_close({}, [self = this->shared_from_this()](ErrorCode) {});
            return;
        }
        beast_.async_write(asio::buffer(*queue_.front()),
                           [self = this->shared_from_this()](ErrorCode error, std::size_t) {
                               self->backlog_size_ -= self->queue_.front()->size();
                               self->queue_.pop_front();
                               if (error) {
                                   self->is_closing_ = true;
                                   self->queue_.clear();
                                   self->get_stream().close();
                               } else {
                                   self->write_next();
                               }
                           });
    }

    BeastStream beast_;
    std::deque<std::shared_ptr<const Bytes>> queue_;
    std::size_t backlog_size_ = 0;
    bool is_closing_ = false;
    bool is_pinging_ = false;
};

using WebSocket = BasicWebSocket<TcpSocket>;

}  // namespace stampede::io
