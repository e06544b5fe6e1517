// The parts of a View that tell a player how a run is going, and where it lost time.
#pragma once

#include <cstdint>
#include <format>
#include <string>
#include <vector>

namespace stampede::client {

/// The gap to other runs over the course. A position is a fraction of the course, from 0 to 1.
struct GapChart {
    struct Series {
        std::string label;
        /// The seconds by which the run is behind; negative if it is ahead. Element `i` is at position
        /// `i / section_count`. It ends where either run did.
        std::vector<double> gaps;

        bool operator==(const Series&) const = default;
    };

    /// The width of the chart and of the menu below it, in character cells.
    static constexpr int preferred_columns = 60;

    /// Two at most.
    std::vector<Series> series;
    int section_count = 1;
    /// The range of the vertical axis, in seconds. It includes 0 and every gap, and is never empty.
    double min_gap = 0;
    double max_gap = 1;
    std::vector<double> crash_positions;
    double worst_stretch_start = 0;
    double worst_stretch_end = 0;

    /// For example, "+12.5 s".
    static std::string format_axis_label(double gap) {
        return gap == 0 ? "0 s" : std::format("{:+.1f} s", gap);
    }
    /// The vertical position of `gap`: 0 at the top, which is furthest ahead, and 1 at the bottom.
    [[nodiscard]] double to_depth(double gap) const { return (gap - min_gap) / (max_gap - min_gap); }

    bool operator==(const GapChart&) const = default;
};

/// The progress of an offline run.
struct Pace {
    enum class Tone : std::uint8_t { neutral, ahead, behind, bronze, silver, gold };

    struct Line {
        std::string text;
        Tone tone = Tone::neutral;

        bool operator==(const Line&) const = default;
    };

    /// From 0 to 1, like each of `marks`.
    double progress = 0;
    std::vector<double> marks;
    /// The next medal, and then the split times so far.
    std::vector<Line> lines;

    bool operator==(const Pace&) const = default;
};

}  // namespace stampede::client
