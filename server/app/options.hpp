#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/util/address.hpp"
#include "common/util/time.hpp"
#include "server/game/shard_messages.hpp"
#include "server/leaderboard/cup_schedule.hpp"
#include "server/storage/database_setup.hpp"
#include "server/transport/ip.hpp"
#include "server/transport/tls.hpp"

namespace stampede::server {

struct Options {
    std::uint16_t port = default_port;
    std::optional<IpAddress> bind;
    std::filesystem::path data_directory;
    std::string database;
    std::vector<Address> public_addresses;
    std::vector<Subnet> trusted_proxies;
    TlsCertificates::Files tls;
    std::string password;
    /// Serve without a password, though the data has had one.
    bool open_access = false;
    std::vector<LobbyConfig> standing_lobbies;
    std::vector<CupSchedule> cup_schedules;
    std::string announce;
    std::string downloads;
    std::optional<int> update_rate;
    /// 0 is half of the cores.
    std::size_t threads = 0;
    std::size_t max_players = 10'000;
    std::size_t max_lobbies = 5'000;
    std::optional<std::size_t> max_per_address;
    Time drain_timeout{};
    bool json_logs = false;

    /// Started by a game: takes any port if its own is taken, and stops once the game and the players are
    /// gone.
    bool is_child = false;
    /// Serves the pages and the API, and no races.
    bool leaderboard_only = false;

    /// The PostgreSQL URL, or the path of the SQLite file.
    [[nodiscard]] std::string get_database_location() const;
    [[nodiscard]] StorageLocation get_storage_location() const {
        return {get_database_location(), data_directory};
    }
    /// Whether the password is whichever one the data was last protected with.
    [[nodiscard]] bool inherits_password() const { return password.empty() && !open_access; }
};

/// One option, which can be given as `--name`, as `STAMPEDE_NAME` or as a key of the TOML file.
struct OptionSpec {
    const char* name;
    const char* value_name;
    const char* help;
    Result<> (*apply)(Options&, const std::string&);
    /// It may be repeated, or be a list: with commas in a variable, and an array in the file.
    bool is_list = false;

    [[nodiscard]] std::string get_variable_name() const;
};

std::span<const OptionSpec> get_option_specs();

/// The values given for each option, by its name.
using FlagValues = std::map<std::string, std::vector<std::string>>;

/// A flag wins over a variable, and a variable over the file. An error names where the bad value came from.
Result<Options> load_options(const FlagValues& flags,
                             const std::function<std::optional<std::string>(const char*)>& environment,
                             const std::filesystem::path& file);

}  // namespace stampede::server
