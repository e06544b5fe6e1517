#include <string>

#include "common/io/display.hpp"
#include "common/util/bytes.hpp"
#include "common/util/handle.hpp"

// Included last, because they define macros with common names.
#include <X11/Xlib.h>
#include <fontconfig/fontconfig.h>

namespace stampede::platform {

bool has_display() {
    // The connection stays open, because an X server resets when its last client disconnects.
    static const Handle<Display, XCloseDisplay> display(XOpenDisplay(nullptr));
    return display != nullptr;
}

std::filesystem::path find_font_for(char32_t character) {
    // Unifont has bitmap glyphs for every script, with the same cell widths as a terminal.
    const Handle<FcPattern, FcPatternDestroy> pattern(
        FcNameParse(as_unsigned_bytes("Unifont,monospace:color=false")));
    const Handle<FcCharSet, FcCharSetDestroy> characters(FcCharSetCreate());
    FcCharSetAddChar(characters.get(), character);
    FcPatternAddCharSet(pattern.get(), FC_CHARSET, characters.get());
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());

    FcResult match_result = FcResultNoMatch;
    const Handle<FcPattern, FcPatternDestroy> match(FcFontMatch(nullptr, pattern.get(), &match_result));
    FcChar8* file = nullptr;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) return {};
    return reinterpret_cast<const char*>(file);
}

}  // namespace stampede::platform
