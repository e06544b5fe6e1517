#include "tests/network/simulated_world.hpp"

#include <algorithm>

#include "common/crypto/aes_gcm_cipher.hpp"

namespace stampede::test {
namespace {

server::RandomSource make_seeded_source(std::uint64_t seed) {
    return [random = sim::Random(seed)]() mutable { return random.draw_u64(); };
}

}  // namespace

void MemoryPlayerStore::look_up_player(const server::PlayerKey& /*key*/, const std::string& /*name*/,
                                       Callback<PlayerLookupResult> callback) {
    if (!stalled) pending_callbacks.emplace_back([this, callback] { callback(lookup_result); });
}

void MemoryPlayerStore::read_board(const protocol::BoardQuery& query, const server::PlayerKey& /*key*/,
                                   Callback<protocol::BoardPage> callback) {
    pending_callbacks.emplace_back([callback, query] { callback(protocol::BoardPage{query}); });
}

void MemoryPlayerStore::read_run(const std::string& id, Callback<StoredReplay> callback) {
    const auto found = std::ranges::find(runs, id, &server::RunRecord::id);
    const Result<StoredReplay> run = found == runs.end()
                                         ? make_error("no such run")
                                         : Result<StoredReplay>(StoredReplay{
                                               found->name, replay::encode_replay(found->replay), found->id});
    pending_callbacks.emplace_back([callback, run] { callback(run); });
}

void MemoryPlayerStore::locate_lobby(const std::string& /*code*/, Callback<std::string> callback) {
    pending_callbacks.emplace_back([callback] { callback(make_error("there is no fleet")); });
}

void MemoryPlayerStore::read_cup_table(const std::string& cup_id, Callback<server::CupTable> callback) {
    pending_callbacks.emplace_back([this, cup_id, callback] { callback(load_cup_table(cup_id)); });
}

void MemoryPlayerStore::find_resumable_cup(const std::string& code,
                                           Callback<std::optional<server::CupRecord>> callback) {
    pending_callbacks.emplace_back([this, code, callback] { callback(load_resumable_cup(code)); });
}

void MemoryPlayerStore::save_record(server::Record record) {
    on_record(record);
    if (auto* run = std::get_if<server::RunRecord>(&record)) runs.push_back(std::move(*run));
    if (auto* claim = std::get_if<server::NameClaim>(&record)) name_claims.push_back(std::move(*claim));
    if (auto* change = std::get_if<server::LevelChange>(&record)) level_changes.push_back(std::move(*change));
}

const server::RunRecord* MemoryPlayerStore::find_last_run(const std::string& name) const {
    const auto found = std::ranges::find_if(runs.rbegin(), runs.rend(),
                                            [&](const server::RunRecord& run) { return run.name == name; });
    return found == runs.rend() ? nullptr : &*found;
}

SimulatedPlayer::SimulatedPlayer(std::string player_name, const client::Bot::Config& plan,
                                 const NetworkConditions& network, std::uint64_t seed)
    : name(std::move(player_name)),
      conditions(network),
      up(conditions, true, seed),
      down(conditions, false, seed + 1),
      clock_offset(seed % 1'000'000'000),
      bot(plan) {
    restart();
}

void SimulatedPlayer::restart() {
    inbound_queue.clear();
    session.emplace(
        client::Credentials{std::make_shared<SigningKey>(compute_sha256(name)), name},
        [this, keys_for = bot.make_key_source()](const sim::Runner& runner, const sim::Course& course,
                                                 Time tick_end) {
            if (runner.tick == 0) played = {};
            const sim::Keys keys = keys_for(runner, course, tick_end);
            played.append(keys);
            return keys;
        },
        make_aes_gcm_cipher);
}

class SimulatedWorld::SimulatedConnection : public server::Connection {
public:
    SimulatedConnection(server::ConnectionId id, SimulatedWorld& world) : Connection(id), world_(world) {}

    void send_encoded(server::EncodedMessage message, server::LobbyId sender) override {
        if (is_open_ && route_.accepts_sender(sender)) world_.deliver_message(get_id(), message);
    }
    void set_route(server::LobbyRoute route) override { route_ = route; }
    void mark_logged_in() override {}
    void close() override { is_open_ = false; }

    [[nodiscard]] const server::LobbyRoute& get_route() const { return route_; }

private:
    SimulatedWorld& world_;
    server::LobbyRoute route_;
    bool is_open_ = true;
};

SimulatedWorld::SimulatedWorld(std::uint64_t seed, const server::ControlConfig& config,
                               std::optional<int> updates_per_second)
    : control(config, {&channel, 1}, authenticator, store, make_seeded_source(sim::mix_hash(seed, 1))),
      shard(0, channel, make_seeded_source(sim::mix_hash(seed, 2)), updates_per_second),
      random_(seed) {
    // The store's callbacks wait for the first event, so that a test can still set its functions.
    shard.process_commands(now_);
}

SimulatedPlayer& SimulatedWorld::add_player(const std::string& name,
                                            const protocol::ClientMessage& destination,
                                            const NetworkConditions& conditions,
                                            const client::Bot::Config& plan) {
    SimulatedPlayer& player = players_.emplace_back(name, plan, conditions, random_.draw_u64());
    player.path.port = static_cast<std::uint16_t>(players_.size());
    player.session->request_lobby(destination);
    connect_player(player);
    schedule_at(now_ + Time(random_.draw_between(0, 16'000)), [this, &player] { run_frame(player); });
    return player;
}

void SimulatedWorld::connect_player(SimulatedPlayer& player) {
    player.connection = ++last_connection_;
    player.up.open_stream();
    player.down.open_stream();
    player.session->handle_open("sha256:simulated");
    // TCP, TLS and the upgrade take three round trips.
    schedule_at(now_ + 3 * player.conditions.round_trip,
                [this, &player, id = player.connection] { accept_connection(id, player.origin); });
}

server::ConnectionId SimulatedWorld::open_connection() {
    accept_connection(++last_connection_, {});
    return last_connection_;
}

void SimulatedWorld::accept_connection(server::ConnectionId id, const server::ClientAddress& origin) {
    connections_[id] = std::make_shared<SimulatedConnection>(id, *this);
    control.handle_connect(connections_[id], origin, now_);
}

void SimulatedWorld::inject_message(server::ConnectionId id, BytesView bytes) {
    const auto found = connections_.find(id);
    if (found == connections_.end()) return;
    if (const auto packet = found->second->get_route().extract_packet(bytes)) {
        shard.handle_tunnelled_packet(id, *packet, now_);
    } else {
        control.handle_message(id, bytes, now_);
    }
}

void SimulatedWorld::cut_connection(SimulatedPlayer& player) {
    connections_.erase(player.connection);
    control.handle_disconnect(std::exchange(player.connection, 0));
    player.session->handle_close();
    run_server_queues();
}

void SimulatedWorld::inject_datagram(const Bytes& datagram, const server::DatagramPath& path) {
    if (now_ < stalled_until_) return;
    shard.handle_datagrams(std::array{server::ReceivedDatagram{path, datagram}}, now_);
    run_server_queues();
}

void SimulatedWorld::schedule_at(Time time, std::function<void()> work) {
    events_.emplace(time, std::move(work));
}

void SimulatedWorld::run_frame(SimulatedPlayer& player) {
    schedule_at(std::max(now_ + to_duration(1), player.frozen_until), [this, &player] { run_frame(player); });
    if (now_ < player.frozen_until) return;
    for (const auto& handle : std::exchange(player.inbound_queue, {})) handle();
    player.session->advance_to(player.to_local_time(now_));
    if (player.auto_ready) {
        if (auto report = player.bot.update(*player.session, player.to_local_time(now_)))
            player.reports.push_back(std::move(*report));
    }
    if (player.after_frame) player.after_frame();
    flush_player(player);
}

void SimulatedWorld::flush_player(SimulatedPlayer& player) {
    client::OutgoingTraffic outgoing = player.session->take_outgoing();
    for (const Bytes& datagram : outgoing.datagrams) {
        player.bytes_sent += datagram.size();
        if (on_client_datagram) on_client_datagram(datagram);
        for (const Time arrival : player.up.carry_datagram(now_)) {
            schedule_at(arrival, [this, datagram, path = player.path] { inject_datagram(datagram, path); });
        }
    }
    for (Bytes& message : outgoing.messages) {
        schedule_at(
            std::max(player.up.carry_segment(now_), stalled_until_),
            [this, id = player.connection, bytes = std::move(message)] { inject_message(id, bytes); });
    }
}

void SimulatedWorld::deliver_datagram(const server::Datagram& datagram) {
    if (on_server_datagram) on_server_datagram(datagram);
    const auto found = std::ranges::find(players_, datagram.path, &SimulatedPlayer::path);
    if (found == players_.end()) return;
    SimulatedPlayer& player = *found;
    player.bytes_received += datagram.bytes.size();
    for (const Time arrival : player.down.carry_datagram(now_)) {
        schedule_at(arrival, [this, &player, bytes = datagram.bytes]() mutable {
            player.inbound_queue.emplace_back([this, &player, bytes = std::move(bytes)] {
                player.session->handle_datagram(bytes, player.to_local_time(now_));
            });
        });
    }
}

void SimulatedWorld::deliver_message(server::ConnectionId id, const server::EncodedMessage& message) {
    if (on_server_message) on_server_message(id, *message);
    const auto found = std::ranges::find(players_, id, &SimulatedPlayer::connection);
    if (found == players_.end()) return;
    SimulatedPlayer& player = *found;
    schedule_at(player.down.carry_segment(now_), [this, &player, id, message] {
        player.inbound_queue.emplace_back([this, &player, id, message] {
            if (player.connection == id) player.session->handle_message(*message, player.to_local_time(now_));
        });
    });
}

void SimulatedWorld::run_server_queues() {
    do {
        shard.process_commands(now_);
        control.process_events(now_);
        for (const auto& callback : std::exchange(store.pending_callbacks, {})) callback();
        for (; runs_reported_ < store.runs.size(); ++runs_reported_) {
            const server::RunRecord& run = store.runs[runs_reported_];
            control.handle_receipt({run.key, {.run_id = run.id}});
        }
    } while (!channel.commands.is_empty() || !store.pending_callbacks.empty());
    for (const server::Datagram& datagram : shard.get_outgoing_datagrams()) deliver_datagram(datagram);
    shard.get_outgoing_datagrams().clear();
}

void SimulatedWorld::run_next_event(Time limit) {
    const Time next_event = events_.empty() ? never : events_.begin()->first;
    const Time next_server_work =
        std::max(std::min(shard.get_next_deadline(), housekeeping_at_), stalled_until_);
    now_ = std::max(now_, std::min({next_event, next_server_work, limit}));
    if (next_event <= now_) {
        events_.extract(events_.begin()).mapped()();
    } else if (now_ < stalled_until_) {
        return;
    } else if (shard.get_next_deadline() <= now_) {
        shard.advance_next_lobby(now_);
    } else if (housekeeping_at_ <= now_) {
        housekeeping_at_ = now_ + 1s;
        control.advance_to(now_);
    }
    run_server_queues();
}

void SimulatedWorld::run_for(Time time) {
    run_until([] { return false; }, time);
}

bool SimulatedWorld::run_until(const std::function<bool()>& condition, Time limit) {
    for (const Time end = now_ + limit; !condition(); run_next_event(end)) {
        if (now_ >= end) return false;
    }
    return true;
}

}  // namespace stampede::test
