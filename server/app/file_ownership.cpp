#include "server/app/file_ownership.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "common/io/file_descriptor.hpp"

namespace stampede::server {
namespace {

namespace fs = std::filesystem;

/// Sets the owner of each root-owned component of `relative_path` to the owner of `directory`. That user
/// controls the names, so no symbolic link is followed and no file with a second hard link is changed.
void chown_to_directory_owner(const fs::path& directory, const fs::path& relative_path) {
    platform::FileDescriptor entry(open(directory.c_str(), O_PATH | O_CLOEXEC));
    struct stat owner{};
    if (geteuid() != 0 || fstat(entry.get(), &owner) != 0 || owner.st_uid == 0) return;
    for (const fs::path& name : relative_path) {
        if (name == "..") return;
        entry = platform::FileDescriptor(openat(entry.get(), name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
        struct stat status{};
        if (fstat(entry.get(), &status) != 0) return;
        if (!S_ISDIR(status.st_mode) && (!S_ISREG(status.st_mode) || status.st_nlink != 1)) return;
        if (status.st_uid == 0 && fchownat(entry.get(), "", owner.st_uid, owner.st_gid, AT_EMPTY_PATH) != 0)
            return;
    }
}

}  // namespace

void create_data_directory(const fs::path& data_directory) {
    const fs::path path = fs::absolute(data_directory).lexically_normal();
    fs::path ancestor = path;
    std::error_code error;
    while (!fs::exists(ancestor, error) && ancestor.has_relative_path()) ancestor = ancestor.parent_path();
    // A failure is reported, with its remedy, when the directory is locked.
    if (fs::create_directories(path, error))
        chown_to_directory_owner(ancestor, path.lexically_relative(ancestor));
}

void chown_to_data_owner(const fs::path& data_directory, const fs::path& file) {
    std::error_code ignored;
    chown_to_directory_owner(data_directory, fs::relative(file, data_directory, ignored));
}

void chown_server_files(const fs::path& data_directory) noexcept {
    for (const char* name :
         {"stampede.db", "stampede.db-wal", "stampede.db-shm", "server.lock", "backups", "fleet-access"})
        chown_to_directory_owner(data_directory, name);
}

}  // namespace stampede::server
