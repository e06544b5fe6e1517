#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/profile/profile.hpp"
#include "client/core/session/transport.hpp"
#include "common/protocol/replay.hpp"
#include "common/util/address.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// A handle to the server on this computer.
struct LocalServer {
    Address address;
    std::string fingerprint;
    /// A server that a client started exits once every lock is released and its last player has left.
    std::shared_ptr<void> usage_lock;
};

struct NamedReplay {
    replay::Replay run;
    /// For display.
    std::string name;
};

/// All I/O that the screens require. Each error is one line for the player, with the cause and the remedy.
class Platform {
public:
    virtual ~Platform() = default;

    virtual Transport& get_transport() = 0;
    /// Finds or starts the server on this computer. With `host_name`, a new server also listens for other
    /// machines, and announces itself on the local network under that name.
    virtual Result<LocalServer> open_local_server(const std::optional<std::string>& host_name) = 0;

    /// Opens or creates the profile `id` for exclusive use. If `id` is empty, the platform selects one,
    /// preferring that of `player_name`. A non-empty `player_name` renames the player.
    virtual Result<Profile> open_profile(std::string_view id, const std::string& player_name) = 0;
    virtual std::vector<std::string> list_profile_ids() = 0;

    /// Makes the key of `profile` available as a file, and returns a message that says where it is.
    virtual std::string export_player_key(const Profile& profile) = 0;
    /// Creates the profile `id` with the key `secret`, unless it exists.
    virtual Result<> create_profile(const std::string& id, BytesView secret) = 0;

    /// Reads the file `path`, which the player entered or chose. Fails if it is larger than `max_size` bytes.
    virtual Result<Bytes> read_chosen_file(const std::string& path, std::size_t max_size) = 0;
    /// Loads and verifies the replay at such a `path`.
    virtual Result<NamedReplay> load_replay_file(const std::string& path) = 0;
    virtual std::uint64_t generate_seed() = 0;
};

}  // namespace stampede::client
