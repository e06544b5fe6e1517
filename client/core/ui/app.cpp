#include "client/core/ui/app.hpp"

#include <format>

#include "client/core/ui/idle_scene.hpp"

namespace stampede::client {

std::string App::format_menu_hint(bool is_editing_text) const {
    const ScreenContext& context = screens_.get_context();
    if (!is_editing_text) {
        return std::format("↑↓ move · ←→ change · {} choose · {} back", context.format_key(Action::confirm),
                           context.format_back_key());
    }
    return input_.is_using_gamepad() ? "→ add a letter · L R change it · ← erase · A done"
                                     : "Type or paste · Enter done · Esc back";
}

View App::make_view() {
    ScreenContext& context = screens_.get_context();
    View view{.scene = make_idle_scene(context.profile, context.now)};
    if (is_finished()) return view;
    Screen& screen = screens_.get_top();
    screen.fill_view(view);
    if (const auto menu = screens_.make_menu()) {
        view.menu = to_menu_model(*menu, screen.selected_index);
        view.menu->table_page = screen.table_page;
        const bool is_editing_text = menu->items[screen.selected_index].edited_text != nullptr;
        if (view.hint.empty() || is_editing_text) view.hint = format_menu_hint(is_editing_text);
    }
    // On a touch screen, buttons stand for the keys that the other hints name.
    if (context.is_using_touch)
        view.hint = screen.is_controlling_runner() ? context.format_movement_hint() : "";
    if (!view.menu) screen.table_page = 0;
    view.notice = screens_.get_notice();
    animator_.animate_view(view, screens_.get_size(), context.now, context.cues);
    return view;
}

}  // namespace stampede::client
