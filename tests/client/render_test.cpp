#include <algorithm>
#include <cstdlib>

#include <gmock/gmock.h>

#include "client/core/render/frame_painter.hpp"
#include "client/core/render/synthesiser.hpp"
#include "client/desktop/bidi.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

TEST(Bidi, ReordersAndShapesRightToLeftText) {
    EXPECT_TRUE(desktop::to_visual_order("1 אב x") == U"1 בא x");
    EXPECT_TRUE(desktop::to_visual_order("بب") == U"\uFE90\uFE91");
}

TEST(DrawList, GlyphsOutsideTheFontBecomeFallbackTextInTheShapersOrder) {
    const View view{.hint = "a אב"};
    const auto shaped = paint_frame(view, 800, 600, desktop::to_visual_order).draw_list.fallback_texts;
    const auto unshaped = paint_frame(view, 800, 600, to_utf32).draw_list.fallback_texts;
    EXPECT_TRUE(shaped.at(0).text == U"בא");
    EXPECT_TRUE(unshaped.at(0).text == U"אב");
}

TEST(Synthesiser, EachCueIsAudibleAndStartsAndEndsInSilence) {
    for (std::size_t cue = 0; cue < sound_cue_count; ++cue) {
        const auto samples = synthesise_cue(static_cast<SoundCue>(cue));
        EXPECT_GT(std::ranges::max(samples), 5000);
        EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 50);
    }
}

}  // namespace
}  // namespace stampede::client
