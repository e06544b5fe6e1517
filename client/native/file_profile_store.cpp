#include "client/native/file_profile_store.hpp"

#include <algorithm>
#include <cstddef>

#include "client/native/profile_table.hpp"
#include "client/native/settings_file.hpp"
#include "common/io/files.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr const char* settings_file_name = "settings.toml";
constexpr const char* scores_file_name = "scores.toml";
/// A copy of the name, so that a corrupt or emptied settings.toml does not rename the player.
constexpr const char* name_backup_file_name = "last-name";
constexpr std::size_t max_name_backup_size = 1024;

}  // namespace

Settings read_profile_settings(const std::filesystem::path& directory) {
    Settings settings = read_settings_file(directory / settings_file_name);
    if (settings.name.empty()) {
        settings.name = read_file(directory / name_backup_file_name, max_name_backup_size)
                            .and_then(parse_player_name)
                            .value_or("");
    }
    return settings;
}

void FileProfileStore::back_up_name(const std::string& name) const {
    const std::filesystem::path file = directory_ / name_backup_file_name;
    if (read_file(file, max_name_backup_size).value_or("") != name) (void)write_file(file, name);
}

Settings FileProfileStore::load_settings() {
    Settings settings = read_profile_settings(directory_);
    back_up_name(settings.name);
    return settings;
}

Result<> FileProfileStore::save_settings(Settings& settings) {
    back_up_name(settings.name);
    return write_settings_file(directory_ / settings_file_name, settings);
}

ProfileStore::StoredScores FileProfileStore::load_scores() {
    Scores::Table records;
    for (const auto& [game_key, node] :
         read_profile_table(directory_ / scores_file_name, scores_load_error_)) {
        const toml::node_view<const toml::node> entry(node);
        Scores::Record& record = records[std::string(game_key.str())];
        record.best = std::max(entry["best"].value_or(0), 0);
        for (std::size_t index = 0; index < Scores::max_recent_results && entry["recent"][index]; ++index)
            record.recent.push_back(std::max(entry["recent"][index].value_or(0), 0));
    }
    return {std::move(records), scores_load_error_};
}

Result<> FileProfileStore::save_scores(const Scores::Table& records) {
    toml::table table;
    for (const auto& [game_key, record] : records) {
        toml::array recent;
        for (const int result : record.recent) recent.push_back(result);
        table.insert(game_key, toml::table{{"best", record.best}, {"recent", recent}});
    }
    return write_profile_table(directory_ / scores_file_name, std::move(table), scores_load_error_);
}

}  // namespace stampede::client
