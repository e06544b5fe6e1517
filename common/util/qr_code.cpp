#include "common/util/qr_code.hpp"

#include <array>
#include <format>

#include <qrcodegen/qrcodegen.h>

namespace stampede {
namespace {

/// Holds 520 bytes at the lowest level of error correction.
constexpr int max_qr_version = 15;

}  // namespace

QrCode::QrCode(const std::string& text) : modules_(qrcodegen_BUFFER_LEN_FOR_VERSION(max_qr_version)) {
    auto scratch_buffer = modules_;
    if (qrcodegen_encodeText(text.c_str(), scratch_buffer.data(), modules_.data(), qrcodegen_Ecc_LOW,
                             qrcodegen_VERSION_MIN, max_qr_version, qrcodegen_Mask_AUTO, true))
        size_ = qrcodegen_getSize(modules_.data()) + 2 * quiet_zone;
}

bool QrCode::is_dark(int column, int row) const {
    return size_ > 0 && qrcodegen_getModule(modules_.data(), column - quiet_zone, row - quiet_zone);
}

std::string QrCode::format_svg_path() const {
    std::string path;
    for (int row = 0; row < size_; ++row) {
        for (int column = 0; column < size_; ++column) {
            if (is_dark(column, row)) path += std::format("M{} {}h1v1h-1z", column, row);
        }
    }
    return path;
}

std::vector<std::string> QrCode::format_text_lines() const {
    constexpr std::array blocks{"█", "▄", "▀", " "};
    std::vector<std::string> lines;
    for (int row = 0; row < size_; row += 2) {
        std::string& line = lines.emplace_back();
        for (int column = 0; column < size_; ++column)
            line += blocks.at((is_dark(column, row) ? 1U : 0U) + (is_dark(column, row + 1) ? 2U : 0U));
    }
    return lines;
}

}  // namespace stampede
