#include "client/native/profile_directory.hpp"

#include <algorithm>
#include <format>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include "client/native/file_known_server_store.hpp"
#include "client/native/file_profile_store.hpp"
#include "client/native/file_replay_store.hpp"
#include "client/native/player_key_file.hpp"
#include "common/io/platform.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr const char* default_profile_id = "default";
constexpr int max_spare_profiles = 100;

std::filesystem::path get_profile_directory(const std::filesystem::path& data_directory,
                                            const std::string& id) {
    return data_directory / "profiles" / id;
}

Result<Profile> load_profile(const std::string& id, const std::filesystem::path& directory,
                             platform::FileLock lock) {
    const auto has_file = [&directory](const char* name) {
        std::error_code ignored;
        return std::filesystem::exists(directory / name, ignored);
    };
    const bool has_key = has_file("key");
    if (!has_key && has_file("servers.toml")) {
        return make_error(std::format(
            "{} is missing, and servers know this player by it; restore it from a copy, or move {} away to start as a new player",
            (directory / "key").string(), directory.string()));
    }
    return open_player_key(directory / "key").transform([&](const SigningKey& key) {
        Profile profile(
            id, {.location = directory.string(),
                 .signer = std::make_shared<SigningKey>(key),
                 .profile_store = std::make_unique<FileProfileStore>(directory, std::move(lock)),
                 .replay_store = std::make_unique<FileReplayStore>(directory),
                 .known_server_store = std::make_unique<FileKnownServerStore>(directory / "servers.toml")});
        // First, so that a later warning about the settings can refer to the one before it.
        if (!has_key && has_file("scores.toml"))
            profile.warnings.emplace(profile.warnings.begin(),
                                     "This profile's key was missing, so it has a new one.");
        return profile;
    });
}

/// Finds the profile named `player_name`. Of several, the first in allocation order has had the name longest.
std::optional<std::string> find_name_owner(const std::filesystem::path& data_directory,
                                           const std::string& player_name) {
    if (player_name.empty()) return std::nullopt;
    std::vector<std::string> ids = list_profile_directories(data_directory);
    std::ranges::stable_sort(ids, {}, [](const std::string& id) {
        return id == default_profile_id ? 0 : parse_number<int>(id).value_or(max_spare_profiles + 1);
    });
    const auto owner =
        std::ranges::find(ids, fold_case(player_name), [&data_directory](const std::string& id) {
            return fold_case(read_profile_settings(get_profile_directory(data_directory, id)).name);
        });
    return owner == ids.end() ? std::nullopt : std::optional(*owner);
}

/// `preferred_id`, and then the spare profiles' ids. With `needs_unnamed`, spares with a name are omitted.
std::vector<std::string> list_candidates(const std::filesystem::path& data_directory,
                                         const std::string& preferred_id, bool needs_unnamed) {
    std::vector ids{preferred_id};
    for (int number = 2; number <= max_spare_profiles; ++number) {
        const std::string id = std::to_string(number);
        if (!needs_unnamed || read_profile_settings(get_profile_directory(data_directory, id)).name.empty())
            ids.push_back(id);
    }
    return ids;
}

void rename_player(Profile& profile, const std::string& name) {
    if (name.empty() || std::exchange(profile.settings.name, name) == name) return;
    if (!profile.settings.load_error.empty()) {
        profile.warnings.emplace_back("Until that is mended, the new name is not remembered.");
    } else if (const auto saved = profile.save_settings(); !saved) {
        profile.warnings.push_back(saved.error());
    }
}

}  // namespace

Result<Profile> open_profile_directory(const std::filesystem::path& data_directory, std::string_view id,
                                       const std::string& player_name) {
    std::string requested_id = fold_case(trim_whitespace(id));
    if (!requested_id.empty() &&
        (!parse_player_name(requested_id) || requested_id.find_first_of("/\\:.") != std::string::npos)) {
        return make_error(std::format("'{}' cannot name a profile; use up to {} letters or digits",
                                      sanitise_text(id), max_name_length));
    }
    // Ids are case-insensitive, but a copied directory may have a name in mixed case.
    for (const std::string& existing : list_profile_directories(data_directory)) {
        if (fold_case(existing) == requested_id) requested_id = existing;
    }
    const auto name_owner =
        requested_id.empty() ? find_name_owner(data_directory, player_name) : std::nullopt;
    const std::vector<std::string> ids =
        requested_id.empty() ? list_candidates(data_directory, name_owner.value_or(default_profile_id),
                                               !player_name.empty() && !name_owner)
                             : std::vector{requested_id};
    for (const std::string& candidate : ids) {
        const std::filesystem::path directory = get_profile_directory(data_directory, candidate);
        auto lock = platform::try_lock_file(directory / "lock");
        if (!lock)
            return make_error(
                std::format("{}; set STAMPEDE_HOME to a folder that you can write to", lock.error()));
        if (!*lock) continue;
        auto profile = load_profile(candidate, directory, std::move(*lock));
        if (!profile) return profile;
        if (!name_owner || candidate == *name_owner) rename_player(*profile, player_name);
        if (candidate != ids.front()) {
            profile->warnings.push_back(
                std::format("Profile '{}' is in use, so this game plays as profile '{}', named {}.",
                            ids.front(), candidate, profile->get_name()));
        }
        return profile;
    }
    return make_error(std::format(
        "the profile '{}' is in use; close the other game, or choose another profile", ids.front()));
}

std::filesystem::path get_key_path(const std::filesystem::path& data_directory, const std::string& id) {
    return get_profile_directory(data_directory, id) / "key";
}

std::vector<std::string> list_profile_directories(const std::filesystem::path& data_directory) {
    std::vector<std::string> ids;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(data_directory / "profiles", ignored)) {
        if (entry.is_directory(ignored)) ids.push_back(entry.path().filename().string());
    }
    std::ranges::sort(ids);
    return ids;
}

}  // namespace stampede::client
