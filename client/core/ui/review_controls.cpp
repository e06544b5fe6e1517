#include "client/core/ui/review_controls.hpp"

#include <algorithm>
#include <format>
#include <string>

#include "client/core/ui/screens.hpp"

namespace stampede::client {
namespace {

/// For example, "V watch · E practise"; empty if the input device has no such keys.
std::string format_review_keys(const ScreenContext& context) {
    const std::string watch_key = context.format_key(Action::watch);
    return watch_key.empty()
               ? ""
               : std::format("{} watch · {} practise", watch_key, context.format_key(Action::practise));
}

}  // namespace

bool handle_review_action(ScreenContext& context, const RunReview& review, Action action) {
    const replay::Replay& run = review.get_run();
    if (action == Action::watch) {
        context.screen_to_open = make_viewer_screen(context, run, "You");
        context.screen_to_open->seek_timeline(static_cast<double>(review.get_worst_stretch().start.tick) /
                                              std::max(run.keys.get_length(), 1));
    } else if (action == Action::practise) {
        context.screen_to_open = make_stretch_screen(context, run, review.get_worst_stretch());
    } else {
        return false;
    }
    context.screen_to_open->yields_to_race = true;
    return true;
}

std::vector<MenuItem> make_stretch_buttons(ScreenContext& context, const RunReview& review) {
    const auto make_stretch_button = [&](const char* label, Action action) {
        return make_button(
            label, [&context, &review, action] { handle_review_action(context, review, action); },
            context.format_key(action));
    };
    const bool has_crashed = review.get_run().outcome.status == sim::Status::crashed;
    return {make_stretch_button(has_crashed ? "Watch the crash" : "Watch the worst stretch", Action::watch),
            make_stretch_button("Practise it", Action::practise)};
}

void add_review_offer(Menu& menu, ScreenContext& context, const RunReview& review) {
    if (!review.get_summary().empty()) menu.paragraphs.push_back(review.get_summary());
    menu.items.insert(
        menu.items.begin() + 1,
        make_button(
            review.get_chart() ? "Where the time went" : "Review your run",
            [&context, &review] { context.screen_to_open = make_review_screen(context, review); },
            format_review_keys(context)));
}

}  // namespace stampede::client
