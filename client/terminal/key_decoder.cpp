#include "client/terminal/key_decoder.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include <boost/algorithm/string/split.hpp>

#include "client/core/profile/bindings.hpp"
#include "common/util/text.hpp"

namespace stampede::terminal {
namespace {

using Kind = InputEvent::Kind;

constexpr char escape = '\x1b';
constexpr std::size_t max_sequence_bytes = 64;
constexpr int press_event = 1;
constexpr int release_event = 3;
constexpr int control_bit = 4;
constexpr int release_flag = 2;
/// The kitty protocol encodes functional keys in the Unicode private use area.
constexpr int first_private_key = 57'344;
constexpr int last_private_key = 63'743;

/// The integer at index `subfield` of index `field`, or `fallback`. Semicolons separate fields, and colons
/// separate subfields.
int parse_parameter(std::string_view parameters, std::size_t field, std::size_t subfield, int fallback) {
    const auto get_token = [](const std::string& text, char separator, std::size_t index) {
        std::vector<std::string> tokens;
        boost::split(tokens, text, [separator](char character) { return character == separator; });
        return index < tokens.size() ? tokens[index] : "";
    };
    return parse_number<int>(get_token(get_token(std::string(parameters), ';', field), ':', subfield))
        .value_or(fallback);
}

template <typename Code>
std::string find_key_name(const std::map<Code, const char*>& names, Code code) {
    const auto found = names.find(code);
    return found == names.end() ? "" : found->second;
}

/// The UTF-8 for `code`; empty unless it is a printable character.
std::string get_typed_text(int code) {
    const auto character = static_cast<char32_t>(code);
    const std::string text = to_utf8({&character, 1});
    return code > 0 && (code < first_private_key || code > last_private_key) && is_sanitised(text) ? text
                                                                                                   : "";
}

std::string get_code_key_name(int code) {
    static const std::map<int, const char*> names{{8, "Backspace"},  {9, "Tab"},        {10, "Enter"},
                                                  {13, "Enter"},     {27, "Escape"},    {127, "Backspace"},
                                                  {57'414, "Enter"}, {57'441, "Shift"}, {57'447, "Shift"}};
    return get_typed_text(code).empty() ? find_key_name(names, code)
                                        : client::to_key_name(static_cast<char32_t>(code));
}

std::string get_sequence_key_name(int code, char final_byte) {
    static const std::map<char, const char*> by_letter{{'A', "Up"},   {'B', "Down"}, {'C', "Right"},
                                                       {'D', "Left"}, {'H', "Home"}, {'F', "End"}};
    static const std::map<int, const char*> by_number{{1, "Home"}, {2, "Insert"}, {3, "Delete"},
                                                      {4, "End"},  {5, "PageUp"}, {6, "PageDown"}};
    if (final_byte == 'u') return get_code_key_name(code);
    return final_byte == '~' ? find_key_name(by_number, code) : find_key_name(by_letter, final_byte);
}

}  // namespace

std::vector<InputEvent> KeyDecoder::feed_bytes(std::string_view bytes) {
    pending_ += bytes;
    std::size_t offset = 0;
    for (std::size_t consumed = 1; consumed > 0 && offset < pending_.size(); offset += consumed)
        consumed = decode_next(std::string_view(pending_).substr(offset));
    pending_.erase(0, offset);
    return std::exchange(events_, {});
}

std::vector<InputEvent> KeyDecoder::flush_pending() {
    if (std::exchange(pending_, {}) == std::string(1, escape) && !paste_)
        events_.push_back({Kind::tap, "Escape"});
    if (const auto pasted = std::exchange(paste_, std::nullopt)) events_.push_back({Kind::text, *pasted});
    return std::exchange(events_, {});
}

std::size_t KeyDecoder::decode_next(std::string_view bytes) {
    if (bytes[0] == escape) return decode_sequence(bytes);
    if (!paste_) return decode_character(bytes);
    if (paste_->size() < max_paste_bytes) *paste_ += bytes[0];
    return 1;
}

std::size_t KeyDecoder::decode_character(std::string_view bytes) {
    // The leading ones of a UTF-8 lead byte give the sequence's length.
    const auto leading_ones = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(bytes[0])));
    const std::size_t length = leading_ones >= 2 && leading_ones <= 4 ? leading_ones : 1;
    for (std::size_t index = 1; index < length; ++index) {
        if (index == bytes.size()) return 0;
        if (std::countl_one(static_cast<unsigned char>(bytes[index])) != 1) return index;
    }
    const std::string character(bytes.substr(0, length));
    const auto code = static_cast<int>(to_utf32(character).front());
    if (leading_ones != 1 && leading_ones <= 4)
        emit_key(get_code_key_name(code), 0, is_sanitised(character) ? character : "");
    return length;
}

std::size_t KeyDecoder::decode_sequence(std::string_view bytes) {
    if (bytes.size() == 1) return 0;
    if (bytes[1] != '[' && bytes[1] != 'O') {
        // Either Escape pressed twice, or Alt with a key, in which case the modifier is ignored.
        if (bytes[1] == escape) emit_key("Escape", 0, "");
        return 1;
    }
    const auto* const end =
        std::find_if(bytes.begin() + 2, bytes.end(), [](char byte) { return byte < ' ' || byte >= '@'; });
    const auto length = static_cast<std::size_t>(end - bytes.begin());
    if (end == bytes.end()) return length > max_sequence_bytes ? length : 0;
    if (*end < ' ') return length;
    handle_sequence(bytes.substr(2, length - 2), *end);
    return length + 1;
}

void KeyDecoder::handle_sequence(std::string_view parameters, char final_byte) {
    const int code = parse_parameter(parameters, 0, 0, 1);
    if (final_byte == '~' && code == 201 && paste_) {
        events_.push_back({Kind::text, *std::exchange(paste_, std::nullopt)});
    } else if (paste_) {
        return;
    } else if (final_byte == '~' && code == 200) {
        paste_.emplace();
    } else if (final_byte == 'O') {
        events_.push_back({Kind::focus_lost});
    } else if (final_byte == 'u' && parameters.starts_with('?')) {
        reports_releases_ = (parse_parameter(parameters.substr(1), 0, 0, 0) & release_flag) != 0;
    } else {
        const std::string key = get_sequence_key_name(code, final_byte);
        const int event_type = parse_parameter(parameters, 1, 1, reports_releases_ ? press_event : 0);
        // With the kitty protocol, Ctrl-C and Ctrl-Z arrive as key events instead of signals.
        if (((std::max(parse_parameter(parameters, 1, 0, 1), 1) - 1) & control_bit) != 0 &&
            event_type != release_event && final_byte == 'u') {
            if (key == "C" || key == "Z") events_.push_back({key == "C" ? Kind::interrupt : Kind::suspend});
            return;
        }
        emit_key(key, event_type,
                 final_byte == 'u' ? get_typed_text(parse_parameter(parameters, 2, 0, code)) : "");
    }
}

void KeyDecoder::emit_key(const std::string& key, int event_type, const std::string& typed_text) {
    const Kind down_kind = event_type == 0 ? Kind::tap : Kind::press;
    if (!key.empty()) events_.push_back({event_type == release_event ? Kind::release : down_kind, key});
    if (!typed_text.empty() && event_type != release_event) events_.push_back({Kind::text, typed_text});
}

}  // namespace stampede::terminal
