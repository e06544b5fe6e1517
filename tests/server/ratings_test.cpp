#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>
#include <vector>

#include "server/leaderboard/plackett_luce.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

std::vector<Rating> update_all_ratings(std::span<const Placing> field) {
    std::vector<Rating> ratings;
    ratings.reserve(field.size());
    for (std::size_t index = 0; index < field.size(); ++index) ratings.push_back(update_rating(field, index));
    return ratings;
}

void expect_ratings(const std::vector<Placing>& field, const std::vector<Rating>& expected) {
    for (const auto& [actual, expected_rating] : std::views::zip(update_all_ratings(field), expected)) {
        EXPECT_NEAR(actual.mean, expected_rating.mean, 1e-5);
        EXPECT_NEAR(actual.deviation, expected_rating.deviation, 1e-5);
    }
}

TEST(PlackettLuce, AgreesWithOpenSkill) {
    // Computed with `rate` of openskill 5.0.1 and its defaults, where mean = 1000 + 10 mu and deviation = 10
    // sigma.
    expect_ratings({{{}, 1}, {{}, 2}}, {{1276.353895, 80.659014}, {1223.646105, 80.659014}});
    expect_ratings({{{}, 1}, {{}, 2}, {{}, 2}, {{}, 4}}, {{1277.952527, 82.635718},
                                                          {1246.894164, 81.79618},
                                                          {1246.894164, 81.79618},
                                                          {1228.259146, 81.79618}});
    expect_ratings({{{1900, 30}, 3}, {{700, 50}, 1}, {{}, 5}, {{1300, 40}, 1}, {{1100, 75}, 4}},
                   {{1894.845605, 30.004912},
                    {707.707875, 50.006519},
                    {1217.805021, 81.979721},
                    {1304.707732, 40.001779},
                    {1124.387126, 74.193072}});
}

/// 64 players of normally distributed skill, whose performance in a race varies by half as much as skill
/// does.
class SimulatedLeague {
public:
    static constexpr std::size_t player_count = 64;
    static constexpr std::size_t race_size = 8;

    SimulatedLeague() {
        std::ranges::generate(skills_, [this] { return draw_normal(); });
    }

    /// In a round, every player has one race against random rivals.
    void play_rounds(int round_count) {
        std::vector<std::size_t> order = std::views::iota(0UZ, player_count) | std::ranges::to<std::vector>();
        for (int round = 0; round < round_count; ++round) {
            for (std::size_t index = 1; index < player_count; ++index)
                std::swap(order[index], order[random_.draw_u64() % (index + 1)]);
            for (std::size_t start = 0; start < player_count; start += race_size)
                play_race(std::span(order).subspan(start, race_size));
        }
    }

    /// Spearman's coefficient between skill and the conservative estimate.
    [[nodiscard]] double compute_rank_correlation() const {
        double squared_differences = 0;
        for (std::size_t player = 0; player < player_count; ++player) {
            const auto skill_rank =
                std::ranges::count_if(skills_, [&](double skill) { return skill > skills_[player]; });
            const auto rating_rank = std::ranges::count_if(ratings, [&](const Rating& rating) {
                return rating.get_conservative_estimate() > ratings[player].get_conservative_estimate();
            });
            squared_differences += std::pow(skill_rank - rating_rank, 2);
        }
        return 1 - 6 * squared_differences / (player_count * (player_count * player_count - 1));
    }

    std::vector<Rating> ratings{player_count};

private:
    /// The sum of 12 uniform draws, which unlike `std::normal_distribution` is the same on every platform.
    double draw_normal() {
        double sum = 0;
        for (int draw = 0; draw < 12; ++draw) sum += random_.draw_between(-500'000, 500'000) / 1e6;
        return sum;
    }

    void play_race(std::span<const std::size_t> players) {
        std::vector<double> performances;
        for (const std::size_t player : players) performances.push_back(skills_[player] + draw_normal() / 2);
        std::vector<Placing> field;
        for (const auto& [player, performance] : std::views::zip(players, performances))
            field.push_back(
                {ratings[player], static_cast<int>(std::ranges::count_if(
                                      performances, [&](double other) { return other > performance; }))});
        for (const auto& [player, rating] : std::views::zip(players, update_all_ratings(field)))
            ratings[player] = rating;
    }

