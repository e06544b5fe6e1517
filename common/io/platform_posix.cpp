#include <cerrno>
#include <format>

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/io/file_descriptor.hpp"
#include "common/io/platform.hpp"

namespace stampede::platform {
namespace {

constexpr mode_t owner_only = 0600;

class PosixChildProcess : public ChildProcess {
public:
    explicit PosixChildProcess(pid_t pid) : pid_(pid) {}

    bool is_running() override { return waitpid(pid_, nullptr, WNOHANG) == 0; }

private:
    pid_t pid_;
};

}  // namespace

std::filesystem::path get_data_directory() {
    if (const auto home = get_environment_variable("STAMPEDE_HOME")) return *home;
    const std::string default_directory = get_environment_variable("HOME").value_or(".") + "/.local/share";
    return std::filesystem::path(get_environment_variable("XDG_DATA_HOME").value_or(default_directory)) /
           "stampede";
}

std::filesystem::path get_program_directory() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::optional<std::filesystem::path> find_certificate_bundle() {
    for (const char* bundle : {
             "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Arch, Gentoo
             "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora, RHEL
             "/etc/ssl/ca-bundle.pem",                             // openSUSE
             "/etc/ssl/cert.pem",                                  // Alpine, macOS
         }) {
        if (std::error_code ignored; std::filesystem::is_regular_file(bundle, ignored)) return bundle;
    }
    return std::nullopt;
}

std::error_code write_private_file(const std::filesystem::path& path, BytesView content) {
    const FileDescriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, owner_only));
    if (!file) return get_last_error();
    while (!content.empty()) {
        const ssize_t written = write(file.get(), content.data(), content.size());
        if (written < 0) return get_last_error();
        content.remove_prefix(static_cast<std::size_t>(written));
    }
    return fsync(file.get()) == 0 ? std::error_code() : get_last_error();
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (rename(from.c_str(), to.c_str()) != 0) return get_last_error();
    const FileDescriptor directory(open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    return directory && fsync(directory.get()) == 0 ? std::error_code() : get_last_error();
}

Result<FileLock> try_lock_file(const std::filesystem::path& path, LockMode mode) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (!error) {
        auto file =
            std::make_shared<FileDescriptor>(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, owner_only));
        if (*file && flock(file->get(), (mode == LockMode::shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0)
            return FileLock(std::move(file));
        error = get_last_error();
    }
    if (error == std::errc::operation_would_block) return FileLock();
    return make_error(std::format("cannot write in {}: {}", path.parent_path().string(), error.message()));
}

Result<std::unique_ptr<ChildProcess>> start_child_process(const std::vector<std::string>& command,
                                                          const std::filesystem::path& log) {
    posix_spawn_file_actions_t file_actions;
    posix_spawn_file_actions_init(&file_actions);
    posix_spawn_file_actions_addopen(&file_actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&file_actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     owner_only);
    posix_spawn_file_actions_adddup2(&file_actions, STDOUT_FILENO, STDERR_FILENO);
    // A new session, so that Ctrl-C in this terminal does not send SIGINT to the child.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    std::vector<std::string> argument_strings = command;
    std::vector<char*> arguments;
    arguments.reserve(argument_strings.size() + 1);
    for (std::string& argument : argument_strings) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    pid_t pid = 0;
    const int error = posix_spawn(&pid, arguments[0], &file_actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&file_actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) {
        return make_error(
            std::format("cannot start {}: {}", command[0], std::generic_category().message(error)));
    }
    return std::make_unique<PosixChildProcess>(pid);
}

void run_without_stderr(const std::function<void()>& function) {
    const FileDescriptor original_stderr(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
    const FileDescriptor null_device(open("/dev/null", O_WRONLY | O_CLOEXEC));
    dup2(null_device.get(), STDERR_FILENO);
    function();
    dup2(original_stderr.get(), STDERR_FILENO);
}

std::size_t raise_open_file_limit() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    getrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur;
}

}  // namespace stampede::platform
