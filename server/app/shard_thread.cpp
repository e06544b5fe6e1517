#include "server/app/shard_thread.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/post.hpp>

#include "common/crypto/crypto.hpp"

namespace stampede::server {
namespace {

/// A wake-up costs as much as several datagrams, so input waits for a scheduled one that is this close.
constexpr Time max_input_delay = 7ms;
/// Asio rounds a timeout up to whole milliseconds, so its wait ends this early and a sleep does the rest.
constexpr Time asio_timeout_margin = 2ms;
/// Bounds on the input of one iteration, so that a flood cannot delay the lobbies for long.
constexpr int max_batches_per_iteration = 16;
constexpr int max_handlers_per_poll = 8192;
constexpr std::size_t max_unsent_datagrams = 256;

}  // namespace

ShardThread::ShardThread(Config config, boost::asio::io_context& context, ShardChannel& channel,
                         UdpSocket socket)
    : config_(std::move(config)),
      context_(context),
      channel_(channel),
      shard_(config_.index, channel, generate_random_u64, config_.updates_per_second),
      socket_(std::move(socket)) {
    channel.commands.set_notifier([&context] { boost::asio::post(context, [] {}); });
    channel.events.set_notifier([this] { has_new_events_ = true; });
    thread_ = std::thread(&ShardThread::run_loop, this);
}

void ShardThread::handle_tunnelled_packet(ConnectionId connection, BytesView packet) {
    shard_.handle_tunnelled_packet(connection, packet, get_steady_time());
}

void ShardThread::set_paused(bool is_paused) {
    if (std::exchange(is_pause_requested_, is_paused) != is_paused)
        boost::asio::post(context_, [this, is_paused] { shard_.set_paused(is_paused); });
}

void ShardThread::stop_races() {
    std::promise<void> stopped;
    const std::future<void> has_stopped = stopped.get_future();
    boost::asio::post(context_, [this, stopped = std::move(stopped)] mutable {
        shard_.process_commands(get_steady_time());
        shard_.stop_races(get_steady_time());
        stopped.set_value();
    });
    has_stopped.wait();
}

void ShardThread::join() {
    context_.stop();
    if (thread_.joinable()) thread_.join();
}

void ShardThread::run_loop() {
    pthread_setname_np(pthread_self(), "races");
    const auto work_guard = boost::asio::make_work_guard(context_);
    while (!context_.stopped()) {
        // Input is read before the lobbies advance, so that its queueing delay does not make it late.
        receive_datagrams();
        poll_websockets();
        shard_.process_commands(get_steady_time());
        advance_lobbies();
        send_datagrams();
        // Writes what the lobbies have sent.
        poll_websockets();
        send_datagrams();

        // Once for the whole iteration, so that the records of a race are stored in one batch.
        if (std::exchange(has_new_events_, false)) config_.on_events();
        if (const Time now = get_steady_time(); now >= next_metrics_time_) {
            next_metrics_time_ = now + 1s;
            config_.on_metrics(shard_.take_metrics());
        }
        is_drained_ = shard_.is_drained();
        wait_for_work();
    }
}

void ShardThread::receive_datagrams() {
    const Time now = get_steady_time();
    for (int batch_index = 0; batch_index < max_batches_per_iteration; ++batch_index) {
        const auto datagrams = socket_.receive_batch();
        shard_.handle_datagrams(datagrams, now);
        if (datagrams.size() < UdpSocket::batch_size) break;
    }
}

void ShardThread::poll_websockets() {
    for (int count = 0; count < max_handlers_per_poll && context_.poll_one() > 0; ++count) {
    }
}

void ShardThread::advance_lobbies() {
    // Each lobby gets a fresh time, so that its clock and lateness are those at which its update is sent.
    for (const Time start = get_steady_time(); shard_.get_next_deadline() <= start;) {
        shard_.advance_next_lobby(get_steady_time());
        if (shard_.get_outgoing_datagrams().size() >= max_unsent_datagrams) send_datagrams();
    }
}

void ShardThread::send_datagrams() {
    socket_.send_batch(shard_.get_outgoing_datagrams());
    shard_.get_outgoing_datagrams().clear();
}

void ShardThread::wait_for_work() {
    const Time timeout = std::min(shard_.get_next_deadline(), next_metrics_time_) - get_steady_time();
    if (timeout <= max_input_delay) return std::this_thread::sleep_for(timeout);
    // The last poll may have consumed the queue's notification.
    if (!channel_.commands.is_empty()) return;
    // Registered only for this wait, since a socket in an epoll set makes each datagram cost more.
    boost::asio::posix::basic_stream_descriptor<boost::asio::io_context::executor_type> udp(
        context_.get_executor(), socket_.get_descriptor());
    udp.async_wait(boost::asio::posix::descriptor_base::wait_read, [](boost::system::error_code) {});
    context_.run_one_for(timeout - asio_timeout_margin);
    udp.release();
}

}  // namespace stampede::server
