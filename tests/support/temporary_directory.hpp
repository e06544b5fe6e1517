#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "common/crypto/crypto.hpp"
#include "common/io/files.hpp"
#include "common/io/program.hpp"

namespace stampede::test {

/// A new, empty directory, which the destructor removes recursively.
class TemporaryDirectory {
public:
    TemporaryDirectory() { std::filesystem::create_directories(path_); }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

    std::filesystem::path create_file(const std::string& name,
                                      BytesView content) const {  // NOLINT(modernize-use-nodiscard)
        unwrap_or_throw(write_file(path_ / name, content));
        return path_ / name;
    }

    [[nodiscard]] Bytes read_contents(const std::string& name) const {
        return unwrap_or_throw(read_file(path_ / name, 1U << 26U));
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("stampede-test-" + to_hex(generate_random_bytes(6)));
};

}  // namespace stampede::test
