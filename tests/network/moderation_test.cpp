#include "tests/network/fixture.hpp"

namespace stampede::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Moderation, ABlockedWordIsRefusedInNamesAndChat) {
    SimulatedWorld world(1);
    world.control.handle_fleet_update({.access = {.blocked_words = {"toad"}}});
    SimulatedPlayer& rude = world.add_player("BigT0ad", quick_sprint);
    SimulatedPlayer& player = world.add_player("Toadstool", quick_sprint);
    ASSERT_TRUE(world.run_until(is_in_lobby(player)));
    player.session->send_request(protocol::SendChat{"you toad"});
    player.session->send_request(protocol::SendChat{"hello"});
    world.run_for(1s);
    EXPECT_FALSE(is_in_lobby(rude)());
    EXPECT_EQ(world.store.name_claims.size(), 1);
    ASSERT_EQ(player.session->get_inbox().chat.size(), 1);
    EXPECT_EQ(player.session->get_inbox().chat[0].text, "hello");
    EXPECT_THAT(player.session->get_inbox().notices, Contains(HasSubstr("blocks")));
}

TEST(Moderation, ALoginWithAReplacedNameGetsTheStoredOne) {
    SimulatedWorld world(1);
    world.store.lookup_result = {.name = "Kind", .is_name_replaced = true};
    SimulatedPlayer& player = world.add_player("Rude", quick_sprint);
    ASSERT_TRUE(world.run_until(is_in_lobby(player)));
    EXPECT_EQ(player.session->get_local_member()->name, "Kind");
    EXPECT_THAT(world.store.name_claims, testing::IsEmpty());
}

TEST(Moderation, TwoStoredNamesThatNowCountAsOneCanPlayTogether) {
    SimulatedWorld world(1);
    for (const char* name : {"Mia", "Mi\u0307a"}) {
        world.store.lookup_result.name = name;
        EXPECT_TRUE(world.run_until(is_in_lobby(world.add_player(name, quick_sprint)), 5s)) << name;
    }
}

TEST(Moderation, AKickIsReported) {
    std::vector<server::PlayerKey> kicked_keys;
    SimulatedWorld world(1, {.on_kick = [&](const server::PlayerKey& key) { kicked_keys.push_back(key); }});
    SimulatedPlayer& host = world.add_player("Host", protocol::CreateLobby{{.hold = true}});
    ASSERT_TRUE(world.run_until(is_in_lobby(host)));
    SimulatedPlayer& guest = world.add_player("Guest", protocol::JoinLobby{host.session->get_lobby()->code});
    ASSERT_TRUE(world.run_until(is_in_lobby(guest)));
    host.session->send_request(protocol::Kick{guest.session->get_local_member()->id});
    world.run_for(1s);
    EXPECT_THAT(kicked_keys, testing::ElementsAre(world.store.name_claims.at(1).key));
}

TEST(RunRecord, NamesAGhostsOriginalAndAWinnerWhoIsStillRunning) {
    SimulatedWorld world(10);
    world.store.runs.push_back(
        {.id = "original", .replay = record_autopilot_run({sim::Mode::survival}, sim::max_skill, 200)});
    world.add_player("Ada", protocol::SoloRace{.ghost = "original"});
    ASSERT_TRUE(world.run_until([&] { return world.store.find_last_run("Ghost") != nullptr; }));
    EXPECT_EQ(world.store.find_last_run("Ghost")->source_run_id, "original");
    EXPECT_EQ(world.store.find_last_run("Ghost")->leader_key, world.store.name_claims.at(0).key);
}

TEST(RatingUpdate, JoinsTheResultOfItsRunAndArrivesAsChat) {
    SimulatedWorld world(1);
    SimulatedPlayer& player = world.add_player("Ada", quick_survival, {}, {.max_input_ticks = 0});
    ASSERT_TRUE(world.run_until(has_saved_runs(player)));
    const server::RunRecord& run = *world.store.find_last_run("Ada");
    world.control.handle_receipt({run.key, {.run_id = run.id, .rating = 1138, .rating_change = 138}, true});
    world.control.handle_receipt({run.key, {.run_id = "earlier", .rating = 927, .rating_change = -73}, true});
    world.run_for(100ms);
    EXPECT_EQ(player.session->get_saved_run().value().rating, 1138);
    EXPECT_EQ(player.session->get_saved_run().value().rating_change, 138);
    EXPECT_EQ(player.session->get_inbox().chat.at(1).text, "927 (-73)");
}

}  // namespace
}  // namespace stampede::test
