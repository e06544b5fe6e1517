#include "server/storage/fleet.hpp"

#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

TEST_F(Store, ServersSeeEachOthersLobbiesUntilTheHeartbeatTimesOut) {
    FleetPublisher publisher({"one", "one:1"}, true);
    FleetLobby lobby{"one:1", {.code = "ABC", .racers = 1}, true};
    publisher.publish_lobbies(*database, {lobby, {"one:1", {.code = "GONE"}}}, 100s);
    lobby.listing.racers = 2;
    publisher.publish_lobbies(*database, {lobby}, 100s);
    EXPECT_THAT(load_fleet_update(*database, "two").lobbies, testing::ElementsAre(lobby));
    EXPECT_EQ(find_lobby_server(*database, "ABC", "two"), "one:1");
    EXPECT_EQ(find_lobby_server(*database, "GONE", "two"), "");
    EXPECT_THAT(load_fleet_update(*database, "one").lobbies, testing::IsEmpty());

    database->execute_statement("UPDATE servers SET seen_at = seen_at - 7");
    EXPECT_EQ(find_lobby_server(*database, "ABC", "two"), "");
    EXPECT_THAT(load_fleet_update(*database, "two").servers, testing::IsEmpty());
}

TEST_F(Store, TwoServersWithOneAddressKeepTheirOwnLobbies) {
    FleetPublisher first({"one", "same:1"}, true);
    FleetPublisher second({"two", "same:1"}, true);
    const FleetLobby lobby{"same:1", {.code = "FIRST"}};
    first.publish_lobbies(*database, {lobby}, 0s);
    second.publish_lobbies(*database, {{"same:1", {.code = "SECOND"}}}, 0s);
    EXPECT_EQ(load_fleet_update(*database, "three").lobbies.size(), 2);
    second.withdraw_server(*database);
    EXPECT_THAT(load_fleet_update(*database, "three").lobbies, testing::ElementsAre(lobby));

    // A server whose rows have expired publishes them again with its next heartbeat.
    database->execute_statement("UPDATE servers SET seen_at = seen_at - 100");
    FleetPublisher({"three", "three:3"}, true).publish_lobbies(*database, {}, 0s);
    EXPECT_EQ(database->query_row<std::int64_t>("SELECT COUNT(*) FROM lobbies"), 0);
    first.publish_lobbies(*database, {lobby}, 2s);
    EXPECT_THAT(load_fleet_update(*database, "three").lobbies, testing::ElementsAre(lobby));
}

}  // namespace

}  // namespace stampede::server
