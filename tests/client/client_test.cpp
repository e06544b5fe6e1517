// Client and Session against a scripted server, on virtual time.
#include "client/core/session/client.hpp"

#include <gmock/gmock.h>

#include "common/protocol/packets.hpp"
#include "tests/client/fake_platform.hpp"

namespace stampede::client {
namespace {

using protocol::Refusal;
using testing::HasSubstr;

class ClientConnection : public testing::Test {
protected:
    ClientConnection() { restart_client(); }

    void restart_client(const std::string& password = {}) {
        client.emplace(
            transport, Address{"race.example"},
            Credentials{.signer = std::make_shared<test::FakeSigner>(), .name = "Ada", .password = password},
            known_servers, KeySource());
    }

    test::FakeConnection& get_server() { return transport.connections.back(); }
    Session& get_session() { return client->get_session(); }
    std::string get_failure_text() {
        return client->get_failure() != nullptr ? client->get_failure()->text : "";
    }

    void join_lobby() {
        get_session().request_lobby(protocol::QuickRace{});
        get_server().log_in();
        get_server().assign_seat();
    }

    void step_frame() { client->update(transport.now += 10ms); }

    /// Closes the current connection, and fails every new attempt for `duration`.
    void run_outage(Time duration) {
        for (const Time end = transport.now + duration; transport.now < end; step_frame())
            get_server().close();
    }

    /// Answers the login with a redirect to `address`.
    void redirect_to(const std::string& address) {
        get_server().log_in();
        get_server().send_message(protocol::Redirect{address},
                                  get_server().get_last_request<protocol::QuickRace>().request_id);
    }

