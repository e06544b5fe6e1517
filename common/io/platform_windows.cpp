#include <format>
#include <limits>

#include "common/io/platform.hpp"
#include "common/util/handle.hpp"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace stampede::platform {
namespace {

using FileHandle = Handle<void, CloseHandle>;

std::error_code get_last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

FileHandle open_file(const std::filesystem::path& path, DWORD sharing, DWORD creation) {
    HANDLE file =
        CreateFileW(path.c_str(), GENERIC_WRITE, sharing, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    return FileHandle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

}  // namespace

std::filesystem::path get_data_directory() {
    if (const auto home = get_environment_variable("STAMPEDE_HOME")) return *home;
    return std::filesystem::path(get_environment_variable("LOCALAPPDATA").value_or(".")) / "Stampede";
}

std::filesystem::path get_program_directory() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return std::filesystem::path(path).parent_path();
}

/// Windows keeps its certificate authorities in a system store, not in a file.
std::optional<std::filesystem::path> find_certificate_bundle() {
    return std::nullopt;
}

/// Files under LOCALAPPDATA inherit an ACL that is private to the user.
std::error_code write_private_file(const std::filesystem::path& path, BytesView content) {
    const FileHandle file = open_file(path, 0, CREATE_NEW);
    DWORD written = 0;
    const bool succeeded =
        file &&
        WriteFile(file.get(), content.data(), static_cast<DWORD>(content.size()), &written, nullptr) != 0 &&
        FlushFileBuffers(file.get()) != 0;
    return succeeded ? std::error_code() : get_last_error();
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0
               ? std::error_code()
               : get_last_error();
}

Result<FileLock> try_lock_file(const std::filesystem::path& path, LockMode mode) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (!error) {
        if (FileHandle file = open_file(path, mode == LockMode::shared ? FILE_SHARE_WRITE : 0, OPEN_ALWAYS))
            return FileLock(std::move(file));
        error = get_last_error();
    }
    if (error.value() == ERROR_SHARING_VIOLATION) return FileLock();
    return make_error(std::format("cannot write in {}: {}", path.parent_path().string(), error.message()));
}

Result<std::unique_ptr<ChildProcess>> start_child_process(const std::vector<std::string>& command,
                                                          const std::filesystem::path& /*log*/) {
    return make_error(std::format("cannot start {}: the server runs only on Linux", command[0]));
}

/// The audio libraries do not write to stderr on Windows.
void run_without_stderr(const std::function<void()>& function) {
    function();
}

std::size_t raise_open_file_limit() {
    // Sockets are not counted against any such limit.
    return std::numeric_limits<std::size_t>::max();
}

}  // namespace stampede::platform
