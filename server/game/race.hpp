#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "common/protocol/packets.hpp"
#include "common/sim/autopilot.hpp"
#include "server/game/deadline_clock.hpp"
#include "server/model/records.hpp"

namespace stampede::server {

/// The authoritative state of one race. Each runner advances on its own as its keys arrive, so nobody waits
/// for anybody, and every key takes effect at the tick it was stamped with.
class Race {
public:
    using Seat = std::size_t;

    struct Starter {
        protocol::Entrant entrant;
        PlayerKey key;
        /// Where the keys come from: the network, an autopilot or a recording.
        std::variant<std::monostate, sim::Autopilot, sim::KeyLog> script;
    };

    struct Setup {
        protocol::RaceNumber number = 0;
        std::string id;
        sim::CourseSpec course;
        Seeding seeding = Seeding::fresh;
        /// The time of tick 0, in whole milliseconds.
        Time start{};
        /// The run that the race's ghost replays, if it has one.
        std::string ghost_run_id;
    };

    /// `deadline_clock` must outlive the race.
    Race(Setup setup, std::vector<Starter> starters, const DeadlineClock& deadline_clock);

    /// Before the start only: adds a racer, in a new seat up to `max_seats` in all, and then in a filler's.
    std::optional<Seat> admit_racer(Starter starter, int max_seats);

    /// Takes keys for the ticks after `after_tick`. Those for ticks already run, or too far ahead, are
    /// ignored.
    void handle_keys(Seat seat, sim::Tick after_tick, const sim::KeyLog& keys, Time now);
    /// Advances the scripted runners and those whose keys are overdue, and assigns each finishing place that
    /// has become final.
    void advance_to(Time now);
    /// Ends a run at its current tick.
    void retire_runner(Seat seat);
    /// Ends each player's run at its current tick, plays the scripted runners to their ends, and makes all
    /// places final.
    void stop_race();

    /// The seats whose places have become final since the last call.
    [[nodiscard]] std::vector<Seat> take_placed_seats();
    /// How many times a runner has become overdue since the last call.
    [[nodiscard]] std::uint64_t take_late_inputs();

    /// The winner is known, though in Survival they may still be running.
    [[nodiscard]] bool is_decided() const;
    /// Whether it was stopped while players were running, so that their places are not rated.
    /// The tick at which runners who are still going are stopped.
    [[nodiscard]] sim::Tick get_last_tick() const { return last_tick_; }
    [[nodiscard]] bool was_interrupted() const { return was_interrupted_; }
    [[nodiscard]] bool is_over() const { return unplaced_count_ == 0; }

    [[nodiscard]] const Setup& get_setup() const { return setup_; }
    [[nodiscard]] std::span<const protocol::Entrant> get_entrants() const { return entrants_; }
    [[nodiscard]] const PlayerKey& get_player_key(Seat seat) const { return seats_[seat].key; }
    /// An upper estimate of the bytes that the records of the runs so far take in the spool.
    [[nodiscard]] std::size_t estimate_record_size() const;
    [[nodiscard]] RunRecord make_record(Seat seat, std::string run_id) const;

    [[nodiscard]] protocol::RaceState make_state(Time send_interval) const;
    /// The part of an update that is the same for everyone.
    [[nodiscard]] protocol::ServerPacket make_update(Time now, bool with_checksum) const;
    /// Puts into an update the log from `position`, or as much of its end as fits.
    void fill_log(protocol::ServerPacket& update, std::uint32_t position) const;

    /// Hints that `handle_keys` for this seat, or `advance_to`, is about to be called.
    void prefetch_runner(Seat seat) const;
    void prefetch_runners() const;

private:
    struct SeatState {
        PlayerKey key;
        decltype(Starter::script) script;
        sim::KeyLog keys;
        bool is_overdue = false;

        [[nodiscard]] bool is_scripted() const { return script.index() != 0; }
    };

    struct LogRecord {
        sim::Tick tick = 0;
        std::uint8_t seat = 0;
        bool ended = false;
        sim::Keys keys;
    };

    void run_tick(Seat seat, sim::Keys keys);
    void run_script(Seat seat, sim::Tick end_tick);
    void finish_scripted_runners();
    void run_overdue_ticks(Seat seat, Time now);
    void log_end(Seat seat);
    void finalise_places();
    /// The key of the player who has won and is still running; otherwise empty.
    [[nodiscard]] PlayerKey find_leader_key() const;
    /// A finishing place becomes final once no rival who is still running can change it.
    [[nodiscard]] bool is_place_final(const sim::Runner& runner) const;

    Setup setup_;
    const DeadlineClock& deadline_clock_;
    sim::Course course_;
    std::vector<protocol::Entrant> entrants_;
    std::vector<SeatState> seats_;
    std::vector<LogRecord> log_;
    /// The cut-off: no run continues past this tick.
    sim::Tick last_tick_ = sim::max_run_ticks;
    std::size_t unplaced_count_ = 0;
    bool was_interrupted_ = false;
    std::vector<Seat> placed_seats_;
    std::uint64_t late_input_count_ = 0;
};

}  // namespace stampede::server