    test::FakeTransport transport;
    test::SavedProfile saved;
    KnownServers known_servers{std::make_unique<test::MemoryClientStore>(saved)};
    std::optional<Client> client;
};

TEST_F(ClientConnection, FirstAttemptIsNotRetried) {
    get_server().close("Cannot reach it.");
    run_outage(5s);
    EXPECT_EQ(get_failure_text(), "Cannot reach it.");
    EXPECT_EQ(transport.connections.size(), 1);
}

TEST_F(ClientConnection, ReconnectsImmediatelyWithItsTicketAndKeepsItsLobbyAndSocket) {
    join_lobby();
    get_server().close();
    EXPECT_FALSE(get_session().is_online());
    step_frame();
    ASSERT_EQ(transport.connections.size(), 2);
    get_server().log_in({.name = "Ada", .seated = true});
    get_server().send_message(protocol::Joined{1, 7});
    EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.ticket, 7);
    EXPECT_TRUE(get_server().find_requests<protocol::QuickRace>().empty());
    EXPECT_TRUE(get_session().is_online());
    EXPECT_EQ(get_session().get_lobby().value().code, "ABCD");
    EXPECT_EQ(transport.datagram_socket_count, 1);
}

TEST_F(ClientConnection, RejoinsItsLobbyIfTheSeatExpiredDuringTheOutage) {
    join_lobby();
    get_server().send_message(
        protocol::LobbyState{.code = "ABCD", .kind = protocol::LobbyKind::custom, .members = {{1, "Ada"}}});
    run_outage(10ms);
    get_server().log_in();
    EXPECT_EQ(get_server().get_last_request<protocol::JoinLobby>().message.code, "ABCD");
    EXPECT_THAT(get_session().get_inbox().notices, testing::ElementsAre(HasSubstr("new seat")));
}

TEST_F(ClientConnection, ReportsASoloRaceThatWasLostDuringTheOutage) {
    join_lobby();
    get_server().send_message(
        protocol::LobbyState{.kind = protocol::LobbyKind::solo, .members = {{1, "Ada"}}, .racing = true});
    run_outage(10ms);
    get_server().log_in();
    EXPECT_THAT(get_session().get_join_error().value(), HasSubstr("seat is gone"));
    EXPECT_FALSE(get_session().get_lobby());
}

TEST_F(ClientConnection, ReconnectDelayGrowsUpToItsLimit) {
    join_lobby();
    run_outage(11s);
    std::vector<Time> delays;
    for (std::size_t index = 1; index < transport.connections.size(); ++index)
        delays.push_back(transport.connections[index].created_at -
                         transport.connections[index - 1].created_at);
    EXPECT_EQ(delays.front(), 10ms);
    EXPECT_TRUE(std::ranges::is_sorted(delays));
    EXPECT_EQ(delays.back(), Client::max_reconnect_delay);
    EXPECT_LT(delays.size(), 25);
}

TEST_F(ClientConnection, StopsReconnectingAfterTheTimeout) {
    join_lobby();
    run_outage(Client::reconnect_timeout);
    EXPECT_EQ(get_failure_text(), "");
    run_outage(10ms);
    EXPECT_THAT(get_failure_text(), HasSubstr("race.example:7465 was lost"));
    const std::size_t attempt_count = transport.connections.size();
    run_outage(5s);
    EXPECT_EQ(transport.connections.size(), attempt_count);
}

TEST_F(ClientConnection, ARacePacketRestartsTheReconnectTimeout) {
    join_lobby();
    run_outage(10s);
    transport.inbound_datagrams.push_back(protocol::encode_packet(protocol::ServerPacket{.time = 5s}));
    run_outage(Client::reconnect_timeout);
    EXPECT_EQ(get_failure_text(), "");
    run_outage(100ms);
    EXPECT_THAT(get_failure_text(), HasSubstr("was lost"));
}

TEST_F(ClientConnection, DoesNotReconnectAfterARefusal) {
    join_lobby();
    get_server().send_message(Refusal{Refusal::Reason::replaced, "You logged in elsewhere."});
    run_outage(1s);
    ASSERT_EQ(get_failure_text(), "You logged in elsewhere.");
    EXPECT_EQ(client->get_failure()->refusal.value().reason, Refusal::Reason::replaced);
    EXPECT_EQ(transport.connections.size(), 1);
}

TEST_F(ClientConnection, FollowsARedirectAndRepeatsItsRequestThere) {
    get_session().request_lobby(protocol::QuickRace{});
    redirect_to("second.example:9000");
    EXPECT_TRUE(transport.connections.front().is_closed);
    EXPECT_EQ(get_server().address, (Address{"second.example", 9000}));
    get_server().log_in();
    EXPECT_TRUE(get_server().get_last_request<protocol::QuickRace>().message.redirected);
}

TEST_F(ClientConnection, LimitsConsecutiveRedirectsAndResetsTheCountInALobby) {
    get_session().request_lobby(protocol::QuickRace{});
    for (int count = 0; count < Client::max_redirects; ++count) redirect_to("second.example");
    join_lobby();
    get_session().request_lobby(protocol::QuickRace{});
    get_server().send_message(protocol::Redirect{"third.example"});
    for (int count = 1; count < Client::max_redirects; ++count) redirect_to("third.example");
    EXPECT_EQ(get_failure_text(), "");
    redirect_to("third.example");
    EXPECT_THAT(get_failure_text(), HasSubstr("--public-address"));
}

TEST_F(ClientConnection, FailsOnARedirectToAnInvalidAddress) {
    get_session().request_lobby(protocol::QuickRace{});
    redirect_to("second.example:99999");
    EXPECT_THAT(get_failure_text(), HasSubstr("--public-address"));
    EXPECT_EQ(transport.connections.size(), 1);
}

TEST_F(ClientConnection, SendsNothingToAChangedCertificateUntilItIsTrusted) {
    restart_client("secret");
    get_server().log_in();
    restart_client();
    get_server().accept("bb");
    ASSERT_THAT(get_failure_text(), HasSubstr("different certificate"));
    EXPECT_EQ(client->get_failure()->changed_certificate.value().fingerprint, "bb");
    EXPECT_TRUE(get_server().is_closed);
    EXPECT_TRUE(get_server().requests.empty());

    known_servers.trust_certificate(client->get_address(), "bb");
    client->retry_connection();
    get_server().accept("bb");
    const protocol::Login login = get_server().get_last_request<protocol::Login>().message;
    EXPECT_EQ(login.server, "sha256:bb");
    EXPECT_EQ(login.password, "secret");
}

TEST_F(ClientConnection, SendsASavedAccessTokenOnlyWithItsPassword) {
    restart_client("secret");
    get_server().log_in({.name = "Ada", .access_token = "token"});
    for (const auto& [password, expected_token] :
         {std::pair{"", "token"}, {"secret", "token"}, {"guess", ""}}) {
        restart_client(password);
        get_server().accept();
        EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.access_token, expected_token)
            << password;
    }
}

TEST_F(ClientConnection, LeavesItsLobbyWhenDestroyed) {
    join_lobby();
    client.reset();
    EXPECT_EQ(get_server().find_requests<protocol::Leave>().size(), 1);
}

TEST_F(ClientConnection, IgnoresRepliesToASupersededLobbyRequest) {
    get_server().log_in();
    get_session().request_lobby(protocol::JoinLobby{"AAAA"});
    get_session().request_lobby(protocol::JoinLobby{"BBBB"});
    step_frame();
    const auto requests = get_server().find_requests<protocol::JoinLobby>();
    ASSERT_EQ(requests.size(), 2);
    get_server().send_message(Refusal{Refusal::Reason::no_lobby, "No lobby AAAA."}, requests[0].request_id);
    get_server().send_message(protocol::Redirect{"second.example"}, requests[0].request_id);
    get_server().assign_seat({.code = "AAAA"}, requests[0].request_id);
    EXPECT_FALSE(get_session().get_join_error());
    EXPECT_FALSE(get_session().get_lobby());
    EXPECT_EQ(transport.connections.size(), 1);

    get_server().assign_seat({.code = "BBBB"}, requests[1].request_id);
    EXPECT_EQ(get_session().get_lobby().value().code, "BBBB");
    // The server can also move a player unasked.
    get_server().assign_seat({.code = "CCCC"});
    EXPECT_EQ(get_session().get_lobby().value().code, "CCCC");
}

