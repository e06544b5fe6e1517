// The menu items and keys with which any screen offers a run's review.
#pragma once

#include <memory>
#include <vector>

#include "client/core/ui/run_review.hpp"
#include "client/core/ui/screen.hpp"

namespace stampede::client {

/// Opens the worst stretch of `review` for `Action::watch` or `Action::practise`. Returns false for any other
/// action.
bool handle_review_action(ScreenContext& context, const RunReview& review, Action action);

/// One button for each of those actions. `review` must outlive them.
std::vector<MenuItem> make_stretch_buttons(ScreenContext& context, const RunReview& review);

/// Adds the summary of `review` to a menu of results, and a button that opens its screen below the first
/// item. `review` must outlive `menu`.
void add_review_offer(Menu& menu, ScreenContext& context, const RunReview& review);

/// Shows the chart and the causes of `review`.
std::shared_ptr<Screen> make_review_screen(ScreenContext& context, RunReview review);

/// Replays `stretch` of `run` under the player's control, against the run as a ghost. Nothing is saved.
std::shared_ptr<Screen> make_stretch_screen(ScreenContext& context, replay::Replay run,
                                            const RunReview::Stretch& stretch);

}  // namespace stampede::client
