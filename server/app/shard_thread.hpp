#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>

#include "server/game/shard.hpp"
#include "server/transport/sockets.hpp"

namespace boost::asio {
class io_context;
}

namespace stampede::server {

/// Drives one shard with a thread, a clock and a UDP socket. The same thread runs `context`, which has the
/// WebSockets of the shard's members.
class ShardThread {
public:
    struct Config {
        std::uint8_t index = 0;
        std::optional<int> updates_per_second;
        /// Called on the shard's thread when the channel has new events.
        std::function<void()> on_events;
        /// Called on the shard's thread about once a second.
        std::function<void(ShardMetrics)> on_metrics;
    };

    ShardThread(Config config, boost::asio::io_context& context, ShardChannel& channel, UdpSocket socket);
    ShardThread(const ShardThread&) = delete;
    ShardThread& operator=(const ShardThread&) = delete;
    ~ShardThread() { join(); }

    /// Call it on the shard's thread only.
    void handle_tunnelled_packet(ConnectionId connection, BytesView packet);

    /// While paused, no race starts.
    void set_paused(bool is_paused);
    /// Whether the shard is paused and its last race has ended.
    [[nodiscard]] bool is_drained() const { return is_drained_; }
    /// Pauses the shard and ends every race at its current tick. Returns once their records are in the
    /// channel.
    void stop_races();
    /// Ends the thread, and with it all I/O on the shard's WebSockets.
    void join();

private:
    void run_loop();
    void receive_datagrams();
    void poll_websockets();
    void advance_lobbies();
    void send_datagrams();
    void wait_for_work();

    Config config_;
    boost::asio::io_context& context_;
    ShardChannel& channel_;
    Shard shard_;
    UdpSocket socket_;
    Time next_metrics_time_{};
    bool has_new_events_ = false;
    /// The last value given to `set_paused`, on the caller's thread.
    bool is_pause_requested_ = false;
    std::atomic<bool> is_drained_ = false;
    std::thread thread_;
};

}  // namespace stampede::server
