#include "common/util/hash.hpp"

#include <array>
#include <charconv>
#include <iterator>

#include <boost/algorithm/hex.hpp>
#include <nettle/sha2.h>
#include <nettle/version.h>

namespace stampede {

Bytes compute_sha256(BytesView data) {
    sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, data.size(), as_unsigned_bytes(data));
    Bytes digest(sha256_size, '\0');
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&context, as_writable_bytes(digest));
#else
    sha256_digest(&context, digest.size(), as_writable_bytes(digest));
#endif
    return digest;
}

std::string to_hex(BytesView data) {
    std::string hex;
    hex.reserve(2 * data.size());
    boost::algorithm::hex_lower(data, std::back_inserter(hex));
    return hex;
}

std::optional<Bytes> parse_hex(std::string_view text) {
    // Boost's unhex would add streams and locales to the WebAssembly module.
    Bytes bytes;
    for (; text.size() >= 2; text.remove_prefix(2)) {
        unsigned char byte = 0;
        const std::array digits{text[0], text[1]};
        if (std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2)
            return std::nullopt;
        bytes.push_back(static_cast<char>(byte));
    }
    return text.empty() ? std::optional(bytes) : std::nullopt;
}

}  // namespace stampede
