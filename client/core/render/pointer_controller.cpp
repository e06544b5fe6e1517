#include "client/core/render/pointer_controller.hpp"

#include <algorithm>
#include <ranges>

#include "client/core/profile/bindings.hpp"
#include "client/core/ui/app.hpp"

namespace stampede::client {
namespace {

/// The topmost target at (`x`, `y`), or null.
const MenuLayout::HitTarget* find_hit_target(const Frame& frame, int x, int y) {
    for (const auto& [area, target] : frame.hit_targets | std::views::reverse) {
        if (area.contains(x, y)) return &target;
    }
    return nullptr;
}

}  // namespace

void PointerController::handle_move(const Frame& frame, int x, int y) {
    if (is_dragging_timeline_ && frame.timeline) {
        app_.get_input().seek_timeline(static_cast<double>(x - frame.timeline->x) / frame.timeline->width);
    } else if (const auto* target = find_hit_target(frame, x, y); target != nullptr && target->item_index) {
        app_.get_input().select_menu_item(*target->item_index);
    }
}

void PointerController::handle_press(const Frame& frame, int x, int y, Time now) {
    is_dragging_timeline_ = frame.timeline && frame.timeline->contains(x, y);
    if (is_dragging_timeline_) {
        handle_move(frame, x, y);
    } else if (const auto* target = find_hit_target(frame, x, y)) {
        if (!target->item_index) return app_.get_input().scroll_table(target->step);
        app_.get_input().activate_menu_item(*target->item_index, target->step, now);
    } else if (frame.back_button && frame.back_button->contains(x, y)) {
        app_.get_input().perform_action(Action::back, now);
    } else if (frame.hit_targets.empty()) {
        app_.get_input().handle_key_down(mouse_key, now);
    }
}

void PointerController::handle_release(Time now) {
    is_dragging_timeline_ = false;
    app_.get_input().handle_key_up(mouse_key, now);
}

void PointerController::handle_wheel(const Frame& frame, int step_count, Time now) {
    if (std::ranges::any_of(frame.hit_targets, [](const auto& entry) { return !entry.second.item_index; }))
        return app_.get_input().scroll_table(step_count > 0 ? -1 : 1);
    app_.get_input().perform_action(step_count > 0 ? Action::up : Action::down, now);
}

}  // namespace stampede::client
