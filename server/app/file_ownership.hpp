// Keeps a data directory usable by the server's own user after root has run an admin command on it.
// Under any other user, no owner changes.
#pragma once

#include <filesystem>

namespace stampede::server {

/// Creates `data_directory` if it is missing, with the owner of its parent.
void create_data_directory(const std::filesystem::path& data_directory);

/// If `file` is inside `data_directory`, sets its owner, and that of the directories between the two, to the
/// owner of `data_directory`.
void chown_to_data_owner(const std::filesystem::path& data_directory, const std::filesystem::path& file);

/// Does the same for each file that a server opens.
void chown_server_files(const std::filesystem::path& data_directory) noexcept;

}  // namespace stampede::server
