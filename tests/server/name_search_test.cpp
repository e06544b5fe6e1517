#include "server/leaderboard/name_search.hpp"

#include <format>
#include <set>
#include <string>
#include <vector>

#include "server/leaderboard/game_boards.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

TEST_F(Store, SearchIgnoresCaseAccentsAndPunctuationAndMatchesInsideWords) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"jose", "José García"}, {"zoe", "Zoë"},      {"muller", "Müller"}, {"lukasz", "Łukasz"},
        {"rex", "TRex"},         {"bob", "[ACE]Bob"}, {"太郎", "山田太郎"}, {"o'brien", "O’Brien"},
        {"d’arcy", "D'Arcy"},    {"SOREN", "Søren"},  {" юЛ ", "Юля"},      {"νικος", "Νίκος"},
        {"strasse", "Straße"},   {"zé", "Zed"},       {"nan", "Bananana"},  {"🦖", "🦖 Go"}};
    for (const auto& [text, name] : cases) store_batch({make_scored_run(name, 9)});
    for (const auto& [text, name] : cases)
        EXPECT_EQ(format_entries(search_board(*database, make_survival_board(), text, 0, 5)),
                  std::format("1 {} 9", name))
            << text;
    for (const char* text : {"%", "_", "'; DROP TABLE runs; --"})
        EXPECT_EQ(format_entries(search_board(*database, make_survival_board(), text, 0, 5)), "") << text;
}

TEST_F(Store, SearchPutsTheExactNameFirstAndPagesThroughEveryMatchOnce) {
    store_batch({make_scored_run("Alex", 1), make_scored_run("Álex", 2), make_scored_run("Bo", 3)});
    // The three sizes select the three query plans.
    int match_count = 2;
    for (const int added_count : {22, 400, 700}) {
        std::vector<Record> records;
        for (int index = 0; index < added_count; ++index, ++match_count)
            records.emplace_back(make_scored_run(std::format("Alex {} alex", match_count), 10 + match_count));
        store_batch(records);
        std::vector<std::string> names;
        for (int offset = 0; offset < match_count + 200; offset += 200) {
            for (const BoardEntry& entry :
                 search_board(*database, make_survival_board(), "alex", offset, 200))
                names.push_back(entry.name);
        }
        ASSERT_EQ(names.size(), match_count);
        EXPECT_EQ(std::set(names.begin(), names.end()).size(), match_count);
        EXPECT_EQ(names[0], "Alex");
        EXPECT_EQ(names[1], "Álex");
        EXPECT_EQ(search_board(*database, make_survival_board(), "alex", 0, 1).at(0).rank, match_count + 1);
    }
}

TEST_F(Store, SearchFollowsARename) {
    store_batch({make_scored_run("Before", 9)});
    store_batch({NameClaim{compute_sha256("Before"), "After"}});
    EXPECT_THAT(search_players(*database, "fore", 5), testing::IsEmpty());
    EXPECT_THAT(search_players(*database, "fte", 5), testing::ElementsAre(1));
}

TEST_F(Store, TheGamesBoardPagesBothWaysAndSearches) {
    std::vector<Record> records;
    records.reserve(35);
    for (int rank = 1; rank <= 35; ++rank)
        records.emplace_back(make_scored_run(std::format("P{}", rank), 100 - rank));
    store_batch(records);
    const auto format_page = [this](const protocol::BoardQuery& query) {
        const auto page = load_board_page(*database, make_survival_board(), query, get_player_id("P20"));
        return std::format("{}{}-{}{}", page.has_previous ? "<" : "", page.entries.at(0).rank,
                           page.entries.back().rank, page.has_next ? ">" : "");
    };
    EXPECT_EQ(format_page({}), "1-10>");
    EXPECT_EQ(format_page({.page = 3}), "<31-35");
    EXPECT_EQ(format_page({.around_me = true}), "<15-24>");
    EXPECT_EQ(format_page({.around_me = true, .page = -1}), "<5-14>");
    EXPECT_EQ(format_page({.around_me = true, .page = -2}), "1-10>");
    EXPECT_EQ(format_page({.search = "p2"}), "2-28>");
    EXPECT_EQ(format_page({.page = 1, .search = "p2"}), "<29-29");
    EXPECT_EQ(load_board_page(*database, {}, {.search = "p2"}, 0).notice,
              "P2 is not on this board, but is 2nd on Survival, standard: all time.");
}

}  // namespace
}  // namespace stampede::server