TEST_F(ClientConnection, AcceptsASlowBoardPageAfterARetryButNotAfterAnotherQuery) {
    get_server().log_in();
    const protocol::BoardQuery bots_query{.bots = true};
    for (const auto& query : {protocol::BoardQuery{}, bots_query, bots_query})
        get_session().send_request(query);
    step_frame();
    const auto requests = get_server().find_requests<protocol::BoardQuery>();
    get_server().send_message(protocol::BoardPage{}, requests.at(0).request_id);
    EXPECT_FALSE(get_session().get_inbox().board);
    get_server().send_message(protocol::BoardPage{bots_query}, requests.at(1).request_id);
    EXPECT_TRUE(get_session().get_inbox().board);
}

TEST_F(ClientConnection, KeepsARetainedSeatOnlyIfItMatchesTheRequest) {
    for (const auto& [code, expected_request_count] : {std::pair{"ABCD", 0}, {"WXYZ", 1}}) {
        restart_client();
        get_session().request_lobby(protocol::JoinLobby{code});
        get_server().log_in({.name = "Ada", .seated = true});
        get_server().assign_seat();
        EXPECT_EQ(get_server().find_requests<protocol::JoinLobby>().size(), expected_request_count) << code;
        EXPECT_EQ(get_session().get_lobby().has_value(), expected_request_count == 0) << code;
    }
}

class ClientWithoutUdp : public ClientConnection {
protected:
    ClientWithoutUdp() {
        transport.has_udp = false;
        join_lobby();
    }

    /// Runs for `duration`, in which `connection`, unless it is null, echoes every packet at once.
    void run_with_echoes(test::FakeConnection* connection, Time duration) {
        for (const Time end = transport.now + duration; transport.now < end;) {
            step_frame();
            if (connection == nullptr || connection->find_requests<protocol::TunnelledPacket>().empty())
                continue;
            const auto request = connection->get_last_request<protocol::TunnelledPacket>().message;
            const protocol::ServerPacket echo{.time = transport.now,
                                              .echo = protocol::decode_client_packet(request.packet)->number};
            if (std::exchange(last_echo_, echo.echo) != echo.echo)
                connection->send_message(protocol::TunnelledPacket{protocol::encode_packet(echo)});
        }
    }

private:
    std::uint32_t last_echo_ = 0;
};

TEST_F(ClientWithoutUdp, AHealthyChannelNeedsNoBackup) {
    run_with_echoes(&get_server(), 30s);
    EXPECT_EQ(transport.connections.size(), 1);
}

TEST_F(ClientWithoutUdp, AStallOpensBackupsThatCarryPacketsUntilItEnds) {
    run_with_echoes(&get_server(), 500ms);
    run_with_echoes(nullptr, 600ms);
    ASSERT_EQ(transport.connections.size(), 1 + protocol::max_backup_connections);
    test::FakeConnection& backup = transport.connections[1];
    backup.accept();
    const protocol::Login login = backup.get_last_request<protocol::Login>().message;
    EXPECT_TRUE(login.is_backup);
    EXPECT_EQ(login.ticket, 7);

    run_with_echoes(&backup, 1500ms);
    EXPECT_GE(get_session().get_link()->get_last_receive_time(), transport.now - 1s);
    run_with_echoes(&transport.connections.front(), 5s);
    const std::size_t packet_count = backup.requests.size();
    run_with_echoes(&transport.connections.front(), 5s);
    EXPECT_EQ(backup.requests.size(), packet_count);

    get_session().leave_lobby();
    step_frame();
    EXPECT_TRUE(backup.is_closed);
}

TEST_F(ClientWithoutUdp, ABackupWithAnotherCertificateGetsNoLogin) {
    run_with_echoes(nullptr, 1s);
    get_server().accept("bb");
    EXPECT_TRUE(get_server().is_closed);
    EXPECT_TRUE(get_server().requests.empty());
}

TEST_F(ClientWithoutUdp, ASilentChannelIsReplaced) {
    run_with_echoes(nullptr, Client::silence_timeout - 100ms);
    EXPECT_FALSE(transport.connections.front().is_closed);
    run_with_echoes(nullptr, 200ms);
    EXPECT_TRUE(transport.connections.front().is_closed);
    get_server().accept();
    EXPECT_FALSE(get_server().get_last_request<protocol::Login>().message.is_backup);
}

TEST_F(ClientConnection, ARetryAfterATimeoutCanItselfBeRetried) {
    join_lobby();
    for (int attempt_count = 0; attempt_count < 2; ++attempt_count) {
        run_outage(Client::reconnect_timeout + 1s);
        ASSERT_THAT(get_failure_text(), HasSubstr("does not answer"));
        client->retry_after_timeout();
    }
    step_frame();
    get_server().log_in({.name = "Ada", .seated = true});
    EXPECT_TRUE(get_session().is_online());
}

TEST_F(ClientConnection, TimeSpentSuspendedDoesNotCountAsAnOutage) {
    join_lobby();
    run_outage(1s);
    transport.now += 1h;
    step_frame();
    EXPECT_EQ(get_failure_text(), "");
    get_server().log_in({.name = "Ada", .seated = true});
    EXPECT_TRUE(get_session().is_online());
}

}  // namespace
}  // namespace stampede::client
