#pragma once

#include "client/core/render/canvas.hpp"
#include "client/core/render/menu_layout.hpp"

namespace stampede::client {

/// The padding between a menu's content and its border, as a multiple of `Canvas::unit`.
inline constexpr int menu_padding_units = 5;

/// Fills `area` with the bordered background of a menu.
void paint_panel(Canvas& canvas, const Rect& area);

/// Paints `layout` with its content in `area`, and its border around that.
void paint_menu(Canvas& canvas, const MenuLayout& layout, const Rect& area);

/// In screen pixels, which is also its height.
int get_qr_code_width(const Canvas& canvas, const QrCode& code);
void paint_qr_code(Canvas& canvas, const QrCode& code, int left, int top);

/// The screen area of `target`, for a menu whose content is in `menu_area`.
Rect get_hit_area(const Canvas& canvas, const MenuLayout::HitTarget& target, const Rect& menu_area);

}  // namespace stampede::client
