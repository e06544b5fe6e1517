// Implements common/util/unicode.hpp, name_skeleton.hpp and search_key.hpp with ICU.
#include <algorithm>
#include <cstdint>
#include <format>
#include <memory>
#include <mutex>
#include <stdexcept>

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include "common/unicode/name_skeleton.hpp"
#include "common/unicode/search_key.hpp"
#include "common/util/unicode.hpp"

namespace stampede {
namespace {

icu::UnicodeString decode_utf8(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string encode_utf8(const icu::UnicodeString& text) {
    std::string utf8;
    return text.toUTF8String(utf8);
}

void check_icu(UErrorCode status) {
    if (U_FAILURE(status) != 0) throw std::runtime_error(std::format("ICU failed: {}", u_errorName(status)));
}

icu::UnicodeString normalise_text(const icu::UnicodeString& text,
                                  const icu::Normalizer2* (*get_normalizer)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer = get_normalizer(status);
    check_icu(status);
    icu::UnicodeString result = normalizer->normalize(text, status);
    check_icu(status);
    return result;
}

bool is_in_category(char32_t code_point, std::uint32_t mask) {
    return (U_GET_GC_MASK(static_cast<UChar32>(code_point)) & mask) != 0;
}

bool has_property(char32_t code_point, UProperty property) {
    return u_hasBinaryProperty(static_cast<UChar32>(code_point), property) != 0;
}

template <typename Visitor>
void for_each_code_point(const icu::UnicodeString& text, Visitor visitor) {
    for (std::int32_t index = 0; index < text.length(); index = text.moveIndex32(index, 1))
        visitor(static_cast<char32_t>(text.char32At(index)));
}

/// Removes from the NFD `text` what is not rendered (UTS #39, section 5.4): default ignorable characters, a
/// mark that repeats one on the same base, and a dot above that replaces the dot of a letter such as i or j.
icu::UnicodeString remove_hidden_marks(const icu::UnicodeString& text) {
    constexpr char32_t dot_above = U'\u0307';
    constexpr char32_t dotless_j = U'\u0237';
    constexpr std::uint8_t above_class = 230;
    icu::UnicodeString result;
    std::u32string base_marks;
    bool has_soft_dot = false;
    for_each_code_point(text, [&](char32_t code_point) {
        if (has_property(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return;
        if (is_combining_mark(code_point)) {
            const bool is_hidden =
                base_marks.contains(code_point) || (code_point == dot_above && has_soft_dot);
            base_marks += code_point;
            if (is_hidden) return;
            if (u_getCombiningClass(static_cast<UChar32>(code_point)) == above_class) has_soft_dot = false;
        } else {
            if (code_point == dotless_j) code_point = U'j';
            base_marks.clear();
            has_soft_dot = has_property(code_point, UCHAR_SOFT_DOTTED);
        }
        result.append(static_cast<UChar32>(code_point));
    });
    return result;
}

/// Replaces letters that have no decomposition, such as ł, ø and æ, and typographic punctuation.
void transliterate_latin_to_ascii(icu::UnicodeString& text) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static const std::unique_ptr<icu::Transliterator> transliterator = [] {
        UErrorCode status = U_ZERO_ERROR;
        std::unique_ptr<icu::Transliterator> instance(
            icu::Transliterator::createInstance("Latin-ASCII", UTRANS_FORWARD, status));
        check_icu(status);
        return instance;
    }();
    transliterator->transliterate(text);
}

enum class CharacterClass : std::uint8_t { separator, digit, small_letter, capital, caseless_letter, single };

CharacterClass classify_character(char32_t code_point) {
    if (is_in_category(code_point, U_GC_N_MASK)) return CharacterClass::digit;
    if (is_in_category(code_point, U_GC_LL_MASK)) return CharacterClass::small_letter;
    if (is_in_category(code_point, U_GC_LU_MASK | U_GC_LT_MASK)) return CharacterClass::capital;
    if (!is_visible_symbol(code_point)) return CharacterClass::separator;
    const int line_break = u_getIntPropertyValue(static_cast<UChar32>(code_point), UCHAR_LINE_BREAK);
    const bool is_unspaced = line_break == U_LB_IDEOGRAPHIC || line_break == U_LB_COMPLEX_CONTEXT;
    return is_unspaced || is_in_category(code_point, U_GC_SO_MASK) ? CharacterClass::single
                                                                   : CharacterClass::caseless_letter;
}

}  // namespace

std::string normalise_nfc(std::string_view text) {
    return encode_utf8(normalise_text(decode_utf8(text), icu::Normalizer2::getNFCInstance));
}

std::string fold_case(std::string_view text) {
    return encode_utf8(normalise_text(decode_utf8(text), icu::Normalizer2::getNFKCCasefoldInstance));
}

std::string to_upper_case(std::string_view text) {
    return encode_utf8(decode_utf8(text).toUpper(icu::Locale::getRoot()));
}

int get_cell_count(char32_t code_point) {
    if (is_in_category(code_point, U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) return 0;
    const int width = u_getIntPropertyValue(static_cast<UChar32>(code_point), UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

bool is_combining_mark(char32_t code_point) {
    return is_in_category(code_point, U_GC_MN_MASK | U_GC_ME_MASK);
}

bool is_whitespace(char32_t code_point) {
    return has_property(code_point, UCHAR_WHITE_SPACE);
}

bool is_visible_symbol(char32_t code_point) {
    constexpr char32_t blank_braille_pattern = U'\u2800';
    return is_in_category(code_point, U_GC_L_MASK | U_GC_N_MASK | U_GC_SO_MASK) &&
           !has_property(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) &&
           code_point != blank_braille_pattern;
}

std::string compute_name_skeleton(std::string_view name) {
    static const icu::LocalUSpoofCheckerPointer checker = [] {
        UErrorCode status = U_ZERO_ERROR;
        icu::LocalUSpoofCheckerPointer new_checker(uspoof_open(&status));
        check_icu(status);
        return new_checker;
    }();
    icu::UnicodeString key = normalise_text(decode_utf8(name), icu::Normalizer2::getNFKCInstance);
    const auto apply_skeleton = [&key] {
        UErrorCode status = U_ZERO_ERROR;
        icu::UnicodeString skeleton;
        uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, key, skeleton, &status);
        check_icu(status);
        key = skeleton;
    };
    // Apply the UTS #39 skeleton to the original, upper-case and folded forms, so that i, I, l and 1 are
    // equal.
    apply_skeleton();
    // Before case folding, which would turn the visible dot of İ into a hidden one.
    key = remove_hidden_marks(key);
    key = normalise_text(key, icu::Normalizer2::getNFKCCasefoldInstance).toUpper(icu::Locale::getRoot());
    apply_skeleton();
    key.foldCase();
    apply_skeleton();
    return encode_utf8(key.foldCase());
}

std::string compute_search_key(std::string_view text) {
    icu::UnicodeString folded = normalise_text(decode_utf8(text), icu::Normalizer2::getNFKCCasefoldInstance);
    // The transliterator is slow to create and to run, and ASCII does not need it.
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; }))
        transliterate_latin_to_ascii(folded);
    icu::UnicodeString key;
    for_each_code_point(
        normalise_text(folded, icu::Normalizer2::getNFDInstance), [&key](char32_t code_point) {
            const bool is_diacritic =
                is_combining_mark(code_point) && has_property(code_point, UCHAR_DIACRITIC);
            if (!is_diacritic &&
                !is_in_category(code_point, U_GC_P_MASK | U_GC_Z_MASK | U_GC_SK_MASK | U_GC_CC_MASK))
                key.append(static_cast<UChar32>(code_point));
        });
    return encode_utf8(normalise_text(key.foldCase(), icu::Normalizer2::getNFCInstance));
}

std::vector<std::string> split_words(std::string_view text) {
    using enum CharacterClass;
    std::vector<std::string> words;
    CharacterClass previous = separator;
    for_each_code_point(
        normalise_text(decode_utf8(text), icu::Normalizer2::getNFKCInstance), [&](char32_t code_point) {
            if (has_property(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return;
            const bool is_mark = is_in_category(code_point, U_GC_M_MASK);
            const CharacterClass current = is_mark ? previous : classify_character(code_point);
            const bool continues_word = is_mark || (current == previous && current != single) ||
                                        (previous == capital && current == small_letter);
            previous = current;
            if (current == separator) return;
            if (!continues_word) words.emplace_back();
            words.back() += encode_utf8(icu::UnicodeString(static_cast<UChar32>(code_point)));
        });
    return words;
}

}  // namespace stampede
