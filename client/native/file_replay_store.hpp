#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/core/profile/profile_store.hpp"

namespace stampede::client {

/// Stores recent replays in replays/, and the best of each game in bests/, under a profile's directory.
class FileReplayStore final : public ReplayStore {
public:
    explicit FileReplayStore(std::filesystem::path directory) : directory_(std::move(directory)) {}

    std::optional<replay::Replay> load_best(const std::string& game_key) override;
    Result<> save_best(const std::string& game_key, const replay::Replay& run) override;
    Result<> add_recent(const replay::Replay& run) override;
    std::vector<Entry> load_all() override;

    /// Every replay file, valid or not, in the order of `load_all`.
    [[nodiscard]] std::vector<std::filesystem::path> list_files() const;

private:
    [[nodiscard]] std::filesystem::path get_best_path(const std::string& game_key) const;

    std::filesystem::path directory_;
};

}  // namespace stampede::client
