// The menu model, its layout into cells, and input by item index and by pointer.
#include "client/core/ui/menu.hpp"

#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "client/core/render/menu_layout.hpp"
#include "client/core/render/pointer_controller.hpp"
#include "client/core/ui/app.hpp"
#include "common/util/text.hpp"
#include "tests/client/fake_platform.hpp"

namespace stampede::client {
namespace {

using testing::ElementsAre;

/// The texts of `layout` that are not blank, in drawing order.
std::vector<std::string> get_visible_texts(const MenuLayout& layout) {
    std::vector<std::string> texts;
    for (const MenuLayout::Text& text : layout.texts) {
        if (!trim_whitespace(text.text).empty()) texts.push_back(text.text);
    }
    return texts;
}

TEST(MenuModel, CopiesTheContentAndKindOfEachItem) {
    std::string name = "Ada";
    sim::Mode mode = sim::Mode::sprint;
    const Menu menu{.title = "Title",
                    .paragraphs = {"Text"},
                    .table = {{"1", "Bo", "0:59", true}},
                    .items = {make_button("Go", {}, "now").with_help("Help"), make_mode_choice(mode),
                              make_toggle("Sound", true, {}), make_text_field("Name", name, 20, {})},
                    .footer = {"Chat"},
                    .width = 30};
    const MenuModel expected{
        .title = "Title",
        .paragraphs = {"Text"},
        .table = {{"1", "Bo", "0:59", true}},
        .items = {{.kind = MenuItemKind::button, .label = "Go", .value = "now", .help = "Help"},
                  {.kind = MenuItemKind::choice, .label = "Mode", .value = std::string(sim::get_name(mode))},
                  {.kind = MenuItemKind::toggle, .label = "Sound", .value = "on"},
                  {.kind = MenuItemKind::text_field, .label = "Name", .value = "Ada", .max_length = 20}},
        .selected_index = 2,
        .footer = {"Chat"},
        .width = 30};
    EXPECT_EQ(to_menu_model(menu, 2), expected);
    EXPECT_NE(to_menu_model(menu, 1), expected);
}

TEST(MenuLayout, ScrollsItemsToKeepTheSelectionVisible) {
    MenuModel menu;
    for (const char* label : {"a", "b", "c", "d", "e", "f"}) menu.items.push_back({.label = label});
    EXPECT_THAT(get_visible_texts(lay_out_menu(menu, 80, 6)), ElementsAre("a", "b", "c", "d", "e", "f"));
    EXPECT_THAT(get_visible_texts(lay_out_menu(menu, 80, 5)), ElementsAre("a", "b", "c", "d", "…"));
    menu.selected_index = 3;
    EXPECT_THAT(get_visible_texts(lay_out_menu(menu, 80, 0)), ElementsAre("…", "d", "…"));
    menu.selected_index = 5;
    EXPECT_THAT(get_visible_texts(lay_out_menu(menu, 80, 3)), ElementsAre("…", "e", "f"));
}

TEST(MenuLayout, ALongTableHasPagesThatWrapAndKeepTheHighlightedRow) {
    MenuModel menu{.items = {{.label = "Back"}}};
    for (const char* name : {"a", "b", "c", "d", "e"}) menu.table.push_back({.name = name});
    const auto get_page = [&menu](int page) {
        menu.table_page = page;
        return get_visible_texts(lay_out_menu(menu, 80, 5));
    };
    EXPECT_THAT(get_page(0), ElementsAre("a", "b", "c", "← 1-3 of 5 →", "Back"));
    EXPECT_THAT(get_page(1), ElementsAre("d", "e", "← 4-5 of 5 →", "Back"));
    EXPECT_EQ(get_page(2), get_page(0));
    menu.table[2].is_highlighted = true;
    EXPECT_THAT(get_page(0), ElementsAre("a", "b", "c", "← 1-2 of 5 →", "Back"));
    EXPECT_THAT(get_page(1), ElementsAre("c", "d", "← 3-4 of 5 →", "Back"));
    EXPECT_THAT(get_page(-1), ElementsAre("c", "e", "← 5-5 of 5 →", "Back"));
}

TEST(MenuLayout, OptionsThatDoNotFitShowOnlyTheValue) {
    const MenuModel menu{.items = {{.kind = MenuItemKind::choice, .value = "B", .options = {"A", "B"}}}};
    EXPECT_THAT(get_visible_texts(lay_out_menu(menu, 11, 5)), ElementsAre("←", "A", "[ B ]", "→"));
    EXPECT_THAT(get_visible_texts(lay_out_menu(menu, 10, 5)), ElementsAre("←", "[ B ]", "→"));
}

TEST(MenuLayout, AnOverflowingTextFieldShowsItsEndAndTheCursor) {
    const MenuModel menu{.items = {{.kind = MenuItemKind::text_field, .label = "N", .value = "abcdef恐竜"}}};
    EXPECT_THAT(get_visible_texts(lay_out_menu(menu, 11, 10)), ElementsAre("N", "f恐竜_"));
}

class MenuInput : public testing::Test {
protected:
    static constexpr std::size_t difficulty_index = 0;
    static constexpr std::size_t quick_race_index = 1;
    static constexpr std::size_t play_solo_index = 2;

