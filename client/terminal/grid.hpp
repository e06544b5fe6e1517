#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/art/appearance.hpp"
#include "common/art/scenery.hpp"

namespace stampede::terminal {

/// The dark ANSI colours, which every theme leaves readable on white, and then two ranges that need a
/// terminal of 256 colours: one colour for each of `art::colour_names`, and a pale one for each biome.
enum class CellColour : std::uint8_t {
    black,
    red,
    green,
    yellow,
    blue,
    magenta,
    cyan,
    grey,
    first_runner,
};
inline constexpr std::size_t first_biome_colour =
    static_cast<std::size_t>(CellColour::first_runner) + art::colour_names.size();
inline constexpr std::size_t cell_colour_count = first_biome_colour + art::biome_count;

constexpr CellColour get_runner_colour(art::Appearance appearance) {
    return static_cast<CellColour>(static_cast<int>(CellColour::first_runner) + appearance.colour);
}

constexpr CellColour get_biome_colour(art::Biome biome) {
    return static_cast<CellColour>(first_biome_colour + static_cast<std::size_t>(biome));
}

struct Cell {
    /// A base character and its combining marks. Empty in the second cell of a wide character.
    std::string text = " ";
    CellColour colour = CellColour::black;
    /// Swaps `colour` and the white background.
    bool inverse = false;
    /// A bit mask of the filled quadrants: bits 0 and 1 are the top pair, and bits 2 and 3 the bottom pair.
    std::uint8_t quadrants = 0;

    bool operator==(const Cell&) const = default;
};

/// A screen of character cells. Writes outside it are clipped.
class Grid {
public:
    Grid(int columns, int rows);

    [[nodiscard]] int get_column_count() const { return columns_; }
    [[nodiscard]] int get_row_count() const { return rows_; }
    [[nodiscard]] const Cell& at(int column, int row) const { return cells_.at(get_cell_index(column, row)); }

    /// Sanitises `text`, so that no control character reaches the terminal.
    void write_text(int column, int row, std::string_view text, CellColour colour = CellColour::black,
                    bool inverse = false);
    /// Fills the quadrant at (`x`, `y`), in half cells. The cell's quadrants of any other colour are cleared.
    void set_quadrant(int x, int y, CellColour colour);

    /// The concatenated text of the cells in `row`.
    [[nodiscard]] std::string get_row_text(int row) const;

private:
    [[nodiscard]] std::size_t get_cell_index(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
               static_cast<std::size_t>(column);
    }
    void set_cell(int column, int row, Cell cell);

    int columns_;
    int rows_;
    std::vector<Cell> cells_;
};

}  // namespace stampede::terminal
