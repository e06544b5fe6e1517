// Each profile is a self-contained directory, DATA_DIRECTORY/profiles/ID, that can be copied to another
// computer.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/profile/profile.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// Opens or creates the profile `id`, and locks it for the lifetime of the result.
///
/// If `id` is empty, selects the profile whose player is `player_name`, or else the default profile; if that
/// is locked, selects a spare one. A non-empty `player_name` renames the player, unless another profile has
/// it.
Result<Profile> open_profile_directory(const std::filesystem::path& data_directory, std::string_view id,
                                       const std::string& player_name = {});
/// The ids of all profiles, sorted.
std::vector<std::string> list_profile_directories(const std::filesystem::path& data_directory);

std::filesystem::path get_key_path(const std::filesystem::path& data_directory, const std::string& id);

}  // namespace stampede::client
