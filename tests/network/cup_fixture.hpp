#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <boost/json/parse.hpp>

#include "common/util/text.hpp"
#include "server/leaderboard/cups.hpp"
#include "server/web/site.hpp"
#include "tests/network/fixture.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::test {

using CupAction = protocol::CupCommand::Action;
using CupPhase = protocol::CupState::Phase;

/// A simulated server with a real database, and a Survival cup whose organiser does not race.
class CupWorld : public server::Store {
protected:
    /// A run with this many ticks of keys lasts until the next obstacle after them.
    static constexpr sim::Tick short_run = 0;
    static constexpr sim::Tick medium_run = 420;
    static constexpr sim::Tick long_run = 640;
    static constexpr sim::Tick endless_run = sim::max_run_ticks;

    CupWorld() { start_server(); }

    /// Replaces the server and all its clients, and keeps the database.
    void start_server(const server::ControlConfig& config = {}) {
        players.clear();
        world = std::make_unique<SimulatedWorld>(++world_seed, config);
        world->store.on_record = [this](const server::Record& record) { unsaved_records_.push_back(record); };
        world->store.load_cup_table = [this](const std::string& id) -> Result<server::CupTable> {
            if (is_database_down) return make_error("the database is down");
            commit_records();
            return server::find_cup(*database, id, server::get_current_timestamp()).value().table;
        };
        world->store.load_resumable_cup = [this](const std::string& lobby_code) {
            commit_records();
            return server::find_resumable_cup(*database, lobby_code, server::get_current_timestamp());
        };
    }

    /// Stops the server as SIGTERM does, and starts another.
    void restart_server(const server::ControlConfig& config = {}) {
        world->shard.stop_races(world->get_time());
        world->control.process_events(world->get_time());
        start_server(config);
    }

    void commit_records() {
        if (!unsaved_records_.empty())
            store_batch(std::exchange(unsaved_records_, {}), server::get_current_timestamp());
    }

    SimulatedPlayer& add_client(const std::string& name, const protocol::ClientMessage& destination) {
        SimulatedPlayer& player = world->add_player(name, destination);
        player.auto_ready = false;
        players[name] = &player;
        world->run_for(500ms);
        return player;
    }

    void add_racer(const std::string& name, sim::Tick run_ticks) {
        add_client(name, protocol::JoinLobby{code});
        set_run_ticks(name, run_ticks);
    }

    void set_run_ticks(const std::string& name, sim::Tick run_ticks) {
        players.at(name)->bot = client::Bot({.skill = 100, .max_input_ticks = run_ticks});
    }

    void open_cup(const protocol::CupSettings& cup, int filler_count = 0) {
        add_client("Organiser", protocol::CreateLobby{
                                    {.mode = sim::Mode::survival, .bots = filler_count, .cup = cup}, true});
        code = get_lobby().code;
        cup_id = get_cup().id;
    }

    /// Ada beats Bo, who beats Cy.
    void open_cup_of_three(const protocol::CupSettings& cup = {}) {
        open_cup(cup);
        add_racer("Ada", long_run);
        add_racer("Bo", medium_run);
        add_racer("Cy", short_run);
    }

    client::Session& get_session(const std::string& name) { return *players.at(name)->session; }
    const protocol::LobbyState& get_lobby(const std::string& name = "Organiser") {
        return get_session(name).get_lobby().value();
    }
    const protocol::CupState& get_cup(const std::string& name = "Organiser") {
        return get_lobby(name).cup.value();
    }

    /// Returns the text of the refusal; empty if there is none.
    std::string send_request(const std::string& name, const protocol::ClientMessage& request) {
        std::vector<std::string>& notices = get_session(name).get_inbox().notices;
        notices.clear();
        get_session(name).send_request(request);
        world->run_for(300ms);
        return notices.empty() ? "" : notices.front();
    }
    std::string send_command(const protocol::CupCommand& command) {
        return send_request("Organiser", command);
    }

    void start_race() {
        ASSERT_EQ(send_command({CupAction::start}), "");
        ASSERT_TRUE(world->run_until([this] { return get_lobby().racing; }, 5s));
    }
    /// Runs until the race is decided, and the lobby has its table.
    void wait_for_results(const std::string& name = "Organiser") {
        ASSERT_TRUE(world->run_until([&] { return !get_lobby(name).racing && !get_cup(name).saving; }));
    }
    void run_race() {
        start_race();
        wait_for_results();
    }

    server::HttpResponse request_page(const std::string& target) {
        commit_records();
        return server::handle_site_request({secret}, {target, "example.org:7465", false}, *database);
    }
    boost::json::value get_cup_json() {
        return boost::json::parse(request_page("/api/v1/cups/" + cup_id).body);
    }

    /// "1 Ada 3, 2 Bo 2", from the API. Every client in the lobby must have the same table.
    std::string format_table() {
        world->run_for(1500ms);
        std::vector<std::string> rows;
        for (const boost::json::value& row : get_cup_json().at("standings").as_array())
            rows.push_back(std::format("{} {} {}", row.at("rank").as_int64(),
                                       row.at("name").as_string().c_str(), row.at("points").as_int64()));
        for (const auto& [name, player] : players) {
            if (!player->session->get_lobby() || player->connection == 0) continue;
            std::vector<std::string> client_rows;
            for (const protocol::CupStanding& row : get_cup(name).standings)
                client_rows.push_back(std::format("{} {} {}", row.rank, row.name, row.points));
            EXPECT_EQ(client_rows, rows) << "at the client of " << name;
        }
        return join_text(rows, ", ");
    }

    std::uint64_t world_seed = 0;
    std::unique_ptr<SimulatedWorld> world;
    std::map<std::string, SimulatedPlayer*> players;
    std::string code;
    std::string cup_id;
    bool is_database_down = false;

private:
    std::vector<server::Record> unsaved_records_;
};

}  // namespace stampede::test
