#include "client/desktop/bidi.hpp"

#include <algorithm>
#include <cstdint>

#include <unicode/ubiditransform.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/ushape.h>

#include "common/util/text.hpp"

namespace stampede::desktop {

std::u32string to_visual_order(std::string_view text) {
    std::u32string code_points = to_utf32(text);
    const bool right_to_left = std::ranges::any_of(code_points, [](char32_t code_point) {
        const UCharDirection direction = u_charDirection(static_cast<UChar32>(code_point));
        return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
    });
    if (!right_to_left) return code_points;

    const auto logical = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
    icu::UnicodeString visual;
    UErrorCode status = U_ZERO_ERROR;
    const int capacity = 2 * logical.length();
    const std::uint32_t length = ubiditransform_transform(
        nullptr, logical.getBuffer(), logical.length(), visual.getBuffer(capacity), capacity, UBIDI_LTR,
        UBIDI_LOGICAL, UBIDI_LTR, UBIDI_VISUAL, UBIDI_MIRRORING_ON, U_SHAPE_LETTERS_SHAPE, &status);
    visual.releaseBuffer(static_cast<std::int32_t>(length));
    std::string utf8;
    return U_SUCCESS(status) != 0 ? to_utf32(visual.toUTF8String(utf8)) : code_points;
}

}  // namespace stampede::desktop
