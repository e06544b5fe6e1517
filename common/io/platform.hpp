// The operating-system calls that no portable library provides, with POSIX and Windows implementations.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "common/util/bytes.hpp"
#include "common/util/result.hpp"

namespace stampede::platform {

/// Returns nullopt if the variable is unset or empty.
inline std::optional<std::string> get_environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

/// STAMPEDE_HOME if it is set; otherwise the per-user data directory.
std::filesystem::path get_data_directory();
/// The directory that contains the running executable.
std::filesystem::path get_program_directory();

/// The first existing CA bundle among the distributions' standard paths.
std::optional<std::filesystem::path> find_certificate_bundle();

/// Creates a new file that only its owner can read, and flushes it to disk.
std::error_code write_private_file(const std::filesystem::path& path, BytesView content);
/// Renames `from` to `to` atomically, and flushes the rename to disk.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// A lock that is released when its last copy is destroyed or the process exits.
using FileLock = std::shared_ptr<void>;

enum class LockMode : std::uint8_t { exclusive, shared };

/// Locks `path` without blocking, creating it and its parent directories. Null if a conflicting lock is held.
Result<FileLock> try_lock_file(const std::filesystem::path& path, LockMode mode = LockMode::exclusive);

/// A child process, which may outlive its parent.
class ChildProcess {
public:
    virtual ~ChildProcess() = default;
    [[nodiscard]] virtual bool is_running() = 0;
};

/// Starts `command[0]`, with stdout and stderr redirected to the file `log`.
Result<std::unique_ptr<ChildProcess>> start_child_process(const std::vector<std::string>& command,
                                                          const std::filesystem::path& log);

/// Calls `function` with the process's stderr redirected to the null device.
void run_without_stderr(const std::function<void()>& function);

/// Raises the soft limit on open files to the hard limit, and returns the resulting limit.
std::size_t raise_open_file_limit();

}  // namespace stampede::platform
