#include "common/util/text.hpp"

#include <gmock/gmock.h>

#include "common/unicode/name_skeleton.hpp"
#include "common/util/address.hpp"
#include "common/util/format.hpp"
#include "common/util/rate_limit.hpp"

namespace stampede {
namespace {

using testing::HasSubstr;

TEST(Names, AcceptAnyScript) {
    for (const char* name : {"Zoë", "Юля", "恐竜", "سارة", "दीपा", "Ἀθηνᾶ", "🦖", "O'Neil", "<b>&\"x"})
        EXPECT_EQ(parse_player_name(name), name);
}

TEST(Names, AreNormalised) {
    EXPECT_EQ(parse_player_name("  Ada \u00a0 L\r\n"), "Ada L");
    EXPECT_EQ(parse_player_name("Zoe\u0308"), "Zoë");
}

TEST(Names, RejectInvisibleControlAndOverlongInput) {
    for (const char* name : {"", "  ", "\u200b", "\u3164", "\u2800", "...", "a\x1b[31m", "a\nb", "bad\xff",
                             "x\u0301\u0302\u0303\u0304\u0305"}) {
        EXPECT_FALSE(parse_player_name(name)) << name;
    }
    constexpr char32_t right_to_left_override = 0x202e;
    EXPECT_FALSE(parse_player_name(to_utf8(std::u32string{U'a', right_to_left_override})));
    EXPECT_TRUE(parse_player_name("恐恐恐恐恐恐恐恐恐恐恐恐恐恐恐恐恐恐恐恐"));
    EXPECT_THAT(parse_player_name(std::string(21, 'a')).error(), HasSubstr("at most 20"));
}

TEST(Names, ConfusablesHaveEqualSkeletons) {
    for (const auto& [name, confusable] : std::vector<std::pair<const char*, const char*>>{
             {"Alice", "ALICE"},       {"Alice", "Аlice"},
             {"Alice", "AIice"},       {"Alice", "A1ice"},
             {"Alice", "Al\u200bice"}, {"Alice", "Ａｌｉｃｅ"},
             {"Bob", "B0b"},           {"Bob", "Вob"},
             {"Straße", "STRASSE"},    {"modern", "modem"},
             {"victor", "νictor"},     {"Harry", "Наrrу"},
             {"rex", "гex"},           {"Mia", "Mi\u0307a"},
             {"Mia", "Mı\u0307a"},     {"Mia", "Mi\u200d\u0307a"},
             {"Mia", "Mі\u0307a"},     {"Mịa", "Mị\u0307a"},
             {"Raj", "Raj\u0307"},     {"Raj", "Raȷ\u0307"},
             {"José", "José\u0301"},   {"Mia", "Mi\u034fa"},
             {"Mia", "Mi\ufe00a"}}) {
        EXPECT_EQ(compute_name_skeleton(name), compute_name_skeleton(confusable)) << confusable;
    }
    for (const auto& [name, other] : std::vector<std::pair<const char*, const char*>>{{"Alice", "Alicia"},
                                                                                      {"Bot-1", "Bot-2"},
                                                                                      {"Zoe", "Zoë"},
                                                                                      {"Ann", "Avn"},
                                                                                      {"Mia", "Mía"},
                                                                                      {"Mía", "Mí\u0307a"},
                                                                                      {"Ipek", "İpek"},
                                                                                      {"Zaneta", "Żaneta"},
                                                                                      {"Le", "Lệ"},
                                                                                      {"Lê", "Lệ"}}) {
        EXPECT_NE(compute_name_skeleton(name), compute_name_skeleton(other)) << other;
    }
}

TEST(Names, NumberSuffixRespectsMaxLength) {
    EXPECT_EQ(append_name_number("abcdefghijklmnopqrst", 12), "abcdefghijklmnopq 12");
}

TEST(Text, WidthCountsCells) {
    EXPECT_EQ(get_display_width("a恐e\u0301"), 4);
    EXPECT_EQ(truncate_to_width("恐竜恐竜", 6), "恐竜…");
    EXPECT_EQ(truncate_to_width("abc", 3), "abc");
}

TEST(Text, WrapsAtSpacesOrElseAtTheWidth) {
    EXPECT_THAT(wrap_text("ab cd ef", 5), testing::ElementsAre("ab cd", "ef"));
    EXPECT_THAT(wrap_text("恐竜恐", 5), testing::ElementsAre("恐竜", "恐"));
    EXPECT_THAT(wrap_text("", 5), testing::IsEmpty());
}

TEST(Addresses, ParseHostsCodesAndUrls) {
    for (const auto& [input, expected] : std::vector<std::pair<const char*, const char*>>{
             {" Example.ORG\r\n", "example.org"},
             {"example.org:80/", "example.org:80"},
             {"example.org/k7 x-fq", "example.org/K7XFQ"},
             {"10.0.0.2:7500/abc", "10.0.0.2:7500/ABC"},
             {"::1", "[::1]"},
             {"[2001:DB8::1]:7465/abc", "[2001:db8::1]:7465/ABC"},
             {"http://example.org:7465/boards?mode=sprint", "example.org:7465"},
             {"HTTPS://example.org/", "example.org:443"},
             {"https://example.org/join/k7xfq", "example.org:443/K7XFQ"},
             {"http://10.0.0.5:7465/play/k7xfq?name=Ada", "10.0.0.5:7465/K7XFQ"},
             {"10.0.0.5.example.org:7465", "10.0.0.5.example.org:7465"},
             {"10.0.0.5:7465/play", "10.0.0.5:7465"},
             {"example.org:7465/join/k7xfq", "example.org:7465/K7XFQ"}}) {
        EXPECT_EQ(parse_address(input).transform(&Address::to_string), expected);
    }
    EXPECT_EQ(parse_address("http://h:1/runs/abc")->run_id, "abc");
    EXPECT_EQ(parse_address("h:1/runs/abc")->run_id, "abc");
}

TEST(Addresses, ErrorsNameTheCause) {
    EXPECT_THAT(parse_address("").error(), HasSubstr("no host"));
    EXPECT_THAT(parse_address("host:70000").error(), HasSubstr("1 to 65535"));
    EXPECT_THAT(parse_address("my host").error(), HasSubstr("space"));
    EXPECT_THAT(parse_address("host/a").error(), HasSubstr("lobby code"));
}

TEST(Format, ParsesCaseInsensitivelyAndFormatsCanonically) {
    EXPECT_EQ(parse_difficulty(" BRUTAL\r"), sim::Difficulty::brutal);
    EXPECT_EQ(parse_mode("dash").error(), "'dash' is not a mode; choose sprint or survival");
    EXPECT_EQ(format_time(61'005), "1:01.005");
    EXPECT_EQ(format_ordinal(1) + format_ordinal(12) + format_ordinal(23) + format_ordinal(111),
              "1st12th23rd111th");
}

TEST(RateLimit, AllowsABurstAndThenOnePerInterval) {
    RateLimit limit(2, 1s);
    EXPECT_TRUE(limit.try_acquire(5s) && limit.try_acquire(5s));
    EXPECT_FALSE(limit.try_acquire(5999ms));
    EXPECT_TRUE(limit.try_acquire(6s));
    EXPECT_FALSE(limit.try_acquire(6s));
}

}  // namespace
}  // namespace stampede
