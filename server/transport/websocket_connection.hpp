// Heavy to compile: include it only where a socket is driven.
#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "common/io/websocket.hpp"
#include "server/model/connection.hpp"
#include "server/transport/io_context_pool.hpp"
#include "server/transport/movable_socket.hpp"

namespace stampede::server {

using ServerWebSocket = io::BasicWebSocket<MovableSocket>;

/// An upgraded connection. In a lobby it runs on that lobby's thread, so race packets go from the socket to
/// the shard and back without a thread switch. Its other messages are posted to the control thread.
class WebSocketConnection : public Connection, public std::enable_shared_from_this<WebSocketConnection> {
public:
    /// A peer is pinged after `idle_timeout / 2` without a frame, and disconnected after `idle_timeout`.
    /// Beast's own keep-alive would ping every connection, which at full load takes 3% of the server's time.
    static constexpr Time idle_timeout = 30s;
    /// Reading pauses while the control thread has this many of the connection's messages to handle.
    static constexpr int max_pending_messages = 64;

    /// Called on the control thread, except for `handle_packet`.
    class Observer {
    public:
        virtual ~Observer() = default;
        /// Called on the thread of shard `shard_index`.
        virtual void handle_packet(std::size_t shard_index, ConnectionId id, BytesView packet) = 0;
        /// Returns false to close the connection.
        virtual bool handle_message(ConnectionId id, BytesView message) = 0;
        virtual void handle_login(ConnectionId id) = 0;
        /// The last call for `id`, apart from `handle_login`.
        virtual void handle_close(ConnectionId id) = 0;
    };

    WebSocketConnection(ConnectionId id, std::shared_ptr<ServerWebSocket> socket, IoContextPool& contexts,
                        std::shared_ptr<Observer> observer)
        : Connection(id),
          socket_(std::move(socket)),
          contexts_(contexts),
          observer_(std::move(observer)),
          idle_timer_(socket_->get_stream().get_executor()) {}

    void start_reading() {
        post_to_strand([this] {
            get_socket().limit_read_rate();
            // Only a read calls this, and a pending read owns the connection.
            socket_->get_beast_stream().control_callback(
                [this](boost::beast::websocket::frame_type, boost::beast::string_view) {
                    record_activity();
                });
            check_idle_timeout();
            read_message();
        });
    }

    void send_encoded(EncodedMessage message, LobbyId sender) override {
        post_to_strand([this, message = std::move(message), sender] mutable {
            if (route_.accepts_sender(sender)) socket_->send(std::move(message));
        });
    }

    void set_route(LobbyRoute route) override {
        post_to_strand([this, route] {
            route_ = route;
            get_socket().move_to(route.lobby == 0 ? contexts_.get_control_context()
                                                  : contexts_.get_shard_context(route.shard_index));
        });
    }

    void mark_logged_in() override { observer_->handle_login(get_id()); }

    void close() override {
        post_to_strand([this] {
            is_closing_ = true;
            socket_->close();
        });
    }

private:
    [[nodiscard]] MovableSocket& get_socket() { return socket_->get_stream().get_socket(); }

    template <typename Function>
    void post_to_strand(Function function) {
        get_socket().get_strand().post(
            [self = shared_from_this(), function = std::move(function)] mutable { function(); });
    }

    template <typename Function>
    void post_to_control(Function function) {
        boost::asio::post(contexts_.get_control_context(),
                          [self = shared_from_this(), function = std::move(function)] { function(); });
    }

    void read_message() {
        read_buffer_.clear();
        socket_->get_beast_stream().async_read(
            read_buffer_, [self = shared_from_this()](io::ErrorCode error, std::size_t size) {
                if (error) return self->finish_reading();
                self->route_message({static_cast<const char*>(self->read_buffer_.data().data()), size});
            });
    }

    void route_message(BytesView message) {
        record_activity();
        if (const auto packet = route_.extract_packet(message)) {
            observer_->handle_packet(route_.shard_index, get_id(), *packet);
            return read_message();
        }
        const bool can_continue = ++pending_message_count_ < max_pending_messages;
        post_to_control([this, bytes = Bytes(message)] {
            if (!observer_->handle_message(get_id(), bytes)) close();
            if (pending_message_count_-- == max_pending_messages) post_to_strand([this] { read_message(); });
        });
        if (can_continue) read_message();
    }

    void finish_reading() {
        socket_->get_stream().close();
        idle_timer_.cancel();
        post_to_control([this] { observer_->handle_close(get_id()); });
    }

    void record_activity() {
        // A peer that sends but does not read would otherwise postpone a close for ever.
        if (!is_closing_) last_received_at_ = get_steady_time();
    }

    void check_idle_timeout() {
        const Time idle_time = get_steady_time() - last_received_at_;
        if (idle_time >= idle_timeout) return socket_->get_stream().close();
        const bool needs_ping = idle_time >= idle_timeout / 2;
        if (needs_ping) socket_->ping();
        idle_timer_.expires_after((needs_ping ? idle_timeout : idle_timeout / 2) - idle_time);
        idle_timer_.async_wait([weak = weak_from_this()](io::ErrorCode error) {
            if (const auto self = weak.lock(); self && !error) self->check_idle_timeout();
        });
    }

    std::shared_ptr<ServerWebSocket> socket_;
    IoContextPool& contexts_;
    std::shared_ptr<Observer> observer_;
    std::atomic<int> pending_message_count_ = 0;

    // Only the strand uses these.
    LobbyRoute route_;
    bool is_closing_ = false;
    boost::beast::flat_buffer read_buffer_;
    boost::asio::steady_timer idle_timer_;
    Time last_received_at_ = get_steady_time();
};

}  // namespace stampede::server
