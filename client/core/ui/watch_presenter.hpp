#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/core/session/session.hpp"
#include "client/core/ui/race_presenter.hpp"

namespace stampede::client {

/// Produces the live view of a session's lobby. It keeps the last state while the session has no lobby.
class WatchPresenter {
public:
    /// The most rivals that the scene shows beside the leader.
    static constexpr std::size_t max_scene_rivals = 5;

    void update(const Session& session, Time now);
    /// Sets `view.watch`. `invitation` leads to the lobby, and `site_url` to the server's pages.
    void fill_view(View& view, const Invitation& invitation, const std::string& site_url,
                   bool reduced_motion) const;

private:
    void fill_entry(WatchView& watch) const;
    void fill_race(View& view, bool reduced_motion) const;
    void fill_standings(View& view, bool reduced_motion) const;
    [[nodiscard]] std::vector<WatchView::Row> make_result_rows() const;
    [[nodiscard]] art::Appearance get_appearance(const std::string& name) const;

    std::optional<protocol::LobbyState> lobby_;
    std::optional<RacePresenter> race_presenter_;
    /// Of everyone in the lobby, its race or its standings, by name.
    std::map<std::string, art::Appearance> appearances_;
    std::optional<Time> server_time_;
    Time now_{};
    Time standings_changed_at_ = -1h;
    /// A spectator has no keys, but RacePresenter takes them.
    Keyboard keyboard_;
};

}  // namespace stampede::client
