#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/core/ui/coaching_view.hpp"
#include "client/core/ui/run_trace.hpp"

namespace stampede::client {

/// Another run, with which a reviewed one is compared.
struct ReferenceRun {
    /// For example, "your best".
    std::string label;
    RunTrace trace;
};

/// `best` as the reference "your best"; nullopt if there is no such run.
std::optional<ReferenceRun> make_best_reference(const std::optional<replay::Replay>& best);

/// "+1.25" or "-0.40".
std::string format_gap(double seconds);

/// The analysis of a run that has ended: where a timed run lost its time, or why a scored run crashed.
class RunReview {
public:
    /// A part of the run, to watch or to practise.
    struct Stretch {
        /// A state of the run on the ground, with time to react to the next obstacle.
        sim::Runner start;
        sim::Progress end = 0;
    };

    /// `run` must have been verified. If there is no `rival`, a perfect run on the same course stands in for
    /// it.
    RunReview(replay::Replay run, std::optional<ReferenceRun> rival, std::optional<ReferenceRun> best);

    [[nodiscard]] const replay::Replay& get_run() const { return run_; }
    /// The 5 s or so in which a timed run lost most to a perfect one, or the end of a scored run.
    [[nodiscard]] const Stretch& get_worst_stretch() const { return worst_stretch_; }
    /// Empty for a scored run, and for one too short to compare.
    [[nodiscard]] const std::optional<GapChart>& get_chart() const { return chart_; }
    /// Two for each reference: the gap, and its causes; for a scored run, the cause of its crash, if any.
    [[nodiscard]] const std::vector<std::string>& get_paragraphs() const { return paragraphs_; }
    /// The most important finding, in one line; empty if there is none.
    [[nodiscard]] const std::string& get_summary() const { return summary_; }

private:
    void review_scored_run(const sim::Course& course);
    void review_timed_run(const sim::Course& course, std::optional<ReferenceRun> rival,
                          std::optional<ReferenceRun> best);
    void add_comparison(const RunTrace& trace, const ReferenceRun& reference);

    replay::Replay run_;
    Stretch worst_stretch_;
    std::optional<GapChart> chart_;
    std::vector<std::string> paragraphs_;
    std::string summary_;
};

}  // namespace stampede::client
