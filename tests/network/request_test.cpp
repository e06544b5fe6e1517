// Replies carry the id of their request, and a full queue refuses new work.
#include "tests/network/fixture.hpp"
#include "tests/support/login.hpp"

namespace stampede::test {
namespace {

using Reply = protocol::Envelope<protocol::ServerMessage>;

class Requests : public testing::Test {
protected:
    Requests() {
        world.on_server_message = [this](server::ConnectionId /*id*/, const Bytes& bytes) {
            replies.push_back(*protocol::decode_server_message(bytes));
        };
        connection = log_in("Ada");
        world.run_for(1ms);
    }

    server::ConnectionId log_in(const std::string& name) {
        const server::ConnectionId id = world.open_connection();
        const auto hello = std::get<protocol::Hello>(replies.back().message);
        world.inject_message(id, protocol::encode_message(make_login(name, hello, "sha256:simulated")));
        return id;
    }

    void send_request(const protocol::ClientMessage& message, protocol::RequestId id) {
        world.inject_message(connection, protocol::encode_message(message, id));
    }

    /// Whether exactly one reply has `id`, and it is a `Message`.
    template <typename Message>
    [[nodiscard]] bool has_reply(protocol::RequestId id) const {
        return std::ranges::count(replies, id, &Reply::request_id) == 1 &&
               std::holds_alternative<Message>(std::ranges::find(replies, id, &Reply::request_id)->message);
    }

    void fill_command_queue() {
        while (!world.channel.commands.is_full())
            world.channel.commands.push({1, server::command::Disconnect{"absent"}});
    }

    SimulatedWorld world{1, {.standing_lobbies = {{"OPEN", protocol::LobbyKind::standing}}}};
    std::vector<Reply> replies;
    server::ConnectionId connection = 0;
};

TEST_F(Requests, EachReplyHasTheIdOfItsRequest) {
    send_request(protocol::ListLobbies{}, 1);
    send_request(protocol::BoardQuery{}, 2);
    send_request(protocol::ReplayQuery{"missing"}, 3);
    send_request(protocol::JoinLobby{"WRONG"}, 4);
    world.run_for(1ms);
    send_request(protocol::JoinLobby{"OPEN"}, 5);
    send_request(protocol::Kick{1}, 6);
    world.run_for(1ms);
    EXPECT_TRUE(has_reply<protocol::LobbyList>(1));
    EXPECT_TRUE(has_reply<protocol::BoardPage>(2));
    EXPECT_TRUE(has_reply<protocol::Refusal>(3));
    EXPECT_TRUE(has_reply<protocol::Refusal>(4));
    EXPECT_TRUE(has_reply<protocol::Joined>(5));
    EXPECT_TRUE(has_reply<protocol::Refusal>(6));
}

TEST_F(Requests, ASupersededLobbyRequestGetsNoReply) {
    send_request(protocol::JoinLobby{"WRONG"}, 1);
    send_request(protocol::JoinLobby{"OPEN"}, 2);
    world.run_for(1ms);
    EXPECT_FALSE(std::ranges::contains(replies, 1U, &Reply::request_id));
    EXPECT_TRUE(has_reply<protocol::Joined>(2));
}

TEST_F(Requests, APacketThatWasInFlightToThePreviousLobbyDoesNotMaskLaterOnes) {
    send_request(protocol::JoinLobby{"OPEN"}, 1);
    world.run_for(1s);
    for (const std::uint32_t number : {500U, 1U}) {
        const protocol::ClientPacket packet{.number = number, .udp_down = true};
        send_request(protocol::TunnelledPacket{protocol::encode_packet(packet)}, 0);
    }
    const Bytes& reply = std::get<protocol::TunnelledPacket>(replies.back().message).packet;
    EXPECT_EQ(protocol::decode_server_packet(reply)->echo, 1);
}

TEST_F(Requests, AFullCommandQueueRefusesRequestsAndLoginsUntilItDrains) {
    send_request(protocol::JoinLobby{"OPEN"}, 1);
    fill_command_queue();
    send_request(protocol::Intent::ready, 2);
    EXPECT_TRUE(has_reply<protocol::Refusal>(2));
    send_request(quick_sprint, 3);
    EXPECT_TRUE(has_reply<protocol::Refusal>(3));
    log_in("Bob");
    for (const auto& callback : std::exchange(world.store.pending_callbacks, {})) callback();
    EXPECT_THAT(std::get<protocol::Refusal>(replies.back().message).text, testing::HasSubstr("overloaded"));

    world.run_for(1ms);
    send_request(quick_sprint, 4);
    world.run_for(1ms);
    EXPECT_TRUE(has_reply<protocol::Joined>(4));
}

TEST(ShardContext, StartsNoRaceWhileItsEventQueueIsFull) {
    server::ShardChannel channel;
    const server::ShardContext context{.events = channel.events};
    for (std::size_t count = 1; count < decltype(channel.events)::capacity; ++count)
        channel.events.push(server::event::MemberEjected{});
    EXPECT_TRUE(context.can_start_races());
    channel.events.push(server::event::MemberEjected{});
    EXPECT_FALSE(context.can_start_races());
    EXPECT_EQ(channel.events.take_all().size(), decltype(channel.events)::capacity);
    EXPECT_TRUE(context.can_start_races());
}

}  // namespace
}  // namespace stampede::test
