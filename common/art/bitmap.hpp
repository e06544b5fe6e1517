#pragma once

#include <string>
#include <vector>

namespace stampede::art {

/// An image with one character per texel, top row first. All rows have the same length.
struct Bitmap {
    static constexpr char transparent = '.';
    static constexpr char foreground = '#';
    /// Between the foreground and the highlight colour.
    static constexpr char tint = '+';
    /// The highlight colour, or in a one-colour image the page's.
    static constexpr char background = 'o';
    /// The outline's colour.
    static constexpr char ink = 'x';

    std::vector<std::string> rows;

    [[nodiscard]] int get_width() const { return rows.empty() ? 0 : static_cast<int>(rows[0].size()); }
    [[nodiscard]] int get_height() const { return static_cast<int>(rows.size()); }

    /// Returns `transparent` for coordinates out of bounds.
    [[nodiscard]] char at(int column, int row) const {
        if (column < 0 || column >= get_width() || row < 0 || row >= get_height()) return transparent;
        return rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    }

    /// Returns a copy with `patch`, including its transparent texels, written at (`column`, `row`). `patch`
    /// must lie within the bounds.
    [[nodiscard]] Bitmap with_patch(int column, int row, const std::vector<std::string>& patch) const {
        Bitmap patched = *this;
        for (const std::string& line : patch) {
            patched.rows.at(static_cast<std::size_t>(row++))
                .replace(static_cast<std::size_t>(column), line.size(), line);
        }
        return patched;
    }
};

}  // namespace stampede::art
