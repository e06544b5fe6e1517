// A cup as it is stored, and the table that is computed from its stored runs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/protocol/messages.hpp"

namespace stampede::server {

enum class CupStatus : std::uint8_t {
    open,
    finished,
    /// Too few racers remain. It continues if they return.
    abandoned,
    cancelled,
};

/// While a cup is open its record is saved at least this often, which shows that a server still hosts it.
inline constexpr Time cup_heartbeat_interval = 60s;

/// The whole state of a cup but its results, which are its races' runs. It replaces a lower `revision`.
struct CupRecord {
    struct Race {
        std::string race_id;
        /// In a knockout: how many go through, and 1 in the final. Otherwise 0.
        int advance_count = 0;
        bool is_voided = false;

        bool operator==(const Race&) const = default;
    };

    /// A player who has raced in the cup, or was seated when its entry list was locked.
    struct Entrant {
        Bytes key;
        bool is_removed = false;

        bool operator==(const Entrant&) const = default;
    };

    std::string id;
    std::int64_t revision = 0;
    /// The lobby's code, which may be secret.
    std::string code;
    /// `settings.cup` is set.
    protocol::LobbySettings settings;
    /// A key; empty in the scheduled cup of a standing lobby.
    Bytes organiser;
    CupStatus status = CupStatus::open;
    bool is_locked = false;
    bool is_paused = false;
    /// The decided races, in order.
    std::vector<Race> races;
    std::vector<Entrant> entrants;

    bool operator==(const CupRecord&) const = default;
};

struct CupTable {
    struct Cell {
        /// Among the players who count in the race, from 1; 0 if the player does not count in it.
        int place = 0;
        int points = 0;
        /// Empty while a Survival winner is still running.
        std::string run_id;

        bool operator==(const Cell&) const = default;
    };

    struct Row {
        protocol::CupStanding standing;
        Bytes key;
        /// One for each race that is not voided.
        std::vector<Cell> cells;

        bool operator==(const Row&) const = default;
    };

    std::string cup_id;
    /// Of the record that it was computed from.
    std::int64_t revision = 0;
    /// In order of rank.
    std::vector<Row> rows;

    bool operator==(const CupTable&) const = default;
};

}  // namespace stampede::server
