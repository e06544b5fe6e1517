#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace stampede::server {

/// Neither is ever used twice. 0 is none.
using ConnectionId = std::uint64_t;
using LobbyId = std::uint64_t;

/// The system's random source; seeded in tests.
using RandomSource = std::function<std::uint64_t()>;

/// The id of a run or a race: 12 lower-case letters and digits, the first a letter, so that a spreadsheet
/// leaves it alone. Servers of a fleet draw them without asking each other.
inline std::string generate_id(const RandomSource& random) {
    constexpr std::string_view alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
    constexpr std::size_t letters = 24;
    std::uint64_t bits = random();
    std::string id(1, alphabet[(bits >> 55U) % letters]);
    for (; id.size() < 12; bits >>= 5U) id += alphabet[bits % alphabet.size()];
    return id;
}

/// A lobby's code. It has no vowels, so it spells nothing, and only one of each group of letters that sound
/// alike when read out.
inline std::string generate_lobby_code(const RandomSource& random) {
    constexpr std::string_view alphabet = "FHJKLMQRTWXZ234679";
    std::uint64_t bits = random();
    std::string code;
    for (; code.size() < 5; bits /= alphabet.size()) code += alphabet[bits % alphabet.size()];
    return code;
}

}  // namespace stampede::server
