#include "client/native/native_platform.hpp"

#include "client/core/profile/player_key.hpp"
#include "client/native/local_server.hpp"
#include "client/native/profile_directory.hpp"
#include "common/crypto/crypto.hpp"
#include "common/io/files.hpp"
#include "common/io/replay_file.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

std::filesystem::path expand_home_directory(const std::string& path) {
    return path.starts_with("~/") ? platform::get_environment_variable("HOME").value_or("~") + path.substr(1)
                                  : path;
}

}  // namespace

Result<LocalServer> NativePlatform::open_local_server(const std::optional<std::string>& host_name) {
    return find_or_start_local_server(host_name);
}

Result<Profile> NativePlatform::open_profile(std::string_view id, const std::string& player_name) {
    return open_profile_directory(data_directory_, id, player_name);
}

std::vector<std::string> NativePlatform::list_profile_ids() {
    return list_profile_directories(data_directory_);
}

std::string NativePlatform::export_player_key(const Profile& profile) {
    return "Your key is the file " + get_key_path(data_directory_, profile.id).string();
}

Result<> NativePlatform::create_profile(const std::string& id, BytesView secret) {
    const std::filesystem::path file = get_key_path(data_directory_, id);
    std::error_code ignored;
    return std::filesystem::exists(file, ignored) ? Result<>() : write_file(file, format_player_key(secret));
}

Result<Bytes> NativePlatform::read_chosen_file(const std::string& path, std::size_t max_size) {
    return read_file(expand_home_directory(path), max_size);
}

Result<NamedReplay> NativePlatform::load_replay_file(const std::string& path) {
    const std::filesystem::path file = expand_home_directory(path);
    return replay::load_replay(file).transform([&file](replay::Replay run) {
        return NamedReplay{std::move(run), sanitise_text(file.stem().string())};
    });
}

std::uint64_t NativePlatform::generate_seed() {
    return generate_random_u64();
}

}  // namespace stampede::client
