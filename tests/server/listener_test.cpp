// The listener on real loopback sockets, with a thread for the control context and one for each of two
// shards.
#include "server/transport/listener.hpp"

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include <boost/asio/executor_work_guard.hpp>
#include <gtest/gtest.h>

#include "common/io/certificate.hpp"
#include "common/io/websocket.hpp"
#include "server/transport/io_context_pool.hpp"
#include "server/transport/sockets.hpp"

namespace stampede::server {
namespace {

namespace asio = boost::asio;

/// A message or a packet, as the listener delivered it.
struct Delivery {
    bool is_packet = false;
    Bytes bytes;
    std::thread::id thread;
};

/// The parameter is whether the client uses TLS.
class ListenerTest : public testing::TestWithParam<bool> {
protected:
    ListenerTest() {
        for (asio::io_context* context : {&contexts.get_control_context(), &contexts.get_shard_context(0),
                                          &contexts.get_shard_context(1)}) {
            threads.emplace_back([context](const std::stop_token& stop) {
                const auto work_guard = asio::make_work_guard(*context);
                const std::stop_callback on_stop(stop, [context] { context->stop(); });
                context->run();
            });
        }
        io::TcpSocket socket(client_context.get_executor());
        socket.connect({asio::ip::address_v4::loopback(), sockets.port});
        client = std::make_shared<io::WebSocket>(std::move(socket), 1U << 20U);
        if (GetParam()) client->get_stream().start_tls(client_tls).handshake(asio::ssl::stream_base::client);
        client->get_beast_stream().async_handshake("localhost", "/play",
                                                   [](io::ErrorCode error) { EXPECT_FALSE(error); });
        run_client();
        connection = accepted.get_future().get();
    }

    Listener::Handlers make_handlers() {
        return {
            .on_connect = [this](std::shared_ptr<Connection> opened,
                                 const ClientAddress&) { accepted.set_value(std::move(opened)); },
            .on_message = [this](ConnectionId, BytesView bytes) { record_delivery(false, bytes); },
            .on_packet = [this](std::size_t, ConnectionId, BytesView bytes) { record_delivery(true, bytes); },
            .on_disconnect = [this](ConnectionId) { record_delivery(false, "disconnected"); }};
    }

    void record_delivery(bool is_packet, BytesView bytes) {
        const std::scoped_lock lock(mutex);
        deliveries.push_back({is_packet, Bytes(bytes), std::this_thread::get_id()});
        delivered.notify_one();
    }

    Delivery take_delivery() {
        std::unique_lock lock(mutex);
        if (!delivered.wait_for(lock, 20s, [this] { return !deliveries.empty(); }))
            throw std::runtime_error("no delivery within 20 s");
        Delivery delivery = std::move(deliveries.front());
        deliveries.pop_front();
        return delivery;
    }

    void run_client() {
        client_context.restart();
        client_context.run_for(20s);
    }

    void send_from_client(const protocol::ClientMessage& message) {
        client->send(std::make_shared<const Bytes>(protocol::encode_message(message)));
        run_client();
    }

    Bytes read_at_client() {
        boost::beast::flat_buffer buffer;
        client->get_beast_stream().async_read(buffer,
                                              [](io::ErrorCode error, std::size_t) { EXPECT_FALSE(error); });
        run_client();
        return {static_cast<const char*>(buffer.data().data()), buffer.size()};
    }

    /// Returns once the route has taken effect.
    void set_route(LobbyRoute route) {
        connection->set_route(route);
        connection->send_encoded(std::make_shared<const Bytes>("routed"), route.lobby);
        EXPECT_EQ(read_at_client(), "routed");
    }

