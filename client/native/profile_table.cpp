#include "client/native/profile_table.hpp"

#include <format>
#include <sstream>

#include "common/crypto/crypto.hpp"

namespace stampede::client {
namespace {

constexpr std::int64_t profile_format_version = 1;

}  // namespace

toml::table read_profile_table(const std::filesystem::path& file, std::string& load_error) {
    std::error_code error;
    if (!std::filesystem::exists(file, error) && !error) return {};
    auto content = read_toml(file);
    if (content && (*content)["format"].value_or(profile_format_version) > profile_format_version) {
        content = make_error(std::format("{} is from a newer Stampede", file.string()));
    }
    if (!content) {
        load_error = content.error();
        return {};
    }
    content->erase("format");
    return std::move(*content);
}

Result<> write_profile_table(const std::filesystem::path& file, toml::table content,
                             std::string& load_error) {
    if (!load_error.empty()) {
        std::error_code error;
        std::filesystem::copy_file(
            file, std::format("{}.{}.faulty", file.string(), to_hex(generate_random_bytes(2))), error);
        if (error && error != std::errc::no_such_file_or_directory) return make_error(load_error);
        load_error.clear();
    }
    content.insert_or_assign("format", profile_format_version);
    std::ostringstream text;
    text << content << '\n';
    return write_file(file, text.str());
}

}  // namespace stampede::client
