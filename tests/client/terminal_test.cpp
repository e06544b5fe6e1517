#include <set>
#include <utility>

#include <gmock/gmock.h>

#include "client/terminal/compose.hpp"
#include "client/terminal/key_decoder.hpp"

namespace stampede::terminal {
namespace {

/// Feeds `bytes` one at a time, and formats the events as in "tap R, text r".
std::string decode_to_text(std::string_view bytes) {
    constexpr std::array kinds{"tap", "press", "release", "text", "focus lost", "interrupt", "suspend"};
    KeyDecoder decoder;
    std::string text;
    const auto append_events = [&](const std::vector<InputEvent>& events) {
        for (const InputEvent& event : events)
            text += (text.empty() ? "" : ", ") + std::string(kinds.at(std::to_underlying(event.kind))) + " " +
                    event.text;
    };
    for (const char byte : bytes) append_events(decoder.feed_bytes({&byte, 1}));
    append_events(decoder.flush_pending());
    return text;
}

TEST(KeyDecoder, DecodesCharactersAndCsiAndSs3Sequences) {
    EXPECT_EQ(decode_to_text("r\x1b[A\x1bOB\r\x7f\x1b[3~\x1b"),
              "tap R, text r, tap Up, tap Down, tap Enter, tap Backspace, tap Delete, tap Escape");
    EXPECT_EQ(decode_to_text("ю"), "tap Ю, text ю");
}

TEST(KeyDecoder, ReportsReleasesOnlyAfterTheTerminalConfirmsSupport) {
    EXPECT_EQ(decode_to_text("\x1b[?27u\x1b[32;;32u\x1b[32;1:3u\x1b[B\x1b[1;1:2B\x1b[1;1:3B"),
              "press Space, text  , release Space, press Down, press Down, release Down");
    EXPECT_EQ(decode_to_text("\x1b[?27u\x1b[97;2;65u\x1b[99;5u\x1b[122;5u"),
              "press A, text A, interrupt , suspend ");
    EXPECT_EQ(decode_to_text("\x1b[?1u\x1b[B"), "tap Down");
}

TEST(KeyDecoder, BracketedPasteProducesOnlyText) {
    EXPECT_EQ(decode_to_text("\x1b[200~q r\x1b[A\x1b[201~\x1b[O"), "text q r, focus lost ");
}

TEST(KeyDecoder, ResynchronisesAfterMalformedInput) {
    EXPECT_EQ(decode_to_text("\xff\xe6\x81\x1b[99999999999999;1;1;1z\x1b[12\r"), "tap Enter");
}

TEST(Grid, WideAndCombiningCharactersKeepTheLayout) {
    Grid grid(8, 1);
    grid.write_text(0, 0, "恐e\u0301竜|");
    EXPECT_EQ(grid.at(5, 0).text, "|");
    grid.write_text(1, 0, "x");
    grid.write_text(7, 0, "竜");
    EXPECT_EQ(grid.get_row_text(0), " xe\u0301竜|  ");
}

TEST(Grid, ReplacesControlCharacters) {
    Grid grid(6, 1);
    grid.write_text(0, 0, "\x1b[2J\a\u009b");
    EXPECT_EQ(grid.get_row_text(0), "\uFFFD[2J\uFFFD\uFFFD");
}

TEST(Scene, BirdColourEncodesItsHeight) {
    for (const auto& [height, expected_colour] :
         {std::pair{0, CellColour::green}, {25, CellColour::blue}, {50, CellColour::magenta}}) {
        Grid grid(80, 24);
        compose_scene(
            grid, {.obstacles = {{300, sim::ObstacleKind::bird, 1, static_cast<std::uint8_t>(height)}}}, 19);
        EXPECT_EQ(grid.at(49, 18 - height / 15).colour, expected_colour) << height;
    }
}

TEST(Scene, SpritesAlignWithTheGroundAtEverySize) {
    client::View view;
    view.scene.obstacles = {{.x = 300}};
    for (const auto& [columns, rows] : {std::pair{80, 24}, {81, 25}, {133, 40}, {250, 70}}) {
        const Grid grid = compose_frame(view, columns, rows);
        int ground = 0;
        while (!grid.get_row_text(ground).contains("▔")) ++ground;
        EXPECT_NE(grid.at(columns - 72, ground - 1).quadrants, 0) << "the runner's foot, at " << columns;
        EXPECT_EQ(grid.at(columns - 32, ground - 1).colour, CellColour::green)
            << "the cactus, at " << columns;
    }
}

TEST(Scene, ARaceShowsHatsBoostCalloutsAndAPhotoFinish) {
    const art::Appearance crowned{4, 3};
    client::View view{.scene = {.focused_runner = {.pose = art::Sprite::run_a, .boost = 2},
                                .rivals = {{.x = 150, .name = "Bo [bot]", .appearance = crowned}},
                                .max_boost = 4,
                                .boost_pads = {{300, 360}}},
                      .hud = {.run_callout = client::Callout{"+1 boost", true}}};
    const Grid grid = compose_frame(view, 80, 24);
    EXPECT_EQ(grid.at(31, 16).text, "w");
    EXPECT_EQ(grid.at(31, 16).colour, get_runner_colour(crowned));
    EXPECT_THAT(grid.get_row_text(18), testing::HasSubstr(" ≡≡"));
    EXPECT_THAT(grid.get_row_text(20), testing::HasSubstr(">>>>>>>>"));
    EXPECT_THAT(grid.get_row_text(22), testing::HasSubstr("BOOST █▌█▌····  +1 boost"));
    view.hud.photo_finish = client::PhotoFinish{.verdict = "Ada beats Bo", .margin = "0.012 s"};
    EXPECT_THAT(compose_frame(view, 80, 24).get_row_text(15), testing::HasSubstr("Ada beats Bo · 0.012 s"));
}

TEST(Scene, ALevelPackHasATagForEachRivalInOrderOfPosition) {
    client::View view;
    view.scene.rivals = {{.x = 900, .name = "Far"},
                         {.x = 8, .name = "Amber"},
                         {.x = 4, .name = "Basalt [bot]"},
                         {.name = "Cycad"},
                         {.x = -900, .name = "Last"}};
    EXPECT_THAT(compose_frame(view, 80, 24).get_row_text(21),
                testing::MatchesRegex("←Last +Cycad Basalt Amber +Far→"));
}

TEST(Scene, AMenuNeverPartiallyOccludesTheRunner) {
    client::View view;
    const auto count_runner_cells = [&view] {
        const Grid grid = compose_frame(view, 80, 24);
        int cells = 0;
        for (int row = 17; row <= 19; ++row) {
            for (int column = 0; column < 20; ++column) cells += grid.at(column, row).quadrants != 0 ? 1 : 0;
        }
        return cells;
    };
    const int unoccluded_count = count_runner_cells();
    std::set<int> observed_counts;
    for (std::size_t rows = 1; rows <= 22; ++rows) {
        view.menu = client::MenuModel{.items = std::vector<client::MenuModel::Item>(rows), .width = 58};
        observed_counts.insert(count_runner_cells());
    }
    EXPECT_THAT(observed_counts, testing::ElementsAre(0, unoccluded_count));
}

}  // namespace
}  // namespace stampede::terminal
