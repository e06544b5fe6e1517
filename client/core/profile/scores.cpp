#include "client/core/profile/scores.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "client/core/profile/profile_store.hpp"
#include "common/sim/rule_set.hpp"
#include "common/sim/run_result.hpp"

namespace stampede::client {
namespace {

/// The key includes the rules version, so a new version starts new records. The seed is ignored.
std::string make_game_key(const sim::CourseSpec& spec) {
    return std::format("{}-{}-{}", sim::get_name(spec.mode), sim::get_name(spec.difficulty),
                       spec.rules_version);
}

}  // namespace

Scores::Scores(ProfileStore& profile_store, ReplayStore& replay_store)
    : profile_store_(&profile_store), replay_store_(&replay_store) {
    ProfileStore::StoredScores stored = profile_store.load_scores();
    records_ = std::move(stored.records);
    load_error_ = std::move(stored.load_error);
}

Scores::Record Scores::get_record(const sim::CourseSpec& spec) const {
    const auto found = records_.find(make_game_key(spec));
    return found == records_.end() ? Record{} : found->second;
}

std::optional<replay::Replay> Scores::load_best_run(const sim::CourseSpec& spec) const {
    return replay_store_->load_best(make_game_key(spec));
}

Result<bool> Scores::add_run(const replay::Replay& run) {
    const sim::Mode mode = run.course.mode;
    const sim::RunResult result(mode, run.outcome);
    if (result.get_value() == 0) return replay_store_->add_recent(run).transform([] { return false; });

    const std::string game_key = make_game_key(run.course);
    Record& record = records_[game_key];
    // If the records were lost, the best result is recovered from its replay, which must not be overwritten.
    if (const auto best_run = record.best == 0 ? replay_store_->load_best(game_key) : std::nullopt)
        record.best = sim::RunResult(mode, best_run->outcome).get_value();
    const bool is_best = result > sim::RunResult(mode, record.best);
    if (is_best) record.best = result.get_value();
    record.recent.insert(record.recent.begin(), result.get_value());
    record.recent.resize(std::min(record.recent.size(), max_recent_results));

    return profile_store_->save_scores(records_)
        .and_then([&] { return is_best ? replay_store_->save_best(game_key, run) : Result<>(); })
        .and_then([&] { return replay_store_->add_recent(run); })
        .transform([is_best] { return is_best; });
}

Result<> Scores::add_abandoned_run(const replay::Replay& run) {
    if (run.outcome.ticks < sim::ticks_per_second) return {};
    const sim::Course course(run.course);
    sim::Runner runner;
    sim::replay_keys(runner, run.keys, run.outcome.ticks, course);
    const sim::Mode mode = run.course.mode;
    if (runner.next_obstacle > 0 &&
        sim::RunResult(mode, run.outcome) > sim::RunResult(mode, get_record(run.course).best))
        return add_run(run).transform([](bool /*is_best*/) {});
    return replay_store_->add_recent(run);
}

Result<> Scores::record_practice() {
    return records_.try_emplace("practice").second ? profile_store_->save_scores(records_) : Result<>();
}

}  // namespace stampede::client
