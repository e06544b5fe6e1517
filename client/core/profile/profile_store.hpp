// The persistent storage that a Profile requires. client/native implements it with files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/core/profile/scores.hpp"
#include "client/core/profile/settings.hpp"
#include "common/protocol/replay.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// Stores one profile's settings and scores. Data that failed to load is backed up before it is replaced.
class ProfileStore {
public:
    struct StoredScores {
        Scores::Table records;
        /// Empty if there is no error.
        std::string load_error;
    };

    virtual ~ProfileStore() = default;

    /// Invalid values keep their defaults, and the first is reported in `Settings::load_error`.
    virtual Settings load_settings() = 0;
    /// Clears `settings.load_error` once the invalid data is backed up.
    virtual Result<> save_settings(Settings& settings) = 0;
    virtual StoredScores load_scores() = 0;
    virtual Result<> save_scores(const Scores::Table& records) = 0;
};

/// Stores one profile's replays. It returns only replays that verify.
class ReplayStore {
public:
    static constexpr std::size_t max_recent_replays = 30;

    struct Entry {
        replay::Replay run;
        bool is_best = false;
    };

    virtual ~ReplayStore() = default;

    /// `game_key` is a key of `Scores::Table`.
    virtual std::optional<replay::Replay> load_best(const std::string& game_key) = 0;
    virtual Result<> save_best(const std::string& game_key, const replay::Replay& run) = 0;
    /// Evicts the oldest recent replays beyond `max_recent_replays`.
    virtual Result<> add_recent(const replay::Replay& run) = 0;
    /// The recent replays, newest first, and then the best of each game.
    virtual std::vector<Entry> load_all() = 0;
};

}  // namespace stampede::client
