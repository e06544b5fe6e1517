// The messages of proto/cup.proto, which documents each field, and the limits of a cup.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/util/result.hpp"

namespace stampede::protocol {

inline constexpr int max_cup_races = 20;
inline constexpr int default_cup_races = 3;
inline constexpr int min_cup_racers = 2;

enum class CupFormat : std::uint8_t { points, knockout };

struct CupSettings {
    CupFormat format = CupFormat::points;
    std::optional<int> races;
    std::optional<int> racers;
    std::vector<std::uint64_t> seeds;

    [[nodiscard]] bool is_knockout() const { return format == CupFormat::knockout; }
    /// The fewest racers with whom the first race can start.
    [[nodiscard]] int get_min_racers() const { return is_knockout() && races ? *races + 1 : min_cup_racers; }
    bool operator==(const CupSettings&) const = default;
};

struct CupCommand {
    enum class Action : std::uint8_t {
        start,
        pause,
        resume,
        lock,
        unlock,
        void_race,
        remove_racer,
        hand_over,
        cancel,
        restart
    };

    Action action = Action::start;
    std::string name;
    int race = 0;
};

struct CupStanding {
    int rank = 0;
    std::string name;
    std::int64_t player_id = 0;
    int points = 0;
    int previous_rank = 0;
    int last_place = 0;
    int last_points = 0;
    bool eliminated = false;

    bool operator==(const CupStanding&) const = default;
};

struct CupState {
    enum class Phase : std::uint8_t { entry, running, finished, unfinished };

    std::string id;
    Phase phase = Phase::entry;
    int completed_races = 0;
    int total_races = 0;
    int advance_count = 0;
    bool locked = false;
    bool paused = false;
    bool saving = false;
    std::vector<CupStanding> standings;

    [[nodiscard]] bool is_over() const { return phase == Phase::finished || phase == Phase::unfinished; }
    bool operator==(const CupState&) const = default;
};

/// "points" or "knockout"
const char* get_name(CupFormat format);
/// "entry", "running", "finished" or "unfinished"
const char* get_name(CupState::Phase phase);
/// Case-insensitive. The error lists the valid values.
Result<CupFormat> parse_cup_format(std::string_view text);

/// Returns an error that names the cause if no cup with `settings` can be run in a lobby of `seat_count`.
Result<> validate_cup_settings(const CupSettings& settings, int seat_count);
/// Returns an error that names the cause if `racer_count` is too few for the first race.
Result<> validate_racer_count(const CupSettings& settings, int racer_count);

}  // namespace stampede::protocol