    MenuInput() {
        app.emplace(platform, desktop_capabilities, load_startup_data(platform, {.seed = 1}).value(), now);
        pointer.emplace(*app);
    }

    void advance_time(Time duration) {
        for (const Time end = now + duration; now < end;) app->update(now += 10ms);
    }

    MenuModel get_menu() { return app->make_view().menu.value(); }
    Frame paint_current_frame() { return paint_frame(app->make_view(), 1280, 720, to_utf32); }

    Rect find_item_area(std::size_t index, int step) {
        for (const auto& [area, target] : paint_current_frame().hit_targets) {
            if (target.item_index == index && target.step == step) return area;
        }
        ADD_FAILURE() << "no hit target for item " << index << " with step " << step;
        return {};
    }

    void click_area(const Rect& area) {
        pointer->handle_press(paint_current_frame(), area.x, area.y, now);
        pointer->handle_release(now);
    }

    test::FakePlatform platform;
    Time now = 1s;
    std::optional<App> app;
    std::optional<PointerController> pointer;
};

TEST_F(MenuInput, TheViewExposesOptionsHelpAndSelection) {
    const MenuModel menu = get_menu();
    EXPECT_EQ(menu.selected_index, quick_race_index);
    EXPECT_EQ(menu.items.at(play_solo_index).label, "Play solo");
    EXPECT_THAT(menu.items.at(play_solo_index).help, testing::HasSubstr("not ranked"));
    EXPECT_EQ(menu.items.at(difficulty_index).kind, MenuItemKind::choice);
    EXPECT_EQ(menu.items.at(difficulty_index).value, "STANDARD");
    EXPECT_THAT(menu.items.at(difficulty_index).options,
                ElementsAre("RELAXED", "STANDARD", "BRUTAL", "CLASSIC"));
}

TEST_F(MenuInput, ItemsAreAdjustedAndActivatedByIndex) {
    app->get_input().activate_menu_item(difficulty_index, -1, now);
    EXPECT_EQ(get_menu().selected_index, difficulty_index);
    EXPECT_EQ(get_menu().items.at(difficulty_index).value, "RELAXED");
    app->get_input().activate_menu_item(play_solo_index, 0, now);
    EXPECT_FALSE(app->make_view().menu);
    EXPECT_TRUE(app->make_view().is_animating);
}

TEST_F(MenuInput, AnIndexOutOfRangeActivatesNothing) {
    const MenuModel before = get_menu();
    app->get_input().activate_menu_item(before.items.size(), 0, now);
    EXPECT_EQ(get_menu().items, before.items);
    EXPECT_LT(get_menu().selected_index, before.items.size());
}

TEST_F(MenuInput, HoverAndWheelMoveTheSelection) {
    const Rect area = find_item_area(3, 0);
    pointer->handle_move(paint_current_frame(), area.get_right(), area.y);
    EXPECT_EQ(get_menu().selected_index, quick_race_index);
    pointer->handle_move(paint_current_frame(), area.get_right() - 1, area.y);
    EXPECT_EQ(get_menu().selected_index, 3);
    pointer->handle_wheel(paint_current_frame(), 1, now);
    EXPECT_EQ(get_menu().selected_index, 2);
}

TEST_F(MenuInput, TheWheelAndTheArrowsScrollATableThatHasPages) {
    View view = app->make_view();
    view.menu->table.resize(64);
    const Frame frame = paint_frame(view, 1280, 720, to_utf32);
    pointer->handle_wheel(frame, -1, now);
    EXPECT_EQ(get_menu().table_page, 1);
    EXPECT_EQ(get_menu().selected_index, quick_race_index);
    const Rect previous_page = frame.hit_targets.front().first;
    pointer->handle_press(frame, previous_page.x, previous_page.y, now);
    EXPECT_EQ(get_menu().table_page, 0);
}

TEST_F(MenuInput, ClicksChooseAnOptionStartARunJumpAndPause) {
    click_area(find_item_area(difficulty_index, 2));
    EXPECT_EQ(app->get_settings().difficulty, sim::Difficulty::classic);
    click_area(find_item_area(play_solo_index, 0));
    click_area({.x = 640, .y = 360});
    advance_time(50ms);
    EXPECT_GT(app->make_view().scene.focused_runner.height, 0);
    click_area(paint_current_frame().back_button.value());
    EXPECT_EQ(app->make_view().hud.banner, "PAUSED");
}

TEST_F(MenuInput, ADragOnTheTimelineSeeksUntilTheRelease) {
    app->get_input().activate_menu_item(play_solo_index, 0, now);
    advance_time(10s);
    ASSERT_EQ(get_menu().items.at(2).label, "Watch the replay");
    app->get_input().activate_menu_item(2, 0, now);
    const Frame frame = paint_current_frame();
    const Rect timeline = frame.timeline.value();
    pointer->handle_press(frame, timeline.x, timeline.y, now);
    pointer->handle_move(frame, timeline.x + timeline.width / 2, 0);
    pointer->handle_release(now);
    pointer->handle_move(frame, timeline.x, timeline.y);
    EXPECT_NEAR(app->make_view().hud.playback_progress.value(), 0.5, 0.01);
}

}  // namespace
}  // namespace stampede::client
