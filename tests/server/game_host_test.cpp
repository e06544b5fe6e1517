// GameHost with its real shard threads and database, and HttpHandler beside it. The test is the control
// thread.
#include "server/app/game_host.hpp"

#include <ranges>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <gmock/gmock.h>

#include "server/app/http_handler.hpp"
#include "server/transport/io_context_pool.hpp"
#include "tests/support/login.hpp"
#include "tests/support/temporary_directory.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;

class RecordingConnection : public Connection {
public:
    using Connection::Connection;

    void send_encoded(EncodedMessage message, LobbyId /*sender*/) override {
        const std::scoped_lock lock(mutex_);
        messages_.push_back(protocol::decode_server_message(*message)->message);
    }
    void set_route(LobbyRoute new_route) override { route = new_route; }
    void mark_logged_in() override { is_logged_in = true; }
    void close() override { is_closed = true; }

    template <typename Message>
    [[nodiscard]] std::optional<Message> find_last() const {
        const std::scoped_lock lock(mutex_);
        for (const protocol::ServerMessage& message : std::views::reverse(messages_)) {
            if (const auto* found = std::get_if<Message>(&message)) return *found;
        }
        return std::nullopt;
    }

    LobbyRoute route;
    bool is_logged_in = false;
    bool is_closed = false;

private:
    mutable std::mutex mutex_;
    std::vector<protocol::ServerMessage> messages_;
};

class GameHostTest : public testing::Test {
protected:
    void run_until(const std::function<bool()>& condition) {
        const auto work_guard = boost::asio::make_work_guard(contexts.get_control_context());
        for (const Time deadline = get_steady_time() + 60s; !condition();) {
            if (get_steady_time() > deadline) throw std::runtime_error("condition not met within 60 s");
            contexts.get_control_context().restart();
            contexts.get_control_context().run_one_for(5ms);
        }
    }

    template <typename Message>
    Message await_message(const RecordingConnection& connection) {
        run_until([&] { return connection.find_last<Message>().has_value(); });
        return *connection.find_last<Message>();
    }

    void send_message(const Connection& connection, const protocol::ClientMessage& message) {
        host.get_control_plane().handle_message(connection.get_id(), protocol::encode_message(message),
                                                get_steady_time());
    }

    /// Runs on the shard's thread, as the listener does.
    void send_packet(const RecordingConnection& connection, const protocol::ClientPacket& packet) {
        const std::size_t index = connection.route.shard_index;
        boost::asio::post(contexts.get_shard_context(index), [this, index, id = connection.get_id(), packet] {
            host.handle_tunnelled_packet(index, id, protocol::encode_packet(packet));
        });
    }

    RecordingConnection& log_in(const std::string& name) {
        const auto connection = std::make_shared<RecordingConnection>(connections.size() + 1);
        connections.push_back(connection);
        host.get_control_plane().handle_connect(connection, {}, get_steady_time());
        send_message(*connection,
                     test::make_login(name, await_message<protocol::Hello>(*connection), "test"));
        return *connection;
    }

    RecordingConnection& join_solo_lobby(const std::string& name) {
        RecordingConnection& connection = log_in(name);
        await_message<protocol::Welcome>(connection);
        send_message(connection, protocol::SoloRace{});
        await_message<protocol::Joined>(connection);
        return connection;
    }

    /// Returns once the server has advanced the player's runner.
    void start_running(const RecordingConnection& connection) {
        send_packet(connection, {.number = 1, .udp_down = true});
        const auto race = await_message<protocol::RaceState>(connection);
        run_until([&] { return get_steady_time() > race.start + 100ms; });
        protocol::ClientPacket packet{.number = 2, .udp_down = true, .race = race.race};
        packet.keys.append({.jump = true});
        send_packet(connection, packet);
        run_until([&] {
            const auto tunnelled = connection.find_last<protocol::TunnelledPacket>();
            return tunnelled && protocol::decode_server_packet(tunnelled->packet)->echo == 2;
        });
    }

    HttpResponse fetch_page(const std::string& target, const std::string& password = "") {
        std::shared_ptr<const HttpResponse> response;
        http_handler.handle_request({target, "localhost"}, {"192.0.2.1"}, {password},
                                    [&](auto ready) { response = std::move(ready); });
        run_until([&] { return response != nullptr; });
        return *response;
    }

