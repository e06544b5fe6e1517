#include <gmock/gmock.h>

#include "server/app/public_endpoints.hpp"
#include "tests/support/temporary_directory.hpp"

namespace stampede::server {
namespace {

using testing::Contains;
using testing::HasSubstr;

Result<Options> load_test_options(const FlagValues& flags,
                                  const std::map<std::string, std::string>& variables = {},
                                  const std::string& file = "") {
    const test::TemporaryDirectory directory;
    const auto environment = [&](const char* name) {
        return variables.contains(name) ? std::optional(variables.at(name)) : std::nullopt;
    };
    return load_options(flags, environment, directory.create_file("server.toml", file));
}

TEST(Options, AFlagWinsOverAVariableAndAVariableOverTheFile) {
    const Options options =
        load_test_options(
            {{"port", {"1"}}},
            {{"STAMPEDE_PORT", "2"},
             {"STAMPEDE_UPDATE_RATE", " 20\r"},
             {"STAMPEDE_LOBBY", "ab-c:Survival, def"}},
            "\uFEFFport = 3\r\nupdate-rate = 10\r\nMax_Players = 5\r\ntrusted_proxy = ['10.0.0.0/8', '::1']\r\n")
            .value();
    EXPECT_EQ(options.port, 1);
    EXPECT_EQ(options.update_rate, 20);
    EXPECT_EQ(options.max_players, 5);
    EXPECT_EQ(options.trusted_proxies.size(), 2);
    EXPECT_EQ(options.standing_lobbies.at(0).code + options.standing_lobbies.at(1).code, "ABCDEF");
}

TEST(Options, AnErrorNamesItsSource) {
    EXPECT_THAT(load_test_options({{"port", {"70000"}}}).error(),
                HasSubstr("--port: '70000' is not a whole number from 0 to 65535"));
    EXPECT_THAT(load_test_options({}, {{"STAMPEDE_BIND", "here"}}).error(),
                HasSubstr("STAMPEDE_BIND: 'here' is not an IP address"));
    EXPECT_THAT(load_test_options({}, {}, "port = 1\nprot = 2").error(),
                HasSubstr("line 2: prot is not an option"));
    EXPECT_THAT(load_test_options({}, {}, "\n\nport = ").error(), HasSubstr("line 3"));
    EXPECT_THAT(load_test_options({}, {}, "port = [1]").error(), HasSubstr("whole number"));
    EXPECT_THAT(load_test_options({{"database", {"mysql://me:hunter2@db"}}}).error(),
                testing::Not(HasSubstr("hunter2")));
}

TEST(Options, NoErrorQuotesAPartOfASecret) {
    const auto hides_secret = testing::Not(testing::ContainsRegex("hun|ter2"));
    for (const char* url : {"postgresql://me:hun/ter2@db/name", "postgresql://me:hun@ter2@db/name",
                            "postgresql://me:hun@ter2/x@db", "postgresql://me:hun%ter2@db",
                            "postgresql://me:hunter2/name", "postgresql://db?password=hun@ter2"}) {
        EXPECT_THAT(load_test_options({{"database", {url}}}).error(), hides_secret);
    }
    for (const char* url : {"postgresql://me:hun%2F%40ter2@db:5432/name", "postgres:///name?user=me@corp",
                            "postgresql://[::1]:1,b:2/name"})
        EXPECT_TRUE(load_test_options({{"database", {url}}})) << url;
    for (const char* option : {"data", "bind", "port", "public-address", "certificate"})
        EXPECT_THAT(load_test_options({{option, {"postgresql://me:hunter2@db/name"}}}).error(), hides_secret);
    EXPECT_THAT(load_test_options({{"public-address", {"https://me:hunter2@host:port"}}}).error(),
                hides_secret);
    EXPECT_THAT(load_test_options({}, {}, "port = 1\npassword = ter2").error(),
                testing::AllOf(HasSubstr("line 2"), testing::Not(HasSubstr("'te"))));
}

TEST(Invitation, NeverOffersAContainersOwnAddress) {
    PublicEndpoints endpoints{.port = 7465, .lan_address = *parse_ip("172.17.0.2")};
    EXPECT_THAT(format_startup_banner({}, endpoints, "ab"), Contains(HasSubstr("--join 172.17.0.2:7465")));
    endpoints.in_container = true;
    EXPECT_THAT(format_startup_banner({}, endpoints, "ab"), testing::Not(Contains(HasSubstr("172.17"))));
    EXPECT_THAT(format_startup_banner({}, endpoints, "ab"), Contains(HasSubstr("STAMPEDE_PUBLIC_ADDRESS")));
}

TEST(Invitation, GivesALinkThatOpensWithoutAWarning) {
    const PublicEndpoints endpoints{.port = 7465};
    EXPECT_THAT(format_startup_banner({.public_addresses = {{"race.example", 9000}}}, endpoints, "ab"),
                Contains(HasSubstr("http://race.example:9000/")));
    EXPECT_THAT(format_startup_banner({.public_addresses = {{"race.example", 443}}}, endpoints, "ab"),
                Contains(HasSubstr("https://race.example/")));
}

TEST(TrustedProxies, AreTrustedOnlyIfConfigured) {
    const TrustedProxies proxies({*parse_subnet("10.0.0.0/8")});
    const auto origin = [&](const char* peer, const char* forwarded) {
        return proxies.resolve_client_address(*parse_ip(peer), forwarded);
    };
    EXPECT_EQ(origin("10.1.2.3", "6.6.6.6, 192.0.2.7, 10.0.0.9").address, "192.0.2.7");
    EXPECT_EQ(origin("11.0.0.1", "192.0.2.7").address, "11.0.0.1");
    EXPECT_EQ(origin("2001:db8::1:2:3:4", "").address, "2001:db8::");
    EXPECT_TRUE(origin("127.0.0.1", "").is_local);
    EXPECT_FALSE(origin("127.0.0.1", "192.0.2.7").is_local);
    EXPECT_FALSE(origin("10.1.2.3", "127.0.0.1").is_local);
}

}  // namespace
}  // namespace stampede::server
