#include "client/terminal/grid.hpp"

#include <array>

#include "common/util/text.hpp"

namespace stampede::terminal {

Grid::Grid(int columns, int rows) : columns_(columns), rows_(rows), cells_(get_cell_index(0, rows)) {}

void Grid::set_cell(int column, int row, Cell cell) {
    // Overwriting either cell of a wide character clears the other.
    const std::size_t index = get_cell_index(column, row);
    if (cells_[index].text.empty()) cells_[index - 1] = {};
    if (column + 1 < columns_ && cells_[index + 1].text.empty()) cells_[index + 1] = {};
    cells_[index] = std::move(cell);
}

void Grid::write_text(int column, int row, std::string_view text, CellColour colour, bool inverse) {
    if (row < 0 || row >= rows_) return;
    Cell* base_cell = nullptr;
    for (const char32_t code_point : to_utf32(sanitise_text(text))) {
        const std::string character = to_utf8({&code_point, 1});
        const int width = get_display_width(character);
        if (width == 0) {
            if (base_cell != nullptr) base_cell->text += character;
            continue;
        }
        base_cell = nullptr;
        if (column >= 0 && column + width <= columns_) {
            if (width == 2) set_cell(column + 1, row, {});
            set_cell(column, row, {character, colour, inverse});
            if (width == 2) cells_[get_cell_index(column + 1, row)].text.clear();
            base_cell = &cells_[get_cell_index(column, row)];
        }
        column += width;
    }
}

void Grid::set_quadrant(int x, int y, CellColour colour) {
    constexpr std::array blocks{" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};
    if (x < 0 || y < 0 || x >= 2 * columns_ || y >= 2 * rows_) return;
    const Cell& previous = at(x / 2, y / 2);
    const auto quadrants = static_cast<std::uint8_t>((previous.colour == colour ? previous.quadrants : 0U) |
                                                     1U << (y % 2 * 2 + x % 2));
    set_cell(x / 2, y / 2, {blocks.at(quadrants), colour, false, quadrants});
}

std::string Grid::get_row_text(int row) const {
    std::string text;
    for (int column = 0; column < columns_; ++column) text += at(column, row).text;
    return text;
}

}  // namespace stampede::terminal