    IoContextPool contexts{2};
    ServerSockets sockets = *open_sockets(*parse_ip("127.0.0.1"), 0, 0);
    TlsCertificates tls{io::make_self_signed_pem(), {}};
    Listener listener{contexts, std::move(sockets.tcp), tls, {TrustedProxies(), 10, 10, 10}, make_handlers()};
    std::promise<std::shared_ptr<Connection>> accepted;
    std::shared_ptr<Connection> connection;
    std::mutex mutex;
    std::condition_variable delivered;
    std::deque<Delivery> deliveries;
    asio::io_context client_context;
    asio::ssl::context client_tls{asio::ssl::context::tls_client};
    std::shared_ptr<io::WebSocket> client;
    /// The control thread, then the shards'.
    std::vector<std::jthread> threads;
};

TEST_P(ListenerTest, APacketIsDeliveredOnTheThreadOfItsLobbyAndAnyOtherMessageOnTheControlThread) {
    for (const std::size_t shard_index : {0U, 1U, 1U, 0U}) {
        set_route({7, shard_index});
        send_from_client(protocol::TunnelledPacket{"keys"});
        const Delivery packet = take_delivery();
        EXPECT_TRUE(packet.is_packet);
        EXPECT_EQ(packet.bytes, "keys");
        EXPECT_EQ(packet.thread, threads[1 + shard_index].get_id());

        send_from_client(protocol::Leave{});
        const Delivery message = take_delivery();
        EXPECT_FALSE(message.is_packet);
        EXPECT_EQ(message.thread, threads[0].get_id());
    }
    set_route({});
    send_from_client(protocol::TunnelledPacket{"keys"});
    EXPECT_FALSE(take_delivery().is_packet);
}

TEST_P(ListenerTest, PacketsFlowBothWaysWhileTheControlThreadIsBlocked) {
    set_route({7, 0});
    std::promise<void> resume;
    asio::post(contexts.get_control_context(), [resumed = resume.get_future()] { resumed.wait(); });
    send_from_client(protocol::TunnelledPacket{"keys"});
    EXPECT_TRUE(take_delivery().is_packet);
    connection->send_encoded(std::make_shared<const Bytes>("update"), 7);
    EXPECT_EQ(read_at_client(), "update");

    // More than the connection may have pending, so it must pause and resume without a loss.
    for (int index = 0; index < 200; ++index) send_from_client(protocol::SendChat{std::to_string(index)});
    resume.set_value();
    for (int index = 0; index < 200; ++index)
        ASSERT_EQ(take_delivery().bytes, protocol::encode_message(protocol::SendChat{std::to_string(index)}));
}

TEST_P(ListenerTest, MovesInTheMiddleOfReadsAndWritesLoseAndReorderNothing) {
    constexpr std::size_t message_count = 200;
    const auto make_message = [](std::size_t index) { return Bytes(4'000, static_cast<char>(index)); };
    for (std::size_t index = 0; index < message_count; ++index) {
        connection->send_encoded(std::make_shared<const Bytes>(make_message(index)), 0);
        connection->set_route({index % 3, index % 2});
        send_from_client(protocol::SendChat{std::to_string(index)});
    }
    for (std::size_t index = 0; index < message_count; ++index) {
        ASSERT_EQ(read_at_client(), make_message(index));
        ASSERT_EQ(take_delivery().bytes, protocol::encode_message(protocol::SendChat{std::to_string(index)}));
    }
}

TEST_P(ListenerTest, AMessageFromALobbyThatThePlayerHasLeftIsDropped) {
    set_route({8, 0});
    connection->send_encoded(std::make_shared<const Bytes>("old"), 7);
    connection->send_encoded(std::make_shared<const Bytes>("new"), 8);
    EXPECT_EQ(read_at_client(), "new");
}

TEST_P(ListenerTest, AFloodIsReadSlowlyAndWhole) {
    set_route({7, 0});
    const Time start = get_steady_time();
    // One read for each, and 100 more than the burst allows.
    for (int index = 0; index < 1'300; ++index) {
        send_from_client(protocol::TunnelledPacket{"keys"});
        ASSERT_TRUE(take_delivery().is_packet);
    }
    EXPECT_GE(get_steady_time() - start, 400ms);
}

TEST_P(ListenerTest, ADisconnectOnAShardsThreadIsReportedOnTheControlThread) {
    set_route({7, 1});
    client->get_stream().close();
    const Delivery delivery = take_delivery();
    EXPECT_EQ(delivery.bytes, "disconnected");
    EXPECT_EQ(delivery.thread, threads[0].get_id());
}

INSTANTIATE_TEST_SUITE_P(Transport, ListenerTest, testing::Bool(),
                         [](const auto& instance) { return instance.param ? "Tls" : "Plain"; });

}  // namespace
}  // namespace stampede::server
