#include "client/native/local_server.hpp"

#include <filesystem>
#include <format>
#include <memory>
#include <thread>
#include <vector>

#include "common/io/files.hpp"
#include "common/io/platform.hpp"
#include "common/io/server_info_file.hpp"
#include "common/util/text.hpp"
#include "common/util/time.hpp"

namespace stampede::client {
namespace {

constexpr Time start_timeout = 8s;
/// The time that a host waits for a loopback-only server to exit.
constexpr Time private_server_exit_timeout = 1500ms;

std::filesystem::path get_log_path() {
    return io::get_default_server_directory() / "server.log";
}

Result<std::unique_ptr<platform::ChildProcess>> start_server(const std::optional<std::string>& host_name) {
    std::vector<std::string> command{(platform::get_program_directory() / "stampede-server").string(),
                                     "--child", "--data", io::get_default_server_directory().string()};
    if (host_name) {
        command.push_back("--announce=" + *host_name);
    } else {
        command.emplace_back("--bind=127.0.0.1");
    }
    return platform::start_child_process(command, get_log_path())
        .transform_error([](const std::string& reason) {
            return std::format("{}. Install the server beside this program, or join someone else's.", reason);
        });
}

std::string read_last_log_line() {
    const Bytes log = read_file(get_log_path(), 1 << 20).value_or("");
    const std::string_view text = trim_whitespace(log);
    return sanitise_text(text.substr(text.rfind('\n') + 1));
}

}  // namespace

Result<LocalServer> find_or_start_local_server(const std::optional<std::string>& host_name) {
    const std::filesystem::path data_directory = io::get_default_server_directory();
    std::unique_ptr<platform::ChildProcess> child;
    LocalServer server;
    for (const Time start = get_steady_time(); get_steady_time() < start + start_timeout;
         std::this_thread::sleep_for(10ms)) {
        auto usage_lock = platform::try_lock_file(io::get_server_users_lock_path(data_directory),
                                                  platform::LockMode::shared);
        if (!usage_lock) return make_error(usage_lock.error());
        server.usage_lock = *usage_lock;
        if (!server.usage_lock) continue;
        if (!child || !child->is_running()) {
            auto lock = platform::try_lock_file(io::get_server_lock_path(data_directory));
            if (!lock) return make_error(lock.error());
            if (*lock && child)
                return make_error(std::format("The server did not start: {}", read_last_log_line()));
            if (*lock) {
                // A server that was killed leaves a stale info file.
                std::error_code ignored;
                std::filesystem::remove(io::ServerInfoFile::get_path(data_directory), ignored);
                lock->reset();
                auto started = start_server(host_name);
                if (!started) return make_error(started.error());
                child = std::move(*started);
            }
        }

        const auto server_info = io::ServerInfoFile::read_file_in(data_directory);
        const auto address =
            server_info ? parse_address(server_info->address) : make_error("no server info file");
        if (!address) continue;
        const bool is_loopback_only = server_info->public_address == "-";
        if (host_name && !child && is_loopback_only) {
            server.usage_lock.reset();
            if (get_steady_time() < start + private_server_exit_timeout) continue;
            return make_error(
                "Another game on this computer is using its private server. Close that one, and host again.");
        }
        server.address = *address;
        server.fingerprint = server_info->fingerprint;
        return server;
    }
    return make_error(
        std::format("The server did not start in time. Its log is {}.", get_log_path().string()));
}

}  // namespace stampede::client
