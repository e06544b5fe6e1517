// stampede-fill DATABASE RUNS PLAYERS BATCH: inserts RUNS Sprint runs, in races of 8, through
// `store_records`, with one commit for each BATCH records. Prints the runs stored per second.
#include <format>
#include <print>

#include "common/crypto/crypto.hpp"
#include "common/io/program.hpp"
#include "server/leaderboard/recorder.hpp"
#include "server/model/identifiers.hpp"
#include "server/storage/calendar.hpp"
#include "server/storage/record_writer.hpp"
#include "tests/support/runs.hpp"

namespace stampede::server {
namespace {

constexpr int racers_per_race = 8;

int fill_database(const std::string& location, int run_count, int player_count, std::size_t batch_size) {
    const auto database = prepare_database({location, "."}, CreatePolicy::always);
    // A batch larger than the server's maximum only populates the database, so durability is disabled.
    if (batch_size > RecordWriter::max_batch_size && !sql::is_postgres(location)) {
        database->execute_script("PRAGMA cache_size = -6000000; PRAGMA synchronous = OFF");
    }
    sim::Random random(generate_random_u64());
    const RandomSource source = [&random] { return random.draw_u64(); };
    constexpr std::array first_names{"Swift", "Bold", "Dusty", "Юная", "Mighty", "Sly", "速い", "Rusty"};

    std::vector<DatedRecord> batch;
    Time storage_time{};
    for (int stored_count = 0; stored_count < run_count;) {
        const std::string race = generate_id(source);
        const sim::CourseSpec spec{.seed = random.draw_u64()};
        const sim::Course course(spec);
        // All 8 seats share one simulated run, because only storage is measured.
        sim::Autopilot pilot(sim::PlayStyle::from_skill(random.draw_between(0, 100)), spec.seed);
        const auto run = test::record_run(
            spec, course, [&](const sim::Runner& runner) { return pilot.choose_keys(runner, course); });
        for (int seat = 0; seat < racers_per_race; ++seat, ++stored_count) {
            const int player = random.draw_between(1, player_count);
            const std::string name = std::format(
                "{} {}", first_names.at(static_cast<std::size_t>(player) % first_names.size()), player);
            batch.push_back({get_current_timestamp(), RunRecord{.id = generate_id(source),
                                                                .race_id = race,
                                                                .key = compute_sha256(name),
                                                                .name = name,
                                                                .place = 1,
                                                                .replay = run}});
        }
        batch.push_back({get_current_timestamp(), RaceEnd{race}});
        if (batch.size() < batch_size && stored_count < run_count) continue;
        const Time start = get_steady_time();
        store_records(*database, std::exchange(batch, {}), "");
        storage_time += get_steady_time() - start;
    }
    std::println("{:.0f}", run_count / to_seconds(storage_time));
    return 0;
}

}  // namespace
}  // namespace stampede::server

int main(int argc, char** argv) {
    return stampede::run_program("stampede-fill", [&] {
        if (argc != 5) throw std::runtime_error("expected the arguments DATABASE RUNS PLAYERS BATCH");
        return stampede::server::fill_database(argv[1], std::stoi(argv[2]), std::stoi(argv[3]),
                                               std::stoul(argv[4]));
    });
}
