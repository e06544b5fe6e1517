#pragma once

#include <filesystem>
#include <span>
#include <utility>

#include "client/core/session/known_servers.hpp"

namespace stampede::client {

/// Stores the known servers in a TOML file.
class FileKnownServerStore final : public KnownServerStore {
public:
    explicit FileKnownServerStore(std::filesystem::path file) : file_(std::move(file)) {}

    Contents load_servers() override;
    Result<> save_servers(std::span<const KnownServer> servers) override;

private:
    std::filesystem::path file_;
};

}  // namespace stampede::client
