#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/protocol/replay.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

class ProfileStore;
class ReplayStore;

/// A profile's best and recent results, for each mode, difficulty and rules version.
class Scores {
public:
    /// The HUD's LAST, and the five results before it.
    static constexpr std::size_t max_recent_results = 6;

    /// Each result is a `sim::RunResult::get_value()`.
    struct Record {
        /// 0 if there is none.
        int best = 0;
        /// Newest first.
        std::vector<int> recent;
    };

    /// Keyed by "MODE-DIFFICULTY-VERSION". An empty record under "practice" marks that the practice has been
    /// opened.
    using Table = std::map<std::string, Record>;

    /// Loads the records. Both stores must outlive this object.
    Scores(ProfileStore& profile_store, ReplayStore& replay_store);

    /// These two ignore the seed of `spec`.
    [[nodiscard]] Record get_record(const sim::CourseSpec& spec) const;
    [[nodiscard]] std::optional<replay::Replay> load_best_run(const sim::CourseSpec& spec) const;
    /// Under the current rules version of `mode`.
    [[nodiscard]] Record get_record(sim::Mode mode, sim::Difficulty difficulty) const {
        return get_record({mode, difficulty});
    }

    /// Saves the result and the replay of `run`, and returns whether it is a new best. Of a run with a result
    /// of 0, such as an unfinished Sprint, only the replay is saved.
    Result<bool> add_run(const replay::Replay& run);
    /// Saves the replay of a run that the player left, unless it lasted under 1 s. Its result counts only if
    /// it is a new best and the runner had passed an obstacle.
    Result<> add_abandoned_run(const replay::Replay& run);

    /// Whether there is no result yet, and the practice has never been opened.
    [[nodiscard]] bool is_new_player() const { return records_.empty(); }
    /// Saves that the practice has been opened.
    Result<> record_practice();

    /// The error from loading the records; empty if there was none.
    [[nodiscard]] const std::string& get_load_error() const { return load_error_; }

private:
    ProfileStore* profile_store_;
    ReplayStore* replay_store_;
    std::string load_error_;
    Table records_;
};

}  // namespace stampede::client
