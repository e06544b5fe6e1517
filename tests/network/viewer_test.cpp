// Viewers watch a lobby without a name, a seat or a player record.
#include "client/core/render/frame_painter.hpp"
#include "client/core/ui/watch_presenter.hpp"
#include "tests/network/cup_fixture.hpp"

namespace stampede::test {
namespace {

using testing::HasSubstr;

class Viewers : public CupWorld {
protected:
    SimulatedPlayer& add_viewer(const std::string& lobby_code, bool spectate = true) {
        SimulatedPlayer& viewer = world->add_player("", protocol::JoinLobby{lobby_code, spectate});
        viewer.auto_ready = false;
        return viewer;
    }
};

TEST_F(Viewers, AViewerFollowsTheRacesAndIsNoMember) {
    open_cup_of_three({.races = 1});
    SimulatedPlayer& viewer = add_viewer(code);
    world->run_for(15s);
    run_race();
    world->run_for(1s);
    EXPECT_EQ(viewer.session->get_lobby().value().members.size(), 4);
    EXPECT_EQ(viewer.session->get_lobby()->cup, get_cup());
    EXPECT_EQ(viewer.get_race().get_state().entrants.at(2).place, 3);
    EXPECT_EQ(world->control.get_player_count(), 4);
    EXPECT_EQ(world->store.name_claims.size(), 4);
}

TEST_F(Viewers, TheLiveViewGoesFromTheInvitationToThePodiumOfTheWholeCup) {
    using Stage = client::WatchView::Stage;
    open_cup_of_three();
    SimulatedPlayer& viewer = add_viewer(code);
    client::WatchPresenter presenter;
    viewer.after_frame = [&] { presenter.update(*viewer.session, viewer.to_local_time(world->get_time())); };
    const auto make_view = [&] {
        world->run_for(1s);
        client::View view;
        presenter.fill_view(view, {"http://host/play/" + code}, "http://host", true);
        EXPECT_FALSE(client::paint_frame(view, 1920, 1080, to_utf32).draw_list.quads.empty());
        return view;
    };
    EXPECT_EQ(make_view().hud.caption, "Cup of 3 races · Survival, standard. Ada, Bo, Cy");
    start_race();
    EXPECT_EQ(make_view().watch->stage, Stage::race);
    wait_for_results();
    EXPECT_EQ(make_view().hud.caption, "Cup · next: race 2 of 3. 1st Ada 3, 2nd Bo 2, 3rd Cy 1");
    set_run_ticks("Cy", endless_run);
    run_race();
    const client::WatchView::Row second = make_view().watch->rows.at(1);
    EXPECT_EQ(std::tuple(second.name, second.place_change, second.gain), std::tuple("Cy", 1, "+3"));
    set_run_ticks("Bo", endless_run);
    set_run_ticks("Cy", short_run);
    run_race();
    // Bo has won the last race.
    const client::View view = make_view();
    EXPECT_EQ(view.podium.at(0).name, "Ada");
    EXPECT_EQ(view.watch->link->url, "http://host/cups/" + cup_id);
}

TEST_F(Viewers, TheCameraFollowsTheLeaderOfASprint) {
    code = add_client("Organiser", protocol::CreateLobby{{.cup = protocol::CupSettings{}}, true})
               .session->get_lobby()
               ->code;
    add_racer("Slow", short_run);
    add_racer("Fast", endless_run);
    SimulatedPlayer& viewer = add_viewer(code);
    client::WatchPresenter presenter;
    viewer.after_frame = [&] { presenter.update(*viewer.session, viewer.to_local_time(world->get_time())); };
    start_race();
    world->run_for(15s);
    client::View view;
    presenter.fill_view(view, {}, "", true);
    EXPECT_EQ(view.scene.focused_runner.name, "Fast");
    EXPECT_THAT(view.watch->rows.at(1).value, testing::StartsWith("+"));
}

TEST_F(Viewers, AViewerCannotRaceOrChat) {
    open_cup({});
    SimulatedPlayer& racer = add_viewer(code, false);
    SimulatedPlayer& chatter = add_viewer(code);
    world->run_for(1s);
    chatter.session->send_request(protocol::SendChat{"hello"});
    world->run_for(1s);
    EXPECT_EQ(racer.session->get_refusal().value().text, "Racing needs a name.");
    EXPECT_EQ(chatter.session->get_refusal().value().text, "Racing needs a name.");
    EXPECT_TRUE(get_session("Organiser").get_inbox().chat.empty());
}

TEST_F(Viewers, ALobbyTakes256AndClosesAfterTheLast) {
    open_cup({});
    std::vector<SimulatedPlayer*> viewers;
    viewers.reserve(256);
    for (int count = 0; count < 256; ++count) viewers.push_back(&add_viewer(code));
    world->run_for(300ms);
    viewers.push_back(&add_viewer(code));
    world->run_for(300ms);
    EXPECT_EQ(
        std::ranges::count_if(
            viewers, [](const SimulatedPlayer* viewer) { return viewer->session->get_link() != nullptr; }),
        256);
    EXPECT_THAT(viewers.back()->session->get_join_error().value(), HasSubstr("256 viewers"));
    get_session("Organiser").leave_lobby();
    world->run_for(200ms);
    EXPECT_EQ(world->control.get_directory().size(), 1);
    for (SimulatedPlayer* viewer : viewers) world->cut_connection(*viewer);
    EXPECT_EQ(world->control.get_directory().size(), 0);
}

TEST_F(Viewers, WrongCodesAreLimitedWithoutLockingPlayersOut) {
    open_cup({});
    for (int count = 0; count < 61; ++count) add_viewer("WRONG");
    SimulatedPlayer& viewer = add_viewer(code);
    add_racer("Ada", short_run);
    EXPECT_THAT(viewer.session->get_join_error().value(), HasSubstr("Too many wrong codes"));
    EXPECT_EQ(get_lobby("Ada").code, code);
}

}  // namespace
}  // namespace stampede::test
