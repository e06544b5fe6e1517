#include "server/control/password_guard.hpp"

#include <gtest/gtest.h>

namespace stampede::server {
namespace {

using Verdict = PasswordGuard::Verdict;

class Passwords : public testing::Test {
protected:
    Verdict check(const char* password, const std::string& client_id, const std::string& token = "",
                  Time now = 0s) {
        return guard.check_attempt({password, "shared address", token, client_id}, now).verdict;
    }

    void exhaust_address_limit() {
        for (int count = 0; count < 20; ++count) ASSERT_EQ(check("guess", "neighbour"), Verdict::rejected);
        ASSERT_EQ(check("right", "neighbour"), Verdict::rate_limited);
    }

    PasswordGuard guard{"secret", "right"};
};

TEST_F(Passwords, ATokenOutlivesARestartAndBypassesOnlyTheAddressLimit) {
    const std::string token = guard.check_attempt({"right", "elsewhere"}, 0s).new_access_token;
    guard = PasswordGuard("secret", "right");
    exhaust_address_limit();
    EXPECT_EQ(check("right", "player", token), Verdict::accepted);
    EXPECT_EQ(check("", "player", token), Verdict::rejected);
    EXPECT_EQ(check("right", "player", token + "0"), Verdict::rate_limited);
    for (int count = 0; count < 20; ++count)
        EXPECT_EQ(check("guess", std::to_string(count), token), Verdict::rejected);
    EXPECT_EQ(check("right", "player", token), Verdict::rate_limited);
}

TEST_F(Passwords, ATokenForAnEarlierPasswordIsIgnored) {
    const std::string token =
        PasswordGuard("secret", "earlier").check_attempt({"earlier"}, 0s).new_access_token;
    ASSERT_FALSE(token.empty());
    exhaust_address_limit();
    EXPECT_EQ(check("right", "player", token), Verdict::rate_limited);
}

TEST_F(Passwords, ImitatingAnAcceptedScriptMakesGuessingNoFaster) {
    ASSERT_EQ(check("right", "monitor"), Verdict::accepted);
    exhaust_address_limit();
    EXPECT_EQ(check("right", "monitor"), Verdict::accepted);
    EXPECT_EQ(check("guess", "monitor"), Verdict::rejected);
    EXPECT_EQ(check("guess", "monitor", "", 19s), Verdict::rate_limited);
    EXPECT_EQ(check("guess", "monitor", "", 20s), Verdict::rejected);
}

TEST_F(Passwords, AStoredVerifierRequiresTheSamePassword) {
    guard = PasswordGuard("secret");
    EXPECT_EQ(check("", "anyone"), Verdict::accepted);
    guard.set_verifier(compute_password_verifier("secret", "right"));
    EXPECT_EQ(check("", "anyone"), Verdict::rejected);
    EXPECT_EQ(check("guess", "anyone"), Verdict::rejected);
    EXPECT_EQ(check("right", "anyone"), Verdict::accepted);
}

}  // namespace
}  // namespace stampede::server
