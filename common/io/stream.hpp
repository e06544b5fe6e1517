// Heavy to compile: include it only where a socket is driven.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/role.hpp>

namespace stampede::io {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;

/// A TCP stream that may or may not have TLS, as one type, so that HTTP and WebSocket code is compiled once.
/// Its handlers must not run concurrently, and at most one read and one write may be pending.
template <typename SocketType>
class BasicStream {
public:
    using Socket = SocketType;
    using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming): Asio's name

    explicit BasicStream(Socket socket) : socket_(std::move(socket)) {}
    BasicStream(const BasicStream&) = delete;
    BasicStream& operator=(const BasicStream&) = delete;

    executor_type get_executor() { return socket_.get_executor(); }
    Socket& get_socket() { return socket_; }
    [[nodiscard]] bool is_secure() const { return tls_.has_value(); }

    /// Everything from here on goes through TLS, after the caller's handshake.
    asio::ssl::stream<Socket&>& start_tls(asio::ssl::context& context) {
        return tls_.emplace(socket_, context);
    }

    void close() {
        ErrorCode ignored;
        socket_.close(ignored);
    }

    template <typename Buffers, typename Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        const asio::mutable_buffer first = boost::beast::buffers_front(buffers);
        if (tls_) {
            tls_->async_read_some(first, erase_handler_type(std::forward<Handler>(handler)));
        } else {
            socket_.async_read_some(first, erase_handler_type(std::forward<Handler>(handler)));
        }
    }

    template <typename Buffers, typename Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        // Gathered first, or TLS would send a message's header and its body as two records and two packets.
        constexpr std::size_t max_record_size = 16 * 1024;
        write_buffer_.resize(std::min(asio::buffer_size(buffers), max_record_size));
        asio::buffer_copy(asio::buffer(write_buffer_), buffers);
        const asio::const_buffer gathered = asio::buffer(write_buffer_);
        if (tls_) {
            tls_->async_write_some(gathered, erase_handler_type(std::forward<Handler>(handler)));
        } else {
            socket_.async_write_some(gathered, erase_handler_type(std::forward<Handler>(handler)));
        }
    }

private:
    /// Gives every handler one type, so that the TLS operations are compiled once too. libc++ 22 has no
    /// `std::move_only_function`, so the handler is shared instead.
    template <typename Handler>
    static std::function<void(ErrorCode, std::size_t)> erase_handler_type(Handler&& handler) {
        return [shared = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
                   ErrorCode error, std::size_t bytes) { (*shared)(error, bytes); };
    }

    Socket socket_;
    std::optional<asio::ssl::stream<Socket&>> tls_;
    std::string write_buffer_;
};

using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;
using Stream = BasicStream<TcpSocket>;

// Beast finds these two by argument-dependent lookup.

template <typename Socket>
void beast_close_socket(BasicStream<Socket>& stream) {
    stream.close();
}

/// The WebSocket's own closing handshake has been done, so TLS needs none.
template <typename Socket, typename Handler>
void async_teardown(boost::beast::role_type /*role*/, BasicStream<Socket>& stream, Handler&& handler) {
    stream.close();
    asio::post(stream.get_executor(),
               [callback = std::forward<Handler>(handler)]() mutable { callback(ErrorCode()); });
}

}  // namespace stampede::io
