#include "client/core/ui/menu.hpp"

#include "common/util/assert.hpp"

namespace stampede::client {

MenuItem make_button(std::string label, std::function<void()> on_activate, std::string value) {
    return {.label = std::move(label), .value = std::move(value), .on_activate = std::move(on_activate)};
}

MenuItem make_choice(std::string label, std::string value, const std::function<void(int)>& on_adjust) {
    return {.kind = MenuItemKind::choice,
            .label = std::move(label),
            .value = std::move(value),
            .on_activate = [on_adjust] { on_adjust(1); },
            .on_adjust = on_adjust};
}

MenuItem make_toggle(std::string label, bool is_on, std::function<void(bool)> on_change) {
    MenuItem item =
        make_choice(std::move(label), is_on ? "on" : "off",
                    [is_on, on_change = std::move(on_change)](int /*step*/) { on_change(!is_on); });
    item.kind = MenuItemKind::toggle;
    return item;
}

MenuItem make_mode_choice(sim::Mode& mode) {
    return make_choice("Mode", std::string(sim::get_name(mode)),
                       [&mode](int step) { mode = cycle_value(mode, step, sim::modes.size()); });
}

MenuItem make_difficulty_choice(sim::Difficulty& difficulty) {
    return make_choice("Difficulty", std::string(sim::get_name(difficulty)), [&difficulty](int step) {
        difficulty = cycle_value(difficulty, step, sim::difficulties.size());
    });
}

MenuItem make_text_field(std::string label, std::string& text, std::size_t max_length,
                         std::function<void()> on_submit) {
    return {.kind = MenuItemKind::text_field,
            .label = std::move(label),
            .value = text,
            .on_activate = std::move(on_submit),
            .edited_text = &text,
            .max_length = max_length};
}

MenuItem make_file_field(std::string label, std::string& path, std::function<void()> on_submit) {
    constexpr std::size_t max_path_length = 1000;
    MenuItem item = make_text_field(std::move(label), path, max_path_length, std::move(on_submit));
    item.field_kind = TextFieldKind::file_path;
    return item;
}

MenuModel to_menu_model(const Menu& menu, std::size_t selected_index) {
    STAMPEDE_ASSERT(selected_index < menu.items.size());
    MenuModel model{.title = menu.title,
                    .invitation = menu.invitation,
                    .paragraphs = menu.paragraphs,
                    .table = menu.table,
                    .selected_index = selected_index,
                    .footer = menu.footer,
                    .width = menu.width};
    for (const MenuItem& item : menu.items)
        model.items.push_back({item.kind, item.label, item.value, item.options, item.max_length, item.help,
                               item.is_primary, item.field_kind});
    return model;
}

}  // namespace stampede::client