    sim::Random random_{1};
    std::vector<double> skills_ = std::vector<double>(player_count);
};

TEST(PlackettLuce, FindsTheOrderOfSkillAndStaysBounded) {
    SimulatedLeague league;
    league.play_rounds(20);
    EXPECT_GT(league.compute_rank_correlation(), 0.946);
    league.play_rounds(80);
    EXPECT_GT(league.compute_rank_correlation(), 0.985);
    for (int round_count = 100; round_count < 10'000; round_count += 100) {
        league.play_rounds(100);
        const auto [lowest, highest] = std::ranges::minmax(league.ratings, {}, &Rating::mean);
        ASSERT_GT(lowest.mean, 500) << round_count;
        ASSERT_LT(highest.mean, 2'300) << round_count;
    }
    EXPECT_GT(league.compute_rank_correlation(), 0.985);
}

TEST_F(Store, OnlyQuickRacesBetweenHumansAreRated) {
    store_race({"Ada", "Bo"}, wednesday, false);
    store_race({"Ada", "Bot"});
    EXPECT_EQ(format_board({Board::SkillRating{}}), "");
    store_race({"Bo", "Bot", "Ada"});
    EXPECT_EQ(format_board({Board::SkillRating{}}), "1 Bo 1034, 2 Ada 982");
}

TEST_F(Store, APairIsRatedAtMostThreeTimesADay) {
    for (int race = 0; race < 5; ++race) store_race({"Ada", "Bo"});
    EXPECT_EQ(find_rating(*database, get_player_id("Ada"))->races, 3);
    store_race({"Ada", "Bo"}, wednesday + one_day);
    EXPECT_EQ(find_rating(*database, get_player_id("Ada"))->races, 4);
}

TEST_F(Store, OneLuckyRaceDoesNotTopTheRatingBoard) {
    for (int day = 0; day < 10; ++day) store_race({"Ada", "Bo", "Cy", "Di"}, wednesday + day * one_day);
    store_race({"Lucky", "Ada", "Bo", "Cy", "Di"}, wednesday + 10 * one_day);
    EXPECT_THAT(format_board({Board::SkillRating{}}), testing::StartsWith("1 Ada"));
}

TEST_F(Store, ARaceEndReportsEachRatingChange) {
    const RunRecord winner = make_scored_run("Ada", 90);
    RunRecord loser = make_scored_run("Bo", 70);
    loser.race_id = winner.race_id;
    loser.place = 2;
    store_batch({winner, loser});
    std::vector<std::string> updates;
    for (const Receipt& receipt : store_records(
             *database, std::array{DatedRecord{wednesday, RaceEnd{winner.race_id, true}}}, secret)) {
        EXPECT_TRUE(receipt.is_rating_update);
        EXPECT_EQ(receipt.key, receipt.saved.run_id == winner.id ? winner.key : loser.key);
        updates.push_back(std::format("{} {} {}", receipt.saved.run_id, receipt.saved.rating.value(),
                                      receipt.saved.rating_change));
    }
    EXPECT_THAT(updates, testing::UnorderedElementsAre("run1 1034 34", "run2 982 -18"));
}

TEST_F(Store, TheMigrationRecomputesRatingsFromTheStoredQuickRaces) {
    load_release_1_data();
    const std::string migrated = format_board({Board::SkillRating{}});
    // The fixture's two quick races; the two races of its private series are not rated.
    const auto first = update_all_ratings(std::vector<Placing>{{{}, 6}, {{}, 7}, {{}, 7}});
    const auto second = update_all_ratings(std::vector<Placing>{{first[0], 7}, {{}, 7}});
    for (const auto& [name, expected] :
         {std::pair("山田太郎", second[0]), {"Banned", second[1]}, {"Zoë", first[1]}, {"Ada", first[2]}})
        EXPECT_THAT(migrated,
                    testing::HasSubstr(std::format("{} {}", name, expected.get_conservative_estimate())));
    EXPECT_EQ(Ranking(*database, {Board::SkillRating{}}).size(), 4);
}

}  // namespace
}  // namespace stampede::server
