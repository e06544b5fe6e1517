// Whatever happens to a cup, every client and the API show the standings that its stored runs imply.
#include <algorithm>
#include <set>

#include "server/leaderboard/moderation.hpp"
#include "tests/network/cup_fixture.hpp"

namespace stampede::test {
namespace {

/// Scores a Survival cup by the rules of docs/cups.md, with none of the server's code. It compares the runs'
/// lengths, and not their stored places.
class ReferenceScorer {
public:
    explicit ReferenceScorer(bool is_knockout) : is_knockout_(is_knockout) {}

    void add_race(std::vector<server::StoredRun> runs, std::size_t advance_count) {
        for (const std::string& name : std::exchange(tie_break_losers_, {})) {
            if (!std::ranges::contains(runs, name, &server::StoredRun::name)) continue;
            survivors.insert(name);
            ++racers_[name].points;
        }
        if (is_knockout_ && race_count_ > 0)
            std::erase_if(runs,
                          [this](const server::StoredRun& run) { return !survivors.contains(run.name); });
        ++race_count_;
        for (const server::StoredRun& run : runs) {
            Racer& racer = racers_[run.name];
            racer.id = run.player;
            racer.run_id = run.id;
            racer.places[race_count_] = 1;
            for (const server::StoredRun& rival : runs) {
                racer.places[race_count_] += outlasts(rival, run) ? 1 : 0;
                racer.points += !is_knockout_ && (&rival == &run || outlasts(run, rival)) ? 1 : 0;
            }
        }
        if (is_knockout_) apply_cut(runs, advance_count);
    }

    [[nodiscard]] std::string format_table() const {
        std::map<std::pair<std::ptrdiff_t, server::PlayerId>, std::string> rows;
        for (const auto& [name, racer] : racers_) {
            const auto rank = 1 + std::ranges::count_if(racers_, [&](const auto& rival) {
                                  return outranks(rival.second, racer);
                              });
            rows[{rank, racer.id}] = std::format("{} {} {}", rank, name, racer.points);
        }
        return join_text(rows | std::views::values, ", ");
    }

    std::set<std::string> survivors;

private:
    struct Racer {
        server::PlayerId id = 0;
        std::string run_id;
        int points = 0;
        /// By race number.
        std::map<int, int> places;

        [[nodiscard]] int get_place(int race) const { return places.contains(race) ? places.at(race) : 1000; }
        [[nodiscard]] auto count_places(int place) const {
            return std::ranges::count(places | std::views::values, place);
        }
    };

    static bool outlasts(const server::StoredRun& first, const server::StoredRun& second) {
        const sim::Outcome& a = first.facts.outcome;
        const sim::Outcome& b = second.facts.outcome;
        if (a.ticks != b.ticks) return a.ticks > b.ticks;
        return a.status != sim::Status::crashed && b.status == sim::Status::crashed;
    }

    [[nodiscard]] bool has_better_recent_place(const Racer& first, const Racer& second) const {
        for (int race = race_count_; race > 0; --race) {
            if (first.get_place(race) != second.get_place(race))
                return first.get_place(race) < second.get_place(race);
        }
        return false;
    }

    [[nodiscard]] bool outranks(const Racer& first, const Racer& second) const {
        if (first.points != second.points) return first.points > second.points;
        for (int place = 1; place <= protocol::max_seats && !is_knockout_; ++place) {
            if (first.count_places(place) != second.count_places(place))
                return first.count_places(place) > second.count_places(place);
        }
        return has_better_recent_place(first, second);
    }

    void apply_cut(const std::vector<server::StoredRun>& runs, std::size_t advance_count) {
        survivors.clear();
        for (const server::StoredRun& run : runs) {
            if (std::cmp_less_equal(racers_[run.name].get_place(race_count_), advance_count))
                survivors.insert(run.name);
        }
        while (advance_count > 1 && survivors.size() > advance_count &&
               (survivors.size() == runs.size() || !tie_break_losers_.empty())) {
            tie_break_losers_.push_back(
                *std::ranges::max_element(survivors, [this](const std::string& a, const std::string& b) {
                    if (has_better_recent_place(racers_[b], racers_[a])) return false;
                    return has_better_recent_place(racers_[a], racers_[b]) ||
                           racers_[a].run_id < racers_[b].run_id;
                }));
            survivors.erase(tie_break_losers_.back());
        }
        for (const std::string& name : survivors) ++racers_[name].points;
    }

    bool is_knockout_;
    /// Of the last round. One who is in the next round did go through.
    std::vector<std::string> tie_break_losers_;
    int race_count_ = 0;
    std::map<std::string, Racer> racers_;
};

class CupProperty : public CupWorld, public testing::WithParamInterface<std::uint64_t> {
protected:
    static constexpr int race_count = 4;

    bool is_drawn(int one_in) { return random_.draw_between(1, one_in) == 1; }
    template <typename Items>
    const auto& draw_item(const Items& items) {
        return items[static_cast<std::size_t>(random_.draw_between(0, static_cast<int>(items.size()) - 1))];
    }

    void restart_and_rejoin() {
        restart_server();
        for (const std::string& name : names_) add_racer(name, short_run);
        add_client("Organiser", protocol::JoinLobby{code, true});
    }

