#include "client/core/render/menu_painter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/util/text.hpp"

namespace stampede::client {
namespace {

Rect get_cell_area(const Canvas& canvas, const Rect& menu_area, const Rect& cells) {
    return {menu_area.x + cells.x * canvas.get_cell_width(), menu_area.y + cells.y * canvas.get_line_height(),
            cells.width * canvas.get_cell_width(), cells.height * canvas.get_line_height()};
}

void paint_primary_button(Canvas& canvas, const MenuLayout::PrimaryButton& button, const Rect& cells_area) {
    const Palette& palette = canvas.palette;
    const int unit = canvas.unit;
    const Rect face{cells_area.x, cells_area.y + 3 * unit, cells_area.width, cells_area.height - 9 * unit};
    const Colour colour = button.is_selected ? palette.accent : palette.panel.blend_with(palette.muted, 0.25);
    canvas.fill_rounded_rect({face.x, face.y, face.width, face.height + 3 * unit},
                             button.is_selected ? Colour::from_rgb(0xc9701c) : palette.ink);
    canvas.fill_rounded_rect(face, colour);
    canvas.fill_rect({face.x + 2 * unit, face.y + unit, face.width - 4 * unit, unit},
                     colour.blend_with(palette.foreground, 0.5));
    canvas.draw_text(button.label, face.x + face.width / 2, face.y + 5 * unit,
                     button.is_selected ? palette.ink : palette.accent, Align::centre, 2 * unit);
}

}  // namespace

void paint_panel(Canvas& canvas, const Rect& area) {
    const Palette& palette = canvas.palette;
    canvas.fill_rounded_rect({area.x, area.y + 3 * canvas.unit, area.width, area.height},
                             palette.ink.with_opacity(0.4));
    canvas.fill_rounded_rect(area, palette.ink);
    canvas.fill_rounded_rect(area.inflate_by(-canvas.unit), palette.panel.blend_with(palette.muted, 0.3));
    canvas.fill_rounded_rect(area.inflate_by(-2 * canvas.unit), palette.panel);
}

void paint_menu(Canvas& canvas, const MenuLayout& layout, const Rect& area) {
    const Palette& palette = canvas.palette;
    paint_panel(canvas, area.inflate_by(menu_padding_units * canvas.unit));
    const std::array colours{palette.foreground, palette.muted, palette.accent, palette.ink};
    for (const MenuLayout::Text& text : layout.texts) {
        const Rect cells =
            get_cell_area(canvas, area, {text.column, text.row, get_display_width(text.text), 1});
        if (text.style == TextStyle::selected) canvas.fill_rounded_rect(cells, palette.accent);
        canvas.draw_text(text.text, cells.x, cells.y + 2 * canvas.unit,
                         colours.at(std::to_underlying(text.style)));
    }
    for (const MenuLayout::Key& key : layout.keys) {
        const Rect cell = get_cell_area(canvas, area, {key.column, key.row, 1, 1});
        canvas.draw_colour_key(key.appearance, cell.x, cell.y + 2 * canvas.unit);
    }
    if (const auto& button = layout.primary_button) {
        paint_primary_button(
            canvas, *button,
            get_cell_area(canvas, area,
                          {0, button->row, layout.columns, MenuLayout::PrimaryButton::row_count}));
    }
}

int get_qr_code_width(const Canvas& canvas, const QrCode& code) {
    return code.get_size() * std::max(canvas.width / 200, 2);
}

void paint_qr_code(Canvas& canvas, const QrCode& code, int left, int top) {
    const int width = get_qr_code_width(canvas, code);
    canvas.fill_rect({left, top, width, width}, Colour::from_rgb(0xffffff));
    for (int row = 0; row < code.get_size(); ++row) {
        for (int column = 0; column < code.get_size(); ++column) {
            const int module_size = width / code.get_size();
            if (code.is_dark(column, row))
                canvas.fill_rect(
                    {left + column * module_size, top + row * module_size, module_size, module_size},
                    Colour{});
        }
    }
}

Rect get_hit_area(const Canvas& canvas, const MenuLayout::HitTarget& target, const Rect& menu_area) {
    return get_cell_area(canvas, menu_area, {target.column, target.row, target.width, target.height});
}

}  // namespace stampede::client
