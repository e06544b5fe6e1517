#include "common/io/files.hpp"

#include <array>
#include <cerrno>
#include <format>
#include <fstream>
#include <system_error>

#include "common/crypto/crypto.hpp"
#include "common/io/platform.hpp"

namespace stampede {

Result<Bytes> read_file(const std::filesystem::path& path, std::size_t max_size) {
    std::ifstream file(path, std::ios::binary);
    Bytes content;
    std::array<char, 16'384> block{};
    while (file && content.size() <= max_size) {
        file.read(block.data(), block.size());
        content.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (content.size() > max_size) {
        return make_error(std::format("{} is too large: the limit is {} bytes", path.string(), max_size));
    }
    if (!file.eof()) {
        return make_error(
            std::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
    }
    return content;
}

Result<> write_file(const std::filesystem::path& path, BytesView content) {
    const std::filesystem::path target = std::filesystem::absolute(path);
    std::filesystem::path temporary_path = target;
    temporary_path += std::format(".{}.tmp", to_hex(generate_random_bytes(4)));

    std::error_code error;
    std::filesystem::create_directories(target.parent_path(), error);
    if (!error) error = platform::write_private_file(temporary_path, content);
    if (!error) error = platform::replace_file(temporary_path, target);
    if (!error) return {};

    std::error_code ignored;
    std::filesystem::remove(temporary_path, ignored);
    return make_error(std::format("cannot write {}: {}", path.string(), error.message()));
}

}  // namespace stampede
