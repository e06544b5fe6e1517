#include "common/protocol/login.hpp"

#include "common/util/text.hpp"
#include "tests/network/fixture.hpp"

namespace stampede::test {
namespace {

using testing::HasSubstr;
using Reason = protocol::Refusal::Reason;

class Authentication : public testing::Test {
protected:
    static protocol::Login make_signed_login(const std::string& server, const char* nonce = "nonce") {
        const SigningKey key(compute_sha256("a player"));
        return {.key = key.get_public_key(),
                .server = server,
                .signature = key.sign(protocol::make_login_statement(nonce, server)),
                .name = "Ada",
                .password = "secret"};
    }

    std::string get_refusal_text(const protocol::Login& login, const char* address = "a") {
        const auto outcome = authenticator.check_login(login, "nonce", {address}, 0s);
        return outcome ? "admitted" : outcome.error().text;
    }

    server::PasswordGuard password_guard{"server secret", "secret"};
    server::Authenticator authenticator{{"sha256:ours", "host:race.example"}, password_guard};
};

TEST_F(Authentication, ALoginCannotBeRelayedFromAnotherServerOrUsedTwice) {
    EXPECT_EQ(get_refusal_text(make_signed_login("sha256:ours")), "admitted");
    EXPECT_EQ(get_refusal_text(make_signed_login("host:race.example")), "admitted");
    EXPECT_THAT(get_refusal_text(make_signed_login("sha256:theirs")), HasSubstr("not this server's"));
    EXPECT_THAT(get_refusal_text(make_signed_login("host:other.example")),
                HasSubstr("--public-address other.example"));
    protocol::Login relabelled = make_signed_login("sha256:theirs");
    relabelled.server = "sha256:ours";
    EXPECT_THAT(get_refusal_text(relabelled), HasSubstr("signature"));
    EXPECT_THAT(get_refusal_text(make_signed_login("sha256:ours", "an old nonce")), HasSubstr("signature"));
}

TEST_F(Authentication, ABrowsersLoginIsValidOnlyFromItsOwnOrigin) {
    const auto check_from_page = [this](const std::string& server) {
        const auto outcome = authenticator.check_login(make_signed_login(server), "nonce",
                                                       {.page_origin = "http://10.0.0.2"}, 0s);
        return outcome ? "admitted" : outcome.error().text;
    };
    EXPECT_EQ(check_from_page("origin:http://10.0.0.2"), "admitted");
    for (const char* server :
         {"origin:https://other.example", "origin:http://10.0.0.2:1", "sha256:ours", "host:race.example"})
        EXPECT_THAT(check_from_page(server), HasSubstr("relayed"));
    for (const char* server : {"origin:http://10.0.0.2", "origin:"})
        EXPECT_THAT(get_refusal_text(make_signed_login(server)), HasSubstr("relayed"));
}

TEST_F(Authentication, AnotherReleaseIsAcceptedButOtherRulesAreNot) {
    protocol::Login login = make_signed_login("sha256:ours");
    login.versions.release = "99.0.0";
    EXPECT_EQ(get_refusal_text(login), "admitted");
    ++login.versions.rules;
    EXPECT_THAT(get_refusal_text(login), HasSubstr("update the server"));
}

TEST_F(Authentication, PasswordGuessesRateLimitOnlyThatAddress) {
    protocol::Login guess = make_signed_login("sha256:ours");
    guess.password = "guess";
    for (int attempt_count = 0; attempt_count < 20; ++attempt_count)
        EXPECT_THAT(get_refusal_text(guess), HasSubstr("wrong."));
    EXPECT_THAT(get_refusal_text(make_signed_login("sha256:ours")), HasSubstr("Too many"));
    EXPECT_EQ(get_refusal_text(make_signed_login("sha256:ours"), "b"), "admitted");
}

TEST(Login, AGeneratedNameNeverReplacesAChosenOne) {
    for (const bool stalled : {false, true}) {
        SimulatedWorld world(1);
        world.store.lookup_result.name = "Ada";
        world.store.stalled = stalled;
        SimulatedPlayer& player = world.add_player("Swift Rex 12", quick_sprint);
        player.session->get_credentials().name_is_generated = true;
        ASSERT_TRUE(world.run_until(is_in_lobby(player)));
        EXPECT_EQ(player.session->get_local_member()->name, stalled ? "Swift Rex 12" : "Ada");
        EXPECT_THAT(world.store.name_claims, testing::IsEmpty());
    }
}

TEST(Login, PlayersAreToldOfAStorageFaultUntilItEnds) {
    SimulatedWorld world(1);
    SimulatedPlayer& present = world.add_player("Present", quick_sprint);
    world.run_for(1s);
    world.control.set_status_notice("The disk is full.");
    SimulatedPlayer& newcomer = world.add_player("Newcomer", quick_sprint);
    world.run_for(1s);
    EXPECT_EQ(present.session->get_status_notice(), "The disk is full.");
    EXPECT_EQ(newcomer.session->get_status_notice(), "The disk is full.");
    world.control.set_status_notice("");
    world.run_for(1s);
    EXPECT_EQ(present.session->get_status_notice(), "");
}

TEST(Login, ANameInUseIsRefusedWithASuggestion) {
    SimulatedWorld world(1);
    world.add_player("Alice", quick_sprint);
    world.run_for(1s);
    SimulatedPlayer& confusable = world.add_player("AIICE", quick_sprint);
    world.run_for(1s);
    EXPECT_EQ(confusable.session->get_refusal().value().reason, Reason::name);
    EXPECT_EQ(confusable.session->get_refusal().value().suggestion, "AIICE 2");
}

TEST(Login, AKeysNewestConnectionReplacesItsOlderOne) {
    SimulatedWorld world(2);
    SimulatedPlayer& first = world.add_player("Twice", quick_sprint);
    world.run_for(1s);
    SimulatedPlayer& second = world.add_player("Twice", quick_sprint);
    world.run_for(1s);
    EXPECT_EQ(first.session->get_refusal().value().reason, Reason::replaced);
    EXPECT_EQ(second.session->get_lobby()->members.size(), 1);
}

TEST(Login, AFullServerRefusesLoginsAndItsRacesContinue) {
    SimulatedWorld world(3, {.max_players = 2, .max_lobbies = 1});
    SimulatedPlayer& racer = world.add_player("Racer", quick_sprint);
    world.run_for(1s);
    SimulatedPlayer& without_lobby = world.add_player("Homeless", quick_survival);
    world.run_for(1s);
    SimulatedPlayer& extra = world.add_player("Extra", quick_sprint);
    expect_clean_finish(world, racer);
    EXPECT_THAT(without_lobby.session->get_join_error().value(), HasSubstr("lobbies"));
    EXPECT_EQ(extra.session->get_refusal().value().reason, Reason::full);
}

TEST(Login, ALookupTimeoutDoesNotRefuseTheLogin) {
    SimulatedWorld world(4);
    world.store.stalled = true;
    EXPECT_TRUE(world.run_until(is_in_lobby(world.add_player("Patient", quick_sprint)), 3500ms));
}

TEST(Login, ALevelThatCouldNotBeReadIsNotOverwritten) {
    for (const bool stalled : {false, true}) {
        SimulatedWorld world(4);
        world.store.stalled = stalled;
        ASSERT_TRUE(world.run_until(has_saved_runs(world.add_player("Winner", quick_sprint))));
        EXPECT_EQ(world.store.level_changes.empty(), stalled);
    }
}

TEST(Login, ALevelThatCouldNotBeReadStaysUnknownWhenItsConnectionIsReplaced) {
    SimulatedWorld world(5);
    world.store.stalled = true;
    SimulatedPlayer& player = world.add_player("Ada", protocol::ListLobbies{});
    ASSERT_TRUE(world.run_until([&] { return world.control.get_player_count() == 1; }));
    player.restart();
    player.session->request_lobby(quick_sprint);
    world.connect_player(player);
    ASSERT_TRUE(world.run_until(has_saved_runs(player)));
    EXPECT_THAT(world.store.level_changes, testing::IsEmpty());
}

TEST(Login, ASilentOrInvalidConnectionIsClosed) {
    SimulatedWorld world(5);
    world.open_connection();
    world.inject_message(world.open_connection(), "\xff\xff\xff");
    world.inject_message(world.open_connection(),
                         protocol::encode_message(protocol::ClientMessage(quick_sprint)));
    EXPECT_EQ(world.control.get_connection_count(), 1);
    world.run_for(11s);
    EXPECT_EQ(world.control.get_connection_count(), 0);
}

TEST(Limits, WrongCodesAndRequestFloodsAreRateLimited) {
    SimulatedWorld world(6, {.standing_lobbies = {{"REAL", protocol::LobbyKind::standing}}});
    SimulatedPlayer& guesser = world.add_player("Guesser", protocol::JoinLobby{"nope"});
    world.run_for(1s);
    EXPECT_THAT(guesser.session->get_join_error().value(), HasSubstr("no lobby NOPE"));
    for (int attempt_count = 0; attempt_count < 70; ++attempt_count, world.run_for(60ms))
        guesser.session->request_lobby(protocol::JoinLobby{"nope"});
    guesser.session->request_lobby(protocol::JoinLobby{"real"});
    world.run_for(100ms);
    EXPECT_THAT(guesser.session->get_join_error().value(), HasSubstr("Too many wrong codes"));

    for (int attempt_count = 0; attempt_count < 100; ++attempt_count)
        guesser.session->send_request(protocol::ListLobbies{});
    world.run_for(100ms);
    EXPECT_THAT(guesser.session->get_refusal().value().text, HasSubstr("Too many requests"));
}

TEST(Limits, ANeighboursWrongCodesDoNotLockOutTheAddress) {
    SimulatedWorld world(6,
                         {.standing_lobbies = {{"SECRET", protocol::LobbyKind::standing},
                                               {"PUBLIC", protocol::LobbyKind::standing, {.listed = true}}}});
    const auto guess_codes = [&world](const std::string& name) {
        SimulatedPlayer& guesser = world.add_player(name, protocol::JoinLobby{"nope"});
        for (int count = 0; count < 70; ++count, world.run_for(60ms))
            guesser.session->request_lobby(protocol::JoinLobby{"nope"});
    };
    guess_codes("Guesser");
    EXPECT_TRUE(
        world.run_until(is_in_lobby(world.add_player("Neighbour", protocol::JoinLobby{"secret"})), 1s));

    for (int index = 0; index < 5; ++index) guess_codes(append_name_number("Guesser", index));
    for (int index = 0; index < 5; ++index)
        world.add_player(append_name_number("Extra", index), protocol::JoinLobby{"nope"});
    world.run_for(100ms);
    SimulatedPlayer& locked_out = world.add_player("Locked out", protocol::JoinLobby{"secret"});
    EXPECT_TRUE(world.run_until(is_in_lobby(world.add_player("Visitor", protocol::JoinLobby{"public"})), 1s));
    world.run_for(100ms);
    EXPECT_THAT(locked_out.session->get_join_error().value(), HasSubstr("Too many wrong codes"));
}

TEST(Limits, OneAddressMayBringAsManyNewPlayersAsTheServerHolds) {
    SimulatedWorld world(7, {.max_players = 400});
    std::vector<SimulatedPlayer*> players(400);
    for (int index = 0; SimulatedPlayer*& player : players)
        player = &world.add_player(append_name_number("New", index++), protocol::Leave{});
    world.run_for(300ms);
    EXPECT_EQ(world.control.get_player_count(), 400);

    for (SimulatedPlayer* player : players) world.cut_connection(*player);
    SimulatedPlayer& extra = world.add_player("Extra", quick_sprint);
    world.run_for(300ms);
    EXPECT_THAT(extra.session->get_refusal().value().text, HasSubstr("new names"));
}

TEST(Ban, OneOfFortyBehindOneAddressLeavesThirtyNine) {
    SimulatedWorld world(8);
    std::vector<SimulatedPlayer*> players;
    players.reserve(40);
    for (int index = 0; index < 40; ++index)
        players.push_back(&world.add_player(append_name_number("Pupil", index), quick_sprint));
    world.run_for(6s);
    world.control.handle_fleet_update(
        {.access = {.banned_keys = {players[7]->session->get_credentials().signer->get_public_key()}}});
    world.run_for(1s);
    EXPECT_THAT(players[7]->session->get_refusal().value().text, HasSubstr("banned"));
    EXPECT_EQ(world.control.get_player_count(), 39);
}

TEST(Fleet, ACodeOrAQuickRaceLeadsToTheServerThatHasThePeople) {
    SimulatedWorld world(9);
    world.control.handle_fleet_update(
        {.lobbies = {{"far:1", {.code = "FAR", .kind = protocol::LobbyKind::custom}},
                     {"busy:2", {.code = "QUICK", .racers = 3, .seats = 8}, true}}});
    SimulatedPlayer& invited = world.add_player("Invited", protocol::JoinLobby{"far"});
    SimulatedPlayer& quick = world.add_player("Quick", quick_sprint);
    SimulatedPlayer& redirected_here =
        world.add_player("Sent here", protocol::QuickRace{.redirected = true}, {.round_trip = 100ms});
    world.run_for(1s);
    EXPECT_EQ(invited.session->take_redirect(), "far:1/far");
    EXPECT_EQ(quick.session->take_redirect(), "busy:2");
    EXPECT_TRUE(is_in_lobby(redirected_here)());
}

TEST(Fleet, APlayerIsNeverRedirectedToThisServersOwnAddress) {
    SimulatedWorld world(9, {.own_address = "same:1"});
    world.control.handle_fleet_update(
        {.lobbies = {{"same:1", {.code = "TWIN", .racers = 3, .seats = 8}, true}}});
    SimulatedPlayer& invited = world.add_player("Invited", protocol::JoinLobby{"twin"});
    SimulatedPlayer& quick = world.add_player("Quick", quick_sprint);
    world.run_for(1s);
    EXPECT_THAT(invited.session->get_join_error().value(), HasSubstr("--public-address"));
    EXPECT_TRUE(is_in_lobby(quick)());
}

}  // namespace
}  // namespace stampede::test
