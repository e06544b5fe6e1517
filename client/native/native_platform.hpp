#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/core/platform.hpp"
#include "client/native/asio_transport.hpp"
#include "common/io/platform.hpp"

namespace stampede::client {

/// The Platform of the desktop and terminal clients: sockets, files and child processes.
class NativePlatform final : public Platform {
public:
    /// Profiles are stored under `data_directory`.
    explicit NativePlatform(std::filesystem::path data_directory = platform::get_data_directory())
        : data_directory_(std::move(data_directory)) {}

    Transport& get_transport() override { return transport_; }
    Result<LocalServer> open_local_server(const std::optional<std::string>& host_name) override;
    Result<Profile> open_profile(std::string_view id, const std::string& player_name) override;
    std::vector<std::string> list_profile_ids() override;
    std::string export_player_key(const Profile& profile) override;
    Result<> create_profile(const std::string& id, BytesView secret) override;
    /// These two expand a leading "~/" in `path`.
    Result<Bytes> read_chosen_file(const std::string& path, std::size_t max_size) override;
    Result<NamedReplay> load_replay_file(const std::string& path) override;
    std::uint64_t generate_seed() override;

private:
    std::filesystem::path data_directory_;
    AsioTransport transport_;
};

}  // namespace stampede::client
