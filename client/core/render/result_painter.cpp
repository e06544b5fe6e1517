#include "client/core/render/result_painter.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "client/core/render/menu_painter.hpp"
#include "common/util/text.hpp"

namespace stampede::client {

void paint_podium(Canvas& canvas, const std::vector<Standing>& podium, int bottom) {
    constexpr std::array column_offsets{0, -1, 1};
    constexpr std::array<std::uint32_t, 3> medal_colours{0xffc83d, 0xcfd6e6, 0xe09a5f};
    const Palette& palette = canvas.palette;
    const int unit = canvas.unit;
    const int name_cells = std::min(canvas.get_column_count() / 3 - 2, 13);
    const int width = (name_cells + 1) * canvas.get_cell_width();
    for (std::size_t index = 0; index < std::min(podium.size(), column_offsets.size()); ++index) {
        const Standing& standing = podium[index];
        const int tier = std::clamp(standing.place, 1, 3) - 1;
        const int height = (40 - 7 * tier) * unit;
        const int centre = canvas.width / 2 + column_offsets.at(index) * (width - unit);
        const Rect pedestal{centre - width / 2, bottom - height, width, height + unit};
        const Colour colour = Colour::from_rgb(medal_colours.at(static_cast<std::size_t>(tier)));
        canvas.fill_rect(pedestal, palette.ink);
        canvas.fill_rect(pedestal.inflate_by(-unit), colour);
        canvas.fill_rect({pedestal.x + unit, pedestal.y + unit, width - 2 * unit, 2 * unit},
                         colour.blend_with(palette.foreground, 0.65));
        canvas.draw_text(std::to_string(standing.place), centre, pedestal.y + 5 * unit,
                         colour.blend_with(palette.ink, 0.6), Align::centre, tier == 0 ? 2 * unit : unit);
        canvas.draw_text(truncate_to_width(standing.name, name_cells), centre, bottom - 11 * unit,
                         palette.ink, Align::centre);
        const int texel = (3 * unit + 1) / 2 - (unit == 1 ? 1 : 0);
        canvas.draw_runner(art::Sprite::stand, standing.appearance, centre - 10 * texel, pedestal.y,
                           texel / 2.0);
    }
}

void paint_photo_finish(Canvas& canvas, const PhotoFinish& photo, int centre_y) {
    const Palette& palette = canvas.palette;
    const int unit = canvas.unit;
    const int width = std::min(canvas.width - 8 * unit, 220 * unit);
    const auto lines = wrap_text(photo.verdict, width / canvas.get_cell_width() - 2);
    const int height = 132 * unit + static_cast<int>(lines.size()) * canvas.get_line_height();
    const Rect card{(canvas.width - width) / 2, std::max(centre_y - height / 2, 0), width, height};
    paint_panel(canvas, card);
    canvas.draw_text("PHOTO FINISH", canvas.width / 2, card.y + 6 * unit, palette.accent, Align::centre,
                     2 * unit);

    const Rect picture{card.x + 5 * unit, card.y + 24 * unit, width - 10 * unit, 100 * unit};
    const int line_x = picture.get_right() - 28 * unit;
    canvas.fill_rect(picture, Colour::from_rgb(0xf3d9a0));
    canvas.fill_rect({picture.x, picture.y, picture.width, 61 * unit}, Colour::from_rgb(0xe6c488));
    const int square = 4 * unit;
    for (int row = 0; row < picture.height / square; ++row) {
        for (int column = 0; column < 3; ++column)
            canvas.fill_rect({line_x + column * square, picture.y + row * square, square, square},
                             (row + column) % 2 == 0 ? palette.ink : palette.foreground);
    }
    const double runner_width = sim::runner_width * unit;
    const double gap = std::min(photo.gap * unit, line_x - picture.x - runner_width - unit);
    canvas.draw_runner(art::Sprite::run_a, photo.behind, line_x - runner_width - gap, picture.y + 58 * unit,
                       unit);
    canvas.draw_runner(art::Sprite::run_b, photo.ahead, line_x - runner_width,
                       picture.get_bottom() - 2 * unit, unit);
    canvas.fill_rect({round_to_pixel(line_x - gap) - unit, picture.y, unit, picture.height},
                     Colour::from_rgb(0xe8354a));

    canvas.draw_label(photo.margin, picture.x + 5 * unit, picture.get_bottom() - 12 * unit, palette.accent,
                      palette.panel, Align::left);

    int top = picture.get_bottom() + 5 * unit;
    for (const std::string& line : lines)
        canvas.draw_text(line, canvas.width / 2, std::exchange(top, top + canvas.get_line_height()),
                         palette.foreground, Align::centre);
}

}  // namespace stampede::client
