#include <utility>

#include "client/core/ui/screens.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

class NameScreen : public Screen {
public:
    NameScreen(ScreenContext& context, ScreenFactory make_next_screen)
        : Screen(context), make_next_screen_(std::move(make_next_screen)) {}

    std::optional<Menu> make_menu() override {
        return Menu{.title = "What is your name?",
                    .items = {make_text_field("Name", name_input_, max_name_length, [this] { submit_name(); })
                                  .with_help("The other racers and the boards will show it"),
                              make_screen_button("Learn to play first", make_tutorial_screen)
                                  .with_help("A 20-second practice")}};
    }

    void fill_view(View& view) override { view.hud.banner = "STAMPEDE"; }

private:
    void submit_name() {
        const auto name = parse_player_name(name_input_);
        if (!name) return show_notice(name.error());
        get_context().get_settings().name = *name;
        get_context().save_settings();
        close_screen();
        open_screen(make_next_screen_(get_context()));
    }

    ScreenFactory make_next_screen_;
    std::string name_input_;
};

}  // namespace

std::shared_ptr<Screen> make_name_screen(ScreenContext& context, ScreenFactory make_next_screen) {
    return std::make_shared<NameScreen>(context, std::move(make_next_screen));
}

}  // namespace stampede::client
