#include "common/io/websocket.hpp"

#include <gtest/gtest.h>

namespace stampede::io {
namespace {

/// Two ends of a WebSocket on loopback. The receiver reads only when it is told to.
class Backlog : public testing::Test {
protected:
    static constexpr std::size_t message_size = 64 * 1024;
    static constexpr std::size_t max_message_count = WebSocket::max_backlog_size / message_size;

    Backlog() {
        asio::ip::tcp::acceptor acceptor(io_, {asio::ip::address_v4::loopback(), 0});
        Stream::Socket dialled(io_.get_executor());
        dialled.connect(acceptor.local_endpoint());
        receiver_ = std::make_shared<WebSocket>(std::move(dialled), message_size);
        sender_ = std::make_shared<WebSocket>(acceptor.accept(io_.get_executor()), message_size);
        sender_->get_beast_stream().async_accept([](ErrorCode error) { EXPECT_FALSE(error); });
        receiver_->get_beast_stream().async_handshake("host", "/",
                                                      [](ErrorCode error) { EXPECT_FALSE(error); });
        io_.run();
    }

    void send(std::size_t messages) {
        while (messages-- > 0) sender_->send(std::make_shared<const Bytes>(message_size, 'x'));
    }

    /// Gives how many arrived whole before the connection ended.
    std::size_t receive(std::size_t messages) {
        io_.restart();
        for (std::size_t count = 0; count < messages; ++count) {
            boost::beast::flat_buffer buffer;
            std::optional<bool> complete_count;
            receiver_->get_beast_stream().async_read(buffer, [&](ErrorCode error, std::size_t size) {
                complete_count = !error && size == message_size;
            });
            while (!complete_count) io_.run_one();
            io_.restart();
            if (!*complete_count) return count;
        }
        return messages;
    }

    bool connected() { return sender_->get_stream().get_socket().is_open(); }

private:
    asio::io_context io_;
    std::shared_ptr<WebSocket> sender_;
    std::shared_ptr<WebSocket> receiver_;
};

TEST_F(Backlog, APeerThatCatchesUpGetsEverything) {
    for (int round = 0; round < 3; ++round) {
        send(max_message_count);
        ASSERT_EQ(receive(max_message_count), max_message_count);
    }
    EXPECT_TRUE(connected());
}

TEST_F(Backlog, APeerThatExceedsTheLimitIsDisconnected) {
    send(max_message_count + 1);
    EXPECT_FALSE(connected());
    EXPECT_LT(receive(max_message_count), max_message_count);
}

}  // namespace
}  // namespace stampede::io
