// Discovery of the server that is running on a local data directory.
#pragma once

#include <filesystem>
#include <optional>
#include <sstream>
#include <string>

#include "common/io/files.hpp"
#include "common/io/platform.hpp"

namespace stampede::io {

inline std::filesystem::path get_default_server_directory() {
    return platform::get_data_directory() / "server";
}

/// A server holds an exclusive lock on this file while it uses `data_directory`.
inline std::filesystem::path get_server_lock_path(const std::filesystem::path& data_directory) {
    return data_directory / "server.lock";
}

/// Each local client holds a shared lock on this file. A server started by a client exits only after taking
/// the exclusive lock, so no client can discover it during shutdown.
inline std::filesystem::path get_server_users_lock_path(const std::filesystem::path& data_directory) {
    return data_directory / "users.lock";
}

/// The file that a server writes to its data directory once it is listening.
struct ServerInfoFile {
    /// HOST:PORT, from this machine.
    std::string address;
    std::string fingerprint;
    /// HOST:PORT from other machines, or "-" if they cannot reach it.
    std::string public_address;

    static std::filesystem::path get_path(const std::filesystem::path& data_directory) {
        return data_directory / "server.card";
    }

    [[nodiscard]] Result<> write_file_in(const std::filesystem::path& data_directory) const {
        return write_file(get_path(data_directory),
                          address + '\n' + fingerprint + '\n' + public_address + '\n');
    }

    static std::optional<ServerInfoFile> read_file_in(const std::filesystem::path& data_directory) {
        std::istringstream lines(read_file(get_path(data_directory), 1024).value_or(""));
        ServerInfoFile info;
        if (!(lines >> info.address >> info.fingerprint >> info.public_address)) return std::nullopt;
        return info;
    }
};

}  // namespace stampede::io
