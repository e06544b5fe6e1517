#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stampede::terminal {

struct InputEvent {
    enum class Kind : std::uint8_t { tap, press, release, text, focus_lost, interrupt, suspend };

    Kind kind = Kind::tap;
    /// The key name for `tap`, `press` and `release`; the typed or pasted UTF-8 for `text`.
    std::string text;

    bool operator==(const InputEvent&) const = default;
};

/// Decodes terminal input: UTF-8, CSI and SS3 sequences, bracketed paste, focus events, and the kitty
/// keyboard protocol, which ncurses does not support.
class KeyDecoder {
public:
    /// Enables the kitty protocol with release events, queries its flags, and enables bracketed paste and
    /// focus events.
    static constexpr std::string_view enable_sequence = "\x1b[>27u\x1b[?u\x1b[?2004h\x1b[?1004h";
    static constexpr std::string_view disable_sequence = "\x1b[?1004l\x1b[?2004l\x1b[<u";
    static constexpr std::size_t max_paste_bytes = 4096;

    /// A sequence may be split across calls.
    std::vector<InputEvent> feed_bytes(std::string_view bytes);
    /// Whether a sequence or a paste is incomplete. Call `flush_pending` if no more bytes arrive before a
    /// timeout.
    [[nodiscard]] bool has_pending_input() const { return !pending_.empty() || paste_; }
    /// Emits a lone escape byte as the Escape key and an unterminated paste as text, and discards the rest.
    std::vector<InputEvent> flush_pending();

private:
    /// Each `decode_` function returns the number of bytes consumed, or 0 if `bytes` is incomplete.
    std::size_t decode_next(std::string_view bytes);
    std::size_t decode_sequence(std::string_view bytes);
    std::size_t decode_character(std::string_view bytes);
    void handle_sequence(std::string_view parameters, char final_byte);
    void emit_key(const std::string& key, int event_type, const std::string& typed_text);

    std::string pending_;
    std::optional<std::string> paste_;
    bool reports_releases_ = false;
    std::vector<InputEvent> events_;
};

}  // namespace stampede::terminal
