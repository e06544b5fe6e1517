#include "client/core/ui/photo_finish.hpp"

#include <cstdlib>
#include <format>

#include "client/core/ui/race_presenter.hpp"

namespace stampede::client {

std::optional<PhotoFinish> find_photo_finish(const std::vector<protocol::Entrant>& entrants, std::size_t seat,
                                             const sim::Course& course) {
    const int time_ms = entrants.at(seat).runner.time_ms;
    if (time_ms == 0) return std::nullopt;
    std::optional<std::size_t> closest_seat;
    int gap_ms = max_photo_finish_gap_ms + 1;
    for (std::size_t rival_seat = 0; rival_seat < entrants.size(); ++rival_seat) {
        const int rival_time_ms = entrants[rival_seat].runner.time_ms;
        if (rival_seat == seat || rival_time_ms == 0 || std::abs(rival_time_ms - time_ms) >= gap_ms) continue;
        closest_seat = rival_seat;
        gap_ms = std::abs(rival_time_ms - time_ms);
    }
    if (!closest_seat) return std::nullopt;

    const bool is_ahead = time_ms <= entrants[*closest_seat].runner.time_ms;
    const std::size_t ahead = is_ahead ? seat : *closest_seat;
    const std::size_t behind = is_ahead ? *closest_seat : seat;
    const std::vector<art::Appearance> appearances = get_appearances(entrants);
    const double pixels_per_second =
        static_cast<double>(sim::get_runner_speed(entrants[behind].runner, course)) / sim::pixel *
        sim::ticks_per_second;
    return PhotoFinish{.ahead = appearances[ahead],
                       .behind = appearances[behind],
                       .gap = pixels_per_second * gap_ms / 1000,
                       .verdict = std::format("{} {} {}", entrants[ahead].name,
                                              gap_ms == 0 ? "ties with" : "beats", entrants[behind].name),
                       .margin = std::format("0.{:03} s", gap_ms)};
}

}  // namespace stampede::client
