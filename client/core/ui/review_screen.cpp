#include <format>
#include <utility>

#include "client/core/ui/review_controls.hpp"
#include "common/util/format.hpp"

namespace stampede::client {
namespace {

class ReviewScreen : public Screen {
public:
    ReviewScreen(ScreenContext& context, RunReview review) : Screen(context), review_(std::move(review)) {
        yields_to_race = true;
    }

    std::optional<Menu> make_menu() override {
        const replay::Replay& run = review_.get_run();
        Menu menu{.title = std::format("{} · {}", format_game(run.course.mode, run.course.difficulty),
                                       format_result({run.course.mode, run.outcome})),
                  .paragraphs = review_.get_paragraphs(),
                  .items = make_stretch_buttons(get_context(), review_),
                  .width = GapChart::preferred_columns};
        menu.items.push_back(make_back_button());
        return menu;
    }

    void fill_view(View& view) override { view.gap_chart = review_.get_chart(); }

    bool handle_action(Action action) override {
        return handle_review_action(get_context(), review_, action);
    }

private:
    RunReview review_;
};

}  // namespace

std::shared_ptr<Screen> make_review_screen(ScreenContext& context, RunReview review) {
    return std::make_shared<ReviewScreen>(context, std::move(review));
}

}  // namespace stampede::client
