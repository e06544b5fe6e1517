// What a painted race shows, at the sizes of desktops and phones.
#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "client/core/render/frame_painter.hpp"
#include "client/core/render/texture_atlas.hpp"
#include "client/core/render/viewport.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

using Quads = std::vector<DrawList::Quad>;

constexpr auto window_sizes = std::to_array<std::pair<int, int>>({{320, 568},
                                                                  {568, 320},
                                                                  {1170, 2532},
                                                                  {2532, 1170},
                                                                  {800, 600},
                                                                  {1280, 720},
                                                                  {3440, 1440},
                                                                  {3840, 2160}});

Quads paint_quads(const View& view, std::pair<int, int> size) {
    return paint_frame(view, size.first, size.second, to_utf32).draw_list.quads;
}

bool is_glyph(const DrawList::Quad& quad) {
    return std::ranges::contains(TextureAtlas::get_instance().glyphs | std::views::values, quad.source);
}

/// A race in progress, with a rival every `spacing` world pixels around the focused runner.
View make_race_view(int rival_count, int spacing) {
    View view{.scene = {.focused_runner = {.x = 9000, .pose = art::Sprite::run_a, .name = "Ada", .boost = 4},
                        .finish_x = 30'000,
                        .tick = 1200,
                        .max_boost = 4},
              .hud = {.score = "0:20.000", .status = "9 ms · WebSocket · reconnecting"},
              .hint = "Space jump · tap to hop · Down duck"};
    const auto appearances = art::assign_appearances(
        std::vector<std::optional<art::Appearance>>(static_cast<std::size_t>(rival_count) + 1));
    view.scene.focused_runner.appearance = appearances[0];
    view.hud.standings.push_back(
        {.place = 1, .name = "Ada", .is_focused = true, .appearance = appearances[0]});
    for (int index = 1; index <= rival_count; ++index) {
        const auto seat = static_cast<std::size_t>(index);
        const int offset = (index * 7 % rival_count - rival_count / 2) * spacing;
        view.scene.rivals.push_back(
            {9000.0 + offset, 0, art::Sprite::run_b, seat, "Rival with a long name", appearances[seat]});
        view.hud.standings.push_back(
            {index + 1, seat, "Rival with a long name", "+0.25", 0.3, false, appearances[seat]});
    }
    return view;
}

TEST(PaintedScene, ViewDistanceIsTheSameAtEverySize) {
    View view = make_race_view(7, 50);
    view.scene.obstacles = {{.x = 9000 + sim::view_distance - 6}, {.x = 9000 + sim::view_distance + 1}};
    const Rect& cactus =
        TextureAtlas::get_instance().sprites.at(std::to_underlying(art::Sprite::cactus_small_a)).body;
    for (const auto& size : window_sizes) {
        // The copies on the field count too, since they would reveal an obstacle early.
        std::set<int> left_edges;
        for (const DrawList::Quad& quad : paint_quads(view, size)) {
            if (quad.source == cactus) left_edges.insert(quad.destination.x);
        }
        EXPECT_EQ(left_edges.size(), 1) << size.first;
    }
}

TEST(PaintedScene, NoEffectRivalOrTextCoversAnObstacle) {
    View view = make_race_view(23, 9);
    view.scene.obstacles = {{.x = 9020, .kind = sim::ObstacleKind::bird, .height = sim::high_bird_height}};
    view.scene.effects = {{Effect::Kind::crash, 9000, 20, 0.3}, {Effect::Kind::confetti, 9000, 0, 0.1}};
    view.hud.run_callout = Callout{"-0.75 s, -4 boost"};
    view.hud.banner = "GO";
    view.scene_transition = 1;
    const auto& bird = TextureAtlas::get_instance().sprites.at(std::to_underlying(art::Sprite::bird_up));
    for (const auto& size : window_sizes) {
        const Quads quads = paint_quads(view, size);
        const auto outline = std::ranges::find(quads, bird.outline, &DrawList::Quad::source);
        ASSERT_NE(outline, quads.end());
        for (const DrawList::Quad& later : std::ranges::subrange(outline + 1, quads.end()))
            EXPECT_FALSE(later.destination.intersects(outline->destination)) << size.first;
    }
}

TEST(PaintedScene, TextIsNeverClippedOrSmallerThan12CssPixelsOnAPhone) {
    for (const int spacing : {0, 13, 40, 400}) {
        View view = make_race_view(23, spacing);
        view.hud.place_callout = Callout{"▲ 12th · passed Rival with a long name", true};
        view.hud.run_callout = Callout{"-0.75 s, -4 boost"};
        view.hud.caption = "You: 12th of 24 · 1:00.067 · watching Rival with a long name";
        for (const auto& size : window_sizes) {
            const int min_height = std::min(size.first, size.second) == 1170 ? 3 * 12 : 12;
            for (const auto& quad : paint_quads(view, size) | std::views::filter(is_glyph)) {
                const Rect& area = quad.destination;
                ASSERT_TRUE(area.x >= 0 && area.get_right() <= size.first && area.y >= 0 &&
                            area.get_bottom() <= size.second)
                    << size.first << ", spacing " << spacing;
                ASSERT_GE(area.height, min_height) << size.first;
            }
        }
    }
}

TEST(PaintedScene, EachOf23LevelRivalsHasItsOwnColourLaneAndNameTag) {
    View view = make_race_view(23, 0);
    for (RunnerView& rival : view.scene.rivals) rival.name = "Xavi";
    const TextureAtlas& atlas = TextureAtlas::get_instance();
    std::set<std::array<int, 3>> colours;
    std::set<int> lanes;
    const Quads quads = paint_quads(view, {1280, 720});
    for (const auto& [area, source, colour] : quads) {
        if (source != atlas.sprites.at(std::to_underlying(art::Sprite::run_b)).body) continue;
        EXPECT_EQ(colour.alpha, 255);
        colours.insert({colour.red, colour.green, colour.blue});
        lanes.insert(area.y);
    }
    EXPECT_EQ(colours.size(), 23);
    EXPECT_EQ(lanes.size(), 23);
    EXPECT_EQ(std::ranges::count(quads, atlas.glyphs.at(U'X'), &DrawList::Quad::source), 23);
}

TEST(PaintedScene, WithReducedMotionNothingAboveTheHorizonMoves) {
    const auto paint_sky_areas = [](double x, bool reduced_motion) {
        View view = make_race_view(0, 0);
        view.hud = {};
        view.scene.focused_runner.x = x;
        view.scene.reduced_motion = reduced_motion;
        const int horizon_y = Viewport(Canvas(1280, 720, to_utf32), view.scene).horizon_y;
        std::vector<Rect> areas;
        for (const DrawList::Quad& quad : paint_quads(view, {1280, 720})) {
            if (quad.destination.y < horizon_y) areas.push_back(quad.destination);
        }
        return areas;
    };
    EXPECT_TRUE(paint_sky_areas(9000, true) == paint_sky_areas(9100, true));
    EXPECT_FALSE(paint_sky_areas(9000, false) == paint_sky_areas(9100, false));
}

TEST(PaintedScene, AFrameOf64RunnersHasFewerThan2500Quads) {
    for (const int spacing : {0, 8, 100}) {
        for (const auto& size : window_sizes)
            EXPECT_LT(paint_quads(make_race_view(63, spacing), size).size(), 2500) << size.first;
    }
}

}  // namespace
}  // namespace stampede::client
