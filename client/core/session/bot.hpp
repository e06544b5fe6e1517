#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/core/session/session.hpp"
#include "common/sim/autopilot.hpp"

namespace stampede::client {

/// Plays a session's races with the autopilot, and reports each run once the server has saved it.
class Bot {
public:
    struct Config {
        int skill = 60;
        int race_count = 1;
        /// The bot releases all keys after this many ticks of a run.
        sim::Tick max_input_ticks = sim::max_run_ticks;
        std::uint64_t seed = 0;
        /// In a cup, the bot races to its end, whatever `race_count` is.
        bool completes_cup = false;
    };

    struct Report {
        std::string run_id;
        sim::CourseSpec course;
        /// As confirmed by the server.
        sim::Outcome outcome;
        int place = 0;
        bool udp_down = false;
        bool overruled = false;
    };

    explicit Bot(const Config& config)
        : config_(config), autopilot_(sim::PlayStyle::from_skill(config.skill), config.seed) {}

    /// The result refers to this bot, which must outlive it and must not be moved.
    [[nodiscard]] KeySource make_key_source();

    /// Sends `Intent::ready` if it is due, and returns the report of a run saved since the last call.
    std::optional<Report> update(Session& session, Time now);
    /// It has run its races, or its cup is over.
    [[nodiscard]] bool is_done() const;

private:
    struct Run {
        std::shared_ptr<RaceReplica> race;
        bool udp_down = false;
    };

    /// The report count and the login count at the time of a ready request.
    using ReadyRequestKey = std::pair<int, int>;

    enum class CupProgress : std::uint8_t { none, open, over };

    Config config_;
    CupProgress cup_progress_ = CupProgress::none;
    sim::Autopilot autopilot_;
    std::optional<Run> run_;
    std::shared_ptr<RaceReplica> last_entered_race_;
    int report_count_ = 0;
    ReadyRequestKey last_ready_request_;
    protocol::RaceNumber spectated_race_ = 0;
};

}  // namespace stampede::client
