#include "client/native/file_replay_store.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <functional>
#include <system_error>

#include "common/io/files.hpp"
#include "common/io/replay_file.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr const char* recent_subdirectory = "replays";
constexpr const char* best_subdirectory = "bests";

/// In descending order of name; empty if `directory` does not exist.
std::vector<std::filesystem::path> list_replay_files(const std::filesystem::path& directory) {
    std::vector<std::filesystem::path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(directory, ignored)) {
        if (entry.path().extension() == replay::file_extension) files.push_back(entry.path());
    }
    std::ranges::sort(files, std::greater{});
    return files;
}

std::int64_t parse_sequence_number(const std::filesystem::path& file) {
    return parse_number<std::int64_t>(file.stem().string()).value_or(0);
}

}  // namespace

std::filesystem::path FileReplayStore::get_best_path(const std::string& game_key) const {
    return directory_ / best_subdirectory / (game_key + replay::file_extension);
}

std::optional<replay::Replay> FileReplayStore::load_best(const std::string& game_key) {
    auto run = replay::load_replay(get_best_path(game_key));
    return run ? std::optional(std::move(*run)) : std::nullopt;
}

Result<> FileReplayStore::save_best(const std::string& game_key, const replay::Replay& run) {
    return write_file(get_best_path(game_key), replay::encode_replay(run));
}

Result<> FileReplayStore::add_recent(const replay::Replay& run) {
    const auto make_path = [this](std::int64_t sequence_number) {
        return directory_ / recent_subdirectory /
               std::format("{:08}{}", sequence_number, replay::file_extension);
    };
    // Only files named by `make_path` are evicted; the player may have added others.
    std::vector<std::filesystem::path> files = list_replay_files(directory_ / recent_subdirectory);
    std::erase_if(files, [&](const auto& file) { return file != make_path(parse_sequence_number(file)); });
    for (std::error_code ignored; files.size() >= max_recent_replays; files.pop_back())
        std::filesystem::remove(files.back(), ignored);
    const std::int64_t next_number = files.empty() ? 1 : parse_sequence_number(files.front()) + 1;
    return write_file(make_path(next_number), replay::encode_replay(run));
}

std::vector<std::filesystem::path> FileReplayStore::list_files() const {
    std::vector<std::filesystem::path> files = list_replay_files(directory_ / recent_subdirectory);
    files.append_range(list_replay_files(directory_ / best_subdirectory));
    return files;
}

std::vector<ReplayStore::Entry> FileReplayStore::load_all() {
    std::vector<Entry> entries;
    for (const std::filesystem::path& file : list_files()) {
        if (auto run = replay::load_replay(file))
            entries.push_back({std::move(*run), file.parent_path().filename() == best_subdirectory});
    }
    return entries;
}

}  // namespace stampede::client
