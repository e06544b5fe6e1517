#include "common/protocol/cup.hpp"

#include <array>
#include <format>
#include <utility>

#include "common/util/text.hpp"

namespace stampede::protocol {

const char* get_name(CupFormat format) {
    return format == CupFormat::points ? "points" : "knockout";
}

const char* get_name(CupState::Phase phase) {
    return std::array{"entry", "running", "finished", "unfinished"}.at(std::to_underlying(phase));
}

Result<CupFormat> parse_cup_format(std::string_view text) {
    for (const CupFormat format : {CupFormat::points, CupFormat::knockout}) {
        if (fold_case(trim_whitespace(text)) == get_name(format)) return format;
    }
    return make_error(
        std::format("'{}' is not a cup format; choose points or knockout", sanitise_text(text)));
}

Result<> validate_racer_count(const CupSettings& settings, int racer_count) {
    const int min_racers = settings.get_min_racers();
    if (racer_count >= min_racers) return {};
    const std::string subject =
        min_racers > min_cup_racers ? std::format("A knockout of {} races", *settings.races) : "A cup";
    return make_error(std::format("{} needs at least {} racers, not {}.", subject, min_racers, racer_count));
}

Result<> validate_cup_settings(const CupSettings& settings, int seat_count) {
    if (settings.races && (*settings.races < 1 || *settings.races > max_cup_races))
        return make_error(std::format("A cup has 1 to {} races, not {}.", max_cup_races, *settings.races));
    if (std::ssize(settings.seeds) > max_cup_races) {
        return make_error(
            std::format("A cup has at most {} seeds, not {}.", max_cup_races, settings.seeds.size()));
    }
    if (settings.racers > seat_count) {
        return make_error(
            std::format("The lobby has {} seats, so {} racers cannot join.", seat_count, *settings.racers));
    }
    return validate_racer_count(settings, settings.racers.value_or(seat_count));
}

}  // namespace stampede::protocol
