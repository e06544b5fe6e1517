#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "client/core/profile/profile_store.hpp"
#include "common/io/platform.hpp"

namespace stampede::client {

/// Reads the settings of the profile in `directory`, without locking or writing it.
Settings read_profile_settings(const std::filesystem::path& directory);

/// Stores settings.toml, last-name and scores.toml in a profile's directory.
class FileProfileStore final : public ProfileStore {
public:
    /// Holds `lock`, the profile's lock, until it is destroyed.
    FileProfileStore(std::filesystem::path directory, platform::FileLock lock)
        : directory_(std::move(directory)), lock_(std::move(lock)) {}

    Settings load_settings() override;
    Result<> save_settings(Settings& settings) override;
    StoredScores load_scores() override;
    Result<> save_scores(const Scores::Table& records) override;

private:
    void back_up_name(const std::string& name) const;

    std::filesystem::path directory_;
    platform::FileLock lock_;
    /// Non-empty until an invalid scores.toml has been backed up.
    std::string scores_load_error_;
};

}  // namespace stampede::client
