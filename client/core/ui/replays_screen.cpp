#include <array>
#include <cstdint>
#include <format>
#include <utility>

#include "client/core/ui/review_controls.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

std::string format_replay_label(const ReplayStore::Entry& entry) {
    const sim::CourseSpec& course = entry.run.course;
    const bool has_current_rules = course.rules_version == sim::get_current_rule_set(course.mode).version;
    return std::format("{}{}{}", format_game(course.mode, course.difficulty),
                       has_current_rules ? "" : std::format(" (rules {})", course.rules_version),
                       entry.is_best ? " · best" : "");
}

class ReplaysScreen : public Screen {
public:
    explicit ReplaysScreen(ScreenContext& context) : Screen(context) {
        for (const ReplayStore::Entry& entry : context.profile.replays->load_all()) {
            run_items_.push_back(make_button(
                format_replay_label(entry), [this, run = entry.run] { open_run(run, "You"); },
                format_result({entry.run.course.mode, entry.run.outcome})));
        }
        // The newest run, below the choice of use.
        if (!run_items_.empty()) selected_index = 1;
    }

    std::optional<Menu> make_menu() override {
        Menu menu{.title = "Replays",
                  .paragraphs = {run_items_.empty() ? "Your runs will be kept here."
                                                    : "Your latest runs, and your bests."},
                  .items = run_items_};
        if (!run_items_.empty()) menu.items.insert(menu.items.begin(), make_use_choice());
        menu.items.push_back(make_file_field("Open a file", path_input_, [this] { open_file(); }));
        menu.items.push_back(make_back_button());
        return menu;
    }

private:
    /// What choosing a run does.
    enum class Use : std::uint8_t { watch, review, race };

    MenuItem make_use_choice() {
        static constexpr std::array names{"watch it", "review it", "race it"};
        return make_choice("Choose a run to", names.at(std::to_underlying(use_)),
                           [this](int step) { use_ = cycle_value(use_, step, names.size()); });
    }

    void open_run(replay::Replay run, std::string name) {
        ScreenContext& context = get_context();
        if (use_ == Use::watch)
            return open_screen(make_viewer_screen(context, std::move(run), std::move(name)));
        if (use_ == Use::race) return open_screen(make_ghost_race_screen(context, std::move(run)));
        auto best = context.profile.scores.load_best_run(run.course);
        if (best == run) best.reset();
        open_screen(
            make_review_screen(context, RunReview(std::move(run), std::nullopt, make_best_reference(best))));
    }

    void open_file() {
        if (auto file = get_context().platform.load_replay_file(std::string(trim_whitespace(path_input_)))) {
            open_run(std::move(file->run), std::move(file->name));
        } else {
            show_notice(file.error());
        }
    }

    std::vector<MenuItem> run_items_;
    Use use_ = Use::watch;
    std::string path_input_;
};

}  // namespace

std::shared_ptr<Screen> make_replays_screen(ScreenContext& context) {
    return std::make_shared<ReplaysScreen>(context);
}

}  // namespace stampede::client
