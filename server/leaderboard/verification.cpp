#include "server/leaderboard/verification.hpp"

#include <format>
#include <map>

#include "server/leaderboard/history.hpp"

namespace stampede::server {

VerificationReport verify_runs(sql::Database& database, std::span<const DatedRecord> pending) {
    constexpr std::size_t max_cached_courses = 1'000;
    VerificationReport report;
    // The runs of a race are stored close together, and generating a course costs more than simulating a run.
    std::map<std::string, sim::Course> courses;
    for_each_run(database, pending, [&](const StoredRun& run) {
        ++report.run_count;
        if (courses.size() >= max_cached_courses) courses.clear();
        const auto result =
            replay::decode_replay(run.replay).and_then([&](const replay::Replay& replay) -> Result<> {
                if (replay.outcome != run.facts.outcome || replay.course != run.facts.course) {
                    return make_error("its stored result is not its replay's");
                }
                return replay::verify_replay(replay,
                                             courses.try_emplace(run.race_id, replay.course).first->second);
            });
        if (!result) report.failures.push_back(std::format("run {}: {}", run.id, result.error()));
    });
    return report;
}

}  // namespace stampede::server