    test::TemporaryDirectory directory;
    Options options{
        .port = 0, .bind = *parse_ip("127.0.0.1"), .data_directory = directory.get_path(), .threads = 2};
    StartupResources resources = acquire_startup_resources(options);
    IoContextPool contexts{2};
    PasswordGuard password_guard{resources.identity.secret};
    Authenticator authenticator{{"test"}, password_guard};
    Metrics metrics;
    StorageState reported_state = StorageState::healthy;
    HttpHandler http_handler{
        {resources.identity.secret},
        options.get_database_location(),
        password_guard,
        [this](auto task) { boost::asio::post(contexts.get_control_context(), std::move(task)); },
        {[this] { return metrics.render_text(host.get_gauges()); }, [this] { return reported_state; }},
        [](const std::string&, const std::string&, const auto& callback) { callback({}); }};
    GameHost host{options,
                  resources,
                  {contexts, authenticator, metrics, [this] { http_handler.clear_cache(); },
                   [](const AccessRules&) {}}};
    std::vector<std::shared_ptr<RecordingConnection>> connections;
};

TEST_F(GameHostTest, LobbiesAreSpreadOverTheShardThreads) {
    const RecordingConnection& first = join_solo_lobby("Ada");
    const RecordingConnection& second = join_solo_lobby("Bob");
    EXPECT_TRUE(first.is_logged_in);
    EXPECT_NE(first.route.shard_index, second.route.shard_index);
    EXPECT_THAT(fetch_page("/metrics").body, HasSubstr("stampede_lobbies 2"));
}

TEST_F(GameHostTest, ARunIsOnTheSiteOnceItsPlayerIsToldThatItIsSaved) {
    const RecordingConnection& player = join_solo_lobby("Ada");
    const std::string target = "/api/v1/leaderboard?mode=survival";
    ASSERT_EQ(fetch_page(target).status, 200);
    EXPECT_THAT(fetch_page(target).body, testing::Not(HasSubstr("Ada")));
    start_running(player);
    await_message<protocol::RunSaved>(player);
    EXPECT_THAT(fetch_page(target).body, HasSubstr("Ada"));
}

TEST_F(GameHostTest, StoppingStoresARunInProgressAndThenClosesItsConnection) {
    const RecordingConnection& player = join_solo_lobby("Ada");
    start_running(player);
    std::optional<std::size_t> lost_count;
    host.stop([&](std::size_t count) { lost_count = count; });
    run_until([&] { return lost_count.has_value(); });
    EXPECT_EQ(lost_count, 0);
    EXPECT_TRUE(player.is_closed);
    EXPECT_EQ(await_message<protocol::Refusal>(player).reason, protocol::Refusal::Reason::shutdown);
    EXPECT_EQ(fetch_page("/api/v1/runs/" + await_message<protocol::RunSaved>(player).run_id).status, 200);
}

TEST_F(GameHostTest, DrainingRefusesNewPlayersAndEndsWithTheLastRace) {
    const RecordingConnection& player = join_solo_lobby("Ada");
    start_running(player);
    host.start_draining();
    EXPECT_EQ(await_message<protocol::Refusal>(log_in("Bob")).reason, protocol::Refusal::Reason::shutdown);
    EXPECT_FALSE(host.is_drained());
    send_message(player, protocol::Leave{});
    run_until([&] { return host.is_drained(); });
}

TEST_F(GameHostTest, APasswordProtectsEveryPageButTheHealthCheck) {
    ASSERT_EQ(fetch_page("/").status, 200);
    password_guard.set_verifier(compute_password_verifier(resources.identity.secret, "secret"));
    for (const char* target : {"/", "/metrics"}) {
        EXPECT_EQ(fetch_page(target).status, 401);
        EXPECT_EQ(fetch_page(target, "wrong").status, 401);
        EXPECT_EQ(fetch_page(target, "secret").status, 200);
    }
    EXPECT_EQ(fetch_page("/healthz").status, 200);
    reported_state = StorageState::disk_full;
    EXPECT_EQ(fetch_page("/healthz").status, 503);
}

}  // namespace
}  // namespace stampede::server