    void rejoin_absent_racers() {
        for (const std::string& name : names_) {
            if (!get_session(name).get_lobby()) get_session(name).request_lobby(protocol::JoinLobby{code});
        }
        world->run_for(1s);
    }

    void disturb_between_races() {
        const std::string& name = draw_item(names_);
        if (is_drawn(2)) rejoin_absent_racers();
        if (is_drawn(4)) get_session(draw_item(names_)).leave_lobby();
        if (is_drawn(4)) {
            world->cut_connection(*players[name]);
            world->run_for(is_drawn(2) ? 2s : 12s);
            players[name]->restart();
            get_session(name).request_lobby(protocol::JoinLobby{code});
            world->connect_player(*players[name]);
        }
        if (is_drawn(5)) restart_and_rejoin();
        if (is_drawn(6) && removed_names_.size() < 2 && send_command({CupAction::remove_racer, name}).empty())
            removed_names_.insert(name);
        if (counted_races_.empty()) return;
        if (const auto runs = server::load_race_runs(*database, draw_item(counted_races_));
            is_drawn(4) && !runs.empty())
            server::remove_run(*database, draw_item(runs).id);
        if (is_drawn(4)) {
            const int last_race = static_cast<int>(counted_races_.size());
            const int race = is_knockout_ ? last_race : random_.draw_between(1, last_race);
            EXPECT_EQ(send_command({.action = CupAction::void_race, .race = race}), "");
            counted_races_.erase(counted_races_.begin() + race - 1);
        }
    }

    void run_disturbed_race() {
        // Three lengths for seven racers, so that ties are common.
        constexpr std::array run_lengths{short_run, sim::Tick{300}, medium_run};
        for (const std::string& name : names_) set_run_ticks(name, draw_item(run_lengths));
        const std::size_t previous_run_count = world->store.runs.size();
        const std::set<std::string> survivors = score_stored_runs().survivors;
        if (!send_command({CupAction::start}).empty()) return rejoin_absent_racers();
        world->run_for(4s);
        ASSERT_TRUE(get_lobby().racing);
        for (const protocol::Entrant& entrant : players["Organiser"]->get_race().get_state().entrants) {
            EXPECT_FALSE(removed_names_.contains(entrant.name));
            if (is_knockout_ && !counted_races_.empty()) {
                EXPECT_TRUE(survivors.contains(entrant.name));
            }
        }
        if (is_drawn(8)) return restart_and_rejoin();
        const bool is_voided = is_drawn(8);
        if (is_voided) {
            EXPECT_EQ(send_command({CupAction::void_race}), "");
        }
        if (is_drawn(3)) get_session(draw_item(names_)).leave_lobby();
        ASSERT_TRUE(world->run_until([this] { return players["Organiser"]->get_race().is_over(); }));
        const bool has_result = std::ranges::any_of(
            world->store.runs | std::views::drop(previous_run_count), [](const server::RunRecord& run) {
                return !run.key.empty() && run.replay.outcome.status == sim::Status::crashed;
            });
        if (!is_voided && has_result) counted_races_.push_back(world->store.runs.back().race_id);
    }

    ReferenceScorer score_stored_runs() {
        const boost::json::value races = get_cup_json().at("races");
        EXPECT_EQ(races.as_array().size(), counted_races_.size());
        ReferenceScorer scorer(is_knockout_);
        for (const auto& [race_id, race] : std::views::zip(counted_races_, races.as_array())) {
            std::vector<server::StoredRun> runs = server::load_race_runs(*database, race_id);
            std::erase_if(runs, [this](const server::StoredRun& run) {
                return run.player == 0 || removed_names_.contains(run.name);
            });
            scorer.add_race(runs, is_knockout_ ? race.at("advance_count").to_number<std::size_t>() : 0);
        }
        return scorer;
    }

    void expect_reference_table() {
        const std::string table = format_table();
        EXPECT_EQ(table, score_stored_runs().format_table());
    }

    const bool is_knockout_ = GetParam() % 2 == 1;
    const std::vector<std::string> names_{"Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"};
    sim::Random random_{sim::mix_hash(GetParam(), 19)};
    std::vector<std::string> counted_races_;
    std::set<std::string> removed_names_;
};

TEST_P(CupProperty, StandingsAlwaysMatchTheStoredRuns) {
    world_seed = 1000 * GetParam();
    start_server();
    open_cup(is_knockout_ ? protocol::CupSettings{protocol::CupFormat::knockout}
                          : protocol::CupSettings{.races = race_count},
             is_knockout_ ? 0 : 1);
    send_command({CupAction::pause});
    for (const std::string& name : names_) add_racer(name, short_run);
    for (int step = 0; step < 30 && !get_cup().is_over() && !HasFailure(); ++step) {
        SCOPED_TRACE(std::format("step {}", step));
        disturb_between_races();
        expect_reference_table();
        if (get_cup().is_over()) break;
        run_disturbed_race();
        expect_reference_table();
    }
    EXPECT_EQ(get_cup().phase, CupPhase::finished);
    EXPECT_EQ(get_cup_json().at("status"), "finished");
    if (!is_knockout_) {
        EXPECT_EQ(counted_races_.size(), race_count);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, CupProperty, testing::Range<std::uint64_t>(0, 16));

}  // namespace
}  // namespace stampede::test
