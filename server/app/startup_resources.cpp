#include "server/app/startup_resources.hpp"

#include <algorithm>
#include <format>
#include <thread>

#include "common/io/server_info_file.hpp"
#include "server/leaderboard/rebuild.hpp"
#include "server/storage/disk_reserve.hpp"

namespace stampede::server {
namespace {

ServerSockets listen_or_throw(const Options& options) {
    const std::size_t default_thread_count = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U);
    const std::size_t race_threads = options.threads != 0 ? options.threads : default_thread_count;
    const std::size_t threads = options.leaderboard_only ? 0 : race_threads;
    auto sockets = open_sockets(options.bind, options.port, threads);
    if (!sockets && options.is_child) sockets = open_sockets(options.bind, 0, threads);
    if (sockets) return std::move(*sockets);

    const std::error_code error = sockets.error();
    if (error == std::errc::address_in_use) {
        throw std::runtime_error(std::format(
            "port {} is in use; stop what is using it, or choose another with --port", options.port));
    }
    throw std::runtime_error(
        std::format("cannot listen on port {}: {}; check {}", options.port, error.message(),
                    error == std::errc::permission_denied ? "--port: those below 1024 need privileges"
                                                          : "that --bind is an address of this machine"));
}

}  // namespace

platform::FileLock lock_data_directory(const Options& options) {
    // A game holds the lock for an instant, when it checks whether a server is running.
    for (int attempt_count = 0; attempt_count < 10; ++attempt_count) {
        const auto lock = platform::try_lock_file(io::get_server_lock_path(options.data_directory));
        if (!lock) {
            throw std::runtime_error(std::format(
                "{}; give it to user {}, or choose another directory with --data", lock.error(), getuid()));
        }
        if (*lock) return *lock;
        std::this_thread::sleep_for(20ms);
    }
    throw std::runtime_error(
        std::format("another server is using {}; stop it, or choose another directory with --data",
                    options.data_directory.string()));
}

StartupResources acquire_startup_resources(const Options& options) {
    StartupResources resources{.sockets = listen_or_throw(options)};
    const StorageLocation location = options.get_storage_location();
    resources.endpoints =
        PublicEndpoints::detect_endpoints(resources.sockets.address, resources.sockets.port);
    if (options.leaderboard_only) {
        resources.identity = open_identity(location, CreatePolicy::never, std::nullopt, rebuild_derived_data);
        return resources;
    }
    resources.lock = lock_data_directory(options);
    std::filesystem::remove(io::ServerInfoFile::get_path(options.data_directory));
    DiskReserve(location.get_spool_directory()).release_startup_space();
    resources.identity = open_identity(
        location, CreatePolicy::on_first_start,
        options.inherits_password() ? std::nullopt : std::optional(options.password), rebuild_derived_data);
    return resources;
}

}  // namespace stampede::server
