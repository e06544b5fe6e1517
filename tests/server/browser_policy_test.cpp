#include "server/transport/browser_policy.hpp"

#include <gmock/gmock.h>

#include "server/model/site_origins.hpp"

namespace stampede::server {
namespace {

TEST(BrowserPolicy, PlainHttpIsOnlyForLocalNetworks) {
    for (const char* host : {"localhost:7465", "LOCALHOST", "game.localhost", "127.0.0.1", "10.0.0.5:7465",
                             "172.16.0.1", "172.31.255.255", "192.168.1.5", "169.254.3.4", "[::1]:7465",
                             "[fd00::1]", "[fe80::1]", "nas", "nas.local", "Nas.Local.:80"})
        EXPECT_FALSE(requires_https({.host = host})) << host;
    for (const char* host : {"race.example.org", "203.0.113.5:7465", "172.15.0.1", "172.32.0.1",
                             "192.169.0.1", "11.0.0.1", "[2001:db8::1]", "[fec0::1]", "10.0.0.5.example.org",
                             "local.example", "a@localhost", "localhost.example"}) {
        EXPECT_TRUE(requires_https({.host = host})) << host;
        EXPECT_FALSE(requires_https({.host = host, .secure = true})) << host;
    }
}

TEST(BrowserPolicy, TheOriginMustBeTheHostThatWasDialled) {
    EXPECT_TRUE(check_page_origin({.host = "10.0.0.5:7465"}, "http://10.0.0.5:7465"));
    EXPECT_TRUE(check_page_origin({.host = "[fd00::1]:7465"}, "http://[fd00::1]:7465"));
    EXPECT_TRUE(check_page_origin({.host = "Race.Example:443", .secure = true}, "https://race.example"));
    for (const char* origin :
         {"http://10.0.0.5", "https://10.0.0.5:7465", "http://other.example", "null", ""})
        EXPECT_THAT(check_page_origin({.host = "10.0.0.5:7465"}, origin).error(),
                    testing::HasSubstr("own pages"));
    EXPECT_FALSE(check_page_origin({}, ""));
    EXPECT_THAT(check_page_origin({.host = "race.example"}, "http://race.example").error(),
                testing::HasSubstr("https://race.example/play"));
}

TEST(BrowserPolicy, AnInvitationUsesAnAddressThatOtherDevicesCanReach) {
    const SiteOrigins home{.detected = "http://192.168.1.5:7465"};
    EXPECT_EQ(home.choose_origin("http://localhost:7465"), home.detected);
    EXPECT_EQ(home.choose_origin("http://nas.local:7465"), "http://nas.local:7465");
    const SiteOrigins published{.configured = "https://race.example"};
    EXPECT_EQ(published.choose_origin("http://10.0.0.5:7465"), published.configured);
    EXPECT_EQ(published.choose_origin("https://race.example:7465"), published.configured);
    EXPECT_EQ(published.choose_origin("https://alias.example"), "https://alias.example");
    EXPECT_EQ(SiteOrigins().choose_origin("http://localhost:7465"), "http://localhost:7465");
}

}  // namespace
}  // namespace stampede::server
