// Compares the `classic` difficulty with measurements of the original game.
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include <gtest/gtest.h>

#include "common/io/platform.hpp"
#include "common/sim/obstacle_generator.hpp"
#include "common/sim/released_rules.hpp"
#include "common/sim/runner.hpp"

namespace stampede::sim {
namespace {

using Row = std::map<std::string, std::string>;

std::vector<Row> load_reference_csv(const char* name) {
    std::ifstream file(std::filesystem::path(platform::get_environment_variable("STAMPEDE_REFERENCE")
                                                 .value_or(STAMPEDE_TEST_DATA "/reference")) /
                       name);
    std::vector<std::string> columns;
    std::vector<Row> rows;
    for (std::string line; std::getline(file, line);) {
        std::erase(line, '\r');
        if (line.empty()) continue;
        std::istringstream cells(line + ",");
        std::vector<std::string> values;
        for (std::string cell; std::getline(cells, cell, ',');) values.push_back(cell);
        if (columns.empty()) {
            columns = values;
            continue;
        }
        Row& row = rows.emplace_back();
        for (std::size_t index = 0; index < columns.size(); ++index) row[columns[index]] = values.at(index);
    }
    EXPECT_FALSE(rows.empty()) << name << " is missing or empty";
    return rows;
}

int parse_int_cell(const std::string& cell) {
    return cell.empty() ? std::numeric_limits<int>::max() : std::stoi(cell);
}

Micropixels parse_micropixel_cell(const std::string& cell) {
    return std::llround(std::stod(cell) * 1000) * 1000;
}

Obstacle parse_obstacle(const Row& row) {
    const std::map<std::string, ObstacleKind> kinds{{"cactus_small", ObstacleKind::cactus_small},
                                                    {"cactus_large", ObstacleKind::cactus_large},
                                                    {"bird", ObstacleKind::bird}};
    return {0, kinds.at(row.at("kind")), static_cast<std::uint8_t>(parse_int_cell(row.at("group"))),
            static_cast<std::uint8_t>(parse_int_cell(row.at("obstacle_height")))};
}

const DifficultyParameters& classic = survival_rules_1.get_parameters(Difficulty::classic);

TEST(Reference, Jumps) {
    for (const Row& row : load_reference_csv("jumps.csv")) {
        DifficultyParameters constant_speed = classic;
        constant_speed.start_speed = constant_speed.top_speed = parse_micropixel_cell(row.at("speed"));
        const Course course(Mode::survival, constant_speed, {});
        Runner runner;
        std::string heights;
        do {
            const Tick tick = runner.tick + 1;
            step_runner(runner,
                        {tick == 1 || tick < parse_int_cell(row.at("release_tick")),
                         tick >= parse_int_cell(row.at("fastfall_tick"))},
                        course);
            heights += (heights.empty() ? "" : " ") + std::to_string(runner.body.height);
        } while (runner.body.is_airborne());
        EXPECT_EQ(heights, row.at("heights")) << testing::PrintToString(row);
    }
}

TEST(Reference, Speed) {
    const Course course(Mode::survival, classic, {});
    Runner runner;
    for (const Row& row : load_reference_csv("speed.csv")) {
        if (runner.tick > parse_int_cell(row.at("tick"))) runner = {};
        replay_keys(runner, {}, parse_int_cell(row.at("tick")), course);
        EXPECT_EQ(course.get_speed_curve().get_speed(runner.progress), parse_micropixel_cell(row.at("speed")))
            << runner.tick;
        EXPECT_EQ(course.get_speed_curve().get_distance(runner.progress),
                  parse_micropixel_cell(row.at("distance")))
            << runner.tick;
        EXPECT_EQ(compute_score(runner, course), parse_int_cell(row.at("score"))) << runner.tick;
    }
}

TEST(Reference, Collisions) {
    for (const Row& row : load_reference_csv("collisions.csv")) {
        Obstacle obstacle = parse_obstacle(row);
        obstacle.x = parse_int_cell(row.at("dx"));
        EXPECT_EQ(
            has_collision(0, parse_int_cell(row.at("runner_height")), row.at("pose") == "duck", obstacle),
            row.at("hit") == "1")
            << testing::PrintToString(row);
    }
}

TEST(Reference, CourseStatistics) {
    constexpr int sample_count = 200'000;
    std::map<std::string, std::vector<ObstacleGenerator::GeneratedObstacle>> bands;
    std::map<std::string, std::size_t> matched_counts;
    for (const Row& row : load_reference_csv("course_stats.csv")) {
        const std::string band = row.at("speed_min") + " " + row.at("speed_max");
        auto& samples = bands[band];
        ObstacleGenerator generator(classic, 1);
        Random speeds(2);
        while (samples.size() < sample_count) {
            const int thousandths =
                speeds.draw_between(static_cast<int>(parse_micropixel_cell(row.at("speed_min")) / 1000),
                                    static_cast<int>(parse_micropixel_cell(row.at("speed_max")) / 1000));
            samples.push_back(generator.generate_next(Micropixels{thousandths} * 1000, 0));
        }

        const Obstacle expected = parse_obstacle(row);
        std::vector<Pixels> gaps;
        double total = 0;
        for (const auto& [obstacle, gap] : samples) {
            if (obstacle == expected) total += gaps.emplace_back(gap);
        }
        SCOPED_TRACE(testing::PrintToString(row));
        ASSERT_FALSE(gaps.empty());
        const auto count = static_cast<double>(gaps.size());
        EXPECT_NEAR(count / sample_count, std::stod(row.at("share")), 0.007);
        EXPECT_NEAR(total / count / std::stod(row.at("gap_mean")), 1, 0.01);
        EXPECT_NEAR(std::ranges::min(gaps) / std::stod(row.at("gap_min")), 1, 0.01);
        EXPECT_NEAR(std::ranges::max(gaps) / std::stod(row.at("gap_max")), 1, 0.01);
        matched_counts[band] += gaps.size();
    }
    for (const auto& [band, count] : matched_counts)
        EXPECT_EQ(count, sample_count) << "obstacles that the original never makes at speeds " << band;
}

TEST(Reference, ObstaclePositionsMatchTheOriginalSpawnRule) {
    int obstacle_count = 0;
    int shifted_count = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Course course({Mode::survival, Difficulty::classic, seed});
        ObstacleGenerator generator(classic, seed);
        Runner runner{.tick = 181, .progress = 1810};
        for (const Obstacle& placed : course.get_obstacles().first(200)) {
            auto [expected, gap] =
                generator.generate_next(course.get_speed_curve().get_speed(runner.progress), 0);
            expected.x =
                course.get_speed_curve().get_x(runner.progress) + 550 + get_unit_width(expected.kind);
            ++obstacle_count;
            shifted_count += placed.x == expected.x ? 0 : 1;
            expected.x = std::max(expected.x, placed.x);
            ASSERT_EQ(placed, expected);
            const auto get_viewport_right_edge = [&] {
                return placed.get_right_edge() - course.get_speed_curve().get_x(runner.progress) + 50;
            };
            while (get_viewport_right_edge() + gap >= 600 && get_viewport_right_edge() > 0)
                runner.progress += ground_stride;
        }
    }
    EXPECT_LT(shifted_count * 100, obstacle_count) << "fairness should move under 1% of classic's obstacles";
}

}  // namespace
}  // namespace stampede::sim
