// Conversions that the codecs share. Only files that include this header see generated Protobuf types.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <control.pb.h>

#include "common/protocol/messages.hpp"

namespace stampede::protocol {

using Numbers = google::protobuf::RepeatedField<std::uint32_t>;

template <typename Message>
bool parse_proto(Message& message, BytesView bytes) {
    return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

/// Each C++ enum has the same values as the corresponding Protobuf enum.
template <typename To, typename From>
To convert_enum(From value) {
    return static_cast<To>(value);
}

/// Converts the fields of one message, and records whether any was out of range.
class ProtoReader {
public:
    [[nodiscard]] bool is_valid() const { return is_valid_; }
    void require_valid(bool condition) { is_valid_ = is_valid_ && condition; }

    /// Returns `value`, or nullopt if any field was invalid.
    template <typename Value>
    [[nodiscard]] std::optional<Value> finish_reading(Value value) const {
        if (!is_valid_) return std::nullopt;
        return value;
    }

    template <typename Number>
    int read_number(Number value, int low, int high) {
        const bool is_in_range = std::cmp_greater_equal(value, low) && std::cmp_less_equal(value, high);
        require_valid(is_in_range);
        return is_in_range ? static_cast<int>(value) : low;
    }

    /// An enum whose values run from 0 to `last`.
    template <typename Enum>
    Enum read_enum(int value, Enum last) {
        return static_cast<Enum>(read_number(value, 0, static_cast<int>(last)));
    }

    sim::Mode read_mode(int value) { return read_enum(value, sim::modes.back()); }
    sim::Difficulty read_difficulty(int value) { return read_enum(value, sim::difficulties.back()); }
    Time read_time(std::uint64_t milliseconds);
    sim::KeyLog read_keys(const Numbers& encoded_runs, sim::Tick max_length);
    sim::CourseSpec read_course(const pb::Course& from);
    LobbySettings read_settings(const pb::LobbySettings& from);
    BoardQuery read_query(const pb::BoardQuery& from);
    std::optional<CupSettings> read_cup_settings(const pb::LobbySettings& from);
    CupCommand read_cup_command(const pb::CupCommand& from);
    CupState read_cup_state(const pb::CupState& from);

private:
    bool is_valid_ = true;
};

/// Truncates a text field from the server, and removes what is unsafe to display.
std::string sanitise_field(std::string_view text);
Versions read_versions(const pb::Versions& from);

/// For any message that has an appearance. An unknown index, as from a later release, counts as no choice.
template <typename From>
std::optional<art::Appearance> read_appearance(const From& from) {
    const pb::Appearance& appearance = from.appearance();
    if (!from.has_appearance() || appearance.colour() >= art::colour_names.size() ||
        appearance.hat() >= art::hat_names.size())
        return std::nullopt;
    return art::Appearance{static_cast<std::uint8_t>(appearance.colour()),
                           static_cast<std::uint8_t>(appearance.hat())};
}

template <typename To>
void fill_appearance(To& to, const std::optional<art::Appearance>& from) {
    if (!from) return;
    to.mutable_appearance()->set_colour(from->colour);
    to.mutable_appearance()->set_hat(from->hat);
}

/// For any message that has a mode and a difficulty.
template <typename To, typename From>
void fill_game(To& to, const From& from) {
    to.set_mode(convert_enum<pb::Mode>(from.mode));
    to.set_difficulty(convert_enum<pb::Difficulty>(from.difficulty));
}

void fill_proto(Numbers& to, const sim::KeyLog& keys);
void fill_proto(pb::Course& to, const sim::CourseSpec& from);
void fill_proto(pb::LobbySettings& to, const LobbySettings& from);
void fill_proto(pb::BoardQuery& to, const BoardQuery& from);
void fill_proto(pb::Versions& to, const Versions& from);
void fill_proto(pb::CupSettings& to, const CupSettings& from);
void fill_proto(pb::CupCommand& to, const CupCommand& from);
void fill_proto(pb::CupState& to, const CupState& from);

}  // namespace stampede::protocol
