// The content of the live view, which shows a lobby on a big screen.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/core/ui/menu_model.hpp"
#include "common/art/appearance.hpp"

namespace stampede::client {

struct WatchView {
    enum class Stage : std::uint8_t {
        /// `rows` are the members who have joined.
        entry,
        /// `rows` are the runners in their live order, and `View::scene` follows the leader.
        race,
        /// `rows` are a cup's standings, or else the last race's results.
        results,
        /// `rows` are a cup's final standings, and `View::podium` its first three.
        podium,
    };

    struct Row {
        enum class Tone : std::uint8_t { normal, good, at_risk, out };

        /// 0 if the row has none.
        int place = 0;
        std::string name;
        art::Appearance appearance;
        /// A gap, a result or a total.
        std::string value;
        /// The points from the last race.
        std::string gain;
        /// The places gained in the last race.
        int place_change = 0;
        /// In a race: the fraction of the track map that the runner has covered.
        double progress = 0;
        Tone tone = Tone::normal;

        bool operator==(const Row&) const = default;
    };

    Stage stage = Stage::entry;
    std::string title;
    std::string status;
    /// Why the view is not live; empty if it is.
    std::string connection_notice;
    std::string lobby_code;
    /// The link to the lobby, or on the podium to the results.
    std::optional<Invitation> link;
    std::vector<Row> rows;
    /// With a cup's standings: the first three of the last race.
    std::vector<Row> race_winners;
    /// The remaining fraction of the rows' movement from their previous places.
    double movement = 0;
    /// Increments every few seconds. Rows that do not fit are shown a page at a time.
    int page_counter = 0;

    bool operator==(const WatchView&) const = default;
};

}  // namespace stampede::client
