// An in-memory Platform and its stores.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/platform.hpp"
#include "tests/client/fake_transport.hpp"

namespace stampede::test {

/// Everything that one profile has saved.
struct SavedProfile {
    client::Settings settings;
    /// By default that of a player who has seen the practice, so that the title screen does not offer it.
    client::Scores::Table scores{{"practice", {}}};
    std::map<std::string, replay::Replay> best_runs;
    /// Newest first.
    std::vector<client::ReplayStore::Entry> recent_runs;
    std::vector<client::KnownServer> servers;
};

/// Implements all three stores on a SavedProfile, which must outlive it.
class MemoryClientStore final : public client::ProfileStore,
                                public client::ReplayStore,
                                public client::KnownServerStore {
public:
    explicit MemoryClientStore(SavedProfile& saved) : saved_(saved) {}

    client::Settings load_settings() override { return saved_.settings; }
    Result<> save_settings(client::Settings& settings) override {
        saved_.settings = settings;
        return {};
    }
    StoredScores load_scores() override { return {saved_.scores}; }
    Result<> save_scores(const client::Scores::Table& records) override {
        saved_.scores = records;
        return {};
    }

    std::optional<replay::Replay> load_best(const std::string& game_key) override {
        const auto found = saved_.best_runs.find(game_key);
        return found == saved_.best_runs.end() ? std::nullopt : std::optional(found->second);
    }
    Result<> save_best(const std::string& game_key, const replay::Replay& run) override {
        saved_.best_runs[game_key] = run;
        return {};
    }
    Result<> add_recent(const replay::Replay& run) override {
        saved_.recent_runs.insert(saved_.recent_runs.begin(), {run});
        if (saved_.recent_runs.size() > max_recent_replays) saved_.recent_runs.pop_back();
        return {};
    }
    std::vector<Entry> load_all() override {
        std::vector<Entry> entries = saved_.recent_runs;
        for (const auto& [game_key, run] : saved_.best_runs) entries.push_back({run, true});
        return entries;
    }

    Contents load_servers() override { return {saved_.servers}; }
    Result<> save_servers(std::span<const client::KnownServer> servers) override {
        saved_.servers.assign_range(servers);
        return {};
    }

private:
    SavedProfile& saved_;
};

/// Has one profile, "default", and no replay files.
class FakePlatform final : public client::Platform {
public:
    client::Transport& get_transport() override { return transport; }
    Result<client::LocalServer> open_local_server(const std::optional<std::string>& host_name) override {
        announced_name = host_name;
        return local_server;
    }
    Result<client::Profile> open_profile(std::string_view /*id*/, const std::string& player_name) override {
        if (!player_name.empty()) saved.settings.name = player_name;
        return client::Profile(
            "default",
            {"memory", std::make_shared<FakeSigner>(), std::make_unique<MemoryClientStore>(saved),
             std::make_unique<MemoryClientStore>(saved), std::make_unique<MemoryClientStore>(saved)});
    }
    std::vector<std::string> list_profile_ids() override { return {"default"}; }
    std::string export_player_key(const client::Profile& /*profile*/) override { return "exported"; }
    Result<> create_profile(const std::string& id, BytesView secret) override {
        created_profiles[id] = secret;
        return {};
    }
    Result<Bytes> read_chosen_file(const std::string& /*path*/, std::size_t /*max_size*/) override {
        return chosen_file;
    }
    Result<client::NamedReplay> load_replay_file(const std::string& path) override {
        return make_error(path + " does not exist");
    }
    std::uint64_t generate_seed() override { return 1; }

    FakeTransport transport;
    SavedProfile saved;
    /// The secret of each, by id.
    std::map<std::string, Bytes> created_profiles;
    Bytes chosen_file;
    /// The result of `open_local_server`.
    Result<client::LocalServer> local_server = client::LocalServer{{"127.0.0.1", 5000}, "aa"};
    /// The argument of the last `open_local_server`.
    std::optional<std::string> announced_name;
};

}  // namespace stampede::test
