#include "client/browser/stores.hpp"

#include <algorithm>
#include <ranges>

#include "client/core/profile/setting_values.hpp"
#include "common/util/hash.hpp"
#include "common/util/overloaded.hpp"
#include "common/util/text.hpp"

namespace stampede::browser {
namespace {

using Row = ProfileStorage::Row;
using Table = ProfileStorage::Table;

/// A row is the setting's name, its type, and its value in zero or more fields.
Row to_setting_row(const std::string& name, const client::SettingValue& value) {
    return std::visit(Overloaded{
                          [&](std::monostate) { return Row{name}; },
                          [&](bool flag) { return Row{name, "flag", flag ? "1" : "0"}; },
                          [&](std::int64_t number) { return Row{name, "number", std::to_string(number)}; },
                          [&](const std::string& text) { return Row{name, "text", text}; },
                          [&](const std::vector<std::string>& items) {
                              Row row{name, "list"};
                              row.append_range(items);
                              return row;
                          },
                      },
                      value);
}

client::SettingValue parse_setting_row(const Row& row) {
    if (row.size() >= 2 && row[1] == "list") return Row(row.begin() + 2, row.end());
    if (row.size() != 3) return {};
    if (row[1] == "flag") return row[2] == "1";
    if (row[1] == "number") return parse_number<std::int64_t>(row[2]).value_or(-1);
    return row[2];
}

class BrowserProfileStore final : public client::ProfileStore {
public:
    explicit BrowserProfileStore(ProfileStorage storage) : storage_(std::move(storage)) {}

    client::Settings load_settings() override {
        client::Settings settings;
        // Nobody edits this storage by hand, so a value that fails is from another release, and keeps its
        // default.
        for (const Row& row : storage_.load_table("settings"))
            (void)client::apply_setting_value(settings, row.front(), parse_setting_row(row));
        return settings;
    }

    Result<> save_settings(client::Settings& settings) override {
        Table table;
        for (const auto& [name, value] : client::list_setting_values(settings))
            table.push_back(to_setting_row(name, value));
        return storage_.save_table("settings", table);
    }

    /// A row is the game's key, the best result, and the recent ones.
    StoredScores load_scores() override {
        const auto parse_result = [](const std::string& text) {
            return std::max(parse_number<int>(text).value_or(0), 0);
        };
        StoredScores scores;
        for (const Row& row : storage_.load_table("scores")) {
            if (row.size() < 2) continue;
            client::Scores::Record& record = scores.records[row[0]];
            record.best = parse_result(row[1]);
            for (const std::string& text : row | std::views::drop(2))
                record.recent.push_back(parse_result(text));
        }
        return scores;
    }

    Result<> save_scores(const client::Scores::Table& records) override {
        Table table;
        for (const auto& [game_key, record] : records) {
            Row& row = table.emplace_back(Row{game_key, std::to_string(record.best)});
            for (const int result : record.recent) row.push_back(std::to_string(result));
        }
        return storage_.save_table("scores", table);
    }

private:
    ProfileStorage storage_;
};

/// The last field of a row is a replay file in hexadecimal. In the table of bests, the first is the game's
/// key.
class BrowserReplayStore final : public client::ReplayStore {
public:
    explicit BrowserReplayStore(ProfileStorage storage) : storage_(std::move(storage)) {}

    std::optional<replay::Replay> load_best(const std::string& game_key) override {
        for (const Row& row : storage_.load_table("bests")) {
            if (row.front() == game_key) return decode_row(row);
        }
        return std::nullopt;
    }

    Result<> save_best(const std::string& game_key, const replay::Replay& run) override {
        Table table = storage_.load_table("bests");
        std::erase_if(table, [&game_key](const Row& row) { return row.front() == game_key; });
        table.push_back({game_key, to_hex(replay::encode_replay(run))});
        return storage_.save_table("bests", table);
    }

    Result<> add_recent(const replay::Replay& run) override {
        Table table = storage_.load_table("replays");
        table.insert(table.begin(), Row{to_hex(replay::encode_replay(run))});
        table.resize(std::min(table.size(), max_recent_replays));
        return storage_.save_table("replays", table);
    }

    std::vector<Entry> load_all() override {
        std::vector<Entry> entries;
        for (const bool is_best : {false, true}) {
            for (const Row& row : storage_.load_table(is_best ? "bests" : "replays")) {
                if (auto run = decode_row(row)) entries.push_back({std::move(*run), is_best});
            }
        }
        return entries;
    }

private:
    static std::optional<replay::Replay> decode_row(const Row& row) {
        auto run = replay::decode_verified_replay(parse_hex(row.back()).value_or(""));
        return run ? std::optional(std::move(*run)) : std::nullopt;
    }

    ProfileStorage storage_;
};

/// A row is the address, the password and the access token. The browser checks certificates itself.
class BrowserKnownServerStore final : public client::KnownServerStore {
public:
    explicit BrowserKnownServerStore(ProfileStorage storage) : storage_(std::move(storage)) {}

    Contents load_servers() override {
        Contents contents;
        for (const Row& row : storage_.load_table("servers")) {
            if (row.size() == 3)
                contents.servers.push_back({.address = row[0], .password = row[1], .access_token = row[2]});
        }
        return contents;
    }

    Result<> save_servers(std::span<const client::KnownServer> servers) override {
        Table table;
        for (const client::KnownServer& server : servers)
            table.push_back({server.address, server.password, server.access_token});
        return storage_.save_table("servers", table);
    }

private:
    ProfileStorage storage_;
};

}  // namespace

void attach_stores(client::ProfileBackend& backend, const ProfileStorage& storage) {
    backend.profile_store = std::make_unique<BrowserProfileStore>(storage);
    backend.replay_store = std::make_unique<BrowserReplayStore>(storage);
    backend.known_server_store = std::make_unique<BrowserKnownServerStore>(storage);
}

}  // namespace stampede::browser
