#include "client/native/player_key_file.hpp"

#include <format>

#include "client/core/profile/player_key.hpp"
#include "common/io/files.hpp"

namespace stampede::client {

static_assert(player_secret_size == SigningKey::size);

Result<SigningKey> open_player_key(const std::filesystem::path& file) {
    std::error_code error;
    if (!std::filesystem::exists(file, error) && !error) {
        const Bytes secret = generate_random_bytes(SigningKey::size);
        return write_file(file, format_player_key(secret)).transform([&] { return SigningKey(secret); });
    }
    return read_file(file, max_key_file_size).and_then([&](const Bytes& content) -> Result<SigningKey> {
        if (const auto secret = parse_player_key(content)) return SigningKey(*secret);
        return make_error(std::format(
            "{} is not a player's key; restore it from a copy, or move it away to start as a new player",
            file.string()));
    });
}

}  // namespace stampede::client
