// The real server and client logic, joined by a simulated network, on virtual time. A seed decides
// everything.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "client/core/session/bot.hpp"
#include "common/crypto/crypto.hpp"
#include "server/control/control_plane.hpp"
#include "server/game/shard.hpp"
#include "tests/network/simulated_link.hpp"

namespace stampede::test {

/// A leaderboard that answers at once and remembers what it is given.
class MemoryPlayerStore : public server::PlayerStore {
public:
    void look_up_player(const server::PlayerKey& key, const std::string& name,
                        Callback<PlayerLookupResult> callback) override;
    void read_board(const protocol::BoardQuery& query, const server::PlayerKey& key,
                    Callback<protocol::BoardPage> callback) override;
    void read_run(const std::string& id, Callback<StoredReplay> callback) override;
    void locate_lobby(const std::string& code, Callback<std::string> callback) override;
    void read_cup_table(const std::string& cup_id, Callback<server::CupTable> callback) override;
    void find_resumable_cup(const std::string& code,
                            Callback<std::optional<server::CupRecord>> callback) override;
    void save_record(server::Record record) override;
    [[nodiscard]] std::uint64_t get_daily_seed() const override { return 365; }

    /// The latest of this player's runs, or null.
    [[nodiscard]] const server::RunRecord* find_last_run(const std::string& name) const;

    std::deque<server::RunRecord> runs;
    std::vector<server::LevelChange> level_changes;
    std::vector<server::NameClaim> name_claims;
    /// The answer to every look-up.
    PlayerLookupResult lookup_result;
    /// Cups need a database, which these three stand for. By default no cup is ever stored.
    std::function<void(const server::Record&)> on_record = [](const server::Record&) {};
    std::function<Result<server::CupTable>(const std::string&)> load_cup_table = [](const std::string&) {
        return make_error("no cup is stored");
    };
    std::function<std::optional<server::CupRecord>(const std::string&)> load_resumable_cup =
        [](const std::string&) { return std::nullopt; };
    /// Never answers a look-up.
    bool stalled = false;
    /// Callbacks that run once the control plane has returned.
    std::vector<std::function<void()>> pending_callbacks;
};

/// A player's computer and network.
struct SimulatedPlayer {
    SimulatedPlayer(std::string player_name, const client::Bot::Config& plan,
                    const NetworkConditions& network, std::uint64_t seed);

    /// As if the program had been started again with the same profile.
    void restart();
    [[nodiscard]] Time to_local_time(Time now) const {
        return now + now * conditions.drift_ppm / 1'000'000 + clock_offset;
    }
    [[nodiscard]] const client::RaceReplica& get_race() const { return *session->get_race(); }

    std::string name;
    NetworkConditions conditions;
    SimulatedLink up;
    SimulatedLink down;
    Time clock_offset;
    server::DatagramPath path;
    server::ClientAddress origin{"192.0.2.1"};

    client::Bot bot;
    /// The bot gets ready for its races; otherwise the test does.
    bool auto_ready = true;
    std::optional<client::Session> session;
    /// The keys given for the latest run.
    sim::KeyLog played;
    std::vector<client::Bot::Report> reports;

    server::ConnectionId connection = 0;
    Time frozen_until{};
    /// What has arrived, and waits for the next frame.
    std::vector<std::function<void()>> inbound_queue;
    std::function<void()> after_frame;

    /// UDP payload.
    std::size_t bytes_sent = 0;
    std::size_t bytes_received = 0;
};

class SimulatedWorld {
public:
    explicit SimulatedWorld(std::uint64_t seed, const server::ControlConfig& config = {},
                            std::optional<int> updates_per_second = {});

    /// Connects a new player, who asks to go to `destination`.
    SimulatedPlayer& add_player(const std::string& name, const protocol::ClientMessage& destination,
                                const NetworkConditions& conditions = {},
                                const client::Bot::Config& plan = {.skill = 100});
    void connect_player(SimulatedPlayer& player);
    /// Opens a connection that has no player, and returns its id.
    server::ConnectionId open_connection();
    /// Gives the server `bytes` as a WebSocket message from connection `id`.
    void inject_message(server::ConnectionId id, BytesView bytes);
    /// Both ends see the TCP connection go.
    void cut_connection(SimulatedPlayer& player);
    /// A datagram from anyone.
    void inject_datagram(const Bytes& datagram, const server::DatagramPath& path);

    /// The server does nothing for `duration`. Its datagrams are lost meanwhile, and its TCP data waits.
    void stall_server(Time duration) { stalled_until_ = now_ + duration; }

    void run_for(Time time);
    /// Returns whether it came true within the limit.
    bool run_until(const std::function<bool()>& condition, Time limit = 150s);
    [[nodiscard]] Time get_time() const { return now_; }

    MemoryPlayerStore store;
    server::PasswordGuard password_guard;
    server::Authenticator authenticator{{"sha256:simulated"}, password_guard};
    server::ShardChannel channel;
    server::ControlPlane control;
    server::Shard shard;
    /// These see every datagram as it is sent.
    std::function<void(const server::Datagram&)> on_server_datagram;
    std::function<void(const Bytes&)> on_client_datagram;
    /// Sees every WebSocket message as the server sends it.
    std::function<void(server::ConnectionId, const Bytes&)> on_server_message;

private:
    class SimulatedConnection;

    void accept_connection(server::ConnectionId id, const server::ClientAddress& origin);
    void schedule_at(Time time, std::function<void()> work);
    void run_next_event(Time limit);
    void run_frame(SimulatedPlayer& player);
    /// Runs the shard, the control plane and the store in turn until their queues are empty.
    void run_server_queues();
    void flush_player(SimulatedPlayer& player);
    void deliver_datagram(const server::Datagram& datagram);
    void deliver_message(server::ConnectionId id, const server::EncodedMessage& message);

    sim::Random random_;
    Time now_{};
    std::multimap<Time, std::function<void()>> events_;
    std::deque<SimulatedPlayer> players_;
    std::map<server::ConnectionId, std::shared_ptr<SimulatedConnection>> connections_;
    server::ConnectionId last_connection_ = 0;
    std::size_t runs_reported_ = 0;
    Time housekeeping_at_{};
    Time stalled_until_{};
};

}  // namespace stampede::test
