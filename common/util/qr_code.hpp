#pragma once

#include <string>
#include <vector>

namespace stampede {

/// A QR code, including its quiet zone.
class QrCode {
public:
    /// In modules. The standard asks for 4, but scanners read 2, and a terminal has few rows.
    static constexpr int quiet_zone = 2;

    /// The size is 0 if `text` is longer than 520 bytes.
    explicit QrCode(const std::string& text);

    /// The width and the height, in modules.
    [[nodiscard]] int get_size() const { return size_; }
    /// False outside the code.
    [[nodiscard]] bool is_dark(int column, int row) const;

    /// The dark modules as the `d` attribute of an SVG path, in which a module is one unit.
    [[nodiscard]] std::string format_svg_path() const;
    /// Block characters that draw the light modules, two rows to a line.
    [[nodiscard]] std::vector<std::string> format_text_lines() const;

private:
    std::vector<unsigned char> modules_;
    int size_ = 0;
};

}  // namespace stampede
