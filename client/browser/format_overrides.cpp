// std::format links the code of every format specifier, used or not: locales for `L`, and 130 KB of tables
// for floating-point numbers. Together they would be a third of the download. These replace them.
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace {

/// Formats like std::to_chars, whose output with a precision is defined as that of printf.
std::to_chars_result print_number(char* first, char* last, double value, std::chars_format format,
                                  int precision) {
    constexpr std::array<const char*, 5> specifiers{"", "%.*e", "%.*f", "%.*g", "%.*a"};
    // NOLINTNEXTLINE(clang-diagnostic-format-nonliteral)
    const int length = std::snprintf(first, static_cast<std::size_t>(last - first),
                                     specifiers.at(static_cast<std::size_t>(format)), precision, value);
    if (length < 0 || length >= last - first) return {last, std::errc::value_too_large};
    return {first + length, {}};
}

}  // namespace

// Without a precision, a number gets as many digits as its type can always represent, and not the shortest
// exact form. NOLINTBEGIN(cert-dcl58-cpp, bugprone-std-namespace-modification, bugprone-macro-parentheses,
// readability-inconsistent-declaration-parameter-name)
#define STAMPEDE_DEFINE_TO_CHARS(Number)                                                             \
    std::to_chars_result std::to_chars(char* first, char* last, Number value, chars_format format,   \
                                       int precision) {                                              \
        return print_number(first, last, static_cast<double>(value), format, precision);             \
    }                                                                                                \
    std::to_chars_result std::to_chars(char* first, char* last, Number value, chars_format format) { \
        return to_chars(first, last, value, format, numeric_limits<Number>::digits10);               \
    }                                                                                                \
    std::to_chars_result std::to_chars(char* first, char* last, Number value) {                      \
        return to_chars(first, last, value, chars_format::general);                                  \
    }

STAMPEDE_DEFINE_TO_CHARS(float)
STAMPEDE_DEFINE_TO_CHARS(double)
STAMPEDE_DEFINE_TO_CHARS(long double)
// NOLINTEND(cert-dcl58-cpp, bugprone-std-namespace-modification, bugprone-macro-parentheses,
// readability-inconsistent-declaration-parameter-name)

/// The linker substitutes this for the default constructor of std::locale, which nothing here calls.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
extern "C" [[gnu::used]] void* __wrap__ZNSt3__26localeC1Ev(void* /*locale*/) {
    std::abort();
}
