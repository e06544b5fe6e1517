#include "client/core/profile/profile.hpp"

#include <gmock/gmock.h>

#include "client/native/file_known_server_store.hpp"
#include "client/native/file_replay_store.hpp"
#include "client/native/profile_directory.hpp"
#include "client/native/settings_file.hpp"
#include "common/io/replay_file.hpp"
#include "common/util/hash.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/temporary_directory.hpp"

namespace stampede::client {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Profiles : public testing::Test {
protected:
    Profile open_profile(const char* id = "", const char* name = "") {
        return unwrap_or_throw(open_profile_directory(data_directory.get_path(), id, name));
    }

    std::vector<std::filesystem::path> list_replay_files() const {
        return FileReplayStore(data_directory / "profiles/default").list_files();
    }

    test::TemporaryDirectory data_directory;
};

TEST_F(Profiles, ASecondProcessOpensTheNextUnlockedProfileWithAWarning) {
    const Profile first = open_profile();
    const Profile second = open_profile();
    EXPECT_NE(first.signer->get_public_key(), second.signer->get_public_key());
    EXPECT_THAT(second.warnings, ElementsAre(HasSubstr("plays as profile '2'")));
    EXPECT_THAT(open_profile_directory(data_directory.get_path(), "Default").error(), HasSubstr("in use"));
    EXPECT_FALSE(open_profile_directory(data_directory.get_path(), "../elsewhere"));
}

TEST_F(Profiles, ANameSelectsTheProfileThatHasIt) {
    data_directory.create_file("profiles/2/settings.toml", "name = 'Bo'");
    EXPECT_EQ(open_profile("", "bo").id, "2");
}

TEST_F(Profiles, ANameRequestedByTwoProcessesStaysWithTheFirstKey) {
    {
        const Profile first = open_profile("", "Ada");
        const Profile second = open_profile("", "Ada");
        EXPECT_NE(second.get_name(), "Ada");
        EXPECT_THAT(second.warnings, ElementsAre(HasSubstr(second.get_name())));
    }
    EXPECT_EQ(open_profile("", "Ada").id, "default");
    // Release 1.0 stored the name in both.
    data_directory.create_file("profiles/2/settings.toml", "name = 'Ada'");
    EXPECT_EQ(open_profile("", "Ada").id, "default");
}

TEST_F(Profiles, OpeningASpareProfileRenamesNoOtherPlayer) {
    data_directory.create_file("profiles/default/settings.toml", "name = 'Ada'");
    data_directory.create_file("profiles/2/settings.toml", "name = 'Bo'");
    {
        const Profile bo = open_profile("", "Bo");
        EXPECT_EQ(open_profile("", "Bo").id, "3");
    }
    const Profile ada = open_profile();
    EXPECT_EQ(ada.get_name(), "Ada");
    EXPECT_EQ(open_profile("", "Cy").id, "3");
    EXPECT_EQ(open_profile("2").get_name(), "Bo");
}

TEST_F(Profiles, EmptiedOrDeletedSettingsKeepTheName) {
    const auto settings_file = data_directory.create_file("profiles/default/settings.toml", "name = 'Ada'");
    open_profile();
    data_directory.create_file("profiles/default/settings.toml", "");
    EXPECT_EQ(open_profile().get_name(), "Ada");
    std::filesystem::remove(settings_file);
    EXPECT_EQ(open_profile().get_name(), "Ada");
}

TEST_F(Profiles, AMissingKeyThatAServerKnowsIsNotReplaced) {
    open_profile().servers.trust_certificate({"race.example"}, "aa");
    std::filesystem::remove(data_directory / "profiles/default/key");
    EXPECT_THAT(open_profile_directory(data_directory.get_path(), "").error(), HasSubstr("key is missing"));
    EXPECT_FALSE(std::filesystem::exists(data_directory / "profiles/default/key"));
}

TEST_F(Profiles, InvalidKnownServersDisableTrustOnFirstUseAndAreNotOverwritten) {
    const Address server{"race.example"};
    open_profile();
    for (const std::string content :
         {"[[servers]]\naddress = 'race.example:7465'\ncertificate = 'aa'\noops\n",
          "[[servers]]\nadress = 'race.example:7465'\ncertificate = 'aa'\n",
          "[[servers]]\naddress = 'race.example:7465'\ncertificate = 12\n",
          "[[server]]\naddress = 'race.example:7465'\ncertificate = 'aa'\n"}) {
        data_directory.create_file("profiles/default/servers.toml", content);
        Profile profile = open_profile();
        profile.servers.trust_local_server({"127.0.0.1"}, "own");
        EXPECT_THAT(profile.servers.check_certificate(server, "bb", false).error(),
                    HasSubstr("servers.toml, line"));
        EXPECT_TRUE(profile.servers.check_certificate({"127.0.0.1"}, "own", false));
        EXPECT_EQ(data_directory.read_contents("profiles/default/servers.toml"), content);
    }
    data_directory.create_file("profiles/default/servers.toml",
                               "[[servers]]\r\naddress = 'Race.Example'\r\ncertificate = 'AA'\r\n");
    EXPECT_THAT(open_profile().servers.check_certificate(server, "bb", false).error(),
                HasSubstr("different certificate"));
    EXPECT_TRUE(open_profile().servers.check_certificate(server, "aa", false));
}

TEST_F(Profiles, TwoProcessesMergeTheirKnownServers) {
    const auto load_servers = [this] {
        return KnownServers(std::make_unique<FileKnownServerStore>(data_directory / "servers.toml"));
    };
    KnownServers first = load_servers();
    KnownServers second = load_servers();
    first.trust_certificate({"first.example"}, "aa");
    second.trust_certificate({"second.example"}, "bb");
    EXPECT_FALSE(load_servers().check_certificate({"first.example"}, "cc", false));
}

TEST_F(Profiles, TheKeyIsPrivatePersistentAndNeverReplaced) {
    const Bytes key = open_profile().signer->get_public_key();
    const auto file = data_directory / "profiles/default/key";
    EXPECT_EQ(std::filesystem::status(file).permissions(),
              std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    std::filesystem::rename(data_directory / "profiles/default", data_directory / "profiles/Moved");
    EXPECT_EQ(open_profile("moved").signer->get_public_key(), key);
    EXPECT_EQ(open_profile("Moved").signer->get_public_key(), key);

    data_directory.create_file("profiles/default/key", "damaged");
    EXPECT_THAT(open_profile_directory(data_directory.get_path(), "").error(),
                HasSubstr("not a player's key"));
    EXPECT_EQ(data_directory.read_contents("profiles/default/key"), "damaged");
}

TEST_F(Profiles, AnInvalidSettingReportsItsLineAndLosesNoData) {
    const replay::Replay run = test::record_autopilot_run({sim::Mode::survival}, 50);
    {
        Profile profile = open_profile();
        profile.settings.name = "Ada";
        ASSERT_TRUE(profile.save_settings() && profile.scores.add_run(run).value());
    }
    for (const char* invalid_line :
         {"volume = 500", "volme = 5", "volume = ", "keys.jump = 'Spacebar'", "difficulty = 'hard'"}) {
        data_directory.create_file("profiles/default/settings.toml",
                                   std::string("muted = true\n") + invalid_line + "\n");
        const Profile profile = open_profile();
        EXPECT_THAT(profile.warnings, ElementsAre(HasSubstr("settings.toml, line 2"))) << invalid_line;
        EXPECT_EQ(profile.get_name(), "Ada");
        EXPECT_EQ(profile.scores.get_record(sim::Mode::survival, sim::Difficulty::standard).best,
                  run.outcome.score);
    }
    ASSERT_TRUE(open_profile().save_settings());
    const auto backup_count =
        std::ranges::count_if(std::filesystem::directory_iterator(data_directory / "profiles/default"),
                              [](const auto& file) { return file.path().extension() == ".faulty"; });
    EXPECT_EQ(backup_count, 1);
    EXPECT_TRUE(open_profile().settings.muted);
}

TEST_F(Profiles, SettingsTolerateCaseWhitespaceBomAndCrlf) {
    data_directory.create_file(
        "profiles/default/settings.toml",
        "\uFEFFDifficulty = ' Brutal'\r\nreduced-motion = true\r\n[Keys]\r\njump = ['w', 'SPACE', 'é']\r\nduck = 'ctrl'\r\n");
    for (int pass = 0; pass < 2; ++pass) {
        Profile profile = open_profile();
        EXPECT_THAT(profile.warnings, testing::IsEmpty());
        EXPECT_EQ(profile.settings.difficulty, sim::Difficulty::brutal);
        EXPECT_TRUE(profile.settings.reduced_motion);
        EXPECT_THAT(profile.settings.keys.get_keys(Action::jump), ElementsAre("W", "Space", "É"));
        EXPECT_THAT(profile.settings.keys.get_keys(Action::duck), ElementsAre("Control"));
        ASSERT_TRUE(profile.save_settings());
    }
}

TEST_F(Profiles, AColourAndAHatAreReadByNameAndAnUnknownOneListsTheNames) {
    const Settings settings =
        read_settings_file(data_directory.create_file("settings.toml", "colour = 'mauve'\nhat = 'Top Hat'"));
    EXPECT_EQ(settings.hat, 2);
    EXPECT_EQ(settings.colour, std::nullopt);
    EXPECT_THAT(settings.load_error, testing::HasSubstr("colour: it must be one of red, blue"));
}

TEST_F(Profiles, ScoresAndTheBestReplayPersistForEachGame) {
    std::vector<replay::Replay> runs;
    for (std::uint64_t seed = 0; seed < 35; ++seed) {
        runs.push_back(test::record_autopilot_run({sim::Mode::survival, sim::Difficulty::brutal, seed}, 30));
        ASSERT_TRUE(open_profile().scores.add_run(runs.back()));
    }
    const Profile profile = open_profile();
    const Scores::Record record = profile.scores.get_record(sim::Mode::survival, sim::Difficulty::brutal);
    EXPECT_EQ(record.recent.size(), 6);
    EXPECT_EQ(record.recent[0], runs.back().outcome.score);
    EXPECT_EQ(profile.scores.load_best_run({sim::Mode::survival, sim::Difficulty::brutal}),
              std::ranges::max(runs, {}, [](const auto& run) { return run.outcome.score; }));
    EXPECT_EQ(profile.scores.get_record(sim::Mode::sprint, sim::Difficulty::brutal).best, 0);
    EXPECT_EQ(list_replay_files().size(), ReplayStore::max_recent_replays + 1);
}

TEST_F(Profiles, AForeignReplayFileWithANumericNameIsPreserved) {
    data_directory.create_file("profiles/default/replays/2024.stampede", "theirs");
    for (int runs = 0; runs < 3; ++runs)
        ASSERT_TRUE(open_profile().scores.add_run(test::record_autopilot_run({}, 50)));
    EXPECT_EQ(list_replay_files().size(), 1 + 3 + 1);
    EXPECT_EQ(data_directory.read_contents("profiles/default/replays/2024.stampede"), "theirs");
}

TEST_F(Profiles, ACorruptScoresFileDoesNotLoseTheBestReplay) {
    const replay::Replay best = test::record_autopilot_run({sim::Mode::survival}, 100, 3000);
    ASSERT_TRUE(open_profile().scores.add_run(best));
    data_directory.create_file("profiles/default/scores.toml", "[[[");
    EXPECT_FALSE(
        open_profile().scores.add_run(test::record_autopilot_run({sim::Mode::survival}, 100, 500)).value());
    EXPECT_EQ(open_profile().scores.load_best_run({sim::Mode::survival, sim::Difficulty::standard}), best);
}

TEST_F(Profiles, ACertificateIsPinnedAndOnlyACertifiedOneReplacesIt) {
    const Address server{"race.example", 7465};
    const auto check_certificate = [&](const char* fingerprint, bool is_certified) {
        return open_profile().servers.check_certificate(server, fingerprint, is_certified);
    };
    EXPECT_EQ(check_certificate("aa", false), "sha256:aa");
    EXPECT_THAT(check_certificate("bb", false).error(), HasSubstr("different certificate"));
    EXPECT_EQ(check_certificate("cc", true), "host:race.example");
    EXPECT_EQ(check_certificate("dd", true), "host:race.example");
    EXPECT_THAT(check_certificate("aa", false).error(), HasSubstr("no longer"));
    open_profile().servers.trust_certificate(server, "ee");
    EXPECT_EQ(check_certificate("ee", false), "sha256:ee");
}

TEST_F(Profiles, AProfileOfRelease1OpensWithEverythingThatItStored) {
    std::filesystem::create_directories(data_directory / "profiles");
    std::filesystem::copy(STAMPEDE_TEST_DATA "/release-1.0/profile", data_directory / "profiles/default",
                          std::filesystem::copy_options::recursive);
    Profile profile = open_profile();
    EXPECT_THAT(profile.warnings, testing::IsEmpty());
    EXPECT_EQ(to_hex(profile.signer->get_public_key()),
              "e9829a3d3c6246995cd2f05b92cc7baf148cbcb3e8eff636937808115f928962");
    EXPECT_EQ(profile.get_name(), "Ada");
    EXPECT_EQ(profile.settings.server, "127.0.0.1:36779");
    EXPECT_EQ(profile.settings.difficulty, sim::Difficulty::brutal);
    EXPECT_THAT(profile.settings.keys.get_keys(Action::duck), ElementsAre("Down", "PadDown", "PadX"));

    const Scores::Record record = profile.scores.get_record(sim::Mode::survival, sim::Difficulty::standard);
    EXPECT_EQ(record.best, 74);
    EXPECT_THAT(record.recent, ElementsAre(41, 41, 52, 74));
    EXPECT_EQ(
        profile.scores.load_best_run({sim::Mode::survival, sim::Difficulty::brutal}).value().outcome.score,
        48);
    EXPECT_EQ(list_replay_files().size(), 7);
    for (const auto& file : list_replay_files()) EXPECT_TRUE(replay::load_replay(file)) << file;

    const Address server{"127.0.0.1", 36779};
    EXPECT_THAT(profile.servers.list_recent(), ElementsAre(server));
    EXPECT_EQ(profile.servers.get_password(server), "open sesame");
    EXPECT_FALSE(profile.servers.check_certificate(server, "another fingerprint", false));
    EXPECT_TRUE(profile.servers.check_certificate(
        server, "3a99693d6fc08cea3b582b3b743ffeb8ca5502614c1f8fb0e04170e9266f4def", false));
}

TEST(Bindings, SupportARussianLayoutAndUnbindConflictingActions) {
    Bindings keys;
    EXPECT_THAT(keys.find_actions(to_key_name(U'к')), ElementsAre(Action::restart));
    keys.rebind_key(Action::duck, "Space");
    EXPECT_THAT(keys.find_actions("Space"), ElementsAre(Action::duck, Action::confirm));
    EXPECT_THAT(keys.get_keys(Action::duck), testing::Contains("PadDown"));
    keys.rebind_key(Action::jump, "Q");
    EXPECT_THAT(keys.find_actions("Q"), ElementsAre(Action::jump));
    EXPECT_THAT(keys.get_keys(Action::jump), testing::Contains(mouse_key));
}

}  // namespace
}  // namespace stampede::client
